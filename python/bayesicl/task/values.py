"""The single values of a task, each read exactly or refused with a reason."""

import re
from fractions import Fraction
from functools import lru_cache

from bayesicl import arguments
from bayesicl.arguments import Numeral, quote

MAX_BITS = 1_000_000


def count_or_position(value: object) -> int:
    """Check a number of bits, or the position of one."""
    exact = value if type(value) is int else arguments.number("", value)
    if exact.denominator != 1 or exact < 0:
        raise ValueError(f"must be a whole number, 0 or more, not {quote(value)}")
    if exact > MAX_BITS:
        raise ValueError(f"{quote(value)} is past the limit of {MAX_BITS:,} bits")
    return exact.numerator


def noise_rate(value: object) -> Fraction:
    """Check a noise rate η."""
    return arguments.noise_rate("", value)


def weight(value: object) -> Fraction:
    """Check the weight of an input, which may be 0."""
    if (exact := arguments.number("", value)) < 0:
        raise ValueError(f"must be 0 or more, not {quote(value)}")
    return exact


def name(value: object) -> str:
    """Check the name of an input."""
    if not isinstance(value, str):
        raise ValueError(f"must be the name of an input, in quotes, not {quote(value)}")
    return value


def in_order(value: object) -> object:
    """Refuse a set where the order of a list matters."""
    if isinstance(value, set | frozenset):
        raise ValueError("must be a list, since a set has no order")
    return value


def fields(value: object) -> object:
    """Make an object's keys strings, so that they can be passed as keyword arguments."""
    return {str(key): value[key] for key in value} if isinstance(value, dict) else value


def table(value: object) -> str:
    """Check a truth table, of any length."""
    if not isinstance(value, str):
        raise ValueError(f'must be 0s and 1s in quotes, such as "0111", not {quote(value)}')
    if stray := re.search("[^01]", value):
        raise ValueError(f"may hold only 0s and 1s, not {quote(stray[0])}")
    return value


def example(value: object) -> tuple[str, bool]:
    """Check a pair of an input's name and a label."""
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError('must be a pair of an input and its label, such as ["a", 1]')
    x, y = value
    try:
        label = arguments.label("", _value_of(y) if isinstance(y, Numeral | str) else y)
    except ValueError:
        raise ValueError(f"the label must be 0, 1, true or false, not {quote(y)}") from None
    return name(x), label


@lru_cache(maxsize=16)
def _value_of(spelling: Numeral | str) -> Fraction:
    return arguments.number("", spelling)
