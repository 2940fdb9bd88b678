"""Runs one function on many episodes, within one budget, in this process or in workers."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import TypeVar

from bayesicl import costs
from bayesicl.baseline.workers import pool_of, spread
from bayesicl.errors import BayesiclError, Impossible, InvalidInput, Refused, TooSlow
from bayesicl.limits import DEFAULT_MEMORY, Budget, Limits
from bayesicl.progress import Progress, chosen_progress, part, silent
from bayesicl.sources.protocol import FEWER, Cost, Source

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_EPISODES = 10_000_000

_PROCESS_BYTES = 120 * 10**6
# Enough for Numba and its kernels, without which a worker would be slower than none.
_LEAST_BYTES_FOR_A_WORKER = 400 * 10**6
# The time of the episodes to come is projected as if this many more had taken none, so that one
# hard episode at the start does not get the job refused.
_FREE_EPISODES = 3


class Batch:
    """The budget and the workers of one job over many episodes.

    A memory limit that is given covers all the workers on this machine, so fewer may be started
    than were asked for. The default limit holds for each worker, as does any limit on a cluster.
    """

    def __init__(
        self, options: Limits, workers: int | None = 1, progress: Progress | bool | None = None
    ) -> None:
        self._workers, self._cluster = pool_of(workers)
        here = 1 if self._cluster else self._workers
        self.budget = Budget.of(options, memory=DEFAULT_MEMORY * here)
        self.budget.progress = chosen_progress(progress, self.budget.progress)
        self._advice: Callable[[], str] = lambda: FEWER

    def cost(self, source: Source, length: int, count: int) -> Cost:
        """Return the cost of one episode. If `count` of them are past a limit, refuse the job."""
        self._advice = partial(source.advice, length, count, self.budget)
        each = Cost(*source.cost(length, self.budget))
        self._require(count * (each.seconds + costs.EPISODE), each.memory, count)
        return each

    def _require(self, seconds: float, memory: float, count: int) -> None:
        if not self.budget.allows(seconds, memory):  # The advice may take a while to work out.
            what = f"the job of {count:,} episode{'s' * (count != 1)}"
            self.budget.require(seconds, memory, what=what, advice=self._advice())

    def run_one(self, function: Callable[[Item, Budget], Result], item: Item) -> Result:
        """Return `function(item, budget)`, in this process. This has less overhead than `run`."""
        result, seconds = _attempt(function, self.budget, 1, 0, item)
        if isinstance(result, BayesiclError):
            raise result
        self.budget.spent += seconds
        self.budget.progress(1)
        return result

    def run(
        self,
        function: Callable[[Item, Budget], Result],
        items: Iterable[Item],
        count: int,
        each: Cost,
    ) -> Iterator[Result]:
        """Yield `function(item, budget)` for each of the `count` items, in order.

        `each` is the typical cost of one call. A call counts for that, or for what it charges if
        that is more. The job is refused as soon as it looks set to pass a limit. The function must
        pickle. Neither the results nor a refusal depend on the number of workers.
        """
        budget, workers = self.budget, self._workers
        self._require(count * each.seconds, each.memory, count)
        if workers > 1 and not self._cluster:
            share = _PROCESS_BYTES + max(_LEAST_BYTES_FOR_A_WORKER, each.memory)
            workers = min(workers, count, int(budget.memory_left // share))
        if workers > 1 or self._cluster:
            others = budget.memory_left * (workers - 1) / workers + _PROCESS_BYTES
            own = budget.after(memory=0 if self._cluster else others)
            own.threads, own.progress = own.threads or 1, silent
            outcomes = spread(partial(_attempt, function, own, count), enumerate(items), workers)
        else:
            outcomes = (_attempt(function, budget, count, *call) for call in enumerate(items))
        spent = 0.0
        with closing(outcomes):
            for done, (result, seconds) in enumerate(outcomes, start=1):
                if isinstance(result, BayesiclError):
                    raise result
                spent += max(seconds, each.seconds)
                if not budget.allows(spent + (count - done) * spent / (done + _FREE_EPISODES)):
                    self._require(spent * count / done, 0, count)
                budget.progress(done / count)
                yield result
        budget.spent += spent


def _attempt(
    function: Callable[[Item, Budget], Result], shared: Budget, count: int, number: int, item: Item
) -> tuple[Result | BayesiclError, float]:
    """Return the result and the seconds charged. An error is returned too, to keep its turn."""
    budget, where = shared.after(), f"episode {number}"
    budget.progress = part(budget.progress, number / count, 1 / count)
    if number == 0 and count > 1 + _FREE_EPISODES:
        # Past this the projection would refuse the job, but only after the work was done.
        budget.seconds = budget.spent + budget.seconds_left * (1 + _FREE_EPISODES) / count
    try:
        return function(item, budget), budget.spent - shared.spent
    except Impossible as error:
        where += f", position {error.position} (counting from 0)"
        cause = error.message or "no task of the source can give the examples up to there"
        return Impossible(error.position, f"{where}: {cause}"), 0
    except (InvalidInput, Refused) as error:
        if isinstance(error, TooSlow) and budget.seconds < shared.seconds:
            where += f", which may take {1 + _FREE_EPISODES}/{count} of the time limit"
        return (Refused if isinstance(error, Refused) else InvalidInput)(f"{where}: {error}"), 0
