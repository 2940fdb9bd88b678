"""What `bayesicl audit` reports: the findings, notes on what is unsure, and the citations."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from bayesicl.lean.ledger import Entry
from bayesicl.paper.audit.manuscript import Manuscript
from bayesicl.paper.audit.revision import Revision
from bayesicl.paper.latex.passages import parent_of


def findings(revision: Revision, old_texts: Mapping[str, str]) -> dict[str, Any]:
    """What `audit --json` prints, but for the citations. docs/authors.md describes the fields.

    An added step goes by its id in the paper, and all else by the ledger's id or label.
    """
    paper, text = revision.paper, Manuscript(revision, old_texts)
    references = list(chain(*paper.references.values()))
    items = revision.statements | paper.steps
    notes = text.typesetter.warnings()
    notes += [
        f"{r.token.place}: {r.written} is read as {r.target}, though it could mean "
        + " or ".join(r.alternatives)
        for r in references
        if r.alternatives
    ]
    # Each undecided test is noted once, at the first text under it.
    doubts = {
        doubt: item.opener.place
        for item in reversed(items.values())
        for doubt in paper.document.doubts[item.opener.position]
    }
    for doubt, place in doubts.items():
        notes.append(f"{place}: we cannot tell whether {doubt} hides this text, and have read it")
    return {
        "missing": revision.missing,
        "added": revision.added,
        "changed": list(revision.changes),
        "changes": {item: list(found) for item, found in revision.changes.items()},
        "diffs": {item: diffs for item in revision.changes if (diffs := text.diffs(item))},
        "renumbered": revision.renumbered,
        "accepted": [step for step in revision.steps if revision.standing(step) == "accepted"],
        "unrecorded": revision.unrecorded(),
        "dangling": [reference.complaint for reference in paper.dangling],
        "places": {name: item.opener.place for name, item in items.items()},
        "steps": len(paper.steps),
        "statements": len(revision.statements),
        "references": len(references),
        "formulas": text.typesetter.formulas,
        "unknown_macros": list(text.typesetter.unknown),
        "notes": [*notes, *_unchecked(revision)],
    }


def _unchecked(revision: Revision) -> Iterator[str]:
    """One note for each part of the paper that the audit has not checked."""
    document = revision.paper.document
    for proof in revision.paper.other_proofs:
        yield f"{proof.opener.place}: this proof is of no result in the ledger, and was left out"
    yield from document.passed_over
    if document.unread:
        yield "Left out, as you asked: " + ", ".join(document.unread)
    if document.folder.is_too_large:
        yield "The paper's folder is too large to search in full for definitions of macros"
    if absent := [label for label in revision.unstated if label not in revision.deleted]:
        advice = "" if document.has_preamble else "; give the paper's main file to have them read"
        yield f"No statement of {', '.join(absent)} was found, so none was checked{advice}"


def citations(revision: Revision, steps: Sequence[Entry]) -> Iterator[dict[str, Any]]:
    """For each of the ledger's `steps`, what the author cites beside what the Lean proof uses."""
    for entry in steps:
        if text := revision.current.get(entry.id):
            cites = ["a new step" if c.startswith("new/") else c for c in text.cites + text.results]
            # To cite a result is to cite each of its steps.
            shared = {
                name
                for cited in cites
                for used in entry.uses
                if cited in (used, used.partition("/")[0])
                for name in (cited, used)
            }
            # It goes without saying that a step rests on its substeps, and a q.e.d. on its level.
            above = parent_of(entry.id) if revision.steps[entry.id].is_qed else entry.id
            implied = (above + ".", above + "/")
            yield {
                "id": entry.id,
                "cites": cites,
                "uses": list(entry.uses),
                "cited_only": [cited for cited in cites if cited not in shared],
                "used_only": [
                    u for u in entry.uses if u not in shared and not u.startswith(implied)
                ],
            }
