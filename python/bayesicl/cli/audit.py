"""`bayesicl audit`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from bayesicl.cli.arguments import FingerprintsFile, JsonFlag
from bayesicl.cli.output import note, print_json, print_table, say, shown_progress
from bayesicl.errors import InvalidInput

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
    leave_out: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE", help="Store that a file which the paper names need not be read."
        ),
    ] = None,
    applied: Annotated[
        list[str] | None,
        typer.Option(
            metavar="STEP", help="Accept this step, and store that it has our correction."
        ),
    ] = None,
    compared: Annotated[
        list[str] | None,
        typer.Option(
            metavar="LABEL",
            help="Accept this statement, or 'all', and store that you found it to agree with ours.",
        ),
    ] = None,
    with_citations: Annotated[
        bool,
        typer.Option("--citations", help="Also show where you cite other steps than Lean uses."),
    ] = False,
    since: Annotated[
        Path | None,
        typer.Option(metavar="OLD.tex", help="An earlier copy of the paper, for word diffs."),
    ] = None,
    fingerprints_file: FingerprintsFile = None,
    as_json: JsonFlag = False,
) -> None:
    """Find the steps and statements of a paper's LaTeX that the Lean no longer matches.

    Reports those that are missing, added or changed, with status 1 if there are any.
    """
    from bayesicl.lean.ledger import read_ledger
    from bayesicl.paper.audit import fingerprints, recording
    from bayesicl.paper.audit.findings import citations, findings
    from bayesicl.paper.audit.revision import Revision

    if only and not record:
        raise InvalidInput("--only says what --record accepts; give both")
    declares = rename or new or leave_out
    stores = record or declares or applied or compared
    to_create = stores and fingerprints_file and not fingerprints_file.exists()
    accepted, origin = recording.accepted_for(paper_file, None if to_create else fingerprints_file)
    if declares:
        accepted = recording.declare(paper_file, accepted, rename or [], new or [], leave_out or [])
    revision = Revision(paper_file, accepted)
    old_texts = recording.recorded_texts(paper_file) or {}
    if since:
        old_texts |= recording.texts_of(since, accepted)
    changed = list(revision.changes)
    if record:
        revision = Revision(paper_file, recording.accept(revision, only or []))
    if applied or compared:
        revision = Revision(paper_file, recording.confirm(revision, applied or [], compared or []))
    found = findings(revision, old_texts)
    if as_json or with_citations:
        with shown_progress() as progress:
            found["citations"] = list(citations(revision, read_ledger(progress=progress).steps))
    if stores:
        origin = fingerprints_file or fingerprints.beside(paper_file)
        recording.store(revision.accepted, origin, paper_file, old_texts | revision.hasher.texts)
        settled = [item for item in changed if item not in revision.changes]
        note(f"Recorded in {origin}. Changes accepted: {', '.join(settled) or 'none'}.")
    if as_json:
        print_json(found | {"fingerprints": origin and str(origin)})
    else:
        _print_findings(found)
        _print_summary(found, origin)
        if with_citations:
            _print_citations(found["citations"])
    if not revision.passed:
        raise typer.Exit(1)


def _print_findings(found: dict[str, Any]) -> None:
    places, renumbered = found["places"], found["renumbered"]
    rows = [(step, "missing", "") for step in found["missing"]]
    rows += [(step, "added", places[step]) for step in found["added"]]
    for item, what in found["changes"].items():
        rows.append((item, f"changed: {_few(what)}", places.get(renumbered.get(item, item), "")))
    if rows:
        print_table(("Item", "Finding", "Where"), rows, "What the Lean no longer matches")
        say()
    # One edit to a macro changes many steps, and is shown once.
    edits: dict[tuple[str, str], list[str]] = {}
    for item, diffs in found["diffs"].items():
        for edit in diffs.items():
            edits.setdefault(edit, []).append(item)
    for (what, diff), items in list(edits.items())[:_MOST_DIFFS]:
        say(f"{_few(items)}, {what}:\n  {diff}\n")
    if len(edits) > _MOST_DIFFS:
        say(f"--json has {len(edits) - _MOST_DIFFS} more of these.\n")
    # A renamed label alone gives no step another number.
    if rows := [
        (ours, theirs, places[theirs])
        for ours, theirs in renumbered.items()
        if ours.rpartition("/")[2] != theirs.rpartition("/")[2]
    ]:
        print_table(("In Lean", "In the paper", "Where"), rows, "Steps that have another number")
        say()
    if notes := found["dangling"] + found["notes"]:
        say("\n".join(notes) + "\n")


def _print_summary(found: dict[str, Any], origin: Path | None) -> None:
    missing, added, changed = found["missing"], found["added"], found["changed"]
    counts = (
        "{steps} steps, {statements} statements, {references} references and {formulas} formulas"
    )
    say(f"Read {counts.format_map(found)}.")
    say(
        f"Against {origin or 'the fingerprints that come with bayesicl'}: "
        f"{len(missing)} missing, {len(added)} added, {len(changed)} changed."
    )
    if accepted := found["accepted"]:
        say(f"Accepted by the author, and not the text that we formalised: {_few(accepted)}.")
    if unrecorded := found["unrecorded"]:
        say(f"Not yet recorded, so an edit would go unnoticed: {_few(unrecorded)}.")
    if missing and added:
        say("If an added step is a missing one rewritten, say so with --rename MISSING=ADDED.")
    if changed or unrecorded:
        say("Compare these with the Lean in `bayesicl book --appendix`, then accept with --record.")


def _print_citations(citations: list[dict[str, Any]]) -> None:
    rows = [
        (row["id"], *(_near(row["id"], ids) for ids in (row["cites"], row["uses"], in_one)))
        for row in citations
        if (in_one := row["cited_only"] + row["used_only"])
    ]
    headers = ("Step", "The author cites", "Lean uses", "In one only")
    print_table(headers, rows, "\nCitations that differ from the Lean")


def _few(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + f" and {more} more" * (more > 0)


def _near(step: str, ids: list[str]) -> str:
    """The ids, with those of the step's own proof shortened to their numbers."""
    own = step.partition("/")[0] + "/"
    return ", ".join(other.removeprefix(own) for other in ids) or "none"
