"""`beyond/bracket`: an informed estimate q bounds Bayes from below, and a blind forecast b above.

The chain has two stages, too few to mix. Its whole law is listed, so nothing is sampled.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache, partial
from operator import attrgetter
from typing import Any, NamedTuple

from bayesicl import spec
from bayesicl.steps.comparison import Comparison, Relation, at
from bayesicl.steps.dependent import dependent
from bayesicl.steps.instance import Instance, Outcome, conditionals
from bayesicl.steps.registry import check

_LENGTH = 1
"""Longer episodes give q so many values that their logarithms take too long."""


def usual_steps(law: spec.Dist[int]) -> tuple[spec.Step[int], ...]:
    """A proposal that is not symmetric, its Metropolis step, and a Gibbs step, for this law."""

    @cache
    def propose(w: int) -> spec.Dist[int]:
        return spec.proportional([0, *law.outcomes], lambda v: (2 * v + w) % 5 + (v == w))

    def gibbs(w: int) -> spec.Dist[int]:
        return law.given(lambda v: v % 2 == w % 2)

    return propose, cache(partial(spec.metropolis, law, propose)), gibbs


class _Draw(NamedTuple):
    """An episode's context, query and target, with Bayes's forecast p, and with q and b."""

    seen: Any
    y: Fraction
    p: Fraction
    q: Fraction
    b: Fraction


@lru_cache(maxsize=64)
def _draws(instance: Instance) -> spec.Dist[_Draw]:
    d = dependent(instance)
    steps_at = cache(lambda seen: usual_steps(spec.dependent_posterior(*d.setting, *seen)))

    def draw(e: Outcome) -> spec.Dist[_Draw]:
        seen = e.view(_LENGTH)
        _, metropolis, gibbs = steps_at(seen)
        label = partial(spec.label_prob, instance.h, instance.noise, x=e.query, y=True)
        estimate = spec.chain_average([(metropolis, spec.pure), (metropolis, gibbs)], label, e.task)
        p = d.predictive(*seen)
        # Either forecast is 0 or 1 only where Bayes's is, so its loss is finite.
        blind = spec.uniform([p * p, (1 + 2 * p) / 3])
        return estimate.bind(lambda q: blind.map(partial(_Draw, seen, Fraction(e.target), p, q)))

    return d.law(_LENGTH).bind(draw)


def _bounds(
    instance: Instance, relation: Relation, forecast: str, coin: str
) -> Iterator[Comparison]:
    """The risk and the log loss of a forecast on a coin, against Bayes's.

    `forecast` and `coin` name fields of `_Draw`. The risk is that of rounding the forecast.
    """
    d = dependent(instance)
    pairs = _draws(instance).map(attrgetter(forecast, coin)).outcomes.items()
    risk = sum(weight * (1 - q if 2 * b >= 1 else q) for (b, q), weight in pairs)
    loss = spec.LogSum.total(
        weight * (spec.binary_entropy(q) + spec.binary_kl(q, b)) for (b, q), weight in pairs
    )
    names, where = rf"{forecast} \text{{ on }} {coin}", d.at(m=_LENGTH)
    yield Comparison(
        r"\text{risk of } " + names, risk, relation, "R^*_m", d.bayes_risk(_LENGTH), where
    )
    yield Comparison(
        r"\text{loss of } " + names, loss, relation, "L^*_m", d.log_loss(_LENGTH), where
    )


@check("beyond/bracket/1")
def estimate_stands_in_for_target(instance: Instance) -> Iterator[Comparison]:
    """The mean of the score b·y, with q in place of the target and with the target itself."""
    draws = _draws(instance)
    yield Comparison(
        r"\mathbb{E}[b q]",
        spec.expect(draws, lambda draw: draw.b * draw.q),
        "=",
        r"\mathbb{E}[b y]",
        spec.expect(draws, lambda draw: draw.b * draw.y),
        dependent(instance).at(m=_LENGTH),
    )


@check("beyond/bracket/2")
def unbiased_estimate_bounds_bayes_below(instance: Instance) -> Iterator[Comparison]:
    """Scored against itself, q has the risk min{q, 1 − q} and the loss H(q)."""
    return _bounds(instance, "<=", "q", "q")


def _means(
    instance: Instance, name: str, estimate: Callable[[_Draw], Fraction]
) -> Iterator[Comparison]:
    """The mean of an estimate given each context and query, against Bayes's forecast."""
    d = dependent(instance)
    label = rf"\mathbb{{E}}[{name} \mid S, x]"
    for (S, x), draws in conditionals(_draws(instance), lambda draw: draw.seen).items():
        yield Comparison(
            label, spec.expect(draws, estimate), "=", r"\hat p", d.predictive(S, x), d.at(S=S, x=x)
        )


@check("beyond/bracket/3")
def chain_from_hidden_task_is_unbiased(instance: Instance) -> Iterator[Comparison]:
    """The mean of the chain's average, given each context and query."""
    return _means(instance, "q", lambda draw: draw.q)


@check("beyond/bracket/4")
def usual_steps_keep_the_law(instance: Instance) -> Iterator[Comparison]:
    """The prior after a Metropolis step and then a Gibbs step, against the prior."""
    prior = dependent(instance).prior
    _, metropolis, gibbs = usual_steps(prior)
    after = prior.bind(metropolis).bind(gibbs)
    yield Comparison(r"\pi \text{ after both steps}", after, "=", r"\pi", prior, at(π=prior))


def _softened(prior: spec.Dist[int]) -> tuple[spec.Dist[int], spec.Step[int]]:
    """A law σ with one more state than the prior, and two steps for it, each chosen at random."""
    soft = spec.proportional([*prior.outcomes, max(prior.outcomes) + 1], lambda v: v + 1)
    choice = spec.uniform(usual_steps(soft)[1:])

    def either(w: int) -> spec.Dist[int]:
        return choice.bind(lambda step: step(w))

    return soft, lambda w: either(w).bind(either)


@check("beyond/bracket/5")
def usual_steps_are_reversible(instance: Instance) -> Iterator[Comparison]:
    """Whether two steps, each a Metropolis or a Gibbs step at random, are reversible for σ."""
    soft, propose = _softened(dependent(instance).prior)
    yield Comparison(
        r"\text{reversible}",
        spec.is_reversible(soft, propose),
        "=",
        r"\text{true}",
        True,
        at(σ=soft),
    )


@check("beyond/bracket/6")
def reversible_proposal_keeps_the_law(instance: Instance) -> Iterator[Comparison]:
    """The prior after those two steps and the test that corrects for σ, against the prior."""
    prior = dependent(instance).prior
    soft, propose = _softened(prior)

    def accept_or_stay(w: int, v: int) -> spec.Dist[int]:
        ratio = prior.outcomes.get(v, 0) * soft.outcomes[w] / (prior.outcomes[w] * soft.outcomes[v])
        return spec.bernoulli(min(Fraction(1), ratio)).map(lambda accepted: v if accepted else w)

    after = prior.bind(lambda w: propose(w).bind(partial(accept_or_stay, w)))
    yield Comparison(r"\pi \text{ after the test}", after, "=", r"\pi", prior, at(π=prior, σ=soft))


@check("beyond/bracket/7")
def average_is_unbiased(instance: Instance) -> Iterator[Comparison]:
    """The average of q and the target: two unbiased estimates that share the hidden task."""
    return _means(instance, "(q + y)/2", lambda draw: (draw.q + draw.y) / 2)


@check("beyond/bracket/8")
def blind_forecast_bounds_bayes_above(instance: Instance) -> Iterator[Comparison]:
    """A random forecast, scored against the target."""
    return _bounds(instance, ">=", "b", "y")


@check("beyond/bracket/9")
def close_forecast_loses_little(instance: Instance) -> Iterator[Comparison]:
    """The risk of that forecast, against Bayes's and twice its mean distance from Bayes's."""
    risk, _ = blind_forecast_bounds_bayes_above(instance)
    distance = spec.expect(_draws(instance), lambda draw: abs(draw.b - draw.p))
    bound = dependent(instance).bayes_risk(_LENGTH) + 2 * distance
    yield replace(risk, relation="<=", right_label=r"R^*_m + 2\varepsilon", right=bound)


@check("beyond/bracket")
def bayes_is_bracketed(instance: Instance) -> Iterator[Comparison]:
    """Both sides of the bracket, neither of which reads the target."""
    yield from unbiased_estimate_bounds_bayes_below(instance)
    yield from _bounds(instance, ">=", "b", "q")
