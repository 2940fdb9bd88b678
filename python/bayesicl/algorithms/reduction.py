"""The algorithm of `cor:fromcount`, around any model counter: `Spec/Programs/Reduction.lean`."""

from __future__ import annotations

from bayesicl import spec
from bayesicl.algorithms.interfaces import Examples, ModelCounter, VersionCounter, require_local
from bayesicl.spec.validation import (
    Natural,
    validated,
)


def build_formula(bits: Natural, S: Examples) -> spec.Formula:
    """Build the formula Γ_S, whose solutions are the descriptions that make no error on S.

    Parameters
    ----------
    bits : int
        The number N of bits in a description.
    S : sequence of m pairs (spec.Rule, label)
        The context.

    Returns
    -------
    tuple of clauses
        At most m·2^κ clauses, each a tuple of at most κ literals (bit, value).

    Examples
    --------
    >>> build_formula(3, ((spec.Rule((2,), (False, True)), False),))
    (((2, False),),)
    """
    require_local(bits, S)
    return spec.context_formula(lambda rule: rule, S)


def drop_unused(formula: spec.Formula) -> tuple[int, spec.Formula]:
    """Renumber the variables that occur from 0. Return how many there are, and the new formula.

    >>> drop_unused((((7, True), (3, False)),))
    (2, (((0, False), (1, True)),))
    """
    used = sorted({i for clause in formula for i, _ in clause})
    position = {i: k for k, i in enumerate(used)}
    renamed = (sorted({(position[i], b) for i, b in clause}) for clause in formula)
    return len(used), tuple(map(tuple, renamed))


def drop_repeated(formula: spec.Formula) -> spec.Formula:
    """Sort the clauses and drop repeats. Their literals must be sorted, as by `drop_unused`.

    >>> drop_repeated((((1, True),), ((0, True),), ((1, True),)))
    (((0, True),), ((1, True),))
    """
    # The last literal decides first, which is the order of Lean's radix sort.
    return tuple(sorted(set(formula), key=lambda clause: clause[::-1]))


def reduce_context(bits: Natural, S: Examples) -> tuple[tuple[int, spec.Formula], int]:
    """Return Γ_S with no unused variable or repeated clause, and 2^(the variables dropped).

    >>> reduce_context(3, ((spec.Rule((2,), (False, True)), False),) * 2)
    ((1, (((0, False),),)), 4)
    """
    used, formula = drop_unused(build_formula(bits, S))
    return (used, drop_repeated(formula)), 1 << (bits - used)


def count_versions(counter: ModelCounter) -> VersionCounter:
    """Turn a counter of a formula's solutions into a counter of version spaces.

    `counter` gets only formulas in normal form. A formula too small for that has at most max{3, κ}
    variables, and is solved by enumeration.

    Parameters
    ----------
    counter : callable
        `counter(bits, formula)` is the number of solutions.

    Returns
    -------
    callable
        It takes `bits, S` and returns |VS(S)|.

    Examples
    --------
    >>> count_versions(spec.model_count)(70, ((spec.Rule((69,), (False, True)), True),)) == 2**69
    True
    """

    @validated
    def count(bits: Natural, S: Examples) -> int:
        (used, formula), factor = reduce_context(bits, S)
        is_large = used >= 4 and len(formula) >= 2
        return factor * (counter(used, formula) if is_large else spec.model_count(used, formula))

    return count
