"""Exact numbers: in lowest terms, and as text.

Python's own greatest common divisors and decimal digits take quadratic time, and it prints at most
4,300 digits. So long numbers go through FLINT, which is loaded only for them.
"""

from collections.abc import Callable
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from functools import partial
from numbers import Rational
from typing import Any, NamedTuple

from bayesicl import costs
from bayesicl.interruptible import interruptibly

LONG = 8000
"""The length in bits from which FLINT's arithmetic is used."""

_LONGEST_SHOWN = 10**18


@Rational.register
class _LowestTerms(NamedTuple):
    """`Fraction` copies the terms of a `Rational` without seeking their common divisor again."""

    numerator: int
    denominator: int


def ratio(numerator: int, denominator: int, heartbeat: Callable[[], object] = int) -> Fraction:
    """Compute `Fraction(numerator, denominator)` in nearly linear time.

    >>> ratio(3 * 7**5000, 6 * 7**5000)
    Fraction(1, 2)
    """
    lengths = numerator.bit_length(), denominator.bit_length()
    if min(lengths) < LONG:
        return Fraction(numerator, denominator)
    reduce = partial(_lowest_terms, numerator, denominator)
    terms: Any = interruptibly(costs.long_divisor(max(lengths)), reduce, heartbeat)
    return Fraction(terms)


def _lowest_terms(numerator: int, denominator: int) -> _LowestTerms:
    from flint import fmpq

    reduced = fmpq(numerator, denominator)
    return _LowestTerms(int(reduced.p), int(reduced.q))


def _digits(value: int) -> str:
    if value.bit_length() < LONG:
        return str(Decimal(value))
    return interruptibly(costs.long_divisor(value.bit_length()) / 4, partial(_long_digits, value))


def _long_digits(value: int) -> str:
    from flint import fmpz

    return str(fmpz(value))


def format_fraction(value: Fraction | int) -> str:
    """Write a number out in lowest terms, however long it is.

    >>> format_fraction(Fraction(18, 28)), len(format_fraction(10**5000))
    ('9/14', 5001)
    """
    numerator = _digits(int(value.numerator))
    if value.denominator == 1:
        return numerator
    return f"{numerator}/{_digits(int(value.denominator))}"


def parse_fraction(text: str) -> Fraction:
    """Read a decimal, or two with a slash between. The caller bounds the exponent.

    >>> parse_fraction("9/14"), parse_fraction("1e-1")
    (Fraction(9, 14), Fraction(1, 10))
    """
    numerator, _, denominator = text.partition("/")
    return Fraction(Decimal(numerator)) / Fraction(Decimal(denominator or 1))


def approximate(value: Fraction | int) -> str:
    """Write a number rounded to six significant digits, with no overflow or underflow.

    >>> approximate(Fraction(9, 14)), approximate(Fraction(1, 2**5000))
    ('0.642857', '7.07981e-1506')
    """
    context = Context(prec=6, Emax=MAX_EMAX, Emin=MIN_EMIN)
    terms = (Decimal(_digits(int(term))) for term in (value.numerator, value.denominator))
    return f"{context.divide(*terms):g}"


def readable(value: Fraction | int) -> str:
    """Write a number for people: exact where that is short, and marked wherever it is rounded.

    >>> [readable(x) for x in (7, Fraction(1, 2), Fraction(9, 14), Fraction(1, 3**99))]
    ['7', '1/2 = 0.5', '9/14 ≈ 0.642857', '≈ 5.82098e-48']
    """
    rounded = approximate(value)
    if max(abs(value.numerator), value.denominator) > _LONGEST_SHOWN:
        return f"≈ {rounded}"
    if value.denominator == 1:
        return format_fraction(value)
    return f"{value} {'=' if parse_fraction(rounded) == value else '≈'} {rounded}"


def format_description(bits: int, w: int) -> str:
    """Write a description as one character for each of its bits, bit 0 first.

    >>> format_description(4, 0b0011), format_description(0, 0)
    ('1100', '')
    """
    return f"{w:0{bits}b}"[::-1][:bits]


def parse_description(text: str) -> int:
    """Read 0s and 1s, bit 0 first, as `format_description` writes them.

    >>> parse_description("1100"), parse_description("")
    (3, 0)
    """
    return int(text[::-1] or "0", 2)
