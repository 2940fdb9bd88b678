"""Episodes, learners and risk: `Spec/Episode.lean`, and the methods of `Spec/Online.lean`."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from numbers import Rational
from typing import Generic, TypeAlias

from bayesicl.errors import InvalidInput
from bayesicl.spec.distributions import Dist, bernoulli, independent, prob, uniform
from bayesicl.spec.limits import require_listable
from bayesicl.spec.posteriors import Class, Context, Description, X, bayes, descriptions, gibbs

Learner: TypeAlias = Callable[[Context[X], X], Fraction | int]
"""A learner sees the context and the query, and returns the probability that it answers 1."""


def is_noise_rate(noise: Fraction) -> bool:
    """Whether 0 ≤ η < 1/2.

    >>> is_noise_rate(Fraction(0)), is_noise_rate(Fraction(1, 2))
    (True, False)
    """
    return 0 <= noise < Fraction(1, 2)


def uniform_prior(bits: int) -> Dist[Description]:
    """The prior of the paper: every description is equally likely.

    >>> uniform_prior(1).outcomes
    {0: Fraction(1, 2), 1: Fraction(1, 2)}
    """
    return uniform(descriptions(bits))


@dataclass(frozen=True, slots=True)
class Episode(Generic[X]):
    """One outcome of the experiment: the hidden w, the examples S, a query and its noisy label.

    >>> Episode(5, (("a", True), ("b", False)), "c", True).round(1)
    Episode(task=5, context=(('a', True),), query='b', target=False)
    """

    task: Description
    context: Context[X]
    query: X
    target: bool

    def view(self, t: int) -> tuple[Context[X], X]:
        """(S_t, x): the first t examples, and the final query."""
        return self.context[:t], self.query

    def round(self, t: int) -> "Episode[X]":
        """Round t, from 0: the first t examples are the context, and the next one is asked."""
        query, target = self.context[t] if t < len(self.context) else (self.query, self.target)
        return Episode(self.task, self.context[:t], query, target)


def draw_example(h: Class[X], D: Dist[X], noise: Fraction, w: Description) -> Dist[tuple[X, bool]]:
    """One example of the task w: an input from D, whose label is flipped with probability η.

    >>> draw_example(Class(1, lambda w, x: w), uniform("x"), Fraction(1, 10), 1).outcomes
    {('x', False): Fraction(1, 10), ('x', True): Fraction(9, 10)}
    """
    return D.bind(lambda x: bernoulli(noise).map(lambda flip: (x, h(w, x) ^ flip)))


def episode(
    h: Class[X], prior: Dist[Description], D: Dist[X], noise: Fraction, m: int
) -> Dist[Episode[X]]:
    """The joint law of an episode of length m, with at most `limits.MAX_EPISODES` outcomes.

    >>> law = episode(Class(1, lambda w, x: w), uniform_prior(1), uniform("x"), Fraction(1, 4), 1)
    >>> prob(law, lambda e: e.context == (("x", e.target),))
    Fraction(5, 8)
    """
    require_listable(h.bits, len(D.outcomes), m)

    def of_task(w: Description) -> Dist[Episode[X]]:
        example = draw_example(h, D, noise, w)
        contexts = independent(example, m)
        return contexts.bind(lambda S: example.map(lambda last: Episode(w, S, *last)))

    return prior.bind(of_task)


def is_learner(A: Learner[X], questions: Iterable[tuple[Context[X], X]]) -> bool:
    """Whether the values of A on these contexts and queries are exact probabilities.

    >>> is_learner(lambda S, x: len(S), [((), "x")]), is_learner(lambda S, x: 0.1, [((), "x")])
    (True, False)
    """
    return all(isinstance(p := A(S, x), Rational) and 0 <= p <= 1 for S, x in questions)


def play(law: Dist[Episode[X]], A: Learner[X]) -> Dist[tuple[Episode[X], bool]]:
    """An episode with the answer of A, which is asked once for each possible context and query.

    >>> law = uniform([Episode(0, (), "x", True)])
    >>> prob(play(law, lambda S, x: Fraction(1, 3)), lambda outcome: outcome[1])
    Fraction(1, 3)
    """
    ask = functools.cache(A)
    if not is_learner(ask, {(e.context, e.query) for e in law.outcomes}):
        raise InvalidInput("learner: it must return a bool, an int or a Fraction from 0 to 1")
    return law.bind(
        lambda e: bernoulli(Fraction(ask(e.context, e.query))).map(lambda answer: (e, answer))
    )


def risk(
    h: Class[X], prior: Dist[Description], D: Dist[X], noise: Fraction, m: int, A: Learner[X]
) -> Fraction:
    """The exact probability that A's answer is not the target, for any callable A.

    >>> repeat = lambda S, x: S[-1][1]
    >>> risk(Class(1, lambda w, x: w), uniform_prior(1), uniform("x"), Fraction(1, 4), 2, repeat)
    Fraction(3, 8)
    """
    played = play(episode(h, prior, D, noise, m), A)
    return prob(played, lambda outcome: outcome[1] != outcome[0].target)


def bayes_learner(h: Class[X], noise: Fraction) -> Learner[X]:
    """The Bayes predictor as a learner.

    >>> bayes_learner(Class(1, lambda w, x: w), Fraction(1, 4))((("x", False),), "x")
    Fraction(0, 1)
    """
    return lambda S, x: Fraction(bayes(h, noise, S, x))


def gibbs_learner(h: Class[X], noise: Fraction) -> Learner[X]:
    """The Gibbs predictor as a learner.

    >>> gibbs_learner(Class(1, lambda w, x: w), Fraction(1, 4))((("x", False),), "x")
    Fraction(1, 4)
    """
    return lambda S, x: prob(gibbs(h, noise, S, x), lambda answer: answer)


def bayes_risk(h: Class[X], D: Dist[X], noise: Fraction, m: int) -> Fraction:
    """The Bayes risk R*_m, by listing every episode.

    >>> bayes_risk(Class(1, lambda w, x: w), uniform("x"), Fraction(1, 4), 3)
    Fraction(21, 64)
    """
    require_listable(h.bits, len(D.outcomes), m)
    return risk(h, uniform_prior(h.bits), D, noise, m, bayes_learner(h, noise))


def gibbs_risk(h: Class[X], D: Dist[X], noise: Fraction, m: int) -> Fraction:
    """The Gibbs risk G_m, by listing every episode.

    >>> gibbs_risk(Class(1, lambda w, x: w), uniform("x"), Fraction(1, 4), 2)
    Fraction(2, 5)
    """
    require_listable(h.bits, len(D.outcomes), m)
    return risk(h, uniform_prior(h.bits), D, noise, m, gibbs_learner(h, noise))
