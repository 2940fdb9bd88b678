"""`bayesicl book`"""

from pathlib import Path
from typing import Annotated

import typer

from bayesicl.cli.arguments import FingerprintsFile
from bayesicl.cli.output import note, say, shown_progress
from bayesicl.errors import InvalidInput
from bayesicl.files import check_output, write_output
from bayesicl.progress import named_stage


def book(
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="The folder in which to write index.html.")
    ] = Path("build/book"),
    appendix: Annotated[
        Path | None,
        typer.Option(metavar="FILE.tex", help="Show this paper's text of each step beside ours."),
    ] = None,
    task_file: Annotated[
        Path | None,
        typer.Option(
            "--task", metavar="TASK", help="Show the numbers and the pictures on this task file."
        ),
    ] = None,
    fingerprints_file: FingerprintsFile = None,
) -> None:
    """Write the reading aid: one page that opens from disk, with no network.

    It shows each step's claim, its Lean statement, what it rests on and what it means in numbers.
    Runs the checks of `verify` first, unless this library has already passed them.
    """
    from bayesicl.crosscheck import instance_of
    from bayesicl.lean.verification import replayed_ledger
    from bayesicl.paper.audit.manuscript import read_manuscript
    from bayesicl.paper.book import site
    from bayesicl.task import load_task

    # These come first, so that bad input need not wait for Lean.
    if out.exists() and not out.is_dir():
        raise InvalidInput(f"{out} is not a folder")
    page = out / "index.html"
    check_output(page)
    own = instance_of(load_task(task_file)) if task_file else None
    theirs = read_manuscript(appendix, fingerprints_file) if appendix else None
    with shown_progress("Writing the book") as progress:
        ledger = replayed_ledger(progress=progress)
        made = site.make_book(ledger, theirs, own, named_stage(progress, "Checking the steps"))
        write_output(page, made.html, "html")
    for warning in made.warnings:
        note(f"warning: {warning}")
    say(f"The book is at {page.resolve().as_uri()}")
