"""`bayesicl report`"""

from pathlib import Path
from typing import Annotated, Literal

import typer

from bayesicl.cli.arguments import FingerprintsFile
from bayesicl.cli.output import note, say, shown_progress
from bayesicl.errors import InvalidInput


def report(
    out: Annotated[Path, typer.Option(metavar="FILE", help="The file to write: .tex or .md.")],
    paper_file: Annotated[
        Path | None,
        typer.Option(
            "--appendix",
            metavar="FILE.tex",
            help="Use this paper's numbers, labels and lines, and say where it has been revised.",
        ),
    ] = None,
    fingerprints_file: FingerprintsFile = None,
) -> None:
    """Write what an author pastes into the paper, as LaTeX or Markdown.

    That is a paragraph on what was checked, a table of the steps, and the corrections to make.
    """
    from bayesicl.files import check_output, write_output
    from bayesicl.lean.ledger import read_ledger
    from bayesicl.paper.audit import recording
    from bayesicl.paper.audit.revision import Revision
    from bayesicl.paper.report import markup
    from bayesicl.paper.report.text import Report

    # These come first, so that bad input need not wait for Lean.
    if out.suffix.lower() not in (".tex", ".md"):
        raise InvalidInput(f"--out {out}: the name must end in .tex or .md")
    if fingerprints_file and not paper_file:
        raise InvalidInput("--fingerprints needs the paper that they are of; give --appendix")
    kind: Literal["tex", "md"] = "tex" if out.suffix.lower() == ".tex" else "md"
    check_output(out)
    paper = None
    if paper_file:
        accepted, _ = recording.accepted_for(paper_file, fingerprints_file)
        paper = Revision(paper_file, accepted, to_come=out)
    with shown_progress() as progress:
        ledger = read_ledger(progress=progress)
    language = markup.Latex() if kind == "tex" else markup.Markdown()
    write_output(out, Report(ledger, language, paper).text(), kind)
    if paper is None:
        note("This describes the appendix as it was formalised. Give --appendix if you revised it.")
    elif not paper.passed:
        note("warning: the paper differs from its record, and the report says so; run the audit")
    say(f"The report is at {out}")
