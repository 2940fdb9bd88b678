"""The rows of a block in enumeration, as sums of stored patterns.

Row 0 is the errors with every closed bit at 0 plus the errors with every closed bit at 1. Each
closed bit has a row for the errors that setting it adds, in units of a key's field. Each group of
tags has a row with one binary digit for each tag.
"""

from typing import Any, NamedTuple

import numpy as np

from bayesicl.engine.methods.enumeration.closed_bits import GROUP
from bayesicl.engine.native.compiler import helper, kernel
from bayesicl.engine.native.layout import Factors


class Sweep(NamedTuple):
    """The compiled code's view of a job. The first `context` factors are summed; the rest are tags.

    With `running`, a tag is also an error for the tags after it. A key has a field of `field`
    bits for each amount by which the two values of a closed bit can differ in errors.
    """

    factors: Factors
    context: int
    running: bool
    closed: Any
    low: Any
    high: Any
    field: int
    patterns: int
    histograms: int


class Terms(NamedTuple):
    """Term t adds `patterns[slots[slot]]` to `row[t]`, where slot is `origin[t]` plus
    `moves[h, t]` for each high bit h that is 1.
    """

    number: int
    row: Any
    origin: Any
    moves: Any
    slots: Any
    patterns: Any


@kernel
def make_terms(sweep: Sweep) -> Terms:
    """Work out every pattern that a factor can add to a row."""
    starts, reads, steps, offsets, tables = sweep.factors
    closed, low, high = sweep.closed, sweep.low, sweep.high
    most = 2 * len(offsets)
    row, origin, span, factor_of, closed_step = np.zeros((5, most), np.int64)
    moves = np.zeros((len(high), most), np.int64)
    low_steps = np.zeros((len(low), most), np.int64)
    step_of = np.zeros(len(closed) + len(low) + len(high), np.int64)
    count = slot_count = 0
    for f in range(len(offsets)):
        for k in range(starts[f], starts[f + 1]):
            step_of[reads[k]] = steps[k]
        owner = -1
        for c in range(len(closed)):
            if step_of[closed[c]]:
                owner = c
        for t in range(count, count + (2 if owner >= 0 else 1)):
            factor_of[t], span[t] = f, 1
            if f >= sweep.context:
                row[t] = 1 + len(closed) + (f - sweep.context) // GROUP
            elif owner >= 0:
                row[t] = (t - count) * (1 + owner)
                closed_step[t] = step_of[closed[owner]]
            origin[t] = slot_count
            for h in range(len(high)):
                moves[h, t] = step_of[high[h]]
                span[t] += abs(moves[h, t])
                origin[t] -= min(moves[h, t], 0)
            for j in range(len(low)):
                low_steps[j, t] = step_of[low[j]]
            slot_count += span[t]
        count += 2 if owner >= 0 else 1
        for k in range(starts[f], starts[f + 1]):
            step_of[reads[k]] = 0

    slots = np.zeros(slot_count, np.int32)
    patterns = np.empty((sweep.patterns + 1, 1 << len(low)), np.int8)
    shifts = np.zeros(sweep.patterns + 1, np.int64)
    within = np.zeros(1 << len(low), np.int64)
    stored = 1  # Slot value 0 means that no pattern has been given yet.
    for t in range(count):
        first = stored
        stored = _reach(moves, t, origin[t], slots, shifts, stored)
        f = factor_of[t]
        if f >= sweep.context:
            at_zero, at_one = 1 << (f - sweep.context) % GROUP, 0
        else:
            at_zero, at_one = (-sweep.field, sweep.field) if row[t] else (1, 1)
        for j in range(len(low)):
            for i in range(1 << j):
                within[np.uint64((1 << j) + i)] = within[np.uint64(i)] + low_steps[j, t]
        for number in range(first, stored):
            pattern, start = patterns[number], offsets[f] + shifts[number]
            for i in range(np.uint64(len(within))):
                index = start + within[i]
                pattern[i] = (
                    at_zero * tables[np.uint64(index)]
                    + at_one * tables[np.uint64(index + closed_step[t])]
                )
    return Terms(count, row, origin, moves, slots, patterns)


@helper
def _reach(moves: Any, t: int, origin: int, slots: Any, shifts: Any, stored: int) -> int:
    """Number the shifts of its index that the high bits can give a term, from `stored` on."""
    first = stored
    slots[origin], shifts[stored] = stored, 0
    stored += 1
    for h in range(len(moves)):
        for number in range(first, stored if moves[h, t] else first):
            shift = shifts[number] + moves[h, t]
            if slots[origin + shift] == 0:
                slots[origin + shift], shifts[stored] = stored, shift
                stored += 1
    return stored
