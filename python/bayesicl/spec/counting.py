"""What the algorithms count: `Spec/Counting.lean`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, TypeAlias

from bayesicl.spec.limits import require_enumerable
from bayesicl.spec.posteriors import Class, Context, X, descriptions, errors
from bayesicl.spec.validation import (
    Label,
    Natural,
    ValidatedResult,
)

Coefficients: TypeAlias = Annotated[Callable[[int], Natural], ValidatedResult]


def with_positive(S: Context[X], x: X) -> Context[X]:
    """S⁺: the context S, followed by the query with the label 1.

    >>> with_positive((("a", False),), "b")
    (('a', False), ('b', True))
    """
    return (*S, (x, True))


def split_profile(h: Class[X], S: Context[X], x: X, y: Label, j: Natural) -> int:
    """How many descriptions make j errors on S and give x the label y: a_j for 1, b_j for 0.

    >>> split_profile(Class(3, lambda w, i: w >> i & 1), ((0, True),), 1, True, 0)
    2
    """
    require_enumerable(h.bits, len(S))
    return sum(errors(h, S, w) == j and h(w, x) == y for w in descriptions(h.bits))


def recover_split(c: Coefficients, c_plus: Coefficients, j: Natural) -> tuple[int, int]:
    """(a_j, b_j) from the coefficients of E_S and E_S⁺. As in Lean, subtraction stops at 0.

    >>> recover_split([6, 2].__getitem__, [4, 2, 2].__getitem__, 1)
    (0, 2)
    """
    a = b = 0
    for level in range(j + 1):
        a = max(c_plus(level) - b, 0)
        b = max(c(level) - a, 0)
    return a, b


def fact_parameter(locality: Natural, m: Natural) -> int:
    """max{4κm, m+1, κ²}: our guess at the parameter in the cited facts' time, on m examples.

    >>> fact_parameter(3, 11), fact_parameter(0, 3), fact_parameter(9, 1)
    (132, 4, 81)
    """
    return max(4 * locality * m, m + 1, locality**2)


def size_parameter(locality: Natural, m: Natural) -> int:
    """s = max{4κ(m+1), m+2, κ²}. The appendix leaves s undefined, so this is a guess.

    >>> size_parameter(3, 10), size_parameter(0, 2), size_parameter(9, 0)
    (132, 4, 81)
    """
    return max(4 * locality * (m + 1), m + 2, locality**2)
