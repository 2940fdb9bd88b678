"""Compare a paper's steps with the ledger, and with the fingerprints that were last accepted."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from pydantic import BaseModel

from bayesicl.errors import InvalidInput
from bayesicl.latex import fingerprints
from bayesicl.latex.fingerprints import Fingerprint, Fingerprints
from bayesicl.latex.paper import Paper, describe_dangling
from bayesicl.latex.tree import Step
from bayesicl.latex.typeset import typeset
from bayesicl.lean.ledger import Entry


class Citations(BaseModel, frozen=True):
    """What the author cites in a step, beside the steps that its Lean proof uses."""

    id: str
    cites: list[str]
    uses: list[str]
    cited_only: list[str]
    used_only: list[str]


class Audit(BaseModel, frozen=True):
    """The findings. Only `missing`, `added` and `changed` are failures."""

    missing: list[str]
    added: list[str]
    changed: list[str]
    # For each changed step, what is different.
    changes: dict[str, list[str]]
    dangling: list[str]
    places: dict[str, str]
    steps: int
    references: int
    formulas: int
    citations: list[Citations]
    unknown_macros: list[str]
    notes: list[str]

    @property
    def passed(self) -> bool:
        """Whether the Lean still matches every step."""
        return not (self.missing or self.added or self.changed)


def audit(paper: Paper, ledger: Sequence[Entry], accepted: Fingerprints) -> Audit:
    """Compare `paper` with the steps of the `ledger`.

    A step has changed if its claim, its proof or the definition of a macro that they call is not
    as `accepted`. Whether the change matters is for the author to judge.
    """
    entries = {entry.id: entry for entry in ledger}
    current = fingerprints.take(paper)
    shared = [step for step in paper.steps.values() if step.id in entries]
    changes = {step.id: list(_changes(step.id, current, accepted)) for step in shared}
    changes = {step: found for step, found in changes.items() if found}
    text = typeset(paper)
    return Audit(
        missing=[step for step in entries if step not in paper.steps],
        added=[step for step in paper.steps if step not in entries],
        changed=list(changes),
        changes=changes,
        dangling=[describe_dangling(reference) for reference in paper.dangling],
        places={step.id: step.place for step in paper.steps.values()},
        steps=len(paper.steps),
        references=sum(map(len, paper.references.values())),
        formulas=text.formulas,
        citations=[
            _citations(step, current.steps[step.id], entries[step.id])
            for step in shared
            if entries[step.id].declaration
        ],
        unknown_macros=list(text.unknown),
        notes=[*text.warnings(), *_notes(paper, current, accepted)],
    )


def accepted_for(paper: Path, chosen: Path | None = None) -> tuple[Fingerprints, Path | None]:
    """The `chosen` fingerprints, else those beside the paper, else ours; and their file."""
    path = chosen or fingerprints.beside(paper)
    if chosen or path.exists():
        return fingerprints.load(path), path
    return fingerprints.shipped(), None


def record(
    paper: Paper, ledger: Sequence[Entry], earlier: Fingerprints, path: Path
) -> Fingerprints:
    """Accept the text of the steps that the ledger has, and store that in `path`.

    A missing step keeps its earlier fingerprint, and an added one gets none: Lean has not seen it.
    """
    if paper.dangling:
        raise InvalidInput(describe_dangling(paper.dangling[0]))
    current = fingerprints.take(paper)
    known = earlier.steps | current.steps
    steps = {entry.id: known[entry.id] for entry in ledger if entry.id in known}
    accepted = current.model_copy(update={"steps": steps})
    fingerprints.save(accepted, path)
    return accepted


def _changes(step: str, current: Fingerprints, accepted: Fingerprints) -> Iterator[str]:
    now, then = current.steps[step], accepted.steps.get(step)
    if then is None:
        yield "no fingerprint is recorded"
        return
    if now.claim != then.claim:
        origin = _origin(now, accepted.steps)
        yield f"claim (it reads as {origin} did)" if origin else "claim"
    if now.proof != then.proof:
        yield "proof"
    # Where a preamble is out of sight, a macro that has no definition may well be unchanged.
    both_whole = current.has_preamble and accepted.has_preamble
    same_text = (now.claim, now.proof) == (then.claim, then.proof)
    for name in now.macros | then.macros:
        comparable = (name in now.macros and name in then.macros) or (both_whole and same_text)
        if comparable and now.macros.get(name) != then.macros.get(name):
            yield f"definition of {name}"


def _origin(now: Fingerprint, accepted: Mapping[str, Fingerprint]) -> str | None:
    """The one step that had this text, which tells a renumbering from an edit."""
    same = [s for s, then in accepted.items() if (then.claim, then.proof) == (now.claim, now.proof)]
    return same[0] if len(same) == 1 else None


def _citations(step: Step, text: Fingerprint, entry: Entry) -> Citations:
    def covers(cited: str, used: str) -> bool:
        return used == cited or used.startswith(f"{cited}/")

    cites = [*text.cites, *text.results]
    # It goes without saying that a step rests on its substeps, and a q.e.d. on its level.
    own_level = step.id.removesuffix(str(step.path[-1]))
    implied = (f"{step.id}.", own_level) if step.is_qed else (f"{step.id}.",)
    return Citations(
        id=step.id,
        cites=cites,
        uses=list(entry.uses),
        cited_only=[c for c in cites if not any(covers(c, used) for used in entry.uses)],
        used_only=[
            used
            for used in entry.uses
            if not used.startswith(implied) and not any(covers(c, used) for c in cites)
        ],
    )


def _notes(paper: Paper, current: Fingerprints, accepted: Fingerprints) -> Iterator[str]:
    for references in paper.references.values():
        for reference in references:
            if reference.alternatives:
                yield (
                    f"{reference.token.place}: {reference.written} is read as {reference.target}, "
                    f"though it could mean {' or '.join(reference.alternatives)}"
                )
    for place in paper.other_proofs:
        yield f"{place}: this proof is of no result in the ledger, and was left out"
    recorded = {name for step in accepted.steps.values() for name in step.macros}
    new = {name for step in current.steps.values() for name in step.macros} - recorded
    if new and not accepted.has_preamble:
        yield (
            f"No definition of {', '.join(sorted(new))} is recorded, so an edit to one would go "
            "unnoticed; --record stores them"
        )
