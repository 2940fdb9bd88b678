"""Both sides of one claim, evaluated, and whether the claim holds."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, TypeAlias

from bayesicl import spec
from bayesicl.exact import approximate, format_fraction, readable

Relation: TypeAlias = Literal["=", "<=", ">=", ">", "subset"]
Side: TypeAlias = (
    "int | Fraction | spec.LogNumber | spec.Enclosure | spec.Dist[Any] | spec.Outcome[Any]"
    " | frozenset[Any] | tuple[Any, ...]"
)
Point: TypeAlias = dict[str, object]
"""The inputs of a claim, in the order in which to show them. A name is LaTeX or a plain word."""

_RELATIONS: dict[Relation, tuple[Callable[[Any, Any], bool], str]] = {
    "=": (operator.eq, "="),
    "<=": (operator.le, r"\le"),
    ">=": (operator.ge, r"\ge"),
    ">": (operator.gt, ">"),
    "subset": (operator.le, r"\subseteq"),
}


class Latex(str):
    """A value in a `Point` that is a formula."""


def cnf_latex(formula: spec.Formula) -> Latex:
    r"""Write a CNF as LaTeX, in the bits of w.

    >>> print(cnf_latex((((0, True), (2, False)), ((1, True),))))
    (w_{0} \lor \lnot w_{2}) \land (w_{1})
    """
    clauses = [
        r" \lor ".join(("" if wanted else r"\lnot ") + f"w_{{{bit}}}" for bit, wanted in clause)
        for clause in formula
    ]
    return Latex(clauses[0] if len(clauses) == 1 else r" \land ".join(f"({c})" for c in clauses))


@dataclass(frozen=True)
class Comparison:
    r"""A claim at one point. The labels are LaTeX.

    >>> claim = Comparison(r"\log_2 3", spec.log2(3), "<=", "N", 2, at(N=2))
    >>> claim.holds, claim.left_text
    (True, '≈ 1.58496')
    """

    left_label: str
    left: Side
    relation: Relation
    right_label: str
    right: Side
    where: Point = field(default_factory=dict)

    @cached_property
    def holds(self) -> bool:
        """Whether the claim holds. If a side is an `Enclosure`, it must hold at both its ends."""
        related = _RELATIONS[self.relation][0]
        return all(related(a, b) for a in _ends(self.left) for b in _ends(self.right))

    @property
    def relation_latex(self) -> str:
        """The relation as LaTeX."""
        return _RELATIONS[self.relation][1]

    @property
    def left_text(self) -> str:
        """The value of the left side, for people."""
        return show(self.left)

    @property
    def right_text(self) -> str:
        """The value of the right side, for people."""
        return show(self.right)

    @property
    def inputs(self) -> list[tuple[str, str]]:
        """The names in `where`, each with its value for people."""
        return [(name, _compact(value)) for name, value in self.where.items()]

    def __str__(self) -> str:
        """The claim, its two sides and its inputs, on three lines of plain text."""
        left, relation, right = map(plain, (self.left_label, self.relation_latex, self.right_label))
        inputs = ", ".join(
            f"{plain(name)} = {plain(text) if isinstance(text, Latex) else text}"
            for name, text in self.inputs
        )
        return (
            f"{left} {relation} {right}\n"
            f"  left: {self.left_text}   right: {self.right_text}\n"
            f"  at {inputs or 'every input'}"
        )


def plain(latex: str) -> str:
    r"""Turn a LaTeX formula into text for a terminal.

    >>> plain(r"\frac{N}{1 - H(\eta)} \le R^*_{t+1}")
    '(N)/(1 - H(η)) ≤ R^*_{t+1}'
    """
    from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

    commands = get_default_latex_context_db()
    ours = [
        MacroTextSpec("frac", "(%s)/(%s)"),
        MacroTextSpec("mid", "|"),
        MacroTextSpec("lor", "∨"),
    ]
    commands.add_context_category("ours", macros=ours, prepend=True)
    # A command with no Unicode form, such as \Pr, is shown by its name.
    commands.set_unknown_macro_spec(MacroTextSpec("", lambda node: node.macroname))
    converter = LatexNodes2Text(commands, keep_braced_groups=True, strict_latex_spaces=True)
    return " ".join(converter.latex_to_text(latex.replace(" ", r"\ ")).split())


def _ends(side: Side) -> tuple[Side, ...]:
    return (side.lower, side.upper) if isinstance(side, spec.Enclosure) else (side,)


def show(value: object) -> str:
    """Write a value for people to read. A rounded number is marked with ≈.

    >>> show(Fraction(1, 3)), show(spec.bernoulli(Fraction(1, 3))), show(spec.log2(8))
    ('1/3 ≈ 0.333333', '{0: 2/3, 1: 1/3}', '3')
    """
    return readable(value) if isinstance(value, Fraction) else _compact(value)


def _compact(value: object) -> str:
    match value:
        case str():
            return value
        case int() | Fraction():
            return format_fraction(value)
        case spec.LogNumber():
            nearest = Fraction(value.enclosure().lower).limit_denominator()
            return _compact(nearest if value == nearest else value.enclosure())
        case spec.Enclosure():
            lower = approximate(value.lower)
            upper = approximate(value.upper)
            return f"≈ {lower}" if Fraction(lower) == Fraction(upper) else f"{lower} to {upper}"
        case spec.Dist():
            entries = (f"{_compact(a)}: {_compact(p)}" for a, p in value.outcomes.items())
            return "{" + ", ".join(sorted(entries)) + "}"
        case frozenset():
            return "{" + ", ".join(map(_compact, sorted(value))) + "}"
        case tuple() | list():
            return "(" + ", ".join(map(_compact, value)) + ")"
    return str(value)


def at(**values: object) -> Point:
    r"""Name the inputs of a comparison. Add a name that is not a Python identifier with `|`.

    >>> where = at(S=(("a", True), ("b", False))) | {r"\hat p": Fraction(1, 2)}
    >>> Comparison("a", 1, "=", "b", 1, where).inputs
    [('S', '((a, 1), (b, 0))'), ('\\hat p', '1/2')]
    """
    return values
