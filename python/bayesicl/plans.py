"""Plans: work whose cost has been estimated, and which has not yet been done."""

from collections.abc import Callable, Iterable
from math import inf
from typing import Any, Generic, NamedTuple, TypeVar

from bayesicl.errors import Refused
from bayesicl.limits import NO_LIBRARIES, Budget
from bayesicl.progress import Progress, part

T = TypeVar("T")
U = TypeVar("U")

SMALLER = "Use fewer bits or examples, or inputs that read fewer bits or nearby bits"


class Plan(NamedTuple, Generic[T]):
    """A function `run`, with an estimate of its seconds on one core and a bound on its bytes.

    `run` takes a `Progress`. The memory of the `libraries` that it loads comes on top. The figures
    depend on the job and its options alone.
    """

    seconds: float
    memory: float
    run: Callable[..., T]
    libraries: frozenset[str] = NO_LIBRARIES

    def fits(self, budget: Budget) -> bool:
        """Whether the budget has enough time and memory left for this plan."""
        return budget.allows(self.seconds, self.memory, self.libraries)

    def then(
        self, finish: Callable[[T, Progress], U], seconds: float = 0, memory: float = 0
    ) -> "Plan[U]":
        """Return this plan followed by a last step, which has the given cost."""
        total = self.seconds + seconds

        def run(progress: Progress) -> U:
            share = self.seconds / total if total else 1
            return finish(self.run(part(progress, 0, share)), part(progress, share, 1 - share))

        return Plan(total, self.memory + memory, run, self.libraries)


def done(value: T, seconds: float = 0, libraries: frozenset[str] = NO_LIBRARIES) -> Plan[T]:
    """Return the plan for a value that planning has already found, in about this time."""
    return Plan(seconds, 0, lambda progress: value, libraries)


def estimate_only(
    seconds: float, memory: float = 0, libraries: frozenset[str] = NO_LIBRARIES
) -> Plan[Any]:
    """Return the cost of a plan that was not worked out, since it is past a limit or has lost."""

    def run(progress: Progress) -> None:
        raise Refused("no exact method can do a job this large, whatever the limits")

    return Plan(seconds, memory, run, libraries)


HOPELESS = estimate_only(1e300)


def best_of(plans: Iterable[Plan[T] | None], budget: Budget) -> Plan[T]:
    """Return the quickest plan that fits or, if none does, the one least far past the limits.

    A refusal then tells of the smallest change to the limits that would get the job done.
    """

    def rank(plan: Plan[T]) -> tuple[float, float]:
        if plan.fits(budget):
            return 0, plan.seconds
        rest = budget.after(plan.seconds, plan.memory, plan.libraries)
        return max(rest.spent / rest.seconds, rest.held / rest.memory), plan.seconds

    return min(filter(None, plans), key=rank, default=HOPELESS)


def in_turn(
    planner: Callable[[U, Budget], Plan[T]],
    items: Iterable[U],
    budget: Budget,
    rival: float = inf,
    held: float = 0,
) -> Plan[list[T]]:
    """Plan each item within what the earlier ones leave, and return the plan for all the results.

    Planning stops as soon as they are past a limit, or take more seconds than the `rival`. Each
    plan holds `held` bytes while the others run. The caller accounts for the results' memory.
    """
    plans: list[Plan[T]] = []
    seconds = peak = memory = 0.0
    libraries = NO_LIBRARIES
    for item in items:
        waiting = (len(plans) + 1) * held
        plans.append(plan := planner(item, budget.after(seconds, waiting, libraries)))
        seconds, peak = seconds + plan.seconds, max(peak, plan.memory)
        memory, libraries = peak + waiting, libraries | plan.libraries
        if seconds > rival or not budget.allows(seconds, memory, libraries):
            return estimate_only(seconds, memory, libraries)
        budget.progress(0)

    def run(progress: Progress) -> list[T]:
        results, before = [], 0.0
        for plan in plans:
            share = plan.seconds / (seconds or 1)
            results.append(plan.run(part(progress, before, share)))
            progress(min(before := before + share, 1))
        return results

    return Plan(seconds, memory, run, libraries)


def execute(plan: Plan[T], budget: Budget) -> T:
    """Charge the plan and run it, or refuse it if it is past a limit."""
    what = "the best exact plan found"
    budget.charge(plan.seconds, plan.memory, libraries=plan.libraries, what=what, advice=SMALLER)
    result = plan.run(budget.progress)
    budget.progress(1)
    return result


def power_of_two(exponent: float) -> float:
    """Return 2^exponent, capped far past any limit so that products of costs stay finite."""
    return float(2.0 ** min(exponent, 400))
