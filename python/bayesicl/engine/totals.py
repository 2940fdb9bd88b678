"""Totals and profiles. A profile is a polynomial, and a total is its value at the two weights.

Long numbers go through FLINT, whose products take nearly linear time.
"""

from collections.abc import Sequence
from functools import partial
from math import log2, prod
from typing import Any

from bayesicl import costs
from bayesicl.engine.jobs import Weights
from bayesicl.exact import LONG
from bayesicl.interruptible import PROCESS_BYTES, interruptibly

_FEW = 32
_NONE: frozenset[str] = frozenset()
_FLINT = frozenset({"flint"})


def weigh(counts: Sequence[int], weights: Weights) -> int:
    """Σ_j counts[j]·wrong^j·right^(m − j), where m + 1 is the number of counts.

    >>> weigh([6, 2], Weights(9, 1)), weigh([2] + [0] * 9000, Weights(-1, 3))
    (56, 2)
    """
    length = (len(counts) - 1) * log2(max(map(abs, weights)))
    if length < LONG:
        return int(_by_horner(counts, *weights))
    return interruptibly(costs.long_product(length) * 4, partial(_weigh_long, counts, weights))


def _by_horner(counts: Sequence[int], right: Any, wrong: Any) -> Any:
    total, power = 0, 1
    for count in counts[:0:-1]:
        total = (total + count * power) * wrong
        power *= right
    return total + counts[0] * power


def _weigh_long(counts: Sequence[int], weights: Weights) -> int:
    from flint import fmpz

    right, wrong = map(fmpz, weights)

    def halve(some: Sequence[int]) -> Any:
        if len(some) <= 4:
            return _by_horner(some, right, wrong)
        half = len(some) // 2
        low, high = halve(some[:half]), halve(some[half:])
        return (low and low * right ** (len(some) - half)) + (high and high * wrong**half)

    return int(halve(counts))


def weighing_seconds(counts: int, bits: float) -> float:
    """The time to weigh this many counts into a total of this length."""
    return counts * costs.COUNT + costs.long_product(bits) * log2(counts + 1)


def libraries(bits: float) -> frozenset[str]:
    """What arithmetic on numbers of this length loads."""
    return _FLINT if bits >= LONG else _NONE


def working_bytes(bits: float) -> float:
    """The memory that FLINT takes to multiply or reduce numbers of this length."""
    return 3 * bits + (PROCESS_BYTES if costs.long_divisor(bits) > costs.LONGEST_STEP else 0)


def packing(bits: int) -> Weights:
    """The weights at which a total spells out the profile: a count has at most bits + 1 bits."""
    return Weights(1, 2 << bits)


def unpack(total: int, bits: int, length: int) -> list[int]:
    """The first counts of the profile whose total under `packing(bits)` is given.

    >>> unpack(weigh([6, 2], packing(3)), 3, 2)
    [6, 2]
    """
    slot = bits + 1
    if length <= _FEW:
        mask = (1 << slot) - 1
        return [total >> slot * j & mask for j in range(length)]
    half = length // 2
    low = total & (1 << slot * half) - 1
    return unpack(low, bits, half) + unpack(total >> slot * half, bits, length - half)


def multiply_profiles(profiles: Sequence[list[int]], bits: int) -> list[int]:
    """The profile of contexts on disjoint bits, of which there are this many, taken together.

    >>> multiply_profiles([[1, 1], [1, 1]], 2)
    [1, 2, 1]
    """
    if len(profiles) == 1:
        return profiles[0]
    length = sum(map(len, profiles)) - len(profiles) + 1
    if length * (bits + 1) < LONG:
        return unpack(prod([weigh(counts, packing(bits)) for counts in profiles]), bits, length)
    found = interruptibly(costs.long_product(length * bits), partial(_multiply_long, profiles))
    return found + [0] * (length - len(found))


def _multiply_long(profiles: Sequence[list[int]]) -> list[int]:
    from flint import fmpz_poly

    return list(map(int, balanced_product(list(map(fmpz_poly, profiles))).coeffs()))


def product(powers: Sequence[tuple[int, int]]) -> int:
    """The product of some bases, each raised to its exponent.

    >>> product([(2, 3), (5, 1)])
    40
    """
    length = sum([log2(base) * exponent for base, exponent in powers if base])
    if length < LONG:
        return prod([base**exponent for base, exponent in powers])
    return interruptibly(costs.long_product(length), partial(_product_long, powers))


def _product_long(powers: Sequence[tuple[int, int]]) -> int:
    from flint import fmpz

    return int(balanced_product([fmpz(base) ** exponent for base, exponent in powers]))


def balanced_product(factors: Sequence[Any]) -> Any:
    """The product of at least one factor, taken so that long ones meet only a few times."""
    if len(factors) == 1:
        return factors[0]
    half = len(factors) // 2
    return balanced_product(factors[:half]) * balanced_product(factors[half:])
