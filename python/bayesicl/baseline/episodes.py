"""Draws seeded episodes from any source."""

from __future__ import annotations

import numpy as np

from bayesicl.arguments import whole_number
from bayesicl.baseline.batches import MAX_EPISODES, Batch
from bayesicl.errors import InvalidInput
from bayesicl.limits import DEFAULT_MEMORY, Budget, Limits
from bayesicl.progress import Progress
from bayesicl.sources.arrays import binary, widened
from bayesicl.sources.protocol import FEWER, MAX_EXAMPLES, Array, Episode, Source, episode_random
from bayesicl.sources.rules import as_source
from bayesicl.task import Task


def draw_episode(
    source: Source | Task, length: int, *, seed: int = 0, number: int = 0, options: Limits = None
) -> Episode:
    """Draw one episode: a hidden task, and examples that it labels.

    Parameters
    ----------
    source : Source or Task
        The law to draw from.
    length : int
        The number of examples, at most 10,001. A longer episode extends a shorter one.
    seed, number : int
        Together they fix the episode. It is row `number` of `draw_episodes` with this seed.
    options : Options, optional
        The limit on memory.

    Returns
    -------
    Episode
        The inputs `X` of shape (length, n), the labels `y` of shape (length,), and the hidden task
        `w`. For a `Task`, `X` has the name of each input.

    Examples
    --------
    >>> from bayesicl import Family
    >>> X, y, w = draw_episode(Family("parities", bits=4), 20, seed=1)
    >>> X.shape, bool((X @ w % 2 == y).all())
    ((20, 4), True)
    """
    source, length = as_source(source), whole_number("length", length, most=MAX_EXAMPLES + 1)
    seed, number = whole_number("seed", seed, least=None), whole_number("number", number)
    memory = length * (200 + 11 * sum(source.input_shape))
    Budget.of(options).charge(memory=memory, what="the episode")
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
    """Draw a batch of independent episodes. `estimate_risk` meets the same ones.

    Parameters
    ----------
    source : Source or Task
        The law to draw from.
    length : int
        The number of examples in an episode, at most 10,001.
    count : int
        The number of episodes.
    seed : int
        Fixes the episodes. A larger batch extends a smaller one.
    options : Options, optional
        The limit on memory.
    progress : bool or function, optional
        False hides the progress of a long job. A function is called with the fraction done.

    Returns
    -------
    Episode
        The inputs `X` of shape (count, length, n), the labels `y` of shape (count, length), and
        the hidden tasks `w`, one for each episode. For a `Task`, input i is the row that is 1 at
        entry i alone. Whole numbers are int64, but 0s and 1s are int16 in a batch that would
        otherwise pass 2 GB.

    Examples
    --------
    >>> from bayesicl import Family
    >>> [part.shape for part in draw_episodes(Family("parities", bits=4), 20, 3)]
    [(3, 20, 4), (3, 20), (3, 4)]
    """
    source, length = as_source(source), whole_number("length", length, most=MAX_EXAMPLES + 1)
    count = whole_number("count", count, most=MAX_EPISODES)
    seed = whole_number("seed", seed, least=None)
    return draw_batch(source, length, count, seed, Batch(options, progress=progress).budget)


def draw_batch(
    source: Source, length: int, count: int, seed: int, budget: Budget, bits: type | None = None
) -> Episode:
    """`draw_episodes` for checked arguments. `bits` is the dtype for 0s and 1s in `X` and `y`."""
    X, y, w = drawn(source, min(length, 1), seed, 0)
    w = widened(w)
    if bits is None:
        # A product of two rows, or of two columns, still cannot overflow int16.
        large = (count + 1) * (8 * length * (source.width + 1) + w.nbytes) > DEFAULT_MEMORY
        bits = np.int16 if large else np.int64
    X, y = widened(source.features(X), bits), widened(y, bits)
    budget.charge(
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
        budget.progress((number + 1) / count)
    return Episode(inputs, labels, tasks)


def drawn(source: Source, length: int, seed: int, number: int) -> Episode:
    """Draw an episode and check it. Its arrays are in the form that the source's methods take."""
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
    """Set one entry of the batch and return the batch, which is widened if the entry needs that."""
    if value.dtype != batch.dtype and not np.can_cast(value.dtype, batch.dtype):
        # NumPy would round a mix of int64 and uint64 to floats.
        signed_and_not = {value.dtype.kind, batch.dtype.kind} == {"i", "u"}
        batch = batch.astype(object if signed_and_not else np.result_type(batch, value))
    batch[number] = value
    return batch
