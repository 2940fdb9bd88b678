"""The rows of a block in enumeration, as sums of stored patterns.

Row 0 is the errors with every closed bit at 0 plus the errors with every closed bit at 1. Each
closed bit has a row for the errors that setting it adds, in units of a key's field. A *tag* is a
query, or a round of an episode, whose value is counted apart. Each group of tags has a row, with a
binary digit for each tag.
"""

from typing import Any, NamedTuple

import numpy as np

from bayesicl.engine.jobs import Job
from bayesicl.engine.methods.enumeration.closed_bits import GROUP, Split
from bayesicl.engine.native.compiler import kernel
from bayesicl.engine.native.layout import lay_out


class Terms(NamedTuple):
    """Term t adds `patterns[slots[slot]]` to `row[t]`, where the slot is `origin[t]` plus
    `moves[h, t]` for each high bit h that is 1.
    """

    row: Any
    origin: Any
    moves: Any
    slots: Any
    patterns: Any


def make_terms(job: Job, split: Split, summed: int) -> Terms:
    """Work out every pattern that a factor can add to a row.

    The first `summed` factors are errors to add up, and the others are tags. Each factor has a
    term, and one that reads a closed bit has a second term, for the row of that bit.
    """
    starts, reads, steps, offsets, tables = lay_out(job.factors)
    numbers = np.arange(len(offsets))
    step_of = np.zeros((job.bits, len(numbers)), np.int64)
    step_of[reads, numbers.repeat(np.diff(starts))] = steps
    closed_bit, closed_factor = step_of[split.closed].nonzero()
    factor = np.concatenate([numbers, closed_factor])
    group, digit = np.divmod(numbers[summed:] - summed, GROUP)
    row = np.concatenate([numbers[:summed] * 0, 1 + len(split.closed) + group, 1 + closed_bit])
    # What a term adds where its factor is 1 with the closed bit at 0, and with it at 1.
    amounts = np.ones((2, len(row)), np.int64)
    amounts[:, summed : len(numbers)] = 1 << digit, 0 * digit
    amounts[:, len(numbers) :] = [-split.field], [split.field]

    step_of = step_of.take(factor, axis=1)
    moves = step_of[split.high]
    spans = abs(moves).sum(0) + 1
    origin = spans.cumsum() - 1 - np.maximum(moves, 0).sum(0)
    patterns = np.empty((split.patterns + 1, 1 << len(split.low)), np.int8)
    terms = Terms(row, origin, moves, np.zeros(spans.sum(), np.int32), patterns)
    _fill(terms, tables, offsets[factor], step_of[split.low], step_of[split.closed].sum(0), amounts)
    return terms


@kernel
def _fill(
    terms: Terms, tables: Any, offsets: Any, low_steps: Any, closed_step: Any, amounts: Any
) -> None:
    """Give each term a pattern for each shift of its index that the high bits can make."""
    _, origin, moves, slots, patterns = terms
    shifts, within = np.zeros(len(patterns), np.int64), np.zeros(patterns.shape[1], np.int64)
    stored = 1  # A slot that holds 0 has no pattern yet.
    for t in range(len(origin)):
        first = slots[origin[t]] = stored
        stored += 1
        for move in moves[:, t]:
            for number in range(first, stored if move else first):
                shift = shifts[number] + move
                if slots[origin[t] + shift] == 0:
                    slots[origin[t] + shift], shifts[stored] = stored, shift
                    stored += 1
        for j in range(len(low_steps)):
            for i in range(1 << j):
                within[np.uint64((1 << j) + i)] = within[np.uint64(i)] + low_steps[j, t]
        at_zero, at_one, flip = amounts[0, t], amounts[1, t], closed_step[t]
        for number in range(first, stored):
            pattern, start = patterns[number], offsets[t] + shifts[number]
            for i in range(np.uint64(len(within))):
                index = start + within[i]
                pattern[i] = (
                    at_zero * tables[np.uint64(index)] + at_one * tables[np.uint64(index + flip)]
                )
