"""Tasks whose label is a function of a sum with one term for each variable, and lists of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from math import comb

import numpy as np

from bayesicl import costs
from bayesicl.sources.protocol import Array
from bayesicl.sources.suite.priors import Subset
from bayesicl.sources.suite.weights import Model, Tallied, follow
from bayesicl.sources.suite.work import Bits, Plan, Work, amount

CHUNK = 1 << 22
"""About how many sums are listed at once."""


@dataclass(frozen=True)
class Sums:
    """A class of tasks. Each adds one of `offsets` to its sum, all with the same probability.

    With `parity` the label is the sum of w·x modulo 2. Otherwise it is 1 if the sum of w·(2x − 1)
    is positive.
    """

    model: Model
    parity: bool = False
    offsets: tuple[int, ...] = (0,)

    def features(self, X: Bits) -> Array:
        """What the weights multiply."""
        return X.astype(np.int8) if self.parity else 2 * X.astype(np.int8) - 1

    def label(self, sums: Array) -> Array:
        """The clean labels, from sums of any integer type."""
        return (sums & 1) != 0 if self.parity else sums > 0

    @property
    def sized(self) -> bool:
        """Whether the prior tells sizes apart. If it does not, every task counts as of size 0."""
        prior = self.model.prior
        return isinstance(prior, Subset) or prior.absent != prior.each

    def counts(self, variables: int, offsets: int = 1) -> dict[int, int]:
        """How many ways a task can choose so many weights and an offset, by their size."""
        prior = self.model.prior
        if not self.sized:
            return {0: (1 + len(prior.values)) ** variables * offsets}
        return {
            size: comb(variables, size) * len(prior.values) ** size * offsets
            for size in self._sizes(variables)
        }

    def rows(self, features: Array, offsets: tuple[int, ...]) -> Iterator[Array]:
        """For each row of features, the sum of every choice of weights for them, by rising size."""
        step = max(1, CHUNK // sum(self.counts(features.shape[1], len(offsets)).values()))
        for start in range(0, len(features), step):
            chunk = features[start : start + step]
            groups = {0: np.tile(np.array(offsets, np.int8), (len(chunk), 1))}
            for variables, column in enumerate(chunk.T[:, :, None], 1):
                terms = [value * column for value in self.model.prior.values]
                groups = {
                    size: np.hstack(
                        ([groups[size]] if size in groups else [])
                        + [groups[size - 1] + term for term in terms if size - 1 in groups]
                    )
                    for size in self._sizes(variables)
                }
            yield from np.hstack(list(groups.values()))

    def listing_seconds(self, variables: int, count: float) -> float:
        """What `rows` takes for each row. Few of many variables are copied many times over."""
        copies = 2 + variables / (self._sizes(variables).stop or 1)
        return count * copies * costs.SUITE_SUM

    def _sizes(self, variables: int) -> range:
        prior = self.model.prior
        least = max(0, prior.sizes.start - (prior.n - variables))
        return range(least, min(variables + 1, prior.sizes.stop))


def plan(tasks: Sums, length: int) -> Plan:
    """List every task, and keep the score of each."""
    prior = tasks.model.prior
    count = amount(prior.count * len(tasks.offsets))
    weighing = count * (costs.SUITE_SCORE + (costs.SUITE_GROUP if tasks.model.noise else 0))
    position = costs.SUITE_POSITION + tasks.listing_seconds(prior.n, count) + weighing
    seconds = length * position + 3 * count * costs.SUITE_GROUP
    return Plan(seconds, count * costs.SUITE_GROUP_BYTES + 4 * CHUNK, partial(_listed, tasks))


def _listed(tasks: Sums, X: Bits, y: Bits, work: Work) -> Iterator[Tallied]:
    counts = tasks.counts(tasks.model.prior.n, len(tasks.offsets))
    sizes = np.repeat(list(counts), list(counts.values()))
    labelled = map(tasks.label, tasks.rows(tasks.features(X), tasks.offsets))
    return follow(tasks.model, np.ones_like(sizes), sizes, labelled, y, work)
