"""Runs one function on many episodes, within one budget, here or in workers."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from bayesicl import costs
from bayesicl.baseline.progress import meter_of
from bayesicl.baseline.workers import pool_of, spread
from bayesicl.errors import BayesiclError, Impossible, InvalidInput, Refused
from bayesicl.limits import DEFAULT_MEMORY, Budget, Limits, Meter, Progress, part, silent
from bayesicl.sources.protocol import FEWER, Cost, Source

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_EPISODES = 10_000_000

_FREE = Cost(0, 0)
_PROCESS_BYTES = 120 * 10**6
# Room for Numba and its kernels, without which a worker would be slower than none.
_LEAST_SHARE = 400 * 10**6
# The time of the episodes to come is projected as if this many more had taken none.
_DOUBT = 3


class Batch:
    """The limits, the workers and the progress of one job over many episodes.

    A memory limit that is given covers all the workers on this machine, so fewer may be started
    than were asked for. The default limit holds for each, as does any limit on a cluster.
    """

    def __init__(
        self, options: Limits, workers: int | None = 1, progress: Progress | bool | None = None
    ) -> None:
        self._ways, self._cluster = pool_of(workers)
        here = 1 if self._cluster else self._ways
        self.budget = Budget.of(options, memory=DEFAULT_MEMORY * here)
        self.meter = meter_of(progress, self.budget)
        self._advice: Callable[[], str] = lambda: FEWER

    def cost(self, source: Source, length: int, count: int, more: Cost = _FREE) -> Cost:
        """What each episode takes, with `more`. Refuses the job if all of them are past a limit."""
        seconds, memory = source.cost(length, self.budget)
        each = Cost(seconds + more.seconds, memory + more.memory)
        total = count * (each.seconds + costs.EPISODE)
        self._advice = partial(_advice, source, length, count, more, self.budget)
        if not self.budget.allows(total, each.memory):
            self.budget.require(total, each.memory, what=_job(count), advice=self._advice())
        return each

    @contextmanager
    def part(self, before: float, share: float) -> Iterator[None]:
        """Within this block, progress is that of a share of the job."""
        outer, self.meter = self.meter, part(self.meter, before, share)
        try:
            yield
        finally:
            self.meter = outer

    def run(
        self, work: Callable[[Item, Budget], Result], items: Iterable[Item], count: int, each: Cost
    ) -> Iterator[Result]:
        """The results in order. What they are, and what is refused, is the same for any workers."""
        budget, ways = self.budget, self._ways
        if not self._cluster:
            share = _PROCESS_BYTES + max(_LEAST_SHARE, each.memory)
            ways = max(1, min(ways, count, int(budget.memory_left // share)))
        if ways > 1 or self._cluster:
            own = budget.fork(1 if self._cluster else ways)
            own.threads = own.threads or 1
            own.held += 0 if self._cluster else _PROCESS_BYTES
            outcomes = spread(_Attempt(work, own, count), enumerate(items), ways)
        else:
            attempt, meter = _Attempt(work, budget, count), self.meter
            outcomes = (attempt(i, item, _within(meter, i, count)) for i, item in enumerate(items))
        spent = 0.0
        with closing(outcomes):
            for done, (result, seconds) in enumerate(outcomes, start=1):
                if isinstance(result, BayesiclError):
                    raise result
                spent += max(seconds, each.seconds) + costs.EPISODE
                projected = spent + (count - done) * spent / (done + _DOUBT)
                if not budget.allows(projected):
                    budget.require(spent * count / done, what=_job(count), advice=self._advice())
                self.meter(done / count)
                yield result
        budget.spent += spent


@dataclass(frozen=True, eq=False)  # Dask hashes what it calls.
class _Attempt(Generic[Item, Result]):
    work: Callable[[Item, Budget], Result]
    budget: Budget
    count: int

    def __call__(
        self, number: int, item: Item, meter: Meter = silent
    ) -> tuple[Result | BayesiclError, float]:
        """The result and the seconds charged. An error is returned, so that it keeps its turn."""
        budget, where = self.budget.fork(), f"episode {number}"
        budget.meter = meter
        if number == 0 and self.count > 1 + _DOUBT:
            # Past this the projection would refuse the job, but only after the work was done.
            budget.seconds = budget.spent + budget.seconds_left * (1 + _DOUBT) / self.count
        try:
            return self.work(item, budget), budget.spent - self.budget.spent
        except Impossible as error:
            where = f"episode {number}, position {error.position} (counting from 0)"
            cause = error.message or "no task of the source can give the examples up to there"
            return Impossible(error.position, f"{where}: {cause}"), 0
        except InvalidInput as error:
            return InvalidInput(f"episode {number}: {error}"), 0
        except Refused as error:
            if budget.seconds < self.budget.seconds and "--time-limit" in str(error):
                where += f", which may take {1 + _DOUBT}/{self.count} of the time limit"
            return Refused(f"{where}: {error}"), 0


def _advice(source: Source, length: int, count: int, more: Cost, budget: Budget) -> str:
    """The source's, for what the rest of the job leaves of the budget."""
    rest = budget.fork()
    rest.spent += count * (more.seconds + costs.EPISODE)
    rest.held += more.memory
    return source.advice(length, count, rest)


def _job(count: int) -> str:
    return f"the job of {count:,} episode{'s' * (count != 1)}"


def _within(meter: Meter, number: int, count: int) -> Meter:
    def report(fraction: float) -> None:
        if fraction < 1:
            meter((number + fraction) / count)

    return silent if meter is silent else report
