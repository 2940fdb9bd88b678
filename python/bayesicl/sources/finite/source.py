"""`FiniteClass`."""

import bisect
import itertools
import math
from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

from bayesicl import costs
from bayesicl.arguments import noise_rate
from bayesicl.errors import Impossible, InvalidInput
from bayesicl.limits import Budget, Limits
from bayesicl.sources.arrays import as_array, in_order, numbers, require_same_order
from bayesicl.sources.finite import tables
from bayesicl.sources.finite.posteriors import Posterior, Weights
from bayesicl.sources.protocol import Array, Cost, Episode, Source, rounded, toss


class FiniteClass(Source):
    """Your own hypotheses, with any prior, and any law of an input given the task.

    `inputs` is a matrix with a row of features for each possible input, or a number n, for all
    rows of n bits in the order 0…00, 0…01, 0…10. `hypotheses` is a matrix of labels with a row for
    each hypothesis and a column for each input, a list of functions of x, or one function
    h(task, x) beside the list `tasks`. An episode's `w` is the number of its hypothesis.

    `prior` has a weight for each hypothesis. `law` has one for each input, or such a row for each
    hypothesis, or is a function law(task, x). Weights are exact, so 0.1 is one tenth, and need not
    add up to 1; by default they are equal. `options` limits the reading of these tables.

    >>> from bayesicl import predict
    >>> inputs = [[1], [2], [3]]
    >>> steps = FiniteClass(lambda t, x: x[0] >= t, inputs, tasks=[1, 2, 3], prior=[2, 1, 1])
    >>> predict(steps, [[2]], [1], queries=[[1]])[0].p
    Fraction(2, 3)
    """

    built_in = True

    def __init__(
        self,
        hypotheses: Any,
        inputs: Any,
        *,
        tasks: Any = None,
        prior: Any = None,
        law: Any = None,
        noise: Fraction | float | str = 0,
        name: str = "finite class",
        options: Limits = None,
    ) -> None:
        budget = Budget.of(options)
        self.name, self.noise = str(name), noise_rate("noise", noise)
        self._inputs = tables.Inputs(inputs)
        self.width, self.columns = self._inputs.width, self._inputs.columns
        self._labels = tables.Labels(hypotheses, tasks, self._inputs)
        self.tasks = self._labels.tasks
        count = len(self.tasks)
        _require_one_order(hypotheses, tasks, inputs, prior, law)
        prior = np.ones(count, np.uint8) if prior is None else prior
        prior = tables.read_weights("prior", prior, [(count,)], budget)
        self._prior_ends = list(itertools.accumulate(prior))
        self._law = (
            None if law is None else tables.read_law(law, self._labels, self._inputs, budget)
        )
        informative = self._law is not None and self._law.ndim == 2
        self._weights = Weights(prior, self._law if informative else None, self.noise)

    def __repr__(self) -> str:
        return f"<FiniteClass {self.name!r} of {len(self.tasks):,} hypotheses, noise {self.noise}>"

    def draw(self, random: Random, length: int) -> Episode:
        task = _pick(self._prior_ends, random)
        ends = None
        if self._law is not None:
            ends = list(itertools.accumulate(self._law[task] if self._law.ndim == 2 else self._law))
        rows, y = [self._inputs.row(0)], []  # This row fixes the shape and dtype of no rows.
        for _ in range(length):
            place = random.randrange(self._inputs.size) if ends is None else _pick(ends, random)
            rows.append(self._inputs.row(place))
            y.append(self._labels.label(task, place) != toss(self.noise, random))
        return Episode(np.array(rows)[1:], np.array(y, np.uint8), np.array(task))

    def means(self, X: Array, y: Array, queries: Array, budget: Budget) -> list[Fraction]:
        budget.charge(*self.cost(len(X) + len(queries), budget), what="weighing the hypotheses")
        posterior = Posterior(self._weights, budget)
        for t, place in enumerate(self._inputs.places(X)):
            labels = self._see(posterior, place, t)
            posterior.see_label(labels, bool(y[t]))
            if not len(posterior.alive):
                raise Impossible(t)
        posterior.catch_up()
        means = []
        for number, place in enumerate(self._inputs.places(queries)):
            asked = posterior.branch()
            try:
                labels = self._see(asked, place, len(X))
            except Impossible:
                raise InvalidInput(
                    f"queries: no task that fits the examples can give query {number} as an input"
                ) from None
            ones, total = asked.exact_mean(labels)
            budget.charge(
                costs.LONG_BIT_PAIR * total.bit_length() ** 2, what="reducing the fractions"
            )
            means.append(Fraction(ones, total))
        return means

    def episode_means(self, X: Array, y: Array, budget: Budget) -> Array:
        posterior, means = Posterior(self._weights, budget), np.empty(len(y))
        for t, place in enumerate(self._inputs.places(X)):
            labels = self._see(posterior, place, t)
            mean = posterior.float_mean(labels)
            means[t] = rounded(*posterior.exact_mean(labels)) if mean is None else mean
            posterior.see_label(labels, bool(y[t]))
            if not len(posterior.alive):
                raise Impossible(t)
        return means

    def _see(self, posterior: Posterior, place: int | None, t: int) -> Array:
        """Condition on the input at position t, and give every hypothesis's label for it."""
        if place is None:
            raise Impossible(t, f"the input at position {t} is not one of the class's inputs")
        posterior.see_input(place)
        shared = self._law is not None and self._law.ndim == 1
        if not len(posterior.alive) or (shared and not self._law[place]):  # type: ignore[index]
            raise Impossible(t)
        return self._labels.column(place)

    def cost(self, length: int, budget: Budget) -> Cost:
        count, computed = len(self.tasks), self._labels.function is not None
        # The labels of a small class are computed once, and then looked up.
        known = self._inputs.size * (count + self.width + 200) < tables.CACHE_BYTES
        each = costs.ARRAY_ENTRY + (costs.USER_CALL if computed and not known else 0)
        memory = 100 * count + 20 * length * self.width + computed * tables.CACHE_BYTES
        return Cost(length * (costs.ARRAY_STEP + count * each), memory)

    def draw_seconds(self, length: int) -> float:
        listing = 0 if self._law is None else costs.EXACT_ENTRY * self._inputs.size
        return super().draw_seconds(length) + listing + costs.EXAMPLE * length

    def entropy(self) -> float:
        weights = self._weights.prior[self._weights.possible].tolist()
        total = self._prior_ends[-1]
        return math.fsum(weight / total * _surprise(weight, total) for weight in weights)

    def describe(self) -> dict[str, object]:
        return super().describe() | {"hypotheses": len(self.tasks), "width": self.width}

    def read(self, name: str, value: object) -> Array:
        if self._inputs.binary:
            return super().read(name, value)
        return numbers(name, in_order(name, value, self.columns))


def _require_one_order(hypotheses: Any, tasks: Any, inputs: Any, prior: Any, law: Any) -> None:
    """The tables are paired by position, so their own labels may not say otherwise."""
    by_task = law is not None and not callable(law) and as_array("law", law).ndim == 2
    if isinstance(tasks, set | frozenset) and (prior is not None or by_task):
        raise InvalidInput("tasks: must be a list, since a set has no order to match the weights")
    tasks, along = hypotheses if tasks is None else tasks, "columns" if by_task else "index"
    require_same_order("hypotheses", hypotheses, inputs, ("columns", "index"))
    require_same_order("prior", prior, tasks)
    require_same_order("law", law, inputs, (along, "index"))
    require_same_order("law", law, hypotheses, (along, "columns"))
    if by_task:
        require_same_order("law", law, tasks)
        require_same_order("law", law, prior)


def _pick(ends: list[int], random: Random) -> int:
    return bisect.bisect_right(ends, random.randrange(ends[-1]))


def _surprise(weight: int, total: int) -> float:
    """log₂(total/weight), to nearly full precision even where the ratio is near 1 or huge."""
    shift = max(0, total.bit_length() - weight.bit_length() - 1)
    return shift + math.log1p((total - (weight << shift)) / (weight << shift)) / math.log(2)
