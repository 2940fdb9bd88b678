"""Groups the terms by their truth set: the inputs of an episode on which a term is true.

A term is a conjunction of literals. There are 3^n terms, but most are true on few inputs, so there
are only some hundred thousand truth sets for 70 inputs of 28 variables.
"""

from math import comb
from typing import NamedTuple

import numpy as np

from bayesicl.limits import Budget
from bayesicl.sources import costs
from bayesicl.sources.bitsets import merge, pack, words
from bayesicl.sources.protocol import Array, Cost
from bayesicl.sources.suite.methods import HARD_EXAMPLES, capped
from bayesicl.sources.suite.priors import Prior

_LARGEST_SET_SUMMED = 48


class Terms(NamedTuple):
    """Groups of terms: how many each has, their size, and their truth set as a column of words."""

    counts: Array
    sizes: Array
    sets: Array


def group_terms(prior: Prior, X: Array, budget: Budget) -> Terms:
    """Group all the terms that the prior can give, adding one variable at a time."""
    everything, *columns = pack(np.vstack([np.ones(len(X), np.uint8), X.T]))
    # A group is a column: the words of its truth set, and then its size.
    groups = words([everything], len(X) + 64)
    counts = np.ones(1, np.int64 if prior.count < 2**63 else object)
    for variables, column in enumerate(columns, 1):
        seconds, memory = _step_cost(prior, len(X), len(counts))
        budget.require(seconds, memory, what="grouping the terms", advice=HARD_EXAMPLES)
        budget.charge(seconds)
        budget.progress(0)
        # Terms that can no longer reach the least size are left out.
        kept = groups[-1] >= prior.sizes[0] - prior.n + variables
        short = groups[-1] < prior.sizes[-1]
        parts = [groups.compress(kept, 1)]
        longer = groups.compress(short, 1)
        longer[-1] += 1
        literals = [column if value > 0 else everything ^ column for value in prior.values]
        masks = words(literals, len(X) + 64)
        masks[-1] = ~masks[-1]
        parts += [longer & mask[:, None] for mask in masks.T]
        groups = np.hstack(parts)
        counts = np.hstack([counts[kept], *[counts[short]] * len(literals)])
        del parts, longer
        groups, counts = merge(groups, counts)
    return Terms(counts, groups[-1].view(np.int64), groups[:-1])


def grouping_cost(prior: Prior, length: int) -> Cost:
    """Estimate `group_terms` on drawn inputs, where the groups multiply with each variable."""
    seconds, memory = _step_cost(prior, length, expected_groups(prior, length))
    return Cost(3 * prior.n * costs.NUMPY_CALLS + (1 + prior.n / 6) * seconds, memory)


def _step_cost(prior: Prior, length: int, groups: float) -> Cost:
    long_counts = prior.count >= 2**63
    seconds = 4 * costs.MERGED_COLUMN * (1 + length / 400) * (1 + 2 * long_counts)
    return Cost(groups * seconds, groups * (220 + length / 4 + long_counts * (100 + prior.n / 2)))


def expected_groups(prior: Prior, length: int) -> float:
    """Return about how many groups `group_terms` finds in drawn inputs."""
    sets = expected_truth_sets(prior.n, length, -1 in prior.values)
    # The terms of one truth set have about as many sizes as its inputs have literals in common.
    sizes = min(prior.sizes.stop, 1.5 + 4 * prior.n / length)
    return min(capped(prior.count), sets * sizes)


def expected_truth_sets(n: int, length: int, negated: bool) -> float:
    """Return the mean number of truth sets in uniform inputs, with or without negated literals.

    A set of j inputs that have c literals in common is a truth set if each other input lacks one.
    """
    common = np.arange(n + 1)
    total = 1.0
    ways = np.array([comb(n, c) for c in range(n + 1)], float)
    for j in range(1, min(length, _LARGEST_SET_SUMMED) + 1):
        shared = 2.0 ** (negated - j)
        chances = ways * shared**common * (1 - shared) ** (n - common)
        total += comb(length, j) * float(chances @ (1 - 0.5**common) ** (length - j))
    # Larger truth sets are those of short terms, each of which has its own.
    short = range((length // _LARGEST_SET_SUMMED).bit_length())
    return total + sum(capped(comb(n, s) << s * negated) for s in short)
