"""Steps 5 to 7 of `thm:risk`: the bounds on the Bayes and Gibbs risks."""

from collections.abc import Iterator
from fractions import Fraction

from bayesicl.steps.comparison import Comparison, at
from bayesicl.steps.instance import Instance
from bayesicl.steps.monotone import bayes_risk_is_antitone
from bayesicl.steps.registry import all_of, check
from bayesicl.steps.telescope import bound_inputs, cumulative_bound


@check("thm:risk/5")
def bayes_risk_bound(instance: Instance) -> Iterator[Comparison]:
    """The excess Bayes risk falls like 1/(m + 1), with or without noise."""
    for m in range(instance.length + 1):
        risk = instance.bayes_risk(m)
        yield Comparison(
            r"R^*_m - \eta",
            risk - instance.noise,
            "<=",
            r"\frac{(1 - 2\eta) N}{(m + 1)(1 - H(\eta))}",
            cumulative_bound(instance) / (m + 1),
            bound_inputs(instance, m) | {"R^*_m": risk},
        )


@check("thm:risk/6")
def gibbs_risk_bound(instance: Instance) -> Iterator[Comparison]:
    """Without noise, Gibbs has at most twice the Bayes risk, and so at most 2N/(m + 1)."""
    noiseless = instance.noiseless
    for m in range(instance.length + 1):
        doubled = 2 * noiseless.bayes_risk(m)
        where = at(N=instance.bits, m=m, η=0)
        yield Comparison("G_m", noiseless.gibbs_risk(m), "<=", "2 R^*_m", doubled, where)
        yield Comparison(
            "2 R^*_m", doubled, "<=", r"\frac{2N}{m + 1}", Fraction(2 * instance.bits, m + 1), where
        )


@check("thm:risk/7")
def risk_theorem(instance: Instance) -> Iterator[Comparison]:
    """The three parts of the theorem."""
    return all_of(instance, bayes_risk_is_antitone, bayes_risk_bound, gibbs_risk_bound)
