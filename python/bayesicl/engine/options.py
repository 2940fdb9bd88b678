"""What is left of a job's budget, as the methods see it."""

from dataclasses import dataclass

from bayesicl.limits import Budget, Limits, Meter


@dataclass(frozen=True)
class Options:
    """The limits that a plan must keep."""

    budget: Budget
    memory: int
    seconds: float
    cores: int
    progress: Meter | None
    method: str | None


def left_of(options: Limits) -> Options:
    """What the engine may use."""
    b = Budget.of(options)
    return Options(b, int(b.memory_left), b.seconds_left, b.cores, b.meter, b.method)
