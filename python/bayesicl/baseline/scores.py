"""Scores a model's forecasts against Bayes, or against a bracket on it, at each position."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from bayesicl.baseline import measures, mismatch
from bayesicl.baseline.batches import Batch
from bayesicl.baseline.brackets import Bracket
from bayesicl.baseline.forecasts import read_forecasts, require_logits, require_none, unrounded
from bayesicl.baseline.intervals import (
    BETTING,
    BETTING_ON_LOSSES,
    Band,
    Estimate,
    Floats,
    Tally,
    confidence_level,
)
from bayesicl.baseline.measures import Predictor, absent, at, band
from bayesicl.baseline.predictions import predictive_of, read_episodes
from bayesicl.baseline.summaries import Summarised, Table
from bayesicl.errors import InvalidInput
from bayesicl.limits import Limits
from bayesicl.progress import Progress
from bayesicl.sources.arrays import require_aligned
from bayesicl.sources.protocol import Array, Source
from bayesicl.sources.rules import as_source
from bayesicl.task import Task

METHODS = {
    **dict.fromkeys(["accuracy", "bayes_accuracy", "gap", "expected_gap"], BETTING),
    "log_loss": BETTING_ON_LOSSES,
    "bayes_log_loss": BETTING,
    "kl": BETTING_ON_LOSSES,
}


@dataclass(frozen=True, repr=False)
class Score(Summarised):
    """Means over the episodes at each position, with confidence intervals. Losses are in nats.

    Each measure is an `Estimate` of arrays of shape (length,). Against a `bracket`, each measure
    that depends on Bayes is a `Band` instead.

    Attributes
    ----------
    accuracy, log_loss, bayes_accuracy, bayes_log_loss
        The model's and Bayes's, on the labels.
    gap
        Bayes's accuracy less the model's.
    expected_gap
        The gap with each label replaced by its probability, which leaves less variance. It is NaN
        if there is a `mismatch`.
    kl
        KL(Bayes ‖ model). Unless there is a `mismatch`, its mean is the model's excess log loss.
    overall : dict
        Each measure's mean over all positions.
    methods : dict
        The method of each measure's intervals.
    mismatch : str or None
        The warning that was given if the data do not follow the source.
    """

    source: Source | Task
    episodes: int
    confidence: float
    accuracy: Estimate
    bayes_accuracy: Estimate | Band
    gap: Estimate | Band
    expected_gap: Estimate | Band
    log_loss: Estimate
    bayes_log_loss: Estimate | Band
    kl: Estimate | Band
    overall: Mapping[str, Estimate | Band]
    methods: Mapping[str, str]
    mismatch: str | None
    bracket: Bracket | None

    def table(self) -> dict[str, Array]:
        """The columns, with a row for each position: `pandas.DataFrame(score.table())`."""
        columns: dict[str, Array] = {"position": np.arange(len(self.accuracy.mean))}
        for name in METHODS:
            for part, values in getattr(self, name)._asdict().items():
                columns[name if part == "mean" else f"{name}_{part}"] = values
        return columns

    def _summary(self) -> Table:
        title = (
            f"Score on {self.episodes:,} episodes of {as_source(self.source).title}, "
            f"with {100 * self.confidence:g}% intervals"
        )
        return Table(title, measures.overview(self), self.notes())

    def notes(self) -> list[str]:
        """What a reader must know beside the numbers: of a bracket, and of a mismatch."""
        notes = self.bracket.notes() if self.bracket else []
        return notes + [f"Warning: {self.mismatch}."] * bool(self.mismatch)


def score(
    source: Source | Task,
    X: ArrayLike,
    y: ArrayLike,
    forecasts: ArrayLike,
    *,
    logits: bool = False,
    bayes: ArrayLike | Bracket | None = None,
    confidence: float = 0.95,
    workers: int | None = None,
    options: Limits = None,
    progress: Progress | bool | None = None,
) -> Score:
    """Score a model's forecasts against Bayes, at each position of a batch of episodes.

    Parameters
    ----------
    source : Source or Task
        The law that the episodes were drawn from.
    X : array of shape (count, length, n), or (length, n) for one episode
        The inputs.
    y : array of shape (count, length) or (length,)
        The labels, each 0 or 1.
    forecasts : array shaped like `y`
        The model's probability that each label is 1, given the earlier examples and the input. The
        model answers 1 if it is at least 1/2. A float 0 or 1 stands for the nearest value inside
        its dtype. Integers and booleans are hard answers, which lose infinitely when wrong.
    logits : bool
        Whether the forecasts are log-odds.
    bayes : array shaped like `y`, or Bracket, optional
        What `predictive` gave, to save computing it again; or what `bracket` gave, to get bounds.
    confidence : float
        The confidence of each interval on its own.
    workers : int, optional
        How many processes compute Bayes's probabilities; joblib's `n_jobs`.
    options : Options, optional
        The limits on time and memory, for all episodes together.
    progress : bool or function, optional
        False hides the progress of a long job. A function is called with the fraction done.

    Returns
    -------
    Score
        Each measure by position and overall.

    Warns
    -----
    SourceMismatch
        If the labels do not fit Bayes's probabilities, or the model beats Bayes beyond doubt.

    Examples
    --------
    >>> from bayesicl import Family, draw_episodes
    >>> family = Family("parities", bits=3)
    >>> X, y, _ = draw_episodes(family, 20, 100)
    >>> found = score(family, X, y, np.full(y.shape, 0.5))
    >>> found.gap.mean.shape, round(float(found.kl.mean[19]), 3)
    ((20,), 0.693)
    """
    law, batch = as_source(source), Batch(options, workers, progress)
    confidence = confidence_level(confidence)
    inputs, labels = read_episodes(law, X, y)
    if not labels.size:
        raise InvalidInput("y: there must be at least one label to score")
    measures.charge_memory(batch.budget, labels)
    given = read_forecasts("forecasts", forecasts, labels.shape, logits)
    for other in (y, X):
        require_aligned("forecasts", forecasts, other)
        require_aligned("bayes", bayes, other)
    require_aligned("forecasts", forecasts, bayes)
    if logits:
        require_logits(given, labels)

    if isinstance(bayes, Bracket):
        if not np.array_equal(labels, bayes.y):
            raise InvalidInput("bayes: is a bracket for other episodes, since its labels are not y")
        bracket, sides = bayes, [bayes.blind, bayes.target]
    else:
        exact = predictive_of(law, inputs, labels, batch) if bayes is None else _read(bayes, labels)
        bracket, sides = None, [exact]
    sums = measures.tallies(partial(_measures, logits), labels, given, *sides)
    if bracket:
        warning = bracket.mismatch or mismatch.beaten_bound(sums["most gap"])
    else:
        warning = mismatch.mismatch(sums)
    found = _estimates(sums, confidence, bracket)
    if warning:
        warnings.warn(warning, mismatch.SourceMismatch, stacklevel=2)
        found["expected_gap"] = absent(found["expected_gap"])
    return Score(
        source,
        len(np.atleast_2d(labels)),
        confidence,
        **{name: at(found[name], slice(-1)) for name in METHODS},  # type: ignore[arg-type]
        overall={name: at(found[name], -1) for name in METHODS},
        methods=dict(METHODS),
        mismatch=warning,
        bracket=bracket,
    )


def _read(bayes: object, y: Array) -> Floats:
    p = read_forecasts("bayes", bayes, y.shape)
    # In float64, `predictive` gives 0 or 1 only where that is exact.
    p = unrounded(p) if p.itemsize < 8 else p.astype(float, copy=False)
    require_none("bayes", p, p == 1 - y, f"rules out the label there. {mismatch.WRONG_SOURCE}")
    return p


def _measures(
    logits: bool, y: Array, forecasts: Array, p: Floats, target: Array | None = None
) -> dict[str, Floats]:
    """The scores of a block of episodes, against Bayes's p or a bracket's blind p and target."""
    labels, q = y.astype(float), p if target is None else target.astype(float)
    if logits:
        model = Predictor.of_logits(forecasts.astype(float))
    else:
        model = Predictor.of(unrounded(forecasts))
    rival = Predictor.of(p)
    right, expected, loss = model.accuracy(labels), model.accuracy(q), model.loss(q)
    rival_expected, rival_loss = rival.accuracy(q), rival.loss(q)
    # A bracket's two ends are scored on the same target, so that their estimates never cross.
    rival_right = rival.accuracy(labels) if target is None else rival_expected
    found = {
        "accuracy": right,
        "log_loss": model.loss(labels),
        "worst": model.worst(),
        "gap": rival_right - right,
        "expected_gap": rival_expected - expected,
        "kl": loss - rival_loss,
    }
    if target is None:
        return found | {
            "bayes_accuracy": rival_right,
            "bayes_log_loss": rival.loss(labels),
            "entropy": rival_loss,
            **mismatch.surprises(labels, p),
        }
    informed = Predictor.of(q)
    best = informed.accuracy(q)
    return found | {
        "most gap": best - right,
        "most expected_gap": best - expected,
        "most kl": loss - informed.loss(q),
    }


def _estimates(
    sums: Mapping[str, Tally], confidence: float, bracket: Bracket | None
) -> dict[str, Estimate | Band]:
    """Each measure with its interval."""
    ceiling = max(measures.USUAL_LOSS, sums["worst"].most.max())
    # By position, a score on the real labels is 0 or 1. The last column holds means.
    binary = np.arange(len(sums["gap"].total))[::-1] > 0
    found: dict[str, Estimate | Band] = {
        "accuracy": sums["accuracy"].estimate(confidence, 0, 1, binary),
        "log_loss": sums["log_loss"].estimate(confidence, 0, ceiling),
    }
    ranges = {"gap": (-1, 1), "expected_gap": (0, 1), "kl": (0, ceiling)}
    if bracket:
        found["bayes_accuracy"], found["bayes_log_loss"] = bracket.bands(confidence)
        for name, (least, most) in ranges.items():
            # Unlike Bayes, the blind side can be beaten.
            floor = -bracket.largest_loss if name == "kl" else -1
            low = sums[name].estimate(confidence, floor, most)
            high = sums[f"most {name}"].estimate(confidence, least, most)
            found[name] = band(low, absent(high) if bracket.informed is None else high)
        return found

    found |= {name: sums[name].estimate(confidence, *ends) for name, ends in ranges.items()}
    found["bayes_accuracy"] = sums["bayes_accuracy"].estimate(confidence, 0, 1, binary)
    # The entropy of Bayes's probability has the same expectation as its loss, and is bounded. That
    # makes the interval valid. It is then widened to show the spread of the loss on the labels.
    _, lower, upper = sums["entropy"].estimate(confidence, 0, measures.LN_2)
    mean, variance = sums["bayes_log_loss"].moments()
    spread = np.sqrt(2 * np.log(2 / (1 - confidence)) * variance / sums["entropy"].count)
    lower, upper = np.minimum(lower, mean - spread).clip(0), np.maximum(upper, mean + spread)
    return found | {"bayes_log_loss": Estimate(mean, lower, upper)}
