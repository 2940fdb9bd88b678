"""Sums bits out of tables, whose entries may be numbers of any kind."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import reduce
from math import prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bayesicl.engine.factors import Factor
from bayesicl.engine.jobs import Job
from bayesicl.engine.methods.ordering import ranks_in
from bayesicl.progress import Progress

Table: TypeAlias = tuple[list[int], NDArray[Any]]
"""Bits in the order in which they are summed out, and an array with an axis for each."""


def solve(job: Job, order: Sequence[int], progress: Progress) -> list[int]:
    """Answer the job, with a pass up the tables for each total and one back for the queries."""
    ranks, ones = ranks_in(order), np.ones(2, object)
    answer: list[int] = []
    errors = [table_of(factor, ranks, np.array(job.odds, object)) for factor in job.errors]
    # With a table of ones for each query, some product has all the bits that the query reads.
    covers = [table_of(query, ranks, ones) for query in job.queries]
    products: dict[int, Table] = {}

    def sum_out(table: Table) -> NDArray[Any]:
        products[table[0][0]] = table
        progress(len(answer) / job.outputs)
        return np.asarray(table[1][:1] + table[1][1:])

    def weights_over(bits: list[int]) -> Any:
        """The weight of each value of some bits, once the product of the first is complete."""
        if not bits:
            return answer[0]
        scope, rows = products[bits[0]]
        return rows.sum(tuple([j for j, bit in enumerate(scope) if bit not in bits]))

    for t in job.prefixes:
        answer.append(prod(eliminate(order, errors[:t] + covers, ones, np.multiply, sum_out)))
    # The way back passes through the products that the queries' tables went into.
    needed = {bit for bits, _ in covers for bit in bits[:1]}
    for bit in filter(needed.__contains__, order):
        needed.update(products[bit][0][1:2])
    # Each of those is completed by the weight of all the tables that it lacks.
    # That is an exact quotient, and of no matter where the product's own sum is 0.
    for bit in filter(needed.__contains__, reversed(order)):
        scope, rows = products[bit]
        products[bit] = scope, rows * (weights_over(scope[1:]) // sum_out((scope, rows)).clip(1))
    for query in job.queries:
        bits, labels = table_of(query, ranks, np.array([0, 1], object))
        answer.append((labels[None] * weights_over(bits)).sum())
        progress(len(answer) / job.outputs)
    return answer


def table_of(factor: Factor, ranks: Sequence[int], values: NDArray[Any]) -> Table:
    """Return the table that has `values[0]` where the factor is 0 and `values[1]` where it is 1."""
    pairs = sorted(zip(factor.reads, factor.steps, strict=True), key=lambda pair: ranks[pair[0]])
    index = np.array([factor.offset])
    for _, step in reversed(pairs):
        index = np.concatenate((index, index + step))
    rows = values[np.frombuffer(factor.table, np.uint8)[index]]
    return [bit for bit, _ in pairs], rows.reshape((2,) * len(pairs))


def eliminate(
    order: Sequence[int],
    tables: Sequence[Table],
    ones: NDArray[Any],
    multiply: np.ufunc,
    sum_out: Callable[[Table], NDArray[Any]],
) -> list[Any]:
    """Sum the bits out, and return the numbers that are left. The total is their product.

    `sum_out` is given the product of all the tables that have a bit, with that bit first. For a bit
    that no table has, that product is `ones`.
    """
    ranks = ranks_in(order)
    # A table waits for its first bit. One with no bits is a number.
    buckets: defaultdict[int | None, list[Table]] = defaultdict(list)
    for table in tables:
        buckets[next(iter(table[0]), None)].append(table)
    for bit in order:
        bucket = sorted(buckets.pop(bit, []), key=lambda table: len(table[0]))
        scope = sorted({bit}.union(*[bits for bits, _ in bucket]), key=ranks.__getitem__)
        spread = [rows.reshape([1 + (u in bits) for u in scope]) for bits, rows in bucket]
        rows = sum_out((scope, reduce(multiply, spread or [ones])))
        buckets[next(iter(scope[1:]), None)].append((scope[1:], rows))
    return [rows.item() for _, rows in buckets[None]]
