"""The weight of the triples of sets whose union is everything.

One set of such a triple holds a third of everything, and one of the other two holds half of the
rest. Few sets are that large. So count each triple under its first large set, and merge the sets
that are alike on what is left. Weights are only added and multiplied, as floats or as integers.
"""

from typing import Any

import numpy as np

from bayesicl import costs
from bayesicl.sources.protocol import Array
from bayesicl.sources.suite.weights import runs
from bayesicl.sources.suite.work import Work

_CHUNK = 1 << 16


def merge(sets: Array, weights: Array) -> tuple[Array, Array]:
    """The distinct sets, and for each row of weights the sum for each of them."""
    order, starts = runs(sets)
    return sets[order[starts]], np.add.reduceat(weights.take(order, axis=-1), starts, axis=-1)


def cover_weight(sets: Array, weights: Array, everything: int, work: Work) -> Any:
    """The sum of weights[0, a]·weights[1, b]·weights[1, c] where sets a, b and c hold everything.

    Sets are bit masks.
    """
    slowness = costs.SUITE_OBJECT_FACTOR if object in (sets.dtype, weights.dtype) else 1
    work.spend(len(sets) * costs.SUITE_MERGE * slowness)
    sets, (first, other) = merge(sets & everything, weights)
    large = 3 * np.bitwise_count(sets).astype(int) >= everything.bit_count()
    rest = np.stack([other, first * ~large, other + other * ~large])
    parts = []
    for index in large.nonzero()[0]:
        work.spend(costs.SUITE_POSITION + len(sets) * costs.SUITE_MERGE * slowness)
        left = everything ^ int(sets[index])
        as_first, as_other = _pair_weights(*merge(sets & left, rest), left, work, slowness)
        parts.append(first[index] * as_first + other[index] * as_other)
    return np.array(parts, weights.dtype).sum()


def _pair_weights(sets: Array, weights: Array, left: int, work: Work, slowness: float) -> Array:
    """Over the pairs that hold all of `left`, the sums of w[0, a]·w[0, b] and w[1, a]·w[2, b]."""
    large = 2 * np.bitwise_count(sets).astype(int) >= left.bit_count()
    partners = np.vstack([weights[[0, 2]], weights[[0, 1]] * ~large])
    own, lacking = weights[[0, 1, 0, 2]][:, large], sets[large] ^ left
    work.spend(len(lacking) * len(sets) * costs.SUITE_PAIR * slowness)
    step = max(1, _CHUNK // len(sets))
    found = np.zeros_like(own)
    for start in range(0, len(lacking), step):
        holds = lacking[start : start + step, None] & ~sets == 0
        found[:, start : start + step] = partners @ holds.T
    totals: Array = (own * found).sum(axis=1)
    return totals[:2] + totals[2:]
