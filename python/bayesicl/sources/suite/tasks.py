"""The ten tasks: their priors, their labels, their planting, and the methods that suit each."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import log2
from random import Random
from typing import NamedTuple

import numpy as np

from bayesicl.sources.filter.lists import LinearTasks, TaskList
from bayesicl.sources.protocol import Array
from bayesicl.sources.suite import conjunctions, dnfs, parities
from bayesicl.sources.suite.halves import Halves
from bayesicl.sources.suite.methods import EveryTask, Method, Model
from bayesicl.sources.suite.priors import Independent, Prior, Subset


@dataclass(frozen=True)
class AnyTerm:
    """Label 1 when one of so many terms is true. A weight of 1 is a variable, and −1 its negation.

    The first term is the planted one. All are drawn alike, so that is as good as choosing one.
    """

    terms: int

    def draw(self, prior: Prior, random: Random) -> Array:
        """Draw the weights of a task, in a row for each term if there are several."""
        w = np.array([prior.draw(random) for _ in range(self.terms)], np.int8)
        return w if self.terms > 1 else w.ravel()

    def labels(self, w: Array, X: Array) -> Array:
        """Return the labels of one task, before noise."""
        terms = np.atleast_2d(w).astype(int)
        found: Array = ((terms > 0).sum(axis=1) == X @ terms.T).any(axis=1)
        return found

    def entropy(self, prior: Prior) -> float:
        """Return the entropy of a task, in bits."""
        return self.terms * prior.entropy()

    def methods(self, model: Model) -> list[Method]:
        """Return the methods that can find the posterior."""
        if self.terms > 1:
            return [(dnfs.NoisyDnf if model.noise else dnfs.CoveringTerms)(model)]
        if not model.noise:
            return [conjunctions.SignedSets(model)]

        def listing() -> TaskList:
            return conjunctions.list_terms(model.prior.tasks(), model.weighting)

        return [conjunctions.GroupedTerms(model), EveryTask(model, model.prior.count, listing)]


@dataclass(frozen=True)
class Sum:
    """Label 1 when Σ w·(2x − 1) plus one of `offsets` is positive, or for a parity Σ w·x is odd."""

    parity: bool = False
    offsets: tuple[int, ...] = (0,)

    def draw(self, prior: Prior, random: Random) -> Array:
        """Draw the weights of a task, and then its offset if there is a choice."""
        w = prior.draw(random)
        return np.array([*w, random.choice(self.offsets)] if len(self.offsets) > 1 else w, np.int8)

    def labels(self, w: Array, X: Array) -> Array:
        """Return the labels of one task, before noise."""
        weights, offset = np.split(w.astype(int), [X.shape[1]])
        if self.parity:
            return X @ weights % 2 != 0  # type: ignore[no-any-return]
        return 2 * (X @ weights) - weights.sum() + offset.sum() > 0  # type: ignore[no-any-return]

    def linear(self, tasks: Array, n: int) -> LinearTasks:
        """Return some tasks, each a row as `draw` gives it, in the form that the filter takes."""
        weights, offsets = np.split(tasks, [n], axis=1)
        cuts = 0 if self.parity else (weights.sum(axis=1) - offsets.sum(axis=1)) // 2
        return LinearTasks(weights, cuts, self.parity)

    def entropy(self, prior: Prior) -> float:
        """Return the entropy of a task, in bits."""
        return prior.entropy() + log2(len(self.offsets))

    def methods(self, model: Model) -> list[Method]:
        """Return the methods that can find the posterior."""
        prior = model.prior

        def listing() -> TaskList:
            weights = prior.tasks()
            tasks = np.vstack([np.insert(weights, prior.n, b, axis=1) for b in self.offsets])
            sizes = np.count_nonzero(tasks[:, :-1], axis=1) * prior.by_size
            return TaskList(model.weighting, sizes, self.linear(tasks, prior.n))

        methods = [
            EveryTask(model, prior.count * len(self.offsets), listing),
            Halves(model, self.parity, self.offsets),
        ]
        if self.parity and not prior.by_size:
            methods.append((parities.Relations if model.noise else parities.Elimination)(model))
        elif (
            self.parity
            and not model.noise
            and prior.n * prior.count <= parities.MOST_SPARSE_WEIGHTS
        ):
            methods.append(parities.SparseParities(model))
        return methods


class Definition(NamedTuple):
    """A task. Its prior takes n, and also k if it has a default for that.

    The dual of a rule negates every entry of the input, and the label. That turns terms into
    clauses of the same literals, and planting them true into planting them false.
    """

    rule: AnyTerm | Sum
    prior: Callable[..., Prior]
    planting: Fraction = Fraction(0)
    dual: bool = False
    k: int | None = None


_LITERALS = partial(Independent, values=(1, -1), absent=14, each=3)  # 0.7, 0.15, 0.15
_FEWER_LITERALS = partial(Independent, values=(1, -1), absent=8, each=1)  # 0.8, 0.1, 0.1

TASKS = {
    "conjunction": Definition(AnyTerm(1), _LITERALS, Fraction("0.3")),
    "disjunction": Definition(AnyTerm(1), _LITERALS, Fraction("0.3"), dual=True),
    "sparse-disjunction": Definition(AnyTerm(1), Subset, Fraction("0.3"), dual=True, k=4),
    "majority": Definition(Sum(), partial(Independent, values=(1,), absent=7, each=3)),
    "parity": Definition(Sum(parity=True), parities.any_subset),
    "sparse-parity": Definition(Sum(parity=True), Subset, k=2),
    # The sum is a whole number, so it is above b when it is above b − 1/2.
    "threshold": Definition(Sum(offsets=(3, 2, 1, 0, -1, -2)), _LITERALS),
    "halfspace": Definition(
        Sum(), partial(Independent, values=(-3, -2, -1, 1, 2, 3), absent=1, each=1)
    ),
    "dnf": Definition(AnyTerm(3), _FEWER_LITERALS, Fraction("0.35")),
    "cnf": Definition(AnyTerm(3), _FEWER_LITERALS, Fraction("0.3"), dual=True),
}
