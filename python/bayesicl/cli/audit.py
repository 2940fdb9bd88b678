"""`bayesicl audit`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bayesicl.cli.arguments import FingerprintsFile, JsonFlag
from bayesicl.cli.output import note, print_json, print_table, progress, say

if TYPE_CHECKING:
    from bayesicl.latex.audit import Audit


def audit(
    paper_file: Annotated[
        Path, typer.Argument(metavar="FILE.tex", help="The appendix, or the paper's main file.")
    ],
    record: Annotated[
        bool,
        typer.Option("--record", help="Accept the text as it now is, and store its fingerprints."),
    ] = False,
    fingerprints_file: FingerprintsFile = None,
    as_json: JsonFlag = False,
) -> None:
    """Find the steps of a paper's LaTeX that the Lean no longer matches.

    Reports steps that are missing, added or changed, with status 1 if there are any. Also lists,
    as information, where the author cites other steps than the Lean proof uses.
    """
    from bayesicl.latex import audit as auditing
    from bayesicl.latex import fingerprints
    from bayesicl.latex.paper import read_paper
    from bayesicl.lean.ledger import read_ledger

    # Read first, so that bad input need not wait for Lean.
    paper = read_paper(paper_file, fingerprints.shipped().steps)
    to_create = record and fingerprints_file and not fingerprints_file.exists()
    accepted, origin = auditing.accepted_for(paper_file, None if to_create else fingerprints_file)
    ledger = read_ledger(progress=progress).steps
    found = auditing.audit(paper, ledger, accepted)
    if record:
        origin = fingerprints_file or fingerprints.beside(paper_file)
        accepted = auditing.record(paper, ledger, accepted, origin)
        note(f"Recorded in {origin}. Changes accepted: {', '.join(found.changed) or 'none'}.")
        found = auditing.audit(paper, ledger, accepted)
    if as_json:
        print_json(found.model_dump() | {"fingerprints": origin and str(origin)})
    else:
        _print_audit(found, origin)
    if not found.passed:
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
    findings = [
        *((step, "missing", "") for step in found.missing),
        *((step, "added", found.places[step]) for step in found.added),
        *(
            (step, f"changed: {', '.join(changes)}", found.places[step])
            for step, changes in found.changes.items()
        ),
    ]
    if findings:
        print_table(("Step", "Finding", "Where"), findings, "Steps that the Lean no longer matches")
        say()
    say(f"Read {found.steps} steps, {found.references} references and {found.formulas} formulas.")
    say(
        f"Against {origin or 'the fingerprints that come with bayesicl'}: "
        f"{len(found.missing)} missing, {len(found.added)} added, {len(found.changed)} changed."
    )
    if found.changed:
        say("Compare the changed steps with their Lean statements, then accept them with --record.")


def _near(step: str, *lists: list[str]) -> str:
    """The ids, with those of the step's own proof shortened to their numbers."""
    own = step.partition("/")[0] + "/"
    return ", ".join(other.removeprefix(own) for ids in lists for other in ids) or "none"
