"""The order in which a diagram tests the bits, and a guess at its size in that order."""

from collections.abc import Sequence
from heapq import heapify, heappop, heappush
from math import log2

from bayesicl.engine.factors import NARROW, rename
from bayesicl.engine.jobs import Job
from bayesicl.engine.methods.levels import program_size

_REACHED = 0.7
"""Of k wide rules that are each decided or open, a level meets about 2^(0.7k) combinations."""


def variable_order(job: Job) -> list[int]:
    """Order the bits from the top down. Each shares the most factors with those below it."""
    neighbours: list[list[int]] = [[] for _ in range(job.bits)]
    for factor in job.factors:
        if len(factor.reads) <= NARROW:
            for bit in factor.reads:
                neighbours[bit] += factor.reads
    # The fraction breaks ties in favour of the bits that are read most.
    scores = [1 / (2 + len(others)) for others in neighbours]
    heap = [(score, bit) for bit, score in enumerate(scores)]
    heapify(heap)
    placed: dict[int, None] = {}
    while len(placed) < job.bits:
        _, bit = heappop(heap)
        if bit not in placed:
            placed[bit] = None
            for other in neighbours[bit]:
                if other not in placed:
                    scores[other] -= 1
                    heappush(heap, (scores[other], other))
    return list(reversed(placed))


def in_order(job: Job, order: Sequence[int]) -> Job:
    """Renumber the bits in this order, and sort the context to build from the bottom up."""
    names = {bit: level for level, bit in enumerate(order)}
    errors = rename(job.errors, names)
    context = sorted(errors[: job.first], key=lambda factor: -min(factor.reads, default=0))
    queries = rename(job.queries, names)
    return Job(job.bits, context + errors[job.first :], job.odds, job.first, queries)


def guess_of_size(job: Job) -> float:
    """Guess log₂ of the nodes in the widest level, as if the examples were independent."""
    information = [0.0] * job.bits
    highest_neighbour = list(range(job.bits))
    for t, (reads, _, _, table) in enumerate(job.errors):
        top = min(reads, default=None)
        if top is not None:
            if job.noiseless and t < job.first and len(reads) <= NARROW:
                information[top] += log2(len(table) / table.count(0))
            for bit in reads:
                highest_neighbour[bit] = min(highest_neighbour[bit], top)
    closing = [0] * job.bits
    for top in highest_neighbour:
        closing[top] += 1
    widest = frontier = solutions = 0.0
    for level in reversed(range(job.bits)):
        frontier += 1 - closing[level]
        solutions = max(0, solutions + 1 - information[level])
        widest = max(widest, min(frontier, solutions))
    widths = [program_size(factor) / len(factor.reads) for factor in job.factors if factor.reads]
    return min(widest, sum([max(log2(width), _REACHED) for width in widths]))
