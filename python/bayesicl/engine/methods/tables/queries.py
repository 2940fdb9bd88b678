"""Answers many queries with one pass up the tables and one pass back."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bayesicl.engine.jobs import Job
from bayesicl.engine.methods import ordering
from bayesicl.engine.methods.tables.kernel import Table, table_of
from bayesicl.progress import Progress

_ROOT = -1
"""Stands for the bit at which the tables of no bits are multiplied."""


def solve(job: Job, tree: ordering.Tree, progress: Progress) -> list[int]:
    """The total and the part of it at each query. The order must cover the queries."""
    ranks, weights = tree.ranks, np.array(job.weights, object)
    scopes: dict[int, list[int]] = {
        bit: [bit, *sorted(others, key=ranks.__getitem__)]
        for bit, others in zip(tree.order, tree.scopes, strict=True)
    }
    scopes[_ROOT] = []
    one = np.array(1, object)

    def home(bits: Sequence[int]) -> int:
        return min(bits, key=ranks.__getitem__, default=_ROOT)

    def spread(table: Table, bit: int) -> NDArray[Any]:
        """The rows with an axis for each bit of this one's scope, after one that NumPy needs so as
        not to turn a lone entry into a number of 64 bits."""
        return table[1].reshape([1, *[1 + (u in table[0]) for u in scopes[bit]]])

    def summed(rows: NDArray[Any], bit: int, kept: list[int]) -> Table:
        full = np.broadcast_to(rows, (1,) + (2,) * len(scopes[bit]))
        axes = tuple([j for j, u in enumerate(scopes[bit], 1) if u not in kept])
        return kept, full.sum(axes)

    own = {bit: spread(([], one), bit) for bit in scopes}
    for factor in job.errors:
        bit = home(factor.reads)
        own[bit] = own[bit] * spread(table_of(factor, ranks, weights), bit)
    asked: dict[int, list[int]] = defaultdict(list)
    children: dict[int, list[int]] = defaultdict(list)
    for place, query in enumerate(job.queries, 1):
        asked[home(query.reads)].append(place)

    # `inside[bit]` sums out the bit and those below it, and `outside[bit]` all the other bits.
    inside: dict[int, Table] = {}
    for done, (bit, scope) in enumerate(scopes.items()):
        below = [spread(inside[child], bit) for child in children[bit]]
        inside[bit] = summed(_product(own[bit], below), bit, scope[1:])
        if bit != _ROOT:
            children[home(scope[1:])].append(bit)
        progress(done / len(scopes) / 3)
    answer = [inside[_ROOT][1].item()] + [0] * len(job.queries)
    outside, truth = {_ROOT: (scopes[_ROOT], one)}, np.array([False, True])
    for done, bit in enumerate(reversed(scopes)):
        above = own.pop(bit) * spread(outside.pop(bit), bit)
        below = [spread(inside.pop(child), bit) for child in children[bit]]
        for child, rows in zip(children[bit], _all_but_each(above, below), strict=True):
            outside[child] = summed(rows, bit, scopes[child][1:])
        whole = _product(above, below) if asked[bit] else one
        for place in asked[bit]:
            bits, ones = table_of(job.queries[place - 1], ranks, truth)
            answer[place] = sum(summed(whole, bit, bits)[1].ravel()[ones.ravel()])
            progress((1 + 2 * done / len(scopes)) / 3)
    return answer


def _product(first: NDArray[Any], others: Sequence[NDArray[Any]]) -> NDArray[Any]:
    for rows in others:
        first = first * rows
    return first


def _all_but_each(first: NDArray[Any], others: Sequence[NDArray[Any]]) -> Iterator[NDArray[Any]]:
    """For each of the others, the product of all the rest. Rows can be 0, so none is divided."""
    if len(others) <= 1:
        yield from [first] * len(others)
        return
    low, high = others[: len(others) // 2], others[len(others) // 2 :]
    yield from _all_but_each(_product(first, high), low)
    yield from _all_but_each(_product(first, low), high)
