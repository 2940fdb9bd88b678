"""Steps 1 and 2 of `thm:risk`: the Bayes risk does not increase."""

# Each lambda is called at once, in the round of the loop that makes it.
# ruff: noqa: B023

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

from bayesicl import spec
from bayesicl.steps.bayes_rule import least_error
from bayesicl.steps.comparison import Comparison, Point, at
from bayesicl.steps.instance import Instance, Outcome, View, given_view
from bayesicl.steps.registry import check
from bayesicl.steps.risk_curves import RiskCurve


def _q(instance: Instance, t: int) -> dict[View, Fraction]:
    """Return q_t, the chance that the target is 1 given (S_t, x), from the joint law alone."""
    return {
        view: spec.target_prob(seen, t, next(iter(seen.outcomes)))
        for view, seen in given_view(instance.law(instance.length), t).items()
    }


def _next_q(instance: Instance) -> Iterator[tuple[Fraction, spec.Dist[Fraction], Point]]:
    """For each t and each possible (S_t, x), yield q_t, the law of q_{t+1}, and the inputs."""
    for t in range(instance.length):
        now = _q(instance, t)
        later = _q(instance, t + 1)
        for (S, x), seen in given_view(instance.law(instance.length), t).items():
            q = now[S, x]
            law = seen.map(lambda e: later[e.view(t + 1)])
            where = at(η=instance.noise, t=t, S_t=S, x=x, q_t=q)
            yield q, law, where | {r"\text{law of } q_{t+1}": law}


def bayes_error(instance: Instance, t: int) -> Fraction:
    """The probability that Bayes misses the label of round t."""
    return spec.prob(rounds(instance, t), lambda e: instance.bayes(e.context, e.query) != e.target)


def rounds(instance: Instance, t: int) -> spec.Dist[Outcome]:
    """The law of round t, as a marginal of the instance's whole episode."""
    return instance.law(instance.length).map(lambda e: e.round(t))


@check("thm:risk/1")
def bayes_risk_is_error_in_long_episode(instance: Instance) -> Iterator[Comparison]:
    """In a longer episode, Bayes after t examples has the risk R*_t on the next or last input."""
    for t in range(instance.length + 1):
        risk = instance.bayes_risk(t)
        where = at(η=instance.noise, t=t)
        yield Comparison(
            "R^*_t",
            risk,
            "=",
            r"\Pr[\mathrm{Bayes}(S_t, x_{t+1}) \ne y_{t+1}]",
            bayes_error(instance, t),
            where,
        )
        on_last = spec.prob(
            instance.law(instance.length), lambda e: instance.bayes(*e.view(t)) != e.target
        )
        yield Comparison("R^*_t", risk, "=", r"\Pr[\mathrm{Bayes}(S_t, x) \ne y]", on_last, where)


@check("thm:risk/2.1")
def target_prob_is_predictive(instance: Instance) -> Iterator[Comparison]:
    """q_t is the predictive probability, and R*_t the expected least error at it."""
    for t in range(instance.length + 1):
        q = _q(instance, t)
        where = at(η=instance.noise, t=t)
        for (S, x), q_t in q.items():
            yield Comparison(
                "q_t",
                q_t,
                "=",
                r"\hat p_{S_t}(x)",
                instance.predictive(S, x),
                where | at(S_t=S, x=x),
            )
        yield Comparison(
            "R^*_t",
            instance.bayes_risk(t),
            "=",
            r"\mathbb{E} \min\{q_t, 1 - q_t\}",
            spec.expect(instance.law(instance.length), lambda e: least_error(q[e.view(t)])),
            where,
        )


@check("thm:risk/2.2")
def target_prob_is_martingale(instance: Instance) -> Iterator[Comparison]:
    """One more example leaves q unchanged on average."""
    for q, later, where in _next_q(instance):
        yield Comparison(
            r"\mathbb{E}[q_{t+1} \mid S_t, x]",
            spec.expect(later, lambda q: q),
            "=",
            "q_t",
            q,
            where,
        )


@check("thm:risk/2.3")
def conditional_error_does_not_grow(instance: Instance) -> Iterator[Comparison]:
    """One more example does not raise the least error on average."""
    for q, later, where in _next_q(instance):
        yield Comparison(
            r"\mathbb{E}[\min\{q_{t+1}, 1 - q_{t+1}\} \mid S_t, x]",
            spec.expect(later, least_error),
            "<=",
            r"\min\{q_t, 1 - q_t\}",
            least_error(q),
            where,
        )


@check("thm:risk/2.4")
def next_bayes_risk_is_no_larger(instance: Instance) -> Iterator[Comparison]:
    """One more example does not raise the Bayes risk."""
    return RiskCurve(instance, "R^*", instance.bayes_risk, at(η=instance.noise)).does_not_increase()


@check("thm:risk/2")
def bayes_risk_is_antitone(instance: Instance) -> Iterator[Comparison]:
    """No longer context has a larger Bayes risk."""
    R = instance.bayes_risk
    for t, m in combinations(range(instance.length + 1), 2):
        yield Comparison("R^*_m", R(m), "<=", "R^*_t", R(t), at(η=instance.noise, t=t, m=m))
