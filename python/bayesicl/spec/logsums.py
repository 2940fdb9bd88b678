"""Exact arithmetic on sums of logarithms, so that no comparison needs a tolerance.

Intervals tell two different numbers apart, but can never show that two are equal. So equality is
decided by clearing the logarithms, and what is not equal is evaluated until the intervals part.
"""

import functools
import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from bayesicl.arguments import whole_number
from bayesicl.spec.intervals import DEFAULT_PRECISION, Enclosure, Interval, interval_of
from bayesicl.spec.validation import rational


@functools.total_ordering
class LogNumber(ABC):
    """A real number that compares exactly with a rational."""

    @abstractmethod
    def interval(self, precision: int = DEFAULT_PRECISION) -> Interval:
        """An mpmath interval that holds the number, computed with this many bits."""

    @abstractmethod
    def _sign_above(self, other: "Fraction | int | LogNumber") -> int:
        """The sign of this number minus the other."""

    def enclosure(self, precision: int = DEFAULT_PRECISION) -> Enclosure:
        """Rational bounds that agree in this many leading bits, however much cancels."""
        if self == 0:
            return Enclosure(Fraction(0), Fraction(0))
        working = 2 * precision
        while True:
            interval = self.interval(working)
            if 0 not in interval:
                bounds = Enclosure.of(interval)
                if (bounds.upper - bounds.lower) * 2**precision <= abs(bounds.lower):
                    return bounds
            working *= 2

    def __float__(self) -> float:
        bounds = self.enclosure()
        return float((bounds.lower + bounds.upper) / 2)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Fraction | int | LogNumber):
            return NotImplemented
        return self._sign_above(other) == 0

    def __lt__(self, other: "Fraction | int | LogNumber") -> bool:
        return self._sign_above(other) < 0


class LogSum(LogNumber):
    """Σ c·log₂ n over pairs (n, c) of a positive integer and a rational. A rational c is (2, c).

    >>> LogSum([(15, 2)]) == LogSum([(9, 1), (25, 1)]), 1 + LogSum([(3, 1)]) < Fraction(13, 5)
    (True, True)
    """

    def __init__(self, terms: Iterable[tuple[int, Fraction | int]] = ()) -> None:
        merged: dict[int, Fraction] = defaultdict(Fraction)
        for n, coefficient in terms:
            merged[whole_number("n", n, least=1)] += rational("coefficient", coefficient)
        self.terms = {n: c for n, c in merged.items() if n != 1 and c}

    @staticmethod
    def of(x: "Fraction | int | LogSum") -> "LogSum":
        """The same number, as a sum of logarithms."""
        return x if isinstance(x, LogSum) else LogSum([(2, x)])

    @staticmethod
    def total(parts: "Iterable[LogSum]") -> "LogSum":
        """The sum of many, in time linear in their terms."""
        return LogSum(term for part in parts for term in part.terms.items())

    def __repr__(self) -> str:
        return f"LogSum({list(self.terms.items())})"

    def __add__(self, other: "Fraction | int | LogSum") -> "LogSum":
        return LogSum.total([self, LogSum.of(other)])

    def __mul__(self, factor: Fraction | int) -> "LogSum":
        factor = rational("factor", factor)
        return LogSum((n, factor * c) for n, c in self.terms.items())

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> "LogSum":
        return self * -1

    def __sub__(self, other: "Fraction | int | LogSum") -> "LogSum":
        return self + -other

    def __rsub__(self, other: Fraction | int) -> "LogSum":
        return -self + other

    def __truediv__(self, divisor: Fraction | int) -> "LogSum":
        return self * (1 / rational("divisor", divisor))

    def __rtruediv__(self, numerator: Fraction | int) -> "LogQuotient":
        return LogQuotient(LogSum.of(numerator), self)

    def interval(self, precision: int = DEFAULT_PRECISION) -> Interval:
        terms = (interval_of(c, precision) * _log2(n, precision) for n, c in self.terms.items())
        return sum(terms, interval_of(0, precision))

    def _sign_above(self, other: "Fraction | int | LogNumber") -> int:
        if isinstance(other, Fraction | int | LogSum):
            return (self - other).sign()
        return -other._sign_above(self)

    def sign(self) -> int:
        """−1, 0 or 1, exactly."""
        precision = DEFAULT_PRECISION
        while 0 in (interval := self.interval(precision)):
            if precision == DEFAULT_PRECISION and self._is_zero():
                return 0
            precision *= 2
        return 1 if interval > 0 else -1

    def _is_zero(self) -> bool:
        """Whether Π n^c = 1: over pairwise coprime n, that is so only if no term is left."""
        coprime: dict[int, Fraction] = {}
        pending = list(self.terms.items())
        while pending:
            n, c = pending.pop()
            if n == 1 or c == 0:
                continue
            other = next((k for k in coprime if math.gcd(n, k) > 1), None)
            if other is None:
                coprime[n] = c
            else:
                shared, d = math.gcd(n, other), coprime.pop(other)
                pending += [(n // shared, c), (other // shared, d), (shared, c + d)]
        return not coprime


class LogQuotient(LogNumber):
    """A quotient of two sums of logarithms, such as the bound (1 − 2η)N/(1 − H(η)).

    It compares with rationals, and with quotients whose denominator is a rational multiple of its
    own. Any other comparison would need a product of logarithms, and raises `TypeError`.

    >>> Fraction(5, 8) < 1 / LogSum([(3, 1)]) < Fraction(2, 3)
    True
    """

    def __init__(self, numerator: LogSum, denominator: LogSum) -> None:
        sign = denominator.sign()
        if sign == 0:
            raise ZeroDivisionError("the denominator is 0")
        self.numerator = numerator * sign
        self.denominator = denominator * sign

    def __repr__(self) -> str:
        return f"LogQuotient({self.numerator}, {self.denominator})"

    def __add__(self, other: Fraction | int) -> "LogQuotient":
        return LogQuotient(self.numerator + other * self.denominator, self.denominator)

    def __mul__(self, factor: Fraction | int) -> "LogQuotient":
        return LogQuotient(self.numerator * factor, self.denominator)

    __radd__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, divisor: Fraction | int) -> "LogQuotient":
        return self * (1 / rational("divisor", divisor))

    def interval(self, precision: int = DEFAULT_PRECISION) -> Interval:
        while 0 in (denominator := self.denominator.interval(precision)):
            precision *= 2
        return self.numerator.interval(precision) / denominator

    def _sign_above(self, other: "Fraction | int | LogNumber") -> int:
        if isinstance(other, Fraction | int):
            return (self.numerator - other * self.denominator).sign()
        if isinstance(other, LogQuotient):
            n, c = next(iter(self.denominator.terms.items()))
            scale = other.denominator.terms.get(n, 0) / c
            if other.denominator == scale * self.denominator:
                return (scale * self.numerator - other.numerator).sign()
        raise TypeError("this comparison would need a product of logarithms")


@functools.lru_cache(maxsize=4096)
def _log2(n: int, precision: int) -> Interval:
    x = interval_of(n, precision)
    return x.ctx.log(x) / x.ctx.log(2)
