"""Turns a tree into the steps of one pass, with a place in memory for each table.

A node has two tables: the weight of the leaves below it, and that of all the other leaves. A
query is a leaf of ones, and its answer is the table outside it times its labels. Only the tables
that the answers need are made, so the total and one query together cost one product for each node.
"""

from typing import Any, NamedTuple

import numpy as np

from bayesicl.engine.methods.elimination.tree import NONE, filled, in_order_of_need, scopes_of
from bayesicl.engine.native.compiler import helper, kernel
from bayesicl.engine.native.layout import Factors

# The columns of a step. A product reads the tables at FIRST and SECOND. Any other step fills its
# table from the factor FIRST, and then SECOND says with what.
FIRST, SECOND, OUT, WIDTH, SUMMED, MOVES = range(6)
WEIGHTS, LABELS, ONES = -1, -2, -3

# Work is counted in products. Starting a step counts as these many, and writing a row as half.
_STEP_PRODUCTS = 8


class Program(NamedTuple):
    """A step counts through WIDTH bits, of which the lowest SUMMED are summed out.

    When the count gains a digit 1 at place j, row `MOVES + j` of `moves` says how its three indices
    move. The tables take `rows` rows, and the answers end up in the rows `answers`. `load` says
    how many of the `products` involve each bit: the busiest bits are the best to hold fixed.
    """

    steps: Any
    moves: Any
    answers: Any
    rows: int
    products: int
    load: Any


@kernel
def assemble(factors: Factors, errors: int, tree: Any, is_fixed: Any) -> Program:
    """Lay out the program of a tree. Its leaves are the errors, and then one or more queries."""
    begin, end, pool = scopes_of(factors, tree, len(is_fixed))
    operands, shape = _tables(tree, errors)
    queries = len(factors.offsets) - errors
    sequence, count = in_order_of_need(operands, queries + 1)
    last_use, width = filled(len(shape), NONE), filled(len(shape), 0)
    move_rows = 0
    for s in range(count):
        table = sequence[s]
        for k in range(begin[shape[table]], end[shape[table]]):
            width[table] += 1 - is_fixed[pool[k]]
        move_rows += width[table] + 1
        for side in range(2 if operands[table, 1] >= 0 else 0):
            last_use[operands[table, side]] = s
            move_rows += width[operands[table, side]]
    address, rows = _addresses(operands, sequence, count, width, last_use)

    steps, moves = np.empty((count, 6), np.int64), np.empty((move_rows, 3), np.int64)
    strides = filled(3 * len(is_fixed), 0).reshape(-1, 3)
    joined, trio, load = filled(128, 0), filled(3, 0), filled(len(is_fixed), 0)
    used = products = 0
    for s in range(count):
        table = trio[2] = sequence[s]
        first, second = operands[table, 0], operands[table, 1]
        steps[s, FIRST], steps[s, SECOND], steps[s, OUT] = first, second, address[table]
        if second >= 0:
            larger = int(width[first] < width[second])
            trio[larger], trio[1 - larger] = first, second
            steps[s, FIRST], steps[s, SECOND] = address[trio[0]], address[trio[1]]
        bits = 0
        for column in range(0 if second >= 0 else 2, 3):
            stride = 1
            for k in range(begin[shape[trio[column]]], end[shape[trio[column]]]):
                bit = pool[k]
                if not is_fixed[bit]:
                    joined[bits] = bit
                    bits += strides[bit, 0] == 0 and strides[bit, 1] == 0
                    strides[bit, column] = stride
                    stride *= 2
        if ONES < second < 0:
            for k in range(factors.starts[first], factors.starts[first + 1]):
                strides[factors.reads[k], 0] = factors.steps[k] * (1 - is_fixed[factors.reads[k]])
        steps[s, WIDTH], steps[s, SUMMED], steps[s, MOVES] = bits, bits - width[table], used
        _wire(strides, joined, bits, moves, used)
        used += bits + 1
        cost = (1 << bits) + (1 << width[table] >> 1) + _STEP_PRODUCTS
        products += cost
        for j in range(bits):
            strides[joined[j], 0] = strides[joined[j], 1] = strides[joined[j], 2] = 0
            load[joined[j]] += cost - _STEP_PRODUCTS
    return Program(steps, moves, address[len(shape) - queries - 1 :], rows, products, load)


@helper
def _wire(strides: Any, joined: Any, bits: int, moves: Any, start: int) -> None:
    """Fill in a step's moves. The bits that are summed out change most often. Next come those that
    the larger table lacks, so that each of its rows is read from memory once."""
    place = np.uint64(start)
    below_a = below_b = below_out = 0
    for group in range(4):
        for j in range(np.uint64(bits)):
            bit = np.uint64(joined[j])
            a, b, out = strides[bit, 0], strides[bit, 1], strides[bit, 2]
            if group == (out != 0) * (1 + (a != 0) * (1 + (b != 0))):
                moves[place, 0], moves[place, 1] = a - below_a, b - below_b
                moves[place, 2] = out - below_out
                below_a, below_b, below_out = below_a + a, below_b + b, below_out + out
                place += np.uint64(1)
    moves[place, 0] = moves[place, 1] = moves[place, 2] = 0


@helper
def _addresses(
    operands: Any, sequence: Any, count: int, width: Any, last_use: Any
) -> tuple[Any, int]:
    """Return where each table starts, and the rows of all. A finished table's place is reused."""
    address, rows = filled(len(width), 0), 0
    # A linked list for each width.
    free, next_free = filled(64, NONE), filled(len(width), NONE)
    for s in range(count):
        table = sequence[s]
        spare = free[width[table]]
        if spare != NONE:
            address[table], free[width[table]] = address[spare], next_free[spare]
        else:
            address[table] = rows
            rows += 1 << width[table]
        for side in range(2 if operands[table, 1] >= 0 else 0):
            old = operands[table, side]
            if last_use[old] == s:
                next_free[old], free[width[old]] = free[width[old]], old
    return address, rows


@helper
def _tables(tree: Any, errors: int) -> tuple[Any, Any]:
    """For each table, its two operands as a step has them, and the node whose scope it has.

    First come the tables below the nodes, then those outside them, the queries' labels, the total
    and the queries' answers.
    """
    nodes = len(tree)
    queries = (nodes + 1) // 2 - errors
    shape = filled(2 * nodes + 2 * queries + 1, NONE)
    operands = filled(2 * len(shape), ONES).reshape(-1, 2)
    for node in range(nodes):
        shape[node] = shape[nodes + node] = node
        if node < errors:
            operands[node, 0], operands[node, 1] = node, WEIGHTS
        for side in range(2 if tree[node, 0] != NONE else 0):
            child = operands[node, side] = tree[node, side]
            operands[nodes + child, 0] = nodes + node
            operands[nodes + child, 1] = tree[node, 1 - side]
    total = 2 * nodes + queries
    operands[total, 0], operands[total, 1] = nodes + errors, errors
    for q in range(queries):
        labels = 2 * nodes + q
        shape[labels], operands[labels, 0], operands[labels, 1] = errors + q, errors + q, LABELS
        operands[total + 1 + q, 0], operands[total + 1 + q, 1] = nodes + errors + q, labels
    return operands, shape
