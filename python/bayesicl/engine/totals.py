"""Turns profiles into totals and back. A total is a polynomial in the odds, with the profile as
its coefficients.

Long numbers go through FLINT, whose products take nearly linear time.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress, count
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
    return _compute(partial(_weigh, counts, odds), length)


def _weigh(counts: Sequence[int], odds: Odds, integer: Callable[[int], Any]) -> Any:
    """Use Horner's rule on the counts that are not 0, and split many long terms into halves."""
    right, wrong = map(integer, odds)
    if integer is not int and len(counts) - counts.count(0) > _FEW:
        half = len(counts) // 2
        low, high = _weigh(counts[:half], odds, integer), _weigh(counts[half:], odds, integer)
        return low * right ** (len(counts) - half) + high * wrong**half
    total, power, last = 0, 1, 0
    for errors in compress(count(), counts):
        power *= wrong ** (errors - last)
        total, last = total * right ** (errors - last) + counts[errors] * power, errors
    return total * right ** (len(counts) - 1 - last)


def _compute(formula: Callable[[Any], Any], bits: float) -> int:
    """Evaluate a formula with the type of integer that suits a result of this length."""
    if bits < LONG:
        return int(formula(int))
    return interruptibly(4 * costs.long_product(bits), partial(_with_flint, formula))


def _with_flint(formula: Callable[[Any], Any]) -> int:
    from flint import fmpz

    return int(formula(fmpz))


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
    """Read the `length` counts of a profile from its total under `packing(bits)`.

    >>> unpack(weigh([6, 2], packing(3)), 3, 2)
    [6, 2]
    """
    slot = bits + 1
    digits = f"{total:0{slot * length}b}"
    return [int(digits[end - slot : end], 2) for end in range(len(digits), 0, -slot)]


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

    return list(map(int, balanced(prod, list(map(fmpz_poly, profiles))).coeffs()))


def product(powers: Sequence[tuple[int, int]]) -> int:
    """Multiply some bases, each raised to its exponent.

    >>> product([(2, 3), (5, 1)])
    40
    """
    length = sum([log2(base) * exponent for base, exponent in powers if base])
    return _compute(partial(_product, powers), length)


def _product(powers: Sequence[tuple[int, int]], integer: Callable[[int], Any]) -> Any:
    return balanced(prod, [integer(base) ** exponent for base, exponent in powers])


def balanced(combine: Callable[[Sequence[Any]], Any], terms: Sequence[Any]) -> Any:
    """Apply `sum` or `prod` in a balanced tree, so that long numbers meet only a few times."""
    if len(terms) <= 2:
        return combine(terms)
    half = len(terms) // 2
    return combine([balanced(combine, terms[:half]), balanced(combine, terms[half:])])
