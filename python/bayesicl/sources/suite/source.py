"""A published task as a source: its episodes, the choice of a method, and the rounding."""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import ulp
from random import Random

import numpy as np

from bayesicl.errors import Impossible
from bayesicl.exact import ratio
from bayesicl.limits import Budget
from bayesicl.sources.protocol import FEWER, Array, Cost, Episode, Source, rounded, toss
from bayesicl.sources.suite.tasks import TASKS
from bayesicl.sources.suite.weights import Model
from bayesicl.sources.suite.work import Deferred, Masses, Plan, Work, quickest, unpack

_CLOSE = 1e-12
"""Floats this near to a tie do not show which side is ahead."""
_MARGIN = 1.01
"""The n that is advised leaves this much room for the rest of the job."""


class SuiteTask(Source):
    """What `suite` returns. Its arguments have been checked there."""

    built_in = True

    def __init__(self, name: str, n: int, noise: Fraction, k: int | None) -> None:
        self.name, self.width, self.noise, self.k = name, n, noise, k
        self._task = task = TASKS[name]
        self._model = Model(task.prior(n) if k is None else task.prior(n, k), task.planting, noise)

    def __repr__(self) -> str:
        noise = f", noise={self.describe()['noise']!r}" if self.noise else ""
        return f"suite({self.name!r}, {self.width}{noise}{f', k={self.k}' if self.k else ''})"

    def describe(self) -> dict[str, object]:
        """The arguments of `suite`."""
        return super().describe() | {"kind": "suite", "n": self.width, "k": self.k}

    def entropy(self) -> float:
        """The entropy of the weights, in bits."""
        return self._task.rule.entropy(self._model.prior)

    def draw(self, random: Random, length: int) -> Episode:
        """An episode. docs/suite.md says how `w` holds the task."""
        rule, planting = self._task.rule, self._task.planting
        w = rule.draw(self._model.prior, random)
        inputs, planted, flips = [], np.zeros(length, bool), np.zeros(length, np.uint8)
        for t in range(length):
            inputs.append(random.getrandbits(self.width))
            planted[t] = planting and toss(planting, random)
            flips[t] = self.noise and toss(self.noise, random)
        X = unpack(inputs, self.width)
        if planting:
            term = np.atleast_2d(w)[0]
            X = np.where(planted[:, None] & (term != 0), term > 0, X)
        dual = self._task.dual
        return Episode(X ^ dual, rule.labels(w, X) ^ flips ^ dual, w)

    def cost(self, length: int, budget: Budget) -> Cost:
        """What a drawn episode takes."""
        plan = _plan(self.name, self._model, length)
        return Cost(plan.seconds, plan.memory)

    def advice(self, length: int, count: int, budget: Budget) -> str:
        """The largest n at which the job would keep its limits, even with harder episodes."""

        def too_large(n: int) -> bool:
            plan = _plan(self.name, SuiteTask(self.name, n, self.noise, self.k)._model, length)
            seconds = count * plan.seconds * plan.spread
            return not budget.allows(_MARGIN * seconds, _MARGIN * plan.memory)

        smaller = range(self.k or 1, self.width)
        fitting = bisect_left(smaller, True, key=too_large)
        if not fitting:
            return FEWER
        return f"Use n = {smaller[fitting - 1]} or less, or fewer or shorter episodes"

    def means(self, X: Array, y: Array, queries: Array, budget: Budget) -> list[Fraction]:
        """Each distinct query is the last position of an episode of its own."""
        distinct = {query.tobytes(): query for query in queries}
        self._require(len(y) + 1, len(distinct), budget)
        found = {}
        for done, (key, query) in enumerate(distinct.items()):
            with budget.scratch(), budget.part(done / len(distinct), 1 / len(distinct)):
                found[key] = self._last_mean(np.vstack([X, query]), y, budget)
        return [found[query.tobytes()] for query in queries]

    def episode_means(self, X: Array, y: Array, budget: Budget) -> Array:
        """Floats where they settle the side of 1/2, and exact masses elsewhere."""
        if not len(y):
            return np.empty(0)
        dual, noiseless, found = self._task.dual, not self.noise, list[float]()
        with budget.scratch():
            for masses, label in zip(self._masses(X, y, budget), y.tolist(), strict=False):
                if isinstance(masses, tuple):
                    p = rounded(masses[not dual], masses[0] + masses[1])
                elif isinstance(masses, np.ndarray):
                    rest = self._rest(masses, y)
                    return np.concatenate([found, rest]) if found else rest
                else:
                    p = _round(masses, dual)
                if noiseless and p == 1 - label:
                    raise Impossible(len(found))
                found.append(p)
        return np.array(found, float)

    def _last_mean(self, X: Array, y: Array, budget: Budget) -> Fraction:
        """The exact value at the last input, which has no label yet."""
        dual = self._task.dual
        for t, masses in enumerate(self._masses(X, np.append(y, np.uint8(0)), budget)):
            if isinstance(masses, np.ndarray):
                self._rest(masses[:-1], y)
                return Fraction(abs(dual - float(masses[-1])))
            if t == len(y):
                pair = masses if isinstance(masses, tuple) else masses.exact()
                break
            if not self.noise and isinstance(masses, tuple) and not masses[int(y[t]) ^ dual]:
                raise Impossible(t)
        if not any(pair):
            self.episode_means(X[:-1], y, budget)  # It finds the position, and raises.
        return ratio(int(pair[not dual]), sum(pair))

    def _rest(self, p: Array, y: Array) -> Array:
        """The probabilities at the last positions, checked against the labels there."""
        p, start = 1.0 - p if self._task.dual else p, len(y) - len(p)
        if np.count_nonzero(ruled_out := p + y[start:] == 1):
            raise Impossible(start + int(ruled_out.argmax()))
        return p

    def _masses(self, X: Array, y: Array, budget: Budget) -> Iterator[Masses]:
        """Those of the rule's own labels, which are the opposite ones for a dual task."""
        plan, dual = _plan(self.name, self._model, len(y)), self._task.dual
        if not budget.allows(plan.seconds, plan.memory):
            self._require(len(y), 1, budget)
        work = Work(budget, plan, f"{self.name} at n = {self.width}")
        if dual:
            X, y = X ^ 1, y ^ 1
        return plan.run(X, y, work)

    def _require(self, length: int, count: int, budget: Budget) -> None:
        seconds, memory = self.cost(length, budget)
        if not budget.allows(count * seconds, memory):
            what, advice = f"{self.name} at n = {self.width}", self.advice(length, count, budget)
            budget.require(count * seconds, memory, what=what, advice=advice)


@lru_cache(maxsize=64)
def _plan(name: str, model: Model, length: int) -> Plan:
    return quickest(TASKS[name].rule.plans(model, max(length, 1)))


def _round(masses: Deferred, dual: bool) -> float:
    rough = masses.rough()
    if rough is None or abs(rough[0] - rough[1]) <= _CLOSE * sum(rough):
        exact = masses.exact()
        return rounded(exact[not dual], sum(exact))
    if not all(rough):
        return bool(rough[not dual])
    return min(max(rough[not dual] / sum(rough), ulp(0)), 1 - ulp(0.5))
