"""Whether a model beats Bayes beyond doubt, which it cannot do if the source gave the data.

If the source is right and no forecast sees its own label, then over any fixed span of positions
two bets have an expected return of at most 1: the ratio of the model's likelihood to Bayes's, and a
bet that the model is right where the two disagree. By Markov's inequality each returns K or more
with probability at most 1/K. K allows for every span and both bets.
"""

import math
from itertools import combinations

from bayesicl.baseline.intervals import Floats

FALSE_ALARMS = 1e-4
"""The most that the chance of a warning can be if all is well."""


class SourceMismatch(UserWarning):
    """A model beat Bayes beyond doubt."""


def mismatch(wins: Floats, losses: Floats, advantage: Floats) -> str | None:
    """The warning, if one is due.

    At each position: how often only the model was right, how often only Bayes was, and Bayes's
    total log loss less the model's.

    >>> import numpy as np
    >>> mismatch(np.array([60.0]), np.array([40.0]), np.array([2.0])) is None
    True
    """
    length = len(wins)
    cuts = sorted({0, length, *(2**i for i in range(length.bit_length()))})
    spans = sorted({*combinations(cuts, 2), *((t, t + 1) for t in range(length))})
    needed = math.log(2 * len(spans) / FALSE_ALARMS)
    returns = {
        "accuracy": [_sign_bet(wins[a:b].sum(), losses[a:b].sum()) for a, b in spans],
        "log loss": [advantage[a:b].sum() for a, b in spans],
    }
    for measure, logs in returns.items():
        if (best := max(logs)) >= needed:
            a, b = spans[logs.index(best)]
            where = f"position {a}" if b == a + 1 else f"positions {a} to {b - 1}"
            return (
                f"the model beats Bayes beyond doubt, in {measure} at {where}. So the source does "
                "not match the data (check its prior, inputs and noise), or the model has seen "
                "the labels that it forecasts"
            )
    return None


def _sign_bet(wins: float, losses: float) -> float:
    """At most the log return of staking on a rate of wins that is uniform between 1/2 and 1."""
    if wins <= losses:
        return -math.inf
    beta = math.lgamma(wins + 1) + math.lgamma(losses + 1) - math.lgamma(wins + losses + 2)
    return (wins + losses) * math.log(2) + beta
