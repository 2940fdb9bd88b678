"""Steps 1 and 2 of `thm:risk`: the Bayes risk does not increase."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

from bayesicl import spec
from bayesicl.steps.bayes_rule import least_error
from bayesicl.steps.comparison import Comparison, Point, at
from bayesicl.steps.instance import Context, Instance, Outcome, conditionals
from bayesicl.steps.registry import check

View = tuple[Context, str]


def _given_view(instance: Instance, t: int) -> dict[View, spec.Dist[Outcome]]:
    return conditionals(instance.law(instance.length), lambda e: e.view(t))


def _q(instance: Instance, t: int) -> dict[View, Fraction]:
    """q_t at each possible (S_t, x), from the joint law and not from the posterior formula."""
    return {
        view: spec.target_prob(seen, t, next(iter(seen.outcomes)))
        for view, seen in _given_view(instance, t).items()
    }


def _next_q(instance: Instance, t: int) -> Iterator[tuple[Point, Fraction, spec.Dist[Fraction]]]:
    """For each possible (S_t, x), yield the inputs to show, q_t, and the law of q_{t+1}."""
    now, later = _q(instance, t), _q(instance, t + 1)
    for (S, x), seen in _given_view(instance, t).items():
        q, law = now[S, x], seen.map(lambda e: later[e.view(t + 1)])
        yield (
            at(η=instance.noise, t=t, S_t=S, x=x, q_t=q) | {r"\text{law of } q_{t+1}": law},
            q,
            law,
        )


def bayes_error(instance: Instance, law: spec.Dist[Outcome]) -> Fraction:
    """The probability that Bayes misses the target of an episode from `law`."""
    return spec.prob(law, lambda e: instance.bayes(e.context, e.query) != e.target)


def rounds(instance: Instance, t: int) -> spec.Dist[Outcome]:
    """The law of round t, as a marginal of the instance's whole episode."""
    return instance.law(instance.length).map(lambda e: e.round(t))


@check("thm:risk/1")
def bayes_risk_is_error_in_long_episode(instance: Instance) -> Iterator[Comparison]:
    """In a longer episode, Bayes after t examples has the risk R*_t on the next or last input."""
    law = instance.law(instance.length)

    def error_on_last_example(t: int) -> Fraction:
        return spec.prob(law, lambda e: instance.bayes(*e.view(t)) != e.target)

    for t in range(instance.length + 1):
        risk, where = instance.bayes_risk(t), at(η=instance.noise, t=t)
        label = r"\Pr[\mathrm{Bayes}(S_t, x_{t+1}) \ne y_{t+1}]"
        yield Comparison(
            "R^*_t", risk, "=", label, bayes_error(instance, rounds(instance, t)), where
        )
        label = r"\Pr[\mathrm{Bayes}(S_t, x) \ne y]"
        yield Comparison("R^*_t", risk, "=", label, error_on_last_example(t), where)


@check("thm:risk/2.1")
def target_prob_is_predictive(instance: Instance) -> Iterator[Comparison]:
    """q_t is the predictive probability, and R*_t the expected least error at it."""

    def after(t: int) -> Iterator[Comparison]:
        q, where = _q(instance, t), at(η=instance.noise, t=t)
        for (S, x), q_t in q.items():
            p_hat = instance.predictive(S, x)
            yield Comparison("q_t", q_t, "=", r"\hat p_{S_t}(x)", p_hat, where | at(S_t=S, x=x))
        expected = spec.expect(instance.law(instance.length), lambda e: least_error(q[e.view(t)]))
        label = r"\mathbb{E} \min\{q_t, 1 - q_t\}"
        yield Comparison("R^*_t", instance.bayes_risk(t), "=", label, expected, where)

    for t in range(instance.length + 1):
        yield from after(t)


@check("thm:risk/2.2")
def target_prob_is_martingale(instance: Instance) -> Iterator[Comparison]:
    """One more example leaves q unchanged on average."""
    for t in range(instance.length):
        for where, q, later in _next_q(instance, t):
            mean = spec.expect(later, lambda q: q)
            yield Comparison(r"\mathbb{E}[q_{t+1} \mid S_t, x]", mean, "=", "q_t", q, where)


@check("thm:risk/2.3")
def conditional_error_does_not_grow(instance: Instance) -> Iterator[Comparison]:
    """One more example does not raise the least error on average."""
    label = r"\mathbb{E}[\min\{q_{t+1}, 1 - q_{t+1}\} \mid S_t, x]"
    for t in range(instance.length):
        for where, q, later in _next_q(instance, t):
            mean = spec.expect(later, least_error)
            yield Comparison(label, mean, "<=", r"\min\{q_t, 1 - q_t\}", least_error(q), where)


@check("thm:risk/2.4")
def next_bayes_risk_is_no_larger(instance: Instance) -> Iterator[Comparison]:
    """One more example does not raise the Bayes risk."""
    R = instance.bayes_risk
    for t in range(instance.length):
        yield Comparison("R^*_{t+1}", R(t + 1), "<=", "R^*_t", R(t), at(η=instance.noise, t=t))


@check("thm:risk/2")
def bayes_risk_is_antitone(instance: Instance) -> Iterator[Comparison]:
    """No longer context has a larger Bayes risk."""
    R = instance.bayes_risk
    for t, m in combinations(range(instance.length + 1), 2):
        yield Comparison("R^*_m", R(m), "<=", "R^*_t", R(t), at(η=instance.noise, t=t, m=m))
