"""The exact risk curves of a source."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from bayesicl.engine import curves
from bayesicl.experiments.arguments import MAX_EXAMPLES, whole
from bayesicl.experiments.families import Family
from bayesicl.experiments.sources import Source, require_source, weighted_rules
from bayesicl.limits import Budget, Limits


@dataclass(frozen=True)
class ExactRisk:
    """The Bayes and Gibbs risks after m = 0, 1, … examples."""

    source: Source
    bayes: tuple[Fraction, ...]
    gibbs: tuple[Fraction, ...]


def exact_risk(
    source: Source,
    up_to: int,
    *,
    options: Limits = None,
    progress: Callable[[float, float], None] | None = None,
) -> ExactRisk:
    """The exact risks at every length from 0 to `up_to`, for inputs drawn from D.

    A curve past the memory or the seconds in `options`, by default 60, raises `Refused` at once
    with the length that is in reach. `progress` is called with the work done and in all.

    >>> from bayesicl import Family
    >>> [str(risk) for risk in exact_risk(Family("parities", bits=3), 3).bayes]
    ['7/16', '49/128', '301/1024', '1477/8192']
    """
    require_source(source)
    up_to = whole("up_to", up_to, most=MAX_EXAMPLES)
    budget = Budget.of(options, seconds=curves.EXACT_SECONDS)
    if progress:
        budget.meter = lambda done: progress(done, 1)
    risks = curves.risk_curves(_input_law(source), source.noise, up_to, budget)
    return ExactRisk(source, *risks)


def _input_law(source: Source) -> curves.InputLaw:
    if not isinstance(source, Family):
        width = max(len(rule.reads) for rule in source.rules.values())
        rules = ((source.rules[name], x.weight) for name, x in source.inputs.items())
        return curves.WeightedRules(source.bits, rules, len(source.rules), width)
    if source.name == "dictators":
        return curves.SingleBits(source.bits)
    if source.name == "parities" and source.density == Fraction(1, 2) and not source.noise:
        return curves.UniformParities(source.bits)
    return curves.WeightedRules(source.bits, weighted_rules(source), source.size, source.width)
