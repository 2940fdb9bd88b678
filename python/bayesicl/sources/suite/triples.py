"""Adds up the weights of the triples of sets whose union is everything.

One set of such a triple holds a third of everything, and one of the other two holds half of the
rest. Few sets are that large. So count each triple under its first large set, and merge the sets
that are alike on what is left. Weights are only added and multiplied, as floats or as integers.
"""

from typing import Any

import numpy as np

from bayesicl.limits import Budget
from bayesicl.sources import costs
from bayesicl.sources.bitsets import count_members, merge
from bayesicl.sources.protocol import Array
from bayesicl.sources.suite.methods import HARD_EXAMPLES

_CHUNK = 1 << 17


def weigh_triples(sets: Array, weights: Array, everything: Array, budget: Budget) -> Any:
    """Sum weights[0, a]·weights[1, b]·weights[1, c] where the sets a, b and c hold everything.

    A set is a column of words.
    """
    sets, (first, other) = merge(sets & everything, weights)
    large = 3 * count_members(sets) >= count_members(everything)
    rest = np.stack([other, first * ~large, other + other * ~large])
    parts = []
    for index in large.nonzero()[0]:
        left = everything ^ sets[:, index, None]
        inside = sets & left
        held = count_members(inside)
        # A set is of no use unless the largest could make up what it lacks.
        useful = (held >= count_members(left) - held.max()).nonzero()[0]
        slowness = 20 if weights.dtype == object else 1
        _charge(2 * sets.size + 16 * len(sets) * len(useful) * slowness, budget)
        if len(useful):
            pairs = merge(inside.take(useful, axis=1), rest.take(useful, axis=1))
            as_first, as_other = _weigh_pairs(*pairs, left, budget)
            parts.append(first[index] * as_first + other[index] * as_other)
    return np.array(parts, weights.dtype).sum()


def _weigh_pairs(sets: Array, weights: Array, left: Array, budget: Budget) -> Array:
    """Sum w[0, a]·w[0, b], and also w[1, a]·w[2, b], over the pairs that hold all of `left`."""
    large = 2 * count_members(sets) >= count_members(left)
    partners = np.vstack([weights[[0, 2]], weights[[0, 1]] * ~large])
    own = weights.compress(large, axis=1)[[0, 1, 0, 2]]
    lacking = sets.compress(large, 1) ^ left
    step = max(1, _CHUNK // sets.size)
    found = np.zeros_like(own)
    missing = ~sets[:, None, :]
    for start in range(0, own.shape[1], step):
        holds = (lacking[:, start : start + step, None] & missing == 0).all(axis=0)
        rows, columns = np.divmod(holds.ravel().nonzero()[0], len(large))
        _charge(len(sets) * holds.size + 20 * len(rows), budget)
        firsts = np.diff(rows, prepend=-1).nonzero()[0]
        found[:, start + rows[firsts]] = np.add.reduceat(partners.take(columns, 1), firsts, axis=1)
    totals: Array = (own * found).sum(axis=1)
    return totals[:2] + totals[2:]


def _charge(entries: int, budget: Budget) -> None:
    seconds = 2 * costs.NUMPY_CALLS + entries * costs.ARRAY_ENTRY
    budget.charge(seconds, what="counting the triples of terms", advice=HARD_EXAMPLES)
