"""Orders in which to sum bits out, and the tables that each order leads to."""

from collections.abc import Sequence
from heapq import heapify, heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from bayesicl import costs
from bayesicl.engine.jobs import Job
from bayesicl.engine.native.min_fill import MAX_WIDTH, MOST_REORDERED, vary_order

LONGEST_SEARCH = 1.0
"""The most seconds that are spent on finding one order."""

_SEARCH_SHARE = 0.15
_FEW_BITS = 128
_MOST_BITS_AS_MASKS = 10_000


class Order(NamedTuple):
    """Summing out `bits[i]` leaves a table over the bits `scopes[i]`, all later in the order."""

    bits: list[int]
    scopes: list[set[int]]

    @property
    def rows(self) -> int:
        """The rows of all the tables."""
        return sum([1 << len(scope) for scope in self.scopes])


def ranks_in(order: Sequence[int]) -> list[int]:
    """Return each bit's place in the order."""
    return sorted(range(len(order)), key=order.__getitem__)


def pass_seconds(job: Job) -> float:
    """Estimate how long Python takes to find one simple order."""
    return costs.ORDERED_BIT * (job.bits + 1 + 0.3 * (len(job.errors) + len(job.queries)))


def search_bytes(job: Job) -> int:
    """Bound the memory of a search, which holds a few sets of neighbours for each bit."""
    pairs = sum([len(factor.reads) ** 2 for factor in job.factors])
    return 0 if job.most_reads > MAX_WIDTH else 5000 * job.bits + 130 * min(pairs, job.bits**2)


def search(
    job: Job,
    row_seconds: float,
    rival: float = inf,
    hint: Sequence[int] | None = None,
    patience: float = 3,
) -> Order | None:
    """Return the best order found in a small share of the job's time, unless all are too wide.

    The job takes `row_seconds` for each row of its tables, and a rival plan takes `rival` seconds.
    An order is good enough if its tables take less time than `patience` trials of other orders.
    """
    if job.most_reads > MAX_WIDTH:
        return None
    trial = 3 * pass_seconds(job)
    best = follow(job, hint or range(job.bits)) if hint or job.bits > _FEW_BITS else None
    if best and best.rows * row_seconds < patience * trial:
        return best
    orders = filter(None, [best, _min_degree(_graph(job))])
    best = min(orders, key=lambda order: order.rows, default=None)
    if not best or best.rows * row_seconds < patience * trial or job.bits > _MOST_BITS_AS_MASKS:
        return best
    masks = [sum([1 << other for other in others]) for others in _graph(job)]
    trial += costs.ORDERED_BIT * min(job.bits, MOST_REORDERED) ** 2 / 20
    for number in count(1):
        varied, rows = [0] * job.bits, best.rows
        if vary_order(masks, best.bits, varied, number, rows) < rows:
            best = follow(job, varied) or best
        if number * trial > min(_SEARCH_SHARE * min(rows * row_seconds, rival), LONGEST_SEARCH):
            break
    return best


def follow(job: Job, bits: Sequence[int]) -> Order | None:
    """Return the tables of a given order, unless one is too wide."""
    if job.most_reads > MAX_WIDTH:
        return None
    scopes: list[set[int]] = [set() for _ in bits]
    rank = ranks_in(bits).__getitem__
    earliest = min if bits == range(job.bits) else lambda some: min(map(rank, some))
    for factor in job.factors:
        if reads := factor.reads:
            scopes[earliest(reads)].update(reads)
    for bit, scope in zip(bits, scopes, strict=True):
        scope.discard(bit)
        if len(scope) > MAX_WIDTH:
            return None
        if scope:
            scopes[earliest(scope)] |= scope
    return Order(list(bits), scopes)


def _graph(job: Job) -> list[set[int]]:
    """For each bit, the set of itself and the bits that some factor reads with it."""
    graph = [{bit} for bit in range(job.bits)]
    for reads in {factor.reads for factor in job.factors}:
        for bit in reads:
            graph[bit].update(reads)
    return graph


def _min_degree(graph: list[set[int]]) -> Order | None:
    """Always sum out a bit that leaves the narrowest table. This uses the graph up."""
    heap = [(len(others), bit) for bit, others in enumerate(graph)]
    heapify(heap)
    order = Order([], [])
    while len(order.bits) < len(graph):
        degree, bit = heappop(heap)
        scope = graph[bit]
        if degree != len(scope) or bit not in scope:
            continue  # The bit's degree has changed since, or it has been summed out.
        scope.remove(bit)
        if len(scope) > MAX_WIDTH:
            return None
        order.bits.append(bit)
        order.scopes.append(scope)
        if len(order.bits) + len(scope) == len(graph):
            # The bits that are left are all joined, so every order of them is alike.
            rest = list(scope)
            return Order(order.bits + rest, order.scopes + [{*rest[i:]} for i in range(1, degree)])
        for other in scope:
            others = graph[other]
            others |= scope
            others.remove(bit)
            heappush(heap, (len(others), other))
    return order
