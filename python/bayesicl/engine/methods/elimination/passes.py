"""Runs a program on residues. A pass works modulo eight numbers, with some bits held fixed."""

from typing import Any

import numpy as np

from bayesicl.engine.methods.elimination.modular import (
    load,
    multiply,
    plus,
    reciprocal,
    residue,
    spread,
    store,
)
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

_BETWEEN_CHECKS = 0xFFFF


@kernel
def run_passes(
    factors: Factors,
    program: Program,
    fixed: Any,
    bits: int,
    lanes: Any,
    first: int,
    last: int,
    arena: Any,
    tally: Any,
    stop: Any,
) -> None:
    """Add the passes from `first` to `last` to the tally, which has a row for each answer.

    A pass's number gives its group of lanes and the values of the fixed bits. The rows of `lanes`
    are the modulus, the two weights, and how many examples count.
    """
    steps, moves = program.steps, program.moves
    groups = lanes.shape[1] // LANES
    values, entries = filled(bits, 0), np.empty(2 * LANES)
    for unit in range(first, last):
        group = unit >> len(fixed)
        for j in range(len(fixed)):
            values[fixed[j]] = unit >> j & 1
        p = load(lanes, group)
        for s in range(len(steps)):
            factor, kind = steps[s, FIRST], steps[s, SECOND]
            if kind >= 0:
                _product(steps, s, moves, arena, p, stop)
                continue
            for lane in range(LANES):
                column = np.uint64(group * LANES + lane)
                counts = kind == WEIGHTS and factor < lanes[3, column]
                entries[lane] = lanes[1, column] if counts else 1.0 * (kind != LABELS)
                entries[LANES + lane] = lanes[2, column] if counts else 1.0
            index = 0
            if kind != ONES:
                index = factors.offsets[factor]
                for k in range(factors.starts[factor], factors.starts[factor + 1]):
                    index += factors.steps[k] * values[factors.reads[k]]
            for row in range(1 << steps[s, WIDTH]):
                if row & _BETWEEN_CHECKS == 0 and stop[0]:
                    return
                store(arena, steps[s, OUT] + row, load(entries, factors.tables[np.uint64(index)]))
                index += moves[np.uint64(steps[s, MOVES] + trailing_zeros(row + 1)), 0]
        for answer in range(len(tally)):
            at = answer * groups + group
            total = plus(load(tally, at), load(arena, program.answers[answer]))
            store(tally, at, residue(total, p, reciprocal(p)))


@helper
def _product(steps: Any, s: int, moves: Any, arena: Any, p: Any, stop: Any) -> None:
    """One step: two rows at a time if any bit is summed out, and four if two are."""
    a, b, out, start = steps[s, FIRST], steps[s, SECOND], steps[s, OUT], steps[s, MOVES]
    summed, count = steps[s, SUMMED], 1 << steps[s, WIDTH]
    inverse = reciprocal(p)
    a1, b1 = moves[start, 0], moves[start, 1]
    a2, b2 = (a1 + moves[start + 1, 0], b1 + moves[start + 1, 1]) if summed > 1 else (0, 0)
    stride = 1 << min(summed, 2)
    a_span, b_span = (a1 + a2, b1 + b2) if summed else (0, 0)
    total = spread(0.0)
    for done in range(stride, count + 1, stride):
        terms = multiply(load(arena, a), load(arena, b), p, inverse)
        if summed:
            terms = plus(terms, multiply(load(arena, a + a1), load(arena, b + b1), p, inverse))
        if summed > 1:
            third = multiply(load(arena, a + a2), load(arena, b + b2), p, inverse)
            fourth = multiply(load(arena, a + a_span), load(arena, b + b_span), p, inverse)
            terms = plus(plus(terms, plus(third, fourth)), total)
        total = residue(terms, p, inverse) if summed else terms
        place = trailing_zeros(done)
        if place >= summed:
            store(arena, out, total)
            total = spread(0.0)
        if done & _BETWEEN_CHECKS == 0 and stop[0]:
            return
        move = np.uint64(start + place)
        a += a_span + moves[move, 0]
        b += b_span + moves[move, 1]
        out += moves[move, 2]
