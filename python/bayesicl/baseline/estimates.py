"""Seeded estimates of risk curves, and other learners scored against Bayes.

A learner sees only the context and the query, and given those the target is a coin of known bias.
So each answer is scored by its exact chance of being wrong, which has the same mean as a count of
mistakes and less variance.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from bayesicl.arguments import quote, whole_number
from bayesicl.baseline.batches import MAX_EPISODES, Batch
from bayesicl.baseline.bounds import rounded_up
from bayesicl.baseline.episodes import drawn
from bayesicl.baseline.intervals import BETTING, Estimate, Floats, Tally, confidence_level
from bayesicl.baseline.predictions import clean_means
from bayesicl.baseline.summaries import Summarised, Table, spaced_rows
from bayesicl.errors import InvalidInput
from bayesicl.limits import Budget, Limits
from bayesicl.progress import Progress
from bayesicl.sources.arrays import numbers, widened
from bayesicl.sources.protocol import MAX_EXAMPLES, Array, Source
from bayesicl.sources.rules import as_source
from bayesicl.task import Task

Learner: TypeAlias = Callable[[Array, Array, Any], Any]
"""From the inputs `X`, their labels `y` and a query `x` to 0, 1, a `Forecast` or a `Coin`."""

_NUMBERS = (int, float, np.bool_, np.integer, Fraction)


@dataclass(frozen=True)
class Forecast:
    """A learner's belief that the label is 1, such as a sigmoid. It answers 1 if p ≥ 1/2."""

    p: Any


@dataclass(frozen=True)
class Coin:
    """A learner's random answer, which is 1 with probability p."""

    p: Any


@dataclass(frozen=True, repr=False)
class EstimatedRisk(Summarised):
    """Estimated risks after m = 0, 1, … examples. `gaps` holds each learner's risk less Bayes's.

    Each interval on its own covers the true value with probability at least `confidence`.
    """

    source: Source | Task
    episodes: int
    seed: int
    confidence: float
    bayes: Estimate
    gibbs: Estimate
    gibbs_gap: Estimate
    learners: Mapping[str, Estimate]
    gaps: Mapping[str, Estimate]
    method: str = BETTING

    def _summary(self) -> Table:
        title = (
            f"Estimated risks of {as_source(self.source).title}, from {self.episodes:,} episodes, "
            f"with {100 * self.confidence:g}% intervals"
        )
        columns = {"bayes": self.bayes.rows(), "gibbs": self.gibbs.rows()}
        columns |= {f"learner {name}": risk.rows() for name, risk in self.learners.items()}
        return spaced_rows(title, {"m": range(len(self.bayes.mean)), **columns})


def estimate_risk(
    source: Source | Task,
    up_to: int,
    episodes: int,
    *,
    seed: int = 0,
    learners: Mapping[str, Learner] | None = None,
    confidence: float = 0.95,
    workers: int | None = None,
    options: Limits = None,
    progress: Progress | bool | None = None,
) -> EstimatedRisk:
    """Estimate the risks of Bayes, Gibbs and your learners after 0 to `up_to` examples.

    Parameters
    ----------
    source : Source or Task
        The law to draw episodes from.
    up_to : int
        The longest context, at most 10,000.
    episodes : int
        How many episodes to draw. Every predictor meets the same ones.
    seed : int
        Fixes the episodes, which are those of `draw_episodes`.
    learners : dict of functions, optional
        Each gets the inputs `X` of shape (m, n), their labels `y` of shape (m,) and a query `x` of
        shape (n,). It returns 0, 1, a `Forecast` or a `Coin`.
    confidence : float
        The confidence of each interval on its own.
    workers : int, optional
        How many processes to use, as joblib's `n_jobs`. It changes no number.
    options : Options, optional
        The limits on time and memory, for all episodes together. Learners are not limited.
    progress : bool or function, optional
        False hides the progress of a long job. A function is called with the fraction done.

    Returns
    -------
    EstimatedRisk
        `bayes`, `gibbs`, `gibbs_gap`, and the dicts `learners` and `gaps`. Each estimate has the
        arrays `mean`, `lower` and `upper`, of shape (up_to + 1,).

    Examples
    --------
    >>> from bayesicl import Family
    >>> risk = estimate_risk(Family("parities", bits=3), 3, 200, learners={"0": lambda X, y, x: 0})
    >>> bool(risk.bayes.lower[3] < 1477 / 8192 < risk.bayes.upper[3] < risk.learners["0"].lower[3])
    True
    """
    law, length = as_source(source), whole_number("up_to", up_to, most=MAX_EXAMPLES) + 1
    episodes = whole_number("episodes", episodes, 1, MAX_EPISODES)
    seed = whole_number("seed", seed, least=None)
    learners = {} if learners is None else learners
    if not isinstance(learners, Mapping) or not all(
        isinstance(name, str) and callable(learner) for name, learner in learners.items()
    ):
        raise InvalidInput('learners: must map names to functions, as in {"nearest": nearest}')
    confidence, batch = confidence_level(confidence), Batch(options, workers, progress)

    rows, tally = 3 + 2 * len(learners), Tally()
    batch.budget.charge(
        memory=length * (1500 * rows + 20 * sum(law.input_shape)), what="the curves"
    )
    scorer = partial(_scores, law, length, seed, dict(learners))
    cost = batch.cost(law, length, episodes)
    # The results come in the episodes' order, so the sums round alike for any number of workers.
    for scores in batch.run(scorer, range(episodes), episodes, cost):
        tally.add(scores.reshape(1, -1))

    noise, signal = law.noise, 1 - 2 * law.noise
    unscaled = np.reshape(tally.estimate(confidence, 0, 1), (3, rows, length))
    bayes, gibbs, gibbs_gap, *others = unscaled.swapaxes(0, 1)
    return EstimatedRisk(
        source,
        episodes,
        seed,
        confidence,
        _scaled(bayes, noise, signal / 2),
        _scaled(gibbs, noise, signal / 2),
        _scaled(gibbs_gap, Fraction(0), signal / 8),
        {name: _scaled(others[2 * i], noise, signal) for i, name in enumerate(learners)},
        {name: _scaled(others[2 * i + 1], Fraction(0), signal) for i, name in enumerate(learners)},
    )


def _scaled(estimate: Floats, least: Fraction, span: Fraction) -> Estimate:
    """Move an estimate from [0, 1] to [least, least + span], rounding those ends outwards."""
    mean, lower, upper = estimate
    low, high, width = -rounded_up(-least), rounded_up(least + span), float(span)
    middle = np.minimum(float(least) + width * mean, high)
    return Estimate(middle, low + width * lower, high - width * (1 - upper))


def _scores(
    source: Source,
    length: int,
    seed: int,
    learners: Mapping[str, Learner],
    number: int,
    budget: Budget,
) -> Floats:
    """One episode's chances of missing the label before noise, each scaled to fill [0, 1].

    The rows are for Bayes, Gibbs and Gibbs's excess over Bayes, and then for each learner and its
    excess. There is a column for each position.
    """
    X, y, _ = drawn(source, length, seed, number)
    one = clean_means(source, X, y, budget)
    zero = 1 - one
    least = np.minimum(one, zero)
    rows = [2 * least, 4 * one * zero, 8 * least * abs(one - zero)]
    for name, learner in learners.items():
        answers = _answers(name, learner, widened(X), widened(y))
        missed = answers * zero + (1 - answers) * one
        rows += [missed, abs(one - zero) * abs(answers - (one >= zero))]
    return np.array(rows, dtype=np.float64).clip(0, 1)


def _answers(name: str, learner: Learner, X: Array, y: Array) -> Floats:
    """At each position, the probability that the learner answers 1."""
    answers = np.empty(len(y))
    for t in range(len(y)):
        # A learner gets copies, since it could change a view, or reach later labels through it.
        answer = learner(X[:t].copy(), y[:t].copy(), X[t : t + 1].copy()[0])
        wrapped = isinstance(answer, Forecast | Coin)
        p = _probability(given := answer.p if wrapped else answer)
        if p is None or not (wrapped or p in (0, 1)):
            advice = (
                "it must return 0, 1, bayesicl.Forecast(p) or bayesicl.Coin(p), with p from 0 to 1"
                if p is None
                else "say what that means: bayesicl.Forecast(p) is a belief that the label is 1, "
                "which answers 1 if p ≥ 1/2, and bayesicl.Coin(p) answers 1 with probability p"
            )
            raise InvalidInput(
                f"the learner {quote(name)} answered {quote(given)} after {t} examples; {advice}"
            )
        answers[t] = 2 * p >= 1 if isinstance(answer, Forecast) else p
    return answers


def _probability(value: Any) -> Any:
    """A learner's number, which may be in an array or a tensor, if it is from 0 to 1; else None."""
    if not isinstance(value, _NUMBERS):
        try:
            value = float(numbers("", value).item())
        except ValueError:
            return None
    return value if 0 <= value <= 1 else None
