"""The filter's compiled loops. Each inner loop runs over tasks, with vector instructions.

A weight or a factor is three floats, which stand for (high + low)·2^exponent. The exponent is kept
apart, so nothing underflows. `low` collects what rounding takes from `high`, so the error does not
grow with the length of an episode. The number 0 has the exponent −∞.

Where neither can go wrong, the caller passes `high` alone, as the number itself. That is quicker.
"""

import math
from collections.abc import Callable
from typing import Any

import numba
import numpy as np

from bayesicl.engine.native.compiler import helper, intrinsic, kernel

_CHUNK = 256
"""So many tasks go through the whole episode together, which keeps them in the fastest cache."""
_SUMMED_TASKS = 1024
_STEPS_BETWEEN_RESCALING = 128
_LARGEST, _SMALLEST = 900.0, -700.0
"""In a sum, the largest exponent becomes the first of these, and none is less than the second."""
_WHOLE = 1.5 * 2**52
"""Adding this to a whole number puts it into the last binary digits of the float."""

# A sum is vectorised only if the compiler may take its terms in any order.
_in_any_order: Callable[[Any], Any] = numba.njit(fastmath={"reassoc", "nnan", "nsz"})


@intrinsic
def _fused(typing: Any, a: Any, b: Any, c: Any) -> Any:
    """Return a·b + c, rounded only once."""
    return a(a, b, c), lambda context, builder, signature, arguments: builder.fma(*arguments)


@helper
def _multiply(
    weights: Any, tasks: Any, factors: Any, first: int, marks: Any, bit: int, value: int
) -> Any:
    """Multiply each weight by its factor where `mark & bit == value`.

    The first column of `factors` is that of the task number `first`. Returns the largest exponent
    plus `_WHOLE`, or 0 if there is none.
    """
    top: Any = 0
    for k in tasks:
        high, by, applies = weights[0, k], factors[0, k - first], marks[k] & bit == value
        by = by if applies else 1.0
        weights[0, k] = high * by
        if len(weights) > 1:
            by_low, shift = factors[1, k - first], factors[2, k - first]
            by_low, shift = (by_low, shift) if applies else (0.0, 0.0)
            weights[1, k] = weights[1, k] * by + high * by_low + _fused(high, by, -(high * by))
            weights[2, k] += shift
            # Positive floats are in the order of their digits, and integers get a vector maximum.
            top = max(top, np.float64(weights[2, k] + _WHOLE).view(np.int64))
    return np.int64(top).view(np.float64)


@_in_any_order
def _masses(weights: Any, marks: Any, tasks: Any, shift: float) -> tuple[float, float]:
    """Return the total weights of the labels 0 and 1, with `shift` added to any exponents."""
    zeros = ones = 0.0
    for k in tasks:
        mass = weights[0, k]
        if len(weights) > 1:
            exponent = np.float64(max(weights[2, k] + shift, _SMALLEST) + (_WHOLE + 1023))
            mass *= np.int64(exponent.view(np.int64) << 52).view(np.float64)
        zeros += 0.0 if marks[k] & 1 else mass
        ones += mass if marks[k] & 1 else 0.0
    return zeros, ones


@kernel
def add_masses(
    weights: Any, marks: Any, y: Any, places: Any, law: Any, odds: Any, sums: Any
) -> Any:
    """Take a block of tasks through an episode, using up `weights`, and add its masses to `sums`.

    `sums` starts as zeros. At each position it has three rows with an entry for each label: its
    mass, what rounding has taken from that, and a number that is positive if it is possible. A
    fourth row has the scale of the masses. Returns the probability of a 1 among all blocks so far.
    """
    tops = sums[:, 3, 0]
    count, noise = weights.shape[1], np.empty((3, _CHUNK))
    for part in range(len(odds)):
        for k in range(_CHUNK):
            noise[part, k] = odds[part, 0]
    for start in range(0, count, _CHUNK):
        # An index with no sign needs no test of its sign, which would prevent vector instructions.
        first = np.uint64(start)
        tasks = range(first, np.uint64(min(start + _CHUNK, count)))
        top = _multiply(weights, tasks, noise, first, marks[0], 0, 1)  # It multiplies none.
        for t in range(len(y)):
            if len(law):
                chances = law[places[t] if len(places) else 0]
                top = _multiply(weights, tasks, chances, np.uint64(0), marks[t], 2, 2)
            scale, tops[t] = (2 ** (tops[t] - top), top) if top > tops[t] else (1, tops[t])
            masses = _masses(weights, marks[t], tasks, _LARGEST + _WHOLE - tops[t])
            if masses == (0, 0):
                break
            for label, mass in enumerate(masses):
                before = sums[t, 0, label] * scale
                sums[t, 0, label] = before + mass
                sums[t, 1, label] = sums[t, 1, label] * scale + (before - (before + mass) + mass)
                sums[t, 2, label] += mass > 0
            top = _multiply(weights, tasks, noise, first, marks[t], 1, 1 - y[t])
            if len(weights) > 1 and (t + 1) % _STEPS_BETWEEN_RESCALING == 0:
                for k in tasks:
                    high, low = weights[0, k], weights[1, k]
                    weights[0, k], shift = math.frexp(high + low)
                    weights[1, k] = math.ldexp(high - (high + low) + low, -shift)
                    weights[2, k] += shift
    p = np.empty(len(y))
    for t in range(len(y)):
        zero, one = sums[t, 0, 0] + sums[t, 1, 0], sums[t, 0, 1] + sums[t, 1, 1]
        p[t] = one / (zero + one)
        if sums[t, 2, 0] and sums[t, 2, 1]:
            p[t] = min(max(p[t], 5e-324), 1 - 2.0**-53)
    return p


@kernel
def add_balances(marks: Any, kinds: Any, y: Any, positions: Any, balances: Any) -> None:
    """Add to `balances[i, kind, errors]` the 1s at `positions[i]`, less the 0s."""
    errors, t = np.zeros(len(kinds), np.uint32), 0
    for i, position in enumerate(positions):
        while t < position:
            for k in range(len(kinds)):
                errors[k] += marks[t, k] & 1 != y[t]
            t += 1
        for k in range(len(kinds)):
            if errors[k] < balances.shape[2]:
                balances[i, np.uint64(kinds[k]), errors[k]] += 2 * (marks[t, k] & 1) - 1


@kernel
def label_by_sums(weights: Any, cuts: Any, parity: bool, X: Any, start: int, labels: Any) -> None:
    """Fill `labels[t, k]` for the tasks from `start` on, as `lists.LinearTasks` defines it."""
    sums, width = np.empty_like(cuts[:_SUMMED_TASKS]), labels.shape[1]
    for done in range(0, width, _SUMMED_TASKS):
        count, first = np.uint64(min(_SUMMED_TASKS, width - done)), np.uint64(start + done)
        for t in range(len(X)):
            for k in range(count):
                sums[k] = -cuts[first + k]
            for variable in range(X.shape[1]):
                if X[t, variable]:
                    for k in range(count):
                        sums[k] += weights[variable, first + k]
            for k in range(count):
                labels[t, np.uint64(done) + k] = sums[k] & 1 if parity else sums[k] > 0
