"""Checks the arguments of the public functions, and turns rules into factors."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from operator import index

from bayesicl.arguments import noise_rate
from bayesicl.engine.factors import NARROW, NEGATE, Factor, make_factor
from bayesicl.engine.jobs import Weights
from bayesicl.engine.rules import AnyRule, Example, SumRule
from bayesicl.errors import InvalidInput, Refused

_MOST = 10**12
_ROW_STEPS = tuple(1 << j for j in range(62))


def natural(name: str, value: int) -> int:
    """The value as a plain `int`, which must be from 0 to 10^12."""
    if value < 0:
        raise InvalidInput(f"{name}: must not be negative, but is {value}")
    if value > _MOST:
        raise Refused(f"{name}: must be at most {_MOST:,}")
    return index(value)


def weights_of(noise: Fraction) -> Weights:
    """The coprime integers whose ratio is (1 − η) : η."""
    wrong, whole = noise_rate("noise", noise).as_integer_ratio()
    return Weights(whole - wrong, wrong)


def error_factors(bits: int, examples: Iterable[Example]) -> list[Factor]:
    """For each example, the factor that is 1 where a description gets it wrong."""
    factors = []
    # A long table that comes again is shared. The rule is kept so that its id stays its own.
    seen: dict[tuple[int, bool], tuple[AnyRule, Factor]] = {}
    for rule, label in examples:
        if label not in (0, 1):
            raise InvalidInput(f"context: a label must be 0 or 1, but one is {label!r}")
        if len(rule.table) <= 1 << NARROW:
            factors.append(_error_factor(bits, rule, label, _short_error_table))
            continue
        key = (id(rule), label)
        if key not in seen:
            seen[key] = (rule, _error_factor(bits, rule, label, _error_table))
        factors.append(seen[key][1])
    return factors


def query_factors(bits: int, queries: Iterable[AnyRule]) -> list[Factor]:
    """For each query, the factor that is its label."""
    return error_factors(bits, ((rule, False) for rule in queries))


def _error_factor(
    bits: int, rule: AnyRule, label: bool, convert: Callable[[tuple[bool, ...], bool], bytes]
) -> Factor:
    reads = tuple(map(index, rule.reads))
    for bit in reads:
        if not 0 <= bit < bits:
            raise InvalidInput(f"reads: there is no bit {bit} in a description of {bits} bits")
    if len(set(reads)) < len(reads):
        raise InvalidInput(f"reads: a bit is read twice in {list(reads)}")
    if isinstance(rule, SumRule):
        steps, offset = tuple(map(index, rule.weights)), -index(rule.lowest)
    elif len(rule.table) == 1 << len(reads):
        steps, offset = _ROW_STEPS[: len(reads)], 0
    else:
        raise InvalidInput(
            f"table: {len(reads)} reads need 2^{len(reads)} entries, but it has {len(rule.table)}"
        )
    return make_factor(reads, steps, offset, convert(tuple(rule.table), bool(label)))


def _error_table(labels: tuple[bool, ...], label: bool) -> bytes:
    if not {0, 1}.issuperset(labels):
        raise InvalidInput("table: every entry must be 0 or 1")
    table = bytes(map(bool, labels))
    return table.translate(NEGATE) if label else table


_short_error_table = lru_cache(maxsize=1 << 12)(_error_table)
