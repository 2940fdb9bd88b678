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
from bayesicl.sources.suite.work import Bits, Masses, Pair, Plan, Work, pack, words

_MOST_FLOAT_VARIABLES = 100


def plans(model: Model, length: int) -> list[Plan]:
    """The method without noise."""
    prior = model.prior
    found = extents.expected(prior, length)
    seconds, memory = extents.seconds(prior, length, found), extents.memory(prior, length, found)
    # The exponent is fitted to drawn episodes, of which half are within a factor of two.
    seconds += length * (30 * costs.SUITE_POSITION + found**0.7 * costs.SUITE_COVER)
    return [Plan(seconds, memory, partial(_noiseless, model), spread=min(1 + prior.n / 5, 3))]


def _noiseless(model: Model, X: Bits, y: Bits, work: Work) -> Iterator[Masses]:
    """No term is true on a negative example, and between them they cover the positive ones."""
    terms, scales = extents.group_terms(model.prior, X, work), Scales(model, len(y), work)
    hits, positives, seen = np.zeros(len(terms.counts), np.intp), 0, dict[int, int]()
    for t, (x, label) in enumerate(zip(pack(X), y.tolist(), strict=True)):
        work.spend(terms.extents.size * costs.SUITE_SCORE)
        true = terms.true_on(t)
        hits += true
        if x in seen:
            yield 1 - seen[x], seen[x]
            continue
        tally = Tally(terms.counts, terms.sizes, hits, np.zeros_like(hits), true)
        needs = words([positives, positives | 1 << t], t + 1)
        yield _Covers(model, scales, tally, terms.extents[: len(needs)], needs, work)
        seen[x] = label
        if label:
            positives |= 1 << t
        else:
            terms, hits = terms.only((~true).nonzero()[0]), hits[~true]


@dataclass(frozen=True)
class _Covers:
    """`needs` has the inputs to be covered if the query's label is 0, and if it is 1."""

    model: Model
    scales: Scales
    tally: Tally
    sets: Array
    needs: Array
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
            cover_weight(self.sets[:, false], weights[:, false], self.needs[:, :1], self.work),
            cover_weight(self.sets, weights, self.needs[:, 1:], self.work),
        )
