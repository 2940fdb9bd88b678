"""Three terms, of which the first is planted: by symmetry, that is as good as a random one."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from bayesicl import costs
from bayesicl.sources.protocol import Array
from bayesicl.sources.suite import extents
from bayesicl.sources.suite.covers import cover_weight
from bayesicl.sources.suite.weights import Model, Scales, Tally
from bayesicl.sources.suite.work import Bits, Pair, Plan, Work

_WORD = 64
_MOST_FLOAT_VARIABLES = 100


def plans(model: Model, length: int) -> list[Plan]:
    """The method without noise."""
    prior = model.prior
    found = extents.expected(prior, length)
    seconds, memory = extents.seconds(prior, length, found), extents.memory(prior, length, found)
    seconds += length * (10 * costs.SUITE_POSITION + found * 25 * costs.SUITE_MERGE)
    return [Plan(seconds, memory, partial(_noiseless, model))]


def _noiseless(model: Model, X: Bits, y: Bits, work: Work) -> Iterator["_Covers"]:
    """No term is true on a negative example, and between them they cover the positive ones."""
    terms, scales = extents.group_terms(model.prior, X, work), Scales(model, len(y), work)
    alive = np.arange(len(terms.counts))
    sets: Array = np.zeros(len(alive), np.uint64)
    hits, positives = np.zeros_like(alive), 0
    for t, label in enumerate(y):
        if positives == _WORD:
            sets = sets.astype(object)
        true = terms.true_on(t)[alive]
        sets, hits = sets | true.astype(sets.dtype) << positives, hits + true
        tally = Tally(terms.counts[alive], terms.sizes[alive], hits, np.zeros_like(hits), true)
        yield _Covers(model, scales, tally, sets, positives, work)
        if label:
            positives += 1
        else:
            alive, sets, hits = alive[~true], sets[~true], hits[~true]


@dataclass(frozen=True)
class _Covers:
    """`sets` has a bit for each positive example, and then one for the query."""

    model: Model
    scales: Scales
    tally: Tally
    sets: Array
    positives: int
    work: Work

    def rough(self) -> tuple[float, float] | None:
        n = self.model.prior.n
        if n > _MOST_FLOAT_VARIABLES:
            return None
        zero, one = self._masses(self.scales.floats(self.tally))
        # The planted terms that were rounded up from next to nothing must not be all that fits.
        return (zero, one) if zero + one > 1e-240 * 100.0**n else None

    def exact(self) -> Pair:
        return self._masses(self.scales.integers(self.tally))

    def _masses(self, planted: Array) -> tuple[Any, Any]:
        masses = np.array(self.model.prior.masses, planted.dtype)
        free = self.tally.counts.astype(planted.dtype) * masses[self.tally.sizes]
        weights, false = np.stack([planted, free]), ~self.tally.clean
        return (
            cover_weight(self.sets[false], weights[:, false], (1 << self.positives) - 1, self.work),
            cover_weight(self.sets, weights, (2 << self.positives) - 1, self.work),
        )
