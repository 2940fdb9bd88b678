"""Three terms with noise: each planted term is set against each union of two others' extents."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from bayesicl import costs
from bayesicl.sources.protocol import Array
from bayesicl.sources.suite import extents
from bayesicl.sources.suite.weights import Model, Scales, Tallied, Tally
from bayesicl.sources.suite.work import Bits, Pair, Plan, Work, members, pack, words

_MOST_WORD_VARIABLES = 7
"""Up to here the mass of any triples, which is at most 100^n·3^n, fits in 64 bits."""


def plans(model: Model, length: int) -> list[Plan]:
    """The method with noise."""
    prior = model.prior
    found = extents.expected(prior, length)
    unions = min(found**2 / 4 + 1, 2.0 ** min(length, 500))
    seconds = extents.seconds(prior, length, found) + found**2 / 2 * costs.SUITE_SET
    for t in range(min(length, 64)):
        some = _seconds(prior.n, min(found, 2.0 ** (t + 1)), min(unions, 2.0 ** (t + 1)), t)
        seconds += some + unions * costs.SUITE_SET
    seconds += max(length - 64, 0) * _seconds(prior.n, found, unions, length // 2 + 32)
    memory = extents.memory(prior, length, found) + _memory(found, unions, length)
    return [Plan(seconds, memory, partial(_noisy, model))]


def _seconds(n: int, planted: float, unions: float, t: int) -> float:
    slowness = 1 if n <= _MOST_WORD_VARIABLES else costs.SUITE_OBJECT_FACTOR
    each = costs.SUITE_TRIPLE * (slowness + t / 200)
    return planted * (costs.SUITE_POSITION + unions * each)


def _memory(groups: float, unions: float, length: int) -> float:
    entries = groups * min(2 * length, unions)
    return 3 * unions * (costs.SUITE_INTEGER_BYTES + length / 4) + entries * costs.SUITE_GROUP_BYTES


def _noisy(model: Model, X: Bits, y: Bits, work: Work) -> Iterator["_Triples"]:
    terms = extents.group_terms(model.prior, X, work)
    sets = [int.from_bytes(column.tobytes(), "little") for column in terms.extents.T]
    groups = list(zip(sets, terms.sizes.tolist(), terms.counts.tolist(), strict=True))
    masses: Counter[int] = Counter()
    for extent, size, count in groups:
        masses[extent] += count * model.prior.masses[size]
    work.expect(len(masses) ** 2 / 2 * costs.SUITE_SET)
    singles, unions = list(masses.items()), dict[int, int]()
    for index, (extent, mass) in enumerate(singles):
        work.spend(index * costs.SUITE_SET)
        work.hold(_memory(len(groups), len(unions) + index, len(y)))
        unions[extent] = unions.get(extent, 0) + mass * mass
        for other, other_mass in singles[:index]:
            unions[extent | other] = unions.get(extent | other, 0) + 2 * mass * other_mass
    scales, (labels,) = Scales(model, len(y), work), pack(y[None])
    for t in range(len(y)):
        yield _Triples(model, scales, groups, unions, labels, t, work)


@dataclass(frozen=True)
class _Triples:
    """Position t. A group is the extent, the size and the number of some planted terms."""

    model: Model
    scales: Scales
    groups: list[tuple[int, int, int]]
    unions: dict[int, int]
    labels: int
    t: int
    work: Work

    def rough(self) -> tuple[float, float] | None:
        return Tallied(self.scales, self._tally()).rough()

    def exact(self) -> Pair:
        return Tallied(self.scales, self._tally()).exact()

    def _tally(self) -> Tally:
        n, t = self.model.prior.n, self.t
        earlier, seen = (1 << t) - 1, (2 << t) - 1
        merged: dict[int, int] = {}
        for union, mass in self.unions.items():
            merged[union & seen] = merged.get(union & seen, 0) + mass
        self.work.spend(len(self.unions) * costs.SUITE_SET)
        masses = np.array(list(merged.values()), np.int64 if n <= _MOST_WORD_VARIABLES else object)
        wrong = words([(union ^ self.labels) & earlier for union in merged], t + 1)
        true = np.array([union >> t for union in merged], np.uint32)
        by_errors: dict[int, tuple[Array, Array]] = {}
        parts = []
        for extent, size, count in self.groups:
            if (planted := extent & earlier) not in by_errors:
                self.work.spend(_seconds(n, 1, len(masses), t))
                # Where the planted term is true, the other two make no difference.
                counted = members(wrong & ~words([planted], t + 1))
                sums = np.zeros(2 * t + 2, masses.dtype)
                np.add.at(sums, 2 * counted + true, masses)
                by_errors[planted] = (places := sums.nonzero()[0]), sums[places]
            places, sums = by_errors[planted]
            errors = places // 2 + (planted & ~self.labels).bit_count()
            sizes, hits = np.full((len(places), 2), (size, (extent & seen).bit_count())).T
            parts.append((sums * count, sizes, hits, errors, (places | extent >> t & 1) & 1))
        return Tally(*map(np.concatenate, zip(*parts, strict=True)))
