"""Orders in which to sum bits out, and the tables that each order leads to."""

import random
from collections.abc import Iterable, Sequence
from heapq import heapify, heappop, heappush
from itertools import combinations
from typing import NamedTuple

from bayesicl.engine.factors import Factor

MAX_WIDTH = 44
"""An order is given up once a table has more bits than this."""

_SEARCH_SHARE = 0.15
_LONGEST_SEARCH = 1.0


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
    return 1e-5 * (bits + 1) + 3e-6 * factors


def search(
    bits: int,
    factors: Sequence[Factor],
    row_seconds: float,
    rival_seconds: float,
    hint: Sequence[int] | None = None,
) -> Tree | None:
    """The best order found in a small share of the time that the job will take.

    The result depends on the arguments alone, never on the clock.
    """
    graph = _graph(bits, factors)
    if graph is None:
        return None
    best = _follow(graph, range(bits) if hint is None else hint)
    trial_seconds = 3 * pass_seconds(bits, len(factors))
    if best is not None and best.rows * row_seconds < trial_seconds:
        return best
    if all(len(others) == bits - 1 for others in graph):
        return best
    jitter = None
    spent = 0.0
    while True:
        found = _least_fill(graph, jitter)
        if found is not None and (best is None or found.rows < best.rows):
            best = found
        if best is None:
            return None
        spent += trial_seconds + 5e-8 * sum([len(scope) ** 2 for scope in best.scopes])
        budget = _SEARCH_SHARE * min(best.rows * row_seconds, rival_seconds)
        if spent + trial_seconds > min(budget, _LONGEST_SEARCH):
            return best
        jitter = jitter or random.Random(0)


def follow(bits: int, factors: Sequence[Factor], order: Sequence[int]) -> Tree | None:
    """The tables of a given order, unless one is too wide."""
    graph = _graph(bits, factors)
    return None if graph is None else _follow(graph, order)


def _graph(bits: int, factors: Sequence[Factor]) -> list[set[int]] | None:
    """For each bit, the others that some factor reads with it, unless a factor is too wide."""
    if any(len(factor.reads) > MAX_WIDTH for factor in factors):
        return None
    graph: list[set[int]] = [set() for _ in range(bits)]
    for reads in {factor.reads for factor in factors}:
        for bit in reads:
            graph[bit].update(reads)
    for bit, others in enumerate(graph):
        others.discard(bit)
    return graph


def _follow(graph: list[set[int]], order: Iterable[int]) -> Tree | None:
    tree = Tree(list(order), [])
    ranks = tree.ranks
    inherited: dict[int, set[int]] = {}
    gone = set()
    for bit in tree.order:
        gone.add(bit)
        scope = graph[bit].union(inherited.pop(bit, ())) - gone
        if len(scope) > MAX_WIDTH:
            return None
        tree.scopes.append(scope)
        if scope:
            inherited.setdefault(min(scope, key=ranks.__getitem__), set()).update(scope)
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
            # What is left has become a clique, on which all orders are alike.
            clique = sorted(left)
            tree.order.extend(clique)
            tree.scopes.extend(set(clique[i + 1 :]) for i in range(len(clique)))
            break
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
