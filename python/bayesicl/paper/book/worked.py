"""The worked instance: its rules as formulas, one episode, and each step's Python check."""

import inspect
from dataclasses import dataclass
from fractions import Fraction

from bayesicl import spec, steps
from bayesicl.errors import CheckFailed
from bayesicl.steps.comparison import cnf_latex

_TASK, _CONTEXT, _QUERY = 0b010, (("a", True), ("b", False)), "b"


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


def rule_formula(rule: spec.Rule) -> str:
    r"""The label that a rule gives, in LaTeX: one clause for each row of its table that is 0.

    >>> print(rule_formula(spec.Rule((0, 2), (False, True, True, False))))
    (w_{0} \lor w_{2}) \land (\lnot w_{0} \lor \lnot w_{2})
    """
    return cnf_latex(spec.context_formula(lambda _: rule, ((None, True),)))


@dataclass(frozen=True)
class Candidate:
    """A description, and how it fares on the episode's context."""

    bits: str
    labels: list[int]
    errors: int
    weight: Fraction
    posterior: Fraction


class WorkedEpisode:
    """The episode with which the book opens.

    >>> episode = WorkedEpisode(steps.worked_instance())
    >>> episode.task, episode.mean, episode.answer
    ('010', Fraction(1, 6), 0)
    """

    def __init__(self, instance: steps.Instance) -> None:
        h, noise, S = instance.h, instance.noise, _CONTEXT
        self.task, self.context, self.query = instance.bits_of(_TASK), S, _QUERY
        self.clean_label = int(h(_TASK, _QUERY))
        self.odds = spec.noise_odds(noise)
        self.mean = spec.posterior_mean(h, noise, S, _QUERY)
        self.answer = int(instance.bayes(S, _QUERY))
        self.bayes_risk, self.gibbs_risk = instance.bayes_risk(len(S)), instance.gibbs_risk(len(S))
        self.candidates = [
            Candidate(
                instance.bits_of(v),
                [int(h(v, x)) for x in instance.task.inputs],
                spec.errors(h, S, v),
                spec.weight(h, noise, S, v),
                spec.posterior(h, noise, S).outcomes[v],
            )
            for v in sorted(spec.descriptions(h.bits), key=instance.bits_of)
        ]
