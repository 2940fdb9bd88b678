"""`beyond/bayes` and `beyond/gibbs`: the sharper bounds on the two risks."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from random import Random

from bayesicl import spec
from bayesicl.steps.bayes_rule import least_error
from bayesicl.steps.comparison import Comparison, at
from bayesicl.steps.dependent import dependent
from bayesicl.steps.instance import Instance, given_view
from bayesicl.steps.registry import check
from bayesicl.steps.risk_curves import RiskCurve

_Function = Callable[[Fraction], Fraction]
_GAIN = r"H(\hat p) - H(\eta)"


def _probabilities(instance: Instance) -> list[Fraction]:
    """Pick one of 0, 1/2 and 1, where the inequalities are tight, and one other probability."""
    random = Random(instance.seed)
    return [Fraction(random.randint(0, 2), 2), Fraction(random.randint(1, 20), 21)]


def _below_entropy_gain(instance: Instance, label: str, f: _Function) -> Iterator[Comparison]:
    """Check that f(p)·(1 − H(η)) is at most H(p̂) − H(η)."""
    noise = instance.noise
    entropy = spec.binary_entropy(instance.noise)
    for p in _probabilities(instance):
        yield Comparison(
            label,
            f(p) * (1 - entropy),
            "<=",
            _GAIN,
            spec.binary_entropy(noise + (1 - 2 * noise) * p) - entropy,
            at(η=noise, p=p),
        )


def _excess_risks(curve: RiskCurve, label: str, f: _Function) -> Iterator[Comparison]:
    """Check that each excess risk, of Bayes or of Gibbs, is (1 − 2η) times the mean of f(p)."""
    d = dependent(curve.instance)
    noise = curve.instance.noise
    for t in range(curve.instance.length + 1):
        yield Comparison(
            rf"{curve.symbol}_t - \eta",
            curve.risk(t) - noise,
            "=",
            rf"(1 - 2\eta)\, \mathbb{{E}}[{label}]",
            (1 - 2 * noise) * spec.expect(d.law(t), lambda e: f(d.mean(e.context, e.query))),
            d.at(t=t),
        )


@check("beyond/bayes/1")
def bayes_excess_risk_eq(instance: Instance) -> Iterator[Comparison]:
    """The Bayes risk under the joint law equals its formula in the posterior mean."""
    return _excess_risks(dependent(instance).bayes, r"\min\{p, 1 - p\}", least_error)


@check("beyond/bayes/2")
def chord_le_entropy_gain(instance: Instance) -> Iterator[Comparison]:
    """The entropy lies above its chord."""
    label = r"2 \min\{p, 1 - p\} (1 - H(\eta))"
    return _below_entropy_gain(instance, label, lambda p: 2 * least_error(p))


@check("beyond/bayes/3")
def excess_loss_pays_for_excess_risk(instance: Instance) -> Iterator[Comparison]:
    """Each round's excess risk is at most a multiple of its excess log loss."""
    d = dependent(instance)
    noise = instance.noise
    for t in range(instance.length + 1):
        yield Comparison(
            r"R^*_t - \eta",
            d.bayes_risk(t) - noise,
            "<=",
            r"\frac{(1 - 2\eta)(L^*_t - H(\eta))}{2(1 - H(\eta))}",
            spec.sharper_bound(d.excess_loss(t), noise),
            d.at(t=t) | {"L^*_t": d.log_loss(t), r"H(\eta)": spec.binary_entropy(noise)},
        )


@check("beyond/bayes/4")
def bayes_excess_risks_sum_to_at_most_bound(instance: Instance) -> Iterator[Comparison]:
    """The cumulative bound on the Bayes risk, with inputs that depend on the task."""
    yield dependent(instance).bayes.bounds()[0]


@check("beyond/bayes/5")
def uniform_prior_is_the_appendix(instance: Instance) -> Iterator[Comparison]:
    """At the uniform prior, the definitions for any prior give those of the appendix."""
    setting = instance.h, instance.prior, instance.distribution, instance.noise, instance.length
    h, prior, D, noise, m = setting
    yield Comparison(r"H(\mathrm{uniform})", spec.entropy(prior), "=", "N", h.bits)
    for label, general, plain in (
        ("R^*_m", spec.prior_bayes_risk(*setting), instance.bayes_risk(m)),
        ("G_m", spec.prior_gibbs_risk(*setting), instance.gibbs_risk(m)),
    ):
        yield Comparison(label + r"(\mathrm{uniform})", general, "=", label, plain, at(m=m))
    for S, x in given_view(instance.law(m), m):
        yield Comparison(
            r"\hat p_S(x)(\mathrm{uniform})",
            spec.dependent_predictive(h, prior, lambda w: D, noise, S, x),
            "=",
            r"\hat p_S(x)",
            instance.predictive(S, x),
            at(S=S, x=x),
        )


@check("beyond/bayes")
def sharper_bayes_bound(instance: Instance) -> Iterator[Comparison]:
    """The Bayes risk obeys half the appendix's bound."""
    yield from RiskCurve(instance, "R^*", instance.bayes_risk, at(η=instance.noise)).bounds()


@check("beyond/gibbs/1")
def log_odds_scaled_le(instance: Instance) -> Iterator[Comparison]:
    """The log-odds are convex."""
    z = (1 - 2 * instance.noise) * Fraction(9, 10)
    for u in _probabilities(instance):
        plain = spec.log2((1 + z) / (1 - z))
        yield Comparison(
            "L(uz)", spec.log2((1 + u * z) / (1 - u * z)), "<=", "u L(z)", u * plain, at(u=u, z=z)
        )


@check("beyond/gibbs/2")
def entropy_deficit_scaled_le(instance: Instance) -> Iterator[Comparison]:
    """The function φ(z) = 1 − H((1 + z)/2) shrinks at least as fast as z²."""
    theta = 1 - 2 * instance.noise
    for u in _probabilities(instance):
        scaled, plain = (1 - spec.binary_entropy((1 + z) / 2) for z in (u * theta, theta))
        yield Comparison(
            r"\varphi(u\theta)",
            scaled,
            "<=",
            r"u^2 \varphi(\theta)",
            u**2 * plain,
            at(u=u, θ=theta),
        )


@check("beyond/gibbs/3")
def parabola_le_entropy_gain(instance: Instance) -> Iterator[Comparison]:
    """The entropy lies above a parabola."""
    return _below_entropy_gain(instance, r"4p(1 - p)(1 - H(\eta))", lambda p: 4 * p * (1 - p))


@check("beyond/gibbs/4")
def gibbs_excess_risk_eq(instance: Instance) -> Iterator[Comparison]:
    """The Gibbs risk under the joint law equals its formula in the posterior mean."""
    return _excess_risks(dependent(instance).gibbs, "2p(1 - p)", lambda p: 2 * p * (1 - p))


@check("beyond/gibbs/5")
def gibbs_risk_is_antitone(instance: Instance) -> Iterator[Comparison]:
    """The Gibbs risk does not increase, with inputs that depend on the task."""
    return dependent(instance).gibbs.does_not_increase()


@check("beyond/gibbs/6")
def gibbs_excess_risks_sum_to_at_most_bound(instance: Instance) -> Iterator[Comparison]:
    """The cumulative bound on the Gibbs risk, with inputs that depend on the task."""
    yield dependent(instance).gibbs.bounds()[0]


@check("beyond/gibbs")
def sharper_gibbs_bound(instance: Instance) -> Iterator[Comparison]:
    """Gibbs obeys the same bound, which without noise is a quarter of the appendix's."""
    yield from RiskCurve(instance, "G", instance.gibbs_risk, at(η=instance.noise)).all_claims()
    m = instance.length
    yield Comparison(
        "G_m",
        instance.noiseless.gibbs_risk(m),
        "<=",
        r"\frac{N}{2(m + 1)}",
        Fraction(instance.bits, 2 * (m + 1)),
        at(N=instance.bits, m=m, η=0),
    )
