"""Counts the descriptions of each block by their errors, and turns the counts into profiles.

Given the other bits, a closed bit whose two values differ by d errors multiplies the profile by
1 + V^d. So descriptions are counted by a key that says how many closed bits have each d, and the
products are taken once for each key, not once for each description.
"""

from typing import Any, NamedTuple

import numpy as np

from bayesicl.engine.methods.enumeration.blocks import Terms
from bayesicl.engine.methods.enumeration.closed_bits import GROUP, TAG_BITS
from bayesicl.engine.native.compiler import count_ones, helper, kernel, trailing_zeros

_TAG_SHIFT = 64 - TAG_BITS
_CODE = (1 << _TAG_SHIFT) - 1
_EMPTY = -1  # No key has every field full.
_GOLDEN = -0x61C8864680B583EB


class Sweep(NamedTuple):
    """How many bits are closed, and how many digits of a key count those with one difference.

    With `running`, the tags are the rounds of an episode, so each is an error for the later ones.
    """

    closed: int
    field: int
    running: bool


@kernel
def sweep_blocks(
    sweep: Sweep, terms: Terms, first: int, last: int, sums: Any, counters: Any, profiles: Any
) -> None:
    """Add the blocks from `first` to `last` of the Gray code to the profiles.

    `sums` gives the type of the rows. `counters` is scratch space.
    """
    closed, width = sweep.closed, terms.patterns.shape[1]
    block = np.uint64(width)
    groups = max(1, (len(profiles) + GROUP - 2) // GROUP)
    rows = np.zeros((1 + closed + groups, width), sums.dtype)
    slot_of = terms.origin.copy()
    for t in range(len(terms.row)):
        for h in range(len(terms.moves)):
            slot_of[t] += terms.moves[h, t] * ((first ^ first >> 1) >> h & 1)
        pattern, row = terms.patterns[terms.slots[slot_of[t]]], rows[terms.row[t]]
        for i in range(block):
            row[i] += pattern[i]

    size = 4
    while size < 4 * len(counters):
        size *= 2
    # A hash table. Each place is two numbers: a key, and where its row of counters starts.
    table = np.zeros(2 * size, np.int64)
    table[::2] = _EMPTY
    cells, length = counters.reshape(-1), counters.shape[1]
    taken = 0
    keys = np.zeros(width, np.int64)
    levels = np.zeros(width, sums.dtype)
    for number in range(first, last):
        if number > first:
            h = trailing_zeros(number)
            _flip(terms, h, (number ^ number >> 1) >> h & 1, slot_of, rows)
        for i in range(block):
            levels[i] = rows[0, i] >> 1
        # Each closed bit adds 1 to the key's field for its difference.
        keys[:] = 0
        for c in range(1, 1 + closed):
            row = rows[c]
            for i in range(block):
                keys[i] += 1 << abs(row[i])
        for group in range(groups):
            tags = np.uint64(1 + closed + group)
            for i in range(block if len(profiles) > 1 else np.uint64(0)):
                tag = rows[tags, i] + (group << GROUP)
                keys[i] = keys[i] & _CODE | tag << _TAG_SHIFT
            counted, place = _count(keys, levels, 0, table, cells)
            while counted < len(keys):
                if taken < len(cells):
                    table[place], table[place + 1] = keys[counted], taken
                    cells[taken : taken + length] = 0
                    taken += length
                else:
                    _flush(sweep, table, cells, profiles)
                    taken = 0
                counted, place = _count(keys, levels, counted, table, cells)
            if sweep.running and group + 1 < groups:
                for i in range(block):
                    levels[i] += count_ones(rows[tags, i])
    _flush(sweep, table, cells, profiles)


@helper
def _flip(terms: Terms, h: int, value: int, slot_of: Any, rows: Any) -> None:
    patterns, slots = terms.patterns, terms.slots
    for t in range(len(terms.row)):
        move = terms.moves[h, t]
        if move:
            old = np.uint64(slots[slot_of[t]])
            slot_of[t] += move if value else -move
            new, row = np.uint64(slots[slot_of[t]]), np.uint64(terms.row[t])
            for i in range(np.uint64(rows.shape[1])):
                rows[row, i] += np.int8(patterns[new, i] - patterns[old, i])


@helper
def _count(keys: Any, levels: Any, start: int, table: Any, cells: Any) -> tuple[int, int]:
    """Count from `start` until a key is new. Return where that is, and the free place for it."""
    two = np.uint64(2)
    drop, mask = np.uint64(64 - trailing_zeros(len(table))), np.uint64(len(table)) - two
    for i in range(np.uint64(start), np.uint64(len(keys))):
        key = keys[i]
        place = np.uint64(key * _GOLDEN) >> drop & mask
        while table[place] != key:
            if table[place] == _EMPTY:
                return np.int64(i), np.int64(place)  # type: ignore[return-value]
            place = place + two & mask
        cells[np.uint64(table[place + np.uint64(1)] + levels[i])] += 1
    return len(keys), 0


@helper
def _flush(sweep: Sweep, table: Any, cells: Any, profiles: Any) -> None:
    """Move every count into the profiles, and empty the table."""
    length, field = profiles.shape[1], sweep.field
    tagged = len(profiles) > 1
    poly = np.zeros(length, np.int64)
    for place in range(0, len(table), 2):
        key = table[place]
        if key == _EMPTY:
            continue
        start = table[place + 1]
        table[place] = _EMPTY
        code = key & _CODE if tagged else key
        tag = key >> _TAG_SHIFT & (1 << TAG_BITS) - 1 if tagged else 0
        low, high = start, start + length - 1
        while cells[np.uint64(low)] == 0:
            low += 1
        while cells[np.uint64(high)] == 0:
            high -= 1
        size = high - low + 1
        for j in range(size):
            poly[j] = cells[np.uint64(low + j)]
        # A level is the mean of the two sums, which is above the fewest errors by half of each d.
        spread = difference = 0
        while code:
            for _ in range(code & (1 << field) - 1):
                poly[size : size + difference] = 0
                for j in range(size - 1, -1, -1):
                    poly[np.uint64(j + difference)] += poly[np.uint64(j)]
                size += difference
                spread += difference
            code >>= field
            difference += 1
        low -= start + spread // 2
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
