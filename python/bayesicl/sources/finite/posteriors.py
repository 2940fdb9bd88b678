"""The posterior over a list of hypotheses: in floats for speed, and exactly where that matters."""

import math
from fractions import Fraction
from functools import cached_property

import numpy as np

from bayesicl import costs
from bayesicl.limits import Budget
from bayesicl.sources.protocol import Array, Cost

MOST_FLOAT_STEPS = 4000
"""A step rounds each weight four times, so after this many a mean is still within 9e-13."""

_LEAST_FACTOR = 1e-100
_ADVICE = "Use fewer hypotheses or examples, or weights with fewer digits"


class Weights:
    """The prior, the noise, and the law of an input if that depends on the task."""

    def __init__(self, prior: Array, law: Array | None, noise: Fraction) -> None:
        self.prior, self.law = prior, law
        self.right, self.wrong = noise.denominator - noise.numerator, noise.numerator
        self.possible = np.flatnonzero(prior)
        self.float_prior = (prior / prior.sum()).astype(np.float64)
        self.float_error = self.wrong / self.right
        smallest = [self.float_prior[self.possible].min(), self.float_error if noise else 1]
        if law is not None:
            self.totals = law.sum(axis=1)
            self.allowed = np.ascontiguousarray(law.T != 0)
            self.float_law = np.ascontiguousarray(law.T / self.totals, np.float64)
            smallest.append(self.float_law[self.allowed].min())
        self.fit_floats = min(smallest) > _LEAST_FACTOR

    @cached_property
    def scales(self) -> Array:
        """What brings each row of the law to a common denominator."""
        return np.asarray(np.array(math.lcm(*set(self.totals)), object) // self.totals)

    @cached_property
    def _bits(self) -> tuple[int, int]:
        """Bounds on the bits of a prior weight, and on those that each input adds."""
        totals = () if self.law is None else set(self.totals)
        return self.prior.max().bit_length(), sum(total.bit_length() for total in totals)

    def exact_cost(self, steps: int, length: int) -> Cost:
        """So many steps of the exact posterior, and one mean, in a context of this length."""
        count, (start, each) = len(self.prior), self._bits
        base, noise = start + (length + 1) * each, length * (self.right.bit_length() - 1)
        update = 2 * costs.EXACT_ENTRY + costs.WEIGHT_BIT_PAIR * base * (each + 60) if each else 0
        total = costs.EXACT_ENTRY + costs.SUM_BIT * base
        level = costs.FRACTION + costs.LEVEL_BITS * (base + noise) ** 1.6
        seconds = count * (steps * update + total) + min(count, length + 1) * level
        return Cost(costs.ARRAY_STEP + seconds, count * (120 + base / 2))


class Posterior:
    """The hypotheses that are still possible, with what is needed to weigh them."""

    def __init__(self, weights: Weights, budget: Budget) -> None:
        self._weights, self._budget = weights, budget
        self.alive = weights.possible
        self._errors = np.zeros(len(self.alive), np.int64)
        # A weight is a mantissa times a power of two, so none underflows however long the context.
        self._mantissas = weights.float_prior[self.alive]
        self._exponents = np.zeros(len(self.alive), np.int64)
        self._length = 0
        # The exact weights, before noise, catch up with the inputs only when they are needed.
        self._exact = weights.prior
        self._unweighed: list[int] = []

    def see_input(self, place: int) -> None:
        """Condition on an input, which is evidence if its law depends on the task."""
        weights = self._weights
        if weights.law is not None:
            self._keep(weights.allowed[place][self.alive])
            self._multiply(weights.float_law[place][self.alive])
            self._unweighed.append(place)

    def see_label(self, labels: Array, label: bool) -> None:
        """Condition on a label, given every hypothesis's own."""
        right = labels[self.alive] == label
        self._length += 1
        if self._weights.wrong:
            self._errors = self._errors + ~right
            self._multiply(np.where(right, 1, self._weights.float_error))
        else:
            self._keep(right)

    def float_mean(self, labels: Array) -> float | None:
        """The mean of the labels, unless floats cannot vouch for it or for its side of 1/2."""
        ones = labels[self.alive]
        if (count := np.count_nonzero(ones)) in (0, len(ones)):
            return float(count > 0)
        if not self._weights.fit_floats or self._length > MOST_FLOAT_STEPS:
            return None
        masses = np.ldexp(self._mantissas, self._exponents - self._exponents.max())
        mean = float(masses[ones].sum() / masses.sum())
        return None if abs(mean - 0.5) < 1e-11 else min(max(mean, math.ulp(0)), 1 - 2**-53)

    def exact_mean(self, labels: Array) -> tuple[int, int]:
        """The mean of the labels, as a numerator and a denominator."""
        self.catch_up()
        levels, level = np.unique(self._errors, return_inverse=True)
        sums = np.zeros((len(levels), 2), object)
        np.add.at(sums, (level, labels[self.alive].view(np.uint8)), self._exact[self.alive])
        right, wrong, errors = self._weights.right, self._weights.wrong, levels.tolist()
        ones = total = 0
        for k, (against, towards) in zip(errors, sums.tolist(), strict=True):
            likelihood = wrong ** (k - errors[0]) * right ** (errors[-1] - k)
            ones, total = ones + towards * likelihood, total + (against + towards) * likelihood
        return ones, total

    def catch_up(self) -> None:
        """Bring the exact weights up to date, and charge for that and for one mean."""
        weights, alive = self._weights, self.alive
        seconds, memory = weights.exact_cost(len(self._unweighed), self._length)
        self._budget.require(seconds, memory, what="the exact posterior", advice=_ADVICE)
        self._budget.charge(seconds)
        if weights.law is not None and self._unweighed:
            self._exact = self._exact.copy()
            for place in self._unweighed:
                self._exact[alive] *= weights.law[alive, place] * weights.scales[alive]
        self._unweighed = []

    def _keep(self, kept: Array) -> None:
        if not kept.all():
            self.alive, self._errors = self.alive[kept], self._errors[kept]
            self._mantissas, self._exponents = self._mantissas[kept], self._exponents[kept]

    def _multiply(self, factors: Array) -> None:
        self._mantissas, shifts = np.frexp(self._mantissas * factors)
        self._exponents = self._exponents + shifts

    def branch(self) -> "Posterior":
        """A copy that can see more without changing this one."""
        twin = object.__new__(Posterior)
        vars(twin).update(vars(self), _unweighed=list(self._unweighed))
        return twin
