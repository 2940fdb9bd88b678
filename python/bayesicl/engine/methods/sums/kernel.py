"""Counts the shared bits by the indices that they lead to, and the others by polynomials."""

from collections import Counter
from functools import cache
from itertools import chain, compress
from math import prod
from typing import NamedTuple

from bayesicl.engine import totals
from bayesicl.engine.jobs import Job
from bayesicl.progress import Progress, part, silent


class Kinds(NamedTuple):
    """The bits of a job, counted by what they add to the indices of its factors.

    A *state* holds all the indices, as digits in the bases `len(table)`. Each bit's two values are
    named so that the second adds more, and `start` is the state when all have their first. A bit is
    *shared* if several factors read it, and *private* if one does.
    """

    start: int
    shared: Counter[int]
    private: list[Counter[int]]
    unread: int


def kinds_of(job: Job) -> Kinds:
    """Sort the bits into kinds."""
    adds = [0] * job.bits
    readers = Counter(chain.from_iterable(factor.reads for factor in job.factors))
    start, unit = 0, 1
    for factor in job.factors:
        for bit, step in zip(factor.reads, factor.steps, strict=True):
            adds[bit] += step * unit
        start += factor.offset * unit
        unit *= len(factor.table)
    private = [
        Counter([abs(step) for bit, step in zip(reads, steps, strict=True) if readers[bit] == 1])
        for reads, steps, _, _ in job.factors
    ]
    start += sum([added for added in adds if added < 0])
    shared = Counter([abs(adds[bit]) for bit in readers if readers[bit] > 1])
    return Kinds(start, shared, private, job.bits - len(readers))


def solve(job: Job, progress: Progress = silent) -> list[int]:
    """Answer the job."""
    kinds = kinds_of(job)
    states = _states(kinds, part(progress, 0, 0.5))
    right, wrong = job.odds
    factors = job.factors
    ways = list(map(_ways, kinds.private))
    sizes = [1 << private.total() for private in kinds.private]

    @cache
    def ones(t: int, index: int) -> int:
        """Count the values of its private bits that make a factor 1, from this index on."""
        return sum(compress(ways[t], factors[t].table[index : index + len(ways[t])]))

    answer = [0] * job.outputs
    for done, (state, weight) in enumerate(states.items()):
        for t, factor in enumerate(factors):
            state, index = divmod(state, len(factor.table))
            if t >= len(job.errors):
                answer[t - job.first + 1] += weight * ones(t, index)
                continue
            if t >= job.first:
                answer[t - job.first] += weight
            weight *= right * sizes[t] - (right - wrong) * ones(t, index)
        answer[len(job.errors) - job.first] += weight
        progress(0.5 + 0.5 * done / len(states))
    # An answer has not yet counted the private bits of the factors that it leaves out.
    left = [prod(sizes[t:]) for t in job.prefixes]
    left += [left[-1] // size for size in sizes[len(job.errors) :]]
    return [total * free << kinds.unread for total, free in zip(answer, left, strict=True)]


def _states(kinds: Kinds, progress: Progress) -> dict[int, int]:
    """Count the values of the shared bits that lead to each state."""
    states = {kinds.start: 1}
    for done, (added, bits) in enumerate(kinds.shared.items()):
        before, states = states, {}
        choices = 1
        for chosen in range(bits + 1):
            for state, count in before.items():
                state += chosen * added
                states[state] = states.get(state, 0) + count * choices
            choices = choices * (bits - chosen) // (chosen + 1)
            progress(done / len(kinds.shared))
    return states


def _ways(private: Counter[int]) -> list[int]:
    """Count the values of a factor's private bits that add 0, 1, … to its index."""
    from flint import fmpz_poly

    powers = [(fmpz_poly([1, 1]) ** bits).inflate(step) for step, bits in sorted(private.items())]
    return list(map(int, totals.balanced(prod, [fmpz_poly([1]), *powers]).coeffs()))
