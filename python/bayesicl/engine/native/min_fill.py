"""The min-fill rule for ordering bits, with random variations.

This one function runs as plain Python while a job is planned, and compiled within elimination's
kernel, where it is a hundred times quicker. So it uses only what both can run: integers as sets,
and sequences that may be lists or arrays.
"""

from typing import Any

MAX_WIDTH = 44
"""An order is given up once a table has more bits than this."""

ENDLESS = 1 << 60

MOST_REORDERED = 250
"""Only this many bits, at the end of an order, are ever moved. The widest tables are there."""

_PRIME, _PRIMITIVE_ROOT = 2**31 - 1, 48271


def vary_order(graph: Any, best: Any, order: Any, trial: int, most_rows: int) -> int:
    """Fill `order` with a variation on the order `best`, and return the rows of its tables.

    `graph[bit]` is the set of the bits that some factor reads with that bit, itself included. The
    order begins as the best does. After that it always sums out a bit that joins the fewest pairs
    of bits not yet joined, give or take a factor that `trial` seeds. Trial 0 copies the best order.
    The work stops, with the order unfinished, once the rows reach `most_rows`.
    """
    bits, chance = len(order), trial * 0x2545F491 % _PRIME
    ties, bias = graph.copy(), graph.copy()
    for bit in range(bits):
        chance = chance * _PRIMITIVE_ROOT % _PRIME
        bias[bit] = 160 + (chance & 255)
    kept = max((chance >> 8 & 255) * bits // 800, bits - MOST_REORDERED) if trial else bits
    left, rows = (1 << bits) - 1, 0
    for turn in range(bits):
        chosen, least, candidates = best[turn], ENDLESS, left * (turn >= kept)
        while candidates and least:
            bit = (candidates & -candidates).bit_length() - 1
            candidates &= candidates - 1
            others = ties[bit] & left
            fill = 0
            while others and fill < least:
                other = (others & -others).bit_length() - 1
                others &= others - 1
                fill += (others & ~ties[other]).bit_count() * bias[bit]
            if fill < least:
                chosen, least = bit, fill
        order[turn] = chosen
        left ^= 1 << chosen
        others = scope = ties[chosen] & left
        rows += ENDLESS if scope.bit_count() > MAX_WIDTH else 1 << scope.bit_count()
        if rows >= most_rows:
            break
        while others:
            other = (others & -others).bit_length() - 1
            others &= others - 1
            ties[other] |= scope
    return rows
