"""A paper beside its record: what is missing, new, renumbered and changed."""

from collections.abc import Iterator
from itertools import count, filterfalse
from pathlib import Path
from typing import Literal

from bayesicl.errors import InvalidInput
from bayesicl.paper.audit import changes
from bayesicl.paper.audit.changes import Changes
from bayesicl.paper.audit.fingerprints import Fingerprint, Fingerprints, shipped
from bayesicl.paper.audit.hashing import DEFINITION, LEAD_IN, Hasher, Labels
from bayesicl.paper.audit.matching import Matching, place_of
from bayesicl.paper.latex.paper import Paper, read_paper
from bayesicl.paper.latex.passages import Statement, Step, result_of
from bayesicl.paper.latex.statements import FACTS

Standing = Literal["formalised", "accepted", "changed", "unrecorded", "new"]

UNLABELLED = "definition/"
_MOST_NAMED = 10


class Revision:
    """The paper at `path` against `accepted`. Ids and labels are the ledger's, unless said.

    The paper may already name the file `to_come`, which we are about to write.
    """

    def __init__(self, path: Path, accepted: Fingerprints, to_come: Path | None = None) -> None:
        self.accepted, self.labels = accepted, Labels(accepted.renamed)
        theirs = self.labels.theirs
        known = [f"{theirs(result_of(s))}/{s.rpartition('/')[2]}" for s in shipped().steps]
        facts, cited = list(map(theirs, FACTS)), list(map(theirs, accepted.statements))
        self.paper = read_paper(path, known, facts, cited, to_come)
        _require_proofs(self.paper, self.labels)
        self.hasher = Hasher(self.paper, self.labels)
        self._matching = Matching(self.paper, accepted, self.labels, self.hasher)
        # The ledger's id of each step that has one, by its id in the paper.
        self.ids = self._matching.ids
        self.steps = {
            s: self._matching.steps[s] for s in shipped().steps if s in self._matching.steps
        }
        self.missing = [step for step in shipped().steps if step not in self.steps]
        self.added = [step for step in self.paper.steps.values() if step.id not in self.ids]
        self.current = {ours: self._fingerprint(ours, step) for ours, step in self.steps.items()}
        self.statements = self._identify_statements()
        self.deleted = [
            label
            for label, entry in accepted.statements.items()
            if label not in self.statements and self._sees_as_much_as(entry.extent)
        ]
        found = {ours: self._changes_of_step(ours, accepted.steps[ours]) for ours in self.steps}
        found |= {label: self._changes_of_statement(label) for label in self.statements}
        found |= {s: {"deleted": (accepted.statements[s].claim, None)} for s in self.deleted}
        self.changes: dict[str, Changes] = {item: what for item, what in found.items() if what}

    @property
    def passed(self) -> bool:
        """Whether the paper is all as it was accepted, with a Lean theorem for each step."""
        return not (self.missing or self.added or self.changes)

    @property
    def renumbered(self) -> dict[str, str]:
        """The id in the paper of each step whose id there is not the ledger's."""
        return {ours: step.id for ours, step in self.steps.items() if step.id != ours}

    def standing(self, item: str) -> Standing:
        """How the paper's text of a step or a statement stands to what we formalised."""
        if item in self.changes:
            return "changed"
        if item in self.statements:
            return "accepted" if item in self.accepted.statements else "unrecorded"
        revised = self.accepted.steps[item].revised
        differs = self._changes_of_step(item, shipped().steps[item])
        return "accepted" if revised or differs else "formalised"

    def unrecorded(self) -> list[str]:
        """What the paper has and the record lacks, so that an edit to it would go unnoticed."""
        lacking = [label for label in self.statements if self.standing(label) == "unrecorded"]
        recorded = self.accepted.steps | self.accepted.statements
        for item, now in self.current.items():
            if (then := recorded.get(item)) and then.extent not in (now.extent, "paper"):
                names = [name for name in now.context if name.startswith(DEFINITION)]
                names += [DEFINITION + name for name in now.macros]
                whole = filterfalse(self.hasher.has_rivals, then.macros)
                known = [*then.context, *(DEFINITION + name for name in whole)]
                lacking += [name for name in names if name not in known]
                if LEAD_IN in now.context.keys() - known:
                    lacking.append(f"{LEAD_IN} of {result_of(item)}")
        return list(dict.fromkeys(lacking))

    def notes(self) -> Iterator[str]:
        """What we could not be sure of, and what we could not check."""
        paper, document = self.paper, self.paper.document
        for references in paper.references.values():
            for reference in references:
                if reference.alternatives:
                    yield (
                        f"{reference.token.place}: {reference.written} is read as "
                        f"{reference.target}, though it could mean "
                        + " or ".join(reference.alternatives)
                    )
        for proof in paper.other_proofs:
            place = proof.opener.place
            yield f"{place}: this proof is of no result in the ledger, and was left out"
        yield from (f"Not followed: {line}" for line in document.unfollowed)
        doubts: dict[str, str] = {}
        items: list[Step | Statement] = [*paper.steps.values(), *paper.statements]
        for item in items:
            for doubt in document.doubts.get(item.opener.position, []):
                doubts.setdefault(doubt, item.opener.place)
        for doubt, place in doubts.items():
            yield f"{place}: we cannot tell whether {doubt} hides this text, and have read it"
        if document.folder.is_too_large:
            yield "The paper's folder is too large to search in full for definitions of macros"
        wanted = [*map(self.labels.ours, paper.results), *FACTS]
        absent = [label for label in wanted if label not in [*self.statements, *self.deleted]]
        if absent:
            advice = (
                "" if document.has_preamble else "; give the paper's main file to have them read"
            )
            yield f"No statement of {', '.join(absent)} was found, so none was checked{advice}"

    def _sees_as_much_as(self, extent: str | None) -> bool:
        return self.hasher.extent in ("paper", extent)

    def _fingerprint(self, ours: str, step: Step) -> Fingerprint:
        under, after = self._matching.parent(step), self._matching.earlier(step)
        usual = place_of(ours, shipped().steps[ours])
        place = {"under": under, "after": after} if (under, after) != usual else {}
        return self.hasher.step(step, self.ids).model_copy(update=place)

    def _changes_of_step(self, ours: str, then: Fingerprint) -> Changes:
        now, step = self.current[ours], self.steps[ours]
        if then.extent is None:
            # Format 1 also covers text that prints nothing.
            live = {n: m for n, m in then.macros.items() if not self.hasher.excuses(n, m, now)}
            then = then.model_copy(update={"macros": live})
            claim, proof = self.hasher.literal(step)
            now = now.model_copy(
                update={
                    "claim": claim if claim == then.claim else now.claim,
                    "proof": proof if proof == then.proof else now.proof,
                }
            )
        found = changes.between(then, now)
        under, after = place_of(ours, then)
        order = list(self.paper.steps)
        if self._matching.parent(step) != under:
            found[f"moved under {self._matching.parent(step)}"] = (None, None)
        elif overtaken := [
            other
            for other in after
            if other in self.steps and order.index(self.steps[other].id) > order.index(step.id)
        ]:
            found[f"moved before {overtaken[0]}"] = (None, None)
        return found

    def _changes_of_statement(self, label: str) -> Changes:
        now, recorded = self.current[label], self.accepted.extent
        if then := self.accepted.statements.get(label):
            return changes.between(then, now, text="statement")
        is_new = recorded in ("paper", self.hasher.extent)
        return {"new statement": (None, now.claim)} if is_new else {}

    def _identify_statements(self) -> dict[str, Statement]:
        """Each statement by its label or, failing that, by its text or its place in the order."""
        recorded = self.accepted.statements
        prints = {found: self.hasher.statement(found) for found in self.paper.statements}
        names: dict[Statement, str] = {}
        for found in prints:
            label = self.labels.ours(found.label) if found.label else None
            if label and label not in names.values():
                names[found] = label
        # A definition keeps its record when it gains, loses or changes a label.
        for found, now in prints.items():
            if found.kind == "definition" and names.get(found) not in recorded:
                same = [s for s in recorded if recorded[s].claim == now.claim]
                if free := [label for label in same if label not in names.values()]:
                    names[found] = free[0]
        spare = [s for s in recorded if s.startswith(UNLABELLED) and s not in names.values()]
        fresh = (name for n in count(1) if (name := f"{UNLABELLED}{n}") not in recorded)
        for found in prints:
            if found not in names:
                names[found] = spare.pop(0) if spare else next(fresh)
        self.current |= {names[found]: now for found, now in prints.items()}
        return {names[found]: found for found in prints}


def _require_proofs(paper: Paper, labels: Labels) -> None:
    """A whole proof that is not found is far more often unread than deleted."""
    proved = {step.result for step in paper.steps.values()}
    absent = [result for result in paper.results if result not in proved]
    if not absent:
        return
    folder = paper.document.folder
    unread = [
        f"{folder.name_of(path)} has steps, and no command that we follow reads it"
        for path, text in folder.sources.items()
        if path not in folder.read_so_far and r"\step{" in text
    ]
    causes = [*paper.document.unfollowed, *paper.document.hidden, *unread][:_MOST_NAMED]
    for proof in paper.other_proofs[:_MOST_NAMED]:
        subject = f"is of {proof.label}" if proof.label else "does not say what it proves"
        causes.append(f"{proof.opener.place}: this proof {subject}")
    advice = (
        f"A proof in steps follows its statement, or has a title such as "
        f"[Proof of \\cref{{{absent[0]}}}]. If the label is renamed, say so once: "
        f"bayesicl audit FILE.tex --rename {labels.ours(absent[0])}=NEW"
    )
    heading = f"{folder.main.name}: no proof of {', '.join(absent)} was found."
    raise InvalidInput("\n".join([heading, *(f"  {cause}" for cause in causes), advice]))
