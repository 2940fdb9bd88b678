"""The two estimates for one episode: from chains that start at the hidden task, and blind."""

import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np
from numpy.random import Generator

from bayesicl.baseline.sampler.kernel import (
    NUDGE_ONE,
    NUDGE_TWO,
    SWAP,
    Choices,
    Posterior,
    run_chains,
)
from bayesicl.baseline.sampler.vectors import LANES
from bayesicl.sources.protocol import Array
from bayesicl.sources.task_space import TaskSpace

CHAINS = 2
"""Of the informed estimate, at each position."""
GROUPS = 2
"""Of the blind forecast, each of `LANES` chains."""
BLIND_SHARE = 1 / 32
"""The length of a blind chain at one position, as a share of an informed one's."""

_JOINED_ROUNDS = 10
"""Where the posterior is softened, an informed chain takes so many rounds as one. That gives it
time to cross to another group of tasks that fit, before the final test sends it back."""
_STEPS_PER_CALL = 1 << 15
_LEAST_STEPS_PER_ROUND = 8
_IMPOSSIBLE = 1e30
"""The penalty for a wrong label without noise. Unlike infinity, it can be multiplied by 0."""


def posterior_of(space: TaskSpace, noise: Fraction, features: Array, y: Array) -> Posterior:
    """Lay out an episode for the kernel. `features` has a row for each example."""
    width, dtype = len(space.values), np.int8 if max(space.reach, len(y)) < 126 else np.int16
    penalty = _IMPOSSIBLE
    if noise:
        penalty = math.log(noise.denominator - noise.numerator) - math.log(noise.numerator)
    log_planting = np.empty(0)
    if space.planting:
        log_odds = math.log(space.planting / (1 - space.planting))
        log_planting = np.logaddexp(0, log_odds + math.log(2) * np.arange(width + 1))
    return Posterior(
        # A parity counts the weights on features that are on, and a margin those that are off.
        features=np.ascontiguousarray(features.T ^ (space.rule == "parity"), np.uint8),
        labels=(y ^ space.negated).astype(dtype),
        low=np.array([values[0] for values in space.values]),
        high=np.array([values[-1] for values in space.values]),
        log_odds=np.log(np.broadcast_to(space.odds, width)).astype(np.float32),
        log_planting=log_planting.astype(np.float32),
        cap=space.reach if space.rule == "sum" else 0,
        start=int(space.rule == "terms"),
        mask=1 if space.rule == "parity" else -1,
        penalty=penalty,
        # About as many neighbours of a task miss one label as the task has weights.
        softened=min(penalty, math.log(steps_per_round(space))),
    )


def steps_per_round(space: TaskSpace) -> int:
    """How many moves a round tries."""
    return max(len(space.values), _LEAST_STEPS_PER_ROUND)


def move_kinds(space: TaskSpace) -> tuple[int, ...]:
    """The kinds of move that the chains try, each as often."""
    if space.size is not None:
        return (SWAP,)
    return (NUDGE_ONE, NUDGE_TWO, SWAP) if len(space.values) > 1 else (NUDGE_ONE,)


def true_terms(posterior: Posterior, tasks: Array, examples: slice) -> Array:
    """Whether terms are true on some examples. The axis of the weights becomes that of examples."""
    signs = 2 * posterior.features[:, examples].astype(np.int16) - 1
    margins = posterior.start + np.minimum(tasks[..., None] * signs, posterior.cap).sum(axis=-2)
    return np.asarray((margins & posterior.mask) > 0)


def draw_choices(
    space: TaskSpace, rounds: int, steps: int, random: Generator, dtype: np.dtype
) -> Choices:
    """The randomness of some rounds, which depends on no example and on no state of a chain."""
    width, shape, draws = len(space.values), (rounds, steps), rounds * steps + GROUPS * LANES
    kinds = np.array(move_kinds(space), np.uint16)
    first = random.integers(0, width, shape, np.uint16)
    second = (first + random.integers(1, max(width, 2), shape, np.uint16)) % width
    return Choices(
        terms=random.integers(0, space.terms, rounds),
        moves=np.stack([random.choice(kinds, shape), first, second], axis=-1),
        signs=(2 * random.integers(0, 2, (2, draws), np.int8) - 1).astype(dtype),
        slack=random.standard_exponential(draws, np.float32),
        final_slack=random.standard_exponential(rounds + GROUPS * LANES, np.float32),
    )


def informed_means(
    space: TaskSpace,
    posterior: Posterior,
    hidden: Array,
    rounds: int,
    random: Generator,
    progress: Callable[[float], object],
) -> Array:
    """At each position, an unbiased estimate of the chance that the rule's label is 1.

    Every chain starts at the hidden task, which is a draw from each position's posterior, and runs
    for the same fixed number of rounds. Anything else would bias the estimate.
    """
    length, dtype = len(posterior.labels), posterior.labels.dtype
    lanes = np.arange(math.ceil(length * CHAINS / LANES) * LANES)
    positions = np.minimum(lanes // CHAINS, length - 1).astype(dtype).reshape(-1, 1, LANES)
    tasks = np.tile(hidden.astype(dtype)[..., None], (len(positions), 1, 1, 1, LANES))
    ones = np.zeros((len(positions), LANES))
    joined = min(rounds, _JOINED_ROUNDS) if posterior.softened < posterior.penalty else 1
    rounds, steps = rounds // joined, steps_per_round(space) * joined
    for done, batch in _calls(rounds, steps):
        choices = draw_choices(space, batch, steps, random, dtype)
        for group, position in enumerate(positions):
            answers, _ = run_chains(posterior, choices, tasks[group], position)
            ones[group] += answers[0].sum(axis=0)
            progress((done + batch * group / len(positions)) / rounds)
    return np.asarray(ones.reshape(-1, CHAINS)[:length].mean(axis=1) / rounds)


def blind_means(
    space: TaskSpace,
    posterior: Posterior,
    rounds: int,
    random: Generator,
    progress: Callable[[float], object],
) -> Array:
    """At each position, a forecast of the rule's label from the examples before it and its input.

    The chains follow the softened posterior, so that one surprising label does not rule them all
    out, and are resampled at each example. Their answers are weighed by the rest of the penalty.
    """
    length, dtype = len(posterior.labels), posterior.labels.dtype
    rest, steps = posterior.penalty - posterior.softened, steps_per_round(space)
    soft = posterior._replace(penalty=posterior.softened)
    shape = GROUPS, space.terms, LANES, len(space.values)
    starts: Array = random.integers(soft.low, soft.high + 1, shape)
    if space.size is not None:
        starts = random.random(shape).argsort() < space.size
    tasks = np.ascontiguousarray(starts.swapaxes(2, 3), dtype)
    discount = np.exp(-rest * np.arange(length + 1))

    def forecast(t: int) -> float:
        counts = np.zeros(2 * (t + 1))
        for _, batch in _calls(rounds, steps):
            choices = draw_choices(space, batch, steps, random, dtype)
            answers, wrong = run_chains(soft, choices, tasks, np.full((GROUPS, LANES), t, dtype))
            counts += np.bincount((2 * wrong.astype(int) + answers).ravel(), minlength=len(counts))
            progress(t / length)
        by_errors = counts.reshape(-1, 2)[counts.nonzero()[0][0] // 2 :]
        zeros, ones = discount[: len(by_errors)] @ by_errors
        return float(ones / (zeros + ones))

    forecast(0)  # This takes the chains from their uniform start to the first posterior.
    means = np.empty(length)
    for t in range(length):
        means[t] = forecast(t)
        if t + 1 < length:
            tasks = _resampled(soft, tasks, t, random)
    return means


def _resampled(posterior: Posterior, tasks: Array, t: int, random: Generator) -> Array:
    """The chains, each copied in proportion to the chance that it gives label t and input t + 1."""
    rows = np.moveaxis(tasks, -1, 1).reshape(-1, *tasks.shape[1:3])
    true = true_terms(posterior, rows, slice(t, t + 2))
    logs = -posterior.penalty * (true[..., 0].any(axis=1) != posterior.labels[t])
    if len(posterior.log_planting):
        logs += true[:, 0, 1] * posterior.log_planting[np.count_nonzero(rows[:, 0], axis=1)]
    totals = np.exp(logs - logs.max()).cumsum()
    points = (np.arange(len(rows)) + random.random()) / len(rows)
    chosen = rows[np.searchsorted(totals / totals[-1], points)]
    return np.ascontiguousarray(np.moveaxis(chosen.reshape(GROUPS, LANES, *rows.shape[1:]), 1, -1))


def _calls(rounds: int, steps: int) -> list[tuple[int, int]]:
    """The rounds before and in each call of the kernel, which is kept short for Ctrl-C."""
    most = max(1, _STEPS_PER_CALL // steps)
    return [(done, min(most, rounds - done)) for done in range(0, rounds, most)]
