"""Lays one order out for the compiled code, runs its passes, and recovers the answer.

Holding a bit fixed doubles the lanes and halves each table that has it. That trades time for
memory, brings the tables into the processor's cache, and fills the lanes that a pass has to spare.
"""

from collections.abc import Callable, Sequence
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
from bayesicl.engine.native.threads import Stop, in_background, share_out, threads_for
from bayesicl.errors import Refused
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

    @property
    def size(self) -> int:
        return self.program.rows * ROW_BYTES

    @property
    def seconds(self) -> float:
        """The time if the tables were all in the cache."""
        return self.number * self.program.products * costs.RESIDUE_PRODUCT

    @property
    def price(self) -> float:
        return self.seconds * (1 + _CACHE_MISSES * log2(max(self.size / _CACHE_BYTES, 1)))


def solve(
    job: Job,
    order: Sequence[int],
    trials: int,
    space: float,
    spare: float,
    cores: int,
    progress: Progress,
) -> list[int]:
    """Answer the job, with at most `space` bytes of tables for a thread and `spare` in all.

    With `trials`, that many orders are tried, of which the given one is the first.
    """
    factors = lay_out([*job.errors, *(job.queries or [_NO_QUERY])])
    basis = residues.basis_of(residues.needed(job))
    columns = list(zip(basis.moduli, *map(basis.reduce, job.odds), strict=True))
    cases = np.array([(*column, t) for t in job.prefixes for column in columns], np.float64)

    def prepare(stop: Stop | None = None) -> _Passes:
        bits = np.array(order, np.int64)
        tree = cheapest_tree(factors, bits, trials) if trials else grow(factors, bits)
        return _arrange(job, factors, tree.reshape(-1, 2), len(cases), space)

    if assemble.overloads and (cheapest_tree if trials else grow).overloads:
        passes = prepare()
    else:
        (passes,) = in_background([prepare], lambda: progress(0))
    program, fixed = passes.program, np.array(passes.fixed, np.int64)

    def start(stop: Stop) -> tuple[Callable[[int, int], None], NDArray[np.int64]]:
        tally = np.zeros((1 + len(job.queries), len(cases)), np.int64)
        arena, flag = _aligned(program.rows * LANES), np.frombuffer(stop, np.uint8)
        return lambda first, last: run_passes(
            factors, program, fixed, cases, first, last, arena, tally, flag
        ), tally

    seconds = passes.seconds
    share = seconds / (seconds + residues.seconds(len(columns), job.outputs))
    each = passes.size + 16 * (1 + len(job.queries)) * len(cases) + 8 * job.bits
    threads = threads_for(seconds, min(cores, spare / each))
    compiled = bool(run_passes.overloads)
    tallies = share_out(start, passes.number, threads, seconds, part(progress, 0, share), compiled)
    rows = sum(tallies[1:], tallies[0]).reshape(-1, len(columns)).tolist()
    answer = basis.recover(rows, part(progress, share, 1 - share))
    unread = job.bits - np.count_nonzero(np.bincount(factors.reads))
    return [number << int(unread) for number in answer]


def _arrange(job: Job, factors: Factors, tree: Any, cases: int, space: float) -> _Passes:
    """Hold ever more bits fixed, until the tables fit the space and no time is to be gained."""

    def passes(fixed: list[int]) -> _Passes:
        is_fixed = np.zeros(job.bits, np.int64)
        is_fixed[fixed] = 1
        number = -(-(cases << len(fixed)) // LANES)
        return _Passes(assemble(factors, len(job.errors), tree, is_fixed), fixed, number)

    best, effort = passes([]), costs.KERNEL_FACTOR * len(factors.offsets)
    while len(best.fixed) < _MOST_FIXED:
        fits = best.size <= space
        ideal = best.seconds * (cases << len(best.fixed)) / (best.number * LANES)
        if fits and best.price - ideal < effort:
            break
        wanted = log2(max(best.size / min(space, _CACHE_BYTES), 1))
        more = min(max(ceil(wanted), 1 if best.fixed else 2), 3)
        busiest = np.argsort(-best.program.load, kind="stable")[:more]
        if not (chosen := busiest[best.program.load[busiest] > 0].tolist()):
            break
        found = passes(best.fixed + chosen)
        if fits and (found.price >= best.price or found.size > space):
            break
        best = found
    if best.size > space:
        raise Refused("the tables do not fit; raise --memory (in Python, Options.memory)")
    return best


def _aligned(length: int) -> NDArray[np.float64]:
    """Make an array whose rows each fill one line of the cache."""
    padded = np.empty(length + LANES)
    skip = -padded.ctypes.data % ROW_BYTES // 8
    return padded[skip : skip + length]
