"""Plans blocked enumeration, for contexts that tie nearly every bit to every other.

The bits are of three kinds. *Closed* bits share no example with one another, so each is summed out
by a formula. *Low* bits span a block of error counts, which vector instructions update as a Gray
code steps through the *high* bits.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from math import ceil, comb, inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayesicl.engine import integers, startup
from bayesicl.engine.factors import NARROW, Factor, index_range
from bayesicl.engine.jobs import Job
from bayesicl.engine.methods.closed_bits import TAG_BITS, Ties
from bayesicl.engine.methods.layout import Factors, lay_out, layout_bytes
from bayesicl.engine.options import Options
from bayesicl.engine.plans import Meter, Plan, estimate_only, in_turn, power_of_two
from bayesicl.engine.threads import Stop, share_out, workers_for

GROUP = 7
"""How many queries or rounds are told apart in one count of a block."""

_BATCH = GROUP << TAG_BITS - GROUP
_MAX_BITS = 62
_STATE_SECONDS = 2.5e-9
_STATES_PER_TRIAL = 1 << 17
_BLOCK_BITS = (11, 10, 9, 6, 3, 0)
_SMALL_SWEEP = 0.02
_HISTOGRAM_BYTES = 1 << 24
_PATTERN_BYTES = 1 << 28


class Sweep(NamedTuple):
    """The kernel's view of a job. The first `context` factors are summed, and the rest are tags.

    With `running`, a tag is also an error for the tags after it. A key has a field of `field`
    bits for each amount by which the two values of a closed bit can differ in errors.
    """

    factors: Factors
    context: int
    running: bool
    closed: NDArray[np.int64]
    low: NDArray[np.int64]
    high: NDArray[np.int64]
    field: int
    patterns: int
    histograms: int


def outline(job: Job) -> tuple[float, Callable[[Options], Plan[list[int]]]]:
    """A quick and rather hopeful guess at the seconds, and the function that plans in full."""
    if job.bits > _MAX_BITS:
        seconds = _STATE_SECONDS * power_of_two(job.bits)
        return seconds, lambda options: estimate_only(max(seconds, 2 * options.seconds), 0)
    ties = Ties(job)
    states = 2.0 ** (job.bits - len(ties.quick.bits)) * ceil(job.outputs / GROUP)
    single = job.outputs <= _BATCH + 1
    return _STATE_SECONDS * states, partial(_plan_sweep, job, ties) if single else partial(
        _plan_batches, job
    )


def _plan_batches(job: Job, options: Options) -> Plan[list[int]]:
    """Goes through the descriptions once for each batch of queries or rounds."""
    if job.queries:
        starts = range(0, len(job.queries), _BATCH)
        batches = [job._replace(queries=job.queries[i : i + _BATCH]) for i in starts]
    else:
        starts = range(job.first, len(job.errors), _BATCH)
        batches = [job.between(first, first + _BATCH) for first in starts]
    return in_turn([_plan_sweep(batch, Ties(batch), options) for batch in batches]).then(
        lambda answers: answers[0][:1] + list(chain.from_iterable(a[1:] for a in answers))
    )


def _plan_sweep(job: Job, ties: Ties, options: Options) -> Plan[list[int]]:
    factors = job.factors
    closed, field = ties.quick
    if (trials := (1 << job.bits - len(closed)) // _STATES_PER_TRIAL) > 1:
        closed, field = ties.closed(trials)
    # The bits that are read least change most often.
    rest = sorted(set(range(job.bits)).difference(closed), key=lambda bit: -ties.degrees[bit])
    groups = max(1, ceil((job.outputs - 1) / GROUP))
    levels = len(job.errors) + 1
    kinds = comb(len(closed) + max([ties.degrees[bit] for bit in closed], default=0), len(closed))
    kinds *= groups << min(GROUP, job.outputs - 1)
    shared = (
        startup.memory("sweep") + layout_bytes(factors) + 32 * job.outputs * levels + 64 * levels
    )
    most = min(max((groups << len(rest)) >> 6, 512 * groups), 1 << 15)
    room = min(_HISTOGRAM_BYTES, (options.memory - shared) // 8)
    histograms = max(1, min(kinds, room // (4 * levels + 160), most))
    counters = histograms * (4 * levels + 160) + 8 * (job.outputs + 1) * levels + (1 << 17)

    def with_block(block_bits: int) -> Plan[list[int]]:
        low, high = rest[:block_bits], rest[block_bits:][::-1]
        block, blocks = 1 << len(low), 1 << len(high)
        patterns, slots = _pattern_counts(factors, set(high), set(closed))
        private: float = counters + patterns * (block + 8) + 4 * slots + 1100 * len(factors)
        private += 4 * block * (len(closed) + groups + 8)
        updates = sum([ties.degrees[bit] / 2**j for j, bit in enumerate(high, 1)])
        updates *= 1.6 if closed else 1
        state = _STATE_SECONDS * groups + 2e-10 * len(closed) + 5e-11 * updates
        seconds = blocks * (block * state + 1.5e-8 * (updates + len(closed) + groups + 2))
        seconds += 2e-4 + 6e-10 * patterns * block + 3e-9 * slots + 2e-6 * len(factors)
        if block_bits and patterns * block > _PATTERN_BYTES:
            private = inf  # Making so many patterns could not be stopped in time.
        workers = workers_for(seconds, blocks, options.cores, options.memory - shared, private)

        def run(meter: Meter) -> list[int]:
            a, b, c = (np.array(bits, np.int64) for bits in (closed, low, high))
            sweep = Sweep(
                lay_out(factors), job.first, not job.queries, a, b, c, field, patterns, histograms
            )
            return _run(job, sweep, workers, seconds, meter)

        weighing = job.outputs * (1e-7 * levels + 4 * integers.product_seconds(job.output_bits))
        return Plan(seconds + weighing, shared + workers * private, run)

    # Small jobs take a small block, whose patterns are quickly made.
    sizes = [bits for bits in _BLOCK_BITS if bits <= max(len(rest) - 8, 9)]
    best = with_block(sizes[0])
    for block_bits in sizes[1:]:
        if best.memory <= options.memory and best.seconds < _SMALL_SWEEP:
            break
        best = min(best, with_block(block_bits), key=lambda plan: plan.rank(options))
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


def _run(job: Job, sweep: Sweep, workers: int, seconds: float, meter: Meter) -> list[int]:
    from bayesicl.engine.kernels.blocks import make_terms
    from bayesicl.engine.kernels.sweep import sweep_blocks

    levels = len(job.errors) + 1
    sums = np.zeros(1, np.int16 if 2 * levels < 1 << 15 else np.int32)

    def start(stop: Stop) -> tuple[Callable[[int, int], None], NDArray[np.int64]]:
        terms = make_terms(sweep)
        profiles = np.zeros((job.outputs, levels), np.int64)
        counters = np.empty((sweep.histograms, levels), np.uint32)

        def do(first: int, last: int) -> None:
            # A counter must not overflow between two calls.
            most = 1 << 31 - len(sweep.low)
            for begin in range(first, last, most):
                end = min(last, begin + most)
                sweep_blocks(sweep, terms, begin, end, sums, counters, profiles)

        return do, profiles

    compiled = bool(sweep_blocks.overloads) and sums.dtype == np.int16
    tallies = share_out(start, 1 << len(sweep.high), workers, seconds, meter, compiled)
    lengths = [t + 1 for t in job.prefixes] + [levels] * len(job.queries)
    return [
        integers.weigh(counts[:length].tolist(), job.weights)
        for counts, length in zip(np.sum(tallies, 0), lengths, strict=True)
    ]
