"""Polynomials held in long integers, and what arithmetic on long integers costs."""

from collections.abc import Sequence
from math import prod

from bayesicl.engine.jobs import Weights

_SHORT = 32


def weigh(counts: Sequence[int], weights: Weights) -> int:
    """Σ_j counts[j]·wrong^j·right^(m − j), where m + 1 is the number of counts.

    >>> weigh([6, 2], Weights(9, 1))
    56
    """
    right, wrong = weights
    if len(counts) > _SHORT:
        half = len(counts) // 2
        low, high = weigh(counts[:half], weights), weigh(counts[half:], weights)
        return _times_power(low, right, len(counts) - half) + _times_power(high, wrong, half)
    total, power = 0, 1
    for count in reversed(counts):
        total = total * wrong + count * power
        power *= right
    return total


def _times_power(value: int, base: int, exponent: int) -> int:
    if base.bit_count() == 1:
        return value << (base.bit_length() - 1) * exponent
    return value and value * base**exponent


def packing(bits: int) -> Weights:
    """The weights at which a total spells out the profile: a count has at most bits + 1 bits."""
    return Weights(1, 2 << bits)


def unpack(total: int, bits: int, length: int) -> list[int]:
    """The first counts of the profile whose total under `packing(bits)` is given.

    >>> unpack(weigh([6, 2], packing(3)), 3, 2)
    [6, 2]
    """
    slot = bits + 1
    if length <= _SHORT:
        mask = (1 << slot) - 1
        return [total >> slot * j & mask for j in range(length)]
    half = length // 2
    low = total & (1 << slot * half) - 1
    return unpack(low, bits, half) + unpack(total >> slot * half, bits, length - half)


def multiply_profiles(profiles: Sequence[list[int]]) -> list[int]:
    """The profile of contexts on disjoint bits, taken together.

    >>> multiply_profiles([[1, 1], [1, 1]])
    [1, 2, 1]
    """
    if len(profiles) <= 1:
        return profiles[0] if profiles else [1]
    half = len(profiles) // 2
    left, right = multiply_profiles(profiles[:half]), multiply_profiles(profiles[half:])
    bits = (sum(left) * sum(right)).bit_length()
    total = weigh(left, packing(bits)) * weigh(right, packing(bits))
    return unpack(total, bits, len(left) + len(right) - 1)


def product(numbers: Sequence[int]) -> int:
    """The product, taken in a balanced tree so that many long factors stay cheap."""
    if len(numbers) <= _SHORT:
        return prod(numbers)
    half = len(numbers) // 2
    return product(numbers[:half]) * product(numbers[half:])


def product_seconds(bits: float) -> float:
    """The time for Python to make a product of this length from two halves."""
    return float(4e-8 + 4e-9 * (bits / 30) ** 1.585)


def fraction_seconds(bits: float) -> float:
    """The time to put a fraction with terms of this length in lowest terms."""
    return 2e-6 + 2e-9 * (bits / 30) ** 2


def integer_bytes(bits: float) -> float:
    """The memory of a Python integer of this length, and of a reference to it."""
    return 56 + bits / 7
