"""`bayesicl report` and `bayesicl artifact`"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from bayesicl.cli.arguments import FingerprintsFile
from bayesicl.cli.output import say, shown_progress
from bayesicl.errors import InvalidInput


def report(
    out: Annotated[Path, typer.Option(metavar="FILE", help="The file to write: .tex or .md.")],
    paper_file: Annotated[
        Path | None,
        typer.Option(
            "--appendix",
            metavar="FILE.tex",
            help="Use this paper's numbers and labels, and say where it has been revised.",
        ),
    ] = None,
    paragraph_only: Annotated[
        bool, typer.Option("--paragraph-only", help="Leave out the heading and the table of steps.")
    ] = False,
    fingerprints_file: FingerprintsFile = None,
) -> None:
    """Write what an author puts into the paper, as LaTeX or Markdown.

    That is a paragraph on what was checked and a table of the steps. What the author must still do
    is printed, and is not in the file.
    """
    from bayesicl.files import check_output, write_output
    from bayesicl.lean.verification import replayed_ledger
    from bayesicl.paper.audit import recording
    from bayesicl.paper.audit.revision import Revision
    from bayesicl.paper.report.text import Report

    # These come first, so that bad input need not wait for Lean.
    suffix = out.suffix.lower()
    if suffix not in (".tex", ".md"):
        raise InvalidInput(f"--out {out}: the name must end in .tex or .md")
    if fingerprints_file and not paper_file:
        raise InvalidInput("--fingerprints needs the paper that they are of; give --appendix")
    check_output(out)
    paper = None
    if paper_file:
        accepted, _ = recording.accepted_for(paper_file, fingerprints_file)
        paper = Revision(paper_file, accepted, to_come=out)
    with shown_progress() as progress:
        written = Report(replayed_ledger(progress=progress), paper, latex=suffix == ".tex")
    text = written.render("report" + suffix, with_table=not paragraph_only)
    write_output(out, text, "tex" if written.latex else "md")
    audit = ["bayesicl", "audit", str(paper_file or "main.tex")]
    audit += ["--fingerprints", str(fingerprints_file)] if fingerprints_file else []
    say(written.render("todo", audit=shlex.join(audit)) + f"The report is at {out}")


def artifact(
    out: Annotated[Path, typer.Option(metavar="FILE.zip", help="The file to write.")] = Path(
        "build/artifact.zip"
    ),
) -> None:
    """Write an anonymous supplement for referees: the sources, the book and a README."""
    from bayesicl.files import check_output
    from bayesicl.lean.project import Project
    from bayesicl.lean.verification import replayed_ledger
    from bayesicl.paper.book.site import make_book
    from bayesicl.paper.report.artifact import source_files, write_artifact
    from bayesicl.paper.report.text import Report

    check_output(out)
    sources = source_files(Project.locate().root)
    with shown_progress("Writing the supplement") as progress:
        ledger = replayed_ledger(progress=progress)
        write_artifact(out, sources, Report(ledger), make_book(ledger).html)
    say(f"The supplement is at {out}")
