"""Long integers as their residues modulo many numbers of 49 bits, and back again."""

from collections.abc import Sequence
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
        self._levels: list[list[Any]] = [self.moduli]
        if (count - 2) * _BITS_EACH >= LONG:
            from flint import fmpz

            self._levels = [list(map(fmpz, self.moduli))]
        # A tree of products. Going down it gives, for each modulus, the product of all the others.
        while len(level := self._levels[-1]) > 1:
            pairs = zip(level[::2], level[1::2], strict=False)
            self._levels.append([a * b for a, b in pairs] + level[len(level) & ~1 :])
        others = [1]
        for level in self._levels[-2::-1]:
            others = [
                others[j // 2] % own * (level[j ^ 1] % own if j ^ 1 < len(level) else 1) % own
                for j, own in enumerate(level)
            ]
        self._inverses = [pow(int(c), -1, p) for c, p in zip(others, self.moduli, strict=True)]

    def recover(self, rows: Sequence[Sequence[int]], progress: Progress) -> list[int]:
        """For each row of residues, the least natural number that has them."""
        numbers = []
        for row in rows:
            terms = zip(row, self._inverses, self.moduli, strict=True)
            values = [residue * inverse % modulus for residue, inverse, modulus in terms]
            for level in self._levels[:-1]:
                values = [
                    values[j] * level[j + 1] + values[j + 1] * level[j]
                    for j in range(0, len(level) - 1, 2)
                ] + values[len(level) & ~1 :]
            numbers.append(int(values[0] % self._levels[-1][0]))
            progress(len(numbers) / len(rows))
        return numbers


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
