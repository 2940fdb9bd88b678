"""Long integers as their residues modulo many numbers of 49 bits, and back again."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import isqrt, log2, prod
from operator import mul
from typing import Any

from bayesicl import costs
from bayesicl.engine.jobs import Job
from bayesicl.engine.totals import balanced
from bayesicl.exact import LONG
from bayesicl.progress import Progress

LANES = 8
"""How many residues one vector instruction works on."""

ROW_BYTES = 8 * LANES

_FEW = 16
_TOP = 1 << 49
_BITS_EACH = 48.99


def needed(job: Job) -> int:
    """Return how many moduli determine each number of the answer."""
    return 1 + int((job.bits + len(job.errors) * log2(max(job.odds))) / _BITS_EACH)


def seconds(moduli: int, numbers: int) -> float:
    """Estimate the time to recover these many numbers."""
    each = 2 * costs.PYTHON_STEP * moduli + costs.long_product(49 * moduli) * log2(moduli)
    return (numbers + 4) * each


def memory(moduli: int, numbers: int) -> float:
    """Bound the memory to find the moduli and recover these many numbers."""
    return moduli * (1000 + 24 * log2(moduli) + 32 * numbers)


class Basis:
    """Odd moduli just under 2^49, no two of which share a factor."""

    def __init__(self, count: int) -> None:
        self.moduli = _coprime_numbers(1 << (48 * count).bit_length())[:count]
        integer: Callable[[int], Any] = int
        if (count - 2) * _BITS_EACH >= LONG:
            from flint import fmpz as integer
        moduli = list(map(integer, self.moduli))
        self._product, self._combine = balanced(prod, moduli), _chinese_remainders(moduli, 1)

    def recover(self, rows: Any, progress: Progress) -> list[int]:
        """For each row of an array of residues, return the least natural number that has them."""
        numbers = []
        for row in rows:
            numbers.append(int(self._combine(iter(row.tolist())) % self._product))
            progress(len(numbers) / len(rows))
        return numbers


def _chinese_remainders(moduli: Sequence[Any], others: Any) -> Callable[[Iterator[int]], Any]:
    """Return a function that reads a residue for each modulus, and finds a number.

    That number times `others`, which stands for the product of all other moduli, has the residues.
    """
    if len(moduli) <= _FEW:
        product = int(prod(moduli))
        everything = product * int(others)
        weights = [product // p * pow(everything // p, -1, p) for p in map(int, moduli)]
        return lambda residues: sum(map(mul, weights, residues))
    low, high = moduli[: len(moduli) // 2], moduli[len(moduli) // 2 :]
    a, b = balanced(prod, low), balanced(prod, high)
    first = _chinese_remainders(low, others * b % a)
    second = _chinese_remainders(high, others * a % b)
    return lambda residues: first(residues) * b + second(residues) * a


_small_basis = lru_cache(maxsize=64)(Basis)


def basis_of(count: int) -> Basis:
    """Return the basis of this many moduli. Small ones are kept."""
    return _small_basis(count) if count * _BITS_EACH < LONG else Basis(count)


@lru_cache(maxsize=8)
def _coprime_numbers(span: int) -> list[int]:
    """List the numbers within `span` below 2^49 that have no factor under `span`, largest first.

    A common factor of two of them would divide their difference, which is under `span`.
    """
    import numpy as np

    prime = np.ones(span, bool)
    prime[:2] = False
    for factor in range(2, isqrt(span) + 1):
        prime[factor * factor :: factor] = False
    kept = np.ones(span, bool)
    for factor in np.flatnonzero(prime).tolist():
        kept[_TOP % factor :: factor] = False
    return list((_TOP - np.flatnonzero(kept)).tolist())
