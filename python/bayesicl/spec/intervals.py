"""Bounds on real numbers: mpmath's intervals, and the rational ones that Lean computes."""

from __future__ import annotations

import functools
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from bayesicl.spec.validation import (
    Natural,
    Number,
)

Interval: TypeAlias = Any
"""An mpmath interval. Its functions, such as `sqrt`, are those of its `ctx`."""

DEFAULT_PRECISION = 128


@functools.cache
def _context(precision: int) -> Any:
    # Imported late, since every command loads `spec` and few take a logarithm.
    from mpmath.ctx_iv import MPIntervalContext

    # A context of our own leaves the precision of the caller's `mpmath.iv` alone.
    context = MPIntervalContext()
    context.prec = precision
    return context


def interval_of(x: Number, precision: Natural = DEFAULT_PRECISION) -> Interval:
    """An mpmath interval that holds x, and computes with this many bits.

    >>> 1 in 3 * interval_of(Fraction(1, 3))
    True
    """
    return _context(precision).mpf(x.numerator) / x.denominator


@dataclass(frozen=True)
class Enclosure:
    """Rational bounds on a real number.

    >>> Enclosure.of(interval_of(2))
    Enclosure(lower=Fraction(2, 1), upper=Fraction(2, 1))
    """

    lower: Fraction
    upper: Fraction

    @staticmethod
    def of(interval: Interval) -> Enclosure:
        """The ends of a finite mpmath interval, exactly."""
        from mpmath.libmp import to_rational

        lower, upper = (Fraction(*map(int, to_rational(end))) for end in interval._mpi_)
        return Enclosure(lower, upper)
