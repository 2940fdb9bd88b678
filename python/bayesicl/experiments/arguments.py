"""Checks on the numbers that the public functions take."""

from collections.abc import Callable
from fractions import Fraction
from numbers import Integral

from bayesicl.arguments import quote
from bayesicl.errors import InvalidInput, Refused

MAX_EXAMPLES = 10_000
"""The longest context that is drawn at random, or that a risk curve reaches."""


def whole(name: str, value: object, least: int | None = 0, most: int | None = None) -> int:
    """The value as a plain `int`, which must lie between `least` and `most`."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise InvalidInput(f"{name}: must be a whole number, not {quote(value)}")
    if least is not None and int(value) < least:
        raise InvalidInput(f"{name}: must be at least {least}, not {quote(value)}")
    if most is not None and int(value) > most:
        raise Refused(f"{name}: {quote(value)} is past the limit of {most:,}")
    return int(value)


def exact(name: str, value: object, read: Callable[[object], Fraction]) -> Fraction:
    """The value as a task file would read it."""
    try:
        return read(value)
    except ValueError as error:
        raise InvalidInput(f"{name}: {error}") from None
