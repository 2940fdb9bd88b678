"""What a researcher would write in an afternoon, for one noiseless episode, in floats.

Each takes the inputs and the labels, and gives the probability of a 1 at every position. Tables
that depend on n alone are built once, and are not timed.
"""

from collections import defaultdict
from functools import cache
from itertools import combinations
from math import comb

import numpy as np

_BLOCK = 1 << 18


def _masks(X):
    return X.astype(np.int64) @ (1 << np.arange(X.shape[1]))


@cache
def _binomials(n):
    """Row c counts by size the terms within c literals, and row 2n counts all the terms."""
    table = np.array([[comb(c, size) for size in range(n + 1)] for c in range(2 * n + 1)], object)
    table[2 * n] = [comb(n, size) << size for size in range(n + 1)]
    return table.astype(np.int64)


def conjunction(X, y):
    """Inclusion and exclusion over sets of literals, with equal sets merged."""
    n = X.shape[1]
    sizes = np.arange(n + 1)
    weights, planted = (0.15 / 0.7) ** sizes, 1 + 0.3 / 0.7 * 2.0**sizes
    signs, fitting, found = {(1 << 2 * n) - 1: 1}, _binomials(n)[2 * n], []
    for x, label in zip(_masks(np.hstack([X, 1 - X])).tolist(), y.tolist(), strict=True):
        cut, by_count = defaultdict(int), [0] * (2 * n + 1)
        for literals, sign in signs.items():
            cut[literals & x] += sign
        for literals, sign in cut.items():
            by_count[literals.bit_count()] += sign
        true = np.array(by_count) @ _binomials(n)
        one, zero = true @ (weights * planted), (fitting - true) @ weights
        found.append(one / (one + zero))
        if label:
            signs, fitting = {literals: sign for literals, sign in cut.items() if sign}, true
            weights = weights * planted
        else:
            fitting = fitting - true
            for literals, sign in cut.items():
                if rest := signs.pop(literals, 0) - sign:
                    signs[literals] = rest
    return np.array(found)


def disjunction(X, y):
    """The dual of a conjunction."""
    return 1 - conjunction(1 - X, 1 - y)


def majority(X, y):
    """Filter blocks of tasks example by example, and tally those that are left by size."""
    n = X.shape[1]
    left = np.zeros((len(y) + 1, n + 1), np.int64)
    left[0] = _binomials(n)[n]
    examples = list(zip(_masks(X).astype(np.uint32), y.tolist(), strict=True))
    for start in range(0, 1 << n, _BLOCK):
        tasks = np.arange(start, min(start + _BLOCK, 1 << n), dtype=np.uint32)
        sizes = np.bitwise_count(tasks)
        for t, (x, label) in enumerate(examples, 1):
            ones, half = np.bitwise_count(tasks & x), sizes >> 1
            tasks = tasks.compress(ones > half if label else ones <= half)
            if not len(tasks):
                break
            sizes = np.bitwise_count(tasks)
            left[t] += np.bincount(sizes, minlength=n + 1)
    fitting = left @ (0.3 / 0.7) ** np.arange(n + 1)
    seen = fitting[1:] / fitting[:-1]
    return np.where(y, seen, 1 - seen)


@cache
def _subsets(n, k):
    return np.array([sum(1 << i for i in chosen) for chosen in combinations(range(n), k)])


def sparse_disjunction(X, y, k):
    """Filter the array of all tasks."""
    tasks, planted, found = _subsets(X.shape[1], k), 1 + 0.3 / 0.7 * 2**k, []
    for x, label in zip(_masks(X), y.tolist(), strict=True):
        true = (tasks & x) != 0
        ones = np.count_nonzero(true)
        found.append(ones / (ones + planted * (len(tasks) - ones)))
        tasks = tasks[true if label else ~true]
    return np.array(found)


def sparse_parity(X, y, k):
    """Filter the array of all tasks."""
    tasks, found = _subsets(X.shape[1], k), []
    for x, label in zip(_masks(X), y.tolist(), strict=True):
        odd = np.bitwise_count(tasks & x) & 1
        found.append(np.count_nonzero(odd) / len(tasks))
        tasks = tasks[odd == label]
    return np.array(found)


def parity(X, y):
    """Gaussian elimination, with each example in one word and its label in the lowest bit."""
    rows, found = 2 * _masks(X) + y, np.full(len(y), 0.5)
    for t in range(len(y)):
        if (row := int(rows[t])) > 1:
            later = rows[t + 1 :]
            later ^= (later >> row.bit_length() - 1 & 1) * row
        else:
            found[t] = y[t] ^ row
    return found


_PROGRAMS = {
    "conjunction": conjunction,
    "disjunction": disjunction,
    "majority": majority,
    "sparse-disjunction": sparse_disjunction,
    "sparse-parity": sparse_parity,
    "parity": parity,
}


def predictive(source, X, y):
    """The answers of the program for this source."""
    return _PROGRAMS[source.name](X, y, *[source.k] * bool(source.k))
