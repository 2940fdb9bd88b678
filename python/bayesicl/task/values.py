"""The single values of a task, each read exactly or refused with a reason."""

import json
import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real

from bayesicl import spec
from bayesicl.exact import format_fraction, parse_fraction

MAX_BITS = 1_000_000
MAX_DIGITS = 10_000
"""The most digits that a number may have, and its largest exponent."""

_DECIMAL = re.compile(r"[+-]?([0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?([0-9]+))?")
_LONGEST_QUOTE = 40


@dataclass(frozen=True, slots=True)
class Numeral:
    """A JSON number as it was written, before any rounding."""

    text: str


def quote(value: object) -> str:
    """A value as a message shows it: short, and on one line.

    >>> quote("a\\nb"), quote(None), quote([[]])
    ('"a\\\\nb"', 'null', 'a list')
    """
    if isinstance(value, list | tuple | dict):
        return "an object" if isinstance(value, dict) else "a list"
    if isinstance(value, str | bool | None):
        text = json.dumps(value, ensure_ascii=False)
    else:
        text = _spelling(value)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


def _spelling(value: object) -> str:
    if isinstance(value, Numeral):
        return value.text
    return format_fraction(value) if isinstance(value, Fraction | int) else str(value)


def number(value: object) -> Fraction:
    """The number that was written: a float counts as its shortest decimal.

    >>> {number(x) for x in (0.1, "0.1", "1/10", Numeral("1e-1"))}
    {Fraction(1, 10)}
    """
    if isinstance(value, bool) or not isinstance(value, Numeral | str | Real | Decimal):
        raise ValueError(f"must be a number, not {quote(value)}")
    if isinstance(value, Integral):
        return Fraction(int(value))
    if isinstance(value, Fraction):
        return value
    parts = [part.strip() for part in _spelling(value).split("/", 1)]
    for part in parts:
        decimal = _DECIMAL.fullmatch(part)
        if decimal is None:
            raise ValueError(f'must be a number such as 2, 0.1 or "1/10", not {quote(value)}')
        if len(decimal[1]) > MAX_DIGITS or Decimal(decimal[2] or 0) > MAX_DIGITS:
            raise ValueError(
                f"{quote(value)} is past the limit of {MAX_DIGITS:,} on digits and on exponents"
            )
    try:
        return parse_fraction("/".join(parts))
    except ZeroDivisionError:
        raise ValueError(f"{quote(value)} divides by zero") from None


def count_or_position(value: object) -> int:
    """A number of bits, or the position of one."""
    exact = number(value)
    if exact.denominator != 1 or exact < 0:
        raise ValueError(f"must be a whole number, 0 or more, not {quote(value)}")
    if exact > MAX_BITS:
        raise ValueError(f"{quote(value)} is past the limit of {MAX_BITS:,} bits")
    return exact.numerator


def noise_rate(value: object) -> Fraction:
    """A noise rate η."""
    if not spec.is_noise_rate(noise := number(value)):
        raise ValueError(f"must be at least 0 and below 1/2, not {quote(value)}")
    return noise


def weight(value: object) -> Fraction:
    """The weight of an input, which may be 0."""
    if (exact := number(value)) < 0:
        raise ValueError(f"must be 0 or more, not {quote(value)}")
    return exact


def name(value: object) -> str:
    """The name of an input."""
    if not isinstance(value, str):
        raise ValueError(f"must be the name of an input, in quotes, not {quote(value)}")
    return value


def table(value: object) -> str:
    """A truth table, of any length."""
    if not isinstance(value, str):
        raise ValueError(f'must be 0s and 1s in quotes, such as "0111", not {quote(value)}')
    if stray := re.search("[^01]", value):
        raise ValueError(f"may hold only 0s and 1s, not {quote(stray[0])}")
    return value


def example(value: object) -> tuple[str, bool]:
    """An input's name with its label."""
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError('must be a pair of an input and its label, such as ["a", 1]')
    x, y = value
    try:
        label = number(y) if isinstance(y, Numeral | str) else y
    except ValueError:
        label = None
    if label not in (0, 1):
        raise ValueError(f"the label must be 0, 1, true or false, not {quote(y)}")
    return name(x), bool(label)
