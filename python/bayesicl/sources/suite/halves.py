"""Counts the errors of tasks that are sums, by listing each half of the variables.

The kernels visit every pair of a low half and a high half, so time grows with the number of tasks,
and memory with its square root. Both halves are sorted by their sums on the first inputs, so that
neighbours tend to make the same errors.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import comb

import numpy as np

from bayesicl.limits import LIBRARY_BYTES, Budget
from bayesicl.sources import costs
from bayesicl.sources.filter.weighting import Masses
from bayesicl.sources.protocol import Array, Cost
from bayesicl.sources.suite.methods import HARD_EXAMPLES, Method, Model, capped, rank, whole_masses

_BLOCK = 2048
_SORTED_INPUTS = 8


class Halves(Method):
    """The method for a `Sum` with too many tasks to list."""

    steps_per_call = 10**7
    """Nothing can interrupt a call to a kernel, so it stops after about this many steps."""

    def __init__(self, model: Model, parity: bool, offsets: tuple[int, ...] = (0,)) -> None:
        super().__init__(model)
        self._parity, self._offsets = parity, offsets

    def cost(self, length: int) -> Cost:
        return self._cost(length, self.best_cut(length))

    def best_cut(self, length: int) -> int:
        """Return how many variables to put in the low half."""
        n = self.prior.n
        cuts = range(n // 2, min(n, n // 2 + 4) + 1)
        return min(cuts, key=lambda cut: rank(self._cost(length, cut)))

    def masses(self, X: Array, y: Array, budget: Budget) -> Iterator[Masses]:
        from flint import fmpq, fmpz_poly

        counts = self.count(X, y, budget)
        noise = self.model.noise
        prior = self.model.weighting.prior[: len(counts)]
        odds = fmpq(noise.numerator, noise.denominator - noise.numerator)
        totals = (fmpz_poly(list(prior @ counts[:, t, : t + 1]))(odds) for t in range(len(y) + 1))
        for label, (before, after) in zip(y, pairwise(totals), strict=True):
            # The total is right + wrong before an example, and right + odds·wrong after it.
            wrong = before - after
            right = after - odds * before
            yield whole_masses(wrong, right) if label else whole_masses(right, wrong)

    def count(self, X: Array, y: Array, budget: Budget) -> Array:
        """Return how many tasks have each size, and after t examples each number of errors."""
        from bayesicl.sources.suite import kernels

        cut = self.best_cut(len(y))
        most = len(y) if self.model.noise else 0
        budget.require(*self._cost(len(y), cut), what="counting the tasks", advice=HARD_EXAMPLES)
        features = X.astype(np.int8) if self._parity else 2 * X.astype(np.int8) - 1
        lows = self._sums(features[:, :cut], (0,))
        highs = self._sums(features[:, cut:], self._offsets)
        least = min(int(group.min()) for group in highs.values())
        values = range(least, max(int(group.max()) for group in highs.values()) + 1)
        for group in highs.values():
            group -= least
        ends = {size: _run_ends(group) for size, group in highs.items()}
        kernel = kernels.count_errors if most else kernels.count_survivors
        counts = np.zeros((self._kinds, len(y) + 1, most + 1), np.int64)
        levels = _aligned(most + 4)
        right = _aligned(len(y) * len(values)).reshape(len(y), len(values), -1)
        done = 0
        everything = self.prior.count * len(self._offsets)
        for low_size, low in lows.items():
            for start in range(0, low.shape[1], _BLOCK):
                block = low[:, start : start + _BLOCK]
                levels[-1] = np.packbits(np.arange(_BLOCK) < block.shape[1]).view(np.uint64)
                self._mark_right(block, values, y, right)
                for size, group in highs.items():
                    if low_size + size not in self.prior.sizes:
                        continue
                    tally = counts[low_size + size]
                    high = 0
                    pairs = block.shape[1] * group.shape[1]
                    tally[0, 0] += pairs
                    while high < group.shape[1]:
                        budget.progress((done + high * block.shape[1]) / everything)
                        quota = self.steps_per_call
                        high, steps = kernel(right, group, ends[size], high, quota, levels, tally)
                        budget.charge(steps * self._step_seconds, advice=HARD_EXAMPLES)
                    done += pairs
        return counts

    @property
    def _step_seconds(self) -> float:
        return costs.HALVES_NOISY_STEP if self.model.noise else costs.HALVES_STEP

    @property
    def _kinds(self) -> int:
        """How many sizes are told apart. Under a uniform prior every task counts as of size 0."""
        return self.prior.sizes.stop if self.prior.by_size else 1

    def _sizes(self, variables: int) -> range:
        """Return the sizes that a task's weights on so many of the variables can have."""
        least = max(0, self.prior.sizes.start - (self.prior.n - variables))
        return range(least, min(variables + 1, self.prior.sizes.stop))

    def _sums(self, features: Array, offsets: tuple[int, ...]) -> dict[int, Array]:
        """For each size, return the sum of each choice of a half's weights on each input.

        An array has a row for each input and a column for each choice, and its columns are sorted.
        """
        groups = {0: np.tile(np.array(offsets, np.int8), (len(features), 1))}
        for variables, column in enumerate(features.T[:, :, None], 1):
            terms = [value * column for value in self.prior.values]
            groups = {
                size: np.hstack(
                    ([groups[size]] if size in groups else [])
                    + [groups[size - 1] + term for term in terms if size - 1 in groups]
                )
                for size in self._sizes(variables)
            }
        if not self.prior.by_size:
            groups = {0: np.hstack(list(groups.values()))}
        for size, group in groups.items():
            if self._parity:
                group &= 1
            groups[size] = group.take(np.lexsort(group[_SORTED_INPUTS - 1 :: -1]), axis=1)
        return groups

    def _mark_right(self, block: Array, values: range, y: Array, right: Array) -> None:
        """Mark the low halves that get each label right, for each sum of a high half."""
        for index, value in enumerate(values):
            labels = np.packbits(block != value if self._parity else block > -value, axis=1)
            right.view(np.uint8)[:, index, : labels.shape[1]] = labels
        right[y == 0] ^= ~np.uint64(0)

    def _counts(self, variables: int) -> dict[int, float]:
        """Return how many ways there are to choose so many weights, by their size."""
        choices = len(self.prior.values)
        found = {s: capped(comb(variables, s) * choices**s) for s in self._sizes(variables)}
        return found if self.prior.by_size else {0: sum(found.values())}

    def _cost(self, length: int, cut: int) -> Cost:
        prior = self.prior
        noisy = bool(self.model.noise)
        lows = self._counts(cut)
        highs = self._counts(prior.n - cut)
        high_count = sum(highs.values()) * len(self._offsets)
        listed = sum(lows.values()) + high_count
        values = 2 if self._parity else 2 * max(prior.values) * (prior.n - cut) + 1
        table = values * (costs.NUMPY_CALLS / 6 + length * _BLOCK * costs.HALVES_TABLE_ENTRY)
        tally = self._kinds * (length + 1) ** (1 + noisy)
        # A sparse task's sums are copied once for each variable that it does not read.
        copies = 20 + cut / prior.sizes.stop
        seconds = (3 * prior.n + length) * costs.NUMPY_CALLS + tally * costs.MERGED_COLUMN
        seconds += listed * (2 * costs.MERGED_COLUMN + length * copies * costs.HALVES_TABLE_ENTRY)
        for size, count in lows.items():
            blocks = -(-count // _BLOCK)
            partners = high_count if len(prior.sizes) > 1 else highs[prior.sizes.start - size]
            # Without noise, the more blocks there are the sooner each runs out of tasks.
            steps = length * (2 + 1.5 * length**0.5) if noisy else 40 / blocks**0.3
            seconds += blocks * (table + partners * steps * self._step_seconds)
        memory = listed * (2 * length + 50) + 8 * tally + length * _BLOCK * (4 + values / 4)
        return Cost(seconds, memory + LIBRARY_BYTES["numba"] + LIBRARY_BYTES["flint"])


def _run_ends(group: Array) -> Array:
    """Find where each run of columns ends that are equal on the first 1, 2, … inputs."""
    ends = np.empty((min(len(group), _SORTED_INPUTS), group.shape[1]), np.uint32)
    last = np.arange(group.shape[1]) == group.shape[1] - 1
    for row, found in zip(group, ends, strict=False):
        last[:-1] |= row[:-1] != row[1:]
        stops = last.nonzero()[0] + 1
        found[:] = stops.repeat(np.diff(stops, prepend=0))
    return ends


def _aligned(rows: int) -> Array:
    """Return empty sets of a block's tasks, placed so that no vector load spans two cache lines."""
    words = np.zeros(rows * _BLOCK // 64 + 8, np.uint64)
    skip = -words.ctypes.data % 64 // 8
    return words[skip : skip - 8].reshape(rows, -1)
