"""The numbers that weigh a task, as integers and in the kernel's floats."""

import math
from collections import defaultdict, deque
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, partial
from typing import Any, TypeAlias

import numpy as np

from bayesicl.costs import long_divisor, long_product
from bayesicl.interruptible import interruptibly
from bayesicl.limits import Budget
from bayesicl.sources.protocol import Array

Masses: TypeAlias = tuple[int, int]
"""The posterior masses of the labels 0 and 1 before noise, up to a common factor."""

Tally: TypeAlias = Mapping[tuple[int, int, int], int]
"""Maps (entry of `totals`, errors, label) to the weight of such tasks, with the noise left out."""

EXACT = "the exact posterior"
USE_FLOATS = (
    "Use fewer tasks or examples, or in place of predict use predictive, which gives floats"
)

_PRECISION = 120
_MOST_ORDERS = 900
"""Single floats serve while weights stay within 2^±this. Their error is then below 3e-13."""


@dataclass(frozen=True, eq=False)
class Weighting:
    """The prior, the noise, and the law of an input where that depends on the task.

    Tasks come in kinds, and all of one kind have the same numbers. `prior[kind]` is in proportion
    to the probability of one such task, and `law[place, kind] / totals[kind]` to that of the input
    number `place`. The arrays hold Python's integers.

    With `planted`, the law has a single row. It applies only to the inputs that a task could have
    planted, which are its *hits*, and any other input has the factor 1.
    """

    prior: Array
    noise: Fraction
    totals: Array
    law: Array | None = None
    planted: bool = False

    def floats(self, length: float) -> tuple[Array, ...]:
        """Return the prior, the law and the factor for an error, as the kernel takes them.

        They are single floats if no weight can leave the floats' range in `length` examples.
        """
        prior, *factors = self._orders
        return self._single if prior + length * sum(factors) < _MOST_ORDERS else self._triple

    @cached_property
    def _triple(self) -> tuple[Array, ...]:
        law = np.empty((0, len(self.prior))) if self.law is None else self.law
        odds = self.noise / (1 - self.noise)
        return (
            split(self.prior, 1),
            split(law, self.totals).swapaxes(0, 1).copy(),
            split([odds.numerator], odds.denominator),
        )

    @cached_property
    def _single(self) -> tuple[Array, ...]:
        return tuple(a[..., :1, :] * 2 ** a[..., 2:, :] for a in self._triple)

    @cached_property
    def _orders(self) -> list[float]:
        """By how many powers of two the prior, the law and the noise differ from 1, at most."""
        exponents = (a[..., 2, :] for a in self._triple)
        return [1 + float(abs(e[e > -math.inf]).max(initial=-1)) for e in exponents]

    def of_hits(self, kinds: Array, hits: Array, length: int) -> Array:
        """Return the chance of `length` inputs with so many hits, up to a common factor."""
        assert self.law is not None
        found: Array = self.law[0, kinds] ** hits * self.totals[kinds] ** (length - hits)
        return found


def split(numerators: Any, denominators: Any) -> Array:
    """Return the ratios of integers as (high + low)·2^exponent, along a new first axis.

    >>> split(3, 16).tolist()
    [0.75, 0.0, -2.0]
    """

    @cache
    def parts(numerator: int, denominator: int) -> tuple[float, float, float]:
        if not numerator:
            return 0, 0, -math.inf
        shift = numerator.bit_length() - denominator.bit_length() - _PRECISION
        digits = (numerator << max(-shift, 0)) // (denominator << max(shift, 0))
        high, exponent = math.frexp(digits)
        return high, math.ldexp(digits - int(float(digits)), -exponent), exponent + shift

    return np.array(np.frompyfunc(parts, 2, 3)(numerators, denominators), float)


def exact_masses(tally: Tally, noise: Fraction, length: int, budget: Budget) -> Masses:
    """Add up a tally after `length` inputs. Both masses are 0 if it is empty."""
    if not tally:
        return 0, 0
    totals, levels, _ = map(set, zip(*tally, strict=True))
    noise_bits = (max(levels) - min(levels)) * noise.denominator.bit_length()
    seconds = len(tally) * long_product(noise_bits)
    budget.charge(seconds + long_divisor(noise_bits), what=EXACT, advice=USE_FLOATS)
    longest = long_product(noise_bits + length * sum(map(int.bit_length, totals)))
    return interruptibly(longest, partial(_add_up, tally, noise, length, min(levels), max(levels)))


def _add_up(tally: Tally, noise: Fraction, length: int, least: int, most: int) -> Masses:
    from flint import fmpz

    wrong = fmpz(noise.numerator)
    right = fmpz(noise.denominator - noise.numerator)
    sums: dict[int, list[Any]] = defaultdict(lambda: [0, 0])
    for (total, errors, label), weight in tally.items():
        sums[total][label] += weight * wrong ** (errors - least) * right ** (most - errors)
    # The fractions are added in a balanced tree, so that long numbers meet only a few times.
    parts = deque((*pair, fmpz(total) ** length) for total, pair in sums.items())
    while len(parts) > 1:
        (zero, one, below) = parts.popleft()
        (other_zero, other_one, other_below) = parts.popleft()
        zero = zero * other_below + other_zero * below
        one = one * other_below + other_one * below
        parts.append((zero, one, below * other_below))
    zero, one, _ = parts.pop()
    return int(zero), int(one)
