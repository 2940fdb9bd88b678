"""Unbiased estimates and Markov chains: `Spec/Chains.lean`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Annotated, TypeAlias

from bayesicl.errors import InvalidInput
from bayesicl.spec.distributions import Dist, bernoulli, expect, pure
from bayesicl.spec.limits import require_few_draws
from bayesicl.spec.validation import A, Exact, ExactFunction, ValidatedResult

Step: TypeAlias = Annotated[Callable[[A], Dist[A]], ValidatedResult]
"""A step of a chain: a function from the present state to the law of the next one."""


def is_unbiased(estimate: Dist[Fraction], p: Exact) -> bool:
    """Whether `estimate` is the law of a random number that lies in [0, 1] and has the mean p.

    >>> is_unbiased(bernoulli(Fraction(1, 3)), Fraction(1, 3))
    True
    """
    in_range = all(0 <= q <= 1 for q in estimate.outcomes)
    return estimate.is_probability() and in_range and expect(estimate, Fraction) == p


def chain_average(
    stages: Sequence[tuple[Step[A], Step[A]]], f: ExactFunction[A], start: A
) -> Dist[Fraction]:
    """The law of the average that a chain records of f, when it begins at `start`.

    A stage is a pair `(step, look)`. The chain takes `step`, and records the mean of f over `look`,
    a trial step that it does not take. With `pure` as `look`, it records f at the state itself.

    >>> chain_average([(lambda n: pure(n + 1), pure)] * 2, Fraction, 0).outcomes
    {Fraction(3, 2): Fraction(1, 1)}
    """
    if not stages:
        raise InvalidInput("stages: a chain needs a stage to have an average")
    run = pure((start, Fraction(0)))
    for step, look in stages:
        require_few_draws(len(run.outcomes), 1)
        run = Dist(
            ((v, total + expect(look(v), f) / len(stages)), p * q)
            for (w, total), p in run.outcomes.items()
            for v, q in step(w).outcomes.items()
        )
    return run.map(lambda end: end[1])


def keeps(law: Dist[A], step: Step[A]) -> bool:
    """Whether `step` leads from a state with this law to a state with this law.

    >>> keeps(bernoulli(Fraction(1, 3)), lambda heads: pure(not heads))
    False
    """
    return all(step(w).is_probability() for w in law.outcomes) and law.bind(step) == law


def is_reversible(law: Dist[A], step: Step[A]) -> bool:
    """Whether, from a state with this law, `step` goes from w to v as often as from v to w.

    >>> is_reversible(bernoulli(Fraction(1, 2)), lambda heads: pure(not heads))
    True
    """
    moves = law.bind(lambda w: step(w).map(lambda v: (w, v)))
    return keeps(law, step) and moves == moves.map(lambda move: move[::-1])


def metropolis(law: Dist[A], propose: Step[A], w: A) -> Dist[A]:
    """The Metropolis–Hastings step for `law`, from a state w to which `law` gives some weight.

    >>> metropolis(bernoulli(Fraction(1, 3)), lambda heads: pure(not heads), False).outcomes
    {True: Fraction(1, 2), False: Fraction(1, 2)}
    """
    if w not in law.outcomes:
        raise InvalidInput("w: the law gives this state no weight, so no step starts from it")

    def flow(a: A, b: A) -> Fraction:
        return Fraction(law.outcomes.get(a, 0) * propose(a).outcomes.get(b, 0))

    def accept_or_stay(v: A) -> Dist[A]:
        accept = bernoulli(min(Fraction(1), flow(v, w) / flow(w, v)))
        return accept.map(lambda accepted: v if accepted else w)

    return propose(w).bind(accept_or_stay)
