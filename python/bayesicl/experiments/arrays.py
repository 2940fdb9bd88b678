"""Contexts as NumPy arrays: a row of 0s and 1s for a family's input, and a name for a task's."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bayesicl import engine
from bayesicl.errors import InvalidInput
from bayesicl.experiments.arguments import MAX_EXAMPLES, whole
from bayesicl.experiments.families import Family
from bayesicl.experiments.problems import Prediction, Problem
from bayesicl.experiments.sources import Episodes, Source, require_source
from bayesicl.task import Task


class Episode(NamedTuple):
    """Inputs, their noisy labels, and the hidden description that labelled them, bit 0 first."""

    X: NDArray[Any]
    y: NDArray[np.int64]
    w: NDArray[np.int64]


def predict(
    source: Source,
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    queries: ArrayLike | None = None,
    *,
    options: engine.Options | None = None,
) -> list[Prediction]:
    """The exact Bayes prediction for each query, after the inputs `X` with the labels `y`.

    For a family, `X` and `queries` have one row of 0s and 1s for each input. For a task they hold
    names, and default to its own. Raises `Refused` past the limits in `options`, and `InvalidInput`
    if the noise is 0 and no description fits.

    >>> predict(Family("parities", bits=2, noise=0.1), [[1, 0]], [1], queries=[[1, 0]])
    [Prediction(query='10', p=Fraction(9, 10), p_hat=Fraction(41, 50), bayes=1)]
    """
    require_source(source)
    if (X is None) != (y is None):
        raise InvalidInput("X and y: give both or neither")
    context = None if X is None or y is None else _context(source, X, y)
    asked = None if queries is None else _inputs(source, "queries", queries)
    if isinstance(source, Task):
        changes = {"context": context, "queries": asked}
        task = source.replace(**{k: value for k, value in changes.items() if value is not None})
        return Problem.of_task(task).predictions(options)
    if asked is None:
        raise InvalidInput("queries: a family has none of its own, so give some")
    return Problem.of_family(source, context or (), asked).predictions(options)


def draw_episode(source: Source, length: int, *, seed: int = 0, number: int = 0) -> Episode:
    """The first `length` examples, at most 10,001, of the episode that `estimate_risk` numbers so.

    >>> X, y, w = draw_episode(Family("parities", bits=4), 20, seed=1)
    >>> X.shape, bool((X @ w % 2 == y).all())
    ((20, 4), True)
    """
    require_source(source)
    episodes = Episodes(source, whole("seed", seed, least=None))
    w, examples = episodes.draw(
        whole("number", number), whole("length", length, most=MAX_EXAMPLES + 1)
    )
    bits = np.array([w >> i & 1 for i in range(source.bits)], dtype=np.int64)
    return Episode(*as_arrays(source, examples), bits)


def as_arrays(
    source: Source, examples: Sequence[tuple[str, engine.Example]]
) -> tuple[NDArray[Any], NDArray[np.int64]]:
    """The inputs and the labels. They are signed and wide, so that arithmetic does not wrap."""
    names = [x for x, _ in examples]
    labels = np.array([y for _, (_, y) in examples], dtype=np.int64)
    if isinstance(source, Task):
        return np.array(names, dtype=object), labels
    entries = np.frombuffer("".join(names).encode(), dtype=np.uint8) - ord("0")
    return entries.astype(np.int64).reshape(len(names), source.width), labels


def _context(source: Source, X: ArrayLike, y: ArrayLike) -> list[tuple[str, bool]]:
    inputs, labels = _inputs(source, "X", X), _binary("y", y)
    if labels.shape != (len(inputs),):
        raise InvalidInput(
            f"y: must have shape ({len(inputs)},), one label for each input, not {labels.shape}"
        )
    return list(zip(inputs, map(bool, labels), strict=True))


def _inputs(source: Source, name: str, value: ArrayLike) -> list[str]:
    """The names of the inputs in an array, which may also be a single input."""
    if not isinstance(source, Family):
        return list(np.atleast_1d(np.array(value, dtype=object)))
    rows = _binary(name, value)
    if rows.shape == (0,):
        return []
    if rows.ndim not in (1, 2) or rows.shape[-1] != source.width:
        raise InvalidInput(
            f"{name}: must have shape (n, {source.width}), a row for each input, not {rows.shape}"
        )
    return [row.tobytes().decode() for row in np.atleast_2d(rows) + ord("0")]


def _binary(name: str, value: ArrayLike) -> NDArray[np.uint8]:
    if np.ma.is_masked(value):
        raise InvalidInput(f"{name}: has masked entries; leave those examples out")
    try:
        array = np.asarray(value)
    except ValueError:
        raise InvalidInput(f"{name}: its rows differ in length") from None
    if array.dtype.kind not in "biuf":
        raise InvalidInput(f"{name}: must hold the numbers 0 and 1, but its dtype is {array.dtype}")
    stray = array[(array != 0) & (array != 1)]
    if stray.size and np.isin(array, (-1, 1)).all():
        # Learning theory writes 0 as -1, and Fourier analysis writes 1 as -1.
        raise InvalidInput(
            f"{name}: holds ±1, which has two readings; "
            f"pass `{name} > 0` if +1 stands for 1, or `{name} < 0` if -1 does"
        )
    if stray.size:
        raise InvalidInput(f"{name}: must hold only 0 and 1, not {stray[0]}")
    return array.astype(np.uint8)
