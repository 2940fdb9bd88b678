"""Shares the blocks out among the threads, and turns their counts into the answer."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from bayesicl.engine import totals
from bayesicl.engine.jobs import Job
from bayesicl.engine.methods.enumeration.blocks import Sweep, make_terms
from bayesicl.engine.methods.enumeration.closed_bits import Split
from bayesicl.engine.methods.enumeration.sieve import sieve_blocks
from bayesicl.engine.methods.enumeration.sweep import sweep_blocks
from bayesicl.engine.native.layout import lay_out
from bayesicl.engine.native.threads import Stop, share_out
from bayesicl.progress import Progress


def sweep(job: Job, split: Split, threads: int, seconds: float, progress: Progress) -> list[int]:
    """Answer the job from a profile for each number in it."""
    layout, levels = _lay_out(job, split, job.first), len(job.errors) + 1
    sums = np.zeros(1, np.int16 if 2 * levels < 1 << 15 else np.int32)

    def start(stop: Stop) -> tuple[Callable[[int, int], None], NDArray[np.int64]]:
        terms = make_terms(layout)
        profiles = np.zeros((job.outputs, levels), np.int64)
        counters = np.empty((split.histograms, levels), np.uint32)

        def do(first: int, last: int) -> None:
            # A counter must not overflow between two calls.
            most = 1 << 31 - len(split.low)
            for begin in range(first, last, most):
                end = min(last, begin + most)
                sweep_blocks(layout, terms, begin, end, sums, counters, profiles)

        return do, profiles

    compiled = bool(sweep_blocks.overloads) and sums.dtype == np.int16
    tallies = share_out(start, 1 << len(split.high), threads, seconds, progress, compiled)
    answer = []
    for counts, length in zip(np.sum(tallies, 0), job.lengths, strict=True):
        answer.append(totals.weigh(counts[: length + 1].tolist(), job.odds))
        progress(1)
    return answer


def sieve(job: Job, split: Split, threads: int, seconds: float, progress: Progress) -> list[int]:
    """Answer a noiseless job."""
    factors = len(job.factors)
    layout = _lay_out(job, split, factors)

    def start(stop: Stop) -> tuple[Callable[[int, int], None], NDArray[np.int64]]:
        terms, counts = make_terms(layout), np.zeros(factors, np.int64)
        return lambda first, last: sieve_blocks(terms, len(job.errors), first, last, counts), counts

    compiled = bool(sieve_blocks.overloads)
    tallies = share_out(start, 1 << len(split.high), threads, seconds, progress, compiled)
    return [1 << job.bits, *np.sum(tallies, 0).tolist()][job.first :]


def _lay_out(job: Job, split: Split, summed: int) -> Sweep:
    closed, low, high = (np.array(bits, np.int64) for bits in split[:3])
    return Sweep(lay_out(job.factors), summed, not job.queries, closed, low, high, *split[3:])
