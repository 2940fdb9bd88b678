"""Looks for a cheaper tree than the planner's order gives, at a hundred trials a millisecond.

A scope is a mask here, so the job must have few bits. A tree is flat: the children of node n are
at 2n and 2n + 1.
"""

from typing import Any

import numpy as np

from bayesicl.engine.methods.elimination.tree import NONE, filled
from bayesicl.engine.native.compiler import count_ones, helper, kernel
from bayesicl.engine.native.layout import Factors
from bayesicl.engine.native.min_fill import ENDLESS, MAX_WIDTH, vary_order

_ROUNDS_OF_SWAPS = 4
_at: Any = np.uint64  # Numba tests a signed index for its sign.

helper(vary_order)


@kernel
def cheapest_tree(factors: Factors, order: Any, trials: int) -> Any:
    """Return the cheapest tree among those of this order and of variations on the best so far."""
    starts, reads = factors.starts, factors.reads
    leaves = len(starts) - 1
    scopes, graph = filled(2 * leaves - 1, 0), filled(len(order), 0)
    for leaf in range(leaves):
        scope = 0
        for k in range(starts[leaf], starts[leaf + 1]):
            scope |= 1 << reads[k]
        for k in range(starts[leaf], starts[leaf + 1]):
            graph[reads[k]] |= scope
        scopes[leaf] = scope
    tree, varied = filled(4 * leaves - 2, NONE), filled(len(order), 0)
    least, most_rows = ENDLESS, ENDLESS
    for trial in range(trials):
        # Rows are quick to count, and say only roughly what a tree will cost.
        rows = vary_order(graph, order, varied, trial, most_rows)
        cost = _grow(scopes, varied, tree) if rows < most_rows else least
        if cost < least:
            least, most_rows = cost, rows + rows // 2 + 1
            order, varied = varied, filled(len(order), 0)
    _grow(scopes, order, tree)
    for _ in range(_ROUNDS_OF_SWAPS):
        _swap(scopes, tree)
    return tree


@helper
def _grow(scopes: Any, order: Any, tree: Any) -> int:
    """Fill in the tree and its scopes, and return its cost. Of the tables that have the next bit,
    the narrowest is always multiplied by the one that widens it least."""
    made = count = (len(scopes) + 1) // 2
    live, cost = filled(count, 0), 0
    for leaf in range(count):
        live[leaf] = leaf
    for turn in range(len(order) + 1):
        # The tables to multiply are moved to the end of the live ones.
        start, outside = count, 0
        for j in range(count - 1, -1, -1):
            node = live[_at(j)]
            if turn == len(order) or scopes[_at(node)] >> order[turn] & 1:
                start -= 1
                live[_at(j)], live[_at(start)] = live[_at(start)], node
            else:
                outside |= scopes[_at(node)]
        while count - start > 1:
            joined, needed = 0, outside
            for side in range(2):
                pick, narrowest = start, 64
                for j in range(start, count):
                    width = count_ones(joined | scopes[_at(live[_at(j)])])
                    if width < narrowest:
                        pick, narrowest = j, width
                count -= 1
                joined |= scopes[live[pick]]
                tree[2 * made + side], live[pick] = live[pick], live[count]
            for j in range(start, count):
                needed |= scopes[_at(live[_at(j)])]
            scopes[made], live[count] = joined & needed, made
            cost += 2 * _rows(joined) + _rows(joined & needed)
            made, count = made + 1, count + 1
    return cost


@helper
def _swap(scopes: Any, tree: Any) -> None:
    """Turn each product (a·b)·c into (a·c)·b, if that costs no more."""
    leaves = (len(scopes) + 1) // 2
    for choice in range(4 * leaves, 4 * len(scopes)):
        top, place_of_c = choice >> 2, choice >> 1
        inner = tree[place_of_c ^ 1]
        if inner >= leaves:
            place_of_b = 2 * inner + (choice & 1)
            a, b = scopes[tree[place_of_b ^ 1]], scopes[tree[place_of_b]]
            c, above = scopes[tree[place_of_c]], scopes[top]
            between = (a | c) & (b | above)
            before = 2 * (_rows(a | b) + _rows(c | above)) + _rows(scopes[inner])
            after = 2 * (_rows(a | c) + _rows(b | above)) + _rows(between)
            if after <= before and count_ones(between) <= MAX_WIDTH:
                tree[place_of_b], tree[place_of_c] = tree[place_of_c], tree[place_of_b]
                scopes[inner] = between


@helper
def _rows(scope: int) -> int:
    return 1 << min(count_ones(scope), MAX_WIDTH + 4)
