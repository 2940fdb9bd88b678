"""One term. With noise its groups are scored; without, the terms that fit are counted by size."""

from collections.abc import Iterator
from functools import lru_cache, partial, reduce
from itertools import compress
from math import comb
from operator import mul, or_

import numpy as np

from bayesicl import costs
from bayesicl.sources.suite import extents
from bayesicl.sources.suite.weights import Model, Tallied, follow
from bayesicl.sources.suite.work import Bits, Pair, Plan, Work, pack

_MOST_LISTED_LITERALS = 20
_LISTED_PER_SET = 256
"""Listing so many terms costs about as much as carrying one signed set."""
_TYPICAL_SETS = 50


def plans(model: Model, length: int) -> list[Plan]:
    """The method for a conjunction of any size, or of k variables."""
    prior = model.prior
    if model.noise:
        found = extents.expected(prior, length)
        groups = found * min(len(prior.sizes), 3)
        position = costs.SUITE_POSITION + groups * (costs.SUITE_SCORE + costs.SUITE_GROUP)
        seconds = extents.seconds(prior, length, found) + length * position
        return [Plan(seconds, extents.memory(prior, length, found), partial(_noisy, model))]
    # The negative examples leave many sets only among the literals of a long term.
    literals = round(0.3 * prior.n + 0.5 * prior.n**0.5) if len(prior.sizes) > 1 else 0
    sets = _TYPICAL_SETS + 2.0 ** min(literals, _MOST_LISTED_LITERALS) / _LISTED_PER_SET
    if literals > _MOST_LISTED_LITERALS:
        sets += extents.closed_sets(literals, round(0.7 * length), negated=False) / 3
    seconds = length * (costs.SUITE_EXAMPLE + sets * costs.SUITE_SET)
    return [Plan(seconds, _memory(sets, prior.n), partial(_noiseless, model))]


def _noisy(model: Model, X: Bits, y: Bits, work: Work) -> Iterator[Tallied]:
    terms = extents.group_terms(model.prior, X, work)
    return follow(model, terms.counts, terms.sizes, map(terms.true_on, range(len(y))), y, work)


def _noiseless(model: Model, X: Bits, y: Bits, work: Work) -> Iterator[Pair]:
    """Inclusion and exclusion: the terms that fit are a signed sum of "all within this set".

    A positive example cuts each set down to its true literals, and a negative one subtracts the
    sets so cut. Equal sets merge. Once few literals are left, it is quicker to list their terms.
    """
    prior, least = model.prior, model.prior.sizes.start
    truths = np.hstack([X, 1 - X]) if -1 in prior.values else X
    candidates = (1 << truths.shape[1]) - 1
    signs = {candidates: 1}
    hits, total = 0, _mass(model, truths.shape[1], 0)
    for t, (true, label) in enumerate(zip(pack(truths), y.tolist(), strict=True)):
        left = candidates.bit_count()
        if hits and left <= _MOST_LISTED_LITERALS and len(signs) * _LISTED_PER_SET > 1 << left:
            kept = [literal for literal in range(truths.shape[1]) if candidates >> literal & 1]
            yield from _listed(model, truths[:, kept], y, t, work)
            return
        if len(signs) > _TYPICAL_SETS:
            work.hold(_memory(2 * len(signs), prior.n))
            work.spend(len(signs) * costs.SUITE_SET)
        cut: dict[int, int] = {}
        for literals, sign in signs.items():
            literals &= true
            cut[literals] = cut.get(literals, 0) + sign
        cut = {literals: s for literals, s in cut.items() if s and literals.bit_count() >= least}
        by_count: dict[int, int] = {}
        for literals, sign in cut.items():
            count = literals.bit_count()
            by_count[count] = by_count.get(count, 0) + sign
        false, one = total, 0
        for count, sign in by_count.items():
            false -= sign * _mass(model, count, hits)
            one += sign * _mass(model, count, hits + 1)
        yield false * model.miss, one
        if label:
            signs, candidates, hits, total = cut, candidates & true, hits + 1, one
        else:
            total = false
            for literals, sign in cut.items():
                if rest := signs.pop(literals, 0) - sign:
                    signs[literals] = rest


def _listed(model: Model, truths: Bits, y: Bits, start: int, work: Work) -> Iterator[Pair]:
    """The positions from `start` on. The terms that fit are the binary digits of one integer."""
    holders, of_size = _subsets(truths.shape[1])
    sizes = [size for size in model.prior.sizes if size < len(of_size)]
    of_size = [of_size[size] for size in sizes]
    gains, hits = [model.hit(size) for size in sizes], int(y[:start].sum())
    weights = [model.prior.masses[size] * model.hit(size) ** hits for size in sizes]
    fitting = reduce(or_, of_size, 0)
    seconds = (len(sizes) + len(holders) << len(holders)) * costs.SUITE_BIT
    for t, (lacks, label) in enumerate(zip((truths == 0).tolist(), y.tolist(), strict=True)):
        false = fitting & reduce(or_, compress(holders, lacks), 0)
        true = fitting ^ false
        if t >= start and true and false:
            work.spend(seconds)
            zero = sum(map(mul, weights, [(false & terms).bit_count() for terms in of_size]))
            ones = [(true & terms).bit_count() for terms in of_size]
            yield zero * model.miss, sum(map(mul, weights, map(mul, gains, ones)))
        elif t >= start:
            yield bool(false), bool(true)
        fitting = true if label else false
        if label and t >= start:
            weights = list(map(mul, weights, gains))


@lru_cache(maxsize=_MOST_LISTED_LITERALS + 1)
def _subsets(literals: int) -> tuple[list[int], list[int]]:
    """Among the subsets of so many literals: those that hold each one, and those of each size."""
    if not literals:
        return [], [1]
    holders, of_size = _subsets(literals - 1)
    half = 1 << literals - 1
    return (
        [old | old << half for old in holders] + [(1 << half) - 1 << half],
        [same | less << half for same, less in zip([*of_size, 0], [0, *of_size], strict=True)],
    )


@lru_cache(maxsize=4096)
def _mass(model: Model, literals: int, hits: int) -> int:
    """The weight of all terms within a set of literals, which is all of them if it has over n."""
    n, masses = model.prior.n, model.prior.masses
    return sum(
        (comb(literals, s) if literals <= n else comb(n, s) << s) * masses[s] * model.hit(s) ** hits
        for s in model.prior.sizes
        if s <= literals
    )


def _memory(sets: float, n: int) -> float:
    return costs.SUITE_CACHE_BYTES + 3 * sets * (costs.SUITE_INTEGER_BYTES + n / 4)
