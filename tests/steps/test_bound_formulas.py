"""The formula shown for a program's cost gives the number that Lean proves."""

import re

import pytest

from bayesicl.steps import CHECKS, Instance, worked_instance
from bayesicl.steps.comparison import Latex
from bayesicl.steps.interpreter import BOUNDS

UNTIMED = ("lem:bayesrule", "thm:risk", "beyond", "facts")


def as_python(latex):
    latex = re.sub(r"\\lfloor \\log (\w) \\rfloor", r"(\1.bit_length() - 1)", latex)
    latex = latex.replace(r"\kappa", "κ").replace("^", "**").replace("{", "(").replace("}", ")")
    return re.sub(r"(?<=[\w)]) (?=[\w(])", " * ", latex)


def value_of(formula, where):
    names = {name: value for name, value in where.items() if isinstance(value, int)}
    for name, value in where.items():
        if isinstance(value, Latex):
            function, parameters = name.removesuffix(")").split("(")
            names[function] = eval(f"lambda {as_python(parameters)}: {as_python(value)}", names)
    return eval(as_python(formula), names)


@pytest.mark.parametrize("changes", [{}, {"bits": 5, "noise": "1/3", "context": [("a", 1)] * 4}])
def test_each_formula_gives_the_proved_bound_from_the_inputs_shown(changes):
    instance = Instance(worked_instance().task.replace(**changes), length=0)
    checks = {check for step, check in CHECKS.items() if not step.startswith(UNTIMED)}
    costs = [c for check in checks for c in check(instance) if "cost of" in c.left_label]
    assert {c.right_label for c in costs} == {formula for formula, _ in BOUNDS.values()}
    assert [c.right for c in costs] == [value_of(c.right_label, c.where) for c in costs]
