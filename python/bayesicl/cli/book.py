"""`bayesicl book`"""

from pathlib import Path
from typing import Annotated

import typer

from bayesicl.cli.arguments import FingerprintsFile
from bayesicl.cli.output import note, say, shown_progress


def book(
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="The folder in which to write index.html.")
    ] = Path("build/book"),
    appendix: Annotated[
        Path | None,
        typer.Option(metavar="FILE.tex", help="Show this paper's text of each step beside ours."),
    ] = None,
    fingerprints_file: FingerprintsFile = None,
) -> None:
    """Write the reading aid: one page that opens from disk, with no network.

    It shows each step's claim, its Lean statement, what it rests on and what it means in numbers.
    Runs the checks of `verify` first, unless this library has already passed them.
    """
    from bayesicl.lean.verification import replayed_ledger
    from bayesicl.paper.audit.manuscript import read_manuscript
    from bayesicl.paper.book import site

    # These come first, so that bad input need not wait for Lean.
    page = site.page_in(out)
    theirs = read_manuscript(appendix, fingerprints_file) if appendix else None
    with shown_progress("Writing the book") as progress:
        ledger = replayed_ledger(progress=progress)
        made = site.make_book(ledger, theirs)
        site.write_book(made, page)
    for warning in made.warnings:
        note(f"warning: {warning}")
    say(f"The book is at {page.resolve().as_uri()}")
