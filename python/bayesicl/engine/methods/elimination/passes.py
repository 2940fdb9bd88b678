"""Runs a program on residues, in passes of eight lanes.

A lane has a *case*, which is a modulus and a number of examples, and values for the fixed bits.
Lanes are numbered through all the passes, with the case changing most often.
"""

from typing import Any

import numpy as np

from bayesicl.engine.methods.elimination.modular import load, store, sum_of_products
from bayesicl.engine.methods.elimination.program import (
    FIRST,
    LABELS,
    MOVES,
    ONES,
    OUT,
    SECOND,
    SUMMED,
    WEIGHTS,
    WIDTH,
    Program,
)
from bayesicl.engine.methods.elimination.residues import LANES
from bayesicl.engine.methods.elimination.tree import filled
from bayesicl.engine.native.compiler import helper, kernel, trailing_zeros
from bayesicl.engine.native.layout import Factors

# The rows of `lanes`: what a case holds, and the two entries that a factor's table is filled with.
_MODULUS, _INVERSE, _ZERO, _RIGHT, _WRONG, _EXAMPLES, _ENTRIES = range(7)
_BETWEEN_CHECKS = 0xFFFF


@kernel
def run_passes(
    factors: Factors,
    program: Program,
    fixed: Any,
    cases: Any,
    first: int,
    last: int,
    arena: Any,
    tally: Any,
    stop: Any,
) -> None:
    """Add the passes from `first` to `last` to the tally, which is indexed by answer and case."""
    steps, moves = program.steps, program.moves
    # A fixed bit has a binary digit for each lane.
    values, shifts = filled(len(program.load), 0), filled(LANES, 0)
    lanes = np.empty((_ENTRIES + 2, LANES))
    for number in range(first, last):
        for lane in range(LANES):
            setting, case = divmod(np.uint64(number * LANES + lane), np.uint64(len(cases)))
            for row in range(_ENTRIES):
                lanes[row, lane] = cases[case, row]
            for j in range(len(fixed)):
                values[fixed[j]] = values[fixed[j]] >> 1 | (setting >> j & 1) << LANES - 1
        for s in range(len(steps)):
            factor, kind, out = steps[s, FIRST], steps[s, SECOND], steps[s, OUT]
            if kind >= 0:
                _product(steps, s, moves, arena, lanes, stop)
                continue
            for lane in range(LANES):
                counts = (kind == WEIGHTS) & (factor < lanes[_EXAMPLES, lane])
                lanes[_ENTRIES, lane] = lanes[_RIGHT, lane] if counts else kind != LABELS
                lanes[_ENTRIES + 1, lane] = lanes[_WRONG, lane] if counts else 1
            index, mixed = 0, False
            if kind != ONES:
                index = factors.offsets[factor]
                for k in range(factors.starts[factor], factors.starts[factor + 1]):
                    value = values[factors.reads[k]]
                    if value == (1 << LANES) - 1:
                        index += factors.steps[k]
                    elif value:
                        for lane in range(LANES):
                            shift = factors.steps[k] * (value >> lane & 1)
                            shifts[lane] = shifts[lane] * mixed + shift
                        mixed = True
            for row in range(1 << steps[s, WIDTH]):
                if row & _BETWEEN_CHECKS == 0 and stop[0]:
                    return
                if mixed:
                    for lane in range(LANES):
                        entry = _ENTRIES + factors.tables[np.uint64(index + shifts[lane])]
                        place = np.uint64((out + row) * LANES + lane)
                        arena[place] = lanes[entry, lane]
                else:
                    store(
                        arena, out + row, load(lanes, _ENTRIES + factors.tables[np.uint64(index)])
                    )
                index += moves[np.uint64(steps[s, MOVES] + trailing_zeros(row + 1)), 0]
        for lane in range(min(LANES, (len(cases) << len(fixed)) - number * LANES)):
            case, modulus = (
                np.uint64((number * LANES + lane) % len(cases)),
                int(lanes[_MODULUS, lane]),
            )
            for answer in range(len(tally)):
                found = int(arena[program.answers[answer] * LANES + lane])
                tally[answer, case] = (tally[answer, case] + found) % modulus


@helper
def _product(steps: Any, s: int, moves: Any, arena: Any, lanes: Any, stop: Any) -> None:
    """Do one step: two rows at a time if one bit is summed out, and four if more are."""
    a, b, out, start = steps[s, FIRST], steps[s, SECOND], steps[s, OUT], steps[s, MOVES]
    summed, count = steps[s, SUMMED], 1 << steps[s, WIDTH]
    p, inverse, total = load(lanes, _MODULUS), load(lanes, _INVERSE), load(lanes, _ZERO)
    a1, b1 = moves[np.uint64(start), 0], moves[np.uint64(start), 1]
    a2 = b2 = done = 0
    if summed > 1:
        a2, b2 = a1 + moves[np.uint64(start + 1), 0], b1 + moves[np.uint64(start + 1), 1]
    while done < count:
        x, y = load(arena, a), load(arena, b)
        if summed == 0:
            done += 1
            store(arena, out, sum_of_products(p, inverse, (x, y)))
        elif summed == 1:
            done, a, b = done + 2, a + a1, b + b1
            store(arena, out, sum_of_products(p, inverse, (x, y, load(arena, a), load(arena, b))))
        else:
            x1, y1 = load(arena, a + a1), load(arena, b + b1)
            x2, y2 = load(arena, a + a2), load(arena, b + b2)
            done, a, b = done + 4, a + a1 + a2, b + b1 + b2
            operands = x, y, x1, y1, x2, y2, load(arena, a), load(arena, b), total
            total = sum_of_products(p, inverse, operands)
            if trailing_zeros(done) >= summed:
                store(arena, out, total)
                total = load(lanes, _ZERO)
        if done & _BETWEEN_CHECKS == 0 and stop[0]:
            return
        move = np.uint64(start + trailing_zeros(done))
        a += moves[move, 0]
        b += moves[move, 1]
        out += moves[move, 2]
