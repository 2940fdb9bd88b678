"""Log loss: `Spec/LogLoss.lean`. A forecaster is a learner whose value is read as a forecast."""

from __future__ import annotations

import functools
from fractions import Fraction

from bayesicl.errors import InvalidInput
from bayesicl.spec.dependent_inputs import InputLaws, dependent_episode, dependent_predictive
from bayesicl.spec.distributions import Dist, prob
from bayesicl.spec.episodes import Learner, Outcome, asked_once
from bayesicl.spec.logarithms import expect_log, log2
from bayesicl.spec.logsums import LogSum
from bayesicl.spec.posteriors import Class, Description, X
from bayesicl.spec.validation import (
    Natural,
    Noise,
)


def target_forecast(F: Learner[X], e: Outcome[X]) -> Fraction:
    """The probability that the forecaster F gives to the target of `e`.

    >>> target_forecast(lambda S, x: Fraction(1, 3), Outcome(0, (), "x", False))
    Fraction(2, 3)
    """
    p = asked_once(F)(e.context, e.query)
    return p if e.target else 1 - p


def has_finite_loss(law: Dist[Outcome[X]], F: Learner[X]) -> bool:
    """Whether it never happens that F has ruled the target out.

    >>> law = Dist([(Outcome(0, (), "x", True), 1)])
    >>> has_finite_loss(law, lambda S, x: 1), has_finite_loss(law, lambda S, x: 0)
    (True, False)
    """
    ask = functools.cache(F)
    return prob(law, lambda e: target_forecast(ask, e) <= 0) == 0


def log_loss(law: Dist[Outcome[X]], F: Learner[X]) -> LogSum:
    """The expected log loss of F in bits, exactly. It raises `InvalidInput` where that is infinite.

    >>> log_loss(Dist([(Outcome(0, (), "x", True), 1)]), lambda S, x: Fraction(1, 4)) == 2
    True
    """
    forecasts = law.map(functools.partial(target_forecast, functools.cache(F)))
    if 0 in forecasts.outcomes:
        raise InvalidInput("F: it rules out a target that can occur, so its loss is infinite")
    return -expect_log(forecasts, log2)


def bayes_log_loss(
    h: Class[X], prior: Dist[Description], D: InputLaws[X], noise: Noise, m: Natural
) -> LogSum:
    """Compute the expected log loss L*_m of Bayes's forecast, by listing every episode.

    Parameters
    ----------
    h : Class
        The class of tasks. `h(w, x)` is the label that the description w gives the input x.
    prior : Dist
        The law of the description.
    D : callable
        `D(w)` is the `Dist` of an input under the task w.
    noise : Fraction
        The probability η that a label is flipped.
    m : int
        The number of examples in the context.

    Returns
    -------
    LogSum
        The loss in bits, exactly. `float` rounds it.

    Examples
    --------
    >>> prior = Dist([(0, Fraction(1, 2)), (1, Fraction(1, 2))])
    >>> setting = Class(1, lambda w, x: w), prior, lambda w: Dist([("x", 1)]), Fraction(0)
    >>> bayes_log_loss(*setting, 0) == 1, bayes_log_loss(*setting, 1) == 0
    (True, True)
    """
    law = dependent_episode(h, prior, D, noise, m)
    return log_loss(law, lambda S, x: dependent_predictive(h, prior, D, noise, S, x))
