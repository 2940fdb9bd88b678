"""The one table from a step's id to its check."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

from bayesicl.steps.comparison import Comparison
from bayesicl.steps.instance import Instance

Check: TypeAlias = Callable[[Instance], Iterable[Comparison]]
"""Gives both sides of a step's claim, at each point of the instance that meets its hypotheses."""

CHECKS: dict[str, Check] = {}

_RESULTS = ("lem:bayesrule", "thm:bayesalg", "cor:fromcount", "thm:risk")


def check(step: str) -> Callable[[Check], Check]:
    """Registers the check of a step. A q.e.d. step may share that of the step it concludes."""

    def register(function: Check) -> Check:
        if step in CHECKS:
            raise ValueError(f"{step} has two checks")
        CHECKS[step] = function
        return function

    return register


def checks_in_order() -> dict[str, Check]:
    """Every check, in the order of the appendix, and then those of the further results.

    >>> list(checks_in_order())[:2]
    ['lem:bayesrule/1', 'lem:bayesrule/2']
    """

    def position(step: str) -> tuple[int, str, list[int]]:
        result = re.sub(r"/[\d.]+$", "", step)
        rank = _RESULTS.index(result) if result in _RESULTS else len(_RESULTS)
        return rank, result, [int(n) for n in re.findall(r"\d+", step.removeprefix(result))]

    return {step: CHECKS[step] for step in sorted(CHECKS, key=position)}


@dataclass(frozen=True)
class StepResult:
    """A step's claim on one instance. It has no comparison if the step does not apply there."""

    step: str
    comparisons: tuple[Comparison, ...]

    @property
    def holds(self) -> bool:
        """Whether every comparison holds."""
        return all(comparison.holds for comparison in self.comparisons)

    def examples(self) -> list[Comparison]:
        """One comparison for each part of the claim: one that fails, or else the most telling."""
        parts: dict[tuple[str, str, str], list[Comparison]] = {}
        for c in self.comparisons:
            parts.setdefault((c.left_label, c.relation, c.right_label), []).append(c)
        return [max(reversed(part), key=_interest) for part in parts.values()]


def _interest(c: Comparison) -> tuple[bool, bool, bool]:
    return not c.holds, c.left != c.right, c.left not in (0, 1)


def run_check(step: str, instance: Instance) -> StepResult:
    """Both sides of a step's claim on an instance, exactly.

    >>> from bayesicl.steps import worked_instance
    >>> (bound,) = run_check("thm:risk/4", worked_instance()).examples()
    >>> bound.holds, bound.right_text
    (True, '≈ 4.51974')
    """
    return StepResult(step, tuple(CHECKS[step](instance)))
