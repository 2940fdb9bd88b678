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
from bayesicl.sources.suite.work import Work, members

_CHUNK = 1 << 17


def cover_weight(sets: Array, weights: Array, everything: Array, work: Work) -> Any:
    """The sum of weights[0, a]·weights[1, b]·weights[1, c] where sets a, b and c hold everything.

    A set is a column of words.
    """
    merging = costs.SUITE_MERGE * (costs.SUITE_OBJECT_FACTOR if weights.dtype == object else 1)
    work.spend(costs.SUITE_POSITION + sets.size * merging)
    sets, (first, other) = _merge(sets & everything, weights)
    large = 3 * members(sets) >= members(everything)
    rest = np.stack([other, first * ~large, other + other * ~large])
    parts = []
    for index in large.nonzero()[0]:
        left = everything ^ sets[:, index, None]
        inside, needed = sets & left, members(left)
        held = members(inside)
        # A set is of no use unless the largest could make up what it lacks.
        useful = (held >= needed - held.max()).nonzero()[0]
        work.spend(4 * costs.SUITE_POSITION + 2 * sets.size * costs.SUITE_PAIR)
        if len(useful):
            work.spend(len(useful) * merging * (1 + len(sets)) / 2)
            pairs = _merge(inside.take(useful, axis=1), rest.take(useful, axis=1))
            as_first, as_other = _pair_weights(*pairs, left, work)
            parts.append(first[index] * as_first + other[index] * as_other)
    return np.array(parts, weights.dtype).sum()


def _pair_weights(sets: Array, weights: Array, left: Array, work: Work) -> Array:
    """Over the pairs that hold all of `left`, the sums of w[0, a]·w[0, b] and w[1, a]·w[2, b]."""
    large = 2 * members(sets) >= members(left)
    partners = np.vstack([weights[[0, 2]], weights[[0, 1]] * ~large])
    own, lacking = weights.compress(large, axis=1)[[0, 1, 0, 2]], sets.compress(large, 1) ^ left
    step = max(1, _CHUNK // sets.size)
    found, missing = np.zeros_like(own), ~sets[:, None, :]
    for start in range(0, own.shape[1], step):
        holds = (lacking[:, start : start + step, None] & missing == 0).all(axis=0)
        rows, columns = np.divmod(holds.ravel().nonzero()[0], len(large))
        work.spend((len(sets) * holds.size + 20 * len(rows)) * costs.SUITE_PAIR)
        firsts = np.diff(rows, prepend=-1).nonzero()[0]
        found[:, start + rows[firsts]] = np.add.reduceat(partners.take(columns, 1), firsts, axis=1)
    totals: Array = (own * found).sum(axis=1)
    return totals[:2] + totals[2:]


def _merge(sets: Array, weights: Array) -> tuple[Array, Array]:
    """The distinct sets, and for each row of weights the sum for each of them."""
    order, starts = runs(sets)
    return sets.take(order[starts], 1), np.add.reduceat(weights.take(order, 1), starts, axis=1)
