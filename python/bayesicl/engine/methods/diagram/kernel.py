"""One trial of a diagram within a fixed number of nodes, with its work counted and not timed."""

from collections.abc import Callable
from enum import Enum
from functools import partial
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeAlias, TypeVar

from bayesicl import costs
from bayesicl.engine.jobs import Job
from bayesicl.engine.methods import levels
from bayesicl.engine.methods.diagram.manager import with_manager
from bayesicl.progress import Progress, silent

if TYPE_CHECKING:
    from oxidd.bcdd import BCDDFunction, BCDDManager

T = TypeVar("T")
Diagrams: TypeAlias = "levels.Algebra[BCDDFunction]"
Use: TypeAlias = Callable[[Job, Diagrams, Progress], T]

QUICK_NODES = 1 << 17
"""A manager of at most these many nodes is full within a moment."""


class Lack(Enum):
    """Why a trial failed."""

    NODES = 0
    TIME = 1


class Trial(NamedTuple, Generic[T]):
    """What a trial found or lacked, and an estimate of the time that it took."""

    found: T | Lack
    seconds: float


class _GivenUp(Exception):
    pass


def trial(
    job: Job, use: Use[T], nodes: int, patience: float, progress: Progress = silent
) -> Trial[T]:
    """Give `use` the sets of a new manager."""
    cache_entries = nodes // (1 if job.wide else 4 if nodes > QUICK_NODES else 16)
    return with_manager(nodes, cache_entries, partial(_try, job, use, nodes, patience, progress))


def _try(
    job: Job, use: Use[T], nodes: int, patience: float, progress: Progress, manager: "BCDDManager"
) -> Trial[T]:
    from oxidd.bcdd import BCDDFunction
    from oxidd.util import DDMemoryError

    wide = job.wide
    try:
        ones = [manager.var(bit) for bit in manager.add_vars(job.bits)]
    except DDMemoryError:
        return Trial(Lack.NODES, 0)
    watch = _Watch(manager, nodes, patience)

    def watched_meet(space: BCDDFunction, rule: BCDDFunction) -> BCDDFunction:
        # An operation can take exponential time once the pairs of nodes that it visits overflow
        # its cache.
        if wide and space.node_count() * (rule.node_count() / job.bits) > nodes:
            raise _GivenUp(Lack.NODES)
        met = space & rule
        watch.look()
        return met

    def watched_count(space: BCDDFunction) -> int:
        watch.look()
        return space.sat_count(job.bits)

    meet = watched_meet if wide or nodes > QUICK_NODES else BCDDFunction.__and__
    operations = meet, watched_count
    sets = levels.Algebra(manager.false(), manager.true(), ones, BCDDFunction.ite, *operations)
    try:
        found = use(job, sets, progress)
        watch.count()
        return Trial(found, watch.seconds)
    except DDMemoryError:
        return Trial(Lack.NODES, watch.seconds)
    except _GivenUp as given_up:
        return Trial(given_up.args[0], watch.seconds)


class _Watch:
    """Counts the work done in a manager, and collects its garbage at steps that the job fixes.

    OxiDD's own collector starts in another thread when a manager is nearly full, and then whether
    the nodes suffice is a race. So a trial that comes near to that has failed, whoever wins.
    """

    def __init__(self, manager: "BCDDManager", nodes: int, patience: float) -> None:
        self.manager, self.most, self.patience = manager, 0.9 * nodes, patience
        self.collections, self.threshold = manager.gc_count(), self.most / 2
        self.seconds, self.live = 0.0, 0

    def count(self) -> None:
        made = self.manager.num_inner_nodes() - self.live
        self.live += made
        if self.live > self.most or self.manager.gc_count() != self.collections:
            raise _GivenUp(Lack.NODES)
        self.seconds += costs.DIAGRAM_NODE * made + costs.DIAGRAM_VISIT * self.live
        if self.seconds > self.patience:
            raise _GivenUp(Lack.TIME)

    def look(self) -> None:
        self.count()
        if self.live > self.threshold:
            self.manager.gc()
            self.live, self.collections = self.manager.num_inner_nodes(), self.manager.gc_count()
            self.threshold = (self.live + self.most) / 2
            if self.live > 0.9 * self.most:
                raise _GivenUp(Lack.NODES)
