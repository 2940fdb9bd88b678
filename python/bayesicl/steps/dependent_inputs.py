"""`beyond/dependent-inputs`, and its special case `beyond/prior`."""

from collections.abc import Iterator
from functools import cache, partial

from bayesicl import spec
from bayesicl.steps.comparison import Comparison
from bayesicl.steps.dependent import dependent
from bayesicl.steps.instance import Instance, given_view
from bayesicl.steps.registry import check
from bayesicl.steps.risk_curves import RiskCurve

_MOST_VIEWS = 8
_RISK = r"\mathrm{risk}(A)"


@check("beyond/dependent-inputs/1")
def posterior_is_conditional_law(instance: Instance) -> Iterator[Comparison]:
    """Conditioning the joint law on what is seen gives the posterior and the forecast."""
    d = dependent(instance)
    m = instance.length
    given = given_view(d.law(m), m)
    for S, x in instance.some(list(given), _MOST_VIEWS):
        seen = given[S, x]
        where = d.at(S=S, x=x)
        yield Comparison(
            r"\Pr[w \mid S, x]",
            seen.map(lambda e: instance.bits_of(e.task)),
            "=",
            r"\pi_{S,x}(w)",
            spec.dependent_posterior(*d.setting, S, x).map(instance.bits_of),
            where,
        )
        yield Comparison(
            r"\Pr[y = 1 \mid S, x]",
            spec.prob(seen, lambda e: e.target),
            "=",
            r"\hat p_S(x)",
            d.predictive(S, x),
            where,
        )


@check("beyond/dependent-inputs/2")
def bayes_is_optimal(instance: Instance) -> Iterator[Comparison]:
    """Bayes does as well as an arbitrary learner, and as one that ignores the inputs' laws."""
    d = dependent(instance)
    m = instance.length
    rivals = {
        "a random table": instance.random_learner,
        "Bayes from the labels alone": spec.prior_bayes_learner(
            instance.h, d.prior, instance.noise
        ),
    }
    for name, rival in rivals.items():
        yield Comparison(
            "R^*_m",
            d.bayes_risk(m),
            "<=",
            _RISK,
            spec.dependent_risk(*d.setting, m, rival),
            d.at(A=name, m=m),
        )


@check("beyond/dependent-inputs/3")
def bayes_risk_is_antitone(instance: Instance) -> Iterator[Comparison]:
    """The Bayes risk does not increase."""
    return dependent(instance).bayes.does_not_increase()


@check("beyond/dependent-inputs")
def dependent_inputs(instance: Instance) -> Iterator[Comparison]:
    """Bayes is optimal, and the Bayes and Gibbs risks obey the sharper bound."""
    yield from bayes_is_optimal(instance)
    yield from dependent(instance).bayes.all_claims()
    yield from dependent(instance).gibbs.all_claims()


@check("beyond/prior/1")
def one_law_is_a_special_case(instance: Instance) -> Iterator[Comparison]:
    """If every task has the same law of the inputs, the risks are those for one law."""
    d = dependent(instance)
    D = instance.distribution
    m = instance.length
    where = d.prior_shown | {"m": m}
    for label, general, plain in (
        ("R^*_m", spec.dependent_bayes_risk, spec.prior_bayes_risk),
        ("G_m", spec.dependent_gibbs_risk, spec.prior_gibbs_risk),
    ):
        yield Comparison(
            label + "(D_w = D)",
            general(instance.h, d.prior, lambda w: D, instance.noise, m),
            "=",
            label,
            plain(instance.h, d.prior, D, instance.noise, m),
            where,
        )


@check("beyond/prior")
def any_prior(instance: Instance) -> Iterator[Comparison]:
    """Under any prior, Bayes is optimal and both risks obey the sharper bound."""
    d = dependent(instance)
    m = instance.length
    setting = instance.h, d.prior, instance.distribution, instance.noise
    bayes_risk = cache(partial(spec.prior_bayes_risk, *setting))
    yield Comparison(
        "R^*_m",
        bayes_risk(m),
        "<=",
        _RISK,
        spec.risk(*setting, m, instance.bayes),
        d.prior_shown | {"A": "Bayes for the uniform prior", "m": m},
    )
    gibbs_risk = cache(partial(spec.prior_gibbs_risk, *setting))
    for symbol, curve in (("R^*", bayes_risk), ("G", gibbs_risk)):
        yield from RiskCurve(instance, symbol, curve, d.prior_shown, d.prior).all_claims()
