"""The filter on one episode: in floats for speed, and in integers where floats cannot tell."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bayesicl.costs import integer_bytes, long_divisor, product_seconds
from bayesicl.limits import LIBRARY_BYTES, Budget
from bayesicl.progress import Progress, silent
from bayesicl.sources import costs
from bayesicl.sources.bitsets import merge
from bayesicl.sources.filter.weighting import (
    EXACT,
    USE_FLOATS,
    Masses,
    Weighting,
    exact_masses,
    split,
)
from bayesicl.sources.protocol import Array, Cost, rounded
from bayesicl.sources.rounding import NEAR_A_TIE

HIT = 2
"""A task's *mark* at an input is its label, plus this if the weighting's law applies there."""

_BLOCK_TASKS, _BLOCK_MARKS = 2**17, 2**24
_MOST_BALANCES = 2**20


class Block(NamedTuple):
    """Some of the tasks. `marks` has a row for each input and a column for each task.

    With `counts`, a column stands for so many tasks that have the same kind and the same marks.
    """

    marks: Array
    kinds: Array
    counts: Array | None = None


def filter_cost(count: float, length: int) -> Cost:
    """Estimate `Filter.means` for so many tasks and examples, without computing their labels."""
    seconds = 2 * costs.NUMPY_CALLS + count * (length + 10) * costs.FILTER_STEP
    block = 100 * min(count, _BLOCK_TASKS) + 4 * min(count * length, _BLOCK_MARKS)
    return Cost(seconds, block + 100 * length + LIBRARY_BYTES["numba"])


@dataclass
class Filter:
    """The posterior over `count` tasks, at each of `length` inputs.

    The first inputs are examples, with the labels `y`. Any others are queries, each of which
    follows all the examples and no other query. `block(part)` returns the tasks in that slice. If
    the weighting's law has a row for each possible input, `places` has the row of each input here.
    """

    weighting: Weighting
    count: int
    block: Callable[[slice], Block]
    length: int
    y: Array
    budget: Budget
    places: Sequence[int] = ()

    def means(self) -> Array:
        """Return the probability of a clean label 1 at each position, or NaN where no task fits."""
        from bayesicl.sources.filter import kernels

        sums = np.zeros((self.length, 4, 2))
        places = np.array(self.places, np.intp)
        self.budget.charge(filter_cost(self.count, len(self.y)).seconds)
        for block in self._blocks(self.budget.progress):
            # Counts may be of any size, so they need the floats that have no limit on their range.
            counts = block.counts
            prior, law, odds = self.weighting.floats(self.length if counts is None else math.inf)
            weights = prior.take(block.kinds, axis=1)
            if counts is not None:
                parts = split(counts, 1) if counts.dtype == object else np.frexp(counts)
                weights[0] *= parts[0]
                weights[2] += parts[-1]
            # A law with places has a kind for each task, so a block of them all needs no copy.
            as_it_is = not len(law) or (len(places) and len(block.kinds) == self.count)
            chances = law if as_it_is else law.take(block.kinds, axis=2)
            p = kernels.add_masses(weights, block.marks, self.y, places, chances, odds, sums)
        close = (abs(p - 0.5) <= NEAR_A_TIE).nonzero()[0]
        p[close] = 0.5
        if len(close) and (unsettled := self._without_plain_ties(close).tolist()):
            p[unsettled] = [rounded(one, zero + one) for zero, one in self.masses(unsettled)]
        return p  # type: ignore[no-any-return]

    def masses(self, positions: Sequence[int]) -> list[Masses]:
        """Return the exact masses at some positions, which must be in rising order."""
        # These are about the bits of one kind's weight, and of the common denominator of all.
        digits = [total.bit_length() - 1 for total in set(self.weighting.totals)]
        own, common = ((len(self.y) + 1) * bits for bits in (max(digits), sum(digits)))
        kinds = len(self.weighting.prior)
        each = 5 * costs.NUMPY_CALLS + 3 * self.count * costs.MERGED_COLUMN
        each += kinds * product_seconds(own) + long_divisor(common)
        memory = 3 * (kinds * integer_bytes(own) + (len(positions) + 8) * integer_bytes(common))
        self.budget.require(len(positions) * each, memory, what=EXACT, advice=USE_FLOATS)
        self.budget.charge(len(positions) * each)

        tallies = [Counter[tuple[int, int, int]]() for _ in positions]
        for block in self._blocks():
            for tally, (keys, weights) in zip(tallies, self._weigh(block, positions), strict=True):
                for (kind, errors, label), weight in zip(keys.T.tolist(), weights, strict=True):
                    tally[self.weighting.totals[kind], errors, label] += weight
        return [
            exact_masses(tally, self.weighting.noise, min(t, len(self.y)) + 1, self.budget)
            for t, tally in zip(positions, tallies, strict=True)
        ]

    def _blocks(self, progress: Progress = silent) -> Iterator[Block]:
        width = max(1, min(_BLOCK_TASKS, _BLOCK_MARKS // (self.length + 1)))
        for start in range(0, self.count, width):
            progress(start / self.count)
            yield self.block(slice(start, min(start + width, self.count)))

    def _without_plain_ties(self, positions: Array) -> Array:
        """Leave out the positions that are ties by a simple count.

        At those, as many tasks say 1 as say 0, among the tasks of each kind and each number of
        errors. Under a uniform prior there are many ties, and nearly all are of this sort.
        """
        from bayesicl.sources.filter import kernels

        levels = positions[-1] + 1 if self.weighting.noise else 1
        shape = len(positions), len(self.weighting.prior), levels
        if self.weighting.law is not None or math.prod(shape) > _MOST_BALANCES:
            return positions
        balances = np.zeros(shape, np.int64)
        for block in self._blocks():
            kernels.add_balances(block.marks, block.kinds, self.y, positions, balances)
        return positions[balances.any(axis=(1, 2))]

    def _weigh(self, block: Block, positions: Sequence[int]) -> Iterator[tuple[Array, Array]]:
        """At each position, yield columns of kind, errors and label, and their weights."""
        weighting, (marks, kinds, counts) = self.weighting, block
        law = None if weighting.planted else weighting.law
        counts = np.ones_like(kinds) if counts is None else counts
        by_kind, done = weighting.prior, 0
        errors, hits = np.zeros((2, len(kinds)), np.int64)
        for t in positions:
            new = slice(done, min(t, len(self.y)))
            done = min(t, len(self.y))
            errors += (marks[new] & 1 != self.y[new, None]).sum(axis=0, dtype=np.uint32)
            hits += (marks[new] >> 1).sum(axis=0, dtype=np.uint32)
            groups = np.stack([kinds, errors, marks[t] & 1, hits + (marks[t] >> 1)])
            alive = np.flatnonzero((errors == 0) | bool(weighting.noise))
            groups, sizes = merge(groups.take(alive, 1), counts[alive])
            weights = sizes.astype(object)
            if law is not None:
                for place, times in Counter(self.places[new]).items():
                    by_kind = by_kind * law[place] ** times
                weights *= law[self.places[t], groups[0]]
            elif weighting.planted:
                weights *= weighting.of_hits(groups[0], groups[3], done + 1)
            weights *= by_kind[groups[0]]
            groups[0] *= law is not None  # Only such a law gives the kinds different totals.
            yield merge(groups[:3], weights)
