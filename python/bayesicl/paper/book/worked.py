"""The numbers of the book: the episode on its front, and each step's Python check."""

import inspect
from dataclasses import dataclass

from bayesicl import spec, steps
from bayesicl.errors import CheckFailed
from bayesicl.exact import parse_description
from bayesicl.progress import Progress, silent
from bayesicl.steps.comparison import cnf_latex

_MOST_ROWS = 16


@dataclass(frozen=True)
class WorkedCheck:
    """The result of a step's check, with the name and the source of its function."""

    name: str
    source: str
    result: steps.StepResult


def run_checks(instance: steps.Instance, progress: Progress = silent) -> dict[str, WorkedCheck]:
    """Run the check of every step. Raises CheckFailed rather than print a false comparison."""
    worked: dict[str, WorkedCheck] = {}
    for step, check in steps.CHECKS.items():
        progress(len(worked) / len(steps.CHECKS))
        result = steps.run_check(step, instance)
        for comparison in result.comparisons:
            if not comparison.holds:
                raise CheckFailed(f"{step} fails on the book's task: {comparison}")
        name = f"{check.__module__}.{check.__name__}"
        worked[step] = WorkedCheck(name, inspect.getsource(check), result)
    return worked


def rule_formula(rule: spec.Rule) -> str:
    r"""Write a rule's label in LaTeX, with one clause for each row of its table that is 0.

    >>> print(rule_formula(spec.Rule((0, 2), (False, True, True, False))))
    (w_{0} \lor w_{2}) \land (\lnot w_{0} \lor \lnot w_{2})
    """
    return cnf_latex(spec.context_formula(lambda _: rule, ((None, True),)))


class WorkedEpisode:
    """The episode with which the book opens: a context, the task's first query, and a hidden task.

    `rows` has the descriptions with the fewest errors, each with its errors and its weight.
    If no description fits a noiseless context, `total` is 0 and there is no `mean` or `answer`.

    >>> episode = WorkedEpisode(steps.worked_instance(), (("a", True), ("b", False)), "010")
    >>> episode.mean, episode.answer, episode.rows[2]
    (Fraction(1, 6), 0, (2, 0, Fraction(1, 1)))
    """

    def __init__(self, instance: steps.Instance, S: spec.Context[str], hidden: str) -> None:
        h, noise = instance.h, instance.noise
        self.context, self.hidden = S, hidden
        self.query = x = (*instance.task.queries, *instance.task.inputs)[0]
        self.clean_label = int(h(parse_description(hidden), x))
        self.odds, self.total = spec.noise_odds(noise), spec.total_weight(h, noise, S)
        if self.total:
            self.mean, self.answer = spec.posterior_mean(h, noise, S, x), int(instance.bayes(S, x))
        best = sorted(spec.descriptions(h.bits), key=lambda v: spec.errors(h, S, v))[:_MOST_ROWS]
        self.rows = [
            (v, spec.errors(h, S, v), spec.weight(h, noise, S, v))
            for v in sorted(best, key=instance.bits_of)
        ]
