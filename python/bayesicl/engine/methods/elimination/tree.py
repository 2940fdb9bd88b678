"""Trees that say which two tables to multiply next. A bit is summed out once no other table has it.

The leaves are the factors, numbered first. Row n of a tree holds the two children of node n, and
the last node is the root. A node's scope is the set of bits that its table depends on.
"""

from typing import Any

import numpy as np

from bayesicl.engine.native.compiler import helper, kernel
from bayesicl.engine.native.layout import Factors
from bayesicl.engine.native.min_fill import MAX_WIDTH

NONE = -1


@kernel
def grow(factors: Factors, order: Any) -> Any:
    """Build the tree that multiplies the tables of each bit in turn, small ones first."""
    starts, reads = factors.starts, factors.reads
    leaves = len(starts) - 1
    tree = np.empty((2 * leaves - 1, 2), np.int64)
    above, size = filled(len(tree), NONE), filled(len(tree), 1)
    # The reads of each bit, as a linked list. One more bit, which every leaf reads, joins the rest.
    first, following = filled(len(order) + 1, NONE), filled(len(reads) + leaves, NONE)
    reader = filled(len(reads) + leaves, NONE)
    for leaf in range(leaves):
        tree[leaf, 0] = tree[leaf, 1] = NONE
        for k in range(starts[leaf], starts[leaf + 1] + 1):
            bit = reads[k] if k < starts[leaf + 1] else len(order)
            following[k + leaf], first[bit], reader[k + leaf] = first[bit], k + leaf, leaf
    seen, bucket = filled(len(tree), NONE), filled(leaves, NONE)
    made = leaves
    for turn in range(len(order) + 1):
        k, count = first[order[turn] if turn < len(order) else turn], 0
        while k != NONE:
            top = reader[k]
            while above[top] != NONE:
                if above[above[top]] != NONE:
                    above[top] = above[above[top]]
                top = above[top]
            if seen[top] != turn:
                seen[top], place = turn, count
                while place and size[bucket[place - 1]] > size[top]:
                    bucket[place] = bucket[place - 1]
                    place -= 1
                bucket[place] = top
                count += 1
            k = following[k]
        for j in range(1, count):
            a, b = made - 1 if j > 1 else bucket[0], bucket[j]
            tree[made, 0], tree[made, 1], size[made] = a, b, size[a] + size[b]
            above[a] = above[b] = made
            made += 1
    return tree


@helper
def filled(length: int, value: int) -> Any:
    """Do what `np.full` does, which takes longer to compile."""
    array = np.empty(length, np.int64)
    for i in range(length):
        array[i] = value
    return array


@helper
def scopes_of(factors: Factors, tree: Any, bits: int) -> tuple[Any, Any, Any]:
    """Return (begin, end, pool), where the scope of node n is `pool[begin[n] : end[n]]`.

    The scope of NONE is empty.
    """
    starts, reads = factors.starts, factors.reads
    begin, end = filled(len(tree) + 1, 0), filled(len(tree) + 1, 0)
    readers, found = filled(bits, 0), filled(bits, 0)
    for bit in reads:
        readers[bit] += 1
    # Beside each bit of a scope is how many of the leaves that read it lie below the node.
    pool, below = np.empty((2, len(tree) * (MAX_WIDTH + 2)), np.int64)
    used = 0
    for node in in_order_of_need(tree, 1)[0]:
        begin[node] = used
        if tree[node, 0] == NONE:
            for k in range(starts[node], starts[node + 1]):
                pool[used], below[used] = reads[k], 1
                used += 1
        for child in tree[node]:
            for k in range(begin[child], end[child]):
                found[pool[k]] += below[k]
        for child in tree[node]:
            for bit in pool[begin[child] : end[child]]:
                pool[used], below[used] = bit, found[bit]
                used += 0 < found[bit] < readers[bit]
                found[bit] = 0
        end[node] = used
    return begin, end, pool


@helper
def in_order_of_need(operands: Any, answers: int) -> tuple[Any, int]:
    """List the rows that the last `answers` rows need, each after its two operands, and count them.

    A row whose second operand is negative needs no other.
    """
    rows = len(operands)
    sequence, stack, made = filled(rows, 0), filled(rows, 0), filled(rows, 0)
    count = 0
    for answer in range(rows - answers, rows):
        stack[0], depth = answer, 1
        while depth:
            row = stack[depth - 1]
            a, b = operands[row, 0], operands[row, 1]
            if b >= 0 and not (made[a] and made[b]):
                stack[depth] = b if made[a] else a
                depth += 1
            else:
                sequence[count], made[row] = row, 1
                count += 1
                depth -= 1
    return sequence, count
