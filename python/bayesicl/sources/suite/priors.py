"""The laws of a task's weights, one for each variable. The size of a task is how many are not 0.

Under each law the probability of a task depends on its size alone.
"""

from dataclasses import dataclass
from functools import cached_property
from math import comb, log2
from random import Random
from typing import TypeAlias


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

    def draw(self, random: Random) -> list[int]:
        """One task."""
        urn = (0,) * self.absent + self.values * self.each
        return [random.choice(urn) for _ in range(self.n)]

    def entropy(self) -> float:
        """In bits."""
        masses = [self.absent] + [self.each] * len(self.values)
        return self.n * sum(mass * log2(sum(masses) / mass) for mass in masses) / sum(masses)


@dataclass(frozen=True)
class Subset:
    """The weight is 1 on k of the variables, chosen uniformly."""

    n: int
    k: int
    values = (1,)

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

    def draw(self, random: Random) -> list[int]:
        """One task."""
        chosen = set(random.sample(range(self.n), self.k))
        return [int(variable in chosen) for variable in range(self.n)]

    def entropy(self) -> float:
        """In bits."""
        return log2(self.count)


Prior: TypeAlias = Independent | Subset
