"""The author's text, typeset and matched with the ledger's steps, for the book and the audit."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from bayesicl.paper.audit.changes import word_diff
from bayesicl.paper.audit.recording import accepted_for, recorded_texts
from bayesicl.paper.audit.revision import Revision, Standing
from bayesicl.paper.latex.paper import describe_dangling
from bayesicl.paper.latex.passages import Kind, Step
from bayesicl.paper.latex.statements import FACTS
from bayesicl.paper.typesetting.typeset import Typesetter


@dataclass(frozen=True)
class Text:
    """A step or a statement of the paper. `title`, `claim` and `proof` are HTML.

    Its `standing` is "formalised" only for the very text that the Lean was written against, and
    "accepted" for other text that the author has recorded.
    """

    # What the links in the HTML call it: a step's id in the ledger, or a label.
    id: str
    kind: Kind | Literal["step"]
    standing: Standing
    place: str
    claim: str
    proof: str = ""
    title: str = ""
    is_qed: bool = False
    # Where the paper has a step, and for a new one the nearest earlier step that Lean knows.
    result: str = ""
    number: str = ""
    after: str | None = None
    changes: tuple[str, ...] = ()
    diffs: dict[str, str] = field(default_factory=dict)


class Manuscript:
    """A revision as text. `old_texts` gives the text behind earlier hashes, as far as is known."""

    def __init__(self, revision: Revision, old_texts: Mapping[str, str]) -> None:
        self._revision, self._old_texts = revision, old_texts
        paper, ours = revision.paper, revision.labels.ours
        self._anchors = {
            **{revision.labels.theirs(label): label for label in FACTS},
            **{
                s.label: _anchor(name, s.kind) for name, s in revision.statements.items() if s.label
            },
            **{result: ours(result) for result in paper.results},
            **{step.id: f"new/{step.id}" for step in revision.added},
            **revision.ids,
        }
        self._setter = Typesetter(paper, self._anchors.get)
        texts = {step.id: self._step(step) for step in paper.steps.values()}
        self.steps = {name: texts[step.id] for name, step in revision.steps.items()}
        self.new_steps = [texts[step.id] for step in revision.added]
        self.statements = {label: self._statement(label) for label in revision.statements}
        self.missing, self.deleted, self.passed = (
            revision.missing,
            revision.deleted,
            revision.passed,
        )
        self.changed = list(revision.changes)
        self.formulas, self.unknown_macros = self._setter.formulas, list(self._setter.unknown)
        self.shown_as_source = self._setter.warnings()

    @property
    def warnings(self) -> list[str]:
        """What whoever makes a book of it should know."""
        revision = self._revision
        differences = {
            "missing": revision.missing,
            "added": [step.id for step in revision.added],
            "changed": list(revision.changes),
        }
        return [
            *self.shown_as_source,
            *map(describe_dangling, revision.paper.dangling),
            *(f"Not followed: {line}" for line in revision.paper.document.unfollowed),
            *(f"{kind} in the paper: {', '.join(ids)}" for kind, ids in differences.items() if ids),
        ]

    def diffs(self, item: str) -> dict[str, str]:
        """A word diff of each change to a step or a statement, where the old text is to hand."""
        texts = self._revision.hasher.texts
        old_texts = {**texts, **self._old_texts}
        diffs = {}
        for change, (old, new) in self._revision.changes.get(item, {}).items():
            if (old or new) and (old is None or old in old_texts):
                diff = word_diff(old_texts[old] if old else "", texts[new] if new else "")
                diffs[change] = diff or "The words are the same, and what they refer to is not."
        return diffs

    def _step(self, step: Step) -> Text:
        revision, name = self._revision, self._anchors[step.id]
        is_new = step.id not in revision.ids
        claim, proof = self._setter.step(step)
        return Text(
            id=name,
            kind="step",
            standing="new" if is_new else revision.standing(name),
            place=step.opener.place,
            claim=claim,
            proof=proof,
            is_qed=step.is_qed,
            result=revision.labels.ours(step.result),
            number=step.id.rpartition("/")[2],
            after=self._known_before(step) if is_new else None,
            changes=tuple(revision.changes.get(name, ())),
            diffs=self.diffs(name),
        )

    def _known_before(self, step: Step) -> str | None:
        known = None
        for other in self._revision.paper.steps.values():
            if other is step:
                break
            if other.result == step.result:
                known = self._revision.ids.get(other.id, known)
        return known

    def _statement(self, label: str) -> Text:
        revision = self._revision
        statement = revision.statements[label]
        title, body = self._setter.statement(statement)
        return Text(
            id=_anchor(label, statement.kind),
            kind=statement.kind,
            standing=revision.standing(label),
            place=statement.opener.place,
            claim=body,
            title=title,
            changes=tuple(revision.changes.get(label, ())),
            diffs=self.diffs(label),
        )


def _anchor(label: str, kind: Kind) -> str:
    """A label that the author chose gets a prefix, so that it takes no id of the book's own."""
    return label if kind in ("result", "fact") else f"paper/{label}"


def read_manuscript(path: Path, fingerprints_file: Path | None = None) -> Manuscript:
    """The paper at `path`, against the fingerprints in that file, beside the paper, or ours.

    Raises InvalidInput if the proof of a result is malformed or is not found.
    """
    accepted, _ = accepted_for(path, fingerprints_file)
    return Manuscript(Revision(path, accepted), recorded_texts(path) or {})
