"""Few fitting descriptions, or simple wide rules: sets of descriptions as OxiDD's diagrams.

No good estimate of a diagram's size exists, so it is tried within a fixed number of nodes, which
bounds its memory, and for a limited time. A trial that succeeds has done the job.
"""

from collections.abc import Callable, Iterator, Sequence
from heapq import heapify, heappop, heappush
from math import log2
from time import process_time
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from bayesicl.engine.factors import NARROW, Factor, rename
from bayesicl.engine.jobs import Job
from bayesicl.engine.methods import levels
from bayesicl.engine.options import Options
from bayesicl.engine.plans import Meter, Plan, done, silent
from bayesicl.engine.threads import Stop, in_background

if TYPE_CHECKING:
    from oxidd.bcdd import BCDDFunction

T = TypeVar("T")
Diagrams: TypeAlias = "levels.Algebra[BCDDFunction]"

MAX_BITS = 2000  # OxiDD recurses once for each bit, and crashes if the stack overflows
_SMALL = 1 << 14
_ALWAYS_WORTH_TRYING = 1 << 20
_LONG_SHOT_SECONDS = 2.0
_MAX_NODES = 1 << 31
_SECONDS_PER_NODE = 6e-7
_LIBRARY_BYTES = 8 * 10**6
_LARGEST_PROGRAM = 1 << 18


class _GivenUp(Exception):
    """The trial is too large or too slow, or the caller has gone."""


def attempt_small(job: Job, options: Options) -> Plan[list[int]] | None:
    """The finished plan, if a few milliseconds are enough."""
    if len(job.errors) > _SMALL // 16 or job.bits > 128 or not _is_possible(job, options):
        return None
    # An episode keeps the garbage of every round, and saves a count for each.
    nodes = _SMALL * (8 if len(job.prefixes) > 1 else 1)
    if job.wide and sum(map(levels.program_size, job.factors)) > nodes:
        return None
    if _LIBRARY_BYTES + nodes * node_bytes(job.bits) > options.memory:
        return None
    ordered = in_order(job, variable_order(job.bits, job.factors))
    answer = _within(nodes, job, lambda sets: levels.solve(ordered, sets, silent))
    return None if answer is None else done(answer)


def attempt(job: Job, options: Options, patience: float) -> Plan[list[int]] | None:
    """The finished plan, if the memory limit and about `patience` seconds are enough."""
    if not _is_possible(job, options):
        return None
    ordered = in_order(job, variable_order(job.bits, job.factors))
    answer = grow(
        ordered, options, patience, 0, lambda sets, meter: levels.solve(ordered, sets, meter)
    )
    return None if answer is None else done(answer)


def grow(
    job: Job,
    options: Options,
    patience: float,
    extra_node_bytes: float,
    use: Callable[[Diagrams, Meter], T],
) -> T | None:
    """What `use` gives in the first of ever larger managers that is large enough, if one is."""
    if not _is_possible(job, options):
        return None
    room = options.memory - _LIBRARY_BYTES - _program_bytes(job)
    most = min(room / (node_bytes(job.bits) + extra_node_bytes), patience / _SECONDS_PER_NODE)
    if most > _ALWAYS_WORTH_TRYING and _guess_of_size(job) > log2(most) + 4:
        most, patience = _ALWAYS_WORTH_TRYING, min(patience, _LONG_SHOT_SECONDS)
    waiting = options.progress or silent

    def trials(stop: Stop) -> T | None:
        deadline = process_time() + patience

        def check(fraction: float) -> None:
            if stop[0] or process_time() > deadline:
                raise _GivenUp

        for nodes in _capacities(int(min(most, _MAX_NODES))):
            result = _within(nodes, job, lambda sets: use(sets, check))
            if result is not None or stop[0] or process_time() > deadline:
                return result
        return None

    return in_background([trials], lambda: waiting(0))[0]


def node_bytes(bits: int) -> float:
    """A bound on the memory for each node: itself, the unique table, the cache and its count."""
    return 180 + bits / 4


def variable_order(bits: int, factors: Sequence[Factor]) -> list[int]:
    """The bits from the top of the diagram down. Each is the one most tied to those below it."""
    neighbours: list[list[int]] = [[] for _ in range(bits)]
    for factor in factors:
        if len(factor.reads) <= NARROW:
            for bit in factor.reads:
                neighbours[bit] += factor.reads
    # The fraction breaks ties in favour of the bits that are read most.
    scores = [1 / (2 + len(others)) for others in neighbours]
    heap = [(score, bit) for bit, score in enumerate(scores)]
    heapify(heap)
    placed: dict[int, None] = {}
    while len(placed) < bits:
        _, bit = heappop(heap)
        if bit not in placed:
            placed[bit] = None
            for other in neighbours[bit]:
                if other not in placed:
                    scores[other] -= 1
                    heappush(heap, (scores[other], other))
    return list(reversed(placed))


def in_order(job: Job, order: Sequence[int]) -> Job:
    """The job with the bits numbered in this order, and its context built from the bottom up."""
    names = {bit: level for level, bit in enumerate(order)}
    errors = [rename(factor, names) for factor in job.errors]
    context = sorted(errors[: job.first], key=lambda factor: -min(factor.reads, default=0))
    queries = [rename(factor, names) for factor in job.queries]
    return Job(job.bits, context + errors[job.first :], job.weights, job.first, queries)


def _program_bytes(job: Job) -> float:
    return 400 * max(map(levels.program_size, job.factors), default=0)


def _is_possible(job: Job, options: Options) -> bool:
    most = min(400 * _LARGEST_PROGRAM, options.memory / 2)
    return job.bits <= MAX_BITS and _program_bytes(job) <= most


def _capacities(most: int) -> Iterator[int]:
    nodes = 8 * _SMALL
    while 2 * nodes < most:
        yield nodes
        nodes *= 8
    if most >= _SMALL:
        yield most


def _within(nodes: int, job: Job, use: Callable[[Diagrams], T]) -> T | None:
    from oxidd.bcdd import BCDDFunction, BCDDManager
    from oxidd.util import DDMemoryError

    def wary_meet(space: BCDDFunction, rule: BCDDFunction) -> BCDDFunction:
        # An operation cannot be stopped, and can take exponential time once the pairs of nodes
        # that it visits overflow its cache.
        if space.node_count() * (rule.node_count() / job.bits) > nodes:
            raise _GivenUp
        return space & rule

    wide = job.wide
    manager = BCDDManager(nodes, nodes // (1 if wide else 4 if nodes > 8 * _SMALL else 16), 1)
    try:
        return use(
            levels.Algebra(
                manager.false(),
                manager.true(),
                [manager.var(bit) for bit in manager.add_vars(job.bits)],
                BCDDFunction.ite,
                wary_meet if wide else BCDDFunction.__and__,
                lambda space: space.sat_count(job.bits),
            )
        )
    except (DDMemoryError, _GivenUp):
        return None


def _guess_of_size(job: Job) -> float:
    """log₂ of the widest level, if the examples were independent of one another."""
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
    return widest
