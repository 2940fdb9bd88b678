"""`beyond/bayes`, `beyond/gibbs` and `beyond/prior`: the sharper bounds on the two risks."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random

from bayesicl import spec
from bayesicl.steps.comparison import Comparison, at
from bayesicl.steps.instance import Instance
from bayesicl.steps.other_prior import other_prior
from bayesicl.steps.registry import check
from bayesicl.steps.risk_curves import RiskCurve

_GAIN = r"H(\hat p) - H(\eta)"


def _probabilities(instance: Instance) -> list[Fraction]:
    """A point at which the inequalities between numbers are tight, and one between those."""
    random = Random(instance.seed)
    return [Fraction(random.randint(0, 2), 2), Fraction(random.randint(1, 20), 21)]


def _entropy_gain(noise: Fraction, p: Fraction) -> spec.LogSum:
    return spec.binary_entropy(noise + (1 - 2 * noise) * p) - spec.binary_entropy(noise)


def _bayes_for_other_prior(instance: Instance) -> RiskCurve:
    other = other_prior(instance)
    return RiskCurve(instance, "R^*", other.bayes_risk, other)


def _gibbs_for_other_prior(instance: Instance) -> RiskCurve:
    other = other_prior(instance)
    return RiskCurve(instance, "G", other.gibbs_risk, other)


@check("beyond/bayes/1")
def bayes_excess_risk_eq(instance: Instance) -> Iterator[Comparison]:
    """The risk under the joint law, against its formula in the posterior mean."""
    other, noise = other_prior(instance), instance.noise
    label = r"(1 - 2\eta)\, \mathbb{E}[\min\{p, 1 - p\}]"
    for t in range(instance.length + 1):
        formula = (1 - 2 * noise) * other.expect_of_mean(t, lambda p: min(p, 1 - p))
        excess = other.bayes_risk(t) - noise
        yield Comparison(r"R^*_t - \eta", excess, "=", label, formula, other.at(η=noise, t=t))


@check("beyond/bayes/2")
def chord_le_entropy_gain(instance: Instance) -> Iterator[Comparison]:
    """The entropy lies above its chord."""
    noise, label = instance.noise, r"2 \min\{p, 1 - p\} (1 - H(\eta))"
    for p in _probabilities(instance):
        chord = 2 * min(p, 1 - p) * (1 - spec.binary_entropy(noise))
        yield Comparison(label, chord, "<=", _GAIN, _entropy_gain(noise, p), at(η=noise, p=p))


@check("beyond/bayes/3")
def expected_log_ratio_is_information_gain(instance: Instance) -> Iterator[Comparison]:
    """The expectation of a term of the telescoping sum, against the information gain."""
    other, t = other_prior(instance), instance.length
    ratios = other.law(t).map(other.likelihood_ratio)
    expected = spec.LogSum.total(p * spec.log2(ratio) for ratio, p in ratios.outcomes.items())
    label = r"\mathbb{E}\left[\log \frac{P_w(y \mid x)}{Q(y \mid S, x)}\right]"
    yield Comparison(
        label, expected, "=", "I_t", other.information_gain(t), other.at(η=instance.noise, t=t)
    )


@check("beyond/bayes/4")
def information_gains_sum_to_at_most_entropy(instance: Instance) -> Iterator[Comparison]:
    """The labels tell no more about the task than there is to know."""
    other, m = other_prior(instance), instance.length
    total = spec.LogSum.total(map(other.information_gain, range(m + 1)))
    entropy = spec.entropy(other.prior)
    yield Comparison(
        r"\sum_{t=0}^m I_t", total, "<=", r"H(\rho)", entropy, other.at(η=instance.noise, m=m)
    )


@check("beyond/bayes/5")
def bayes_excess_risks_sum_to_at_most_bound(instance: Instance) -> Iterator[Comparison]:
    """The cumulative bound on the Bayes risk, for a prior that is not uniform."""
    yield _bayes_for_other_prior(instance).sum_is_bounded()


@check("beyond/bayes/6")
def uniform_prior_is_the_appendix(instance: Instance) -> Iterator[Comparison]:
    """The definitions for any prior, at the uniform one, against those of the appendix."""
    m = instance.length
    setting = instance.h, instance.prior, instance.distribution, instance.noise, m
    yield Comparison(
        r"H(\mathrm{uniform})", spec.entropy(instance.prior), "=", "N", instance.h.bits
    )
    for label, general, plain in (
        ("R^*_m", spec.prior_bayes_risk(*setting), instance.bayes_risk(m)),
        ("G_m", spec.prior_gibbs_risk(*setting), instance.gibbs_risk(m)),
    ):
        yield Comparison(label + r"(\mathrm{uniform})", general, "=", label, plain, at(m=m))


@check("beyond/bayes")
def sharper_bayes_bound(instance: Instance) -> Iterator[Comparison]:
    """Half the appendix's bound on the Bayes risk."""
    curve = RiskCurve(instance, "R^*", instance.bayes_risk)
    yield curve.sum_is_bounded()
    yield curve.last_is_bounded()


@check("beyond/gibbs/1")
def log_odds_scaled_le(instance: Instance) -> Iterator[Comparison]:
    """The log-odds are convex."""
    z = (1 - 2 * instance.noise) * Fraction(9, 10)
    for u in _probabilities(instance):
        scaled, plain = spec.log2((1 + u * z) / (1 - u * z)), spec.log2((1 + z) / (1 - z))
        yield Comparison("L(uz)", scaled, "<=", "u L(z)", u * plain, at(u=u, z=z))


@check("beyond/gibbs/2")
def entropy_deficit_scaled_le(instance: Instance) -> Iterator[Comparison]:
    """What the entropy lacks of 1 shrinks at least quadratically."""
    theta = 1 - 2 * instance.noise
    for u in _probabilities(instance):
        scaled, plain = (1 - spec.binary_entropy((1 + z) / 2) for z in (u * theta, theta))
        left, right = r"\varphi(u\theta)", r"u^2 \varphi(\theta)"
        yield Comparison(left, scaled, "<=", right, u**2 * plain, at(u=u, θ=theta))


@check("beyond/gibbs/3")
def parabola_le_entropy_gain(instance: Instance) -> Iterator[Comparison]:
    """The entropy lies above a parabola."""
    noise, label = instance.noise, r"4p(1 - p)(1 - H(\eta))"
    for p in _probabilities(instance):
        parabola = 4 * p * (1 - p) * (1 - spec.binary_entropy(noise))
        yield Comparison(label, parabola, "<=", _GAIN, _entropy_gain(noise, p), at(η=noise, p=p))


@check("beyond/gibbs/4")
def gibbs_excess_risk_eq(instance: Instance) -> Iterator[Comparison]:
    """The Gibbs risk under the joint law, against its formula in the posterior mean."""
    other, noise = other_prior(instance), instance.noise
    label = r"(1 - 2\eta)\, \mathbb{E}[2p(1 - p)]"
    for t in range(instance.length + 1):
        formula = (1 - 2 * noise) * other.expect_of_mean(t, lambda p: 2 * p * (1 - p))
        excess = other.gibbs_risk(t) - noise
        yield Comparison(r"G_t - \eta", excess, "=", label, formula, other.at(η=noise, t=t))


@check("beyond/gibbs/5")
def prior_gibbs_risk_is_antitone(instance: Instance) -> Iterator[Comparison]:
    """The Gibbs risk does not increase, for a prior that is not uniform."""
    yield from _gibbs_for_other_prior(instance).does_not_increase()


@check("beyond/gibbs/6")
def gibbs_excess_risks_sum_to_at_most_bound(instance: Instance) -> Iterator[Comparison]:
    """The cumulative bound on the Gibbs risk, for a prior that is not uniform."""
    yield _gibbs_for_other_prior(instance).sum_is_bounded()


@check("beyond/gibbs")
def sharper_gibbs_bound(instance: Instance) -> Iterator[Comparison]:
    """Gibbs obeys the same bound, which without noise is a quarter of the appendix's."""
    yield from RiskCurve(instance, "G", instance.gibbs_risk).all_claims()
    m = instance.length
    risk, bound = instance.noiseless.gibbs_risk(m), Fraction(instance.h.bits, 2 * (m + 1))
    yield Comparison(
        "G_m", risk, "<=", r"\frac{N}{2(m + 1)}", bound, at(N=instance.h.bits, m=m, η=0)
    )


@check("beyond/prior/1")
def prior_bayes_is_optimal(instance: Instance) -> Iterator[Comparison]:
    """The prior's Bayes rule, against an arbitrary learner and the rule for the uniform prior."""
    other, m = other_prior(instance), instance.length
    rivals: dict[str, spec.Learner[str]] = {
        "arbitrary": instance.random_learner,
        "Bayes for the uniform prior": instance.bayes,
    }
    for name, rival in rivals.items():
        risk = spec.risk(instance.h, other.prior, instance.distribution, instance.noise, m, rival)
        where = other.at(A=name, η=instance.noise, m=m)
        yield Comparison("R^*_m", other.bayes_risk(m), "<=", r"\mathrm{risk}(A)", risk, where)


@check("beyond/prior/2")
def prior_bayes_risk_is_antitone(instance: Instance) -> Iterator[Comparison]:
    """The Bayes risk does not increase, for a prior that is not uniform."""
    yield from _bayes_for_other_prior(instance).does_not_increase()


@check("beyond/prior")
def any_prior(instance: Instance) -> Iterator[Comparison]:
    """Optimality and both bounds, for a prior that is not uniform."""
    yield from prior_bayes_is_optimal(instance)
    yield from _bayes_for_other_prior(instance).all_claims()
    yield from _gibbs_for_other_prior(instance).all_claims()
