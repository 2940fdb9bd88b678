"""Long integers as their residues modulo many numbers of 49 bits, and back again."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import isqrt, log2
from typing import Any

from bayesicl import costs
from bayesicl.engine.jobs import Job
from bayesicl.exact import LONG
from bayesicl.progress import Progress

LANES = 8
"""How many residues one vector instruction works on."""

ROW_BYTES = 8 * LANES

_TOP = 1 << 49
_BITS_EACH = 48.99


def needed(job: Job) -> int:
    """Return how many moduli determine each number of the answer."""
    return 1 + int((job.bits + len(job.errors) * log2(max(job.odds))) / _BITS_EACH)


def seconds(moduli: int, numbers: int) -> float:
    """Estimate the time to recover these many numbers."""
    each = 5 * costs.PYTHON_STEP * moduli + costs.long_product(49 * moduli) * log2(moduli)
    return (numbers + 4) * each


def memory(moduli: int, numbers: int) -> float:
    """Bound the memory to find the moduli and recover these many numbers."""
    return moduli * (1000 + 24 * log2(moduli) + 64 * numbers)


class Basis:
    """Odd moduli just under 2^49, no two of which share a factor."""

    def __init__(self, count: int) -> None:
        self.moduli = _coprime_numbers(1 << (48 * count).bit_length())[:count]
        integer: Callable[[int], Any] = int
        if (count - 2) * _BITS_EACH >= LONG:
            from flint import fmpz as integer
        self._product, self._combine = _chinese_remainders(list(map(integer, self.moduli)))

    def recover(self, rows: Sequence[Sequence[int]], progress: Progress) -> list[int]:
        """For each row of residues, return the least natural number that has them."""
        numbers = []
        for row in rows:
            numbers.append(int(self._combine(iter(row)) % self._product))
            progress(len(numbers) / len(rows))
        return numbers


def _chinese_remainders(moduli: Sequence[Any]) -> tuple[Any, Callable[[Iterator[int]], Any]]:
    """Return the moduli's product, and a function that reads residues and finds their number."""
    if len(moduli) == 1:
        return moduli[0], next
    half = len(moduli) // 2
    (a, modulo_a), (b, modulo_b) = map(_chinese_remainders, (moduli[:half], moduli[half:]))
    inverse = pow(a, -1, b)

    def combine(residues: Iterator[int]) -> Any:
        low = modulo_a(residues)
        return low + a * ((modulo_b(residues) - low) * inverse % b)

    return a * b, combine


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
