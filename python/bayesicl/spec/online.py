"""Predicting round by round: `Spec/Online.lean`. Rounds count from 0, the paper's from 1."""

from __future__ import annotations

from fractions import Fraction

from bayesicl.errors import InvalidInput
from bayesicl.spec.distributions import Dist, expect, prob, product
from bayesicl.spec.episodes import Outcome
from bayesicl.spec.logarithms import binary_kl
from bayesicl.spec.logsums import LogSum
from bayesicl.spec.posteriors import Class, Context, Description, X, predictive
from bayesicl.spec.validation import (
    Label,
    Natural,
    Noise,
)


def target_prob(law: Dist[Outcome[X]], t: Natural, e: Outcome[X]) -> Fraction:
    """q_t = Pr[y = 1 | S_t, x] under `law`, at the S_t and x of `e`, which must be possible.

    >>> yes, no = Outcome(0, (), "x", True), Outcome(0, (), "x", False)
    >>> target_prob(Dist([(yes, Fraction(1, 3)), (no, Fraction(2, 3))]), 0, no)
    Fraction(1, 3)
    """
    return prob(law.given(lambda other: other.view(t) == e.view(t)), lambda other: other.target)


def label_prob(h: Class[X], noise: Noise, w: Description, x: X, y: Label) -> Fraction:
    """P_w(y | x): the probability that the task w gives the input x the label y.

    >>> label_prob(Class(1, lambda w, x: w), Fraction(1, 10), 1, "x", True)
    Fraction(9, 10)
    """
    return 1 - noise if h(w, x) == y else noise


def likelihood(h: Class[X], noise: Noise, S: Context[X], w: Description) -> Fraction:
    """P_w(y_1..t): the probability of the labels of S under the task w, given its inputs.

    >>> likelihood(Class(1, lambda w, x: w), Fraction(1, 10), (("x", True), ("x", False)), 1)
    Fraction(9, 100)
    """
    return product(S, lambda example: label_prob(h, noise, w, *example))


def mixture(h: Class[X], prior: Dist[Description], noise: Noise, S: Context[X]) -> Fraction:
    """Q(y_1..t): the likelihood of S, averaged over the prior.

    >>> prior = Dist([(0, Fraction(1, 2)), (1, Fraction(1, 2))])
    >>> mixture(Class(1, lambda w, x: w), prior, Fraction(1, 10), (("x", True),) * 2)
    Fraction(41, 100)
    """
    return expect(prior, lambda v: likelihood(h, noise, S, v))


def likelihood_ratio(
    h: Class[X], prior: Dist[Description], noise: Noise, e: Outcome[X]
) -> Fraction:
    """P_w(y | x) / Q(y | S, x), whose logarithm is a term of the telescoping sum. Needs Q > 0.

    >>> prior = Dist([(0, Fraction(1, 2)), (1, Fraction(1, 2))])
    >>> likelihood_ratio(Class(1, lambda w, x: w), prior, Fraction(0), Outcome(1, (), "x", True))
    Fraction(2, 1)
    """
    after = mixture(h, prior, noise, (*e.context, (e.query, e.target)))
    if after == 0:
        raise InvalidInput("the labels of this episode have probability 0 under the prior")
    before = mixture(h, prior, noise, e.context)
    return label_prob(h, noise, e.task, e.query, e.target) / (after / before)


def divergence(h: Class[X], noise: Noise, e: Outcome[X]) -> LogSum:
    """KL_t in bits, of the predictive law from the true law of the target. It must be finite.

    >>> divergence(Class(1, lambda w, x: w), Fraction(0), Outcome(1, (), "x", True)) == 1
    True
    """
    truth = label_prob(h, noise, e.task, e.query, True)
    return binary_kl(truth, predictive(h, noise, e.context, e.query))
