"""Classes, the posterior and the two predictors: `Spec/Posterior.lean`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from operator import index
from typing import Generic, TypeAlias, TypeVar

from bayesicl.arguments import whole_number
from bayesicl.errors import InvalidInput
from bayesicl.spec.distributions import Dist, prob, proportional, sum
from bayesicl.spec.limits import require_enumerable
from bayesicl.spec.validation import (
    Label,
    Natural,
    Noise,
)

X = TypeVar("X")

Description: TypeAlias = Natural
"""A description w. Its bit i is `w >> i & 1`."""

Context: TypeAlias = tuple[tuple[X, Label], ...]
"""A context S: labelled examples, the oldest first."""

NO_POSTERIOR = (
    "context: no description fits these examples and the noise is 0, so the posterior is undefined"
)


@dataclass(frozen=True)
class Class(Generic[X]):
    """A class with descriptions of `bits` bits, in which `h(w, x)` is h_w(x).

    Parameters
    ----------
    bits : int
        The number N of bits in a description.
    label : callable
        `label(w, x)` is the label, 0 or 1, that the description w gives the input x.

    Examples
    --------
    >>> dictators = Class(3, lambda w, i: w >> i & 1)
    >>> dictators(0b100, 2)
    True
    """

    bits: int
    label: Callable[[Description, X], bool | int]

    def __post_init__(self) -> None:
        vars(self)["bits"] = whole_number("bits", self.bits)

    def __call__(self, w: Description, x: X) -> bool:
        return bool(self.label(index(w), x))


def descriptions(bits: Natural) -> range:
    """All 2^N descriptions, each once. N is at most `limits.MAX_BITS`.

    >>> list(descriptions(2)), list(descriptions(0))
    ([0, 1, 2, 3], [0])
    """
    require_enumerable(bits)
    return range(2**bits)


def errors(h: Class[X], S: Context[X], w: Description) -> int:
    """The error count e_S(w): how many examples of S the description w gets wrong.

    >>> errors(Class(2, lambda w, i: w >> i & 1), ((0, True), (1, True)), 0b01)
    1
    """
    return [h(w, x) != y for x, y in S].count(True)


def version_space(h: Class[X], S: Context[X]) -> list[Description]:
    """VS(S): the descriptions that make no error on S, in increasing order.

    >>> version_space(Class(2, lambda w, i: w >> i & 1), ((0, True),))
    [1, 3]
    """
    require_enumerable(h.bits, len(S))
    return [w for w in descriptions(h.bits) if errors(h, S, w) == 0]


def profile(h: Class[X], S: Context[X], j: Natural) -> int:
    """The coefficient c_j of the profile: how many descriptions make j errors on S.

    >>> profile(Class(2, lambda w, i: w >> i & 1), ((0, True), (1, True)), 1)
    2
    """
    require_enumerable(h.bits, len(S))
    return [errors(h, S, w) for w in descriptions(h.bits)].count(j)


def noise_odds(noise: Noise) -> Fraction:
    """The odds of a flipped label, μ = η/(1 − η).

    >>> noise_odds(Fraction(1, 10))
    Fraction(1, 9)
    """
    if noise == 1:
        raise InvalidInput("noise: at 1 the odds of a flip are undefined")
    return Fraction(noise, 1 - noise)


def weight(h: Class[X], noise: Noise, S: Context[X], w: Description) -> Fraction:
    """The weight ω_S(w) = μ^e_S(w), with 0^0 = 1.

    >>> weight(Class(1, lambda w, x: w), Fraction(1, 10), (("x", True),) * 2, 0)
    Fraction(1, 81)
    """
    return noise_odds(noise) ** errors(h, S, w)


def total_weight(h: Class[X], noise: Noise, S: Context[X]) -> Fraction:
    """The total weight Z_S. It is 0 only if η = 0 and no description fits S.

    >>> total_weight(Class(1, lambda w, x: w), Fraction(1, 10), (("x", True),))
    Fraction(10, 9)
    """
    require_enumerable(h.bits, len(S))
    return sum(descriptions(h.bits), lambda w: weight(h, noise, S, w))


def posterior(h: Class[X], noise: Noise, S: Context[X]) -> Dist[Description]:
    """The posterior π_S. Where Z_S = 0 it is undefined, and this raises `InvalidInput`.

    >>> posterior(Class(1, lambda w, x: w), Fraction(1, 10), (("x", True),)).outcomes
    {0: Fraction(1, 10), 1: Fraction(9, 10)}
    """
    require_enumerable(h.bits, len(S))
    if noise == 0 and all(errors(h, S, w) for w in descriptions(h.bits)):
        raise InvalidInput(NO_POSTERIOR)
    return proportional(descriptions(h.bits), lambda w: weight(h, noise, S, w))


def posterior_mean(h: Class[X], noise: Noise, S: Context[X], x: X) -> Fraction:
    """Compute the posterior probability p_S(x) that the query's label, before noise, is 1.

    Parameters
    ----------
    h : Class
        The class of tasks. `h(w, x)` is the label that the description w gives the input x.
    noise : Fraction
        The probability η that a label is flipped.
    S : sequence of m pairs (input, label)
        The context.
    x : hashable
        The query.

    Returns
    -------
    Fraction
        p_S(x). If η = 0 and no description fits S, this raises `InvalidInput`.

    Examples
    --------
    >>> posterior_mean(Class(1, lambda w, x: w), Fraction(1, 10), (("x", True),), "x")
    Fraction(9, 10)
    """
    return prob(posterior(h, noise, S), lambda w: h(w, x))


def predictive(h: Class[X], noise: Noise, S: Context[X], x: X) -> Fraction:
    """The predictive probability η + (1 − 2η)·p_S(x) of the label 1. It needs Z_S > 0.

    >>> predictive(Class(1, lambda w, x: w), Fraction(1, 10), (("x", True),), "x")
    Fraction(41, 50)
    """
    return noise + (1 - 2 * noise) * posterior_mean(h, noise, S, x)


def bayes(h: Class[X], noise: Noise, S: Context[X], x: X) -> bool:
    """The Bayes predictor answers 1 exactly when p_S(x) ≥ 1/2, so ties go to 1.

    >>> bayes(Class(1, lambda w, x: w), Fraction(0), (), "x")
    True
    """
    return posterior_mean(h, noise, S, x) >= Fraction(1, 2)


def gibbs(h: Class[X], noise: Noise, S: Context[X], x: X) -> Dist[bool]:
    """The law of the Gibbs answer: h_v(x) for a draw v from π_S, with no noise added.

    >>> gibbs(Class(1, lambda w, x: w), Fraction(1, 10), (("x", True),), "x").outcomes
    {False: Fraction(1, 10), True: Fraction(9, 10)}
    """
    return posterior(h, noise, S).map(lambda v: h(v, x))
