"""Long integers as their residues modulo many numbers of 50 bits, and back again."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil, isqrt, log2

import numpy as np
from numpy.typing import NDArray

from bayesicl.engine import integers
from bayesicl.engine.plans import Meter
from bayesicl.engine.threads import Stop, share_out

LANES = 8
"""How many residues one vector instruction works on."""

_TOP = 1 << 50
_BITS_EACH = 49.99
_PAIR_SECONDS = 1e-9
_FEW = 64


def needed(bits: int) -> int:
    """How many moduli determine a number of this many bits."""
    return ceil(bits / _BITS_EACH)


def seconds(moduli: int, numbers: int) -> float:
    """The time to recover these many numbers."""
    each = 5e-7 * moduli + 5 * integers.product_seconds(50 * moduli)
    return 6e-6 * moduli + _PAIR_SECONDS * moduli**2 + (numbers + 1) * each


def memory(moduli: int, numbers: int) -> float:
    """The memory to find the moduli and recover these many numbers."""
    return moduli * (1000 + 8 * log2(moduli) + 24 * numbers) + 200 * max(moduli, 1 << 14)


class Basis:
    """Odd moduli just under 2^50, no two of which share a factor."""

    def __init__(self, count: int) -> None:
        span = 1 << (48 * count).bit_length()
        self.moduli: list[int] = _coprime_numbers(span)[:count].tolist()
        assert len(self.moduli) == count

    def reduce(self, value: int) -> list[int]:
        """The residues of a number."""
        return [value % modulus for modulus in self.moduli]

    def recover(self, residues: NDArray[np.int64], halvings: int, meter: Meter) -> list[int]:
        """For each row, the least natural number that has these residues once doubled so often."""
        moduli = np.array(self.moduli, object)
        cofactors = zip(self._cofactors(meter), self.moduli, strict=True)
        inverses = np.array([pow(c << halvings, -1, modulus) for c, modulus in cofactors], object)
        products = [moduli]
        while len(level := products[-1]) > 1:
            products.append(_merge(level, level[:-1:2] * level[1::2]))
        numbers: list[int] = []
        rows = max(1, (1 << 14) // len(moduli))
        for first in range(0, len(residues), rows):
            values = (residues[first : first + rows].astype(object) * inverses % moduli).T
            for level in products[:-1]:
                left, right = level[:-1:2, None], level[1::2, None]
                values = _merge(values, values[:-1:2] * right + values[1::2] * left)
            numbers += (values[0] % products[-1]).tolist()
            meter(len(numbers) / len(residues))
        return numbers

    def _cofactors(self, meter: Meter) -> list[int]:
        """For each modulus, the product of all the others, modulo it."""
        count = len(self.moduli)
        if count <= _FEW:
            whole = integers.product(self.moduli)
            return [whole // modulus % modulus for modulus in self.moduli]
        from bayesicl.engine.kernels.modular import cofactors

        groups = ceil(count / LANES)
        padded = np.resize(np.array(self.moduli, np.float64), groups * LANES)

        def start(stop: Stop) -> tuple[Callable[[int, int], None], NDArray[np.float64]]:
            found = np.empty_like(padded)
            return lambda first, last: cofactors(padded, count, first, last, found), found

        time = _PAIR_SECONDS * count**2
        (found,) = share_out(start, groups, 1, time, lambda _: meter(0), bool(cofactors.overloads))
        return list(found[:count].astype(np.int64).tolist())


def _merge(level: NDArray[np.object_], pairs: NDArray[np.object_]) -> NDArray[np.object_]:
    """The next level of a tree: the merged pairs, and the last item if it had no partner."""
    return np.concatenate((pairs, level[-1:])) if len(level) % 2 else pairs


@lru_cache(maxsize=8)
def _coprime_numbers(span: int) -> NDArray[np.int64]:
    """The numbers within `span` below 2^50 that have no factor under `span`, from the top down.

    A common factor of two of them would divide their difference, which is under `span`.
    """
    prime = np.ones(span, bool)
    prime[:2] = False
    for factor in range(2, isqrt(span) + 1):
        prime[factor * factor :: factor] = False
    kept = np.ones(span, bool)
    for factor in np.flatnonzero(prime).tolist():
        kept[_TOP % factor :: factor] = False
    return _TOP - np.flatnonzero(kept)
