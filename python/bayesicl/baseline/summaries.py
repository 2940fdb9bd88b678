"""Shows a result in a few lines: as text in a terminal, and as a table in Jupyter."""

from collections.abc import Mapping, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context
from fractions import Fraction
from html import escape
from math import isnan
from typing import Any, NamedTuple

from bayesicl.exact import readable

_MOST_ROWS = 8


class Table(NamedTuple):
    """A title, rows of text whose first is the header, and notes to print below them."""

    title: str
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()

    def lines(self) -> list[str]:
        """Return the table as lines of text, with its columns aligned."""
        widths = [max(map(len, column)) for column in zip(*self.rows, strict=True)]
        lines = ("   ".join(map(str.ljust, row, widths)).rstrip() for row in self.rows)
        return [self.title, *lines, *self.notes]


class Summarised:
    """A result that prints as the table that its method `_summary` gives."""

    def _summary(self) -> Table:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n".join(self._summary().lines())

    def _repr_html_(self) -> str:
        title, (header, *rows), notes = self._summary()
        body = "".join(f"<tr>{_tagged('td', row)}</tr>" for row in rows)
        table = f"<table><thead><tr>{_tagged('th', header)}</tr></thead>{body}</table>"
        return _tagged("p", [title]) + table + _tagged("p", notes)


def _tagged(tag: str, texts: Sequence[str]) -> str:
    # Jupyter would typeset what stands between two dollar signs, unless a tag parts them.
    plain = (escape(text).replace("$", "<span>$</span>") for text in texts)
    return "".join(f"<{tag}>{text}</{tag}>" for text in plain)


def spaced_rows(title: str, columns: Mapping[str, Sequence[Any]]) -> Table:
    """A table of a few rows of these columns, evenly spaced from the first to the last."""
    count = min(map(len, columns.values()))
    shown = min(count, _MOST_ROWS)
    places = (round(i * (count - 1) / max(1, shown - 1)) for i in range(shown))
    rows = [[cell(column[place]) for column in columns.values()] for place in places]
    notes = [f"{shown} of {count:,} rows are shown."] if shown < count else []
    return Table(title, [[*columns], *rows], notes)


def cell(value: Any) -> str:
    """One value as text. A lone float is an upper bound, and is rounded up.

    A tuple is an `Estimate` or a `Band` at one position, whose limits are rounded outwards.

    >>> cell(1 / 3), cell((0.5, 1 / 3, 2 / 3)), cell((0.4, 0.5, 0.3, 0.6))
    ('0.3334', '0.5 [0.3333, 0.6667]', '0.4 to 0.5 [0.3, 0.6]')
    """
    if isinstance(value, Fraction):
        return readable(value)
    if isinstance(value, float):
        return _rounded(value, ROUND_CEILING)
    if not isinstance(value, tuple):
        return str(value)
    *means, lower, upper = value
    middle = " to ".join(_rounded(mean, ROUND_HALF_EVEN) for mean in means)
    return f"{middle} [{_rounded(lower, ROUND_FLOOR)}, {_rounded(upper, ROUND_CEILING)}]"


def _rounded(value: float, rounding: str) -> str:
    # The shortest decimal is rounded, since the binary value of 0.3 lies just below 0.3.
    digits = Context(prec=4, rounding=rounding).create_decimal(str(value))
    return "?" if isnan(value) else f"{float(digits):g}"
