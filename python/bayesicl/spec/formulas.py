"""Formulas in conjunctive normal form: `Spec/Formula.lean`."""

from __future__ import annotations

from typing import TypeAlias

from bayesicl.spec.locality import Rules
from bayesicl.spec.posteriors import Context, Description, X, descriptions
from bayesicl.spec.validation import (
    Label,
    Natural,
    Naturals,
)

Clause: TypeAlias = tuple[tuple[Natural, Label], ...]
"""A disjunction of literals. The literal `(i, b)` says that variable i is b."""

Formula: TypeAlias = tuple[Clause, ...]
"""A conjunction of clauses."""


def satisfies(w: Description, formula: Formula) -> bool:
    """Every clause has a literal that w makes true.

    >>> satisfies(0b10, (((0, True), (1, True)),)), satisfies(0, ()), satisfies(0, ((),))
    (True, True, False)
    """
    return all(any(w >> i & 1 == b for i, b in clause) for clause in formula)


def model_count(bits: Natural, formula: Formula) -> int:
    """Count a formula's solutions, by trying all 2^N assignments.

    Parameters
    ----------
    bits : int
        The number N of bits in a description.
    formula : sequence of clauses
        A clause is a sequence of literals (bit, value).

    Returns
    -------
    int
        The count. N may be at most `limits.MAX_BITS`.

    Examples
    --------
    >>> model_count(3, (((0, True), (1, True)),))
    6
    """
    return sum(satisfies(w, formula) for w in descriptions(bits))


def is_cnf(locality: Natural, bits: Natural, formula: Formula) -> bool:
    """Whether each clause has at most κ literals, all on variables below N.

    >>> is_cnf(1, 3, (((2, False),),)), is_cnf(1, 2, (((2, False),),))
    (True, False)
    """
    return all(len(c) <= locality and all(i < bits for i, _ in c) for c in formula)


def is_normal_form(locality: Natural, bits: Natural, formula: Formula) -> bool:
    """Whether it is a κ-CNF with κ ≥ 1, N ≥ 4, 2 or more clauses, none twice, and no unused bit.

    >>> formula = (((0, True), (1, True)), ((2, True), (3, False)))
    >>> is_normal_form(2, 4, formula), is_normal_form(2, 5, formula)
    (True, False)
    """
    return (
        is_cnf(locality, bits, formula)
        and locality >= 1
        and bits >= 4
        and len(set(formula)) == len(formula) >= 2
        and len({i for clause in formula for i, _ in clause}) == bits
    )


def exclude_row(reads: Naturals, row: Natural) -> Clause:
    """The clause which says that the bits at `reads` do not select this row of a table.

    >>> exclude_row((5, 2), 0b01)
    ((5, False), (2, True))
    """
    return tuple((i, row >> j & 1 == 0) for j, i in enumerate(reads))


def context_formula(rule: Rules[X], S: Context[X]) -> Formula:
    """Γ_S: for each example, one clause against each row of its table that has the wrong label.

    >>> from bayesicl.spec import Rule
    >>> context_formula(lambda x: Rule((0, 1), (False, True, True, True)), (("or", True),))
    (((0, True), (1, True)),)
    """
    return tuple(
        exclude_row(rule(x).reads, row)
        for x, y in S
        for row, label in enumerate(rule(x).table)
        if label != y
    )
