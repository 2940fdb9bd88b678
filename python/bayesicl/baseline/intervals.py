"""Confidence intervals for a mean. Those for a bounded score are valid at every sample size.

For n independent scores in [0, 1] with mean μ, the sample mean passes a value s on the far side of
μ with probability at most exp(−n·KL(s ‖ μ)), whatever their law (Hoeffding's inequality in its
relative-entropy form). The interval holds every μ that this does not rule out.
"""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from numbers import Real
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayesicl.arguments import quote
from bayesicl.baseline.bounds import rounded_up
from bayesicl.errors import InvalidInput

Floats = NDArray[np.float64]

HOEFFDING = "Hoeffding's inequality, in its relative-entropy form"
PAIRED = "Hoeffding's inequality, on the paired wins and losses"
STUDENT = "Student's t, which is approximate"

_HALVINGS = 64
_MOST_FREEDOM = 1000


class Estimate(NamedTuple):
    """An estimate at each length, with the ends of its confidence interval."""

    mean: Floats
    lower: Floats
    upper: Floats


def confidence_level(value: object) -> float:
    """The user's `confidence`, checked."""
    if not isinstance(value, Real) or not 0 < float(value) < 1:
        raise InvalidInput(f"confidence: must be above 0 and below 1, not {quote(value)}")
    return float(value)


def estimate(
    scores: Floats, episodes: int, confidence: float, least: Fraction, span: Fraction
) -> Estimate:
    """The estimates of least + span·μ, from the sample means of scores in [0, 1].

    >>> found = estimate(np.array([0.0]), 100, 0.95, Fraction(0), Fraction(1))
    >>> [round(float(end[0]), 4) for end in found]
    [0.0, 0.0, 0.0362]
    """
    allowed = math.log(2 / (1 - confidence)) / episodes
    lower, upper = (_end(scores, limit, allowed) for limit in (0.0, 1.0))

    def scaled(values: Floats) -> Iterable[Fraction]:
        return (least + span * Fraction(value) for value in values)

    return Estimate(
        np.array([float(value) for value in scaled(scores)]),
        np.array([0.0 - rounded_up(-value) for value in scaled(lower)]),
        np.array([rounded_up(value) for value in scaled(upper)]),
    )


def difference(plus: Floats, minus: Floats, episodes: int, confidence: float) -> Estimate:
    """The estimates of the difference between two means of scores in [0, 1], however related.

    For the wins and the losses of one predictor against another, it is narrow if both are rare.
    """
    allowed = math.log(4 / (1 - confidence)) / episodes
    lower = _end(plus, 0, allowed) - _end(minus, 1, allowed)
    return Estimate(plus - minus, lower, _end(plus, 1, allowed) - _end(minus, 0, allowed))


def student(means: Floats, mean_squares: Floats, episodes: int, confidence: float) -> Estimate:
    """The estimates for a loss that has no upper bound, for which no interval is always valid.

    >>> found = student(np.array([5.0]), np.array([26.0]), 5, 0.95)
    >>> [round(float(end[0]), 3) for end in found]
    [5.0, 3.612, 6.388]
    """
    radius = np.full_like(means, np.inf)
    with np.errstate(invalid="ignore", over="ignore"):
        if episodes > 1:
            error = np.sqrt((mean_squares - means**2).clip(0) / (episodes - 1))
            radius = np.where(np.isnan(error), radius, _quantile(episodes - 1, confidence) * error)
        # One infinite loss shows that the expected loss is infinite.
        lower = np.where(np.isinf(means), means, (means - radius).clip(0))
    return Estimate(means, lower, means + radius)


@cache
def _quantile(freedom: int, confidence: float) -> float:
    """The t that Student's statistic stays within, with at least this probability."""
    import mpmath

    freedom = min(freedom, _MOST_FREEDOM)
    low, high = 0.0, 1.0  # The tail beyond t is a beta integral up to freedom / (freedom + t²).
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        tail = mpmath.betainc(freedom / 2, 0.5, 0, middle, regularized=True)
        low, high = (middle, high) if tail <= 1 - confidence else (low, middle)
    return math.sqrt(freedom * (1 / low - 1)) if low else math.inf


def _end(scores: Floats, limit: float, allowed: float) -> Floats:
    """By bisection, the nearest mean on the way to `limit` that is ruled out, or else `limit`."""
    inside, outside = scores, np.full_like(scores, limit)
    for _ in range(_HALVINGS):
        middle = (inside + outside) / 2
        plausible = _term(scores, middle) + _term(1 - scores, 1 - middle) <= allowed
        inside, outside = np.where(plausible, middle, inside), np.where(plausible, outside, middle)
    return outside


def _term(q: Floats, p: Floats) -> Floats:
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(q > 0, q * (np.log(q) - np.log(p)), 0.0)
