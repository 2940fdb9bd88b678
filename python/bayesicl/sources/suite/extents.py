"""Groups the terms by their extent: the set of an episode's inputs on which a term is true.

A term is a conjunction of literals. There are 3^n terms, but most are true on few inputs, so there
are only some hundred thousand extents for 70 inputs of 28 variables.
"""

from functools import lru_cache
from itertools import islice
from math import comb, log2
from typing import NamedTuple

import numpy as np

from bayesicl import costs
from bayesicl.sources.protocol import Array
from bayesicl.sources.suite.priors import Prior
from bayesicl.sources.suite.work import Bits, Work, amount, pack, to_bytes

_CHUNK = 1 << 13
_LARGEST_EXTENT_SUMMED = 48


class Terms(NamedTuple):
    """Groups of terms: how many there are of one size and one extent.

    Bit t mod 8 of `extents[t // 8]` says which groups are true on input t.
    """

    counts: Array
    sizes: Array
    extents: Array

    def true_on(self, t: int) -> Array:
        """Which groups are true on input t."""
        found: Array = self.extents[t // 8] & 1 << t % 8 != 0
        return found


def group_terms(prior: Prior, X: Bits, work: Work) -> Terms:
    """All the terms that the prior can give, grouped by their extent in these inputs."""
    limbs, terms = _limbs(prior), prior.sizes.stop
    width, everything = 64 * limbs, (1 << len(X)) - 1
    largest, negated = (1 << width * terms) - 1, -1 in prior.values
    # The counts by size are the coefficients of a polynomial, packed into one integer.
    groups = {everything: 1}
    for column in pack(X.T):
        work.hold(memory(prior, len(X), len(groups)))
        before = iter(groups.copy().items())
        while chunk := list(islice(before, _CHUNK)):
            work.spend(len(chunk) * _step_seconds(prior, len(X)))
            work.hold(memory(prior, len(X), len(groups) + 2 * len(chunk)))
            for extent, polynomial in chunk:
                if longer := polynomial << width & largest:
                    inside = extent & column
                    groups[inside] = groups.get(inside, 0) + longer
                    if negated:
                        outside = extent ^ inside
                        groups[outside] = groups.get(outside, 0) + longer
    parts = []
    found = iter(groups.items())
    while chunk := list(islice(found, _CHUNK)):
        work.spend(len(chunk) * _step_seconds(prior, len(X)))
        extents, polynomials = zip(*chunk, strict=True)
        digits = to_bytes(polynomials, 8 * limbs * terms).view("<u8").reshape(-1, terms, limbs)
        rows, sizes = np.nonzero(digits[:, prior.sizes.start :].any(axis=2))
        sizes += prior.sizes.start
        counts = digits[rows, sizes, 0].astype(np.int64 if limbs == 1 else object)
        for limb in range(1, limbs):
            counts += digits[rows, sizes, limb].astype(object) << 64 * limb
        parts.append((counts, sizes, to_bytes(extents, (len(X) + 7) // 8)[rows].T))
    return Terms(*(np.concatenate(part, axis=-1) for part in zip(*parts, strict=True)))


@lru_cache(maxsize=16)
def _limbs(prior: Prior) -> int:
    """How many 64-bit words a count of terms of one size needs, with a digit spared for a sign."""
    most = max(comb(prior.n, s) * len(prior.values) ** s for s in range(prior.sizes.stop))
    return int(most).bit_length() // 64 + 1


def _step_seconds(prior: Prior, length: int) -> float:
    return costs.SUITE_EXTENT * (1 + _limbs(prior) * prior.sizes.stop / 100 + length / 3000)


def seconds(prior: Prior, length: int, extents: float) -> float:
    """What `group_terms` takes to find so many extents. Their number grows with each variable."""
    return extents * (2 + prior.n / 6) * _step_seconds(prior, length)


def memory(prior: Prior, length: int, extents: float) -> float:
    """The most bytes that `group_terms` holds, and then those who score its groups."""
    digits = 8 * _limbs(prior) * min(prior.sizes.stop, 8 + prior.n / 3)
    return extents * (costs.SUITE_EXTENT_BYTES + digits + length / 2) + _CHUNK * 24 * digits


def expected(prior: Prior, length: int) -> float:
    """About how many extents `group_terms` finds in drawn inputs."""
    terms = sum(comb(prior.n, s) * len(prior.values) ** s for s in range(prior.sizes.stop))
    return min(amount(terms), closed_sets(prior.n, length, -1 in prior.values))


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
