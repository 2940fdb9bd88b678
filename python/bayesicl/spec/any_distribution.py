"""Any law of the inputs, given by its expectations: `Spec/AnyDistribution.lean`."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import TypeAlias

from bayesicl.errors import InvalidInput
from bayesicl.spec.distributions import bernoulli, expect, prob
from bayesicl.spec.episodes import (
    Learner,
    Outcome,
    asked_once,
    bayes_learner,
    gibbs_learner,
    uniform_prior,
)
from bayesicl.spec.limits import require_few_draws, require_listable
from bayesicl.spec.posteriors import Class, Context, Description, X
from bayesicl.spec.validation import (
    ExactFunction,
    Natural,
    Noise,
)

Functional: TypeAlias = ExactFunction[Callable[[X], Fraction]]
"""A law of the inputs: `D(f)` is the expectation of `f(x)`."""


def _inputs_tried(D: Functional[X]) -> int:
    """Count the inputs at which D evaluates a function. The limits on size use this number."""
    tried = []

    def one(x: X) -> Fraction:
        tried.append(x)
        return Fraction(1)

    if D(one) != 1 or not tried:
        raise InvalidInput("D: it must evaluate its function, and give the constant 1 the value 1")
    return len(tried)


def expect_example(
    h: Class[X],
    D: Functional[X],
    noise: Noise,
    w: Description,
    f: ExactFunction[tuple[X, bool]],
) -> Fraction:
    """The expectation of `f` at an input from D, whose label under w is flipped with probability η.

    >>> label = lambda example: example[1]
    >>> expect_example(Class(1, lambda w, x: w), lambda f: f("x"), Fraction(1, 4), 1, label)
    Fraction(3, 4)
    """
    flips = bernoulli(noise)
    return Fraction(D(lambda x: expect(flips, lambda flip: f((x, h(w, x) ^ flip)))))


def expect_context(
    h: Class[X],
    D: Functional[X],
    noise: Noise,
    w: Description,
    m: Natural,
    f: ExactFunction[Context[X]],
) -> Fraction:
    """The expectation of `f` at m independent examples of the task w.

    >>> expect_context(Class(1, lambda w, x: w), lambda f: f("x"), Fraction(1, 4), 1, 3, len)
    Fraction(3, 1)
    """
    require_few_draws(2 * _inputs_tried(D), m)
    if m == 0:
        return Fraction(f(()))
    return expect_context(
        h, D, noise, w, m - 1, lambda S: expect_example(h, D, noise, w, lambda ex: f((*S, ex)))
    )


def expect_episode(
    h: Class[X], D: Functional[X], noise: Noise, m: Natural, f: ExactFunction[Outcome[X]]
) -> Fraction:
    """The expectation of `f` at an episode of length m: a uniform task, then m + 1 examples.

    >>> expect_episode(Class(1, lambda w, x: w), lambda f: f("x"), Fraction(0), 1, lambda e: e.task)
    Fraction(1, 2)
    """
    require_listable(h.bits, _inputs_tried(D), m)

    def of_task(w: Description) -> Fraction:
        def of_context(S: Context[X]) -> Fraction:
            return expect_example(h, D, noise, w, lambda last: f(Outcome(w, S, *last)))

        return expect_context(h, D, noise, w, m, of_context)

    return expect(uniform_prior(h.bits), of_task)


def general_risk(
    h: Class[X], D: Functional[X], noise: Noise, m: Natural, A: Learner[X]
) -> Fraction:
    """The probability, over the episode and its coins, that A misses the target.

    >>> repeat = lambda S, x: S[-1][1]
    >>> general_risk(Class(1, lambda w, x: w), lambda f: f("x"), Fraction(1, 4), 2, repeat)
    Fraction(3, 8)
    """
    ask = asked_once(A)

    def missed(e: Outcome[X]) -> Fraction:
        return prob(bernoulli(ask(e.context, e.query)), lambda answer: answer != e.target)

    return expect_episode(h, D, noise, m, missed)


def general_bayes_risk(h: Class[X], D: Functional[X], noise: Noise, m: Natural) -> Fraction:
    """The Bayes risk R*_m.

    >>> general_bayes_risk(Class(1, lambda w, x: w), lambda f: f("x"), Fraction(1, 4), 3)
    Fraction(21, 64)
    """
    return general_risk(h, D, noise, m, bayes_learner(h, noise))


def general_gibbs_risk(h: Class[X], D: Functional[X], noise: Noise, m: Natural) -> Fraction:
    """The Gibbs risk G_m.

    >>> general_gibbs_risk(Class(1, lambda w, x: w), lambda f: f("x"), Fraction(1, 4), 2)
    Fraction(2, 5)
    """
    return general_risk(h, D, noise, m, gibbs_learner(h, noise))
