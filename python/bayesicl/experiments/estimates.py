"""Seeded estimates of risk curves, and other learners scored against Bayes.

A learner sees only the context and the query, and given those the target is a coin of known bias.
So each answer is scored by its exact chance of being wrong, which has the same mean as a count of
mistakes and less variance.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from numbers import Real
from typing import Any, TypeAlias

import joblib
import numpy as np
from numpy.typing import NDArray

from bayesicl import engine
from bayesicl.arguments import quote
from bayesicl.errors import InvalidInput
from bayesicl.experiments.arguments import MAX_EXAMPLES, whole
from bayesicl.experiments.arrays import as_arrays
from bayesicl.experiments.intervals import Estimate, Floats, estimate
from bayesicl.experiments.sources import Episodes, Source, require_source

MAX_EPISODES = 10_000_000

Learner: TypeAlias = Callable[[NDArray[Any], NDArray[np.int64], Any], Any]
"""From the inputs `X`, their labels `y` and a query `x` to the probability of answering 1."""


@dataclass(frozen=True)
class EstimatedRisk:
    """Estimated risks after m = 0, 1, … examples. `gaps` holds each learner's risk less Bayes's.

    Each interval on its own covers the true value with probability at least `confidence`.
    """

    source: Source
    episodes: int
    seed: int
    confidence: float
    bayes: Estimate
    gibbs: Estimate
    learners: Mapping[str, Estimate]
    gaps: Mapping[str, Estimate]


def estimate_risk(
    source: Source,
    up_to: int,
    episodes: int,
    *,
    seed: int = 0,
    learners: Mapping[str, Learner] | None = None,
    confidence: float = 0.95,
    workers: int | None = None,
    options: engine.Options | None = None,
    progress: Callable[[float, float], None] | None = None,
) -> EstimatedRisk:
    """Estimates at every length from 0 to `up_to`, of Bayes, Gibbs and each named learner.

    All meet the same episodes, which depend on the seed and not on the workers. `workers` is
    joblib's `n_jobs`, so `joblib.parallel_config` chooses where they run. `options` limits each
    episode. `progress` is called with the episodes done and the episodes in all.

    >>> from bayesicl import Family
    >>> risk = estimate_risk(Family("parities", bits=3), 3, 200, learners={"0": lambda X, y, x: 0})
    >>> bool(risk.bayes.lower[3] < 1477 / 8192 < risk.bayes.upper[3] < risk.learners["0"].lower[3])
    True
    """
    require_source(source)
    length = whole("up_to", up_to, most=MAX_EXAMPLES) + 1
    episodes, seed = whole("episodes", episodes, 1, MAX_EPISODES), whole("seed", seed, least=None)
    learners = _checked({} if learners is None else learners)
    if not isinstance(confidence, Real) or not 0 < float(confidence) < 1:
        raise InvalidInput(f"confidence: must be above 0 and below 1, not {quote(confidence)}")
    if workers is not None and workers != -1:
        workers = whole("workers", workers, least=1)
    # Episodes are the unit of parallel work, and a callback could not follow one to its worker.
    options = options or engine.Options()
    options = replace(options, threads=options.threads or 1, progress=None)
    score = _Scorer(Episodes(source, seed), length, learners, options)

    totals = np.zeros((2 + 2 * len(learners), length))
    parallel = joblib.Parallel(n_jobs=workers, return_as="generator")
    # The results come in the episodes' order, so the sums round alike for any number of workers.
    for done, scores in enumerate(parallel(map(joblib.delayed(score), range(episodes))), start=1):
        totals += scores
        if progress:
            progress(done, episodes)

    noise, signal = source.noise, 1 - 2 * source.noise
    bayes, gibbs, *others = totals / episodes

    def interval(scores: Floats, least: Fraction, span: Fraction) -> Estimate:
        return estimate(scores, episodes, float(confidence), least, span)

    return EstimatedRisk(
        source,
        episodes,
        seed,
        float(confidence),
        interval(bayes, noise, signal / 2),
        interval(gibbs, noise, signal / 2),
        {name: interval(others[2 * i], noise, signal) for i, name in enumerate(learners)},
        {name: interval(others[2 * i + 1], Fraction(0), signal) for i, name in enumerate(learners)},
    )


def _checked(learners: Mapping[str, Learner]) -> dict[str, Learner]:
    if not isinstance(learners, Mapping) or not all(
        isinstance(name, str) and callable(learner) for name, learner in learners.items()
    ):
        raise InvalidInput('learners: must map names to functions, as in {"nearest": nearest}')
    return dict(learners)


@dataclass(frozen=True, eq=False)  # Dask hashes what it calls.
class _Scorer:
    episodes: Episodes
    length: int
    learners: Mapping[str, Learner]
    options: engine.Options

    def __call__(self, number: int) -> Floats:
        """Rows of scores in [0, 1], by length: twice the chance that Bayes misses the clean label,
        the same for Gibbs, and for each learner that chance and its excess over Bayes's."""
        source = self.episodes.source
        _, named = self.episodes.draw(number, self.length)
        examples = [example for _, example in named]
        means = engine.episode_means(source.bits, source.noise, examples, self.options)
        # Rounded apart, since 1 − p would lose a small probability.
        one, zero = np.array([[float(p), float(1 - p)] for p in means]).T
        bayes = np.minimum(one, zero)
        rows = [2 * bayes, 4 * one * zero]
        for name, learner in self.learners.items():
            answers = _answers(name, learner, *as_arrays(source, named))
            missed = answers * zero + (1 - answers) * one
            rows += [missed, abs(one - zero) * abs(answers - (one >= zero))]
        return np.array(rows, dtype=np.float64).clip(0, 1)


def _answers(name: str, learner: Learner, X: NDArray[Any], y: NDArray[np.int64]) -> Floats:
    answers = []
    for t in range(len(y)):
        # Copies, since a view leads back to the later labels, and a learner may write to it.
        answer = learner(X[:t].copy(), y[:t].copy(), X[t : t + 1].copy()[0])
        value = np.asarray(answer).item() if np.size(answer) == 1 else None
        if not isinstance(value, Real) or not 0 <= float(value) <= 1:
            raise InvalidInput(
                f"the learner {quote(name)} answered {quote(answer)} after {t} examples; "
                "it must return 0, 1 or the probability of answering 1"
            )
        answers.append(float(value))
    return np.array(answers)
