"""What counters and samplers must do: `Spec/Programs/Interfaces.lean`."""

from collections.abc import Callable
from typing import Annotated, TypeAlias

from bayesicl import spec
from bayesicl.arguments import positions
from bayesicl.errors import InvalidInput
from bayesicl.spec.validation import Natural, Naturals, ValidatedResult

Examples: TypeAlias = spec.Context[spec.Rule]
"""A context in which each input is given as its rule."""

Draw: TypeAlias = Annotated[Callable[[int], Natural], ValidatedResult]
"""`draw(n)` is a uniform number below n, as from `random.Random(seed).randrange`."""

VersionCounter: TypeAlias = Annotated[Callable[[int, Examples], Natural], ValidatedResult]
"""`counter(bits, S)` is |VS(S)|."""

Profiler: TypeAlias = Annotated[Callable[[int, Examples], Naturals], ValidatedResult]
"""`profiler(bits, S)` lists the m + 1 coefficients of E_S."""

ModelCounter: TypeAlias = Annotated[Callable[[int, spec.Formula], Natural], ValidatedResult]
"""`counter(bits, formula)` counts the solutions. It is given only formulas in normal form."""

VersionSampler: TypeAlias = Annotated[Callable[[int, Examples, Draw], Natural], ValidatedResult]
"""`sampler(bits, S, draw)` is a uniform member of VS(S)."""

LevelSampler: TypeAlias = Annotated[Callable[[int, Examples, int, Draw], Natural], ValidatedResult]
"""`sampler(bits, S, j, draw)` is a uniform description with j errors on S."""


def require_local(bits: int, S: Examples) -> None:
    """Raise `InvalidInput` unless each rule reads distinct bits below N and has a full table.

    >>> require_local(2, ((spec.Rule((2,), (False, True)), True),))
    Traceback (most recent call last):
    bayesicl.errors.InvalidInput: reads: there is no bit 2 in a description of 2 bits
    """
    for rule, _ in S:
        positions("reads", rule.reads, bits)
        if len(rule.table) != 2 ** len(rule.reads):
            raise InvalidInput(f"table: has length {len(rule.table)}, not 2^{len(rule.reads)}")
