"""Step 4 of `thm:risk`: with noise, the excess risks add up to a bounded total.

At η = 0 the steps that assume noise give no comparison. Rounds count from 0 in the code, as in
Lean, and from 1 in the labels, as in the paper.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from bayesicl import spec
from bayesicl.steps.comparison import Comparison, at
from bayesicl.steps.instance import Episode, Instance
from bayesicl.steps.monotone import bayes_error, rounds
from bayesicl.steps.registry import check

_EPISODES = 32


def _kinds_of_round(instance: Instance, t: int) -> spec.Dist[Episode]:
    """The law of round t, where one episode stands for all that share S, x and h_w(x)."""
    first: dict[object, Episode] = {}
    return rounds(instance, t).map(
        lambda e: first.setdefault((e.context, e.query, instance.h(e.task, e.query)), e)
    )


def _misses_clean_label(instance: Instance, e: Episode) -> bool:
    return instance.bayes(e.context, e.query) != instance.h(e.task, e.query)


def cumulative_bound(instance: Instance) -> spec.LogQuotient:
    """(1 − 2η)N / (1 − H(η)), which bounds the sum of the excess risks."""
    noise = instance.noise
    return (1 - 2 * noise) * instance.h.bits / (1 - spec.binary_entropy(noise))


@check("thm:risk/4.1")
def mixture_quotient_is_predictive(instance: Instance) -> Iterator[Comparison]:
    """The mixture is a mean of likelihoods, and its quotients are the predictive probabilities."""
    h, noise = instance.h, instance.noise
    if noise == 0:
        return
    Q = cache(lambda S: spec.mixture(h, instance.prior, noise, S))
    for t in range(instance.length + 1):
        for S, x in rounds(instance, t).map(lambda e: (e.context, e.query)).outcomes:
            mean = sum(spec.likelihood(h, noise, S, v) for v in spec.descriptions(h.bits))
            mean = Fraction(mean, 2**h.bits)
            yield Comparison("Q(S)", Q(S), "=", r"2^{-N} \sum_v P_v(S)", mean, at(S=S))
            p_hat, where = instance.predictive(S, x), at(S=S, x=x)
            one, zero = Q((*S, (x, True))) / Q(S), Q((*S, (x, False))) / Q(S)
            yield Comparison("Q(S, (x, 1)) / Q(S)", one, "=", r"\hat p_S(x)", p_hat, where)
            yield Comparison("Q(S, (x, 0)) / Q(S)", zero, "=", r"1 - \hat p_S(x)", 1 - p_hat, where)


@check("thm:risk/4.2")
def log_ratios_sum_to_at_most_n(instance: Instance) -> Iterator[Comparison]:
    """In each of a seeded choice of episodes, the telescoping terms add up to at most N."""
    h, noise, m = instance.h, instance.noise, instance.length
    if noise == 0:
        return
    label = r"\sum_t \log_2 \frac{P_w(y_t \mid x_t)}{Q(y_t \mid S_{t-1}, x_t)}"
    for e in instance.some(list(instance.law(m).outcomes), _EPISODES):
        ratios = (spec.likelihood_ratio(h, instance.prior, noise, e.round(t)) for t in range(m + 1))
        where = at(w=instance.bits_of(e.task), examples=(*e.context, (e.query, e.target)))
        yield Comparison(label, spec.LogSum.total(map(spec.log2, ratios)), "<=", "N", h.bits, where)


@check("thm:risk/4.3")
def expected_divergences_sum_to_at_most_n(instance: Instance) -> Iterator[Comparison]:
    """The expected divergences of all rounds add up to at most N."""
    h, noise, m = instance.h, instance.noise, instance.length
    if noise == 0:
        return
    total = spec.LogSum.total(
        p * spec.divergence(h, noise, e)
        for t in range(m + 1)
        for e, p in _kinds_of_round(instance, t).outcomes.items()
    )
    yield Comparison(r"\sum_t \mathbb{E}[\mathrm{KL}_t]", total, "<=", "N", h.bits, at(m=m))


@check("thm:risk/4.4")
def mistake_costs_divergence(instance: Instance) -> Iterator[Comparison]:
    """Missing the clean label costs 1 − H(η) or more. At a tie the two sides are equal."""
    h, noise = instance.h, instance.noise
    if noise == 0:
        return
    capacity = 1 - spec.binary_entropy(noise)
    for t in range(instance.length + 1):
        for e in _kinds_of_round(instance, t).outcomes:
            if _misses_clean_label(instance, e):
                where = at(w=instance.bits_of(e.task), S=e.context, x=e.query)
                divergence = spec.divergence(h, noise, e)
                yield Comparison(
                    r"\mathrm{KL}_t", divergence, ">=", r"1 - H(\eta)", capacity, where
                )


@check("thm:risk/4.5")
def noisy_error_from_clean_error(instance: Instance) -> Iterator[Comparison]:
    """The error on the noisy label is an affine function of the error on the clean one."""
    noise = instance.noise
    for t in range(instance.length + 1):
        law = rounds(instance, t)
        clean = spec.prob(law, lambda e: _misses_clean_label(instance, e))
        yield Comparison(
            r"\Pr[\hat y_t \ne y_t]",
            bayes_error(instance, law),
            "=",
            r"\eta + (1 - 2\eta) \Pr[\hat y_t \ne h_w(x_t)]",
            noise + (1 - 2 * noise) * clean,
            at(t=t + 1),
        )


@check("thm:risk/4")
@check("thm:risk/4.6")
def noisy_cumulative_risk_bound(instance: Instance) -> Iterator[Comparison]:
    """The excess risks of all rounds add up to at most (1 − 2η)N / (1 − H(η))."""
    noise, m = instance.noise, instance.length
    if noise == 0:
        return
    excess = spec.sum(range(m + 1), lambda t: instance.bayes_risk(t) - noise)
    left, right = r"\sum_{t \le m} (R^*_t - \eta)", r"\frac{(1 - 2\eta) N}{1 - H(\eta)}"
    yield Comparison(left, excess, "<=", right, cumulative_bound(instance), at(m=m))
