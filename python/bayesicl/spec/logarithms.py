"""Logarithms, entropy and divergence: `Spec/Logarithm.lean`."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

from bayesicl.errors import InvalidInput
from bayesicl.spec.distributions import Dist
from bayesicl.spec.intervals import DEFAULT_PRECISION, Interval, interval_of
from bayesicl.spec.logsums import LogSum
from bayesicl.spec.validation import (
    A,
    Exact,
    Natural,
    Number,
)


def _require_positive(x: Fraction | int) -> None:
    if x <= 0:
        raise InvalidInput(f"the logarithm of {x} is undefined")


def ln(x: Number, precision: Natural = DEFAULT_PRECISION) -> Interval:
    """An mpmath interval that holds the natural logarithm of x > 0.

    >>> 0.693 < ln(2) < 0.694
    True
    """
    _require_positive(x)
    interval = interval_of(x, precision)
    return interval.ctx.log(interval)


def log2(x: Number) -> LogSum:
    """The logarithm to base 2 of x > 0, as an exact number.

    >>> log2(6) == 1 + log2(3), log2(3) < Fraction(8, 5)
    (True, True)
    """
    _require_positive(x)
    return LogSum([(x.numerator, 1), (x.denominator, -1)])


def expect_log(d: Dist[A], f: Callable[[A], LogSum]) -> LogSum:
    """The expectation of a function whose values are sums of logarithms.

    >>> expect_log(Dist([(2, Fraction(1, 2)), (8, Fraction(1, 2))]), log2) == 2
    True
    """
    return LogSum.total(p * f(a) for a, p in d.outcomes.items())


def _times_log2(factor: Fraction, x: Fraction) -> LogSum:
    return factor * log2(x) if factor else LogSum()


def binary_entropy(p: Exact) -> LogSum:
    """Compute the binary entropy H(p) in bits, with 0·log 0 = 0.

    Parameters
    ----------
    p : Fraction
        The probability of one of the two results.

    Returns
    -------
    LogSum
        An exact number. `float` rounds it.

    Examples
    --------
    >>> binary_entropy(Fraction(1, 2)) == 1, binary_entropy(Fraction(0)) == 0
    (True, True)
    """
    return -_times_log2(p, p) - _times_log2(1 - p, 1 - p)


def binary_kl(q: Exact, p: Exact) -> LogSum:
    """KL(Bern(q) ‖ Bern(p)) in bits. It raises `InvalidInput` where that is infinite.

    >>> binary_kl(Fraction(1, 10), Fraction(1, 2)) == 1 - binary_entropy(Fraction(1, 10))
    True
    """
    return -binary_entropy(q) - _times_log2(q, p) - _times_log2(1 - q, 1 - p)
