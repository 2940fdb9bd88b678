"""Lays one order out for the compiled code, runs its passes, and recovers the answer.

Holding a bit fixed doubles the lanes and halves each table that has it. That trades time for
memory, brings the tables into the processor's cache, and fills the lanes that a pass has to spare.
"""

from collections.abc import Sequence
from math import ceil, log2
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayesicl import costs
from bayesicl.engine.factors import Factor
from bayesicl.engine.jobs import Job
from bayesicl.engine.methods.elimination import residues
from bayesicl.engine.methods.elimination.passes import run_passes
from bayesicl.engine.methods.elimination.program import Program, assemble
from bayesicl.engine.methods.elimination.residues import LANES, ROW_BYTES
from bayesicl.engine.methods.elimination.search import cheapest_tree
from bayesicl.engine.methods.elimination.tree import grow
from bayesicl.engine.native.layout import Factors, lay_out
from bayesicl.engine.native.threads import Chunks, Stop, in_background, share_out, threads_for
from bayesicl.errors import Refused
from bayesicl.limits import MEMORY_FLAG, Budget
from bayesicl.progress import Progress, part

_MOST_FIXED = 40
_CACHE_BYTES = 1 << 20
_CACHE_MISSES = 0.12
"""The share of more time that is accepted for each halving of tables too large for the cache."""
_NO_QUERY = Factor((), (), 0, b"\0")


class _Passes(NamedTuple):
    """A program, the bits that it holds fixed, and how many passes do all of its cases."""

    program: Program
    fixed: list[int]
    number: int
    size: int
    """The bytes of its tables."""
    seconds: float
    """An estimate, which allows for tables that do not fit the cache."""


def solve(
    job: Job,
    order: Sequence[int],
    trials: int,
    space: float,
    budget: Budget,
    progress: Progress,
) -> list[int]:
    """Answer the job, with at most `space` bytes of tables for a thread.

    With `trials`, that many orders are tried, of which the given one is the first.
    """
    factors = lay_out([*job.errors, *(job.queries or [_NO_QUERY])])
    basis = residues.basis_of(residues.needed(job))
    columns = [(p, 1 / p, 0, job.odds.right % p, job.odds.wrong % p) for p in basis.moduli]
    cases = np.array([(*column, t) for t in job.prefixes for column in columns])

    def prepare(stop: Stop | None = None) -> _Passes:
        bits = np.array(order, np.int64)
        tree = cheapest_tree(factors, bits, trials) if trials else grow(factors, bits)
        return _arrange(job, factors, tree.reshape(-1, 2), len(cases), space)

    if assemble.overloads and (cheapest_tree if trials else grow).overloads:
        passes = prepare()
    else:
        (passes,) = in_background(prepare, 1, lambda: progress(0))
    program, fixed = passes.program, np.array(passes.fixed, np.int64)

    def work(chunks: Chunks, stop: Stop) -> NDArray[np.int64]:
        tally = np.zeros((1 + len(job.queries), len(cases)), np.int64)
        arena, flag = _aligned(program.rows * LANES), np.frombuffer(stop, np.uint8)
        for first, last in chunks:
            run_passes(factors, program, fixed, cases, first, last, arena, tally, flag)
        return tally

    seconds = passes.seconds
    share = seconds / (seconds + residues.seconds(len(columns), job.outputs))
    each = passes.size + 16 * (1 + len(job.queries)) * len(cases) + 8 * job.bits
    threads = threads_for(seconds, each, budget)
    compiled = bool(run_passes.overloads)
    tallies = share_out(work, passes.number, threads, seconds, part(progress, 0, share), compiled)
    rows = sum(tallies[1:], tallies[0]).reshape(-1, len(columns))
    answer = basis.recover(rows, part(progress, share, 1 - share))
    unread = job.bits - int(np.count_nonzero(np.bincount(factors.reads)))
    return [number << unread for number in answer]


def _arrange(job: Job, factors: Factors, tree: Any, cases: int, space: float) -> _Passes:
    """Hold ever more bits fixed, until the tables fit the space and no time is to be gained."""

    def passes(fixed: list[int]) -> _Passes:
        is_fixed = np.zeros(job.bits, np.int64)
        is_fixed[fixed] = 1
        program = assemble(factors, len(job.errors), tree, is_fixed)
        number, size = ceil((cases << len(fixed)) / LANES), program.rows * ROW_BYTES
        each = costs.RESIDUE_PRODUCT * (1 + _CACHE_MISSES * log2(max(size / _CACHE_BYTES, 1)))
        return _Passes(program, fixed, number, size, number * program.products * each)

    best, effort = passes([]), costs.KERNEL_FACTOR * len(factors.offsets)
    while len(best.fixed) < _MOST_FIXED:
        fits = best.size <= space
        # With no idle lane and all tables in the cache, it would take this long.
        ideal = costs.RESIDUE_PRODUCT * best.program.products * (cases << len(best.fixed)) / LANES
        if (fits and best.seconds - ideal < effort) or not best.program.load.any():
            break
        wanted = ceil(log2(best.size / min(space, _CACHE_BYTES)))
        load = best.program.load
        busiest = np.argsort(-load, kind="stable")[: min(max(wanted, 1 if best.fixed else 2), 3)]
        found = passes(best.fixed + busiest[load[busiest] > 0].tolist())
        if fits and (found.seconds >= best.seconds or found.size > space):
            break
        best = found
    if best.size > space:
        raise Refused(f"the tables do not fit; raise {MEMORY_FLAG}")
    return best


def _aligned(length: int) -> NDArray[np.float64]:
    """Make an array whose rows each fill one line of the cache."""
    padded = np.empty(length + LANES)
    skip = -padded.ctypes.data % ROW_BYTES // 8
    return padded[skip : skip + length]
