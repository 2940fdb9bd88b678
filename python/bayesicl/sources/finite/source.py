"""`FiniteClass`, the user's own hypotheses."""

import itertools
import math
from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

from bayesicl.arguments import noise_rate
from bayesicl.errors import Impossible, InvalidInput
from bayesicl.limits import Budget, Limits
from bayesicl.sources import costs
from bayesicl.sources.arrays import in_order, numbers, require_axes
from bayesicl.sources.filter.episode import HIT, Block, Filter, filter_cost
from bayesicl.sources.filter.lists import ListedSource
from bayesicl.sources.filter.weighting import Weighting
from bayesicl.sources.finite import tables
from bayesicl.sources.finite.labelling import require_one_order
from bayesicl.sources.protocol import Array, Cost, Episode, pick, toss


class FiniteClass(ListedSource):
    """Your own hypotheses, with any prior, and any law of an input given the task.

    Say there are K hypotheses and M possible inputs of n features. An episode's `w` is the number
    of its hypothesis. Weights are exact, so 0.1 is one tenth, and they need not add up to 1.
    Tables are paired by position, and one whose pandas or xarray labels say otherwise is refused.

    Parameters
    ----------
    hypotheses : array of shape (K, M), list of K functions h(x), or one function h(task, x)
        The label, 0 or 1, that each hypothesis gives each input. A function gets x as a read-only
        NumPy row, with the values and the dtype of `inputs`.
    inputs : array of shape (M, n), or the number n
        The possible inputs. A number stands for all rows of n bits, as int64, in the order 0…00,
        0…01, 0…10.
    tasks : list of length K, optional
        With one function h(task, x), the values of its first argument.
    prior : array of shape (K,), optional
        The weight of each hypothesis; equal by default.
    law : array of shape (M,) or (K, M), or a function law(task, x), optional
        The weight of each input, under all hypotheses or under each; equal by default.
    noise : number or str
        The probability that a label is flipped, below 1/2.
    name : str
        What plots and stored episodes call it.
    options : Options, optional
        Limits on reading these tables.

    Attributes
    ----------
    tasks : sequence of length K
        The tasks or the functions that were given, or for a matrix the numbers of its rows.
    prior : array of shape (K,)
        Python's integers, in the exact proportions of the prior.
    law : array of shape (M,) or (K, M), or None
        The same for the law of an input. None means that inputs are uniform.

    Examples
    --------
    >>> from bayesicl import predict
    >>> inputs = [[1], [2], [3]]
    >>> steps = FiniteClass(lambda t, x: x[0] >= t, inputs, tasks=[1, 2, 3], prior=[2, 1, 1])
    >>> predict(steps, [[2]], [1], queries=[[1]])[0].p
    Fraction(2, 3)
    """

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
        self.name = str(name)
        self.noise = noise_rate("noise", noise)
        self.inputs = tables.Inputs(inputs)
        self.width, self.columns = self.inputs.width, self.inputs.columns
        self.labels = tables.Labels(hypotheses, tasks, self.inputs)
        self.tasks = self.labels.tasks
        count = len(self.labels.tasks)
        weights = np.ones(count, np.uint8) if prior is None else prior
        self.prior = tables.read_weights("prior", weights, [(count,)], budget)
        self._prior_ends = list(itertools.accumulate(self.prior))
        self.law = None if law is None else tables.read_law(law, self.labels, self.inputs, budget)
        self._by_task = self.law is not None and self.law.ndim == 2
        self._require_one_order(hypotheses, tasks, inputs, prior, law)
        if self.law is not None and self._by_task:
            self._kinds = np.arange(count)
            self._weighting = Weighting(self.prior, self.noise, self.law.sum(axis=1), self.law.T)
        else:
            distinct, self._kinds = np.unique(self.prior, return_inverse=True)
            self._weighting = Weighting(distinct, self.noise, np.ones_like(distinct))

    def __repr__(self) -> str:
        return f"<FiniteClass {self.name!r} of {len(self.tasks):,} hypotheses, noise {self.noise}>"

    def draw(self, random: Random, length: int) -> Episode:
        task = pick(self._prior_ends, random)
        ends = None
        if self.law is not None:
            ends = list(itertools.accumulate(self.law[task] if self._by_task else self.law))
        places = []
        flips = np.empty(length, np.uint8)
        for t in range(length):
            places.append(pick(ends, random) if ends else random.randrange(self.inputs.size))
            flips[t] = toss(self.noise, random)
        y = self.labels.of(places, slice(task, task + 1)).ravel() ^ flips
        return Episode(self.inputs.at(places), y, np.array(task))

    def filter(self, inputs: list[Array], y: Array, budget: Budget) -> Filter:
        places = [*itertools.chain(*map(self.inputs.places, inputs))]
        if None in places:
            t = places.index(None)
            raise Impossible(t, f"the input at position {t} is not one of the class's inputs")
        if self.law is not None and not self._by_task and 0 in (weights := list(self.law[places])):
            raise Impossible(t := weights.index(0), f"the input at position {t} has the weight 0")

        def block(tasks: slice) -> Block:
            labels = self.labels.of(places, tasks)
            return Block(labels | HIT if self._by_task else labels, self._kinds[tasks])

        rows = places if self._by_task else ()
        return Filter(self._weighting, len(self.tasks), block, len(places), y, budget, rows)

    def cost(self, length: int, budget: Budget) -> Cost:
        calls = 0 if self.labels.all_kept else len(self.tasks) * length
        memory = 20 * length * self.width + bool(self.labels.function) * tables.CACHE_BYTES
        return filter_cost(len(self.tasks), length).plus(Cost(calls * costs.USER_CALL, memory))

    def entropy(self) -> float:
        total = self._prior_ends[-1]
        return math.fsum(w / total * _surprise(w, total) for w in self.prior if w)

    def describe(self) -> dict[str, object]:
        return super().describe() | {"hypotheses": len(self.tasks), "width": self.width}

    def read(self, name: str, value: object) -> Array:
        if self.inputs.binary:
            return super().read(name, value)
        return numbers(name, in_order(name, value, self.columns))

    def _require_one_order(
        self, hypotheses: Any, tasks: Any, inputs: Any, prior: Any, law: Any
    ) -> None:
        if isinstance(tasks, set | frozenset) and (prior is not None or self._by_task):
            raise InvalidInput("tasks: must be a list, since a set has no order to match weights")
        axes = [getattr(table, "dims", [None])[0] for table in (prior, inputs)]
        require_axes("hypotheses", own := getattr(hypotheses, "dims", ()), axes)
        by_task = law if self._by_task else None
        require_axes("law", getattr(by_task, "dims", ()), own or axes)
        first = hypotheses if tasks is None else tasks
        along = {"tasks": (first, 0), "prior": (prior, 0), "law": (by_task, 0)}
        require_one_order("hypotheses", self.tasks, tasks is not None, along)
        along = {"inputs": (inputs, 0), "hypotheses": (hypotheses, 1), "law": (law, self._by_task)}
        require_one_order("inputs", map(self.inputs.row, range(self.inputs.size)), False, along)


def _surprise(weight: int, total: int) -> float:
    """Return log₂(total/weight), precisely even where the ratio is near 1 or huge."""
    shift = max(0, total.bit_length() - weight.bit_length() - 1)
    return shift + math.log1p((total - (weight << shift)) / (weight << shift)) / math.log(2)
