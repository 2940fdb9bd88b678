"""Shares the blocks out among the threads, and turns their counts into the answer."""

import numpy as np
from numpy.typing import NDArray

from bayesicl.engine import totals
from bayesicl.engine.jobs import Job
from bayesicl.engine.methods.enumeration.blocks import make_terms
from bayesicl.engine.methods.enumeration.closed_bits import Split
from bayesicl.engine.methods.enumeration.sieve import sieve_blocks
from bayesicl.engine.methods.enumeration.sweep import Sweep, sweep_blocks
from bayesicl.engine.native.threads import Chunks, Stop, share_out
from bayesicl.progress import Progress


def solve(job: Job, split: Split, threads: int, seconds: float, progress: Progress) -> list[int]:
    """Answer the job by a sweep or, if the split has no histograms, by a sieve."""
    summed, levels = job.first if split.histograms else len(job.factors), len(job.errors) + 1
    layout = Sweep(len(split.closed), split.field, not job.queries)
    sums = np.zeros(1, np.int16 if 2 * levels < 1 << 15 else np.int32)

    def sieve(chunks: Chunks, stop: Stop) -> NDArray[np.int64]:
        terms, counts = make_terms(job, split, summed), np.zeros(summed, np.int64)
        for first, last in chunks:
            sieve_blocks(terms, len(job.errors), first, last, counts)
        return counts

    def sweep(chunks: Chunks, stop: Stop) -> NDArray[np.int64]:
        terms, profiles = make_terms(job, split, summed), np.zeros((job.outputs, levels), np.int64)
        counters = np.empty((split.histograms, levels), np.uint32)
        most = 1 << 31 - len(split.low)  # More blocks in one call could overflow a counter.
        for first, last in chunks:
            for begin in range(first, last, most):
                sweep_blocks(
                    layout, terms, begin, min(last, begin + most), sums, counters, profiles
                )
        return profiles

    work, used = (sweep, sweep_blocks) if split.histograms else (sieve, sieve_blocks)
    compiled = bool(used.overloads) and sums.dtype == np.int16
    found = np.sum(share_out(work, 1 << len(split.high), threads, seconds, progress, compiled), 0)
    if work is sieve:
        return [1 << job.bits, *found.tolist()][job.first :]
    answer = []
    for counts, length in zip(found, job.lengths, strict=True):
        answer.append(totals.weigh(counts[: length + 1].tolist(), job.odds))
        progress(1)
    return answer
