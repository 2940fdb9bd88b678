"""A published task as a source: its episodes, and the choice of a method."""

from bisect import bisect_left
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from random import Random

import numpy as np

from bayesicl.exact import ratio
from bayesicl.limits import Budget
from bayesicl.sources.bitsets import unpack
from bayesicl.sources.filter.lists import TaskList
from bayesicl.sources.protocol import Array, Cost, Episode, Source, toss
from bayesicl.sources.rounding import kept_in, require_possible, zone_of
from bayesicl.sources.suite.conjunctions import list_terms
from bayesicl.sources.suite.methods import BRACKET, Method, Model, rank
from bayesicl.sources.suite.task_spaces import task_space
from bayesicl.sources.suite.tasks import TASKS, Sum
from bayesicl.sources.task_space import TaskSpace


class SuiteTask(Source):
    """The source that `suite` returns. Its arguments have been checked there."""

    built_in = True

    def __init__(self, name: str, n: int, noise: Fraction, k: int | None) -> None:
        self.name, self.width, self.noise, self.k = name, n, noise, k
        self.definition = task = TASKS[name]
        self.model = Model(task.prior(n) if k is None else task.prior(n, k), task.planting, noise)

    def __repr__(self) -> str:
        noise = f", noise={self.describe()['noise']!r}" if self.noise else ""
        return f"suite({self.name!r}, {self.width}{noise}{f', k={self.k}' if self.k else ''})"

    def describe(self) -> dict[str, object]:
        return super().describe() | {"kind": "suite", "n": self.width, "k": self.k}

    def entropy(self) -> float:
        return self.definition.rule.entropy(self.model.prior)

    def task_space(self) -> TaskSpace:
        return task_space(self.definition, self.model.prior)

    def draw(self, random: Random, length: int) -> Episode:
        return self.draw_given(self.draw_task(random), random, length)

    def draw_task(self, random: Random) -> Array:
        """Draw a task from the prior. docs/suite.md says how the array holds it."""
        return self.definition.rule.draw(self.model.prior, random)

    def draw_given(self, w: Array, random: Random, length: int) -> Episode:
        """Draw an episode of the task w."""
        rule, _, planting, dual, _ = self.definition
        inputs = []
        planted = np.zeros(length, bool)
        flips = np.zeros(length, np.uint8)
        for t in range(length):
            inputs.append(random.getrandbits(self.width))
            planted[t] = planting and toss(planting, random)
            flips[t] = self.noise and toss(self.noise, random)
        X = unpack(inputs, self.width)
        if planting:
            term = np.atleast_2d(w)[0]
            X = np.where(planted[:, None] & (term != 0), term > 0, X)
        return Episode(X ^ dual, rule.labels(w, X) ^ flips ^ dual, w)

    def task_list(self, tasks: Array) -> TaskList:
        """List these tasks for the filter, as equally likely."""
        rule, weighting = self.definition.rule, self.model.weighting
        if isinstance(rule, Sum):
            return TaskList.uniform(len(tasks), self.noise, rule.linear(tasks, self.width))
        uniform = replace(weighting, prior=np.ones_like(weighting.prior))
        return list_terms(tasks, uniform, self.definition.dual)

    def method(self, length: int) -> Method:
        """Return the method for episodes of this length."""
        return _quickest(self.name, self.model, length)[0]

    def cost(self, length: int, budget: Budget) -> Cost:
        return _quickest(self.name, self.model, length)[1]

    def advice(self, length: int, count: int, budget: Budget) -> str:
        """Name the largest n at which the job would keep its limits with some room to spare."""

        def too_large(n: int) -> bool:
            source = SuiteTask(self.name, n, self.noise, self.k)
            seconds, memory = source.cost(length, budget)
            return not budget.allows(count * seconds * source.method(length).spread, 1.01 * memory)

        smaller = range(self.k or 1, self.width)
        fitting = bisect_left(smaller, True, key=too_large)
        return (
            f"Use {f'n = {smaller[fitting - 1]} or less, or ' * bool(fitting)}"
            f"fewer or shorter episodes, {BRACKET}"
        )

    def means(self, X: Array, y: Array, queries: Array, budget: Budget) -> list[Fraction]:
        """Treat each query as the last position of an episode of its own."""
        seconds, memory = self.cost(length := len(y) + 1, budget)
        if not budget.allows(seconds := seconds * len(queries), memory):
            advice = self.advice(length, len(queries), budget)
            budget.require(seconds, memory, what=self.title, advice=advice)
        dual = self.definition.dual
        found = []
        for done, query in enumerate(queries):
            episode = np.vstack([X, query]) ^ dual, np.append(y ^ dual, np.uint8(0))
            with budget.part(done / len(queries), 1 / len(queries)):
                masses = self.method(length).last_masses(*episode, budget)
            if not any(masses):
                require_possible(self, self.episode_means(X, y, budget), y)
            found.append(ratio(masses[not dual], sum(masses)))
        return found

    def episode_means(self, X: Array, y: Array, budget: Budget) -> Array:
        if not self.definition.dual:
            return self.method(len(y)).means(X, y, budget)
        p = self.method(len(y)).means(X ^ 1, y ^ 1, budget)
        return kept_in(4 - zone_of(p), 1 - p)


@lru_cache(maxsize=8)
def _methods(name: str, model: Model) -> list[Method]:
    return TASKS[name].rule.methods(model)


@lru_cache(maxsize=16)
def _quickest(name: str, model: Model, length: int) -> tuple[Method, Cost]:
    costed = [(method, method.cost(max(length, 1))) for method in _methods(name, model)]
    return min(costed, key=lambda pair: rank(pair[1]))
