"""Methods for one term of many variables: a conjunction, or a disjunction as its dual."""

from dataclasses import replace
from functools import lru_cache, partial
from math import comb

import numpy as np

from bayesicl.costs import PYTHON_STEP
from bayesicl.engine.native import KERNELS
from bayesicl.limits import Budget
from bayesicl.sources.bitsets import membership, pack, unpack
from bayesicl.sources.filter.episode import HIT, Block, Filter, filter_cost
from bayesicl.sources.filter.lists import LinearTasks, TaskList
from bayesicl.sources.filter.weighting import Masses, Weighting
from bayesicl.sources.protocol import Array, Cost
from bayesicl.sources.suite import terms
from bayesicl.sources.suite.methods import HARD_EXAMPLES, FilterMethod, Method, Model, mean_of

_MOST_LISTED_LITERALS = 20
# The filter takes over when that is quicker. These are ratios of times: it weighs 2 terms while one
# set passes one example, an example costs as much as 10 sets, and its start as much as 1,000 terms.
_TERMS_PER_SET, _SETS_PER_EXAMPLE, _FILTER_START = 2, 10, 1000
_TYPICAL_SETS = 50
_PEAK = 8
"""Few drawn episodes ever hold more than this many times their mean number of sets."""


def list_terms(tasks: Array, weighting: Weighting, dual: bool = False) -> TaskList:
    """List tasks that are one term each, or a row of terms of which the first is planted."""
    rows = np.moveaxis(tasks.reshape(len(tasks), -1, tasks.shape[-1]), 1, 0)
    linear = [LinearTasks(weights, (weights > 0).sum(axis=1) - 1) for weights in rows]
    return TaskList(weighting, np.count_nonzero(rows[0], axis=1), partial(_marks, linear, dual))


def _marks(linear: list[LinearTasks], dual: bool, X: Array, tasks: slice) -> Array:
    marks, *others = [term(X ^ dual, tasks) for term in linear]
    marks *= HIT + 1
    for true in others:
        marks |= true
    return marks ^ 1 if dual else marks


class GroupedTerms(FilterMethod):
    """With noise, the filter weighs the groups of terms that are true on the same inputs."""

    def cost(self, length: int) -> Cost:
        groups = terms.expected_groups(self.prior, length)
        return terms.grouping_cost(self.prior, length).plus(filter_cost(groups, length))

    def filter(self, X: Array, y: Array, budget: Budget) -> Filter:
        counts, sizes, sets = terms.group_terms(self.prior, X, budget)

        def block(part: slice) -> Block:
            return Block((HIT + 1) * membership(sets[:, part], len(X)), sizes[part], counts[part])

        return Filter(self.model.weighting, len(counts), block, len(X), y, budget)


class SignedSets(Method):
    """Without noise, the terms that fit are counted by inclusion and exclusion.

    Write T(L) for all the terms that use only literals in the set L. The terms that fit are a sum
    of such T(L), with signs. A positive example replaces each L by its literals that are true on
    the input, and a negative one subtracts the sum so changed. Equal sets merge. Once few literals
    are left, the filter takes over, with all their terms.
    """

    spread = 3

    def cost(self, length: int) -> Cost:
        # The negative examples leave many sets only among the literals of a long term.
        n = self.prior.n
        literals = round(0.3 * n + 0.5 * n**0.5) if len(self.prior.sizes) > 1 else 0
        sets = _TYPICAL_SETS + 2.0 ** min(literals, _MOST_LISTED_LITERALS) / 2048
        if literals > _MOST_LISTED_LITERALS:
            sets += terms.expected_truth_sets(literals, round(0.7 * length), negated=False) / 3
        return Cost(length * sets * PYTHON_STEP, _memory(_PEAK * sets, n))

    def means(self, X: Array, y: Array, budget: Budget) -> Array:
        masses, rest = self._count(X, y, budget)
        p = np.empty(len(y)) if rest is None else rest.means()
        p[: len(masses)] = list(map(mean_of, masses))
        return p

    def last_masses(self, X: Array, y: Array, budget: Budget) -> Masses:
        masses, rest = self._count(X, y, budget)
        return masses[-1] if rest is None else rest.masses([len(y) - 1])[0]

    def _count(self, X: Array, y: Array, budget: Budget) -> tuple[list[Masses], Filter | None]:
        """Return the masses at the first positions, and the filter for the others if any."""
        model, least = self.model, self.prior.sizes.start
        truths = np.hstack([X, 1 - X]) if -1 in self.prior.values else X
        candidates = (1 << truths.shape[1]) - 1
        miss = model.weighting.totals[0]
        signs = {candidates: 1}
        hits = 0
        total = _Within(model, 0)[truths.shape[1]]
        masses: list[Masses] = []
        for true, label in zip(pack(truths), y.tolist(), strict=True):
            ahead = (len(signs) + _SETS_PER_EXAMPLE) * (len(y) - len(masses)) * _TERMS_PER_SET
            left = candidates.bit_count()
            quicker = _FILTER_START + 2**left < ahead and least < left <= _MOST_LISTED_LITERALS
            if hits and quicker and budget.allows(libraries=KERNELS):
                chosen = truths.compress(unpack([candidates], truths.shape[1])[0], axis=1)
                return masses, _terms_within(model, left).filter(chosen, y, budget)
            if len(signs) > _TYPICAL_SETS:
                seconds = len(signs) * PYTHON_STEP
                memory = _memory(2 * len(signs), len(X.T))
                budget.require(seconds, memory, what="counting the terms", advice=HARD_EXAMPLES)
                budget.charge(seconds)
                budget.progress(len(masses) / len(y))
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
            false, one, before, after = total, 0, _Within(model, hits), _Within(model, hits + 1)
            for count, sign in by_count.items():
                false -= sign * before[count]
                one += sign * after[count]
            masses.append((false * miss, one))
            signs = kept
            total = one if label else false
            if label:
                candidates &= true
                hits += 1
        return masses, None


@lru_cache(maxsize=_MOST_LISTED_LITERALS)
def _terms_within(model: Model, literals: int) -> TaskList:
    """List the terms within so many literals, each of which serves as a variable."""
    within = replace(model, prior=replace(model.prior, n=literals, values=(1,)))
    return list_terms(within.prior.tasks(), within.weighting)


@lru_cache(maxsize=128)
class _Within(dict[int, int]):
    """Maps a number of literals to the total weight of the terms that use only those literals.

    The only key above n is 2n, for every variable and its negation, and no term has both.
    """

    def __init__(self, model: Model, hits: int) -> None:
        self._n, self._sizes = model.prior.n, model.prior.sizes
        sizes = np.array(self._sizes)
        weighting = model.weighting
        self._weights = weighting.prior[sizes] * weighting.of_hits(sizes, np.array(hits), hits)

    def __missing__(self, literals: int) -> int:
        self[literals] = total = sum(
            weight * (comb(literals, size) if literals <= self._n else comb(self._n, size) << size)
            for size, weight in zip(self._sizes, self._weights, strict=True)
        )
        return total


def _memory(sets: float, n: int) -> float:
    return 2e7 + 3 * sets * (100 + n / 4)
