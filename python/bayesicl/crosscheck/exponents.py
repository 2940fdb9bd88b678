"""Compares the exponents in the running times with values built from Lean's logarithm.

Lean cannot evaluate these definitions, since they take a square root. Their squares need only
logarithms, so each square is bounded here from Lean's enclosures, with none of `spec`'s code.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from bayesicl import spec
from bayesicl.crosscheck.mirrors import MIRRORS, PRECISION, enclosed
from bayesicl.lean.oracle import ask
from bayesicl.steps.comparison import Comparison, at
from bayesicl.steps.instance import Instance


def _log2(lower: Fraction | int, upper: Fraction | int) -> tuple[Fraction, Fraction]:
    below, above = (ask("log2", x=Fraction(x), precision=PRECISION) for x in (lower, upper))
    return below.lower, above.upper


def _compare(exponent: str, i: Instance) -> Iterator[Comparison]:
    """Compare the exponent that has this name in Lean, at two sizes."""
    for size in (i.bits, 5 + i.seed % 1000):
        n = max(size, 2)
        if exponent == "noiselessExponent":
            value = spec.noiseless_exponent(size)
            n = max(size, 4)
            least, most = _log2(*_log2(n, n))
        elif exponent == "noisyExponent":
            value = spec.noisy_exponent(size)
            least = most = Fraction(1)
        else:
            value = spec.width_exponent(i.task.locality, size)
            least = most = Fraction(i.task.locality << i.task.locality)
        # Each exponent is n / √(log n) times a factor, which lies from `least` to `most`.
        lower, upper = _log2(n, n)
        squares = spec.Enclosure((n * least) ** 2 / upper, (n * most) ** 2 / lower)
        square = spec.Enclosure.of(value * abs(value))
        yield from enclosed("Python, squared", square, squares, at(size=size))


for _exponent in ("noiselessExponent", "noisyExponent", "widthExponent"):
    MIRRORS[_exponent] = partial(_compare, _exponent)
