"""The laws of a task's weights, one for each variable. The size of a task is how many are not 0.

Under each law the probability of a task depends on its size alone.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import comb, log2
from random import Random
from typing import TypeAlias

import numpy as np

from bayesicl.sources.protocol import Array


@dataclass(frozen=True)
class Independent:
    """Each weight is 0 with the mass `absent`, and each of `values` with the mass `each`."""

    n: int
    values: tuple[int, ...]
    absent: int
    each: int

    @property
    def sizes(self) -> range:
        """The sizes that a task can have."""
        return range(self.n + 1)

    @cached_property
    def masses(self) -> list[int]:
        """The probability of one task of each size, up to a common factor."""
        return [self.absent ** (self.n - size) * self.each**size for size in self.sizes]

    @property
    def count(self) -> int:
        """How many tasks there are."""
        return int((1 + len(self.values)) ** self.n)

    @property
    def by_size(self) -> bool:
        """Whether a task's size has any bearing on its probability."""
        return self.absent != self.each

    def tasks(self) -> Array:
        """List every task, as a row of weights."""
        values = np.array((0, *self.values), np.int8)
        return np.stack(np.meshgrid(*[values] * self.n, indexing="ij"), -1).reshape(-1, self.n)

    def draw(self, random: Random) -> list[int]:
        """Draw the weights of one task."""
        urn = (0,) * self.absent + self.values * self.each
        return [random.choice(urn) for _ in range(self.n)]

    def entropy(self) -> float:
        """Return the entropy of the weights, in bits."""
        masses = [self.absent] + [self.each] * len(self.values)
        return self.n * sum(mass * log2(sum(masses) / mass) for mass in masses) / sum(masses)


@dataclass(frozen=True)
class Subset:
    """The weight is 1 on k of the variables, chosen uniformly."""

    n: int
    k: int
    values: tuple[int, ...] = (1,)
    by_size = True

    @property
    def sizes(self) -> range:
        """The sizes that a task can have."""
        return range(self.k, self.k + 1)

    @cached_property
    def masses(self) -> list[int]:
        """The probability of one task of each size up to k, up to a common factor."""
        return [0] * self.k + [1]

    @property
    def count(self) -> int:
        """How many tasks there are."""
        return comb(self.n, self.k)

    def tasks(self) -> Array:
        """List every task, as a row of weights."""
        chosen = np.fromiter(combinations(range(self.n), self.k), (np.int16, (self.k,)))
        weights = np.zeros((self.count, self.n), np.int8)
        np.put_along_axis(weights, chosen, 1, axis=1)
        return weights

    def draw(self, random: Random) -> list[int]:
        """Draw the weights of one task."""
        chosen = set(random.sample(range(self.n), self.k))
        return [int(variable in chosen) for variable in range(self.n)]

    def entropy(self) -> float:
        """Return the entropy of the weights, in bits."""
        return log2(self.count)


Prior: TypeAlias = Independent | Subset
