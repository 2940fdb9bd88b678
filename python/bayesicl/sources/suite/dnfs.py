"""Methods for three terms. The first is planted: by symmetry, that is as good as a random one."""

from collections import deque
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from bayesicl.costs import PYTHON_STEP, integer_bytes
from bayesicl.limits import Budget
from bayesicl.sources import costs
from bayesicl.sources.bitsets import membership, merge, pack, words
from bayesicl.sources.filter.episode import HIT, Block, Filter, filter_cost
from bayesicl.sources.filter.weighting import Masses
from bayesicl.sources.protocol import Array, Cost, rounded
from bayesicl.sources.rounding import NEAR_A_TIE
from bayesicl.sources.suite.methods import HARD_EXAMPLES, FilterMethod, Method, mean_of
from bayesicl.sources.suite.terms import Terms, expected_groups, group_terms, grouping_cost
from bayesicl.sources.suite.triples import weigh_triples

_MOST_FLOAT_VARIABLES = 100
_MOST_WORD_VARIABLES = 7
"""Up to here the mass of any triples of terms, which is at most 100^n·3^n, fits in 64 bits."""
_NEGLIGIBLE = 2.0**-900


class NoisyDnf(FilterMethod):
    """With noise, the filter weighs each group of planted terms with each union of two others."""

    def cost(self, length: int) -> Cost:
        groups = expected_groups(self.prior, length)
        sets = min(groups, 2.0 ** min(length, 500))
        count = groups * min(sets**2 / 4 + 1, 2.0 ** min(length, 500))
        counting = PYTHON_STEP * (0.2 if self.prior.n <= _MOST_WORD_VARIABLES else 3)
        listing = Cost(count * counting, self._pairs_memory(sets, length))
        return grouping_cost(self.prior, length).plus(listing).plus(filter_cost(count, length))

    def filter(self, X: Array, y: Array, budget: Budget) -> Filter:
        counts, sizes, sets = group_terms(self.prior, X, budget)
        dtype = np.int64 if self.prior.n <= _MOST_WORD_VARIABLES else object
        singles, masses = merge(sets, (counts * self.model.weighting.prior[sizes]).astype(dtype))
        memory = self._pairs_memory(len(masses), len(X))
        budget.require(memory=memory, what="pairing the terms", advice=HARD_EXAMPLES)
        pairs = (singles[:, :, None] | singles[:, None, :]).reshape(len(singles), -1)
        unions, masses = merge(pairs, np.outer(masses, masses).ravel())

        def block(part: slice) -> Block:
            group, union = np.divmod(np.arange(part.start, part.stop), len(masses))
            marks = (HIT + 1) * membership(sets.take(group, 1), len(X))
            marks |= membership(unions.take(union, 1), len(X))
            return Block(marks, sizes[group], counts[group] * masses[union])

        return Filter(self.model.weighting, len(counts) * len(masses), block, len(X), y, budget)

    def _pairs_memory(self, sets: float, length: int) -> float:
        return sets**2 * (100 + length / 2 + 2 * self.prior.n)


class _Position(NamedTuple):
    """The groups of terms that no example has ruled out, their hits, and their value at the query.

    `needs` has two sets of inputs, on each of which some term must be true: the positive examples,
    and those together with the query.
    """

    terms: Terms
    hits: Array
    true: Array
    needs: Array


class CoveringTerms(Method):
    """Without noise, no term is true on a negative example, and one is on each positive one."""

    spread = 3

    def cost(self, length: int) -> Cost:
        # The exponent is fitted to drawn episodes, of which half are within a factor of two.
        position = expected_groups(self.prior, length) ** 0.7 * costs.COVER_GROUP
        covering = Cost(length * (30 * costs.NUMPY_CALLS + position), 0)
        return grouping_cost(self.prior, length).plus(covering)

    def means(self, X: Array, y: Array, budget: Budget) -> Array:
        p = np.full(len(y), np.nan)
        seen = dict[int, int]()
        positions = zip(pack(X), y.tolist(), self._positions(X, y, budget), strict=True)
        for t, (x, label, position) in enumerate(positions):
            budget.progress(t / len(y))
            p[t] = seen[x] if x in seen else self._mean(position, budget)
            seen[x] = label
            if p[t] == 1 - label:
                break
        return p

    def last_masses(self, X: Array, y: Array, budget: Budget) -> Masses:
        last = deque(self._positions(X, y, budget), maxlen=1).pop()
        return self._masses(last, budget, exact=True)

    def _positions(self, X: Array, y: Array, budget: Budget) -> Iterator[_Position]:
        terms = group_terms(self.prior, X, budget)
        positives = 0
        hits = np.zeros_like(terms.sizes)
        for t, label in enumerate(y.tolist()):
            true = terms.sets[t // 64] & 1 << t % 64 != 0
            hits = hits + true
            yield _Position(terms, hits, true, words([positives, positives | 1 << t], t + 1))
            if label:
                positives |= 1 << t
            else:
                terms = Terms(*(part.compress(~true, -1) for part in terms))
                hits = hits[~true]

    def _mean(self, position: _Position, budget: Budget) -> float:
        if self.prior.n <= _MOST_FLOAT_VARIABLES:
            zero, one = self._masses(position, budget, exact=False)
            total = zero + one
            # The planted terms that were rounded up from next to nothing must not be all that fits.
            if total > 1e-240 * 300.0**self.prior.n and abs(one / total - 0.5) > NEAR_A_TIE:
                p = Fraction(one) / (Fraction(zero) + Fraction(one))
                return rounded(*p.as_integer_ratio())
        return mean_of(self._masses(position, budget, exact=True))

    def _masses(self, position: _Position, budget: Budget, exact: bool) -> tuple[Any, Any]:
        (counts, sizes, sets), hits, true, needs = position
        weighting = self.model.weighting
        kinds = len(self.prior.masses)
        codes, groups = np.unique(hits * kinds + sizes, return_inverse=True)
        most_hits = int(hits.max(initial=0))
        dtype = object if exact else float
        planted = weighting.of_hits(codes % kinds, codes // kinds, most_hits)
        planted *= weighting.prior[codes % kinds]
        largest = planted.max(initial=1)
        if exact:
            budget.require(
                memory=4 * len(counts) * integer_bytes(largest.bit_length()), advice=HARD_EXAMPLES
            )
        else:
            planted = np.maximum((planted / largest).astype(float), _NEGLIGIBLE)
        weights = np.stack([planted[groups], weighting.prior.astype(dtype)[sizes]])
        weights *= counts.astype(dtype)
        sets = sets[: len(needs)]
        return (
            weigh_triples(sets[:, ~true], weights[:, ~true], needs[:, :1], budget),
            weigh_triples(sets, weights, needs[:, 1:], budget),
        )
