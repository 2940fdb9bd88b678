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
    **dict.fromkeys(["log_loss", "bayes_log_loss", "kl"], BETTING_ON_LOSSES),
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
        return Table(title, measures.overview(self, self.overall), self.notes())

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

    bracket = bayes if isinstance(bayes, Bracket) else None
    if bracket:
        found, warning = _against_bracket(labels, given, logits, bracket, confidence)
    else:
        exact = predictive_of(law, inputs, labels, batch) if bayes is None else _read(bayes, labels)
        found, warning = _against_bayes(labels, given, logits, exact, confidence)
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
    logits: bool, exact: bool, y: Array, forecasts: Array, blind: Floats, target: Array
) -> dict[str, Floats]:
    """The scores of a block of episodes. The exact Bayes serves as both sides of a bracket."""
    labels, q = y.astype(float), target.astype(float)
    if logits:
        model = Predictor.of_logits(forecasts.astype(float))
    else:
        model = Predictor.of(unrounded(forecasts))
    rival = Predictor.of(blind)
    right, expected, loss = model.accuracy(labels), model.accuracy(q), model.loss(q)
    found = {
        "accuracy": right,
        "log_loss": model.loss(labels),
        "worst": model.worst(),
        "gap": rival.accuracy(labels) - right,
        "expected_gap": rival.accuracy(q) - expected,
        "kl": loss - rival.loss(q),
    }
    if exact:
        return (
            found
            | mismatch.surprises(labels, q)
            | {
                "bayes_accuracy": rival.accuracy(labels),
                "bayes_log_loss": rival.loss(labels),
                "bayes worst": np.nan_to_num(rival.worst(), posinf=0),
            }
        )
    informed = Predictor.of(q)
    return found | {
        "bayes worst": rival.worst(),
        "most gap": informed.accuracy(q) - right,
        "most expected_gap": informed.accuracy(q) - expected,
        "most kl": loss - informed.loss(q),
    }


def _of_model(
    sums: Mapping[str, Tally], confidence: float
) -> tuple[dict[str, Estimate | Band], float]:
    """The measures that do not depend on Bayes, and the largest loss to allow the model."""
    ceiling = max(measures.USUAL_LOSS, sums["worst"].most.max())
    return {
        "accuracy": measures.right_answers(sums["accuracy"], confidence),
        "log_loss": sums["log_loss"].estimate(confidence, 0, ceiling),
    }, ceiling


def _against_bayes(
    y: Array, forecasts: Array, logits: bool, bayes: Floats, confidence: float
) -> tuple[dict[str, Estimate | Band], str | None]:
    sums = measures.tallies(partial(_measures, logits, True), y, forecasts, bayes, bayes)
    found, ceiling = _of_model(sums, confidence)
    ranges = {
        "gap": (-1, 1),
        "expected_gap": (0, 1),
        "kl": (0, ceiling),
        "bayes_log_loss": (0, measures.bayes_ceiling(sums["bayes_log_loss"], sums["bayes worst"])),
    }
    found |= {name: sums[name].estimate(confidence, *ends) for name, ends in ranges.items()}
    found["bayes_accuracy"] = measures.right_answers(sums["bayes_accuracy"], confidence)
    return found, mismatch.mismatch(sums)


def _against_bracket(
    y: Array, forecasts: Array, logits: bool, bracket: Bracket, confidence: float
) -> tuple[dict[str, Estimate | Band], str | None]:
    if not np.array_equal(y, bracket.y):
        raise InvalidInput("bayes: is a bracket for other episodes, since its labels are not y")
    arrays = (y, forecasts, bracket.blind, bracket.target)
    sums = measures.tallies(partial(_measures, logits, False), *arrays)
    found, ceiling = _of_model(sums, confidence)
    found["bayes_accuracy"], found["bayes_log_loss"] = bracket.bands(confidence)
    # The model may beat the blind side, but its distance from the informed side is never negative.
    ranges = {
        "gap": (-1, -0.5, 1),
        "expected_gap": (-1, 0, 1),
        "kl": (-sums["bayes worst"].most.max(), 0, ceiling),
    }
    for name, (below_blind, below_informed, top) in ranges.items():
        low = sums[name].estimate(confidence, below_blind, top)
        high = sums[f"most {name}"].estimate(confidence, below_informed, top)
        found[name] = band(low, absent(high) if bracket.informed is None else high)
    beaten = sums["most gap"].estimate(1 - mismatch.FALSE_ALARMS, -0.5, 1).upper[-1] < 0
    warning = f"the model beats the upper bound on Bayes's accuracy. {mismatch.BEATEN}"
    return found, bracket.mismatch or (warning if beaten else None)
