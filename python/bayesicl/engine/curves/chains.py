"""The posterior as a Markov chain, in which every context with the same posterior is one state.

Everything is an integer. A move has a weight, and the *mass* of a state is the sum, over the paths
that reach it, of the products of their weights.
"""

import sys
from abc import ABC, abstractmethod
from array import array
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import compress
from typing import NamedTuple

Inputs = Mapping[bytes, int]
"""For each input, the label under every description, which is 0 under the first; and its weight."""

_DIGITS = bytes.maketrans(b"\0\1", b"01")
_BIAS = 1 << 15


class Misses(NamedTuple):
    """How much a state adds to the chance of missing the clean label.

    At length m, Bayes gets mass / scale · bayes / (unit · step^m), and Gibbs gets the same with
    gibbs / total in place of bayes. The scale always divides the mass.
    """

    scale: int
    bayes: int
    gibbs: int


class Chain(ABC):
    """A Markov chain whose states are integers. `unit` and `step` are as in `Misses`."""

    start: int
    unit: int
    step: int
    moves: int
    """How many moves leave a state."""
    functions = 0
    """How many long weights `total` adds up, for the estimate of its time."""

    @abstractmethod
    def successors(self, state: int) -> list[int]:
        """Return the state that each move leads to."""

    @abstractmethod
    def weights(self, state: int) -> Sequence[int]:
        """Return the weight of each move."""

    @abstractmethod
    def total(self, state: int) -> int:
        """Return the positive denominator of the state's share in the Gibbs risk."""

    @abstractmethod
    def misses(self, state: int) -> Misses:
        """Return the state's share in the two risks."""


def _misses(scale: int, total: int, positive: Sequence[int], weights: Sequence[int]) -> Misses:
    pairs = list(zip(weights, positive, strict=True))
    return Misses(
        scale,
        sum([weight * min(ones, total - ones) for weight, ones in pairs]),
        2 * sum([weight * ones * (total - ones) for weight, ones in pairs]),
    )


class VersionSpaces(Chain):
    """Without noise, a state is the version space, with one binary digit for each description."""

    def __init__(self, inputs: Inputs) -> None:
        self._descriptions = len(next(iter(inputs)))
        self._masks = [int(labels.translate(_DIGITS), 2) for labels in inputs]
        self._chances = [*inputs.values()]
        self._weights = self._chances * 2
        self.start = (1 << self._descriptions) - 1
        self.step = sum(self._chances)
        self.unit = self.step * self._descriptions
        self.moves = 2 * len(inputs)

    def successors(self, state: int) -> list[int]:
        positive = [state & mask for mask in self._masks]
        return positive + [state ^ part for part in positive]

    def weights(self, state: int) -> Sequence[int]:
        return self._weights

    def total(self, state: int) -> int:
        return state.bit_count() or 1

    def misses(self, state: int) -> Misses:
        positive = [(state & mask).bit_count() for mask in self._masks]
        return _misses(1, state.bit_count(), positive, self._chances)


class ErrorCounts(Chain):
    """With noise, a state holds each function's error count less that of the first function.

    The counts are the 16-bit digits of one number, so a move is one addition. The weights are the
    chances of the labels when the first function is the task.
    """

    def __init__(self, inputs: Inputs, noise: Fraction) -> None:
        functions = Counter(zip(*inputs, strict=True))
        self._copies = [*functions.values()]
        self._labels = [*zip(*functions, strict=True)]
        self._chances = [*inputs.values()]
        self._wrong, self._right = noise.numerator, noise.denominator - noise.numerator
        ups = [_packed(labels) for labels in self._labels]
        self._changes = ups + [-up for up in ups]
        self._weights = [odds * x for odds in (self._right, self._wrong) for x in self._chances]
        self._power = cache(lambda wrong, right: self._wrong**wrong * self._right**right)
        self.functions = len(functions)
        self.start = _packed([_BIAS] * len(functions))
        self.step = sum(self._chances) * noise.denominator
        self.unit = sum(self._chances) * functions.total()
        self.moves = 2 * len(inputs)

    def successors(self, state: int) -> list[int]:
        return [state + change for change in self._changes]

    def weights(self, state: int) -> Sequence[int]:
        return self._weights

    def _posterior(self, state: int) -> tuple[int, list[int]]:
        """Return a scale, and each function's likelihood ratio to the first times that scale."""
        counts = array("H", state.to_bytes(2 * len(self._copies), sys.byteorder))
        low, high, power = min(counts), max(counts), self._power
        pairs = zip(self._copies, counts, strict=True)
        scale = power(_BIAS - low, high - _BIAS)
        return scale, [copies * power(count - low, high - count) for copies, count in pairs]

    def total(self, state: int) -> int:
        return sum(self._posterior(state)[1])

    def misses(self, state: int) -> Misses:
        scale, weights = self._posterior(state)
        positive = [sum(compress(weights, labels)) for labels in self._labels]
        return _misses(scale, sum(weights), positive, self._chances)


def _packed(digits: Sequence[int]) -> int:
    return int.from_bytes(array("H", digits), sys.byteorder)


class Ranks(Chain):
    """For noiseless parities of uniform inputs, a state is the rank of the inputs seen.

    A query in their span is known, and any other is a fair coin for Bayes and Gibbs alike.
    """

    def __init__(self, bits: int) -> None:
        self.start, self.step, self.unit, self.moves = 0, 1 << bits, 2 << bits, 2

    def successors(self, state: int) -> list[int]:
        return [state, state + (1 << state < self.step)]

    def weights(self, state: int) -> Sequence[int]:
        return 1 << state, self.step - (1 << state)

    def total(self, state: int) -> int:
        return 1

    def misses(self, state: int) -> Misses:
        unknown = self.step - (1 << state)
        return Misses(1, unknown, unknown)


def chain_of(inputs: Inputs, noise: Fraction) -> Chain:
    """Return the chain that suits any class at this noise rate."""
    return ErrorCounts(inputs, noise) if noise else VersionSpaces(inputs)
