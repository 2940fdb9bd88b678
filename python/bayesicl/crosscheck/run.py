"""Runs checks on many instances, and sums up what each check found."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from bayesicl.errors import InvalidInput
from bayesicl.lean.oracle import OracleError
from bayesicl.progress import Progress, silent
from bayesicl.steps import Comparison, Instance
from bayesicl.steps.registry import Check, evaluate


@dataclass(frozen=True)
class Failure:
    """A comparison that did not hold, in words, and the instance that shows it."""

    problem: str
    instance: Instance


@dataclass
class Tally:
    """What one check found on some instances. It stops at the first failure."""

    comparisons: int = 0
    failure: Failure | None = None
    examples: list[Comparison] = field(default_factory=list, repr=False)
    """Both sides of each part of the claim, on the first instance to which the check applied."""
    skipped: str = field(default="", repr=False)
    """Why the check did not apply to the last instance, if it did not."""

    @property
    def status(self) -> str:
        """One of "passed", "failed" and "not run"."""
        return "failed" if self.failure else "passed" if self.comparisons else "not run"

    def add(self, check: Check, instance: Instance) -> None:
        """Run the check on one more instance."""
        try:
            result = evaluate("", check, instance)
            false = [comparison for comparison in result.comparisons if not comparison.holds]
        except (InvalidInput, OracleError, ArithmeticError, LookupError) as error:
            # The instance is valid, so every value that the claim speaks of has to exist.
            self.failure = Failure(f"a side is undefined: {error!r}", instance)
            return
        self.comparisons += len(result.comparisons)
        self.examples = false[:1] or self.examples or result.examples()
        self.skipped = result.skipped
        self.failure = Failure(str(false[0]), instance) if false else None


def tally(
    checks: Mapping[str, Check], instances: Iterable[Instance], progress: Progress = silent
) -> dict[str, Tally]:
    """Run each check on each instance, and call `progress` with the number of runs that are done.

    >>> from bayesicl.steps import CHECKS, worked_instance
    >>> tally({"halving": CHECKS["thm:risk/3"]}, [worked_instance()])
    {'halving': Tally(comparisons=4, failure=None)}
    """
    tallies = {name: Tally() for name in checks}
    runs = ((instance, name) for instance in instances for name in checks)
    for done, (instance, name) in enumerate(runs, start=1):
        if tallies[name].failure is None:
            tallies[name].add(checks[name], instance)
        progress(done)
    return tallies
