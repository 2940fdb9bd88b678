"""Splits the bits for enumeration, and chooses the size of a block."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from math import ceil, comb, inf
from typing import TypeAlias

from bayesicl import costs
from bayesicl.engine import totals
from bayesicl.engine.factors import NARROW, Factor, index_range
from bayesicl.engine.jobs import Job, Sums
from bayesicl.engine.methods.enumeration.closed_bits import GROUP, TAG_BITS, Split, Ties
from bayesicl.engine.native.startup import KERNELS
from bayesicl.engine.native.threads import workers_for
from bayesicl.engine.plans import Room, best_of, estimate_only, power_of_two, while_they_fit
from bayesicl.plans import Plan
from bayesicl.progress import Progress

Price: TypeAlias = Callable[[Split], tuple[float, float]]
"""The seconds of all the blocks, and the bytes of one thread, beside those of the patterns."""

_BATCH = GROUP << TAG_BITS - GROUP
_MAX_BITS = 62
_MOST_CLOSED = 15
_STATES_PER_TRIAL = 1 << 17
_BLOCK_BITS = (11, 10, 9, 6, 3, 0)
_HISTOGRAM_BYTES = 1 << 24
_PATTERN_BYTES = 1 << 28


def plan(job: Job, room: Room) -> Sums | None:
    """The plan, unless the rival is too quick for it to be worth working out."""
    if job.bits > _MAX_BITS:
        return estimate_only(max(costs.SWEEP_STATE * power_of_two(job.bits), 2 * room.seconds))
    least = costs.SIEVE_ENTRY if job.noiseless else costs.SWEEP_STATE / (1 << _MOST_CLOSED)
    if room.rival < 4 * costs.KERNEL_CALL + least * 2**job.bits:
        return None
    plans = [_plan_sieve(job, room)] if job.noiseless else []
    if job.outputs <= _BATCH + 1:
        return best_of([*plans, _plan_sweep(job, room)], room)
    # The sweep goes through the descriptions once for each batch of queries or rounds.
    if job.queries:
        starts = range(0, len(job.queries), _BATCH)
        batches = (job._replace(queries=job.queries[i : i + _BATCH]) for i in starts)
    else:
        starts = range(job.first, len(job.errors), _BATCH)
        batches = (job.between(first, first + _BATCH) for first in starts)
    swept = while_they_fit((partial(_plan_sweep, batch) for batch in batches), room).then(
        lambda answers, _: answers[0][:1] + list(chain.from_iterable(a[1:] for a in answers))
    )
    return best_of([*plans, swept], room)


def _plan_sieve(job: Job, room: Room) -> Sums:
    """The estimate is for a block that always has a description left."""

    def price(split: Split) -> tuple[float, float]:
        each = costs.SIEVE_ENTRY * (1 << len(split.low)) + costs.SWEEP_STATE * (4 + len(split.high))
        return (len(job.factors) << len(split.high)) * each, 1 << 12

    return _best_block(job, Split([], list(range(job.bits)), [], 1, 0, 0), price, room, sieve=True)


def _plan_sweep(job: Job, room: Room) -> Sums:
    ties = Ties(job)
    closed, field = ties.quick
    groups = max(1, ceil((job.outputs - 1) / GROUP))
    states = 1 << job.bits - len(closed)
    if costs.SWEEP_STATE * states * groups / 2 > room.rival:
        return estimate_only(inf)
    if states // _STATES_PER_TRIAL > 1:
        closed, field = ties.closed(states // _STATES_PER_TRIAL)
    # The bits that are read least change most often.
    rest = sorted(set(range(job.bits)).difference(closed), key=lambda bit: -ties.degrees[bit])
    levels = len(job.errors) + 1
    kinds = comb(len(closed) + max([ties.degrees[bit] for bit in closed], default=0), len(closed))
    kinds *= groups << min(GROUP, job.outputs - 1)
    most = min(max((groups << len(rest)) >> 6, 512 * groups), 1 << 15)
    space = int(min(_HISTOGRAM_BYTES, room.less(0, 0, KERNELS).memory // 8))
    histograms = max(1, min(kinds, space // (4 * levels + 160), most))
    counters = histograms * (4 * levels + 160) + 8 * (job.outputs + 1) * levels + (1 << 17)

    def price(split: Split) -> tuple[float, float]:
        block, rows = 1 << len(split.low), len(closed) + groups + 2
        updates = sum([ties.degrees[bit] / 2**j for j, bit in enumerate(split.high, 1)])
        updates *= 1.6 if closed else 1
        state = costs.SWEEP_STATE * groups + costs.SWEEP_UPDATE * (4 * len(closed) + updates)
        each = block * state + 6 * costs.SWEEP_STATE * (updates + rows)
        return each * (1 << len(split.high)), counters + 4 * block * (rows + 6)

    cost = job.outputs * totals.weighing_seconds(levels, job.output_bits), 40 * job.outputs * levels
    split = Split(closed, rest, [], field, 0, histograms)
    return _best_block(job, split, price, room.less(*cost)).then(lambda answer, _: answer, *cost)


def _best_block(job: Job, split: Split, price: Price, room: Room, sieve: bool = False) -> Sums:
    """The best plan that makes some of the low bits of this split high."""
    factors, rest = job.factors, split.low

    def with_block(block_bits: int) -> Sums:
        low, high = rest[:block_bits], rest[block_bits:][::-1]
        patterns, slots = _pattern_counts(factors, set(high), set(split.closed))
        chosen = split._replace(low=low, high=high, patterns=patterns)
        seconds, each = price(chosen)
        entries = patterns << len(low)
        seconds += costs.KERNEL_CALL + costs.PROGRAM_FACTOR * len(factors)
        seconds += costs.SWEEP_STATE * (entries / 4 + slots)
        each += entries + 8 * patterns + 5 * slots + 2000 * len(factors)
        if block_bits and entries > _PATTERN_BYTES:
            each = inf  # Making so many patterns could not be stopped in time.

        def run(progress: Progress) -> list[int]:
            from bayesicl.engine.methods.enumeration import kernel

            workers = workers_for(seconds, 1 << len(high), room.budget, each)
            return (kernel.sieve if sieve else kernel.sweep)(
                job, chosen, workers, seconds, progress
            )

        return Plan(seconds, each, run, KERNELS)

    # Small jobs take a small block, whose patterns are quickly made.
    sizes = [bits for bits in _BLOCK_BITS if bits <= max(len(rest) - 8, 9)]
    best = with_block(sizes[0])
    for block_bits in sizes[1:]:
        if best.fits(room) and best.seconds < 100 * costs.KERNEL_CALL:
            break
        best = best_of([best, with_block(block_bits)], room)
    return best


def _pattern_counts(factors: Sequence[Factor], high: set[int], closed: set[int]) -> tuple[int, int]:
    """Bounds on the patterns that the kernel stores, and on the slots that point to them.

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
