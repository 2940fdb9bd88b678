"""Groups the terms by their extent: the set of an episode's inputs on which a term is true.

A term is a conjunction of literals. There are 3^n terms, but most are true on few inputs, so there
are only some hundred thousand extents for 70 inputs of 28 variables.
"""

from functools import lru_cache
from math import comb, log2
from typing import NamedTuple

import numpy as np

from bayesicl import costs
from bayesicl.sources.protocol import Array
from bayesicl.sources.suite.priors import Prior
from bayesicl.sources.suite.weights import runs
from bayesicl.sources.suite.work import Bits, Work, amount, pack, words

_LARGEST_EXTENT_SUMMED = 48


class Terms(NamedTuple):
    """Groups of terms: how many there are, of one size and one extent.

    Bit t mod 64 of `extents[t // 64]` says which groups are true on input t.
    """

    counts: Array
    sizes: Array
    extents: Array

    def true_on(self, t: int) -> Array:
        """Which groups are true on input t."""
        found: Array = self.extents[t // 64] & 1 << t % 64 != 0
        return found

    def only(self, chosen: Array) -> "Terms":
        """The groups at these places."""
        return Terms(*(part.take(chosen, axis=-1) for part in self))


def group_terms(prior: Prior, X: Bits, work: Work) -> Terms:
    """All the terms that the prior can give, grouped by their extent in these inputs."""
    everything, *columns = pack(np.vstack([np.ones(len(X), np.uint8), X.T]))
    terms = Terms(
        np.ones(1, np.int64 if _fits_a_word(prior) else object),
        np.zeros(1, np.int16),
        words([everything], len(X)),
    )
    for variables, column in enumerate(columns, 1):
        work.hold(memory(prior, len(X), len(terms.counts)))
        work.spend(len(terms.counts) * _step_seconds(prior, len(X)))
        literals = [column if value > 0 else everything ^ column for value in prior.values]
        short = terms.only((terms.sizes < prior.sizes[-1]).nonzero()[0])
        # Terms that can no longer reach the least size are left out.
        parts = [terms.only((terms.sizes >= prior.sizes[0] - prior.n + variables).nonzero()[0])]
        for true in words(literals, len(X)).T:
            parts.append(Terms(short.counts, short.sizes + 1, short.extents & true[:, None]))
        terms = Terms(*(np.concatenate(part, axis=-1) for part in zip(*parts, strict=True)))
        del short, parts
        order, starts = runs([*terms.extents, terms.sizes])
        counts = np.add.reduceat(terms.counts.take(order), starts)
        terms = terms.only(order[starts])._replace(counts=counts)
    return terms


def _fits_a_word(prior: Prior) -> bool:
    return _count_terms(prior) < 1 << 63


@lru_cache(maxsize=64)
def _count_terms(prior: Prior) -> int:
    """How many terms `group_terms` goes through at most."""
    spare = prior.n - prior.sizes[0]
    return sum(
        comb(min(prior.n, spare + size), size) * len(prior.values) ** size
        for size in range(prior.sizes.stop)
    )


def _step_seconds(prior: Prior, length: int) -> float:
    """What one variable takes for each group."""
    return costs.SUITE_EXTENT * (1 + length / 400) * (1 if _fits_a_word(prior) else 3)


def seconds(prior: Prior, length: int, groups: float) -> float:
    """What `group_terms` takes to find so many groups. Their number grows with each variable."""
    steps = prior.n * costs.SUITE_POSITION * (3 + length / 100)
    return steps + groups * (1 + prior.n / 6) * _step_seconds(prior, length)


def memory(prior: Prior, length: int, groups: float) -> float:
    """The most bytes that `group_terms` holds for so many groups, and then those who score them."""
    counts = 0 if _fits_a_word(prior) else costs.SUITE_INTEGER_BYTES + prior.n / 2
    return groups * (costs.SUITE_EXTENT_BYTES + counts + length)


def expected(prior: Prior, length: int) -> float:
    """About how many groups `group_terms` finds in drawn inputs."""
    extents = closed_sets(prior.n, length, -1 in prior.values)
    # The terms of one extent have about as many sizes as its inputs have literals in common.
    sizes = min(prior.sizes.stop, 1.5 + 4 * prior.n / length)
    return min(amount(_count_terms(prior)), extents * sizes)


def closed_sets(n: int, length: int, negated: bool) -> float:
    """The expected number of extents in uniform inputs, with or without negated literals.

    A set of j inputs that have c literals in common is an extent if each other input lacks one.
    """
    common = np.arange(n + 1)
    ways = np.array([log2(comb(n, c)) for c in common.tolist()])
    total = 1.0
    for j in range(1, min(length, _LARGEST_EXTENT_SUMMED) + 1):
        shared = min(2.0 ** (negated - j), 1 - 1e-9)
        chances = ways + common * log2(shared) + (n - common) * np.log1p(-shared) / np.log(2)
        closed = (length - j) * np.log2(np.maximum(1 - 0.5**common, 1e-300))
        total += float(np.exp2(log2(comb(length, j)) + chances + closed).sum())
    # Larger extents are those of short terms, each of which has its own.
    short = range(min(n, int(log2(max(length / _LARGEST_EXTENT_SUMMED, 1)))) + 1)
    return total + sum(amount(comb(n, s) << s * negated) for s in short)
