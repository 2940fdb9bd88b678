"""Everything that commands print. Results go to standard output, and the rest to standard error.

No string given to these functions is read as markup or reaches the terminal as a control code.
"""

import json
import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from fractions import Fraction
from itertools import chain, islice
from typing import Any

import rich.progress
from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from bayesicl.exact import format_fraction, readable
from bayesicl.progress import Log, Progress

Cell = str | int | Fraction

_WIDTH_OF_A_FILE = 200
_MOST_ROWS_LAID_OUT = 300
_LONGEST_CELL_LAID_OUT = 2000


def printable(text: str) -> str:
    r"""Spell out every character of a text that a terminal would act on or hide.

    >>> print(printable("η\x1b[2J"))
    η\x1b[2J
    """
    if text.isprintable():
        return text
    return text.translate({ord(c): ascii(c)[1:-1] for c in set(text) if not c.isprintable()})


def _printable_lines(text: str) -> str:
    return text if text.isprintable() else "\n".join(map(printable, text.split("\n")))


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
    pieces = json.JSONEncoder(indent=2, default=format_fraction).iterencode(value)
    _write(chain(pieces, "\n"))


def estimate_as_json(estimate: Any) -> dict[str, object]:
    """The parts of an `Estimate` or a `Band`, by name, as `print_json` takes them."""
    return {part: _finite(values.tolist()) for part, values in estimate._asdict().items()}


def _finite(value: float | list[float]) -> object:
    """JSON has no number for an infinite loss, nor for a value that is unknown."""
    if isinstance(value, list):
        return [*map(_finite, value)]
    return None if math.isnan(value) else value if math.isfinite(value) else "Infinity"


def say_lines(lines: Iterable[str]) -> None:
    """Print a result of any length, without holding it all."""
    _write(f"{_printable_lines(line)}\n" for line in lines)


def _write(pieces: Iterable[str]) -> None:
    sys.stdout.writelines(pieces)
    sys.stdout.flush()


def _plain(cell: Cell) -> str:
    if isinstance(cell, str):
        return printable(cell)
    return format_fraction(cell) if isinstance(cell, int) else readable(cell)


def print_table(
    headers: Sequence[str], rows: Iterable[Sequence[Cell]], title: str | None = None
) -> None:
    """Print a table. An `int` is shown in full, and a `Fraction` as `exact.readable` shows it."""
    if title:
        say(f"{title}\n")
    texts = ([*map(_plain, row)] for row in chain([headers], rows))
    head, *body = first = list(islice(texts, _MOST_ROWS_LAID_OUT + 2))
    widths = [max(map(len, column)) for column in zip(*first, strict=True)]
    if len(body) > _MOST_ROWS_LAID_OUT or max(widths) > _LONGEST_CELL_LAID_OUT:
        # Rich takes a millisecond for each row, so print them as they come, aligned as the first.
        widths = [min(width, _WIDTH_OF_A_FILE) for width in widths]
        say_lines("   ".join(map(str.ljust, row, widths)).rstrip() for row in chain(first, texts))
        return
    columns = [Column(Text(header), overflow="fold") for header in head]
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in body:
        table.add_row(*map(Text, row))
    console = Console(width=None if sys.stdout.isatty() else _WIDTH_OF_A_FILE)
    # Printed by us, since rich would answer a closed pipe with the status of a failed check.
    with console.capture() as rendered:
        console.print(table)
    print("\n".join(line.rstrip() for line in rendered.get().splitlines()), flush=True)


class _Display(Log):
    """A bar if there is one to draw, and otherwise the lines of a log."""

    def __init__(self, description: str, announce: bool, bar: rich.progress.Progress) -> None:
        super().__init__(description)
        self._announce, self._bar, self._stage = announce, bar, ""
        self._task = bar.add_task(printable(description), total=None)

    def __call__(self, fraction: float, stage: str = "") -> None:
        earlier, self._stage = self._stage, printable(stage or self.description)
        if self._announce and self._stage != earlier:
            note(f"{self._stage} ...")
        if self._bar.disable and not self._announce:
            super().__call__(fraction, self._stage)
        else:
            # A bar that is full would stop its clock for every later stage.
            done = min(fraction, 0.999)
            self._bar.update(self._task, description=self._stage, completed=done, total=1)


@contextmanager
def shown_progress(description: str = "Working", announce: bool = False) -> Iterator[Progress]:
    """Show that long work goes on: a bar on a terminal, and a line now and then in a log.

    A stage with no name of its own goes by the description. `announce` notes each as it starts,
    and then a log gets no other line.
    """
    bar = rich.progress.Progress(
        rich.progress.SpinnerColumn(),
        rich.progress.TextColumn("{task.description}", markup=False),
        rich.progress.BarColumn(),
        rich.progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=not sys.stderr.isatty(),
    )
    with nullcontext() if bar.disable else bar:
        yield _Display(description, announce, bar)
