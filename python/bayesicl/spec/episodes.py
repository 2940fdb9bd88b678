"""Episodes, learners and risk: `Spec/Episode.lean`, and the methods of `Spec/Online.lean`."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from numbers import Rational
from typing import Annotated, Generic, TypeAlias

from bayesicl.errors import InvalidInput
from bayesicl.spec.distributions import Dist, bernoulli, independent, prob, uniform
from bayesicl.spec.limits import require_listable
from bayesicl.spec.posteriors import Class, Context, Description, X, bayes, descriptions, gibbs
from bayesicl.spec.validation import (
    Computed,
    Exact,
    Natural,
    Noise,
    ValidatedResult,
)

Learner: TypeAlias = Annotated[Callable[[Context[X], X], Computed], ValidatedResult]
"""A learner sees the context and the query, and returns the probability that it answers 1."""


def is_noise_rate(noise: Exact) -> bool:
    """Whether 0 ≤ η < 1/2.

    >>> is_noise_rate(Fraction(0)), is_noise_rate(Fraction(1, 2))
    (True, False)
    """
    return 0 <= noise < Fraction(1, 2)


def uniform_prior(bits: Natural) -> Dist[Description]:
    """Make the prior of the paper, in which every description is equally likely.

    Parameters
    ----------
    bits : int
        The number N of bits in a description.

    Returns
    -------
    Dist
        A law on the numbers below 2^N.

    Examples
    --------
    >>> uniform_prior(1).outcomes
    {0: Fraction(1, 2), 1: Fraction(1, 2)}
    """
    return uniform(descriptions(bits))


@dataclass(frozen=True, slots=True)
class Outcome(Generic[X]):
    """Lean's `Episode`: the hidden task w, the examples S, a query and its noisy label.

    >>> Outcome(5, (("a", True), ("b", False)), "c", True).round(1)
    Outcome(task=5, context=(('a', True),), query='b', target=False)
    """

    task: Description
    context: Context[X]
    query: X
    target: bool

    def view(self, t: int) -> tuple[Context[X], X]:
        """(S_t, x): the first t examples, and the final query."""
        return self.context[:t], self.query

    def round(self, t: int) -> Outcome[X]:
        """Round t, from 0: the first t examples are the context, and the next one is asked."""
        query, target = self.context[t] if t < len(self.context) else (self.query, self.target)
        return Outcome(self.task, self.context[:t], query, target)


def draw_example(h: Class[X], D: Dist[X], noise: Noise, w: Description) -> Dist[tuple[X, bool]]:
    """One example of the task w: an input from D, whose label is flipped with probability η.

    >>> draw_example(Class(1, lambda w, x: w), uniform("x"), Fraction(1, 10), 1).outcomes
    {('x', False): Fraction(1, 10), ('x', True): Fraction(9, 10)}
    """
    return D.bind(lambda x: bernoulli(noise).map(lambda flip: (x, h(w, x) ^ flip)))


def episode(
    h: Class[X], prior: Dist[Description], D: Dist[X], noise: Noise, m: Natural
) -> Dist[Outcome[X]]:
    """The joint law of an episode of length m, with at most `limits.MAX_EPISODES` outcomes.

    >>> law = episode(Class(1, lambda w, x: w), uniform_prior(1), uniform("x"), Fraction(1, 4), 1)
    >>> prob(law, lambda e: e.context == (("x", e.target),))
    Fraction(5, 8)
    """
    require_listable(h.bits, len(D.outcomes), m)

    def of_task(w: Description) -> Dist[Outcome[X]]:
        example = draw_example(h, D, noise, w)
        contexts = independent(example, m)
        return contexts.bind(lambda S: example.map(lambda last: Outcome(w, S, *last)))

    return prior.bind(of_task)


def is_learner(
    A: Callable[[Context[X], X], object], questions: Iterable[tuple[Context[X], X]]
) -> bool:
    """Whether the values of A on these contexts and queries are exact probabilities.

    >>> is_learner(lambda S, x: len(S), [((), "x")]), is_learner(lambda S, x: 0.1, [((), "x")])
    (True, False)
    """
    return all(isinstance(p := A(S, x), Rational) and 0 <= Fraction(p) <= 1 for S, x in questions)


def asked_once(A: Learner[X]) -> Callable[[Context[X], X], Fraction]:
    """Wrap a learner so that its values are remembered, and must be probabilities."""

    @functools.cache
    def ask(S: Context[X], x: X) -> Fraction:
        p = A(S, x)
        if not 0 <= p <= 1:
            raise InvalidInput(f"learner: it must return a probability from 0 to 1, not {p}")
        return Fraction(p)

    return ask


def play(law: Dist[Outcome[X]], A: Learner[X]) -> Dist[tuple[Outcome[X], bool]]:
    """An episode with the answer of A, which is asked once for each possible context and query.

    >>> law = uniform([Outcome(0, (), "x", True)])
    >>> prob(play(law, lambda S, x: Fraction(1, 3)), lambda outcome: outcome[1])
    Fraction(1, 3)
    """
    ask = asked_once(A)
    return law.bind(lambda e: bernoulli(ask(e.context, e.query)).map(lambda answer: (e, answer)))


def error_rate(law: Dist[Outcome[X]], A: Learner[X]) -> Fraction:
    """Compute the probability that A's answer is not the target, in an episode from `law`."""
    return prob(play(law, A), lambda outcome: outcome[1] != outcome[0].target)


def risk(
    h: Class[X], prior: Dist[Description], D: Dist[X], noise: Noise, m: Natural, A: Learner[X]
) -> Fraction:
    """Compute the probability that a learner's answer differs from the query's noisy label.

    Parameters
    ----------
    h : Class
        The class of tasks. `h(w, x)` is the label that the description w gives the input x.
    prior : Dist
        The law of the description.
    D : Dist
        The law of an input.
    noise : Fraction
        The probability η that a label is flipped.
    m : int
        The number of examples in the context.
    A : callable
        The learner. `A(S, x)` is the exact probability that it answers 1.

    Returns
    -------
    Fraction
        The risk, summed over every episode.

    Examples
    --------
    >>> repeat = lambda S, x: S[-1][1]
    >>> risk(Class(1, lambda w, x: w), uniform_prior(1), uniform("x"), Fraction(1, 4), 2, repeat)
    Fraction(3, 8)
    """
    return error_rate(episode(h, prior, D, noise, m), A)


def bayes_learner(h: Class[X], noise: Noise) -> Learner[X]:
    """The Bayes predictor as a learner.

    >>> bayes_learner(Class(1, lambda w, x: w), Fraction(1, 4))((("x", False),), "x")
    Fraction(0, 1)
    """
    return lambda S, x: Fraction(bayes(h, noise, S, x))


def gibbs_learner(h: Class[X], noise: Noise) -> Learner[X]:
    """The Gibbs predictor as a learner.

    >>> gibbs_learner(Class(1, lambda w, x: w), Fraction(1, 4))((("x", False),), "x")
    Fraction(1, 4)
    """
    return lambda S, x: prob(gibbs(h, noise, S, x), lambda answer: answer)


def bayes_risk(h: Class[X], D: Dist[X], noise: Noise, m: Natural) -> Fraction:
    """Compute the risk R*_m of the Bayes predictor, under the uniform prior.

    Parameters
    ----------
    h : Class
        The class of tasks. `h(w, x)` is the label that the description w gives the input x.
    D : Dist
        The law of an input.
    noise : Fraction
        The probability η that a label is flipped.
    m : int
        The number of examples in the context.

    Returns
    -------
    Fraction
        The risk, summed over every episode.

    Examples
    --------
    >>> bayes_risk(Class(1, lambda w, x: w), uniform("x"), Fraction(1, 4), 3)
    Fraction(21, 64)
    """
    require_listable(h.bits, len(D.outcomes), m)
    return risk(h, uniform_prior(h.bits), D, noise, m, bayes_learner(h, noise))


def gibbs_risk(h: Class[X], D: Dist[X], noise: Noise, m: Natural) -> Fraction:
    """Compute the risk G_m of the Gibbs predictor, under the uniform prior.

    Parameters
    ----------
    h : Class
        The class of tasks. `h(w, x)` is the label that the description w gives the input x.
    D : Dist
        The law of an input.
    noise : Fraction
        The probability η that a label is flipped.
    m : int
        The number of examples in the context.

    Returns
    -------
    Fraction
        The risk, summed over every episode.

    Examples
    --------
    >>> gibbs_risk(Class(1, lambda w, x: w), uniform("x"), Fraction(1, 4), 2)
    Fraction(2, 5)
    """
    require_listable(h.bits, len(D.outcomes), m)
    return risk(h, uniform_prior(h.bits), D, noise, m, gibbs_learner(h, noise))
