"""Fair bits, and comparing two distributions: `Spec/Sampling.lean`."""

from __future__ import annotations

from fractions import Fraction

from bayesicl.spec.distributions import Dist, bernoulli, pure, sum
from bayesicl.spec.limits import require_enumerable
from bayesicl.spec.validation import (
    A,
    Exact,
    Natural,
)


def same_law(d: Dist[A], other: Dist[A]) -> bool:
    """Whether every event has the same probability under both.

    >>> same_law(bernoulli(Fraction(1)), pure(True))
    True
    """
    return d == other


def statistical_distance(d: Dist[A], other: Dist[A]) -> Fraction:
    """The largest difference between the two probabilities of one event.

    >>> statistical_distance(bernoulli(Fraction(2, 3)), bernoulli(Fraction(3, 4)))
    Fraction(1, 12)
    """
    outcomes = d.outcomes.keys() | other.outcomes.keys()
    gaps = [d.outcomes.get(a, Fraction(0)) - other.outcomes.get(a, 0) for a in outcomes]
    above, below = [gap for gap in gaps if gap > 0], [gap for gap in gaps if gap < 0]
    return max(sum(above, abs), sum(below, abs))


def within_distance(d: Dist[A], other: Dist[A], distance: Exact) -> bool:
    """Whether no event's two probabilities differ by more than ν.

    >>> within_distance(bernoulli(Fraction(2, 3)), bernoulli(Fraction(3, 4)), Fraction(1, 13))
    False
    """
    return statistical_distance(d, other) <= distance


def fair_bits(k: Natural) -> Dist[int]:
    """k tosses of a fair coin, read as a number below 2^k. k is at most `limits.MAX_BITS`.

    >>> fair_bits(2).outcomes[3]
    Fraction(1, 4)
    """
    require_enumerable(k)
    coin, number = bernoulli(Fraction(1, 2)), pure(0)
    for _ in range(k):
        number = number.bind(lambda higher: coin.map(lambda bit: 2 * higher + bit))
    return number
