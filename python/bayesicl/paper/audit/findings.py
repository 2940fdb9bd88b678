"""The findings of `bayesicl audit`: a revision, and its citations beside the Lean's."""

from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from bayesicl.lean.ledger import Entry
from bayesicl.paper.audit.fingerprints import Fingerprint
from bayesicl.paper.audit.manuscript import Manuscript
from bayesicl.paper.audit.revision import Revision
from bayesicl.paper.latex.paper import describe_dangling
from bayesicl.paper.latex.passages import parent_of


class Citations(BaseModel, frozen=True):
    """What the author cites in a step, beside the steps that its Lean proof uses."""

    id: str
    cites: list[str]
    uses: list[str]
    cited_only: list[str]
    used_only: list[str]


class Audit(BaseModel, frozen=True):
    """The findings. Only `missing`, `added` and `changed` are failures.

    An added step has its id in the paper, and all else the ledger's id or label.
    """

    missing: list[str]
    added: list[str]
    changed: list[str]
    # For each changed step or statement, what is different, and word diffs of that.
    changes: dict[str, list[str]]
    diffs: dict[str, dict[str, str]]
    renumbered: dict[str, str]
    accepted: list[str]
    unrecorded: list[str]
    dangling: list[str]
    # The file and line of each statement, and of each step by its id in the paper.
    places: dict[str, str]
    steps: int
    statements: int
    references: int
    formulas: int
    citations: list[Citations]
    unknown_macros: list[str]
    notes: list[str]


def audit(revision: Revision, ledger: Sequence[Entry], old_texts: Mapping[str, str]) -> Audit:
    """What `revision` shows. Whether a change matters is for the author to judge."""
    paper, text = revision.paper, Manuscript(revision, old_texts)
    return Audit(
        missing=revision.missing,
        added=[step.id for step in revision.added],
        changed=list(revision.changes),
        changes={item: list(found) for item, found in revision.changes.items()},
        diffs={item: diffs for item in revision.changes if (diffs := text.diffs(item))},
        renumbered=revision.renumbered,
        accepted=[step for step in revision.steps if revision.standing(step) == "accepted"],
        unrecorded=revision.unrecorded(),
        dangling=[describe_dangling(reference) for reference in paper.dangling],
        places={
            name: item.opener.place for name, item in (revision.statements | paper.steps).items()
        },
        steps=len(paper.steps),
        statements=len(revision.statements),
        references=sum(map(len, paper.references.values())),
        formulas=text.formulas,
        citations=[
            _citations(entry, revision.current[entry.id], revision.steps[entry.id].is_qed)
            for entry in ledger
            if entry.id in revision.steps
        ],
        unknown_macros=text.unknown_macros,
        notes=[*text.shown_as_source, *revision.notes()],
    )


def _citations(entry: Entry, text: Fingerprint, is_qed: bool) -> Citations:
    def covers(cited: str, used: str) -> bool:
        return used == cited or used.startswith(f"{cited}/")

    cites = ["a new step" if c.startswith("new/") else c for c in (*text.cites, *text.results)]
    # It goes without saying that a step rests on its substeps, and a q.e.d. on its level.
    above = parent_of(entry.id) if is_qed else entry.id
    implied = (f"{above}.", f"{above}/")
    return Citations(
        id=entry.id,
        cites=cites,
        uses=list(entry.uses),
        cited_only=[c for c in cites if not any(covers(c, used) for used in entry.uses)],
        used_only=[
            used
            for used in entry.uses
            if not used.startswith(implied) and not any(covers(c, used) for c in cites)
        ],
    )
