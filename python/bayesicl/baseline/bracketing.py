"""The function `bracket`, which checks its arguments and runs the sampler on each episode."""

from __future__ import annotations

import math
import warnings
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from random import Random

import numpy as np
from numpy.typing import ArrayLike

from bayesicl.arguments import invalid, positive, whole_number
from bayesicl.baseline.batches import Batch
from bayesicl.baseline.brackets import Bracket
from bayesicl.baseline.intervals import confidence_level
from bayesicl.baseline.measures import charge_memory
from bayesicl.baseline.mismatch import FALSE_ALARMS, SourceMismatch
from bayesicl.baseline.predictions import read_episodes
from bayesicl.baseline.sampler import chains
from bayesicl.baseline.sampler.vectors import LANES
from bayesicl.limits import Budget, Limits
from bayesicl.progress import Progress, part
from bayesicl.sources import costs
from bayesicl.sources.arrays import binary, numbers, require_aligned, widened
from bayesicl.sources.protocol import MAX_EXAMPLES, Array, Cost, Source
from bayesicl.sources.rules import as_source
from bayesicl.sources.task_space import TaskSpace

_ADVICE = "Use a lower effort, or fewer or shorter episodes"


def bracket(
    source: Source,
    X: ArrayLike,
    y: ArrayLike,
    w: ArrayLike | None = None,
    seed: int = 0,
    *,
    effort: float = 1,
    confidence: float = 0.95,
    workers: int | None = None,
    options: Limits = None,
    progress: Progress | bool | None = None,
) -> Bracket:
    """Bound Bayes's accuracy and log loss from both sides, by sampling.

    Use this where `predictive` is refused. Chains that mix poorly make the bounds wider, and never
    wrong. docs/bracket.md explains the method.

    Parameters
    ----------
    source : Source
        A task of the suite, or a source that defines `task_space`.
    X : array of shape (count, length, n)
        The inputs. For one episode, leave out the first axis of `X`, `y` and `w`.
    y : array of shape (count, length)
        The labels, 0 or 1.
    w : array of shape (count, ...), optional
        Each episode's hidden task, as `draw_episodes` gives it. Without it there is only the blind
        side: a lower bound on Bayes's accuracy, and an upper bound on its log loss.
    seed : int
        The same seed gives the same numbers, for any number of workers.
    effort : float
        Multiplies the length of the chains, and so the time. More gives a narrower bracket.
    confidence : float
        The level of the confidence limits.
    workers, options, progress
        The number of processes, the limits on time and memory, and where to report progress.
        docs/experiments.md describes them.

    Returns
    -------
    Bracket
        The arrays `blind` and `informed`, shaped like `y`, and the bounds that they give.

    Raises
    ------
    InvalidInput
        If `w` is not a task of the source, or cannot have given the labels.

    Examples
    --------
    >>> from bayesicl import draw_episodes, suite
    >>> source = suite("halfspace", n=28)
    >>> X, y, w = draw_episodes(source, length=10, count=3)
    >>> bracket(source, X, y, w, effort=0.01).informed.shape
    (3, 10)
    """
    source, batch = as_source(source), Batch(options, workers, progress)
    space, seed = source.task_space(), whole_number("seed", seed, least=None)
    confidence = confidence_level(confidence)
    inputs, labels = read_episodes(source, X, y)
    if not labels.size:
        raise invalid("y", "holds no label")
    length = whole_number("the length of an episode", labels.shape[-1], most=MAX_EXAMPLES + 1)
    rows = labels.reshape(-1, length)
    count = len(rows)
    memory = inputs.nbytes + (40 + len(space.values)) * labels.size
    batch.budget.charge(memory=memory, what="the batch", advice=_ADVICE)
    charge_memory(batch.budget, labels)
    rounds, each = plan_chains(space, length, count, effort, batch.budget, informed=w is not None)

    features = [_features(space, x) for x in inputs.reshape(count, length, *source.input_shape)]
    hidden: Sequence[Array | None] = [None] * count
    warning = None
    if w is not None:
        tasks = numbers("w", w) if labels.ndim == 2 else numbers("w", w)[None]
        if tasks.shape[:1] != (count,):
            raise invalid("w", f"must hold a task for each of the {count} episodes")
        require_aligned("w", w, y)
        hidden, missed = _hidden(space, source.noise, features, rows, tasks)
        warning = _unlikely(missed, labels.size, float(source.noise))
    sample = partial(_both_sides, space, source.noise, rounds, seed)
    episodes = zip(range(count), features, rows, hidden, strict=True)
    sides = np.stack([*batch.run(sample, episodes, count, each)], axis=1).reshape(-1, *labels.shape)
    informed = None if w is None else sides[1]
    found = Bracket(blind=sides[0], informed=informed, y=labels, confidence=confidence)
    if warning and not found.mismatch:
        found.mismatch = warning
        warnings.warn(warning, SourceMismatch, stacklevel=2)
    return found


def plan_chains(
    space: TaskSpace, length: int, count: int, effort: float, budget: Budget, informed: bool = True
) -> tuple[int, Cost]:
    """Return the rounds of a chain and the cost of one episode, or refuse a job past its limits."""
    rounds = math.ceil(min(positive("effort", effort) * space.rounds, 1e100))
    groups = length * chains.GROUPS * chains.BLIND_SHARE
    groups += informed * math.ceil(length * chains.CHAINS / LANES)
    # A step passes over half of the episode on average, and the rest of it is as long as 30 more.
    entries = groups * rounds * chains.steps_per_round(space) * (length / 2 + 30)
    each = Cost(costs.SAMPLED_EXAMPLE * entries, 10**7 + 16 * length * (space.reach + 3 * LANES))
    budget.charge(libraries=["numba"], what="the bracket")
    budget.require(count * each.seconds, each.memory, what="the bracket", advice=_ADVICE)
    return rounds, each


def _features(space: TaskSpace, X: Array) -> Array:
    name, shape = "the features of the source's task_space", (len(X), len(space.values))
    features = binary(name, space.features(widened(X)))
    if features.shape != shape:
        raise invalid(name, f"must have shape {shape}, not {features.shape}")
    return features


def _hidden(
    space: TaskSpace, noise: Fraction, features: list[Array], y: Array, w: Array
) -> tuple[list[Array], int]:
    """Check each episode's task. Returns their weights, and how many labels they miss in all."""
    shape, hidden, missed = (space.terms, len(space.values)), [], 0
    for number, task in enumerate(w):
        name, weights = f"w, episode {number}", np.asarray(space.weights(task), float)
        if weights.shape not in (shape, shape[space.terms == 1 :]):
            raise invalid(name, f"must have shape {shape[space.terms == 1 :]}, not {weights.shape}")
        posterior = chains.posterior_of(space, noise, features[number], y[number])
        inside = (posterior.low <= weights) & (weights <= posterior.high) & (weights % 1 == 0)
        if not inside.all() or space.size not in (None, np.count_nonzero(weights)):
            raise invalid(name, "is not a task that this source can draw")
        hidden.append(weights.astype(np.int16).reshape(shape))
        true = chains.true_terms(posterior, hidden[-1], slice(None))
        wrong = true.any(axis=0) != posterior.labels
        if not noise and wrong.any():
            raise invalid(name, f"cannot have given the label at position {wrong.argmax()}")
        missed += int(wrong.sum())
    return hidden, missed


def _unlikely(missed: int, total: int, noise: float) -> str | None:
    """A warning, if by Chernoff's bound the noise would hardly ever flip so many or so few."""
    pairs = (missed, noise * total), (total - missed, (1 - noise) * total)
    surprise = sum(seen * math.log(seen / max(mean, 1e-300)) for seen, mean in pairs if seen)
    if surprise <= math.log(2 / FALSE_ALARMS):
        return None
    return (
        f"the hidden tasks miss {missed / total:.1%} of the labels, but the source's noise is "
        f"{noise:.1%}, so the bounds do not hold. Check the noise rate, and that `w` and `y` "
        "belong to these inputs"
    )


def _both_sides(
    space: TaskSpace,
    noise: Fraction,
    rounds: int,
    seed: int,
    episode: tuple[int, Array, Array, Array | None],
    budget: Budget,
) -> Array:
    """The blind forecasts of one episode's noisy labels, and the informed ones if it has a task."""
    number, features, y, hidden = episode
    posterior = chains.posterior_of(space, noise, features, y)

    def random(side: str) -> np.random.Generator:
        return np.random.default_rng(Random(f"{side}/{seed:x}/{number:x}").getrandbits(128))

    short, share = math.ceil(rounds * chains.BLIND_SHARE), 1 if hidden is None else 0.4
    progress = part(budget.progress, 0, share)
    sides = [chains.blind_means(space, posterior, short, random("blind"), progress)]
    if hidden is not None:
        progress = part(budget.progress, share, 1 - share)
        sides += [
            chains.informed_means(space, posterior, hidden, rounds, random("informed"), progress)
        ]
    noisy: Array = float(noise) + float(1 - 2 * noise) * abs(space.negated - np.array(sides))
    # Finitely many chains cannot be sure of a label, and one sure error has an infinite log loss.
    noisy[0] = noisy[0].clip(0.1 / short, 1 - 0.1 / short)
    return noisy
