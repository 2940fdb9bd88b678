"""The plain program for a class that can be listed, with noise, and the sources to time it on.

It makes a matrix of every task's labels with one product. Then for each example it takes a dot
product, multiplies the weights and normalises them. The list of tasks is made once, and not timed.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

import bayesicl

NOISE = 0.1
_INPUTS = 64


class Case(NamedTuple):
    """A source, its name in the table, and the plain program for one of its episodes."""

    name: str
    source: bayesicl.Source
    plain: Callable


def _filter(labelled, prior, planted, X, y):
    """`planted` is the factor for a task whose label is 0, if the input is evidence."""
    weights, found = prior / prior.sum(), np.empty(len(y))
    for t, labels in enumerate(labelled(X)):
        if planted:
            weights = weights * np.where(labels, 1, planted)
            weights /= weights.sum()
        found[t] = NOISE + (1 - 2 * NOISE) * (weights @ labels)
        weights = weights * np.where(labels == y[t], 1 - NOISE, NOISE)
        weights /= weights.sum()
    return found


def _subsets(n, k=None):
    if k is None:
        return np.array(list(product((0, 1), repeat=n)), np.float32)
    return np.eye(n, dtype=np.float32)[list(combinations(range(n), k))].sum(axis=1)


def _by_sums(name, source, tasks, label, odds=1.0, planted=0):
    """The case of tasks whose label is a function of the sum w·x and of the size of w."""
    sizes = tasks.sum(axis=1, dtype=float)

    def labelled(X):
        return label(X.astype(np.float32) @ tasks.T, sizes.astype(np.float32))

    return Case(name, source, partial(_filter, labelled, odds**sizes, planted))


def _suite(name, n, k=None):
    source = bayesicl.suite(name, n, NOISE, k)
    case = partial(
        _by_sums, f"`{name}`, n = {n}{f', k = {k}' if k else ''}", source, _subsets(n, k)
    )
    if name == "majority":
        return case(lambda sums, sizes: 2 * sums > sizes, odds=3 / 7)
    if name == "sparse-disjunction":
        return case(lambda sums, sizes: sums > 0, planted=1 + 0.3 / 0.7 * 2**k)
    return case(lambda sums, sizes: sums.astype(np.int8) & 1 == 1)


def _majorities(bits):
    name, source = f'`Family("majorities", {bits})`', bayesicl.Family("majorities", bits, NOISE)
    return _by_sums(name, source, _subsets(bits), lambda sums, sizes: 2 * sums >= sizes)


def _finite(count):
    by_input = np.random.default_rng(count).random((_INPUTS, count)) < 0.5
    source = bayesicl.FiniteClass(by_input.T, np.arange(_INPUTS)[:, None], noise=NOISE)
    plain = partial(_filter, lambda X: by_input[X[:, 0]], np.ones(count), 0)
    return Case(f"`FiniteClass` of {count:,}", source, plain)


def _pool(size):
    source = bayesicl.pool(bayesicl.suite("majority", 28, NOISE), size)
    name, tasks = f"A pool of {size:,} from `majority`, n = 28", source.tasks.astype(np.float32)
    return _by_sums(name, source, tasks, lambda sums, sizes: 2 * sums > sizes)


def usual_cases() -> Iterator[Case]:
    """Yield one or three sizes of each kind of source."""
    yield _suite("sparse-disjunction", 28, 4)
    yield _suite("sparse-parity", 20, 3)
    yield _suite("parity", 10)
    yield _suite("majority", 12)
    yield _majorities(12)
    yield from map(_finite, (16, 1000, 20_000))


def other_cases() -> Iterator[Case]:
    """Yield smaller and larger sizes, and pools."""
    yield from (_suite("sparse-disjunction", n, k) for n, k in ((8, 2), (20, 3), (40, 4)))
    yield from (_suite("sparse-parity", n, k) for n, k in ((10, 2), (28, 4), (100, 2)))
    yield from (_suite("parity", n) for n in (4, 13, 17))
    yield from (_suite("majority", n) for n in (5, 15, 18))
    yield from map(_majorities, (4, 15, 17))
    yield from map(_finite, (2, 200, 300_000))
    yield from map(_pool, (256, 65_536))
