"""The author's text, typeset and matched with the ledger's steps, for the book and the audit."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from bayesicl.paper.audit.changes import word_diff
from bayesicl.paper.audit.recording import accepted_for, recorded_texts
from bayesicl.paper.audit.revision import Revision, Standing
from bayesicl.paper.latex.passages import Kind, Step, number_of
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
    # For a step: its result and its number in the paper, and if it is new, the nearest earlier step
    # that Lean knows.
    result: str = ""
    number: str = ""
    after: str | None = None
    changes: tuple[str, ...] = ()
    diffs: dict[str, str] = field(default_factory=dict)
    # If a step claims that a part of its theorem holds, the label of that part.
    part: str = ""


class Manuscript:
    """A revision of the paper, typeset. `old_texts` maps earlier hashes to their text, if known."""

    def __init__(self, revision: Revision, old_texts: Mapping[str, str]) -> None:
        self._revision, self._texts = revision, {**revision.hasher.texts, **old_texts}
        self.missing, self.deleted, self.passed = (
            revision.missing,
            revision.deleted,
            revision.passed,
        )
        paper, labels = revision.paper, revision.labels
        # The id in the book of each label and step of the paper.
        self._anchors = {
            **{labels.theirs(label): label for label in FACTS},
            **{
                s.label: _anchor(name, s.kind) for name, s in revision.statements.items() if s.label
            },
            **{result: labels.ours(result) for result in paper.results},
            **{step: "new/" + step for step in revision.added},
            **revision.ids,
        }
        self._parts = {step: label for label, step in paper.parts.items()}
        self.typesetter = Typesetter(paper, self._anchors.get)
        self.steps: dict[str, Text] = {}
        self.new_steps: list[Text] = []
        latest: dict[str, str] = {}
        for step in paper.steps.values():
            if ours := revision.ids.get(step.id):
                self.steps[ours] = self._step(step, revision.standing(ours))
                latest[step.result] = ours
            else:
                self.new_steps.append(self._step(step, "new", after=latest.get(step.result)))
        self.statements = {label: self._statement(label) for label in revision.statements}

    @property
    def warnings(self) -> list[str]:
        """A line for each thing that could not be typeset, or differs from what was accepted."""
        revision, paper = self._revision, self._revision.paper
        found = {"missing": self.missing, "added": revision.added, "changed": [*revision.changes]}
        return [
            *self.typesetter.warnings(),
            *(reference.complaint for reference in paper.dangling),
            *paper.document.passed_over,
            *(f"{kind} in the paper: {', '.join(ids)}" for kind, ids in found.items() if ids),
        ]

    def diffs(self, item: str) -> dict[str, str]:
        """A word diff of each change to a step or a statement, where the old text is known."""
        new_texts = self._revision.hasher.texts
        return {
            change: word_diff(self._texts[old] if old else "", new_texts[new] if new else "")
            or "The words are the same, and what they refer to is not."
            for change, (old, new) in self._revision.changes.get(item, {}).items()
            if old in self._texts or (new and not old)
        }

    def _step(self, step: Step, standing: Standing, after: str | None = None) -> Text:
        name = self._anchors[step.id]
        claim, proof = self.typesetter.step(step)
        return Text(
            id=name,
            kind="step",
            standing=standing,
            place=step.opener.place,
            claim=claim,
            proof=proof,
            is_qed=step.is_qed,
            result=self._anchors[step.result],
            number=number_of(step.id),
            after=after,
            part=self._parts.get(step.id, ""),
            changes=tuple(self._revision.changes.get(name, ())),
            diffs=self.diffs(name),
        )

    def _statement(self, label: str) -> Text:
        statement = self._revision.statements[label]
        title, body = self.typesetter.statement(statement)
        return Text(
            id=_anchor(label, statement.kind),
            kind=statement.kind,
            standing=self._revision.standing(label),
            place=statement.opener.place,
            claim=body,
            title=title,
            changes=tuple(self._revision.changes.get(label, ())),
            diffs=self.diffs(label),
        )


def _anchor(label: str, kind: Kind) -> str:
    """Prefix a label that the author chose, so that it cannot clash with an id of the book."""
    return label if kind in ("result", "fact") else f"paper/{label}"


def read_manuscript(path: Path, fingerprints_file: Path | None = None) -> Manuscript:
    """Read the paper at `path`, and compare it with the accepted fingerprints.

    Those come from `fingerprints_file`, or else from the file beside the paper, or else are ours.
    Raises InvalidInput if the proof of a result is malformed or is not found.
    """
    accepted, _ = accepted_for(path, fingerprints_file)
    return Manuscript(Revision(path, accepted), recorded_texts(path) or {})
