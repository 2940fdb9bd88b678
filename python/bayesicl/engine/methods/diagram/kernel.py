"""One trial of a diagram within a fixed number of nodes, with its work counted and not timed."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from bayesicl import costs
from bayesicl.engine.jobs import Job
from bayesicl.engine.methods import levels
from bayesicl.engine.methods.diagram.manager import with_manager
from bayesicl.progress import Progress, silent

if TYPE_CHECKING:
    from oxidd.bcdd import BCDDFunction, BCDDManager

T = TypeVar("T")
Diagrams: TypeAlias = "levels.Algebra[BCDDFunction]"
Solver: TypeAlias = Callable[[Job, Diagrams, Progress], T]

QUICK_NODES = 1 << 17
"""A manager of at most these many nodes is full within a moment."""


def trial(
    job: Job, solve: Solver[T], nodes: int, patience: float, progress: Progress = silent
) -> tuple[T | None, float]:
    """Give `solve` the sets of a new manager, and return its result with the estimated seconds.

    The result is None if the nodes did not suffice, or if those seconds went past `patience`.
    """
    cache_entries = nodes // (1 if job.wide else 4 if nodes > QUICK_NODES else 16)
    return with_manager(nodes, cache_entries, partial(_try, job, solve, nodes, patience, progress))


def _try(
    job: Job,
    solve: Solver[T],
    nodes: int,
    patience: float,
    progress: Progress,
    manager: "BCDDManager",
) -> tuple[T | None, float]:
    from oxidd.bcdd import BCDDFunction
    from oxidd.util import DDMemoryError

    wide, most = job.wide, 0.9 * nodes
    seconds, live, collect_at, collections = 0.0, 0, most / 2, manager.gc_count()

    def watch() -> None:
        """Count the work done so far, and collect the garbage at steps that the job fixes.

        OxiDD's own collector starts in another thread when a manager is nearly full, and then
        whether the nodes suffice is a race. So a trial that comes near to that has failed.
        """
        nonlocal seconds, live, collect_at, collections
        before, live = live, manager.num_inner_nodes()
        if live > most or manager.gc_count() != collections:
            raise DDMemoryError
        seconds += costs.DIAGRAM_NODE * (live - before) + costs.DIAGRAM_VISIT * live
        if live > collect_at:
            manager.gc()
            live, collections = manager.num_inner_nodes(), manager.gc_count()
            collect_at = (live + most) / 2
        if live > 0.9 * most or seconds > patience:
            raise DDMemoryError

    def watched_meet(space: BCDDFunction, rule: BCDDFunction) -> BCDDFunction:
        # An operation can take exponential time once the pairs of nodes that it visits overflow
        # its cache.
        if wide and space.node_count() * (rule.node_count() / job.bits) > nodes:
            raise DDMemoryError
        met = space & rule
        watch()
        return met

    def size(space: BCDDFunction) -> int:
        watch()
        return space.sat_count(job.bits)

    meet = watched_meet if wide or nodes > QUICK_NODES else BCDDFunction.__and__
    try:
        ones = [manager.var(bit) for bit in manager.add_vars(job.bits)]
        sets = levels.Algebra(manager.false(), manager.true(), ones, BCDDFunction.ite, meet, size)
        return solve(job, sets, progress), seconds
    except DDMemoryError:
        return None, seconds
