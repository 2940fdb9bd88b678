"""Seeded episodes of any source."""

import numpy as np

from bayesicl.arguments import whole_number
from bayesicl.baseline.batches import MAX_EPISODES, Batch
from bayesicl.errors import InvalidInput
from bayesicl.limits import Budget, Limits
from bayesicl.progress import Progress
from bayesicl.sources.arrays import binary, widened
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
    source, length = as_source(source), whole_number("length", length, most=MAX_EXAMPLES + 1)
    seed, number = whole_number("seed", seed, least=None), whole_number("number", number)
    memory = length * (200 + 11 * sum(source.input_shape))
    budget = Budget.of(options)
    budget.charge(memory=memory, what="the episode")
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
    source, length = as_source(source), whole_number("length", length, most=MAX_EXAMPLES + 1)
    count, seed = (
        whole_number("count", count, most=MAX_EPISODES),
        whole_number("seed", seed, least=None),
    )
    return draw_batch(source, length, count, seed, Batch(options, progress=progress), np.int64)


def draw_batch(
    source: Source, length: int, count: int, seed: int, batch: Batch, bits: type
) -> Episode:
    """`draw_episodes` for checked arguments, with 0s and 1s in the dtype `bits`."""
    X, y, w = drawn(source, min(length, 1), seed, 0)
    X, y, w = widened(source.features(X), bits), widened(y, bits), widened(w)
    batch.budget.charge(
        memory=(count + 1) * (length * (X.itemsize * source.width + y.itemsize) + w.nbytes),
        what="drawing the episodes",
        advice=FEWER,
    )
    inputs = np.zeros((count, length, source.width), X.dtype)
    labels, tasks = np.empty((count, length), y.dtype), np.zeros((count, *w.shape), w.dtype)
    for number in range(count):
        X, labels[number], w = drawn(source, length, seed, number)
        if w.shape != tasks.shape[1:]:
            raise InvalidInput(
                f"the source {source.name} drew a w of shape {w.shape} after one of shape "
                f"{tasks.shape[1:]}; pad them to one shape"
            )
        inputs = _put(inputs, number, widened(source.features(X), bits))
        tasks = _put(tasks, number, widened(w))
        batch.budget.progress((number + 1) / count)
    return Episode(inputs, labels, tasks)


def drawn(source: Source, length: int, seed: int, number: int) -> Episode:
    """The episode in the form that the source's own methods take."""
    X, y, w = map(np.asarray, source.draw(episode_random(seed, number), length))
    shape = (length, *source.input_shape)
    if y.shape != (length,) or (length and X.shape != shape):
        raise InvalidInput(
            f"the source {source.name} drew inputs of shape {X.shape} and labels of shape "
            f"{y.shape}, in place of {shape} and {(length,)}"
        )
    try:
        X = source.read("X", X)
    except InvalidInput as error:
        raise InvalidInput(
            f"the source {source.name} drew inputs that its method `read` refuses: {error}"
        ) from None
    return Episode(X.reshape(shape), binary("y", y), w)


def _put(batch: Array, number: int, value: Array) -> Array:
    """The batch with this entry set, in a wider dtype if the earlier ones' would change it."""
    if value.dtype != batch.dtype and not np.can_cast(value.dtype, batch.dtype):
        signed_and_not = {value.dtype.kind, batch.dtype.kind} == {"i", "u"}  # Else, to floats.
        batch = batch.astype(object if signed_and_not else np.result_type(batch, value))
    batch[number] = value
    return batch
