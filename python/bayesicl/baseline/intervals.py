"""Confidence intervals for a mean over independent episodes, found by betting.

Take scores in [0, 1] and a candidate mean m. A gambler who stakes λ ≤ 1/m on each score x being
above m ends with the wealth Π(1 + λ(x − m)). If m is the true mean, the expected wealth is 1, so by
Markov's inequality it reaches 2/α with probability at most α/2. The lower end of the interval is
the m at which it does, and the upper end mirrors that (Waudby-Smith and Ramdas, 2024).

The best stake depends on the unknown variance, so we average the wealth over a fixed ladder of
stakes. The interval then holds at any number of episodes, and does not depend on their order.
"""

import math
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayesicl.arguments import quote
from bayesicl.errors import InvalidInput

Floats = NDArray[np.float64]

BETTING = "Betting, which holds for any number of episodes"
BETTING_ON_LOSSES = "Betting, within the range of losses that the forecasts show"

# The first stake suits the largest variance. The last is as large as is allowed.
_STAKES = np.append(2.5 ** np.arange(8), np.inf)[:, None, None]
_SHARES = -np.diff(np.append(0.7 ** np.arange(9), 0))
_MOST_AT_STAKE = 0.99
_HALVINGS = 17
_TINY = 1e-300


class Estimate(NamedTuple):
    """An estimate at each position, with the ends of its confidence interval."""

    mean: Floats
    lower: Floats
    upper: Floats

    def rows(self) -> list[tuple[float, ...]]:
        """The mean and the two ends, for each position."""
        return [*zip(*self, strict=True)]


class Band(NamedTuple):
    """Estimates of two bounds on a value at each position, with a confidence limit outside each.

    An end for which there is no bound is NaN, and so is its limit.
    """

    at_least: Floats
    at_most: Floats
    lower: Floats
    upper: Floats


def confidence_level(value: object) -> float:
    """The user's `confidence`, checked."""
    if not isinstance(value, Real) or not 0 < float(value) < 1:
        raise InvalidInput(f"confidence: must be above 0 and below 1, not {quote(value)}")
    return float(value)


class Tally:
    """All that an interval needs of the scores so far, for each column of scores.

    >>> tally = Tally()
    >>> tally.add(np.zeros((100, 1)))
    >>> np.round(tally.estimate(0.95, 0, 1), 3).tolist()
    [[0.0], [0.0], [0.039]]
    """

    def __init__(self) -> None:
        self.count = 0
        self.total: Any = 0.0
        self.squares: Any = 0.0
        self.least: Any = np.inf
        self.most: Any = -np.inf

    def add(self, scores: Floats) -> None:
        """Take in a row of scores for each of some more episodes."""
        self.count += len(scores)
        self.total += scores.sum(axis=0)
        self.squares += np.einsum("ij,ij->j", scores, scores)
        self.least = np.minimum(self.least, scores.min(axis=0))
        self.most = np.maximum(self.most, scores.max(axis=0))

    def moments(self) -> tuple[Floats, Floats]:
        """The mean and the variance of each column."""
        mean = self.total / self.count
        return mean, (self.squares / self.count - mean**2).clip(0)

    @np.errstate(all="ignore")
    def estimate(self, confidence: float, low: float, high: float, binary: Any = False) -> Estimate:
        """The mean of each column, for scores that can lie anywhere from `low` to `high`.

        `binary` marks the columns that can hold only those two values. If either limit is infinite,
        so is that end of the interval. One infinite score makes the mean infinite for certain.
        """
        mean, variance = self.moments()
        limits = np.array([[low], [high]])
        seen = np.array([self.least, self.most])
        finite = np.where(np.isinf(limits), seen, limits)
        span = np.maximum(finite[1] - finite[0], _TINY)
        # Row 0 measures the scores up from `low`, and row 1 down from `high`, in units of the span.
        room = span * _ruled_out(
            abs(mean - finite) / span,
            variance / span**2,
            abs(seen - finite) / span,
            self.count,
            confidence,
            binary,
        )
        lower, upper = np.nan_to_num(room) * [[1], [-1]] + limits
        # The sum may have rounded the mean past a limit.
        mean = mean.clip(low, high)
        return Estimate(mean, np.where(np.isinf(mean), mean, lower), upper)


def _ruled_out(
    mean: Floats, variance: Floats, least: Floats, count: int, confidence: float, binary: Any
) -> Floats:
    """The largest true mean that such scores in [0, 1] rule out as too small, or else 0."""
    # Of all scores with this mean, variance and minimum, those on two points leave least wealth.
    excess = (mean - least).clip(_TINY)
    other = mean + variance / excess
    share = excess / (other - least).clip(excess)
    target = 2 / (1 - confidence)
    stakes = _STAKES * math.sqrt(8 * math.log(target / _SHARES[0]) / count)
    # Bisect the logarithm of the distance below the mean, so that short ones are as precise.
    near, far = mean * 1e-10, mean
    for _ in range(_HALVINGS):
        distance = np.sqrt(near * far)
        m = mean - distance
        # For a coin, Chernoff's bound allows the one stake that is best in hindsight.
        stake = np.where(binary, distance / (m * (1 - m)), np.minimum(stakes, _MOST_AT_STAKE / m))
        growth = share * np.log1p(stake * (other - m)) + (1 - share) * np.log1p(stake * (least - m))
        rich = np.einsum("s,s...", _SHARES, np.exp(count * growth)) >= target
        near, far = np.where(rich, near, distance), np.where(rich, distance, far)
    return mean - far
