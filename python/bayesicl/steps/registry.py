"""The table from a step's id to its check, and the running of one check on one instance."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from bayesicl import spec
from bayesicl.steps.comparison import Comparison
from bayesicl.steps.instance import Instance
from bayesicl.task import Task

Check: TypeAlias = Callable[[Instance], Iterable[Comparison]]
"""A function that computes both sides of a claim, at each point of an instance where it applies."""

CHECKS: dict[str, Check] = {}

APPENDIX_RESULTS = ("lem:bayesrule", "thm:bayesalg", "cor:fromcount", "thm:risk")


class NotApplicable(Exception):
    """A check cannot be run on an instance. The message tells a reader why."""


def require(condition: object, reason: str) -> None:
    """End a check unless the instance meets a hypothesis or a limit on size."""
    if not condition:
        raise NotApplicable(reason)


def require_noise(instance: Instance) -> None:
    """End a check that assumes η > 0, if the instance has no noise."""
    require(instance.noise, "The claim assumes noise, and this task has none.")


def require_fit(task: Task) -> None:
    """End a check that assumes a version space that is not empty, if the task's is."""
    require(
        spec.version_space(task.h, task.context),
        "The claim assumes that some description fits the context, and none does.",
    )


def all_of(instance: Instance, *parts: Check) -> Iterator[Comparison]:
    """Run several checks as one, which applies if any of them does."""
    results = [evaluate("", part, instance) for part in parts]
    comparisons = [comparison for result in results for comparison in result.comparisons]
    require(comparisons, results[0].skipped)
    return iter(comparisons)


def check(name: str, table: dict[str, Check] = CHECKS) -> Callable[[Check], Check]:
    """Register a check, by default a step's. A q.e.d. step may share that of the step it ends."""

    def register(function: Check) -> Check:
        if name in table:
            raise ValueError(f"{name} has two checks")
        table[name] = function
        return function

    return register


def checks_in_order() -> dict[str, Check]:
    """Return every check, in the order of the appendix, and then those of the further results.

    >>> list(checks_in_order())[:2]
    ['lem:bayesrule/1', 'lem:bayesrule/2']
    """

    def position(step: str) -> tuple[int, str, list[int]]:
        result = re.sub(r"/[\d.]+$", "", step)
        rank = (*APPENDIX_RESULTS, result).index(result)
        return rank, result, [int(n) for n in re.findall(r"\d+", step.removeprefix(result))]

    return {step: CHECKS[step] for step in sorted(CHECKS, key=position)}


@dataclass(frozen=True)
class StepResult:
    """A step's claim on one instance.

    If the step does not apply there, `comparisons` is empty and `skipped` is a sentence on why.
    """

    step: str
    comparisons: tuple[Comparison, ...]
    skipped: str = ""

    @property
    def holds(self) -> bool:
        """Whether every comparison holds."""
        return all(comparison.holds for comparison in self.comparisons)

    def examples(self) -> list[Comparison]:
        """Return one comparison for each part of the claim: a false one, or the least trivial."""
        parts: dict[tuple[str, str, str], list[Comparison]] = {}
        for c in self.comparisons:
            parts.setdefault((c.left_label, c.relation, c.right_label), []).append(c)
        return [max(reversed(part), key=_interest) for part in parts.values()]


def _interest(c: Comparison) -> tuple[bool, bool, bool]:
    return not c.holds, c.left != c.right, c.left not in (0, 1)


def evaluate(name: str, function: Check, instance: Instance) -> StepResult:
    """Run any check on an instance, and give the result this name."""
    try:
        comparisons = tuple(function(instance))
        require(comparisons, "The case that the claim speaks of does not arise on this task.")
    except NotApplicable as reason:
        return StepResult(name, (), str(reason))
    return StepResult(name, comparisons)


def run_check(step: str, instance: Instance) -> StepResult:
    """Compute both sides of a step's claim on an instance, exactly.

    Parameters
    ----------
    step : str
        The step's id, such as "thm:risk/4.2". `CHECKS` has them all as its keys.
    instance : Instance
        From `worked_instance()`, or from `bayesicl.crosscheck.instance_of(task)` for your own task.

    Returns
    -------
    StepResult
        Its `comparisons`, whether the claim `holds` in all of them, and a few `examples()`.
        If the step does not apply to the instance, `skipped` says why.

    Examples
    --------
    >>> from bayesicl.steps import worked_instance
    >>> (bound,) = run_check("thm:risk/4", worked_instance()).examples()
    >>> bound.holds, bound.right_text
    (True, '≈ 4.51974')
    >>> run_check("thm:risk/4", worked_instance().noiseless).skipped
    'The claim assumes noise, and this task has none.'
    """
    return evaluate(step, CHECKS[step], instance)
