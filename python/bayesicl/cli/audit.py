"""`bayesicl audit`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bayesicl.cli.arguments import FingerprintsFile, JsonFlag
from bayesicl.cli.output import note, print_json, print_table, say, shown_progress
from bayesicl.errors import InvalidInput

if TYPE_CHECKING:
    from bayesicl.paper.audit.findings import Audit

_MOST_NAMED = 20
_MOST_DIFFS = 50


def audit(
    paper_file: Annotated[
        Path, typer.Argument(metavar="FILE.tex", help="The paper's main file, or the appendix.")
    ],
    record: Annotated[
        bool,
        typer.Option("--record", help="Accept the text as it now is, and store its fingerprints."),
    ] = False,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="With --record, accept just this step or statement."),
    ] = None,
    rename: Annotated[
        list[str] | None,
        typer.Option(metavar="OLD=NEW", help="Store that a label or a step has a new name."),
    ] = None,
    new: Annotated[
        list[str] | None,
        typer.Option(metavar="STEP", help="Store that this step is new, and no edit of another."),
    ] = None,
    since: Annotated[
        Path | None,
        typer.Option(metavar="OLD.tex", help="An earlier copy of the paper, for word diffs."),
    ] = None,
    fingerprints_file: FingerprintsFile = None,
    as_json: JsonFlag = False,
) -> None:
    """Find the steps and statements of a paper's LaTeX that the Lean no longer matches.

    Reports those that are missing, added or changed, with status 1 if there are any. Also lists,
    as information, where the author cites other steps than the Lean proof uses.
    """
    from bayesicl.lean.ledger import read_ledger
    from bayesicl.paper.audit import findings as auditing
    from bayesicl.paper.audit import fingerprints, recording
    from bayesicl.paper.audit.revision import Revision

    if only and not record:
        raise InvalidInput("--only says what --record accepts; give both")
    # All input is read first, so that bad input need not wait for Lean.
    stores = record or rename or new
    to_create = stores and fingerprints_file and not fingerprints_file.exists()
    accepted, origin = recording.accepted_for(paper_file, None if to_create else fingerprints_file)
    if rename or new:
        accepted = recording.declare(paper_file, accepted, rename or [], new or [])
    revision = Revision(paper_file, accepted)
    old_texts = recording.recorded_texts(paper_file) or {}
    if since:
        old_texts |= recording.texts_of(since, accepted)
    changed = list(revision.changes)
    if record:
        accepted = recording.accept(revision, only or [])
        revision = Revision(paper_file, accepted)
    with shown_progress() as progress:
        ledger = read_ledger(progress=progress)
    found = auditing.audit(revision, ledger.steps, old_texts)
    if stores:
        origin = fingerprints_file or fingerprints.beside(paper_file)
        recording.store(accepted, origin, paper_file, old_texts | revision.hasher.texts)
        settled = [item for item in changed if item not in revision.changes]
        note(f"Recorded in {origin}. Changes accepted: {', '.join(settled) or 'none'}.")
    if as_json:
        print_json(found.model_dump() | {"fingerprints": origin and str(origin)})
    else:
        _print_audit(found, origin)
    if not revision.passed:
        raise typer.Exit(1)


def _print_audit(found: "Audit", origin: Path | None) -> None:
    differences = [
        (c.id, _near(c.id, c.cites), _near(c.id, c.uses), _near(c.id, c.cited_only, c.used_only))
        for c in found.citations
        if c.cited_only or c.used_only
    ]
    if differences:
        headers = ("Step", "The author cites", "Lean uses", "In one only")
        print_table(headers, differences, "For information: citations that differ from the Lean")
        say()
    if found.notes or found.dangling:
        say("\n".join([*found.notes, *found.dangling, ""]))
    _print_findings(found)
    say(
        f"Read {found.steps} steps, {found.statements} statements, {found.references} references "
        f"and {found.formulas} formulas."
    )
    say(
        f"Against {origin or 'the fingerprints that come with bayesicl'}: "
        f"{len(found.missing)} missing, {len(found.added)} added, {len(found.changed)} changed."
    )
    if found.accepted:
        say(f"Accepted by the author, and not the text that we formalised: {_few(found.accepted)}.")
    if found.unrecorded:
        say(f"Not yet recorded, so an edit would go unnoticed: {_few(found.unrecorded)}.")
    if found.missing and found.added:
        say("If an added step is a missing one rewritten, say so with --rename MISSING=ADDED.")
    if found.changed or found.unrecorded:
        say("Compare these with the Lean in `bayesicl book --appendix`, then accept with --record.")


def _print_findings(found: "Audit") -> None:
    def place(item: str) -> str:
        return found.places.get(found.renumbered.get(item, item), "")

    # A renamed label alone gives no step another number.
    if rows := [
        (ours, theirs, place(ours))
        for ours, theirs in found.renumbered.items()
        if ours.rpartition("/")[2] != theirs.rpartition("/")[2]
    ]:
        print_table(("In Lean", "In the paper", "Where"), rows, "Steps that have another number")
        say()
    findings = [
        *((step, "missing", "") for step in found.missing),
        *((step, "added", found.places[step]) for step in found.added),
        *((item, f"changed: {_few(what)}", place(item)) for item, what in found.changes.items()),
    ]
    if findings:
        print_table(("Item", "Finding", "Where"), findings, "What the Lean no longer matches")
        say()
    # One edit to a macro changes many steps, and is shown once.
    edits: dict[tuple[str, str], list[str]] = {}
    for item, diffs in found.diffs.items():
        for edit in diffs.items():
            edits.setdefault(edit, []).append(item)
    for (what, diff), items in list(edits.items())[:_MOST_DIFFS]:
        say(f"{_few(items)}, {what}:\n  {diff}\n")
    if len(edits) > _MOST_DIFFS:
        say(f"--json has {len(edits) - _MOST_DIFFS} more of these.\n")


def _few(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + f" and {more} more" * (more > 0)


def _near(step: str, *lists: list[str]) -> str:
    """The ids, with those of the step's own proof shortened to their numbers."""
    own = step.partition("/")[0] + "/"
    return ", ".join(other.removeprefix(own) for ids in lists for other in ids) or "none"
