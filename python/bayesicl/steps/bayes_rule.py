"""The steps of `lem:bayesrule`. Each left side comes from the joint law of an episode."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from bayesicl import spec
from bayesicl.spec.episodes import error_rate
from bayesicl.steps.comparison import Comparison, at
from bayesicl.steps.instance import Instance, given_view
from bayesicl.steps.registry import check

_LEAST_ERROR = r"\min\{\hat p, 1 - \hat p\}"


def _rivals(instance: Instance) -> dict[str, spec.Learner[str]]:
    # An error is linear in the probability of answering 1, so a constant learner makes it least.
    return {
        "always 0": lambda S, x: 0,
        "always 1": lambda S, x: 1,
        "a random table": instance.random_learner,
        "Gibbs": cache(spec.gibbs_learner(instance.h, instance.noise)),
    }


def least_error(p: Fraction) -> Fraction:
    """The error of the better guess at a coin of bias p.

    >>> least_error(Fraction(2, 3))
    Fraction(1, 3)
    """
    return min(p, 1 - p)


@check("lem:bayesrule/1")
def posterior_is_conditional_law(instance: Instance) -> Iterator[Comparison]:
    """Conditioning the joint law on what is seen gives the posterior and predictive formulas."""
    h, noise, m = instance.h, instance.noise, instance.length
    for (S, x), seen in given_view(instance.law(m), m).items():
        where = at(η=noise, S=S, x=x)
        yield Comparison("Z_S", spec.total_weight(h, noise, S), ">", "0", 0, where)
        yield Comparison(
            r"\Pr[w \mid S, x]",
            seen.map(lambda e: instance.bits_of(e.task)),
            "=",
            r"\pi_S(w)",
            spec.posterior(h, noise, S).map(instance.bits_of),
            where,
        )
        yield Comparison(
            r"\Pr[y = 1 \mid S, x]",
            spec.prob(seen, lambda e: e.target),
            "=",
            r"\hat p_S(x)",
            instance.predictive(S, x),
            where,
        )


@check("lem:bayesrule/2")
def bayes_minimises_conditional_error(instance: Instance) -> Iterator[Comparison]:
    """Given what is seen, no rival errs less often than min{p̂, 1 − p̂}, which Bayes attains."""
    m = instance.length
    rivals = _rivals(instance)
    bayes = spec.bayes_learner(instance.h, instance.noise)
    for (S, x), seen in given_view(instance.law(m), m).items():
        p_hat = instance.predictive(S, x)
        least = least_error(p_hat)
        where = at(η=instance.noise, S=S, x=x) | {r"\hat p": p_hat}
        for name, A in rivals.items():
            yield Comparison(
                r"\Pr[A \ne y \mid S, x]",
                error_rate(seen, A),
                ">=",
                _LEAST_ERROR,
                least,
                at(A=name) | where,
            )
        yield Comparison(
            r"\Pr[\mathrm{Bayes} \ne y \mid S, x]",
            error_rate(seen, bayes),
            "=",
            _LEAST_ERROR,
            least,
            where,
        )


@check("lem:bayesrule/3")
def bayes_is_optimal(instance: Instance) -> Iterator[Comparison]:
    """No rival has less risk than Bayes, whose risk is the expected least error."""
    noise, m = instance.noise, instance.length
    best = instance.bayes_risk(m)
    for name, A in _rivals(instance).items():
        yield Comparison(
            r"\Pr[A \ne y]",
            spec.risk(instance.h, instance.prior, instance.distribution, noise, m, A),
            ">=",
            "R^*_m",
            best,
            at(A=name, η=noise, m=m),
        )
    yield Comparison(
        "R^*_m",
        best,
        "=",
        rf"\mathbb{{E}} {_LEAST_ERROR}",
        spec.expect(instance.law(m), lambda e: least_error(instance.predictive(*e.view(m)))),
        at(η=noise, m=m),
    )
