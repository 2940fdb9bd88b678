"""Counts the descriptions of each block by their errors, and turns the counts into profiles.

Given the other bits, a closed bit whose two values differ by d errors multiplies the profile by
1 + V^d. So descriptions are counted by a key that says how many closed bits have each d, and the
products are taken once for each key, not once for each description.
"""

from typing import Any

import numpy as np

from bayesicl.engine.kernels.blocks import Terms
from bayesicl.engine.kernels.compiler import count_ones, helper, kernel, trailing_zeros
from bayesicl.engine.methods.enumeration import GROUP, TAG_BITS, Sweep

_TAG_SHIFT = 64 - TAG_BITS
_EMPTY = -1  # No key has every field full.
_GOLDEN = -0x61C8864680B583EB


@kernel
def sweep_blocks(
    sweep: Sweep, terms: Terms, first: int, last: int, sums: Any, counters: Any, profiles: Any
) -> None:
    """Add the blocks from `first` to `last` of the Gray code to the profiles.

    `sums` gives the type of the rows. `counters` is all 0 before and after.
    """
    closed, block = len(sweep.closed), np.uint64(1 << len(sweep.low))
    groups = max(1, (len(profiles) + GROUP - 2) // GROUP)
    rows = np.zeros((1 + closed + groups, 1 << len(sweep.low)), sums.dtype)
    flat = np.zeros(len(rows), np.int64)
    slot_of = np.zeros(terms.number, np.int64)
    for t in range(terms.number):
        slot_of[t] = terms.origin[t]
        for h in range(len(sweep.high)):
            slot_of[t] += terms.moves[h, t] * ((first ^ first >> 1) >> h & 1)
        pattern, row = terms.patterns[terms.slots[slot_of[t]]], rows[terms.row[t]]
        if terms.flat[t]:
            flat[terms.row[t]] += pattern[0]
        else:
            for i in range(block):
                row[i] += pattern[i]

    size = 4
    while size < 4 * len(counters):
        size *= 2
    # Each place of this hash table holds a key and the number of its row of counters.
    table = np.zeros((size, 2), np.int64)
    for place in range(size):
        table[place, 0] = _EMPTY
    taken = 0
    codes = np.zeros(1 << len(sweep.low), np.int64)
    levels = np.zeros(1 << len(sweep.low), np.int64)
    for number in range(first, last):
        if number > first:
            h = trailing_zeros(number)
            _flip(terms, h, (number ^ number >> 1) >> h & 1, slot_of, rows, flat)
        row, shift = rows[0], flat[0]
        for i in range(block):
            codes[i] = 0
            levels[i] = row[i] + shift >> 1
        for c in range(1, 1 + closed):
            row, shift = rows[c], flat[c]
            for i in range(block):
                codes[i] += 1 << abs(row[i] + shift)
        for group in range(groups):
            tags, shift = rows[1 + closed + group], flat[1 + closed + group]
            tag_base = shift + (group << GROUP)
            taken = _count(sweep, codes, levels, tags, tag_base, table, taken, counters, profiles)
            if sweep.running and group + 1 < groups:
                for i in range(block):
                    levels[i] += count_ones(tags[i] + shift)
    _flush(sweep, table, counters, profiles)


@helper
def _flip(terms: Terms, h: int, value: int, slot_of: Any, rows: Any, flat: Any) -> None:
    patterns, slots = terms.patterns, terms.slots
    for t in range(terms.number):
        move = terms.moves[h, t]
        if move:
            old = np.uint64(slots[slot_of[t]])
            slot_of[t] += move if value else -move
            new, row = np.uint64(slots[slot_of[t]]), np.uint64(terms.row[t])
            if terms.flat[t]:
                flat[row] += patterns[new, 0] - patterns[old, 0]
            else:
                for i in range(np.uint64(rows.shape[1])):
                    rows[row, i] += np.int8(patterns[new, i] - patterns[old, i])


@helper
def _count(
    sweep: Sweep,
    codes: Any,
    levels: Any,
    tags: Any,
    tag_base: int,
    table: Any,
    taken: int,
    counters: Any,
    profiles: Any,
) -> int:
    """Count one block for one group of tags, and return how many rows of counters are taken."""
    drop = np.uint64(64 - trailing_zeros(len(table)))
    mask = np.uint64(len(table) - 1)
    for i in range(np.uint64(len(codes))):
        key = codes[i] + (tags[i] + tag_base << _TAG_SHIFT)
        place = np.uint64(key * _GOLDEN) >> drop
        while table[place, 0] != key:
            if table[place, 0] != _EMPTY:
                place = place + np.uint64(1) & mask
            elif taken < len(counters):
                table[place, 0], table[place, 1] = key, taken
                taken += 1
            else:
                _flush(sweep, table, counters, profiles)
                taken = 0
                place = np.uint64(key * _GOLDEN) >> drop
        counters[np.uint64(table[place, 1]), np.uint64(levels[i])] += 1
    return taken


@helper
def _flush(sweep: Sweep, table: Any, counters: Any, profiles: Any) -> None:
    """Move every count into the profiles, and empty the table."""
    length, field = counters.shape[1], sweep.field
    tagged = len(profiles) > 1
    poly = np.zeros(length, np.int64)
    for place in range(len(table)):
        key, counts = table[place, 0], counters[table[place, 1]]
        if key == _EMPTY:
            continue
        table[place, 0] = _EMPTY
        code = key & (1 << _TAG_SHIFT) - 1 if tagged else key
        tag = key >> _TAG_SHIFT & (1 << TAG_BITS) - 1 if tagged else 0
        low, high = 0, length - 1
        while counts[low] == 0:
            low += 1
        while counts[high] == 0:
            high -= 1
        size = high - low + 1
        for j in range(size):
            poly[j], counts[low + j] = counts[low + j], 0
        # A level is the mean of the two sums, which is above the fewest errors by half of each d.
        spread = difference = 0
        while code:
            for _ in range(code & (1 << field) - 1):
                for j in range(size, size + difference):
                    poly[j] = 0
                for j in range(size - 1, -1, -1):
                    poly[np.uint64(j + difference)] += poly[np.uint64(j)]
                size += difference
                spread += difference
            code >>= field
            difference += 1
        low -= spread // 2
        group = tag >> GROUP
        for output in range(
            GROUP * group + (group > 0), min(GROUP * (group + 1) + 1, len(profiles))
        ):
            is_one = output > 0 and tag >> (output - 1) % GROUP & 1 == 1
            if sweep.running:
                low += is_one
            if sweep.running or output == 0 or is_one:
                for j in range(size):
                    profiles[output, np.uint64(low + j)] += poly[np.uint64(j)]
