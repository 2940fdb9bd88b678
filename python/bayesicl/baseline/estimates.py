"""Seeded estimates of risk curves, and other learners scored against Bayes.

A learner sees only the context and the query, and given those the target is a coin of known bias.
So each answer is scored by its exact chance of being wrong, which has the same mean as a count of
mistakes and less variance.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np

from bayesicl import costs
from bayesicl.arguments import quote, whole_number
from bayesicl.baseline.batches import MAX_EPISODES, Batch
from bayesicl.baseline.episodes import drawn
from bayesicl.baseline.intervals import HOEFFDING, Estimate, Floats, confidence_level, estimate
from bayesicl.baseline.predictions import clean_means
from bayesicl.errors import InvalidInput
from bayesicl.limits import Budget, Limits
from bayesicl.progress import Progress
from bayesicl.sources.arrays import numbers, widened
from bayesicl.sources.protocol import MAX_EXAMPLES, Array, Cost, Source
from bayesicl.sources.rules import as_source
from bayesicl.task import Task

Learner: TypeAlias = Callable[[Array, Array, Any], Any]
"""From the inputs `X`, their labels `y` and a query `x` to 0, 1, a `Forecast` or a `Coin`."""


@dataclass(frozen=True)
class Forecast:
    """A learner's belief that the label is 1, such as a sigmoid. It answers 1 if p ≥ 1/2."""

    p: Any


@dataclass(frozen=True)
class Coin:
    """A learner's random answer, which is 1 with probability p."""

    p: Any


@dataclass(frozen=True)
class EstimatedRisk:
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
    method: str = HOEFFDING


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
    """Estimates at every length from 0 to `up_to`, of Bayes, Gibbs and each named learner.

    All meet the same episodes, which depend on the seed and not on the workers. `workers` is
    joblib's `n_jobs`, so `joblib.parallel_config` chooses where they run. `options` limits all
    episodes together, but not the learners' own time. `progress` is as for `predictive`.

    >>> from bayesicl import Family
    >>> risk = estimate_risk(Family("parities", bits=3), 3, 200, learners={"0": lambda X, y, x: 0})
    >>> bool(risk.bayes.lower[3] < 1477 / 8192 < risk.bayes.upper[3] < risk.learners["0"].lower[3])
    True
    """
    law, length = as_source(source), whole_number("up_to", up_to, most=MAX_EXAMPLES) + 1
    episodes, seed = (
        whole_number("episodes", episodes, 1, MAX_EPISODES),
        whole_number("seed", seed, least=None),
    )
    learners = _checked({} if learners is None else learners)
    confidence, batch = confidence_level(confidence), Batch(options, workers, progress)

    totals = np.zeros((3 + 2 * len(learners), length))
    scorer = _Scorer(law, seed, length, learners)
    cost = batch.cost(law, length, episodes)
    # The results come in the episodes' order, so the sums round alike for any number of workers.
    for scores in batch.run(scorer, range(episodes), episodes, cost):
        totals += scores

    noise, signal = law.noise, 1 - 2 * law.noise
    bayes, gibbs, gibbs_gap, *others = totals / episodes

    def interval(scores: Floats, least: Fraction, span: Fraction) -> Estimate:
        return estimate(scores, episodes, confidence, least, span)

    return EstimatedRisk(
        source,
        episodes,
        seed,
        confidence,
        interval(bayes, noise, signal / 2),
        interval(gibbs, noise, signal / 2),
        interval(gibbs_gap, Fraction(0), signal / 8),
        {name: interval(others[2 * i], noise, signal) for i, name in enumerate(learners)},
        {name: interval(others[2 * i + 1], Fraction(0), signal) for i, name in enumerate(learners)},
    )


def _checked(learners: Mapping[str, Learner]) -> dict[str, Learner]:
    if not isinstance(learners, Mapping) or not all(
        isinstance(name, str) and callable(learner) for name, learner in learners.items()
    ):
        raise InvalidInput('learners: must map names to functions, as in {"nearest": nearest}')
    return dict(learners)


@dataclass(frozen=True)
class _Scorer:
    source: Source
    seed: int
    length: int
    learners: Mapping[str, Learner]

    def own_cost(self) -> Cost:
        entries = self.length * (1 + sum(self.source.input_shape))
        calls = len(self.learners) * self.length
        return Cost(
            calls * (costs.LEARNER_CALL + costs.LEARNER_ENTRY * entries),
            entries * (20 if self.learners else 4) + 100 * (self.length + calls),
        )

    def __call__(self, number: int, budget: Budget) -> Floats:
        """Rows of scores in [0, 1], by length: twice the chance that Bayes misses the clean label,
        the same for Gibbs, 8 times Gibbs's excess over Bayes, and for each learner that chance and
        its excess."""
        budget.charge(*self.own_cost(), what="drawing it")
        X, y, _ = drawn(self.source, self.length, self.seed, number)
        one = clean_means(self.source, X, y, budget)
        zero = 1 - one
        least = np.minimum(one, zero)
        rows = [2 * least, 4 * one * zero, 8 * least * abs(one - zero)]
        for name, learner in self.learners.items():
            answers = _answers(name, learner, widened(X), widened(y))
            missed = answers * zero + (1 - answers) * one
            rows += [missed, abs(one - zero) * abs(answers - (one >= zero))]
        return np.array(rows, dtype=np.float64).clip(0, 1)


def _answers(name: str, learner: Learner, X: Array, y: Array) -> Floats:
    """At each position, the probability that the learner answers 1."""
    answers = np.empty(len(y))
    for t in range(len(y)):
        # Copies, since a view leads back to the later labels, and a learner may write to it.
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


def _probability(value: object) -> Fraction | float | None:
    if not isinstance(value, int | float | Fraction):
        try:
            value = float(numbers("", value).item())
        except ValueError:
            return None
    return value if 0 <= value <= 1 else None
