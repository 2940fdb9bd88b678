"""Lists of tasks that the filter can weigh, and the sources that consist of one."""

from abc import abstractmethod
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from bayesicl.errors import InvalidInput
from bayesicl.exact import ratio
from bayesicl.limits import Budget
from bayesicl.sources import costs
from bayesicl.sources.filter.episode import Block, Filter, filter_cost
from bayesicl.sources.filter.weighting import Weighting
from bayesicl.sources.protocol import Array, Cost, Source
from bayesicl.sources.rounding import require_possible


class LinearTasks:
    """Tasks that give x the label 1 when weights·x is above a cut, or for a parity is odd.

    `weights` has a row for each task, and `cuts` a number for each or one for all.
    """

    def __init__(self, weights: Array, cuts: Array | int, parity: bool = False) -> None:
        # The narrower the sums, the more of them fit in one vector instruction.
        dtype = np.int8 if (abs(weights).sum(axis=1) + abs(cuts)).max() < 128 else np.int16
        self._weights = np.ascontiguousarray(weights.T, dtype)
        self._cuts = np.full(len(weights), cuts, dtype)
        self._parity = parity

    def __call__(self, X: Array, tasks: slice) -> Array:
        """Return the labels that some of the tasks give, with a row for each input."""
        from bayesicl.sources.filter.kernels import label_by_sums

        labels = np.empty((len(X), tasks.stop - tasks.start), np.uint8)
        label_by_sums(self._weights, self._cuts, self._parity, X.copy(), tasks.start, labels)
        return labels


def linear_cost(count: float, length: int, n: int) -> Cost:
    """Estimate the filter on so many `LinearTasks` of n variables, with their own memory."""
    seconds, memory = filter_cost(count, length)
    return Cost(seconds + count * length * n * costs.WEIGHT_ENTRY, memory + count * (4 * n + 40))


class TaskList(NamedTuple):
    """Tasks with the kind of each, and a function from inputs and a slice to those tasks' marks."""

    weighting: Weighting
    kinds: Array
    marks: Callable[[Array, slice], Array]

    @classmethod
    def uniform(cls, count: int, noise: Fraction, marks: Callable[..., Array]) -> "TaskList":
        """List equally likely tasks, under all of which inputs have the same law."""
        ones = np.ones(1, object)
        return cls(Weighting(ones, noise, ones), np.zeros(count, np.intp), marks)

    def filter(self, X: Array, y: Array, budget: Budget) -> Filter:
        """Set the filter up for these inputs, of which the first have the labels `y`."""

        def block(tasks: slice) -> Block:
            return Block(self.marks(X, tasks), self.kinds[tasks])

        return Filter(self.weighting, len(self.kinds), block, len(X), y, budget)


class ListedSource(Source):
    """A source whose tasks are all listed, so that the filter gives its predictions."""

    built_in = True

    @abstractmethod
    def filter(self, inputs: list[Array], y: Array, budget: Budget) -> Filter:
        """Set the filter up. `inputs` has those of the examples, and may then have some queries."""

    def means(self, X: Array, y: Array, queries: Array, budget: Budget) -> list[Fraction]:
        masses = self.filter([X, queries], y, budget).masses(range(len(X), len(X) + len(queries)))
        if len(X) and not (masses and all(map(any, masses))):
            require_possible(self, self.episode_means(X, y, budget), y)
        for number, pair in enumerate(masses):
            if not any(pair):
                raise InvalidInput(
                    f"queries: no task that fits the examples can give query {number} as an input"
                )
        return [ratio(one, zero + one) for zero, one in masses]

    def episode_means(self, X: Array, y: Array, budget: Budget) -> Array:
        return self.filter([X], y, budget).means()
