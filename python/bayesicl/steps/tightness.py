"""`beyond/tight-constant` and `beyond/tight-halving`: the dictators attain the bounds.

These steps are about one class, so they take only their sizes from the instance.
"""

from collections.abc import Iterator
from fractions import Fraction

from bayesicl import spec
from bayesicl.steps.comparison import Comparison, at
from bayesicl.steps.instance import Instance
from bayesicl.steps.registry import all_of, check

_NOISELESS = Fraction(0)
_MOST_BITS = 3


def _bits(instance: Instance) -> int:
    return min(max(instance.bits, 1), _MOST_BITS)


def _risk(bits: int, m: int) -> Fraction:
    return spec.bayes_risk(spec.dictators(bits), spec.uniform(range(bits)), _NOISELESS, m)


def _chance_of_new(bits: int, m: int) -> Fraction:
    return (1 - Fraction(1, bits)) ** m


@check("beyond/tight-constant/1")
def dictator_posterior_mean(instance: Instance) -> Iterator[Comparison]:
    """A bit that was seen is known, and any other is a fair coin."""
    N = _bits(instance)
    h = spec.dictators(N)
    e = spec.seeded_episode(h, spec.uniform(range(N)), _NOISELESS, instance.length, instance.seed)
    for i in range(N):
        seen = i in dict(e.context)
        label, wanted = ("w_i", e.task >> i & 1) if seen else ("1/2", Fraction(1, 2))
        yield Comparison(
            "p_S(i)",
            spec.posterior_mean(h, _NOISELESS, e.context, i),
            "=",
            label,
            wanted,
            at(N=N, S=e.context, i=i),
        )


@check("beyond/tight-constant/2")
def prob_query_is_new(instance: Instance) -> Iterator[Comparison]:
    """The context has not shown the query with probability (1 − 1/N)^m."""
    N = _bits(instance)
    m = instance.length
    law = spec.episode(
        spec.dictators(N), spec.uniform_prior(N), spec.uniform(range(N)), _NOISELESS, m
    )
    yield Comparison(
        r"\Pr[x \text{ is new}]",
        spec.prob(law, lambda e: e.query not in dict(e.context)),
        "=",
        "(1 - 1/N)^m",
        _chance_of_new(N, m),
        at(N=N, m=m),
    )


@check("beyond/tight-constant/3")
def dictator_bayes_risk(instance: Instance) -> Iterator[Comparison]:
    """The dictators' risk under the joint law equals its closed form."""
    N = _bits(instance)
    m = instance.length
    yield Comparison(
        "R^*_m",
        _risk(N, m),
        "=",
        r"\frac{1}{2} (1 - 1/N)^m",
        _chance_of_new(N, m) / 2,
        at(N=N, m=m),
    )


@check("beyond/tight-constant/4")
def dictator_risks_sum(instance: Instance) -> Iterator[Comparison]:
    """The sum of the dictators' risks equals its closed form."""
    N = _bits(instance)
    m = instance.length
    yield Comparison(
        r"\sum_{t=0}^m R^*_t",
        spec.sum(range(m + 1), lambda t: _risk(N, t)),
        "=",
        r"\frac{N}{2} (1 - (1 - 1/N)^{m+1})",
        N * (1 - _chance_of_new(N, m + 1)) / 2,
        at(N=N, m=m),
    )


@check("beyond/tight-constant/5")
def dictator_risks_exceed(instance: Instance) -> Iterator[Comparison]:
    """The sum of the risks exceeds cN, at the length m that the proof gives.

    Episodes of that length are too many to list, so the risks come from step 3's closed form.
    """
    N = _bits(instance)
    c = Fraction(9, 20)
    m = N // (1 - 2 * c)
    yield Comparison(
        r"\sum_{t=0}^m \frac{1}{2} (1 - 1/N)^t",
        spec.sum(range(m + 1), lambda t: _chance_of_new(N, t) / 2),
        ">",
        "cN",
        c * N,
        at(N=N, c=c, m=m),
    )


@check("beyond/tight-constant")
def half_is_the_best_constant(instance: Instance) -> Iterator[Comparison]:
    """The dictators' risks have a closed form, and their sum exceeds cN for a c below 1/2."""
    return all_of(instance, dictator_bayes_risk, dictator_risks_exceed)


@check("beyond/tight-halving/1")
def every_new_bit_is_a_mistake(instance: Instance) -> Iterator[Comparison]:
    """Each of the first N rounds is a tie, which goes to the wrong label."""
    N = _bits(instance)
    h = spec.dictators(N)
    for t in range(N):
        S = spec.noiseless_context(h, 0, lambda i: i, t)
        where = at(N=N, w="0" * N, t=t + 1, x_t=t)
        yield Comparison(
            "p_{S_{t-1}}(x_t)",
            spec.posterior_mean(h, _NOISELESS, S, t),
            "=",
            "1/2",
            Fraction(1, 2),
            where,
        )
        yield Comparison(
            r"\hat y_t", spec.bayes(h, _NOISELESS, S, t), "=", "1 - h_w(x_t)", not h(0, t), where
        )


@check("beyond/tight-halving")
def halving_bound_is_attained(instance: Instance) -> Iterator[Comparison]:
    """Bayes makes exactly N mistakes in N rounds or more."""
    N = min(instance.bits, _MOST_BITS)
    for T in (N, N + 2):
        yield Comparison(
            r"\text{mistakes}",
            spec.mistakes(spec.dictators(N), 0, lambda t: t, T),
            "=",
            "N",
            N,
            at(N=N, T=T),
        )
