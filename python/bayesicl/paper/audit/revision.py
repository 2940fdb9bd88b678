"""A paper beside its record: what is missing, new, renumbered and changed."""

from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path
from typing import Literal

from bayesicl.errors import InvalidInput
from bayesicl.paper.audit.changes import Changes, between
from bayesicl.paper.audit.fingerprints import Fingerprint, Fingerprints, shipped
from bayesicl.paper.audit.hashing import DEFINITION, LEAD_IN, Hasher, Labels
from bayesicl.paper.audit.matching import Matching, place_of
from bayesicl.paper.latex.paper import Paper
from bayesicl.paper.latex.passages import Statement, result_of
from bayesicl.paper.latex.statements import FACTS

Standing = Literal["formalised", "accepted", "changed", "unrecorded", "new"]

_UNLABELLED = "definition/"
_MOST_CAUSES = 20


class Revision:
    """The paper at `path` against the record `accepted`.

    Ids and labels are the ledger's, unless we say otherwise. The paper may already name the file
    `to_come`, which we are about to write.
    """

    def __init__(self, path: Path, accepted: Fingerprints, to_come: Path | None = None) -> None:
        self.accepted, self.labels = accepted, Labels(accepted.renamed)
        labels, all_steps = self.labels, shipped().steps
        self.paper = paper = Paper(
            path,
            known=list(map(labels.their_step, all_steps)),
            facts=list(map(labels.theirs, FACTS)),
            cited=list(map(labels.theirs, accepted.statements)),
            left_out=accepted.left_out,
            to_come=to_come,
        )
        if paper.unproved:
            raise InvalidInput("\n".join(_why_unproved(paper, labels)))
        self.hasher = Hasher(paper, labels)
        self._matching = matching = Matching(paper, accepted, labels, self.hasher)
        # The ledger's id of each step that has one, by its id in the paper; and the reverse.
        self.ids = matching.ids
        self.steps = {ours: matching.steps[ours] for ours in all_steps if ours in matching.steps}
        self.missing = [ours for ours in all_steps if ours not in self.steps]
        # The ids in the paper of the steps that Lean lacks.
        self.added = [step for step in paper.steps if step not in self.ids]
        # The fingerprints that the steps and the statements have now.
        self.current = {ours: self._fingerprint(ours) for ours in self.steps}
        self.statements = self._identify_statements()
        self.deleted = [
            label
            for label, entry in accepted.statements.items()
            if label not in self.statements and self.hasher.extent in ("paper", entry.extent)
        ]
        found = {ours: self._changes_of_step(ours, accepted.steps[ours]) for ours in self.steps}
        found |= {label: self._changes_of_statement(label) for label in self.statements}
        found |= {s: {"deleted": (accepted.statements[s].claim, None)} for s in self.deleted}
        self.changes = {item: what for item, what in found.items() if what}
        # Whether the paper is all as it was accepted, with a Lean theorem for each step.
        self.passed = not (self.missing or self.added or self.changes)
        # The id in the paper of each step whose id there is not the ledger's.
        self.renumbered = {ours: step.id for ours, step in self.steps.items() if step.id != ours}
        # The results and facts whose statements were not found.
        wanted = chain(map(labels.ours, paper.results), FACTS)
        self.unstated = [label for label in wanted if label not in self.statements]

    def standing(self, item: str) -> Standing:
        """Whether a step or a statement is as formalised, accepted, changed or not yet recorded."""
        if item in self.changes:
            return "changed"
        if item in self.statements:
            return "accepted" if item in self.accepted.statements else "unrecorded"
        if self.accepted.steps[item].revised or self._changes_of_step(item, shipped().steps[item]):
            return "accepted"
        return "formalised"

    def is_confirmed(self, item: str) -> bool:
        """Whether the author has confirmed a step or a statement, and has not changed it since."""
        then = self.accepted.entries.get(item)
        return bool(then and then.confirmed and item not in self.changes)

    def unrecorded(self) -> list[str]:
        """What the paper has and the record lacks, so that an edit to it would go unnoticed."""
        recorded = self.accepted.entries
        lacking = [label for label in self.statements if self.standing(label) == "unrecorded"]
        for item, now in self.current.items():
            if (then := recorded.get(item)) and then.extent not in (now.extent, "paper"):
                names = [name for name in now.context if name.startswith(DEFINITION)]
                names += [DEFINITION + name for name in now.macros]
                # Format 1 hashes one definition of a macro, which will do if it has no other.
                known = [
                    DEFINITION + n for n in then.macros if len(self.hasher.candidates.of(n)) < 2
                ]
                lacking += [name for name in names if name not in [*known, *then.context]]
                if LEAD_IN in now.context.keys() - then.context:
                    lacking.append(f"{LEAD_IN} of {result_of(item)}")
        return list(dict.fromkeys(lacking))

    def _fingerprint(self, ours: str) -> Fingerprint:
        step = self.steps[ours]
        now = self.hasher.step(step, self.ids)
        under, after = self._matching.parent(step), self._matching.earlier(step)
        return (
            now if (under, after) == place_of(ours, now) else now.replace(under=under, after=after)
        )

    def _changes_of_step(self, ours: str, then: Fingerprint) -> Changes:
        now, step, hasher = self.current[ours], self.steps[ours], self.hasher
        if then.extent is None:
            # The fingerprint is of format 1, which also covers text that prints nothing.
            macros = then.macros.items()
            then = then.replace(
                macros={n: m for n, m in macros if not hasher.is_artefact_of_format_1(n, m, now)}
            )
            claim, proof = hasher.literal(step)
            if claim == then.claim:
                now = now.replace(claim=claim)
            if proof == then.proof:
                now = now.replace(proof=proof)
        found = between(then, now)
        (under, after), parent = place_of(ours, then), self._matching.parent(step)
        order = list(map(self.ids.get, self.paper.steps))
        if parent != under:
            found["moved under " + parent] = (None, None)
        elif overtaken := [other for other in after if other in order[order.index(ours) :]]:
            found["moved before " + overtaken[0]] = (None, None)
        return found

    def _changes_of_statement(self, label: str) -> Changes:
        now = self.current[label]
        if then := self.accepted.statements.get(label):
            return between(then, now, text="statement")
        is_new = self.accepted.extent in ("paper", now.extent)
        return {"new statement": (None, now.claim)} if is_new else {}

    def _identify_statements(self) -> dict[str, Statement]:
        """Name each statement by its label or, failing that, by its text or its place in order."""
        recorded = self.accepted.statements
        prints = {found: self.hasher.statement(found) for found in self.paper.statements}
        names: dict[Statement, str] = {}
        for found in prints:
            if found.label and (label := self.labels.ours(found.label)) not in names.values():
                names[found] = label
        # A definition keeps its record when it gains, loses or changes a label.
        for found, now in prints.items():
            for label, then in recorded.items():
                fits = found.kind == "definition" and then.claim == now.claim
                if fits and names.get(found) not in recorded and label not in names.values():
                    names[found] = label
        spare = chain(
            [s for s in recorded if s.startswith(_UNLABELLED) and s not in names.values()],
            (name for n in count(1) if (name := f"{_UNLABELLED}{n}") not in recorded),
        )
        statements = {names.get(found) or next(spare): found for found in prints}
        self.current |= {label: prints[found] for label, found in statements.items()}
        return statements


def _why_unproved(paper: Paper, labels: Labels) -> Iterator[str]:
    """The lines of the message for a proof that is not found. It is seldom really deleted."""
    document, folder, first = paper.document, paper.document.folder, paper.unproved[0]
    yield f"{folder.main.name}: no proof of {', '.join(paper.unproved)} was found."
    causes = document.passed_over + document.hidden + list(document.unread.values())
    for path, text in folder.sources.items():
        if path not in folder.tokens and r"\step{" in text:
            causes.append(
                f"{folder.name_of(path)} has steps, and no command that we follow reads it"
            )
    for proof in paper.other_proofs:
        causes.append(f"{proof.opener.place}: this proof is of {proof.label or 'no named result'}")
    yield from ("  " + cause for cause in causes[:_MOST_CAUSES])
    yield (
        f"A proof in steps follows its statement, or has a title such as "
        f"[Proof of \\cref{{{first}}}]. If the label is renamed, say so once: "
        f"bayesicl audit FILE.tex --rename {labels.ours(first)}=NEW"
    )
