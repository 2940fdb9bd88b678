"""The profile from a counter of version spaces: `Spec/Programs/Adder.lean`."""

from __future__ import annotations

from bayesicl import spec
from bayesicl.algorithms.interfaces import Examples, Profiler, VersionCounter, require_local
from bayesicl.errors import InvalidInput
from bayesicl.spec.validation import (
    Natural,
    validated,
)

_ZERO = spec.Rule((), (False,))
_SUM = tuple(row.bit_count() % 2 == 1 for row in range(8))
_CARRY = tuple(row.bit_count() >= 2 for row in range(8))


def _error_circuit(bits: int, S: Examples) -> tuple[list[spec.Rule], list[int]]:
    """Build a circuit that adds up the errors on S. Gate i sets the new bit N + i.

    Return the gates, and the positions of the bits that hold the sum e_S(w).
    """
    gates = [spec.Rule(rule.reads, tuple(entry != y for entry in rule.table)) for rule, y in S]
    outputs, first, n = [], bits, len(S)
    for _ in range(len(S).bit_length()):
        pairs = (n + 1) // 2
        inputs = [(first + 2 * i, first + 2 * i + 1, first + n + 1 + i) for i in range(pairs)]
        gates += [_ZERO, _ZERO]
        gates += [spec.Rule(reads, table) for table in (_SUM, _CARRY) for reads in inputs]
        outputs.append(first + n + 1 + pairs)
        first, n = outputs[-1] + 1, pairs
    return gates, outputs


def level_context(bits: Natural, S: Examples, j: Natural) -> tuple[int, Examples]:
    """Build a context that as many descriptions fit as make j errors on S, and give its bits.

    >>> more_bits, T = level_context(2, ((spec.Rule((0,), (False, True)), True),), 1)
    >>> more_bits, len(T)
    (7, 6)
    """
    require_local(bits, S)
    if j > len(S):
        raise InvalidInput(f"j: must be at most the number of examples, {len(S)}, not {j}")
    gates, outputs = _error_circuit(bits, S)
    wires = (
        (spec.Rule((*gate.reads, wire), (*gate.table, *(not b for b in gate.table))), False)
        for wire, gate in enumerate(gates, start=bits)
    )
    sums = (spec.Rule((wire,), (False, True)) for wire in outputs)
    return bits + len(gates), (*wires, *zip(sums, spec.low_bits(len(outputs), j), strict=True))


def profile_by_adder(counter: VersionCounter) -> Profiler:
    """Make a profiler, which counts the version space of `level_context` for each j.

    >>> from bayesicl.algorithms import search_versions
    >>> profile_by_adder(search_versions)(2, ((spec.Rule((0,), (False, True)), True),) * 3)
    (2, 0, 0, 2)
    """

    @validated
    def profile(bits: Natural, S: Examples) -> tuple[int, ...]:
        require_local(bits, S)
        levels = range(len(S) + 1)
        if not any(rule.reads for rule, _ in S):
            errors = sum(rule.label(0) != y for rule, y in S)
            return tuple(1 << bits if j == errors else 0 for j in levels)
        return tuple(counter(*level_context(bits, S, j)) for j in levels)

    return profile
