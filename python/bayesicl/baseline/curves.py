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
    """Compute the exact risks of Bayes and Gibbs after every number of examples up to `up_to`.

    A predictor's risk is its probability of getting the next label wrong, noise included.

    Parameters
    ----------
    source : Task, Family or FiniteClass
        The prior, the law of the inputs, and the noise. For other sources use `estimate_risk`.
    up_to : int
        The greatest number of examples, at most 10,000.
    options : Options, optional
        Limits on memory and time, by default 60 seconds. A curve past them raises `Refused`, whose
        message names the length that is in reach.
    progress : function or bool, optional
        A function of the fraction done, or False for silence.

    Returns
    -------
    ExactRisk
        Its `bayes` and `gibbs` are tuples of `up_to` + 1 fractions.

    Examples
    --------
    >>> from bayesicl import Family
    >>> [str(risk) for risk in exact_risk(Family("parities", bits=3), 3).bayes]
    ['7/16', '49/128', '301/1024', '1477/8192']
    """
    checked = as_source(source)
    up_to = whole_number("up_to", up_to, most=MAX_EXAMPLES)
    budget = Budget.of(options, seconds=curves.EXACT_SECONDS)
    budget.progress = chosen_progress(progress, budget.progress)
    return ExactRisk(
        source, *curves.risk_curves(_law(checked, budget), source.noise, up_to, budget)
    )


def _law(source: Source, budget: Budget) -> curves.InputLaw:
    if isinstance(source, RuleSource):
        return source.input_law()
    # These load NumPy, which the curves of a task or a family do without.
    from bayesicl.baseline.finite_chain import chain_for
    from bayesicl.sources.finite import FiniteClass

    if isinstance(source, FiniteClass):
        return chain_for(source, budget)
    raise Refused(
        f"exact_risk: takes a Task, a Family or a FiniteClass, not the source {source.name}; "
        "use estimate_risk (--episodes)"
    )
