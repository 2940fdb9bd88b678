"""Γ_S in the DIMACS format, which model counters read."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from bayesicl import spec
from bayesicl.algorithms.interfaces import Examples, require_local
from bayesicl.spec.formulas import exclude_row
from bayesicl.spec.validation import (
    Natural,
)


def dimacs_literals(clause: spec.Clause) -> list[int]:
    """Write a clause as the signed numbers that model counters read.

    Parameters
    ----------
    clause : sequence of literals (bit, value)
        At least one literal must hold.

    Returns
    -------
    list of int
        Bit i is the variable i + 1, which is negated where the bit must be 0.

    Examples
    --------
    >>> dimacs_literals(((0, True), (2, False)))
    [1, -3]
    """
    return [i + 1 if b else -i - 1 for i, b in clause]


def dimacs_lines(bits: Natural, S: Examples) -> Iterator[str]:
    """The lines of Γ_S. The header counts all N variables, and the empty clause is a lone 0.

    Only one clause is in memory at a time.

    >>> list(dimacs_lines(3, ((spec.Rule((0, 1), (False, True, True, True)), True),)))
    ['p cnf 3 1', '1 2 0']
    """
    require_local(bits, S)
    yield f"p cnf {bits} {sum(rule.table.count(not y) for rule, y in S)}"
    for rule, y in S:
        # A clause is the literals of the row's low half and those of its high half.
        half = len(rule.reads) // 2
        low, high = _literals(rule.reads[:half]), _literals(rule.reads[half:])
        for (ending, start), label in zip(product(high, low), rule.table, strict=True):
            if label != y:
                yield f"{start}{ending}0"


@lru_cache(maxsize=256)  # A long context repeats its inputs.
def _literals(reads: tuple[int, ...]) -> list[str]:
    clauses = (exclude_row(reads, row) for row in range(1 << len(reads)))
    return ["".join(f"{literal} " for literal in dimacs_literals(clause)) for clause in clauses]
