"""Bayes's predictions: exact after one context, or as floats at every position of a batch."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from bayesicl.baseline.batches import Batch
from bayesicl.baseline.intervals import Floats
from bayesicl.errors import Impossible, InvalidInput
from bayesicl.limits import Budget, Limits
from bayesicl.progress import Progress
from bayesicl.sources.arrays import binary, column_names, in_order, require_same_order, widened
from bayesicl.sources.problems import Prediction
from bayesicl.sources.protocol import FEWER, Array, Source, exact_means
from bayesicl.sources.rules import as_source
from bayesicl.task import Task

_BELOW_HALF, _ABOVE_HALF, _BELOW_ONE = np.nextafter([0.5, 0.5, 1], [0, 1, 0])
_ABOVE_ZERO = np.nextafter(0.0, 1)


def predict(
    source: Source | Task,
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    queries: ArrayLike | None = None,
    *,
    options: Limits = None,
) -> list[Prediction]:
    """The exact Bayes prediction for each query, after the inputs `X` with the labels `y`.

    `X` and `queries` have a row for each input; named columns are matched by name. For a task they
    hold names, and default to its own. Raises `Refused` past the limits in `options`, and
    `InvalidInput` if no task can give these examples.

    >>> from bayesicl import Family
    >>> predict(Family("parities", bits=2, noise=0.1), [[1, 0]], [1], queries=[[1, 0]])
    [Prediction(query='10', p=Fraction(9, 10), p_hat=Fraction(41, 50), bayes=1)]
    """
    if (X is None) != (y is None):
        raise InvalidInput("X and y: give both or neither")
    if isinstance(source, Task):
        if X is None:
            X, y = [x for x, _ in source.context], [label for _, label in source.context]
        queries = source.queries if queries is None else queries
    source, budget = as_source(source), Budget.of(options)
    if queries is None:
        raise InvalidInput("queries: only a task has its own, so give some")
    inputs = _rows(source, "X", [] if X is None else X)
    labels = binary("y", [] if y is None else y)
    if labels.shape != (len(inputs),):
        raise InvalidInput(
            f"y: must have shape ({len(inputs)},), one label for each input, not {labels.shape}"
        )
    if hasattr(X, "columns") or not source.input_shape:
        require_same_order("y", y, X)
    columns = column_names(X) if source.input_shape and not source.columns else None
    asked = _rows(source, "queries", in_order("queries", queries, columns))
    means = exact_means(source, inputs, labels, asked, budget)
    return [Prediction.of(_name(x), p, source.noise) for x, p in zip(asked, means, strict=True)]


def predictive(
    source: Source | Task,
    X: ArrayLike,
    y: ArrayLike,
    *,
    workers: int | None = None,
    options: Limits = None,
    progress: Progress | bool | None = None,
) -> Floats:
    """The probability that label t is 1, given the examples before it and input t.

    `X` has the shape (count, length, n) and `y` (count, length), or neither has the first axis.
    The result is shaped like `y`. Each value is within 1e-12 of the exact one and on the same side
    of 1/2, and is 0, 1/2 or 1 only if exactly so. An episode that the source cannot give raises
    `InvalidInput`, with its number and the position.

    `workers` is joblib's `n_jobs`, and `options` limits all episodes together. A long job shows
    its progress on standard error, unless `progress` is False or a function of the fraction done.

    >>> from bayesicl import Family
    >>> predictive(Family("parities", bits=2, noise=0.25), [[1, 0], [1, 0], [0, 1]], [1, 1, 0])
    array([0.5  , 0.625, 0.5  ])
    """
    source, batch = as_source(source), Batch(options, workers, progress)
    inputs, labels = read_episodes(source, X, y)
    return predictive_of(source, inputs, labels, batch)


def read_episodes(source: Source, X: object, y: object) -> tuple[Array, Array]:
    """A batch of episodes, or a single one, checked against each other and the source."""
    inputs, labels = source.read("X", X), binary("y", y)
    if labels.ndim not in (1, 2):
        raise InvalidInput(f"y: must have shape (count, length) or (length,), not {labels.shape}")
    shape = (*labels.shape, *source.input_shape)
    if inputs.shape != shape and (inputs.size or labels.size):
        raise InvalidInput(
            f"X: must have shape {shape}, an input for each label, not {inputs.shape}"
        )
    if hasattr(X, "columns") or labels.ndim == 2 or not source.input_shape:
        require_same_order("y", y, X)
    return inputs.reshape(shape), labels


def predictive_of(source: Source, X: Array, y: Array, batch: Batch) -> Floats:
    """`predictive`, for arrays that `read_episodes` gave."""
    batch.budget.charge(memory=X.nbytes + 9 * y.size, what="the batch", advice=FEWER)
    found = np.empty(y.shape)
    if y.size:
        count, episodes = (1, [(X, y)]) if y.ndim == 1 else (len(y), zip(X, y, strict=True))
        cost, rows = batch.cost(source, y.shape[-1], count), found.reshape(count, -1)
        for number, p in enumerate(batch.run(partial(_noisy_means, source), episodes, count, cost)):
            rows[number] = p
    return found


def clean_means(source: Source, X: Array, y: Array, budget: Budget) -> Floats:
    """`Source.episode_means`, with the check on the labels that it leaves to its caller."""
    if source.built_in:
        p = np.asarray(source.episode_means(X, y, budget), np.float64)
    else:
        p = np.asarray(source.episode_means(widened(X), widened(y), budget), np.float64)
        if p.shape != y.shape or not ((p >= 0) & (p <= 1)).all():
            raise InvalidInput(
                f"the episode_means of the source {source.name}: must be a probability for each "
                "position"
            )
    if not source.noise and np.count_nonzero(ruled_out := p == np.logical_not(y)):
        raise Impossible(int(ruled_out.argmax()))
    return p


def _noisy_means(source: Source, episode: tuple[Array, Array], budget: Budget) -> Floats:
    p = clean_means(source, *episode, budget)
    if not source.noise:
        return p
    noisy = float(source.noise) + float(1 - 2 * source.noise) * p
    # Rounding may not carry a value to 0, 1/2 or 1, nor away from a tie.
    below, above = noisy.clip(_ABOVE_ZERO, _BELOW_HALF), noisy.clip(_ABOVE_HALF, _BELOW_ONE)
    return np.where(p < 0.5, below, np.where(p > 0.5, above, 0.5))


def _rows(source: Source, name: str, value: object) -> Array:
    """Some inputs, or a single one."""
    rows, each = source.read(name, value), source.input_shape
    if rows.shape != (0,) and each not in (rows.shape, rows.shape[1:]):
        wanted = f"have shape (n, {source.width}), a row" if each else "be a list, with a name"
        raise InvalidInput(f"{name}: must {wanted} for each input, not {rows.shape}")
    return rows.reshape(-1, *each)


def _name(x: Array | str) -> str:
    if isinstance(x, str):
        return x
    entries = [*map(str, x.tolist())]
    return ("" if set(entries) <= {"0", "1"} else ",").join(entries)
