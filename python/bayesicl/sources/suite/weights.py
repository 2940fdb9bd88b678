"""From counts of tasks to posterior masses.

A task's posterior weight depends on three whole numbers: its size s, its hits (the inputs, the
query among them, on which its planted term is true) and its errors (the labels that it gets wrong).
With planting rate r and noise η it is, up to a common factor,

    prior(s) · (1 + 2^s · r/(1 − r))^hits · (η/(1 − η))^errors.

Methods count tasks by those numbers, exactly. Weights are formed afresh from them at each position,
as mantissas and exponents, and only added. So nothing underflows, cancels or builds up an error,
however long the episode is.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import frexp
from typing import NamedTuple

import numpy as np

from bayesicl import costs
from bayesicl.sources.protocol import Array
from bayesicl.sources.suite.priors import Prior
from bayesicl.sources.suite.work import Bits, Pair, Work

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_GUARD_BITS = 128
_NEGLIGIBLE = -900
"""A weight this many binary digits below the largest is rounded up to that, and so never to 0."""


@dataclass(frozen=True)
class Model:
    """The prior, the planting rate and the noise rate."""

    prior: Prior
    planting: Fraction
    noise: Fraction

    def __hash__(self) -> int:
        # Caches look a model up many times at each position, and a fraction's hash is slow.
        return self.prior.n

    @cached_property
    def miss(self) -> int:
        """The likelihood of an input on which the planted term is false, up to a common factor."""
        return self.planting.denominator - self.planting.numerator

    def hit(self, size: int) -> int:
        """The same, where a planted term of this size is true."""
        return self.miss + (self.planting.numerator << size)

    @property
    def odds(self) -> Fraction:
        """What one error multiplies a weight by."""
        return self.noise / (1 - self.noise)


class Tally(NamedTuple):
    """Groups of tasks at one position. Without noise, it holds only those with no error.

    Each group has a positive count, and the clean label that its tasks give the query. Where
    counts may pass 64 bits they are Python's integers.
    """

    counts: Array
    sizes: Array
    hits: Array
    errors: Array
    clean: Array


class Scales:
    """Weighs the tallies of one episode."""

    def __init__(self, model: Model, length: int, work: Work) -> None:
        self._model, self._length, self._work = model, length, work

    def floats(self, tally: Tally) -> Array:
        """The weight of each group, up to a common factor. It overflows if a count does."""
        self._work.spend(costs.SUITE_POSITION + len(tally.counts) * costs.SUITE_GROUP)
        by_hits, by_errors = _tables(self._model, self._length)
        place = tally.hits * len(self._model.prior.masses) + tally.sizes
        mantissas, exponents = np.frexp(tally.counts.astype(float, copy=False))
        mantissas *= by_hits.mantissas.take(place) * by_errors.mantissas.take(tally.errors)
        scale = by_hits.exponents.take(place) + by_errors.exponents.take(tally.errors) + exponents
        if len(scale):
            scale -= scale.max()
        weights: Array = np.ldexp(mantissas, np.maximum(scale, _NEGLIGIBLE).astype(np.intc))
        return weights

    def integers(self, tally: Tally) -> Array:
        """The weight of each group exactly, up to a common factor."""
        from flint import fmpz

        model, odds = self._model, self._model.odds
        most_hits = int(tally.hits.max(initial=0))
        most = int(tally.errors.max(initial=0))
        least = int(tally.errors.min(initial=most))
        bits = most_hits * model.hit(int(tally.sizes.max(initial=0))).bit_length()
        bits += (most - least) * odds.denominator.bit_length() + 4 * model.prior.n
        self._work.hold(len(tally.counts) * (costs.SUITE_INTEGER_BYTES + bits / 8))
        weights = np.empty(len(tally.counts), object)
        groups = zip(*(column.tolist() for column in tally[:4]), strict=True)
        for row, (count, size, hits, errors) in enumerate(groups):
            self._work.spend(costs.SUITE_EXACT_GROUP * (1 + bits / 3000) ** 1.4)
            inputs = fmpz(model.hit(size)) ** hits * fmpz(model.miss) ** (most_hits - hits)
            labels = fmpz(odds.numerator) ** (errors - least)
            labels *= fmpz(odds.denominator) ** (most - errors)
            weights[row] = int(inputs * labels * (count * model.prior.masses[size]))
        return weights


@dataclass(frozen=True)
class Tallied:
    """The masses of the two labels, from a tally."""

    scales: Scales
    tally: Tally

    def rough(self) -> tuple[float, float] | None:
        """As floats, unless a count is too large for one."""
        try:
            weights = self.scales.floats(self.tally)
        except OverflowError:
            return None
        ones = weights * self.tally.clean
        return float((weights - ones).sum()), float(ones.sum())

    def exact(self) -> Pair:
        """As integers."""
        tally = self.tally
        order, starts = runs(tally[1:])
        counts = np.add.reduceat(tally.counts.astype(object)[order], starts)
        merged = Tally(counts, *(column[order[starts]] for column in tally[1:]))
        weights = self.scales.integers(merged)
        return sum(weights[merged.clean == 0]), sum(weights[merged.clean == 1])


def runs(rows: Sequence[Array] | Array) -> tuple[Array, Array]:
    """An order that brings equal columns together, and where in it each run of them starts.

    It is the order of a hash. A collision can split a run, which only leaves a group unmerged.
    """
    keys = np.zeros(len(rows[0]), np.uint64)
    for row in rows:
        keys ^= keys >> 32
        keys ^= row.astype(np.uint64, copy=False)
        keys *= _MIXER
    # Numbers sort far quicker than indices do, so each carries its index in its lowest digits.
    index = np.uint64((1 << len(keys).bit_length()) - 1)
    keys &= ~index
    keys |= np.arange(len(keys), dtype=np.uint64)
    keys.sort()
    keys &= index
    order, first = keys.view(np.int64), np.zeros(len(keys), bool)
    first[:1] = True
    for row in rows:
        ordered = row.take(order)
        first[1:] |= ordered[1:] != ordered[:-1]
    return order, first.nonzero()[0]


def follow(
    model: Model, counts: Array, sizes: Array, labelled: Iterable[Array], y: Bits, work: Work
) -> Iterator[Tallied]:
    """Keep the score of listed groups of tasks, given the labels of all of them at each position.

    Where inputs are planted, a task is one term, so its hits are its labels of 1.
    """
    scales = Scales(model, len(y), work)
    hits, errors = np.zeros((2, len(counts)), np.intp)
    for clean, label in zip(labelled, y, strict=True):
        work.spend(len(counts) * costs.SUITE_SCORE)
        if model.planting:
            hits = hits + clean
        tally = Tally(counts, sizes, hits, errors, clean)
        if not model.noise:
            right = (errors == 0).nonzero()[0]
            tally = Tally(*(column[right] for column in tally))
        yield Tallied(scales, tally)
        errors = errors + (clean != label)


class _Table(NamedTuple):
    mantissas: Array
    exponents: Array


@lru_cache(maxsize=4)
def _tables(model: Model, length: int) -> tuple[_Table, _Table]:
    """The factor for each number of hits and each size, and that for each number of errors."""
    by_size = [
        _powers(mass, Fraction(model.hit(size), model.miss), length if model.planting else 0)
        for size, mass in enumerate(model.prior.masses)
    ]
    by_hits = _Table(*(np.array(part).T.ravel() for part in zip(*by_size, strict=True)))
    return by_hits, _powers(1, model.odds, length if model.noise else 0)


def _powers(start: int, base: Fraction, most: int) -> _Table:
    """start·base^j for j up to `most`, each with the error of one rounding."""
    table = _Table(np.empty(most + 1), np.empty(most + 1, np.int64))
    room = _GUARD_BITS + base.denominator.bit_length()
    value, exponent = start, 0
    for j in range(most + 1):
        excess = max(value.bit_length() - _GUARD_BITS, 0)
        value, exponent = value >> excess, exponent + excess
        table.mantissas[j], own = frexp(value)
        table.exponents[j] = exponent + own
        value, exponent = (value * base.numerator << room) // base.denominator, exponent - room
    return table
