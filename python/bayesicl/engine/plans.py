"""Plans: work that has been costed and not yet done."""

from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import NamedTuple, TypeVar

from bayesicl.errors import Refused
from bayesicl.limits import Budget, loading_bytes
from bayesicl.plans import Plan
from bayesicl.progress import Progress, part

T = TypeVar("T")

SMALLER = "Use fewer bits or examples, or inputs that read fewer bits or nearby bits"

_NONE: frozenset[str] = frozenset()


class Room(NamedTuple):
    """What a plan may use of the job's budget. The `loaded` libraries have been paid for.

    `rival` is the time of a plan already in hand, so a slower one is of no interest.
    """

    budget: Budget
    seconds: float
    memory: float
    loaded: frozenset[str]
    method: str | None
    rival: float = inf

    @classmethod
    def of(cls, budget: Budget) -> "Room":
        """All that is left."""
        return cls(budget, budget.seconds_left, budget.memory_left, budget.loaded, budget.method)

    def less(self, seconds: float, memory: float, libraries: frozenset[str] = _NONE) -> "Room":
        """What is left after other work."""
        return Room(
            self.budget,
            self.seconds - seconds,
            self.memory - memory - loading_bytes(libraries - self.loaded),
            self.loaded | libraries,
            self.method,
            self.rival,
        )

    def peak(self, plan: Plan[T]) -> float:
        return plan.memory + loading_bytes(plan.libraries - self.loaded)

    def allows(self, seconds: float, memory: float, libraries: frozenset[str]) -> bool:
        memory += loading_bytes(libraries - self.loaded)
        return seconds <= self.seconds and memory <= self.memory

    def pulse(self) -> None:
        """Show that planning goes on."""
        self.budget.progress(0)


def best_of(plans: Iterable[Plan[T] | None], room: Room) -> Plan[T]:
    """The quickest plan that fits. Failing that, the one that asks least of the limits.

    So a refusal tells of the smallest change to them that would get the job done.
    """

    def rank(plan: Plan[T]) -> tuple[float, float]:
        if plan.fits(room):
            return 0, plan.seconds
        time = (plan.seconds - room.seconds) / room.budget.seconds
        return max(time, (room.peak(plan) - room.memory) / room.budget.memory), plan.seconds

    return min(filter(None, plans), key=rank, default=_HOPELESS)


def done(value: T, seconds: float = 0, libraries: frozenset[str] = _NONE) -> Plan[T]:
    """The plan for a value that planning has already found, in about this time."""
    return Plan(seconds, 0, lambda progress: value, libraries)


def estimate_only(seconds: float, memory: float = 0, refusal: str = "") -> Plan[T]:
    """The cost of a plan that was not worked out. It must not fit, or it would be run."""

    def run(progress: Progress) -> T:
        raise Refused("no exact method can do a job this large, whatever the limits")

    return Plan(seconds, memory, run, refusal=refusal)


_HOPELESS: Plan = estimate_only(1e300)  # type: ignore[type-arg]


def in_turn(plans: Sequence[Plan[T]]) -> Plan[list[T]]:
    """The plans one after another. The caller accounts for the memory of their results."""
    seconds = held = working = 0.0
    libraries, refusal = _NONE, ""
    for plan in plans:
        seconds, held = seconds + plan.seconds, held + plan.held
        working = max(working, plan.memory - plan.held)
        libraries, refusal = libraries | plan.libraries, refusal or plan.refusal

    def run(progress: Progress) -> list[T]:
        results = []
        before = 0.0
        for plan in plans:
            share = plan.seconds / seconds if seconds else 0
            results.append(plan.run(part(progress, before, share)))
            before += share
            progress(min(before, 1))
        return results

    return Plan(seconds, held + working, run, libraries, held, refusal)


def while_they_fit(planners: Iterable[Callable[[Room], Plan[T]]], room: Room) -> Plan[list[T]]:
    """A plan from each planner, in the room that those before it leave, until one does not fit."""
    taken = []
    for planner in planners:
        taken.append(plan := planner(room))
        if not plan.fits(room):
            break
        room = room.less(plan.seconds, plan.held, plan.libraries)
    return in_turn(taken)


def power_of_two(exponent: float) -> float:
    """2^exponent, capped far past any limit so that sums and products of costs stay finite."""
    return float(2.0 ** min(exponent, 400))


def execute(plan: Plan[T], budget: Budget, advice: str = SMALLER) -> T:
    """Charge the plan and run it, or refuse it if it is past a limit."""
    if plan.refusal:
        raise Refused(plan.refusal)
    with budget.scratch():
        what = "the best exact plan found"
        budget.charge(plan.seconds, plan.memory, libraries=plan.libraries, what=what, advice=advice)
        result = plan.run(budget.progress)
    budget.progress(1)
    return result
