"""Each step's Python check, run on the worked instance."""

import inspect
from dataclasses import dataclass

from bayesicl import steps
from bayesicl.errors import CheckFailed


@dataclass(frozen=True)
class WorkedCheck:
    """A check that held: its function, how many comparisons it made, and a few of them."""

    name: str
    source: str
    count: int
    examples: list[steps.Comparison]


def run_checks(instance: steps.Instance) -> dict[str, WorkedCheck]:
    """All checks by step id. Raises CheckFailed rather than print a false comparison."""
    worked = {}
    for step, check in steps.CHECKS.items():
        result = steps.run_check(step, instance)
        for comparison in result.comparisons:
            if not comparison.holds:
                raise CheckFailed(f"{step} fails on the worked instance: {comparison}")
        name = f"{check.__module__}.{check.__name__}"
        source = inspect.getsource(check)
        worked[step] = WorkedCheck(name, source, len(result.comparisons), result.examples())
    return worked
