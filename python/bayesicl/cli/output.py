"""Everything that commands print. Results go to standard output, and the rest to standard error.

No string given to these functions is read as markup or reaches the terminal as a control code.
"""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction

from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn
from rich.table import Column, Table
from rich.text import Text

from bayesicl.exact import format_fraction, readable

Cell = str | int | Fraction | Text
Report = Callable[[float, float], None]
"""Called with the work done so far and the work in all."""

_SECONDS_BETWEEN_LOG_LINES = 5
_WIDTH_OF_A_FILE = 200


def printable(text: str) -> str:
    r"""The text with every character that a terminal would act on or hide spelled out.

    >>> print(printable("η\x1b[2J"))
    η\x1b[2J
    """
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _printable_lines(text: str) -> str:
    return "\n".join(line if line.isprintable() else printable(line) for line in text.split("\n"))


def say(text: str = "") -> None:
    """Print a result for people."""
    print(_printable_lines(text), flush=True)


def note(text: str) -> None:
    """Print a remark that is no part of the result."""
    print(_printable_lines(text), file=sys.stderr, flush=True)


def print_json(value: object) -> None:
    """Print one JSON value, in which each `Fraction` is a string.

    >>> print_json(Fraction(9, 14))
    "9/14"
    """
    print(json.dumps(value, indent=2, default=format_fraction), flush=True)


def _text(cell: Cell) -> Text:
    if isinstance(cell, Text):
        return cell
    if isinstance(cell, str):
        return Text(printable(cell))
    return Text(format_fraction(cell) if isinstance(cell, int) else readable(cell))


def print_table(
    headers: Sequence[str], rows: Iterable[Sequence[Cell]], title: str | None = None
) -> None:
    """Print a table. An `int` is shown in full, and a `Fraction` as `exact.readable` shows it."""
    columns = [Column(_text(header), overflow="fold") for header in headers]
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*map(_text, row))
    if title:
        say(f"{title}\n")
    console = Console(width=None if sys.stdout.isatty() else _WIDTH_OF_A_FILE)
    # Printed by us, since rich would answer a closed pipe with the status of a failed check.
    with console.capture() as rendered:
        console.print(table)
    print("\n".join(line.rstrip() for line in rendered.get().splitlines()), flush=True)


@contextmanager
def progress(description: str) -> Iterator[Report]:
    """Show that long work goes on: a bar on a terminal, and a line now and then in a log."""
    if not sys.stderr.isatty():
        yield _log_lines(description)
        return
    with Progress(
        SpinnerColumn(),
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as display:
        bar = display.add_task(printable(description), total=None)
        yield lambda done, total: display.update(bar, completed=done, total=total)


def _log_lines(description: str) -> Report:
    last_line = time.monotonic()

    def report(done: float, total: float) -> None:
        nonlocal last_line
        if total and time.monotonic() - last_line >= _SECONDS_BETWEEN_LOG_LINES:
            last_line = time.monotonic()
            note(f"{description}: {done / total:.0%}")

    return report
