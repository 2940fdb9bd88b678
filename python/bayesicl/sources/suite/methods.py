"""What the suite's methods have in common, and the one that lists every task."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from bayesicl.limits import DEFAULT_MEMORY, Budget
from bayesicl.sources.filter.episode import Filter
from bayesicl.sources.filter.lists import TaskList, linear_cost
from bayesicl.sources.filter.weighting import Masses, Weighting
from bayesicl.sources.protocol import Array, Cost, rounded
from bayesicl.sources.suite.priors import Prior

BRACKET = "or bound Bayes by sampling with bayesicl.bracket"
HARD_EXAMPLES = f"These examples are harder than most drawn ones: use a smaller n, {BRACKET}"


@dataclass(frozen=True)
class Model:
    """The prior, the planting rate r and the noise rate η.

    A task's posterior weight depends on three whole numbers: its size s, its hits (the inputs, the
    query among them, on which its planted term is true) and its errors (the labels that it gets
    wrong). Up to a common factor it is

        prior(s) · (1 + 2^s · r/(1 − r))^hits · (η/(1 − η))^errors.
    """

    prior: Prior
    planting: Fraction
    noise: Fraction

    def __hash__(self) -> int:
        # A model is looked up for each episode, and a fraction's hash is slow.
        return self.prior.n

    @cached_property
    def weighting(self) -> Weighting:
        """These numbers as the filter takes them. A task's kind is its size."""
        masses = self.prior.masses
        (rate, scale) = self.planting.as_integer_ratio()
        misses = np.full(len(masses), scale - rate, object)
        hits = misses + [rate << size for size in range(len(masses))]
        law = hits[None] if rate else None
        return Weighting(np.array(masses, object), self.noise, misses, law, planted=bool(rate))


class Method:
    """A way to find the exact posterior of a model.

    A subclass defines `cost`, and either `masses` or both of the methods that use it. Where the
    work depends on the examples, it charges the budget as it goes.
    """

    spread = 1.5
    """Few drawn episodes take more than this many times the estimate."""

    def __init__(self, model: Model) -> None:
        self.model, self.prior = model, model.prior

    def cost(self, length: int) -> Cost:
        """Estimate what a drawn episode of this length takes."""
        raise NotImplementedError

    def masses(self, X: Array, y: Array, budget: Budget) -> Iterator[Masses]:
        """Yield the exact masses at each position, given the examples before it."""
        raise NotImplementedError

    def means(self, X: Array, y: Array, budget: Budget) -> Array:
        """Return the probability of a clean label 1 at each position, or NaN where no task fits."""
        return np.array(list(map(mean_of, self.masses(X, y, budget))))

    def last_masses(self, X: Array, y: Array, budget: Budget) -> Masses:
        """Return the exact masses at the last position. Its label is not used."""
        return deque(self.masses(X, y, budget), maxlen=1).pop()


class FilterMethod(Method):
    """A method that lists the tasks, or groups of them, for the filter."""

    def filter(self, X: Array, y: Array, budget: Budget) -> Filter:
        """Set the filter up for this episode."""
        raise NotImplementedError

    def means(self, X: Array, y: Array, budget: Budget) -> Array:
        return self.filter(X, y, budget).means()

    def last_masses(self, X: Array, y: Array, budget: Budget) -> Masses:
        return self.filter(X, y, budget).masses([len(y) - 1])[0]


class EveryTask(FilterMethod):
    """Lists all `count` tasks once, by calling `listing`, and keeps them for later episodes."""

    def __init__(self, model: Model, count: int, listing: Callable[[], TaskList]) -> None:
        super().__init__(model)
        self._count = capped(count)
        self._listing = listing

    @cached_property
    def _list(self) -> TaskList:
        return self._listing()

    def cost(self, length: int) -> Cost:
        return linear_cost(self._count, length, self.prior.n)

    def filter(self, X: Array, y: Array, budget: Budget) -> Filter:
        return self._list.filter(X, y, budget)


def rank(cost: Cost) -> tuple[bool, float]:
    """Order the ways to do a job: the quickest first, among those that fit in the default memory.

    The job's own limit has no say, since another method could change the last digit of a result.
    """
    return cost.memory > DEFAULT_MEMORY, cost.seconds


def mean_of(masses: Masses) -> float:
    """Return the probability of the label 1 as a float, which is NaN if no task fits."""
    return rounded(masses[1], sum(masses)) if any(masses) else np.nan


def whole_masses(zero: Any, one: Any) -> Masses:
    """Return integers in the proportion of two of FLINT's fractions."""
    return int(zero.p * one.q), int(one.p * zero.q)


def capped(count: int) -> float:
    """Return a count as a float for an estimate. One past any machine is cut, not overflowed."""
    return float(min(count, 10**80))
