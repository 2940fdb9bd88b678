"""One term. With noise its groups are scored; without, the terms that fit are counted by size."""

from collections.abc import Iterator
from functools import lru_cache, partial, reduce
from itertools import compress
from math import comb
from operator import mul, or_, sub

import numpy as np

from bayesicl import costs
from bayesicl.sources.protocol import Array
from bayesicl.sources.suite import extents
from bayesicl.sources.suite.weights import Model, Tallied, follow
from bayesicl.sources.suite.work import Bits, Masses, Plan, Work, pack

_MOST_LISTED_LITERALS = 20
_FEW_LITERALS = 11
_LISTED_PER_SET = 512
"""Listing so many terms costs about as much as carrying one signed set."""
_TYPICAL_SETS = 50
_PEAK = 8
"""Few drawn episodes ever hold more than this many times their mean number of sets."""


def plans(model: Model, length: int) -> list[Plan]:
    """The method for a conjunction of any size, or of k variables."""
    prior = model.prior
    if model.noise:
        groups = extents.expected(prior, length)
        position = costs.SUITE_POSITION + groups * (costs.SUITE_SCORE + costs.SUITE_GROUP)
        seconds = extents.seconds(prior, length, groups) + length * position
        return [Plan(seconds, extents.memory(prior, length, groups), partial(_noisy, model))]
    # The negative examples leave many sets only among the literals of a long term.
    literals = round(0.3 * prior.n + 0.5 * prior.n**0.5) if len(prior.sizes) > 1 else 0
    sets = _TYPICAL_SETS + 2.0 ** min(literals, _MOST_LISTED_LITERALS) / _LISTED_PER_SET
    if literals > _MOST_LISTED_LITERALS:
        sets += extents.closed_sets(literals, round(0.7 * length), negated=False) / 3
    seconds = length * (costs.SUITE_EXAMPLE + sets * costs.SUITE_SET)
    return [Plan(seconds, _memory(_PEAK * sets, prior.n), partial(_noiseless, model), spread=3)]


def _noisy(model: Model, X: Bits, y: Bits, work: Work) -> Iterator[Tallied]:
    terms = extents.group_terms(model.prior, X, work)
    return follow(model, terms.counts, terms.sizes, map(terms.true_on, range(len(y))), y, work)


def _noiseless(model: Model, X: Bits, y: Bits, work: Work) -> Iterator[Masses]:
    """Inclusion and exclusion: the terms that fit are a signed sum of "all within this set".

    A positive example cuts each set down to its true literals, and a negative one subtracts the
    sets so cut. Equal sets merge. Once few literals are left, it is quicker to list their terms.
    """
    prior, least = model.prior, model.prior.sizes.start
    truths = np.hstack([X, 1 - X]) if -1 in prior.values else X
    candidates = (1 << truths.shape[1]) - 1
    signs, labels = {candidates: 1}, y.tolist()
    hits, total = 0, _within(model, 0)[truths.shape[1]]
    rows = pack(truths)
    for t, (true, label) in enumerate(zip(rows, labels, strict=True)):
        left = candidates.bit_count()
        if hits and left <= _MOST_LISTED_LITERALS and len(signs) * _LISTED_PER_SET > 1 << left:
            yield from _listed(model, truths, labels, t, work)
            return
        if len(signs) > _TYPICAL_SETS:
            work.hold(_memory(2 * len(signs), prior.n))
            work.spend(len(signs) * costs.SUITE_SET)
        cut: dict[int, int] = {}
        for literals, sign in signs.items():
            literals &= true
            cut[literals] = cut.get(literals, 0) + sign
        by_count: dict[int, int] = {}
        kept = {} if label else signs
        for literals, sign in cut.items():
            if sign and (count := literals.bit_count()) >= least:
                by_count[count] = by_count.get(count, 0) + sign
                if label:
                    kept[literals] = sign
                elif rest := kept.pop(literals, 0) - sign:
                    kept[literals] = rest
        false, one, before, after = total, 0, _within(model, hits), _within(model, hits + 1)
        for count, sign in by_count.items():
            false -= sign * before[count]
            one += sign * after[count]
        yield false * model.miss, one
        signs, total = kept, one if label else false
        if label:
            candidates, hits = candidates & true, hits + 1


def _listed(model: Model, truths: Bits, y: list[int], start: int, work: Work) -> Iterator[Masses]:
    """The positions from `start` on. The terms that fit are the binary digits of one integer."""
    truths = truths.compress(truths[:start].compress(y[:start], axis=0).all(axis=0), axis=1)
    literals, least = truths.shape[1], model.prior.sizes.start
    holders, of_size, starts, size = _subsets(literals)
    fitting = reduce(or_, of_size[least : model.prior.sizes.stop], 0)
    lacks, hits, stale = (truths == 0).tolist(), sum(y[:start]), 0
    for t in range(start):
        if not y[t]:
            fitting &= reduce(or_, compress(holders, lacks[t]), 0)

    def by_size(terms: int) -> list[int]:
        words = np.bitwise_count(np.frombuffer(terms.to_bytes(size, "little"), np.uint64))
        counts: list[int] = np.add.reduceat(words, starts, dtype=int).tolist()
        return counts[least:]

    counts = by_size(fitting)
    for t, label in enumerate(y[start:], start):
        if sum(counts) == 1:
            term = [fitting & some != 0 for some in holders]
            yield np.asarray(truths[t:, term].all(axis=1))
            return
        false = fitting & reduce(or_, compress(holders, lacks[t]), 0)
        if true := false and fitting ^ false:
            work.spend(costs.SUITE_EXAMPLE + size * 8 * literals * costs.SUITE_BIT)
            ones = by_size(true)
            zeros = list(map(sub, counts, ones))
            zero = sum(map(mul, zeros, _within(model, hits).weights)) * model.miss
            yield zero, sum(map(mul, ones, _within(model, hits + 1).weights))
            fitting, counts = (true, ones) if label else (false, zeros)
            # Each literal that is ruled out halves the list, if it is made again.
            stale += label and sum(lacks[t])
            if stale > 1 and literals > _FEW_LITERALS:
                yield from _listed(model, truths, y, t + 1, work)
                return
        else:
            yield (1, 0) if false else (0, 1)
        hits += label


@lru_cache(maxsize=_MOST_LISTED_LITERALS + 1)
def _subsets(literals: int) -> tuple[list[int], list[int], Array, int]:
    """The subsets of so many literals as binary digits, in whole 64-bit words for each size.

    Gives those that hold each literal, those of each size, each size's first word, and the bytes.
    """
    subsets = np.arange(1 << literals, dtype=np.int32)
    sizes = np.bitwise_count(subsets)
    groups = [subsets[sizes == size] for size in range(literals + 1)]
    starts = np.cumsum([0] + [-(-len(group) // 64) for group in groups])
    padded = np.concatenate([np.pad(group, (0, -len(group) % 64)) for group in groups])
    holders = [pack((padded & 1 << literal != 0)[None])[0] for literal in range(literals)]
    firsts = (64 * starts).tolist()
    of_size = [(1 << len(group)) - 1 << at for group, at in zip(groups, firsts, strict=False)]
    return holders, of_size, starts[:-1], len(padded) // 8


class _Within(dict[int, int]):
    """The weight of all terms within a set of so many literals. Over n stands for all terms."""

    def __init__(self, model: Model, hits: int) -> None:
        self._n, self._sizes, masses = model.prior.n, model.prior.sizes, model.prior.masses
        self.weights = [masses[size] * model.hit(size) ** hits for size in self._sizes]

    def __missing__(self, literals: int) -> int:
        self[literals] = total = sum(
            weight * (comb(literals, size) if literals <= self._n else comb(self._n, size) << size)
            for size, weight in zip(self._sizes, self.weights, strict=True)
        )
        return total


_within = lru_cache(maxsize=128)(_Within)


def _memory(sets: float, n: int) -> float:
    return costs.SUITE_CACHE_BYTES + 3 * sets * (costs.SUITE_INTEGER_BYTES + n / 4)
