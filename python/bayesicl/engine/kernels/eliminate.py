"""Variable elimination on residues: a pass up for the total, and a pass back for the queries."""

from typing import Any

import numpy as np

from bayesicl.engine.kernels.compiler import helper, kernel, trailing_zeros
from bayesicl.engine.kernels.modular import add, load, multiply, reciprocal, spread, store
from bayesicl.engine.methods.ordering import MAX_WIDTH
from bayesicl.engine.methods.passes import Circuit
from bayesicl.engine.residues import LANES

# The rows of the wiring, which has a column for each input of the bucket at hand. From row
# _MOVES on, it says how the index moves when the row number gains a digit 1 at each place.
_INDEX, _PAIR, _SOURCE, _MOVES = range(4)
_FREE = -1
_ROWS_BETWEEN_CHECKS = 0xFFF


@kernel
def eliminate(
    circuit: Circuit, lanes: Any, first: int, last: int, arena: Any, tally: Any, stop: Any
) -> None:
    """Add the passes from `first` to `last` to the tally: row 0 the total, then the queries.

    A pass's number gives its group of lanes and the values of the fixed bits. The rows of `lanes`
    are the modulus, the two weights, and how many examples count.
    """
    buckets, fixed, bounds = len(circuit.bit), circuit.fixed, circuit.bounds
    most = 0
    for b in range(buckets):
        most = max(most, bounds[3 * b + 3] - bounds[3 * b])
    wiring = np.empty((_MOVES + MAX_WIDTH + 1, most), np.int64)
    values = np.empty(buckets, np.int64)
    places = np.empty(buckets, np.int64)
    weights = np.empty(2 * circuit.errors * LANES)
    partial = np.empty(most * LANES)
    for bit in range(buckets):
        values[bit] = _FREE
    root = circuit.inputs.offsets[circuit.errors + buckets - 1]
    for unit in range(first, last):
        group = unit >> len(fixed)
        for j in range(len(fixed)):
            values[fixed[j]] = unit >> j & 1
        for error in range(circuit.errors):
            for lane in range(LANES):
                column = group * LANES + lane
                counts = error < lanes[3, column]
                weights[2 * error * LANES + lane] = lanes[1, column] if counts else 1.0
                weights[(2 * error + 1) * LANES + lane] = lanes[2, column] if counts else 1.0
        p = load(lanes, group)
        for b in range(buckets):
            rows = _wire(circuit, b, values, places, wiring)
            _sum_out(circuit, b, rows, wiring, weights, arena, p, stop)
        store(tally, group, add(load(tally, group), load(arena, root), p, reciprocal(p)))
        if len(tally) > 1 and not stop[0]:
            store(arena, circuit.rows + root, spread(1.0))
            for b in range(buckets - 1, -1, -1):
                rows = _wire(circuit, b, values, places, wiring)
                _pass_back(circuit, b, rows, wiring, weights, arena, partial, tally, group, p, stop)
        if stop[0]:
            return


@helper
def _wire(circuit: Circuit, b: int, values: Any, places: Any, wiring: Any) -> int:
    """Fill in the wiring of a bucket, and return the rows of the table that it leaves."""
    starts, reads, steps, offsets, _ = circuit.inputs
    own = circuit.errors + b
    width = starts[own + 1] - starts[own]
    for place in range(width):
        places[reads[starts[own] + place]] = place
    begin = circuit.bounds[3 * b]
    for j in range(circuit.bounds[3 * b + 3] - begin):
        source = circuit.members[begin + j]
        index, pair = offsets[source], 0
        for place in range(width + 1):
            wiring[_MOVES + place, j] = 0
        for k in range(starts[source], starts[source + 1]):
            if values[reads[k]] != _FREE:
                index += steps[k] * values[reads[k]]
            elif reads[k] == circuit.bit[b]:
                pair = steps[k]
            else:
                wiring[_MOVES + places[reads[k]], j] = steps[k]
        below = 0
        for place in range(width):
            step = wiring[_MOVES + place, j]
            wiring[_MOVES + place, j] = step - below
            below += step
        wiring[_INDEX, j], wiring[_PAIR, j], wiring[_SOURCE, j] = index, pair, source
    return int(1 << width)


@helper
def _sum_out(
    circuit: Circuit, b: int, rows: int, wiring: Any, weights: Any, arena: Any, p: Any, stop: Any
) -> None:
    tables, bounds = circuit.inputs.tables, circuit.bounds
    errors = np.uint64(bounds[3 * b + 1] - bounds[3 * b])
    inputs = np.uint64(bounds[3 * b + 2] - bounds[3 * b])
    address = circuit.inputs.offsets[circuit.errors + b]
    inverse = reciprocal(p)
    for row in range(rows):
        if row & _ROWS_BETWEEN_CHECKS == 0 and stop[0]:
            return
        move = np.uint64(_MOVES + trailing_zeros(row + 1))
        zero = one = spread(1.0)
        for j in range(inputs):
            index = wiring[_INDEX, j]
            other = index + wiring[_PAIR, j]
            wiring[_INDEX, j] = index + wiring[move, j]
            if j < errors:
                at_zero = load(weights, 2 * wiring[_SOURCE, j] + tables[np.uint64(index)])
                at_one = load(weights, 2 * wiring[_SOURCE, j] + tables[np.uint64(other)])
            else:
                at_zero, at_one = load(arena, index), load(arena, other)
            if j == 0:
                zero, one = at_zero, at_one
            else:
                zero, one = multiply(zero, at_zero, p, inverse), multiply(one, at_one, p, inverse)
        store(arena, address + row, add(zero, one, p, inverse))


@helper
def _pass_back(
    circuit: Circuit,
    b: int,
    rows: int,
    wiring: Any,
    weights: Any,
    arena: Any,
    partial: Any,
    tally: Any,
    group: int,
    p: Any,
    stop: Any,
) -> None:
    """From the weight outside a bucket's table, get that outside its children's, and its queries.

    The arena's second half holds the outside weights, laid out like the first.
    """
    starts, _, _, offsets, tables = circuit.inputs
    bounds, outside = circuit.bounds, circuit.rows
    errors = bounds[3 * b + 1] - bounds[3 * b]
    inputs = bounds[3 * b + 2] - bounds[3 * b]
    members = bounds[3 * b + 3] - bounds[3 * b]
    before_queries = circuit.errors + len(circuit.bit) - 1
    groups = tally.shape[1] // LANES
    inverse = reciprocal(p)
    for j in range(errors, inputs):
        child = wiring[_SOURCE, j]
        for row in range(1 << starts[child + 1] - starts[child]):
            if row & _ROWS_BETWEEN_CHECKS == 0 and stop[0]:
                return
            store(arena, outside + offsets[child] + row, spread(0.0))
    for row in range(rows):
        if row & _ROWS_BETWEEN_CHECKS == 0 and stop[0]:
            return
        for value in range(2):
            product = load(arena, outside + offsets[circuit.errors + b] + row)
            for j in range(members):
                index = wiring[_INDEX, j] + value * wiring[_PAIR, j]
                if j < errors:
                    weight = load(weights, 2 * wiring[_SOURCE, j] + tables[index])
                    product = multiply(product, weight, p, inverse)
                elif j < inputs:
                    store(partial, j, product)
                    product = multiply(product, load(arena, index), p, inverse)
                elif tables[index]:
                    at = (wiring[_SOURCE, j] - before_queries) * groups + group
                    store(tally, at, add(load(tally, at), product, p, inverse))
            later = spread(1.0)
            for j in range(inputs - 1, errors - 1, -1):
                index = wiring[_INDEX, j] + value * wiring[_PAIR, j]
                others = multiply(load(partial, j), later, p, inverse)
                store(arena, outside + index, add(load(arena, outside + index), others, p, inverse))
                later = multiply(later, load(arena, index), p, inverse)
        move = _MOVES + trailing_zeros(row + 1)
        for j in range(members):
            wiring[_INDEX, j] += wiring[move, j]
