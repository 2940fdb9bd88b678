"""Tests whether the labels follow the source. Every other number of a score assumes that they do.

Each test is a bet whose expected return is at most 1 if the source gave the labels and no forecast
saw its own. By Markov's inequality it returns K or more with probability at most 1/K. The bets are
made over many spans of positions, and the values of 1/K for all of them add up to `FALSE_ALARMS`.
"""

import math
from collections.abc import Mapping
from itertools import combinations

import numpy as np

from bayesicl.baseline.intervals import Floats, Tally

FALSE_ALARMS = 1e-4
"""The most that the chance of a warning can be if all is well."""

WRONG_SOURCE = (
    "So the source does not match the data. Check its noise rate and prior, whether the inputs "
    "were planted, and whether the labels are shifted or belong to other episodes"
)
_BEATEN = (
    "So the source does not match the data (check its prior, inputs and noise rate), or the model "
    "has seen the labels that it forecasts"
)

_STAKES = 2.0 ** np.arange(-10, 4)[:, None]


class SourceMismatch(UserWarning):
    """The labels do not follow the source, or a model has seen those that it forecasts."""


def surprises(y: Floats, p: Floats) -> dict[str, Floats]:
    """How far each label is from Bayes's probability, with the variance that this should have.

    `surplus` finds too many or too few 1s, and `tilt` finds Bayes too sure or too unsure.
    """
    surplus, variance, side = y - p, p * (1 - p), 2 * p - 1
    return {
        "surplus": surplus,
        "surplus variance": variance,
        "tilt": surplus * side,
        "tilt variance": variance * side**2,
    }


def mismatch(tallies: Mapping[str, Tally]) -> str | None:
    """The warning, if one is due, from the tallies of `score` against the exact Bayes."""
    length = len(tallies["gap"].total) - 1
    cuts = sorted({0, length, *(2**i for i in range(length.bit_length()))})
    starts, ends = np.array(sorted({*combinations(cuts, 2), *enumerate(range(1, length + 1))})).T

    def by_span(values: Floats) -> Floats:
        # An infinite loss loses the bet, but may not spoil the sums over later spans.
        sums = np.append(0, values[:length].clip(-1e9, 1e9).cumsum())
        return np.asarray(sums[ends] - sums[starts])

    def total(name: str) -> Floats:
        return by_span(tallies[name].total)

    misfit = "the labels do not fit Bayes's probabilities at {}. " + WRONG_SOURCE
    beaten = "the model beats Bayes beyond doubt, in {} at {{}}. " + _BEATEN
    bets = [
        *((misfit, _bet(abs(total(n)), total(f"{n} variance"))) for n in ("tilt", "surplus")),
        # Where the two disagree, the model is right with probability at most 1/2.
        (beaten.format("accuracy"), _bet(-total("gap"), by_span(tallies["gap"].squares))),
        # This bet is the ratio of the model's likelihood to Bayes's.
        (beaten.format("log loss"), total("bayes_log_loss") - total("log_loss")),
    ]
    # Each span has a share of the false alarms in proportion to its length.
    needed = np.log(len(bets) / FALSE_ALARMS * (ends - starts).sum() / (ends - starts))
    for message, log_returns in bets:
        best = (log_returns - needed).argmax()
        if log_returns[best] >= needed[best]:
            first, last = starts[best], ends[best] - 1
            return message.format(
                f"position {first}" if first == last else f"positions {first} to {last}"
            )
    return None


def beaten_bound(gap: Tally) -> str | None:
    """The warning, if the model is more accurate beyond doubt than a bracket allows Bayes to be."""
    # Only one end is used, which takes half of the false alarms. `Bracket` takes the other half.
    if gap.estimate(1 - FALSE_ALARMS, -1, 1).upper[-1] < 0:
        return f"the model beats the upper bound on Bayes's accuracy. {_BEATEN}"
    return None


def _bet(total: Floats, variance: Floats) -> Floats:
    """The log return of Bennett's bet against a sum of steps in [−1, 1], each with mean 0.

    The money is split evenly over the stakes and the two signs, and only the best part is counted.
    """
    returns = _STAKES * total - (np.expm1(_STAKES) - _STAKES) * variance
    return np.asarray(returns.max(axis=0) - math.log(2 * len(_STAKES)))
