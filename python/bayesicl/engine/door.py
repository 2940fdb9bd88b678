"""Checks the arguments of the public functions, and turns rules into factors.

Examples are taken one at a time and charged as they come, so a generator that would not fit is
refused before most of it is made.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count, repeat
from typing import Any
from weakref import ref

from bayesicl import arguments, costs
from bayesicl.engine.factors import (
    NARROW,
    NEGATE,
    Factor,
    Mask,
    factor_from,
    is_parity,
    make_factor,
)
from bayesicl.engine.jobs import Weights
from bayesicl.engine.rules import AnyRule, Example, SumRule
from bayesicl.errors import InvalidInput
from bayesicl.limits import Budget
from bayesicl.spec import Rule

_MOST = 10**12
_SHORT = 1 << NARROW
_ROW_STEPS = tuple(1 << j for j in range(62))
_FACTOR_BYTES, _READ_BYTES = 600, 80
"""Bounds on the memory of a factor, in the few copies that exist at once."""

_TAKING_IN = "taking in the examples"
_FEWER = "Use fewer examples, or inputs that read fewer bits"
_BYTES_BETWEEN_CHARGES = 1 << 18
_WORTH_UNPACKING = 200_000
_LONG_CONTEXT = 50_000


def natural(name: str, value: object) -> int:
    """A number of bits or of draws."""
    return arguments.whole_number(name, value, most=_MOST)


def weights_of(noise: object) -> Weights:
    """The coprime integers whose ratio is (1 − η) : η."""
    wrong, whole = arguments.noise_rate("noise", noise).as_integer_ratio()
    return Weights(whole - wrong, wrong)


def factors_of(
    bits: int, context: Iterable[Example], queries: Iterable[AnyRule], budget: Budget
) -> tuple[list[Factor], list[bool], list[Factor]]:
    """For each example, the factor that is 1 where a description gets it wrong; their labels; and
    for each query, the factor that is its label.

    Reads stay in a `Mask` only if they are very many, and every factor is a parity.
    """
    reader = _Reader(bits, budget)
    if isinstance(context, list | tuple) and len(context) > _LONG_CONTEXT:
        errors, labels = reader.read_long(context)
    else:
        errors, labels = reader.read("context", arguments.items("context", context))
    asked, _ = reader.read("queries", zip(arguments.items("queries", queries), repeat(False)))
    if reader.packed and (
        reader.packed <= _WORTH_UNPACKING or not all(map(is_parity, errors + asked))
    ):
        reader.charge(reader.packed)
        errors, asked = (list(map(_unpacked, some)) for some in (errors, asked))
    return errors, labels, asked


def query_factors(bits: int, queries: Iterable[AnyRule], budget: Budget) -> list[Factor]:
    """For each query, the factor that is its label."""
    return factors_of(bits, (), queries, budget)[2]


def factor_bytes(factors: Sequence[Factor]) -> int:
    """A bound on the memory of another copy of these factors."""
    return sum([_FACTOR_BYTES + _READ_BYTES * len(factor.reads) for factor in factors])


def _unpacked(factor: Factor) -> Factor:
    if not isinstance(factor.reads, Mask):
        return factor
    return factor._replace(reads=tuple(factor.reads), steps=tuple(factor.steps))


class _Reader:
    """Makes factors, and keeps count of what they cost."""

    def __init__(self, bits: int, budget: Budget) -> None:
        self.bits, self.budget = bits, budget
        self.packed = self._memory = 0
        self._valid_bits = set(range(min(bits, 2000)))
        self._seen: dict[tuple[int, bool], tuple[ref[AnyRule], Factor]] = {}

    def charge(self, reads: int = 0) -> None:
        """Charge what has been made since the last charge, and these many reads more."""
        memory, self._memory = self._memory + _READ_BYTES * reads, 0
        self.budget.charge(costs.FACTOR_BYTE * memory, memory, what=_TAKING_IN, advice=_FEWER)

    def read_long(self, context: Sequence[Any]) -> tuple[list[Factor], list[bool]]:
        """As `read`, but its length alone may refuse the context, and a pair is checked once."""
        least = _FACTOR_BYTES * len(context)
        self.budget.require(costs.FACTOR_BYTE * least, least, what=_TAKING_IN, advice=_FEWER)
        pairs = dict(zip(map(id, context), context, strict=True))
        factors, labels = self.read("context", pairs.values())
        # A repeat is charged too, since it may be copied later.
        for factor, times in zip(factors, Counter(map(id, context)).values(), strict=True):
            self._note(factor.reads, times - 1)
        self.charge()
        places = list(map(dict(zip(pairs, count())).__getitem__, map(id, context)))
        return list(map(factors.__getitem__, places)), list(map(labels.__getitem__, places))

    def read(self, name: str, examples: Iterable[Any]) -> tuple[list[Factor], list[bool]]:
        """For each pair, the factor that is 1 where its rule does not give its label; and that."""
        factors, labels, valid = [], [], self._valid_bits
        for example in examples:
            try:
                rule, y = example
            except (TypeError, ValueError):
                raise InvalidInput(f"{name}: each example must be a pair (rule, label)") from None
            labels.append(label := y if type(y) is bool else arguments.label(f"{name}: a label", y))
            if self._memory > _BYTES_BETWEEN_CHARGES:
                self.charge()
                self.budget.progress(0)
            # The usual case, a small truth table, takes few steps.
            if type(rule) is Rule and 1 << (width := len(rule.reads)) == len(rule.table) <= _SHORT:
                if len(valid.intersection(reads := rule.reads)) < width:
                    valid.update(arguments.positions("reads", reads, self.bits))
                kept, steps, _, table = _short_factor(rule.table, label)
                if len(kept) < width:
                    reads = tuple([reads[j] for j in kept])
                self._memory += _FACTOR_BYTES + _READ_BYTES * width
                factors.append(factor_from((reads, steps, 0, table)))
            else:
                factors.append(self._factor(name, rule, label))
        if self._memory:
            self.charge()
        return factors, labels

    def _factor(self, name: str, rule: Any, label: bool) -> Factor:
        if not isinstance(rule, Rule | SumRule):
            problem = f"a rule must be a spec.Rule or a SumRule, not {arguments.quote(rule)}"
            raise arguments.invalid(name, problem)
        if isinstance(rule, SumRule) and isinstance(rule.reads, Mask):
            return self._masked(rule, rule.reads, label)
        # A rule that comes again shares its factor. An id names a rule only while that lives.
        known = self._seen.get((id(rule), label))
        if known and known[0]() is rule:
            factor = known[1]
        else:
            factor = self._any(rule, label)
            if len(factor.table) > _SHORT:
                self._seen[id(rule), label] = ref(rule), factor
                self._memory += 3 * len(factor.table)
        self._note(factor.reads)
        return factor

    def _note(self, reads: Sequence[int], copies: int = 1) -> None:
        """Count the memory of factors with these reads."""
        if isinstance(reads, Mask):
            self.packed += copies * len(reads)
            each = reads.digits.bit_length() // 3 + 3 * len(reads)
        else:
            each = _READ_BYTES * len(reads)
        self._memory += copies * (_FACTOR_BYTES + each)

    def _masked(self, rule: SumRule, reads: Mask, label: bool) -> Factor:
        if reads.digits.bit_length() > self.bits:
            arguments.positions("reads", [reads.digits.bit_length() - 1], self.bits)
        self._note(reads)
        return Factor(reads, rule.weights, -rule.lowest, _error_table(rule.table, label))

    def _any(self, rule: AnyRule, label: bool) -> Factor:
        reads = arguments.positions("reads", rule.reads, self.bits)
        if isinstance(rule, SumRule):
            steps, offset = tuple(rule.weights), -rule.lowest
            return make_factor(reads, steps, offset, _error_table(rule.table, label))
        table = rule.table
        if len(table) != 1 << len(reads):
            raise InvalidInput(
                f"table: {len(reads)} reads need 2^{len(reads)} entries, but it has {len(table)}"
            )
        return make_factor(reads, _ROW_STEPS[: len(reads)], 0, _error_table(table, label))


def _error_table(labels: Sequence[int], label: bool) -> bytes:
    return bytes(labels).translate(NEGATE) if label else bytes(labels)


@lru_cache(maxsize=1 << 12)
def _short_factor(labels: tuple[bool, ...], label: bool) -> tuple[Any, ...]:
    """The factor of a truth table on the bits 0, 1, …, as a plain tuple, which unpacks quickly."""
    width = len(labels).bit_length() - 1
    table = _error_table(labels, label)
    return tuple(make_factor(range(width), _ROW_STEPS[:width], 0, table))
