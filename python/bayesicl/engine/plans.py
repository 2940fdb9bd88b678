"""Plans: work that has been costed and not yet done."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from bayesicl.engine.options import Options
from bayesicl.errors import Refused

T = TypeVar("T")
U = TypeVar("U")

Meter: TypeAlias = Callable[[float], None]
"""Called with the fraction of a plan that is done."""

SMALLER = "Use fewer bits or examples, or inputs that read fewer bits or nearby bits"


@dataclass(frozen=True)
class Plan(Generic[T]):
    """`seconds` estimates the time of `run` on one core, and `memory` bounds its peak in bytes.

    `held` is the part of that memory which the plan takes up even while another plan runs.
    """

    seconds: float
    memory: float
    run: Callable[[Meter], T]
    held: float = 0

    def then(self, finish: Callable[[T], U], seconds: float = 0, memory: float = 0) -> "Plan[U]":
        """This plan followed by a last step, which has the given cost."""
        return Plan(
            self.seconds + seconds,
            self.memory + memory,
            lambda meter: finish(self.run(meter)),
            self.held,
        )

    def holding(self, memory: float) -> "Plan[T]":
        """This plan, with more memory that it takes up from now on."""
        return Plan(self.seconds, self.memory + memory, self.run, self.held + memory)

    def rank(self, options: Options) -> tuple[bool, float]:
        """Less is better: a plan that fits in memory comes first, and then a quick one."""
        return self.memory > options.memory, self.seconds

    def fits(self, options: Options) -> bool:
        """Whether the plan keeps both limits."""
        return self.memory <= options.memory and self.seconds <= options.seconds


def done(value: T) -> Plan[T]:
    """The plan for a value that is already known."""
    return Plan(0, 0, lambda meter: value)


def estimate_only(seconds: float, memory: float) -> Plan[T]:
    """The cost of a plan that is past the limits, and so was not worked out."""

    def run(meter: Meter) -> T:
        raise Refused("no exact method can do a job this large, whatever the limits")

    return Plan(seconds, memory, run)


def in_turn(plans: Sequence[Plan[T]]) -> Plan[list[T]]:
    """The plans one after another. The caller accounts for the memory of their results."""
    seconds = sum([plan.seconds for plan in plans])

    def run(meter: Meter) -> list[T]:
        results = []
        before = 0.0
        for plan in plans:
            share = plan.seconds / seconds if seconds else 0
            results.append(plan.run(part(meter, before, share)))
            before += share
            meter(min(before, 1))
        return results

    held = sum([plan.held for plan in plans])
    working = max([plan.memory - plan.held for plan in plans], default=0)
    return Plan(seconds, held + working, run, held)


def while_they_fit(plans: Iterable[Plan[T]], options: Options) -> Plan[list[T]]:
    """The plans in turn. No more are asked for once those so far are past a limit."""
    taken = []
    seconds = held = 0.0
    for plan in plans:
        taken.append(plan)
        seconds += plan.seconds
        if seconds > options.seconds or held + plan.memory > options.memory:
            break
        held += plan.held
    return in_turn(taken)


def part(meter: Meter, before: float, share: float) -> Meter:
    """The meter for a part of the work that starts at `before` and makes up `share` of it."""
    return lambda fraction: meter(min(before + share * fraction, 1))


def silent(fraction: float) -> None:
    """The meter that shows nothing."""


def power_of_two(exponent: float) -> float:
    """2^exponent, capped far past any limit so that sums and products of costs stay finite."""
    return float(2.0 ** min(exponent, 400))


def execute(plan: Plan[T], options: Options) -> T:
    """Run the plan, or refuse it if it is past a limit."""
    require(plan.seconds, plan.memory, options)
    options.budget.charge(plan.seconds)
    return plan.run(options.progress or silent)


def require(seconds: float, memory: float, options: Options, smaller: str = SMALLER) -> None:
    """Refuse work whose estimate is past a limit, and say what to change."""
    budget = options.budget
    taken = budget.memory_left - options.memory
    budget.require(seconds, memory + taken, what="the best exact plan found", advice=smaller)
