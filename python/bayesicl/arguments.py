"""Checks of arguments. Each function takes one value, and returns it as a plain Python value.

NumPy's integers wrap round at 64 bits and a float is not the decimal that was typed, so neither may
get past a public function. Each takes the value's name first, for its message; "" leaves that out.
"""

import inspect
import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import inf
from numbers import Rational, Real
from operator import index
from typing import Any

from bayesicl.errors import InvalidInput, Refused
from bayesicl.exact import format_fraction, parse_fraction

MAX_DIGITS = 10_000
"""The most digits that a number given as text may have, and its largest exponent."""

_DECIMAL = re.compile(r"[+-]?([0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?([0-9]+))?")
_LONGEST_QUOTE = 40
_LABELS = {0: False, 1: True}
_DIGITS = bytes.maketrans(b"01", b"\0\1")


@dataclass(frozen=True, slots=True)
class Numeral:
    """A JSON number as it was written, before any rounding."""

    text: str


def quote(value: object) -> str:
    """Spell a value for a message: short, and on one line.

    >>> quote("a\\nb"), quote(None), quote([[]])
    ('"a\\\\nb"', 'null', 'a list')
    """
    if isinstance(value, list | tuple | dict):
        return "an object" if isinstance(value, dict) else "a list"
    if isinstance(value, str | bool | None):
        text = json.dumps(value, ensure_ascii=False)
    else:
        text = " ".join(_spelling(value).split())
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


def invalid(name: str, problem: str) -> InvalidInput:
    """Return the error that says what is wrong with the value of this name."""
    return InvalidInput(f"{name}: {problem}" if name else problem)


def whole_number(name: str, value: Any, least: int | None = 0, most: int | None = None) -> int:
    """Return an integer of any type as an `int`. Below `least` is invalid; above `most`, refused.

    >>> whole_number("bits", -1)
    Traceback (most recent call last):
    bayesicl.errors.InvalidInput: bits: must be at least 0, not -1
    """
    try:
        plain = None if isinstance(value, bool) else int(index(value))
    except TypeError:
        plain = None
    if plain is None:
        raise invalid(name, f"must be a whole number, not {quote(value)}")
    if least is not None and plain < least:
        raise invalid(name, f"must be at least {least}, not {quote(plain)}")
    if most is not None and plain > most:
        raise Refused(str(invalid(name, f"{quote(plain)} is past the limit of {most:,}")))
    return plain


def integers(name: str, values: Any) -> tuple[int, ...]:
    """Return integers of any type and sign as a tuple of `int`."""
    try:
        return tuple(map(index, items(name, values)))
    except TypeError:
        raise invalid(name, "must hold only whole numbers") from None


def positions(name: str, values: Any, bits: int) -> tuple[int, ...]:
    """Check that these are distinct positions in a description of so many bits.

    >>> positions("reads", range(2), 3)
    (0, 1)
    """
    places = integers(name, values)
    if places and not 0 <= min(places) <= max(places) < bits:
        stray = next(place for place in places if not 0 <= place < bits)
        raise invalid(name, f"there is no bit {quote(stray)} in a description of {bits} bits")
    if len(set(places)) < len(places):
        raise invalid(name, f"bit {Counter(places).most_common()[0][0]} is read twice")
    return places


def label(name: str, value: object) -> bool:
    """Return a label of 0 or 1, of any numeric type, as a `bool`."""
    try:
        return _LABELS[value]  # type: ignore[index]
    except (KeyError, TypeError):
        raise invalid(name, f"must be 0 or 1, not {quote(value)}") from None


def labels(name: str, values: Any) -> tuple[bool, ...]:
    """Return some labels, such as a truth table, as a tuple of `bool`.

    >>> labels("table", [0, 1.0, True])
    (False, True, True)
    """
    require_order(name, values)
    try:
        return tuple(map(_LABELS.__getitem__, items(name, values)))
    except (KeyError, TypeError):
        raise invalid(name, "every entry must be 0 or 1") from None


def truth_table(digits: str) -> tuple[bool, ...]:
    """Return the labels in a text that is known to hold only 0s and 1s.

    >>> truth_table("01")
    (False, True)
    """
    return tuple(memoryview(digits.encode().translate(_DIGITS)).cast("?"))


def require_order(name: str, values: object) -> None:
    """Refuse a set, which has no order, and a dict, of which only the keys would be read."""
    if isinstance(values, (dict, set, frozenset)):
        raise invalid(name, f"must be a list, not a {type(values).__name__}")


def items(name: str, values: Any) -> Iterable[Any]:
    """Return an iterator over the values, which may be any iterable but a string."""
    if not isinstance(values, str):
        try:
            return iter(values)  # type: ignore[no-any-return]
        except TypeError:
            pass
    raise invalid(name, f"must be a list, not {quote(values)}")


def number(name: str, value: object) -> Fraction:
    """Return the exact number that was written: a float counts as its shortest decimal.

    >>> {number("x", x) for x in (0.1, "0.1", "1/10", Numeral("1e-1"))}
    {Fraction(1, 10)}
    """
    # A Fraction keeps the NumPy integers that it was made from.
    if type(value) is Fraction and type(value.numerator) is type(value.denominator) is int:
        return value
    if isinstance(value, bool) or not isinstance(value, Numeral | str | Real | Decimal):
        raise invalid(name, f"must be a number, not {quote(value)}")
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    parts = [part.strip() for part in _spelling(value).split("/", 1)]
    for part in parts:
        decimal = _DECIMAL.fullmatch(part)
        if decimal is None:
            raise invalid(name, f'must be a number such as 2, 0.1 or "1/10", not {quote(value)}')
        if len(decimal[1]) > MAX_DIGITS or Decimal(decimal[2] or 0) > MAX_DIGITS:
            limit = f"is past the limit of {MAX_DIGITS:,} on digits and on exponents"
            raise invalid(name, f"{quote(value)} {limit}")
    try:
        return parse_fraction("/".join(parts))
    except ZeroDivisionError:
        raise invalid(name, f"{quote(value)} divides by zero") from None


def noise_rate(name: str, value: object) -> Fraction:
    """Check a noise rate η, which is at least 0 and below 1/2.

    >>> noise_rate("noise", 0.1)
    Fraction(1, 10)
    """
    noise = number(name, value)
    if not 0 <= 2 * noise.numerator < noise.denominator:
        raise invalid(name, f"must be at least 0 and below 1/2, not {quote(value)}")
    return noise


def positive(name: str, value: object) -> float:
    """Check a positive amount that need not be exact, such as a limit. It may be infinite."""
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise invalid(name, f"must be a number, not {quote(value)}")
    try:
        amount = float(value)
    except OverflowError:
        amount = -inf if value < 0 else inf
    if not amount > 0:
        raise invalid(name, f"must be positive, but is {quote(value)}")
    return amount


def takes_one_number(function: Any) -> bool:
    """Whether this can be called with a single argument.

    >>> takes_one_number(print), takes_one_number(lambda done, total: 0), takes_one_number(True)
    (True, False, False)
    """
    try:
        inspect.signature(function).bind(0.0)
    except TypeError:
        return False
    except ValueError:  # A built-in function may have no signature.
        pass
    return True


def _spelling(value: object) -> str:
    if isinstance(value, Numeral):
        return value.text
    return format_fraction(value) if isinstance(value, Fraction | int) else str(value)
