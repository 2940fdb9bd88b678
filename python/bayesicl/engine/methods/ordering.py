"""Orders in which to sum bits out, and the tables that each order leads to."""

import random
from collections.abc import Sequence
from heapq import heapify, heappop, heappush
from itertools import combinations
from typing import NamedTuple

from bayesicl import costs
from bayesicl.engine.factors import Factor

MAX_WIDTH = 44
"""An order is given up once a table has more bits than this."""

_SEARCH_SHARE = 0.15
_FEW_BITS = 128


class Tree(NamedTuple):
    """Summing out `order[i]` leaves a table over the bits `scopes[i]`, all later in the order."""

    order: list[int]
    scopes: list[set[int]]

    @property
    def rows(self) -> int:
        """The rows of all the tables."""
        return sum([1 << len(scope) for scope in self.scopes])

    @property
    def ranks(self) -> list[int]:
        """For each bit, its place in the order."""
        ranks = [0] * len(self.order)
        for rank, bit in enumerate(self.order):
            ranks[bit] = rank
        return ranks


def pass_seconds(bits: int, factors: int) -> float:
    """About how long Python takes over one order."""
    return costs.ORDERED_BIT * _pass_steps(bits, factors)


def _pass_steps(bits: int, factors: int) -> float:
    return bits + 1 + 0.3 * factors


def search_bytes(bits: int, factors: Sequence[Factor]) -> int:
    """The memory of a search, which holds a few sets of neighbours for each bit."""
    widths = [len(factor.reads) for factor in factors]
    if max(widths, default=0) > MAX_WIDTH:
        return 0
    return 5000 * bits + 130 * min(sum([width * width for width in widths]), bits * bits)


def search_within(
    bits: int,
    factors: Sequence[Factor],
    row_seconds: float,
    rival_seconds: float,
    hint: Sequence[int] | None = None,
    patience: float = 3,
) -> Tree | None:
    """The best order found in a small share of the time that the job will take.

    A first order is kept if its tables take less time than `patience` trials of other orders.
    """
    if hint is None and bits <= _FEW_BITS and not _too_wide(factors):
        first = _fewest_neighbours(_graph(bits, factors))
    else:
        first = follow(bits, factors, range(bits) if hint is None else hint)
    if first is None and _too_wide(factors):
        return None
    most = min(_SEARCH_SHARE * rival_seconds, costs.LONGEST_SEARCH)
    row_steps, trial = row_seconds / costs.ORDERED_BIT, 3 * _pass_steps(bits, len(factors))
    if first is not None and first.rows * row_steps < patience * trial:
        return first
    return _improve(_graph(bits, factors), first, trial, row_steps, most / costs.ORDERED_BIT)


def search(bits: int, factors: Sequence[Factor], row_steps: float, most: float) -> Tree | None:
    """A good order that depends on no figure of `costs`. A step is one bit of one order."""
    if _too_wide(factors):
        return None
    first, trial = follow(bits, factors, range(bits)), 3 * _pass_steps(bits, len(factors))
    return _improve(_graph(bits, factors), first, trial, row_steps, most)


def _improve(
    graph: list[set[int]], best: Tree | None, trial: float, row_steps: float, most: float
) -> Tree | None:
    if best is not None and best.rows * row_steps < trial:
        return best
    if all(len(others) == len(graph) - 1 for others in graph):
        return best
    if best is None and _has_dense_core(graph):
        return None
    jitter = None
    spent = 0.0
    while True:
        found = _least_fill(graph, jitter)
        if found is not None and (best is None or found.rows < best.rows):
            best = found
        if best is None:
            return None
        spent += trial + sum([len(scope) ** 2 for scope in best.scopes]) / 200
        if spent + trial > min(_SEARCH_SHARE * best.rows * row_steps, most):
            return best
        jitter = jitter or random.Random(0)


def follow(bits: int, factors: Sequence[Factor], order: Sequence[int]) -> Tree | None:
    """The tables of a given order, unless one is too wide."""
    if _too_wide(factors):
        return None
    tree = Tree(list(order), [set() for _ in range(bits)])
    scopes, rank = tree.scopes, tree.ranks.__getitem__
    earliest = min if order == range(bits) else lambda some: min(map(rank, some))
    for factor in factors:
        if reads := factor.reads:
            scopes[earliest(reads)].update(reads)
    for bit, scope in zip(tree.order, scopes, strict=True):
        scope.discard(bit)
        if len(scope) > MAX_WIDTH:
            return None
        if scope:
            scopes[earliest(scope)] |= scope
    return tree


def _too_wide(factors: Sequence[Factor]) -> bool:
    return max([len(factor.reads) for factor in factors], default=0) > MAX_WIDTH


def _has_dense_core(graph: list[set[int]]) -> bool:
    """Whether some bits each have too many neighbours among themselves.

    Then the first of them to be summed out leaves too wide a table, in any order.
    """
    degrees = list(map(len, graph))
    outside = [bit for bit, degree in enumerate(degrees) if degree <= MAX_WIDTH]
    for bit in outside:
        for other in graph[bit]:
            degrees[other] -= 1
            if degrees[other] == MAX_WIDTH:
                outside.append(other)
    return len(outside) < len(graph)


def _graph(bits: int, factors: Sequence[Factor]) -> list[set[int]]:
    """For each bit, the others that some factor reads with it."""
    graph: list[set[int]] = [set() for _ in range(bits)]
    for reads in {factor.reads for factor in factors}:
        for bit in reads:
            graph[bit].update(reads)
    for bit, others in enumerate(graph):
        others.discard(bit)
    return graph


def _fewest_neighbours(graph: list[set[int]]) -> Tree | None:
    """Always sum out a bit that leaves the narrowest table. This uses the graph up."""
    degrees = list(map(len, graph))
    tree = Tree([], [])
    for left in reversed(range(len(graph))):
        bit = degrees.index(width := min(degrees))
        scope = graph[bit]
        if width > MAX_WIDTH:
            return None
        tree.order.append(bit)
        tree.scopes.append(scope)
        if width == left:
            return _with_clique(tree, scope)
        degrees[bit] = len(graph)
        for other in scope:
            others = graph[other]
            others |= scope
            others.remove(bit)
            others.remove(other)
            degrees[other] = len(others)
    return tree


def _with_clique(tree: Tree, bits: set[int]) -> Tree:
    """Once the bits that are left are all joined, all orders of them are alike."""
    clique = sorted(bits)
    tree.order.extend(clique)
    tree.scopes.extend([set(clique[i + 1 :]) for i in range(len(clique))])
    return tree


def _least_fill(original: list[set[int]], jitter: random.Random | None) -> Tree | None:
    """Always sum out a bit that joins the fewest pairs of bits not yet joined."""
    graph = [set(others) for others in original]
    fill = [
        (len(others) * (len(others) - 1) - sum([len(others & graph[u]) for u in others])) // 2
        for others in graph
    ]
    bias = [1 + 0.6 * jitter.random() if jitter else 1 for _ in graph]

    def entry(bit: int) -> tuple[float, int, int]:
        return fill[bit] * bias[bit], len(graph[bit]), bit

    heap = list(map(entry, range(len(graph))))
    heapify(heap)
    left = set(range(len(graph)))
    tree = Tree([], [])
    while left:
        popped = heappop(heap)
        bit = popped[2]
        if bit not in left or popped != entry(bit):
            continue
        scope = graph[bit]
        if len(scope) > MAX_WIDTH:
            return None
        left.remove(bit)
        tree.order.append(bit)
        tree.scopes.append(scope)
        if len(scope) == len(left):
            return _with_clique(tree, left)
        changed = set(scope)
        for a, b in combinations(scope, 2) if fill[bit] else ():
            if b not in graph[a]:
                common = graph[a] & graph[b]
                for other in common:
                    fill[other] -= 1
                changed |= common
                fill[a] += len(graph[a]) - len(common)
                fill[b] += len(graph[b]) - len(common)
                graph[a].add(b)
                graph[b].add(a)
        for other in scope:
            fill[other] -= len(graph[other]) - len(scope)
            graph[other].remove(bit)
        for other in changed & left:
            heappush(heap, entry(other))
    return tree
