"""Lays one order out for the compiled code, runs its passes, and recovers the answer.

Holding a bit fixed doubles the passes and halves each table that has it, which trades time for
memory.
"""

from collections.abc import Callable, Sequence
from math import ceil

import numpy as np
from numpy.typing import NDArray

from bayesicl import costs
from bayesicl.engine.factors import Factor
from bayesicl.engine.jobs import Job
from bayesicl.engine.methods.elimination import residues
from bayesicl.engine.methods.elimination.passes import run_passes
from bayesicl.engine.methods.elimination.program import Program, assemble
from bayesicl.engine.methods.elimination.residues import LANES, ROW_BYTES
from bayesicl.engine.methods.elimination.tree import NONE, grow
from bayesicl.engine.native.layout import Factors, lay_out
from bayesicl.engine.native.threads import Stop, in_background, share_out, workers_for
from bayesicl.errors import Refused
from bayesicl.limits import Budget, Meter, part

_CACHE_BYTES = 1 << 21
_PRICE_OF_CACHE = 1.25
_MOST_FIXED = 40
_NO_QUERY = Factor((), (), 0, b"\0")


def solve(job: Job, order: Sequence[int], space: float, budget: Budget, meter: Meter) -> list[int]:
    """The answer to the job, with tables of at most `space` bytes for the first thread."""
    factors = lay_out([*job.errors, *(job.queries or [_NO_QUERY])])

    def prepare(stop: Stop | None = None) -> tuple[Program, list[int]]:
        return _program_within(space, factors, len(job.errors), np.array(order, np.int64))

    if assemble.overloads:
        program, fixed = prepare()
    else:
        ((program, fixed),) = in_background([prepare], lambda: meter(0))
    basis = residues.basis_of(residues.needed(job.output_bits))
    lanes, held = _lanes(job, basis), np.array(fixed, np.int64)

    def start(stop: Stop) -> tuple[Callable[[int, int], None], NDArray[np.float64]]:
        tally = np.zeros((1 + len(job.queries), lanes.shape[1]))
        arena, flag = _aligned(program.rows * LANES), np.frombuffer(stop, np.uint8)
        return lambda first, last: run_passes(
            factors, program, held, job.bits, lanes, first, last, arena, tally, flag
        ), tally

    units, count = lanes.shape[1] // LANES << len(fixed), len(basis.moduli)
    seconds = units * program.products * costs.RESIDUE_PRODUCT
    share = seconds / (seconds + residues.seconds(count, job.outputs))
    each = program.rows * ROW_BYTES + 16 * (1 + len(job.queries)) * lanes.shape[1] + 8 * job.bits
    workers = workers_for(seconds, units, budget, each, space - each)
    compiled = bool(run_passes.overloads)
    tallies = share_out(start, units, workers, seconds, part(meter, 0, share), compiled)
    total = np.sum([tally[:, : len(job.prefixes) * count].astype(np.int64) for tally in tallies], 0)
    answer = basis.recover(total.reshape(-1, count).tolist(), part(meter, share, 1 - share))
    unread = job.bits - np.count_nonzero(np.bincount(factors.reads))
    return [number << int(unread) for number in answer]


def _program_within(
    space: float, factors: Factors, errors: int, order: NDArray[np.int64]
) -> tuple[Program, list[int]]:
    """Bits are fixed until the tables fit the space, and then while that is nearly free and the
    tables do not fit the processor's cache."""
    tree, is_fixed = grow(factors, order), np.zeros(len(order), np.int64)
    fixed: list[int] = []
    best, least = None, 0.0
    while True:
        program: Program = assemble(factors, errors, tree, is_fixed)
        products, size = program.products * 2 ** len(fixed), program.rows * ROW_BYTES
        if best is not None and products > _PRICE_OF_CACHE * least:
            return best
        if size <= space:
            best, least = (program, list(fixed)), least or products
        if size <= min(space, _CACHE_BYTES) or program.busiest == NONE or len(fixed) == _MOST_FIXED:
            if best is None:
                raise Refused("the tables do not fit; raise --memory (in Python, Options.memory)")
            return best
        fixed.append(program.busiest)
        is_fixed[program.busiest] = 1


def _lanes(job: Job, basis: residues.Basis) -> NDArray[np.float64]:
    """A column for each prefix and modulus, and some again to fill the last vector."""
    count = len(basis.moduli)
    used = len(job.prefixes) * count
    lane = np.arange(ceil(used / LANES) * LANES) % used
    columns = np.array([basis.moduli, *map(basis.reduce, job.weights)], np.float64)
    lanes = np.empty((4, len(lane)))
    lanes[:3], lanes[3] = columns[:, lane % count], job.first + lane // count
    return lanes


def _aligned(length: int) -> NDArray[np.float64]:
    """An array whose rows each fill one line of the cache."""
    padded = np.empty(length + LANES)
    skip = -padded.ctypes.data % ROW_BYTES // 8
    return padded[skip : skip + length]
