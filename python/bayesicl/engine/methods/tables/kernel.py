"""Sums bits out of tables, whose entries may be numbers of any kind."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from math import prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bayesicl.engine.factors import Factor
from bayesicl.engine.jobs import Job
from bayesicl.engine.methods import ordering
from bayesicl.progress import Progress

Table: TypeAlias = tuple[list[int], NDArray[Any]]
"""Bits in the order in which they are summed out, and an array with an axis for each."""


def solve(job: Job, tree: ordering.Tree, progress: Progress) -> list[int]:
    """The answer to the job, with one pass for each number in it."""
    ranks = tree.ranks
    weights = np.array(job.weights, object)
    errors = [table_of(factor, ranks, weights) for factor in job.errors]
    answer = []
    for t in job.prefixes:
        answer.append(_total(tree, errors[:t]))
        progress(len(answer) / job.outputs)
    for query in job.queries:
        answer.append(_total(tree, [*errors, table_of(query, ranks, np.array([0, 1], object))]))
        progress(len(answer) / job.outputs)
    return answer


def table_of(factor: Factor, ranks: Sequence[int], values: NDArray[Any]) -> Table:
    """The table that holds `values[0]` where the factor is 0, and `values[1]` where it is 1."""
    pairs = sorted(zip(factor.reads, factor.steps, strict=True), key=lambda pair: ranks[pair[0]])
    index = np.array([factor.offset])
    for _, step in reversed(pairs):
        index = np.concatenate((index, index + step))
    rows = values[np.frombuffer(factor.table, np.uint8)[index]]
    return [bit for bit, _ in pairs], rows.reshape((2,) * len(pairs))


def eliminate(
    tree: ordering.Tree,
    tables: Sequence[Table],
    one: NDArray[Any],
    multiply: np.ufunc,
    sum_out: Callable[[Table], NDArray[Any]],
) -> Iterator[Any]:
    """Sum the bits out, and yield the numbers that are left; the total is their product.

    `sum_out` is given the product of all the tables that mention a bit, with that bit first.
    """
    ranks = tree.ranks
    buckets: dict[int, list[Table]] = {bit: [] for bit in tree.order}
    for bits, rows in tables:
        if bits:
            buckets[bits[0]].append((bits, rows))
        else:
            yield rows.item()
    for bit in tree.order:
        bucket = sorted(buckets.pop(bit), key=lambda table: len(table[0]))
        scope = sorted({bit}.union(*[bits for bits, _ in bucket]), key=ranks.__getitem__)
        spread = [rows.reshape([1 + (u in bits) for u in scope]) for bits, rows in bucket]
        rows = sum_out((scope, reduce(multiply, spread) if spread else one.repeat(2)))
        if len(scope) > 1:
            buckets[scope[1]].append((scope[1:], rows))
        else:
            yield rows.item()


def _total(tree: ordering.Tree, tables: Sequence[Table]) -> int:
    one = np.array([1], object)
    left = eliminate(tree, tables, one, np.multiply, lambda table: table[1][:1] + table[1][1:])
    return int(prod(left))
