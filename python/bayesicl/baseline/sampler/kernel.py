"""The compiled Markov chains, `LANES` of them at once, each with its own position in the episode.

A chain's state is a task: a row of integer weights for each term. A term's *margin* on an input is
a sum with one part for each weight, so a move of two weights changes it by one of four amounts.

A *round* picks one term and makes some Metropolis steps in it for a softened posterior, in which a
wrong label costs less than it should. That lets the chain cross between tasks that fit. The round
ends with a Metropolis-Hastings test for the rest of the cost, and so keeps the true posterior.
"""

from typing import Any, NamedTuple

import numpy as np

from bayesicl.baseline.sampler.vectors import LANES, floats, load, store, where
from bayesicl.engine.native.compiler import helper, kernel
from bayesicl.sources.protocol import Array

NUDGE_ONE, NUDGE_TWO, SWAP = range(3)
"""The kinds of move. A nudge adds 1 or -1 to a weight, wrapping round at the ends of its range."""


class Posterior(NamedTuple):
    """What the chains know of the tasks and of one episode. Logarithms are natural."""

    features: Array
    """0 or 1, for each weight and example."""
    labels: Array
    low: Array
    high: Array
    log_odds: Array
    """For each weight, of any one other value against 0, under the prior."""
    log_planting: Array
    """For each size of the first term, of the factor for an input that makes it true; or empty."""
    cap: int
    """The most that one weight adds to a margin."""
    start: int
    """The margin of a term whose weights are all 0."""
    mask: int
    """A term is true if these bits of its margin make a positive number."""
    penalty: float
    """What a wrong label takes off the logarithm of a task's weight."""
    softened: float


class Choices(NamedTuple):
    """The randomness of some rounds.

    At step s, chain c reads entry s + c of `signs` and `slack`. So the draws of any one chain are
    independent, and one new draw a step serves all chains.
    """

    terms: Array
    """For each round, the term that moves."""
    moves: Array
    """For each round and step, the kind of move and two different weights."""
    signs: Array
    """Two rows of 1 and -1."""
    slack: Array
    """Exponential draws. A step is taken if it lowers the logarithm of the weight by less."""
    final_slack: Array
    """The same for the test that ends each round."""


@helper
def _part(posterior: Posterior, signed_weight: Any) -> Any:
    """What a weight adds to a margin, given times 1 if its feature is on and times -1 if not."""
    return where(signed_weight > posterior.cap, posterior.cap, signed_weight)


@helper
def _nudged(weight: Any, sign: Any, low: int, high: int) -> Any:
    moved = weight + sign
    return where(moved > high, low, where(moved < low, high, moved))


@helper
def _used(weight: Any) -> Any:
    """1 where the weight is not 0."""
    return where(weight != 0, 1, weight)


@helper
def _log_planting(posterior: Posterior, size: Any, planted: Any, sizes: Array, logs: Array) -> Any:
    """The logarithm of the factor for so many planted inputs. The last two arrays are scratch."""
    store(sizes, 0, size)
    for lane in range(LANES):
        logs[lane] = posterior.log_planting[np.uint64(sizes[lane])]
    return load(logs, 0) * floats(planted)


@helper
def _is_true(posterior: Posterior, margin: Any) -> Any:
    return (margin & posterior.mask) > 0


@helper
def _fill_margins(posterior: Posterior, weights: Array, margins: Array, zero: Any) -> None:
    for t in range(len(margins)):
        margin = zero + posterior.start
        for i in range(len(weights)):
            weight = load(weights, i)
            margin += _part(posterior, weight if posterior.features[i, t] else zero - weight)
        store(margins, t, margin)


@helper
def _fill_costs(
    posterior: Posterior, margins: Array, term: int, position: Any, costs: Array
) -> tuple[Any, Any]:
    """Store, for each example, how many more labels are wrong if `term` is true on it.

    Returns the wrong labels and the answer to the query of the other terms alone.
    """
    wrong = answer = zero = position * 0
    for t in range(len(costs)):
        others, label = zero, posterior.labels[t]
        for other in range(len(margins)):
            if other != term:
                others = where(_is_true(posterior, load(margins[other], t)), 1, others)
        store(costs, t, where((position > t) & (others == 0), 1 - 2 * label, zero))
        wrong += where((position > t) & (others != label), 1, zero)
        answer = where(position == t, others, answer)
    return wrong, answer


@helper
def _proposal(
    posterior: Posterior, kind: int, i: int, j: int, a: Any, b: Any, signs: Any
) -> tuple[Any, Any]:
    """New values for the weights i and j, which are now a and b. The way back is as likely."""
    low, high, zero = posterior.low, posterior.high, a * 0
    if kind == NUDGE_ONE:
        return _nudged(a, signs[0], low[i], high[i]), b
    if kind == NUDGE_TWO:
        return _nudged(a, signs[0], low[i], high[i]), _nudged(b, signs[1], low[j], high[j])
    sign = signs[0] if low[i] < 0 and low[j] < 0 else zero + 1
    new_a, new_b = where(sign < 0, zero - b, b), where(sign < 0, zero - a, a)
    outside = (new_a < low[i]) | (new_a > high[i]) | (new_b < low[j]) | (new_b > high[j])
    return where(outside, a, new_a), where(outside, b, new_b)


@helper
def _change(posterior: Posterior, old: Any, new: Any) -> tuple[Any, Any]:
    """What a new weight adds to a margin if its feature is off, and if it is on."""
    off = _part(posterior, old * 0 - new) - _part(posterior, old * 0 - old)
    return off, _part(posterior, new) - _part(posterior, old)


@kernel
def run_chains(
    posterior: Posterior, choices: Choices, tasks: Array, positions: Array
) -> tuple[Array, Array]:
    """Advance the chains in place. Returns their answers and wrong labels after each round.

    `tasks` has the axes group, term, weight and lane; `positions` group and lane; and each result
    group, round and lane. A chain at position t reads no label from t on, and no input after t.
    """
    groups, terms, width, _ = tasks.shape
    rounds, steps, _ = choices.moves.shape
    features, dtype, length = posterior.features, tasks.dtype, positions.max() + 1
    first_signs, second_signs = choices.signs[0], choices.signs[1]
    answers, wrong = np.empty((2, groups, rounds, LANES), dtype)
    margins = np.empty((terms, length, LANES), dtype)
    # A round works on copies of its term, which the final test may throw away.
    trial_weights = np.empty((width, LANES), dtype)
    trial_margins, costs, seen = np.empty((3, length, LANES), dtype)
    # The change in a margin, for each of the four patterns of the two features that a move touches.
    proposed, taken = np.zeros((2, 4, LANES), dtype)
    patterns = np.zeros(length, np.uint8)
    sizes, logs = np.empty(LANES, dtype), np.empty(LANES, np.float32)

    for group in range(groups):
        position = load(positions, group)
        zero = position * 0
        for t in range(length):
            store(seen, t, where(position < t, zero, 1))
        for term in range(terms):
            _fill_margins(posterior, tasks[group, term], margins[term], zero)

        for round_ in range(rounds):
            term = choices.terms[round_]
            own_weights, own_margins = tasks[group, term], margins[term]
            planting = term == 0 and len(posterior.log_planting) > 0
            others_wrong, answer = _fill_costs(posterior, margins, term, position, costs)
            cost = planted = size = zero
            for t in range(length):
                store(trial_margins, t, load(own_margins, t))
                true = _is_true(posterior, load(own_margins, t))
                cost += where(true, load(costs, t), 0)
                planted += where(true, load(seen, t), 0)
            for i in range(width):
                store(trial_weights, i, load(own_weights, i))
                size += _used(load(own_weights, i))
            first_cost, bonus = cost, floats(zero)
            if planting:
                bonus = _log_planting(posterior, size, planted, sizes, logs)
            taken[:] = 0

            for step in range(steps):
                kind, i, j = choices.moves[round_, step]
                draw = round_ * steps + step + group * LANES
                a, b = load(trial_weights, i), load(trial_weights, j)
                signs = load(first_signs, draw), load(second_signs, draw)
                new_a, new_b = _proposal(posterior, kind, i, j, a, b, signs)
                off_a, on_a = _change(posterior, a, new_a)
                off_b, on_b = _change(posterior, b, new_b)
                store(proposed, 0, off_a + off_b)
                store(proposed, 1, on_a + off_b)
                store(proposed, 2, off_a + on_b)
                store(proposed, 3, on_a + on_b)

                # One pass over the examples applies the last step's move, and tries this one.
                new_cost = planted = zero
                for t in range(length):
                    margin = load(trial_margins, t) + load(taken, patterns[t])
                    store(trial_margins, t, margin)
                    patterns[t] = pattern = features[i, t] + 2 * features[j, t]
                    true = _is_true(posterior, margin + load(proposed, pattern))
                    new_cost += where(true, load(costs, t), 0)
                    if planting:
                        planted += where(true, load(seen, t), 0)

                more_a, more_b = _used(new_a) - _used(a), _used(new_b) - _used(b)
                new_size, new_bonus = size + more_a + more_b, bonus
                gain = floats(cost - new_cost) * posterior.softened
                gain += floats(more_a) * posterior.log_odds[i]
                gain += floats(more_b) * posterior.log_odds[j]
                if planting:
                    new_bonus = _log_planting(posterior, new_size, planted, sizes, logs)
                    gain += new_bonus - bonus
                accept = gain + load(choices.slack, draw) > 0
                store(trial_weights, j, where(accept, new_b, b))
                store(trial_weights, i, where(accept, new_a, a))
                for pattern in range(4):
                    store(taken, pattern, where(accept, load(proposed, pattern), 0))
                cost, size = where(accept, new_cost, cost), where(accept, new_size, size)
                bonus = where(accept, new_bonus, bonus)

            gain = floats(first_cost - cost) * (posterior.penalty - posterior.softened)
            undo = gain + load(choices.final_slack, round_ + group * LANES) < 0
            for i in range(width):
                store(own_weights, i, where(undo, load(own_weights, i), load(trial_weights, i)))
            for t in range(length):
                margin = load(trial_margins, t) + load(taken, patterns[t])
                margin = where(undo, load(own_margins, t), margin)
                store(own_margins, t, margin)
                answer = where((position == t) & _is_true(posterior, margin), 1, answer)
            store(answers[group], round_, answer)
            store(wrong[group], round_, others_wrong + where(undo, first_cost, cost))
    return answers, wrong
