"""Finite sums and finitely supported distributions: `Spec/Distribution.lean`."""

from __future__ import annotations

import builtins
import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Annotated, Generic, TypeAlias, TypeVar

from bayesicl.errors import InvalidInput
from bayesicl.spec.limits import require_few_draws
from bayesicl.spec.validation import (
    A,
    Exact,
    ExactFunction,
    Label,
    Natural,
    ValidatedResult,
    rational,
)

B = TypeVar("B")

Event: TypeAlias = Annotated[Callable[[A], Label], ValidatedResult]


def sum(items: Iterable[A], f: ExactFunction[A]) -> Fraction:
    """The sum of `f(a)` over the items.

    >>> sum([1, 2], lambda n: Fraction(1, n))
    Fraction(3, 2)
    """
    return Fraction(builtins.sum(map(f, items)))


def product(items: Iterable[A], f: ExactFunction[A]) -> Fraction:
    """The product of `f(a)` over the items.

    >>> product([2, 3], lambda n: Fraction(1, n))
    Fraction(1, 6)
    """
    return Fraction(math.prod(map(f, items)))


class Dist(Generic[A]):
    """Finitely many hashable outcomes, each with a weight.

    Where Lean lists an outcome twice or with weight 0, this adds the weights or leaves it out. So
    `==` compares laws, and no function is evaluated at an impossible outcome.

    Parameters
    ----------
    outcomes : iterable of pairs (outcome, weight)
        The weights are taken as they are. `proportional` scales them so that they add up to 1.

    Examples
    --------
    >>> Dist([("a", Fraction(1, 2)), ("b", 0), ("a", Fraction(1, 2))]) == pure("a")
    True
    """

    def __init__(self, outcomes: Iterable[tuple[A, Fraction | int]]) -> None:
        merged: dict[A, Fraction] = {}
        for a, weight in outcomes:
            weight = rational("weight", weight)
            merged[a] = merged[a] + weight if a in merged else weight
        self.outcomes = {a: weight for a, weight in merged.items() if weight}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dist) and self.outcomes == other.outcomes

    def __repr__(self) -> str:
        return f"Dist({list(self.outcomes.items())})"

    def bind(self, then: Callable[[A], Dist[B]]) -> Dist[B]:
        """Draw `a`, and then draw afresh from `then(a)`: a line `let a ← d` of a `do` block."""
        return Dist(
            (b, p * q) for a, p in self.outcomes.items() for b, q in then(a).outcomes.items()
        )

    def map(self, f: Callable[[A], B]) -> Dist[B]:
        """The law of `f(a)`."""
        return Dist((f(a), p) for a, p in self.outcomes.items())

    def is_probability(self) -> bool:
        """No weight is negative, and the weights add up to 1."""
        weights = self.outcomes.values()
        return all(p >= 0 for p in weights) and builtins.sum(weights) == 1

    def given(self, event: Callable[[A], bool]) -> Dist[A]:
        """The law conditioned on an event, which must have positive probability."""
        return proportional(filter(event, self.outcomes), self.outcomes.__getitem__)


def pure(a: A) -> Dist[A]:
    """Make the distribution that always gives `a`.

    Parameters
    ----------
    a : hashable
        The only outcome.

    Returns
    -------
    Dist
        It has one outcome.

    Examples
    --------
    >>> pure("a").outcomes
    {'a': Fraction(1, 1)}
    """
    return Dist([(a, 1)])


def expect(d: Dist[A], f: ExactFunction[A]) -> Fraction:
    """The expectation of `f(a)` when `a` is drawn from `d`.

    >>> expect(uniform([1, 2]), lambda n: n * n)
    Fraction(5, 2)
    """
    return sum(d.outcomes.items(), lambda a: a[1] * f(a[0]))


def prob(d: Dist[A], event: Event[A]) -> Fraction:
    """The probability of `event(a)` when `a` is drawn from `d`.

    >>> prob(uniform(range(6)), lambda n: n < 2)
    Fraction(1, 3)
    """
    return sum(filter(event, d.outcomes), d.outcomes.__getitem__)


def proportional(items: Iterable[A], weight: ExactFunction[A]) -> Dist[A]:
    """The items, each with probability proportional to its weight. Not all weights may be 0.

    >>> proportional([1, 2], lambda n: n).outcomes
    {1: Fraction(1, 3), 2: Fraction(2, 3)}
    """
    weighted = [(a, weight(a)) for a in items]
    total = sum(weighted, lambda a: a[1])
    if total == 0:
        raise InvalidInput("the weights add up to 0, so they define no distribution")
    return Dist((a, p / total) for a, p in weighted)


def uniform(items: Iterable[A]) -> Dist[A]:
    """Make the distribution in which all items are equally likely.

    Parameters
    ----------
    items : iterable
        Hashable outcomes. One that is listed twice counts twice.

    Returns
    -------
    Dist
        `outcomes` maps each item to its probability. With no item, this raises `InvalidInput`.

    Examples
    --------
    >>> uniform("aab").outcomes
    {'a': Fraction(2, 3), 'b': Fraction(1, 3)}
    """
    return proportional(items, lambda _: 1)


def bernoulli(p: Exact) -> Dist[bool]:
    """A coin that shows `True` with probability `p`.

    >>> bernoulli(Fraction(1, 3)).outcomes
    {True: Fraction(1, 3), False: Fraction(2, 3)}
    """
    return Dist([(True, p), (False, 1 - p)])


def independent(d: Dist[A], n: Natural) -> Dist[tuple[A, ...]]:
    """A tuple of `n` independent draws from `d`.

    >>> independent(uniform("ab"), 2).outcomes["a", "b"]
    Fraction(1, 4)
    """
    require_few_draws(len(d.outcomes), n)
    draws: Dist[tuple[A, ...]] = pure(())
    for _ in range(n):
        draws = draws.bind(lambda earlier: d.map(lambda last: (*earlier, last)))
    return draws
