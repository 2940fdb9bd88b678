"""A model's forecasts, made elsewhere, scored against Bayes's at each position."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from bayesicl import costs
from bayesicl.baseline import intervals
from bayesicl.baseline.batches import Batch
from bayesicl.baseline.intervals import Estimate, Floats
from bayesicl.baseline.mismatch import SourceMismatch, mismatch
from bayesicl.baseline.predictions import predictive_of, read_episodes
from bayesicl.errors import InvalidInput
from bayesicl.limits import Limits
from bayesicl.progress import Progress
from bayesicl.sources.arrays import numbers, require_same_order
from bayesicl.sources.protocol import FEWER, Array, Source
from bayesicl.sources.rules import as_source
from bayesicl.task import Task

METHODS = {
    "accuracy": intervals.HOEFFDING,
    "bayes_accuracy": intervals.HOEFFDING,
    "gap": intervals.PAIRED,
    "expected_gap": intervals.HOEFFDING,
    "log_loss": intervals.STUDENT,
    "bayes_log_loss": intervals.STUDENT,
    "kl": intervals.STUDENT,
}
_BLOCK = 2**15


@dataclass(frozen=True)
class Score:
    """Means over the episodes at each position, with intervals. Losses are in nats.

    `gap` is Bayes's accuracy less the model's, on the same labels. `expected_gap` has the same mean
    and less variance: it weighs each disagreement by Bayes's probability in place of the label.
    `kl` is KL(Bayes ‖ model), whose mean is the model's excess log loss. `overall` has each
    measure's mean over all positions, and `methods` names the method of each one's intervals.
    `mismatch` is the warning that was given if the model beat Bayes beyond doubt.
    """

    source: Source | Task
    episodes: int
    confidence: float
    accuracy: Estimate
    bayes_accuracy: Estimate
    gap: Estimate
    expected_gap: Estimate
    log_loss: Estimate
    bayes_log_loss: Estimate
    kl: Estimate
    overall: Mapping[str, Estimate]
    methods: Mapping[str, str]
    mismatch: str | None

    def table(self) -> dict[str, Array]:
        """The columns, with a row for each position: `pandas.DataFrame(score.table())`."""
        columns: dict[str, Array] = {"position": np.arange(len(self.gap.mean))}
        for name in METHODS:
            mean, lower, upper = getattr(self, name)
            columns |= {name: mean, f"{name}_lower": lower, f"{name}_upper": upper}
        return columns


def score(
    source: Source | Task,
    X: ArrayLike,
    y: ArrayLike,
    forecasts: ArrayLike,
    *,
    logits: bool = False,
    bayes: ArrayLike | None = None,
    confidence: float = 0.95,
    workers: int | None = None,
    options: Limits = None,
    progress: Progress | bool | None = None,
) -> Score:
    """Score forecasts, shaped like `y`, of the probability that each label is 1.

    Forecast t may depend on the examples before t and on input t, and answers 1 if it is at least
    1/2. With `logits` they are log-odds. A forecast of 0 or 1 that can be wrong has infinite loss.
    Pass what `predictive` gave as `bayes` to save computing it again. If the model beats Bayes
    beyond doubt, this warns with `SourceMismatch`. The other arguments are as for `predictive`.

    >>> from bayesicl import Family, draw_episodes
    >>> family = Family("parities", bits=3)
    >>> X, y, _ = draw_episodes(family, 20, 100)
    >>> found = score(family, X, y, np.full(y.shape, 0.5))
    >>> float(found.bayes_accuracy.mean[19]), round(float(found.kl.mean[19]), 3)
    (1.0, 0.693)
    """
    law, batch = as_source(source), Batch(options, workers, progress)
    confidence = intervals.confidence_level(confidence)
    inputs, labels = read_episodes(law, X, y)
    if not labels.size:
        raise InvalidInput("y: there must be at least one label to score")
    memory = 250 * min(labels.size, _BLOCK) + 1500 * labels.shape[-1] + 4 * labels.size
    seconds = costs.SCORED_LABEL * labels.size + costs.SCORED_POSITION * labels.shape[-1]
    batch.budget.charge(seconds, memory, what="scoring", advice=FEWER)
    given = _forecasts("forecasts", forecasts, labels.shape, logits)
    for name, value in (("forecasts", forecasts), ("bayes", bayes)):
        require_same_order(name, value, X if labels.ndim == 1 and hasattr(X, "columns") else None)
        require_same_order(name, value, y)
        require_same_order(name, value, y, ("columns", "columns"))
    if bayes is None:
        ideal = predictive_of(law, inputs, labels, batch)
    else:
        ideal = _forecasts("bayes", bayes, labels.shape, logits=False)
        _require_none("bayes", ideal, ideal == 1 - labels, "rules out the label there")
    labels, given, ideal = map(np.atleast_2d, (labels, given, ideal))

    count, length = labels.shape
    sums, squares = _totals(labels, given, ideal, logits)
    means = {name: total / count for name, total in sums.items()}
    found = {
        name: intervals.estimate(means[name], count, confidence, Fraction(0), Fraction(1))
        for name, method in METHODS.items()
        if method == intervals.HOEFFDING
    }
    found["gap"] = intervals.difference(means["losses"], means["wins"], count, confidence)
    for name in squares:
        found[name] = intervals.student(means[name], squares[name] / count, count, confidence)
    advantage = sums["bayes_log_loss"] - sums["log_loss"]
    warning = mismatch(sums["wins"][:length], sums["losses"][:length], advantage[:length])
    if warning:
        warnings.warn(warning, SourceMismatch, stacklevel=2)
    return Score(
        source,
        count,
        confidence,
        **{name: Estimate(*(part[:length] for part in found[name])) for name in METHODS},
        overall={name: Estimate(*(part[length] for part in found[name])) for name in METHODS},
        methods=dict(METHODS),
        mismatch=warning,
    )


def _forecasts(name: str, value: object, shape: tuple[int, ...], logits: bool) -> Array:
    array = numbers(name, value)
    if array.shape == (*shape, 1):
        array = array[..., 0]
    if array.shape != shape:
        wanted = "logit less class 0's" if logits else "probability"
        hint = f"; of two classes, pass class 1's {wanted}" * (array.shape == (*shape, 2))
        raise InvalidInput(f"{name}: must have y's shape {shape}, not {array.shape}{hint}")
    _require_none(name, array, np.isnan(array), "is not a number")
    if not logits and (array.min() < 0 or array.max() > 1):
        if ((array == -1) | (array == 1)).all():
            hint = f"for answers of ±1, pass `{name} > 0` if +1 stands for 1"
        else:
            hint = "for log-odds, pass logits=True (--logits)"
        _require_none(name, array, (array < 0) | (array > 1), f"is not a probability; {hint}")
    return array


def _require_none(name: str, array: Array, faulty: Array, problem: str) -> None:
    if faulty.any():
        first = int(faulty.argmax())
        episode, position = divmod(first, array.shape[-1])
        raise InvalidInput(
            f"{name}: {array.flat[first]} at episode {episode}, position {position} {problem}"
        )


def _totals(
    y: Array, forecasts: Array, bayes: Array, logits: bool
) -> tuple[dict[str, Floats], dict[str, Floats]]:
    """Sums over the episodes, by position and then for the mean over positions; and of squares."""
    sums: dict[str, Floats] = {}
    squares: dict[str, Floats] = {}
    step = max(1, _BLOCK // y.shape[1])
    for start in range(0, len(y), step):
        label, model, ideal = (a[start : start + step].astype(float) for a in (y, forecasts, bayes))
        with np.errstate(all="ignore"):
            for name, values in _measures(label == 1, model, ideal, logits).items():
                values = np.column_stack([values, values.mean(axis=1)])
                sums[name] = sums.get(name, 0) + values.sum(axis=0)
                if METHODS.get(name) == intervals.STUDENT:
                    squares[name] = squares.get(name, 0) + (values**2).sum(axis=0)
    return sums, squares


def _measures(y: Array, model: Floats, bayes: Floats, logits: bool) -> dict[str, Array]:
    answers, best = model >= (0 if logits else 0.5), bayes >= 0.5
    if logits:
        if_one, if_zero = np.logaddexp(0, -model), np.logaddexp(0, model)
    else:
        if_one, if_zero = -np.log(model), -np.log1p(-model)
    least_if_one, least_if_zero = -np.log(bayes), -np.log1p(-bayes)
    kl = np.where(bayes > 0, bayes * (if_one - least_if_one), 0)
    kl += np.where(bayes < 1, (1 - bayes) * (if_zero - least_if_zero), 0)
    return {
        "accuracy": answers == y,
        "bayes_accuracy": best == y,
        "wins": (answers == y) & (best != y),
        "losses": (answers != y) & (best == y),
        "expected_gap": abs(2 * bayes - 1) * (answers != best),
        "log_loss": np.where(y, if_one, if_zero),
        "bayes_log_loss": np.where(y, least_if_one, least_if_zero),
        "kl": kl.clip(0),
    }
