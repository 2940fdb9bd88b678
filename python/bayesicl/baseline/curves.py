"""The exact risk curves of a source."""

from dataclasses import dataclass
from fractions import Fraction

from bayesicl.arguments import whole_number
from bayesicl.baseline.summaries import Summarised, Table, spaced_rows
from bayesicl.engine import curves
from bayesicl.errors import Refused
from bayesicl.limits import Budget, Limits
from bayesicl.progress import Progress, chosen_progress
from bayesicl.sources.protocol import MAX_EXAMPLES, Source
from bayesicl.sources.rules import RuleSource, as_source
from bayesicl.task import Task


@dataclass(frozen=True, repr=False)
class ExactRisk(Summarised):
    """The Bayes and Gibbs risks after m = 0, 1, … examples."""

    source: Source | Task
    bayes: tuple[Fraction, ...]
    gibbs: tuple[Fraction, ...]

    def _summary(self) -> Table:
        columns = {"m": range(len(self.bayes)), "bayes": self.bayes, "gibbs": self.gibbs}
        return spaced_rows(f"Exact risks of {as_source(self.source).title}", columns)


def exact_risk(
    source: Source | Task,
    up_to: int,
    *,
    options: Limits = None,
    progress: Progress | bool | None = None,
) -> ExactRisk:
    """The exact risks at every length from 0 to `up_to`, for inputs drawn from D.

    A curve past the memory or the seconds in `options`, by default 60, raises `Refused` at once
    with the length that is in reach. `progress` is as for `predictive`.

    >>> from bayesicl import Family
    >>> [str(risk) for risk in exact_risk(Family("parities", bits=3), 3).bayes]
    ['7/16', '49/128', '301/1024', '1477/8192']
    """
    rules = as_source(source)
    if not isinstance(rules, RuleSource):
        raise Refused(
            f"exact_risk: takes a Task or a Family, not the source {rules.name}; "
            "use estimate_risk (--episodes)"
        )
    up_to = whole_number("up_to", up_to, most=MAX_EXAMPLES)
    budget = Budget.of(options, seconds=curves.EXACT_SECONDS)
    budget.progress = chosen_progress(progress, budget.progress)
    risks = curves.risk_curves(rules.input_law(), source.noise, up_to, budget)
    return ExactRisk(source, *risks)
