"""Splits the bits for enumeration, and chooses the size of a block."""

from collections.abc import Callable, Sequence
from math import ceil, inf
from typing import TypeAlias

from bayesicl import costs
from bayesicl.engine import totals
from bayesicl.engine.factors import NARROW, Factor, index_range
from bayesicl.engine.jobs import Job, JobPlan, plan_in_pieces
from bayesicl.engine.methods.enumeration.closed_bits import GROUP, TAG_BITS, Split, Ties
from bayesicl.engine.native import KERNELS
from bayesicl.engine.native.threads import threads_for
from bayesicl.limits import Budget
from bayesicl.plans import HOPELESS, Plan, best_of, estimate_only, power_of_two
from bayesicl.progress import Progress

BlockSeconds: TypeAlias = Callable[[int, Sequence[int]], float]
"""Estimates the time of one block, from its number of descriptions and the high bits."""

_OUTPUTS_PER_SWEEP = GROUP << TAG_BITS - GROUP
_MAX_BITS = 62
_MOST_CLOSED = 15
_BLOCK_BITS = (11, 10, 9, 6, 3, 0)
_HISTOGRAM_BYTES = 1 << 24
_PATTERN_BYTES = 1 << 28


def plan(job: Job, budget: Budget, rival: float) -> JobPlan | None:
    """Plan the job, unless the rival is too quick for that to be worth working out."""
    if job.bits > _MAX_BITS:
        return estimate_only(max(costs.SWEEP_STATE * power_of_two(job.bits), 2 * budget.seconds))
    least = costs.SIEVE_ENTRY if job.noiseless else costs.SWEEP_STATE / (1 << _MOST_CLOSED)
    if rival < 4 * costs.KERNEL_CALL + least * 2**job.bits:
        return None
    pieces = job.split(_OUTPUTS_PER_SWEEP)
    swept = plan_in_pieces(job, lambda one, rest: _plan_sweep(one, rest, rival), pieces, budget)
    return best_of([_plan_sieve(job, budget), swept], budget) if job.noiseless else swept


def _plan_sieve(job: Job, budget: Budget) -> JobPlan:
    """Plan for the worst case, in which every block keeps a description to the end."""

    def block_seconds(block: int, high: Sequence[int]) -> float:
        return len(job.factors) * (costs.SIEVE_ENTRY * block + costs.SWEEP_STATE * (4 + len(high)))

    split = Split([], list(range(job.bits)), [], 1, 0, 0)
    return _best_block(job, split, block_seconds, 1 << 12, budget)


def _plan_sweep(job: Job, budget: Budget, rival: float) -> JobPlan:
    ties = Ties(job)
    # The longer the job, the more trials a further closed bit is worth.
    closed, field = ties.closed(1 + int(min(1 << job.bits >> 22, rival / (5 * costs.KERNEL_CALL))))
    groups = max(1, ceil((job.outputs - 1) / GROUP))
    if costs.SWEEP_STATE * (groups << job.bits - len(closed)) / 2 > rival:
        return HOPELESS
    # The bits that are read least change most often.
    rest = sorted(set(range(job.bits)).difference(closed), key=lambda bit: -ties.degrees[bit])
    levels, rows = len(job.errors) + 1, len(closed) + groups + 2

    # Each distinct key needs a histogram. When they run out, the counts so far are moved on.
    warranted = min(max((groups << len(rest)) >> 6, 512 * groups), 1 << 15)
    space = int(min(_HISTOGRAM_BYTES, budget.after(libraries=KERNELS).memory_left // 8))
    histograms = max(1, min(space // (4 * levels + 160), warranted))
    memory = histograms * (4 * levels + 160) + 48 * (job.outputs + 1) * levels + 8192 * (rows + 22)

    def block_seconds(block: int, high: Sequence[int]) -> float:
        updates = sum([ties.degrees[bit] / 2**j for j, bit in enumerate(high, 1)])
        updates *= 1.6 if closed else 1
        state = costs.SWEEP_STATE * groups + costs.SWEEP_UPDATE * (4 * len(closed) + updates)
        return block * state + 6 * costs.SWEEP_STATE * (updates + rows)

    split = Split(closed, rest, [], field, 0, histograms)
    found = _best_block(job, split, block_seconds, memory, budget)
    return found._replace(seconds=found.seconds + totals.weighing_seconds(job))


def _best_block(
    job: Job, split: Split, block_seconds: BlockSeconds, thread_bytes: float, budget: Budget
) -> JobPlan:
    """Return the best plan that makes some of the split's low bits high."""
    factors, rest = job.factors, split.low

    def with_block(block_bits: int) -> JobPlan:
        low, high = rest[:block_bits], rest[block_bits:][::-1]
        patterns, slots = _pattern_counts(factors, set(high), set(split.closed))
        entries = patterns << len(low)
        seconds = block_seconds(1 << len(low), high) * (1 << len(high)) + costs.KERNEL_CALL
        seconds += costs.KERNEL_FACTOR * len(factors) + costs.SWEEP_STATE * (entries / 4 + slots)
        memory = thread_bytes + entries + 8 * patterns + 5 * slots + 4000 * len(factors)
        if block_bits and entries > _PATTERN_BYTES:
            memory = inf  # Making so many patterns could not be stopped in time.

        def run(progress: Progress) -> list[int]:
            from bayesicl.engine.methods.enumeration import kernel

            threads = threads_for(seconds, memory, budget.after(libraries=KERNELS))
            chosen = split._replace(low=low, high=high, patterns=patterns)
            return kernel.solve(job, chosen, threads, seconds, progress)

        return Plan(seconds, memory, run, KERNELS)

    # Small jobs take a small block, whose patterns are quickly made.
    sizes = [bits for bits in _BLOCK_BITS if bits <= max(len(rest) - 8, 9)]
    best = with_block(sizes[0])
    for block_bits in sizes[1:]:
        if best.fits(budget) and best.seconds < 100 * costs.KERNEL_CALL:
            break
        if block_bits < len(rest):
            best = best_of([best, with_block(block_bits)], budget)
    return best


def _pattern_counts(factors: Sequence[Factor], high: set[int], closed: set[int]) -> tuple[int, int]:
    """Bound the patterns that the kernel stores, and the slots that point to them.

    A factor has a pattern over the block for each index that its high bits can lead to.
    """
    patterns = slots = 0
    for reads, steps, _, table in factors:
        count = 1 << len(high.intersection(reads))
        if len(reads) > NARROW:
            low, top = index_range([s for b, s in zip(reads, steps, strict=True) if b in high], 0)
            count = min(count, top - low + 1)
        terms = 1 if closed.isdisjoint(reads) else 2
        patterns += terms * count
        slots += terms * len(table)
    return patterns, slots
