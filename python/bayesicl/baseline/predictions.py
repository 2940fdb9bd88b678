"""Bayes's predictions: exact after one context, or as floats at every position of a batch."""

from functools import partial
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from bayesicl.arguments import quote
from bayesicl.baseline.batches import Batch
from bayesicl.baseline.intervals import Floats
from bayesicl.baseline.summaries import Summarised, Table, spaced_rows
from bayesicl.errors import Impossible, InvalidInput
from bayesicl.limits import Budget, Limits
from bayesicl.progress import Progress
from bayesicl.sources.arrays import (
    binary,
    column_names,
    in_order,
    require_aligned,
    squeezed,
    widened,
)
from bayesicl.sources.problems import Prediction
from bayesicl.sources.protocol import FEWER, Array, Source, exact_means
from bayesicl.sources.rounding import kept_in, require_possible, zone_of
from bayesicl.sources.rules import as_source
from bayesicl.task import Task

_WITH_NOISE = np.array([1, 1, 2, 3, 3])
"""The zone that noise moves each zone to: no label is certain then."""


class Predictions(Summarised, list[Prediction]):
    """A list of predictions that prints as a short table."""

    def _summary(self) -> Table:
        columns = {name: [getattr(row, name) for row in self] for name in Prediction._fields}
        return spaced_rows("Exact predictions", columns)


def predict(
    source: Source | Task,
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    queries: ArrayLike | None = None,
    *,
    options: Limits = None,
) -> list[Prediction]:
    """Compute the exact Bayes prediction for each query, after one context of examples.

    Parameters
    ----------
    source : Source or Task
        The prior, the law of the inputs, and the noise.
    X : array of shape (m, n), optional
        The inputs of the examples. Named columns are matched by name. For a task they may be m
        names, and default to those of its own context.
    y : array of shape (m,), optional
        Their labels, each 0 or 1.
    queries : array of shape (q, n) or (n,)
        The inputs to predict, each after the same examples. Only a task has a default.
    options : Options, optional
        Limits on time and memory. A job past them raises `Refused`.

    Returns
    -------
    list of q `Prediction`
        Each has the `query`, the probability of the label 1 before noise (`p`) and after it
        (`p_hat`) as fractions, and the likelier label `bayes`, which is 1 at a tie. Examples that
        no task can give raise `InvalidInput`.

    Examples
    --------
    >>> from bayesicl import Family
    >>> predict(Family("parities", bits=2, noise=0.1), [[1, 0]], [1], queries=[[1, 0]])
    Exact predictions
    query   p            p_hat          bayes
    10      9/10 = 0.9   41/50 = 0.82   1
    """
    inputs, labels = read_context(source, X, y)
    if queries is None:
        if not isinstance(source, Task):
            raise InvalidInput("queries: only a task has its own, so give some")
        queries = source.queries
    source = as_source(source)
    budget = Budget.of(options)
    columns = column_names(X) if source.input_shape and not source.columns else None
    asked = _rows(source, "queries", in_order("queries", queries, columns))
    means = exact_means(source, inputs, labels, asked, budget)
    pairs = zip(asked, means, strict=True)
    return Predictions(Prediction.of(input_name(x), p, source.noise) for x, p in pairs)


def read_context(source: Source | Task, X: object, y: object) -> tuple[Array, Array]:
    """Read the inputs and labels of one context, which for a task default to its own."""
    if (X is None) != (y is None):
        raise InvalidInput("X and y: give both or neither")
    if X is None:
        context = source.context if isinstance(source, Task) else ()
        X = [x for x, _ in context]
        y = [label for _, label in context]
    inputs = _rows(as_source(source), "X", X)
    labels = squeezed(binary("y", y), 1)
    if labels.shape != (len(inputs),):
        raise InvalidInput(
            f"y: must have shape ({len(inputs)},), one label for each input, not {labels.shape}"
        )
    if len(labels) > 1:
        require_aligned("y", y, X)
    return inputs, labels


def predictive(
    source: Source | Task,
    X: ArrayLike,
    y: ArrayLike,
    *,
    impossible: Literal["raise", "nan"] = "raise",
    workers: int | None = None,
    options: Limits = None,
    progress: Progress | bool | None = None,
) -> Floats:
    """Compute Bayes's probability that label t is 1, given the examples before it and input t.

    Parameters
    ----------
    source : Source or Task
        The prior, the law of the inputs, and the noise.
    X : array of shape (count, length, n), or (length, n) for one episode
        The inputs.
    y : array of shape (count, length) or (length,)
        Their labels, each 0 or 1.
    impossible : "raise" or "nan"
        What to do with an episode that no task of the source can give. By default it raises
        `Impossible`, with its number and the first such position. With "nan", its values are NaN
        from that position on.
    workers : int, optional
        How many processes to use, as joblib's `n_jobs`. It changes no value.
    options : Options, optional
        Limits on the time and memory of all episodes together. A job past them raises `Refused`.
    progress : function or bool, optional
        A function of the fraction done, or False for silence. By default a long job writes a line
        to standard error every few seconds.

    Returns
    -------
    float64 array shaped like `y`
        Each value is within 1e-12 of the exact one and on the same side of 1/2, and is 0, 1/2 or 1
        only if the exact one is.

    Examples
    --------
    >>> from bayesicl import Family
    >>> predictive(Family("parities", bits=2, noise=0.25), [[1, 0], [1, 0], [0, 1]], [1, 1, 0])
    array([0.5  , 0.625, 0.5  ])
    >>> predictive(Family("parities", bits=1), [[1], [1], [1]], [1, 0, 1], impossible="nan")
    array([0.5, nan, nan])
    """
    if not isinstance(impossible, str) or impossible not in ("raise", "nan"):
        raise InvalidInput(f'impossible: must be "raise" or "nan", not {quote(impossible)}')
    source = as_source(source)
    batch = Batch(options, workers, progress)
    inputs, labels = read_episodes(source, X, y)
    return predictive_of(source, inputs, labels, batch, impossible == "nan")


def read_episodes(source: Source, X: object, y: object) -> tuple[Array, Array]:
    """Read a batch of episodes, or a single one, and check that X, y and the source agree."""
    inputs = source.read("X", X)
    labels = squeezed(binary("y", y), max(inputs.ndim - len(source.input_shape), 1))
    if labels.ndim not in (1, 2):
        raise InvalidInput(f"y: must have shape (count, length) or (length,), not {labels.shape}")
    shape = (*labels.shape, *source.input_shape)
    if inputs.shape != shape and (inputs.size or labels.size):
        raise InvalidInput(
            f"X: must have shape {shape}, an input for each label, not {inputs.shape}"
        )
    require_aligned("y", y, X)
    return inputs.reshape(shape), labels


def predictive_of(source: Source, X: Array, y: Array, batch: Batch, nan: bool = False) -> Floats:
    """Compute `predictive` for arrays that `read_episodes` gave."""
    batch.budget.charge(memory=X.nbytes + 9 * y.size, what="the batch", advice=FEWER)
    if not y.size:
        return np.empty(y.shape)
    cost = batch.cost(source, y.shape[-1], y.size // y.shape[-1])
    means = partial(_noisy_means, source, nan)
    if y.ndim == 1:
        return batch.run_one(means, (X, y))
    found = np.empty(y.shape)
    for number, p in enumerate(batch.run(means, zip(X, y, strict=True), len(y), cost)):
        found[number] = p
    return found


def clean_means(source: Source, X: Array, y: Array, budget: Budget) -> Floats:
    """Call `source.episode_means`, and raise `Impossible` at a label of probability 0."""
    if source.built_in:
        p = source.episode_means(X, y, budget)
    else:
        p = np.array(source.episode_means(widened(X), widened(y), budget), np.float64)
        if p.shape != y.shape or not ((p >= 0) & (p <= 1)).all():
            raise InvalidInput(
                f"the episode_means of the source {source.name}: must be a probability for each "
                "position"
            )
    require_possible(source, p, y)
    return p


def _noisy_means(source: Source, nan: bool, episode: tuple[Array, Array], budget: Budget) -> Floats:
    X, y = episode
    try:
        p = clean_means(source, X, y, budget)
    except Impossible as error:
        if not nan:
            raise
        found = np.full(len(y), np.nan)
        t = error.position
        if t:
            found[:t] = _noisy_means(source, nan, (X[:t], y[:t]), budget)
        return found
    if not source.noise:
        return p
    wrong, total = source.noise.as_integer_ratio()
    return kept_in(_WITH_NOISE[zone_of(p)], wrong / total + (total - 2 * wrong) / total * p)


def _rows(source: Source, name: str, value: object) -> Array:
    """Read some inputs, or a single one, as rows."""
    rows = source.read(name, value)
    each = source.input_shape
    if rows.shape != (0,) and each not in (rows.shape, rows.shape[1:]):
        wanted = f"have shape (n, {source.width}), a row" if each else "be a list, with a name"
        raise InvalidInput(f"{name}: must {wanted} for each input, not {rows.shape}")
    return rows.reshape(-1, *each)


def input_name(x: Array | str) -> str:
    """Return an input as text: its name, its bits, or its entries between commas."""
    if isinstance(x, str):
        return x
    entries = [*map(str, x.tolist())]
    return ("" if set(entries) <= {"0", "1"} else ",").join(entries)
