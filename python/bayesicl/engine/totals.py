"""Turns profiles into totals and back. A total is a polynomial in the odds, with the profile as
its coefficients.

Long numbers go through FLINT, whose products take nearly linear time.
"""

from collections.abc import Sequence
from functools import partial
from math import log2, prod
from typing import Any

from bayesicl import costs
from bayesicl.engine.jobs import Job, Odds
from bayesicl.exact import LONG
from bayesicl.interruptible import LONGEST_WAIT, PROCESS_BYTES, interruptibly
from bayesicl.limits import NO_LIBRARIES, Budget

_FEW = 32
FLINT = frozenset({"flint"})


def weigh(counts: Sequence[int], odds: Odds) -> int:
    """Return Σ_j counts[j]·wrong^j·right^(m − j), where m + 1 is the number of counts.

    >>> weigh([6, 2], Odds(9, 1)), weigh([2] + [0] * 9000, Odds(-1, 3))
    (56, 2)
    """
    length = (len(counts) - 1) * log2(max(map(abs, odds)))
    if length < LONG:
        return int(_by_horner(counts, *odds))
    return interruptibly(costs.long_product(length) * 4, partial(_weigh_long, counts, odds))


def _by_horner(counts: Sequence[int], right: Any, wrong: Any) -> Any:
    total, power = 0, 1
    for count in counts[:0:-1]:
        total = (total + count * power) * wrong
        power *= right
    return total + counts[0] * power


def _weigh_long(counts: Sequence[int], odds: Odds) -> int:
    from flint import fmpz

    right, wrong = map(fmpz, odds)

    def halve(some: Sequence[int]) -> Any:
        if len(some) <= 4:
            return _by_horner(some, right, wrong)
        half = len(some) // 2
        low, high = halve(some[:half]), halve(some[half:])
        return (low and low * right ** (len(some) - half)) + (high and high * wrong**half)

    return int(halve(counts))


def weighing_seconds(job: Job) -> float:
    """Estimate the time to weigh a profile into each number of the job's answer."""
    counts = len(job.errors) + 1
    each = counts * costs.PYTHON_STEP + costs.long_product(job.output_bits) * log2(counts)
    return job.outputs * each


def libraries(bits: float) -> frozenset[str]:
    """Return what arithmetic on numbers of this length loads."""
    return FLINT if bits >= LONG else NO_LIBRARIES


def working_bytes(bits: float) -> float:
    """Bound the memory that FLINT takes to multiply or reduce numbers of this length."""
    return 3 * bits + (PROCESS_BYTES if costs.long_divisor(bits) > LONGEST_WAIT else 0)


def reserve(budget: Budget, memory: float, bits: float) -> None:
    """Charge the memory of an answer, and that of arithmetic on its numbers of this length."""
    what, advice = "an exact answer this long", "Use fewer bits or examples"
    budget.charge(
        0, memory + working_bytes(bits), libraries=libraries(bits), what=what, advice=advice
    )


def packing(bits: int) -> Odds:
    """Return the odds at which a total has the profile as its digits, of bits + 1 bits each."""
    return Odds(1, 2 << bits)


def unpack(total: int, bits: int, length: int) -> list[int]:
    """Read the first `length` counts of a profile from its total under `packing(bits)`.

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
    """Combine the profiles of contexts that share no bit, and that read `bits` bits in all.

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
    """Multiply some bases, each raised to its exponent.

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
    """Multiply one or more factors in a balanced tree, so that long ones meet only a few times."""
    if len(factors) == 1:
        return factors[0]
    half = len(factors) // 2
    return balanced_product(factors[:half]) * balanced_product(factors[half:])
