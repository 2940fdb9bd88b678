"""Methods that suit parities alone."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, reduce
from itertools import compress
from operator import xor

import numpy as np

from bayesicl.costs import PYTHON_STEP
from bayesicl.engine.gf2 import LinearSystem
from bayesicl.limits import Budget
from bayesicl.sources import costs
from bayesicl.sources.bitsets import pack, unpack
from bayesicl.sources.filter.weighting import Masses
from bayesicl.sources.protocol import Array, Cost
from bayesicl.sources.suite.halves import Halves
from bayesicl.sources.suite.methods import Method, whole_masses
from bayesicl.sources.suite.priors import Independent

MOST_SPARSE_WEIGHTS = 10**7
"""`SparseParities` serves where the number of tasks times n is at most this."""
_SPARE_RELATIONS = 2
"""Drawn inputs seldom fall further than this short of the full rank."""


def any_subset(n: int) -> Independent:
    """Return the uniform prior on the parities of n variables."""
    return Independent(n, (1,), 1, 1)


class Elimination(Method):
    """Without noise, a label is known if its input is a sum of earlier ones, and else is a coin."""

    def cost(self, length: int) -> Cost:
        n = self.prior.n
        return Cost(length * (1 + min(n, length) / 16) * PYTHON_STEP, n * (n + length))

    def means(self, X: Array, y: Array, budget: Budget) -> Array:
        # An equation has the label in its lowest digit, and the input above that.
        system = LinearSystem()
        n = self.prior.n
        p = np.full(len(y), 0.5)
        for t, (x, label) in enumerate(zip(pack(X), y.tolist(), strict=True)):
            if (rest := system.add(2 * x + label)) <= 1:
                p[t] = rest ^ label
            elif len(system.rows) == n:
                # The task is now known, and gives all the later labels at once.
                w = 1
                for digit in range(1, n + 1):
                    w |= ((system.rows[digit + 1] & w).bit_count() & 1) << digit
                p[t + 1 :] = X[t + 1 :].dot(unpack([w >> 1], n)[0]) & 1
                break
        return p

    def last_masses(self, X: Array, y: Array, budget: Budget) -> Masses:
        # Each float is the nearest to a ratio of small counts, which can be recovered from it.
        p = self.means(X, y, budget)
        if (p == 1 - y)[:-1].any():
            return 0, 0
        one, total = Fraction(p[-1]).limit_denominator(MOST_SPARSE_WEIGHTS).as_integer_ratio()
        return total - one, one


class SparseParities(Elimination):
    """Without noise, keeps the set of parities of k variables that fit, as bits of one integer."""

    @cached_property
    def _readers(self) -> list[int]:
        """For each variable, the tasks that read it."""
        return pack(self.prior.tasks().T)

    def cost(self, length: int) -> Cost:
        weights = self.prior.n * self.prior.count
        return Cost(length * (PYTHON_STEP + weights * costs.WEIGHT_ENTRY / 2), 3 * weights)

    def means(self, X: Array, y: Array, budget: Budget) -> Array:
        count = self.prior.count
        p = np.full(len(y), np.nan)
        fitting = (1 << count) - 1
        for t, label in enumerate(y.tolist()):
            if count == 1:
                p[t:] = X[t:].dot([fitting & some != 0 for some in self._readers]) & 1
            if count <= 1:
                break
            odd = fitting & reduce(xor, compress(self._readers, X[t].tobytes()), 0)
            p[t] = (ones := odd.bit_count()) / count
            fitting, count = (odd, ones) if label else (fitting ^ odd, count - ones)
        return p


class Relations(Method):
    """With noise, sums over the *relations*: the sets of examples whose inputs add up to 0.

    By MacWilliams's identity, the likelihood of the examples is in proportion to the sum over the
    relations of ±(1 − 2η)^size, with the sign of the sum of their labels. Those that end at example
    t are one such plus any sum of earlier ones. So they are again the parities of a task, whose
    errors are the members of the relation, and whose error on one last input is its sign.
    """

    def cost(self, length: int) -> Cost:
        relations = min(max(length - self.prior.n, 0) + _SPARE_RELATIONS, length)
        seconds, memory = self._parities(relations - 1).cost(length)
        each = Cost(2 * seconds + 30 * relations * costs.NUMPY_CALLS, memory)
        return each.plus(Elimination(self.model).cost(length))

    def masses(self, X: Array, y: Array, budget: Budget) -> Iterator[Masses]:
        from flint import fmpq, fmpz_poly

        # Below its variables, a form has a digit for each example that has been added into it.
        system = LinearSystem(len(y))
        forms = [system.add(x << len(y) | 1 << t) for t, x in enumerate(pack(X))]
        relations = unpack([form for form in forms if not form >> len(y)], len(y)).T
        if relations.shape[1] > len(system.rows):
            # These inputs span few dimensions, so there are fewer tasks than relations.
            spanning = X[:, [length - len(y) - 1 for length in system.rows]]
            yield from self._parities(len(system.rows)).masses(spanning, y, budget)
            return
        signs = (y @ relations & 1)[None]
        bias = fmpq(*(1 - 2 * self.model.noise).as_integer_ratio())
        total = fmpq(1)
        found = 0
        for t, (form, label) in enumerate(zip(forms, y, strict=True)):
            lean = fmpq(0)
            if not form >> len(y):
                table = np.vstack([relations[:t], signs])[:, : found + 1]
                with budget.part(t / len(y), 1 / len(y)):
                    (counts,) = self._parities(found).count(table[:, :-1], table[:, -1], budget)
                # The tasks that move from e errors to e + 1 are all that those with at most e lose.
                wrong = (counts[t] - counts[t + 1]).cumsum()
                lean = fmpz_poly((counts[t] - 2 * wrong).tolist())(bias)
                found = found + 1
            # The signs include this example's label, so `lean` is towards that label.
            right, wrong = whole_masses(total + lean, total - lean)
            yield (wrong, right) if label else (right, wrong)
            total += bias * lean

    def _parities(self, n: int) -> Halves:
        return Halves(replace(self.model, prior=any_subset(n)), parity=True)
