"""Seeded episodes of any source."""

import numpy as np

from bayesicl.arguments import whole
from bayesicl.baseline.batches import MAX_EPISODES, Batch
from bayesicl.errors import InvalidInput
from bayesicl.limits import Budget, Limits, Progress
from bayesicl.sources.arrays import binary
from bayesicl.sources.protocol import FEWER, MAX_EXAMPLES, Array, Episode, Source, episode_random
from bayesicl.sources.rules import as_source
from bayesicl.task import Task


def draw_episode(
    source: Source | Task, length: int, *, seed: int = 0, number: int = 0, options: Limits = None
) -> Episode:
    """The first `length` examples, at most 10,001, of the episode that has this number.

    A task's inputs are names.

    >>> from bayesicl import Family
    >>> X, y, w = draw_episode(Family("parities", bits=4), 20, seed=1)
    >>> X.shape, bool((X @ w % 2 == y).all())
    ((20, 4), True)
    """
    source, length = as_source(source), whole("length", length, most=MAX_EXAMPLES + 1)
    seed, number = whole("seed", seed, least=None), whole("number", number)
    memory = length * (200 + 11 * sum(source.input_shape))
    budget = Budget.of(options)
    budget.charge(source.draw_seconds(length), memory, what="the episode")
    source.prepare_draws(budget)
    return Episode(*map(widened, drawn(source, length, seed, number)))


def draw_episodes(
    source: Source | Task,
    length: int,
    count: int,
    seed: int = 0,
    *,
    options: Limits = None,
    progress: Progress | bool | None = None,
) -> Episode:
    """The episodes numbered 0 to `count` − 1, as one batch. `estimate_risk` meets the same ones.

    `X` has the shape (count, length, n) and `y` (count, length); `w` holds the hidden tasks.
    A task's input i is the row that is 1 at entry i alone.

    >>> from bayesicl import Family
    >>> [part.shape for part in draw_episodes(Family("parities", bits=4), 20, 3)]
    [(3, 20, 4), (3, 20), (3, 4)]
    """
    source, length = as_source(source), whole("length", length, most=MAX_EXAMPLES + 1)
    count, seed = whole("count", count, most=MAX_EPISODES), whole("seed", seed, least=None)
    return draw_batch(source, length, count, seed, Batch(options, progress=progress), np.int64)


def draw_batch(
    source: Source, length: int, count: int, seed: int, batch: Batch, bits: type
) -> Episode:
    """`draw_episodes` for checked arguments, with 0s and 1s in the dtype `bits`."""
    source.prepare_draws(batch.budget)
    X, y, w = drawn(source, min(length, 1), seed, 0)
    X, y, w = widened(source.features(X), bits), widened(y, bits), widened(w)
    batch.budget.charge(
        count * source.draw_seconds(length),
        (count + 1) * (length * (X.itemsize * source.width + y.itemsize) + w.nbytes),
        what="drawing the episodes",
        advice=FEWER,
    )
    episodes = Episode(
        np.empty((count, length, source.width), X.dtype),
        np.empty((count, length), y.dtype),
        np.empty((count, *w.shape), w.dtype),
    )
    for number in range(count):
        X, episodes.y[number], episodes.w[number] = drawn(source, length, seed, number)
        episodes.X[number] = source.features(X)
        batch.meter((number + 1) / count)
    return episodes


def drawn(source: Source, length: int, seed: int, number: int) -> Episode:
    """The episode in the form that the source's own methods take."""
    X, y, w = map(np.asarray, source.draw(episode_random(seed, number), length))
    shape = (length, *source.input_shape)
    if y.shape != (length,) or (length and X.shape != shape):
        raise InvalidInput(
            f"the source {source.name} drew inputs of shape {X.shape} and labels of shape "
            f"{y.shape}, in place of {shape} and {(length,)}"
        )
    return Episode(source.read("X", X).reshape(shape), binary("y", y), w)


def widened(array: Array, bits: type = np.int64) -> Array:
    """Whole numbers as int64, which is signed and wide, so that a user's sums do not wrap."""
    if array.dtype == np.uint8 and array.max(initial=0) <= 1:
        return array.astype(bits)
    return array.astype(np.int64) if array.dtype.kind in "biu" else array
