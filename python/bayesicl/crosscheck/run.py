"""Runs checks on instances, and keeps the first failure of each."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from bayesicl.errors import InvalidInput
from bayesicl.steps import Instance
from bayesicl.steps.registry import Check


@dataclass(frozen=True)
class Failure:
    """A comparison that did not hold, in words, and the instance that shows it."""

    problem: str
    instance: Instance


@dataclass
class Tally:
    """What one check found. It made no comparison if it applied to none of the instances."""

    comparisons: int = 0
    failure: Failure | None = None

    def _add(self, check: Check, instance: Instance) -> None:
        try:
            for comparison in check(instance):
                self.comparisons += 1
                if not comparison.holds:
                    self.failure = Failure(str(comparison), instance)
                    return
        except (InvalidInput, ArithmeticError, LookupError) as error:
            # The instance is valid, so a value that the claim speaks of has to exist.
            self.failure = Failure(f"a side is undefined: {error!r}", instance)


def tally(
    checks: Mapping[str, Check],
    instances: Iterable[Instance],
    report: Callable[[int], object] = lambda done: None,
) -> dict[str, Tally]:
    """Run each check on each instance. `report` hears how many such runs are done.

    >>> from bayesicl.steps import CHECKS, worked_instance
    >>> tally({"halving": CHECKS["thm:risk/3"]}, [worked_instance()])
    {'halving': Tally(comparisons=4, failure=None)}
    """
    tallies = {name: Tally() for name in checks}
    runs = ((instance, name) for instance in instances for name in checks)
    for done, (instance, name) in enumerate(runs, start=1):
        if tallies[name].failure is None:
            tallies[name]._add(checks[name], instance)
        report(done)
    return tallies
