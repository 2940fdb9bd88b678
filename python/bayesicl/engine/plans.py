"""Plans: work that has been costed and not yet done."""

from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import Generic, NamedTuple, TypeVar

from bayesicl.errors import Refused
from bayesicl.limits import Budget, Meter, loading_bytes, part

T = TypeVar("T")
U = TypeVar("U")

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

    def pulse(self) -> None:
        """Show that planning goes on."""
        self.budget.meter(0)


class Plan(NamedTuple, Generic[T]):
    """`seconds` estimates the time of `run` on one core, and `memory` bounds its peak in bytes.

    `held` is the part of that memory which the plan takes up even while another plan runs. The
    `libraries` that it uses come on top. All depend on the job and its options alone.
    """

    seconds: float
    memory: float
    run: Callable[[Meter], T]
    libraries: frozenset[str] = _NONE
    held: float = 0
    refusal: str = ""

    def then(
        self,
        finish: Callable[[T, Meter], U],
        seconds: float = 0,
        memory: float = 0,
        libraries: frozenset[str] = _NONE,
    ) -> "Plan[U]":
        """This plan followed by a last step, which has the given cost."""
        whole = self.seconds + seconds

        def run(meter: Meter) -> U:
            share = self.seconds / whole if whole else 1
            return finish(self.run(part(meter, 0, share)), part(meter, share, 1 - share))

        needed = self.libraries | libraries
        return Plan(whole, self.memory + memory, run, needed, self.held, self.refusal)

    def holding(self, memory: float) -> "Plan[T]":
        """This plan, with more memory that it takes up from now on."""
        return self._replace(memory=self.memory + memory, held=self.held + memory)

    def peak(self, room: Room) -> float:
        """The memory, with that of the libraries not yet paid for."""
        return self.memory + loading_bytes(self.libraries - room.loaded)

    def fits(self, room: Room) -> bool:
        """Whether the plan keeps both limits."""
        return self.seconds <= room.seconds and self.peak(room) <= room.memory


def best_of(plans: Iterable[Plan[T] | None], room: Room) -> Plan[T]:
    """The quickest plan that fits. Failing that, the one that asks least of the limits.

    So a refusal tells of the smallest change to them that would get the job done.
    """

    def rank(plan: Plan[T]) -> tuple[float, float]:
        if plan.fits(room):
            return 0, plan.seconds
        time = (plan.seconds - room.seconds) / room.budget.seconds
        return max(time, (plan.peak(room) - room.memory) / room.budget.memory), plan.seconds

    return min(filter(None, plans), key=rank, default=_HOPELESS)


def done(value: T, seconds: float = 0, libraries: frozenset[str] = _NONE) -> Plan[T]:
    """The plan for a value that planning has already found, in about this time."""
    return Plan(seconds, 0, lambda meter: value, libraries)


def estimate_only(seconds: float, memory: float = 0, refusal: str = "") -> Plan[T]:
    """The cost of a plan that was not worked out. It must not fit, or it would be run."""

    def run(meter: Meter) -> T:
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

    def run(meter: Meter) -> list[T]:
        results = []
        before = 0.0
        for plan in plans:
            share = plan.seconds / seconds if seconds else 0
            results.append(plan.run(part(meter, before, share)))
            before += share
            meter(min(before, 1))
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
        result = plan.run(budget.meter)
    budget.meter(1)
    return result
