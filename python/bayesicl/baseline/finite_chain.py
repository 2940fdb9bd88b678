"""The posterior of a `FiniteClass` as a Markov chain, which is what exact risks are found from."""

import math
from collections import Counter
from fractions import Fraction

import numpy as np

from bayesicl.costs import integer_bytes
from bayesicl.engine.curves.chains import Chain, Misses, chain_of
from bayesicl.limits import Budget
from bayesicl.sources import costs
from bayesicl.sources.finite import FiniteClass
from bayesicl.sources.protocol import Array
from bayesicl.weights import whole_weights


def chain_for(source: FiniteClass, budget: Budget) -> Chain:
    """List the label and the probability of every input under every task, and make their chain."""
    count = len(source.tasks)
    size = min(source.inputs.size, 2**200)
    what, advice = "listing every input for every task", "Use estimate_risk"
    budget.charge(count * size * costs.USER_CALL, 200 * count * size, what=what, advice=advice)
    possible = source.prior > 0
    prior = source.prior[possible]
    labels = source.labels.of([*range(size)], slice(count))
    law = np.broadcast_to(np.ones(1, object) if source.law is None else source.law, (count, size))
    scales = whole_weights([Fraction(1, total) for total in law.sum(axis=1)], budget)
    budget.charge(memory=3 * count * size * integer_bytes(max(scales).bit_length()), what=what)
    # Inputs teach the same if their probabilities are in proportion, and their labels are equal
    # or opposite.
    inputs = Counter[tuple[bytes, tuple[int, ...]]]()
    for row, chances in zip(labels[:, possible], (law.T * scales)[:, possible], strict=True):
        if weight := math.gcd(*chances):
            inputs[bytes(row ^ row[0]), tuple(chances // weight)] += weight
    if {*prior}.union(*(chances for _, chances in inputs)) == {1}:
        return chain_of({row: weight for (row, _), weight in inputs.items()}, source.noise)
    rows = np.array([[*row] for row, _ in inputs], bool)
    weights = np.array(
        [[weight * c for c in chances] for (_, chances), weight in inputs.items()], object
    )
    return Posteriors(prior, rows, weights, source.noise)


class Posteriors(Chain):
    """The chain for any prior and any law of inputs.

    A posterior is a tuple of coprime integers, and its state is its place in the order in which
    they were reached. `labels` and `chances` have a row for each input and a column for each task.
    The columns of `chances` are integers with the same sum.
    """

    def __init__(self, prior: Array, labels: Array, chances: Array, noise: Fraction) -> None:
        wrong = noise.numerator
        right = noise.denominator - noise.numerator
        self._ones = chances * labels
        self._zeros = chances * ~labels
        self._factors = np.vstack(
            [right * self._ones + wrong * self._zeros, wrong * self._ones + right * self._zeros]
        )
        self._posteriors = [tuple(prior)]
        self._numbers = {tuple(prior): 0}
        self._weights: dict[int, list[int]] = {}
        self.start = 0
        self.moves = len(self._factors)
        self.functions = self._factors.size
        self.unit = sum(prior) * chances[:, 0].sum()
        self.step = noise.denominator * chances[:, 0].sum()

    def successors(self, state: int) -> list[int]:
        joint = self._factors * np.array(self._posteriors[state], object)
        self._weights[state] = [math.gcd(*row) for row in joint]
        found = []
        for row, weight in zip(joint, self._weights[state], strict=True):
            # A move that cannot happen has the weight 0, and stays where it is.
            posterior = tuple(row // weight) if weight else self._posteriors[state]
            found.append(self._numbers.setdefault(posterior, len(self._posteriors)))
            if found[-1] == len(self._posteriors):
                self._posteriors.append(posterior)
        return found

    def weights(self, state: int) -> list[int]:
        return self._weights[state]

    def total(self, state: int) -> int:
        return self._misses(state)[1].denominator

    def misses(self, state: int) -> Misses:
        bayes, gibbs = self._misses(state)
        return Misses(1, bayes, gibbs.numerator)

    def _misses(self, state: int) -> tuple[int, Fraction]:
        posterior = np.array(self._posteriors[state], object)
        masses = list(zip(self._zeros @ posterior, self._ones @ posterior, strict=True))
        gibbs = (Fraction(2 * zero * one, zero + one) for zero, one in masses if zero and one)
        return sum(map(min, masses)), sum(gibbs, Fraction(0))
