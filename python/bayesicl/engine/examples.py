"""Checks the arguments of the public functions, and turns their rules into factors.

The memory of the examples is charged as they come, so a generator that would not fit is refused
before most of it is made.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from operator import length_hint
from typing import Any
from weakref import ref

from bayesicl import arguments
from bayesicl.engine.factors import (
    NARROW,
    NEGATE,
    Factor,
    Mask,
    factor_from,
    is_parity,
    make_factor,
)
from bayesicl.engine.jobs import Odds
from bayesicl.engine.rules import AnyRule, Example, SumRule
from bayesicl.errors import InvalidInput
from bayesicl.limits import Budget
from bayesicl.spec import Rule

# Bounds on the memory of a factor and of each of its reads, in the few copies that exist at once.
FACTOR_BYTES, READ_BYTES = 600, 80

_WHAT = "taking in the examples"
_ADVICE = "Use fewer examples, or inputs that read fewer bits"
_BYTES_BETWEEN_CHARGES = 1 << 18
_SHORT_TABLE = 1 << NARROW
_MOST_READS_TO_UNPACK = 200_000


def natural(name: str, value: object) -> int:
    """Check a number of bits or of draws."""
    return arguments.whole_number(name, value, most=10**12)


def odds_of(noise: object) -> Odds:
    """Check a noise rate η, and return the coprime integers whose ratio is (1 − η) : η."""
    wrong, denominator = arguments.noise_rate("noise", noise).as_integer_ratio()
    return Odds(denominator - wrong, wrong)


def factors_of(
    bits: int, context: Iterable[Example], queries: Iterable[AnyRule], budget: Budget
) -> tuple[list[Factor], list[bool], list[Factor]]:
    """Return the examples' error factors, their labels, and the queries' factors.

    An error factor is 1 where a description gets the example wrong. A query's factor is its label.
    """
    errors, labels = _read("context", arguments.items("context", context), bits, budget)
    pairs = zip(arguments.items("queries", queries), repeat(False))
    asked, _ = _read("queries", pairs, bits, budget)
    # Reads stay in a `Mask` only if they are very many and every factor is a parity.
    masked = sum([len(f.reads) for f in errors + asked if type(f.reads) is Mask])
    if masked and (masked <= _MOST_READS_TO_UNPACK or not all(map(is_parity, errors + asked))):
        budget.charge(memory=READ_BYTES * masked, what=_WHAT, advice=_ADVICE)
        errors, asked = (
            [f._replace(reads=tuple(f.reads), steps=tuple(f.steps)) for f in some]
            for some in (errors, asked)
        )
    return errors, labels, asked


def factor_bytes(factor: Factor) -> int:
    """Bound the memory of a factor, apart from its table."""
    reads = factor.reads
    if isinstance(reads, Mask):
        return FACTOR_BYTES + reads.digits.bit_length() // 3 + 3 * len(reads)
    return FACTOR_BYTES + READ_BYTES * len(reads)


def _read(
    name: str, examples: Iterable[Any], bits: int, budget: Budget
) -> tuple[list[Factor], list[bool]]:
    """Return the error factor and the label of each pair."""
    budget.require(memory=FACTOR_BYTES * length_hint(examples), what=_WHAT, advice=_ADVICE)
    factors, labels, uncharged = [], [], 0
    valid = set(range(min(bits, 2000)))
    seen: dict[tuple[int, bool], tuple[ref[AnyRule], Factor]] = {}
    for example in examples:
        try:
            rule, y = example
        except (TypeError, ValueError):
            raise InvalidInput(f"{name}: each example must be a pair (rule, label)") from None
        labels.append(label := y if type(y) is bool else arguments.label(f"{name}: a label", y))
        # The usual case, a small truth table, takes few steps.
        if (
            type(rule) is Rule
            and 1 << (width := len(rule.reads)) == len(rule.table) <= _SHORT_TABLE
        ):
            if len(valid.intersection(reads := rule.reads)) < width:
                valid.update(arguments.positions("reads", reads, bits))
            kept, steps, _, table = _short_factor(rule.table, label)
            if len(kept) < width:
                reads = tuple([reads[j] for j in kept])
            factors.append(factor_from((reads, steps, 0, table)))
            uncharged += FACTOR_BYTES + READ_BYTES * width
        else:
            # A rule that comes again shares its factor. An id names a rule only while that lives.
            known = seen.get((id(rule), label))
            if not known or known[0]() is not rule:
                factor = _factor(name, rule, label, bits)
                known = seen[id(rule), label] = ref(rule), factor
                uncharged += 3 * len(factor.table)
            factors.append(known[1])
            uncharged += factor_bytes(known[1])
        if uncharged > _BYTES_BETWEEN_CHARGES:
            budget.charge(memory=uncharged, what=_WHAT, advice=_ADVICE)
            budget.progress(uncharged := 0)
    budget.charge(memory=uncharged, what=_WHAT, advice=_ADVICE)
    return factors, labels


def _factor(name: str, rule: object, label: bool, bits: int) -> Factor:
    if not isinstance(rule, Rule | SumRule):
        problem = f"a rule must be a spec.Rule or a SumRule, not {arguments.quote(rule)}"
        raise arguments.invalid(name, problem)
    table = bytes(rule.table).translate(NEGATE if label else None)
    if isinstance(rule, SumRule) and isinstance(rule.reads, Mask):
        arguments.positions("reads", [rule.reads.digits.bit_length() - 1], bits)
        return Factor(rule.reads, rule.weights, 0, table)
    reads = arguments.positions("reads", rule.reads, bits)
    if isinstance(rule, SumRule):
        return make_factor(reads, tuple(rule.weights), -rule.lowest, table)
    if len(table) != 1 << len(reads):
        raise InvalidInput(
            f"table: {len(reads)} reads need 2^{len(reads)} entries, but it has {len(table)}"
        )
    return make_factor(reads, tuple([1 << j for j in range(len(reads))]), 0, table)


@lru_cache(maxsize=1 << 12)
def _short_factor(table: Sequence[bool], label: bool) -> tuple[Any, ...]:
    """Return the factor of a table on the bits 0, 1, …, as a plain tuple, which unpacks quickly."""
    width = len(table).bit_length() - 1
    return tuple(_factor("", Rule(tuple(range(width)), tuple(table)), label, width))
