"""`beyond/log-loss`: no forecaster beats Bayes, whose excess losses add up to at most H(ρ)."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from bayesicl import spec
from bayesicl.spec.logarithms import expect_log
from bayesicl.steps.comparison import Comparison
from bayesicl.steps.dependent import dependent
from bayesicl.steps.instance import Instance
from bayesicl.steps.registry import check
from bayesicl.steps.risk_curves import RiskCurve

_LOSS = r"\mathrm{loss}(F)"


def _forecasters(instance: Instance) -> dict[str, spec.Learner[str]]:
    """Return three rivals. Only the first may give probability 0 to a label that can occur."""
    bayes = dependent(instance).predictive
    return {
        "a random table": instance.random_learner,
        "a hedged table": lambda S, x: (1 + 7 * instance.random_learner(S, x)) / 9,
        "the square of Bayes's forecast": lambda S, x: bayes(S, x) ** 2,
    }


@check("beyond/log-loss/1")
def finite_loss_iff_certain_only_with_bayes(instance: Instance) -> Iterator[Comparison]:
    """A forecaster's loss is finite exactly if Bayes agrees wherever it is certain."""
    d = dependent(instance)
    m = instance.length
    seen = {e.view(m) for e in d.law(m).outcomes}
    for name, F in _forecasters(instance).items():
        yield Comparison(
            _LOSS + r" < \infty",
            spec.has_finite_loss(d.law(m), F),
            "=",
            r"F \in \{0, 1\} \Rightarrow F = \hat p",
            all(F(*view) == d.predictive(*view) for view in seen if F(*view) in (0, 1)),
            d.at(F=name, m=m),
        )


@check("beyond/log-loss/2")
def bayes_loss_is_expected_entropy(instance: Instance) -> Iterator[Comparison]:
    """Bayes's loss under the joint law is the expected entropy of its forecast."""
    d = dependent(instance)
    m = instance.length
    yield Comparison(
        "L^*_m",
        d.log_loss(m),
        "=",
        r"\mathbb{E}[H(\hat p)]",
        expect_log(d.law(m).map(lambda e: d.predictive(*e.view(m))), spec.binary_entropy),
        d.at(m=m),
    )


@check("beyond/log-loss/3")
def excess_loss_is_divergence(instance: Instance) -> Iterator[Comparison]:
    """Another forecaster's loss is Bayes's plus its expected divergence from Bayes."""
    d = dependent(instance)
    m = instance.length

    def divergence(F: spec.Learner[str]) -> spec.LogSum:
        pairs = d.law(m).map(lambda e: (d.predictive(*e.view(m)), Fraction(F(*e.view(m)))))
        return expect_log(pairs, lambda pair: spec.binary_kl(*pair))

    for name, F in _forecasters(instance).items():
        if spec.has_finite_loss(d.law(m), F):
            loss = spec.log_loss(d.law(m), F)
            where = d.at(F=name, m=m)
            yield Comparison(
                _LOSS,
                loss,
                "=",
                r"L^*_m + \mathbb{E}[\mathrm{KL}(\hat p \| F)]",
                d.log_loss(m) + divergence(F),
                where,
            )
            yield Comparison("L^*_m", d.log_loss(m), "<=", _LOSS, loss, where)


@check("beyond/log-loss/4")
def bayes_log_loss_is_antitone(instance: Instance) -> Iterator[Comparison]:
    """Each of Bayes's losses is at most the one before."""
    d = dependent(instance)
    return RiskCurve(instance, "L^*", d.log_loss, d.at()).does_not_increase()


@check("beyond/log-loss/5")
def excess_loss_le_expected_log_ratio(instance: Instance) -> Iterator[Comparison]:
    """Bayes's excess loss is at most the expectation of a term of the telescoping sum."""
    d = dependent(instance)
    t = instance.length
    ratio = partial(spec.likelihood_ratio, instance.h, d.prior, instance.noise)
    yield Comparison(
        r"L^*_t - H(\eta)",
        d.excess_loss(t),
        "<=",
        r"\mathbb{E}\left[\log \frac{P_w(y \mid x)}{Q(y \mid S, x)}\right]",
        expect_log(d.law(t).map(ratio), spec.log2),
        d.at(t=t),
    )


@check("beyond/log-loss/6")
def excess_losses_sum_to_at_most_entropy(instance: Instance) -> Iterator[Comparison]:
    """Bayes's excess losses add up to at most the entropy of the prior."""
    d = dependent(instance)
    m = instance.length
    yield Comparison(
        r"\sum_{t=0}^m (L^*_t - H(\eta))",
        spec.LogSum.total(map(d.excess_loss, range(m + 1))),
        "<=",
        r"H(\rho)",
        spec.entropy(d.prior),
        d.at(m=m),
    )


@check("beyond/log-loss")
def bayes_forecasts_best(instance: Instance) -> Iterator[Comparison]:
    """Bayes has the least loss, and its excess losses and the last of them are bounded."""
    yield from excess_loss_is_divergence(instance)
    yield from excess_losses_sum_to_at_most_entropy(instance)
    d = dependent(instance)
    m = instance.length
    yield Comparison(
        r"L^*_m - H(\eta)",
        d.excess_loss(m),
        "<=",
        r"\frac{H(\rho)}{m + 1}",
        spec.entropy(d.prior) / (m + 1),
        d.at(m=m),
    )
