"""Step 4 of `thm:risk`: with noise, the excess risks add up to a bounded total.

Rounds count from 0 in the code, as in Lean, and from 1 in the labels, as in the paper.
"""

from collections.abc import Iterator
from functools import cache, partial

from bayesicl import spec
from bayesicl.spec.logarithms import expect_log
from bayesicl.steps.comparison import Comparison, Point, at
from bayesicl.steps.instance import Instance, Outcome, given_view
from bayesicl.steps.monotone import bayes_error, rounds
from bayesicl.steps.registry import check, require_noise

_EPISODES = 32


def _kinds_of_round(instance: Instance, t: int) -> spec.Dist[Outcome]:
    """Return the law of round t, with the episodes that share S, x and h_w(x) merged into one."""
    first: dict[object, Outcome] = {}
    return rounds(instance, t).map(
        lambda e: first.setdefault((e.context, e.query, instance.h(e.task, e.query)), e)
    )


def _misses_clean_label(instance: Instance, e: Outcome) -> bool:
    return instance.bayes(e.context, e.query) != instance.h(e.task, e.query)


def bound_inputs(instance: Instance, m: int) -> Point:
    """Name the quantities that the bounds on the risk depend on."""
    entropy = spec.binary_entropy(instance.noise)
    return at(N=instance.bits, m=m, η=instance.noise) | {r"H(\eta)": entropy}


def cumulative_bound(instance: Instance) -> spec.LogQuotient:
    """(1 − 2η)N / (1 − H(η)), which bounds the sum of the excess risks."""
    noise = instance.noise
    return (1 - 2 * noise) * instance.bits / (1 - spec.binary_entropy(noise))


@check("thm:risk/4.1")
def mixture_quotient_is_predictive(instance: Instance) -> Iterator[Comparison]:
    """The mixture is a mean of likelihoods, and its quotients are the predictive probabilities."""
    h, noise = instance.h, instance.noise
    require_noise(instance)
    Q = cache(partial(spec.mixture, h, instance.prior, noise))
    for t in range(instance.length + 1):
        for S, x in given_view(rounds(instance, t), t):
            total = spec.sum(spec.descriptions(h.bits), partial(spec.likelihood, h, noise, S))
            yield Comparison(
                "Q(y_{1..t})",
                Q(S),
                "=",
                r"2^{-N} \sum_v P_v(y_{1..t})",
                total / 2**h.bits,
                at(N=h.bits, η=noise, t=t, S_t=S),
            )
            p_hat = instance.predictive(S, x)
            for y, label, p in (True, r"\hat p_t", p_hat), (False, r"1 - \hat p_t", 1 - p_hat):
                after = Q((*S, (x, y)))
                where = at(η=noise, t=t + 1) | {"S_{t-1}": S, "x_t": x, "y_t": y}
                where |= {"Q(y_{1..t})": after, "Q(y_{1..t-1})": Q(S)}
                yield Comparison("Q(y_{1..t}) / Q(y_{1..t-1})", after / Q(S), "=", label, p, where)


@check("thm:risk/4.2")
def log_ratios_sum_to_at_most_n(instance: Instance) -> Iterator[Comparison]:
    """In each of a seeded choice of episodes, the telescoping terms add up to at most N."""
    h, noise, m = instance.h, instance.noise, instance.length
    require_noise(instance)
    for e in instance.some(list(instance.law(m).outcomes), _EPISODES):
        ratios = [spec.likelihood_ratio(h, instance.prior, noise, e.round(t)) for t in range(m + 1)]
        where = at(η=noise, m=m, w=instance.bits_of(e.task))
        where |= {"S_{m+1}": (*e.context, (e.query, e.target)), "quotients": ratios}
        yield Comparison(
            r"\sum_{t=1}^{m+1} \log \frac{P_w(y_t \mid x_t)}{Q(y_t \mid S_{t-1}, x_t)}",
            spec.LogSum.total(map(spec.log2, ratios)),
            "<=",
            "N",
            h.bits,
            where,
        )


@check("thm:risk/4.3")
def expected_divergences_sum_to_at_most_n(instance: Instance) -> Iterator[Comparison]:
    """The expected divergences of all rounds add up to at most N."""
    h, noise, m = instance.h, instance.noise, instance.length
    require_noise(instance)
    terms = {
        rf"\mathbb{{E}}[\mathrm{{KL}}_{{{t + 1}}}]": expect_log(
            _kinds_of_round(instance, t), partial(spec.divergence, h, noise)
        )
        for t in range(m + 1)
    }
    yield Comparison(
        r"\sum_{t=1}^{m+1} \mathbb{E}[\mathrm{KL}_t]",
        spec.LogSum.total(terms.values()),
        "<=",
        "N",
        h.bits,
        at(η=noise, m=m) | terms,
    )


@check("thm:risk/4.4")
def mistake_costs_divergence(instance: Instance) -> Iterator[Comparison]:
    """Missing the clean label costs 1 − H(η) or more. At a tie the two sides are equal."""
    h, noise = instance.h, instance.noise
    require_noise(instance)
    capacity = 1 - spec.binary_entropy(noise)
    for t in range(instance.length + 1):
        for e in _kinds_of_round(instance, t).outcomes:
            if _misses_clean_label(instance, e):
                where = at(η=noise, w=instance.bits_of(e.task), t=t + 1) | {
                    "S_{t-1}": e.context,
                    "x_t": e.query,
                    "h_w(x_t)": h(e.task, e.query),
                    r"\hat y_t": instance.bayes(e.context, e.query),
                    "q_t": spec.label_prob(h, noise, e.task, e.query, True),
                    r"\hat p_t": instance.predictive(e.context, e.query),
                }
                yield Comparison(
                    r"\mathrm{KL}_t",
                    spec.divergence(h, noise, e),
                    ">=",
                    r"1 - H(\eta)",
                    capacity,
                    where,
                )


@check("thm:risk/4.5")
def noisy_error_from_clean_error(instance: Instance) -> Iterator[Comparison]:
    """The error on the noisy label is an affine function of the error on the clean one."""
    noise = instance.noise
    for t in range(instance.length + 1):
        clean = spec.prob(rounds(instance, t), partial(_misses_clean_label, instance))
        yield Comparison(
            r"\Pr[\hat y_t \ne y_t]",
            bayes_error(instance, t),
            "=",
            r"\eta + (1 - 2\eta) \Pr[\hat y_t \ne h_w(x_t)]",
            noise + (1 - 2 * noise) * clean,
            at(η=noise, t=t + 1) | {r"\Pr[\hat y_t \ne h_w(x_t)]": clean},
        )


@check("thm:risk/4")
@check("thm:risk/4.6")
def noisy_cumulative_risk_bound(instance: Instance) -> Iterator[Comparison]:
    """The excess risks of all rounds add up to at most (1 − 2η)N / (1 − H(η))."""
    m = instance.length
    require_noise(instance)
    risks = {f"R^*_{{{t}}}": instance.bayes_risk(t) for t in range(m + 1)}
    yield Comparison(
        r"\sum_{t=1}^{m+1} (R^*_{t-1} - \eta)",
        sum(risk - instance.noise for risk in risks.values()),
        "<=",
        r"\frac{(1 - 2\eta) N}{1 - H(\eta)}",
        cumulative_bound(instance),
        bound_inputs(instance, m) | risks,
    )
