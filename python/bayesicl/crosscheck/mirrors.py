"""The table of mirrors. A mirror is a check that a Python function agrees with Lean's."""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from bayesicl import spec
from bayesicl.errors import InvalidInput
from bayesicl.lean.oracle import ask
from bayesicl.steps.comparison import Comparison, Point, Side, at
from bayesicl.steps.instance import Instance
from bayesicl.steps.registry import Check, check

Arguments: TypeAlias = dict[str, Any]
Cases: TypeAlias = Iterable[Arguments]
Calls: TypeAlias = Iterable[tuple[Side, Arguments]]
"""Values that Python computed, each with the arguments for which Lean must give the same."""

MIRRORS: dict[str, Check] = {}

PRECISION = 100
"""The bits to which Lean encloses a logarithm. Python's value must lie inside."""

_TOO_LONG_TO_SHOW = ("task", "prior", "laws", "law", "D", "A", "F", "rule", "machine")


class Forms(NamedTuple):
    """An argument that Python and Lean take in different forms, such as a function and a table."""

    python: object
    lean: object = None


def enclosed(label: str, value: Side, lean: spec.Enclosure, where: Point) -> Iterator[Comparison]:
    """Compare a value with the two bounds that Lean gives for it."""
    yield Comparison(label, value, ">=", "Lean's lower bound", lean.lower, where)
    yield Comparison(label, value, "<=", "Lean's upper bound", lean.upper, where)


def mirror(name: str) -> Callable[[Callable[[Instance], Calls]], Check]:
    """Register the calls to compare with the oracle's handler of this name.

    Each request holds the instance's task and its locality, unless the call gives others.
    """

    def register(calls: Callable[[Instance], Calls]) -> Check:
        @check(name, MIRRORS)
        def compare(instance: Instance) -> Iterator[Comparison]:
            defaults = at(task=instance.task, locality=instance.task.locality, precision=PRECISION)
            for value, arguments in calls(instance):
                lean = ask(name, **defaults | arguments)
                where = {k: v for k, v in arguments.items() if k not in _TOO_LONG_TO_SHOW}
                if isinstance(lean, spec.Enclosure):
                    yield from enclosed("Python", value, lean, where)
                else:
                    yield Comparison("Python", value, "=", "Lean", lean, where)

        return compare

    return register


def namesakes(*names: str) -> Callable[[Callable[[Instance], Cases]], Callable[[Instance], Cases]]:
    """Compare each named Lean definition with the function of `spec` of that name in snake_case.

    The decorated function yields the arguments to try, by name. The class `h` with its `bits`, the
    `noise`, the context `S` and the law `D` are the instance's, unless it gives others.
    """

    def register(cases: Callable[[Instance], Cases]) -> Callable[[Instance], Cases]:
        for name in names:
            mirror(name)(partial(_call_namesake, name, cases))
        return cases

    return register


def _call_namesake(name: str, cases: Callable[[Instance], Cases], i: Instance) -> Calls:
    function = getattr(spec, re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower())
    for case in cases(i):
        python: Arguments = at(h=i.h, bits=i.bits, noise=i.noise, S=i.context, D=i.distribution)
        lean = {}
        for key, value in case.items():
            python[key], lean[key] = value if isinstance(value, Forms) else (value, value)
        try:
            value = function(*(python[key] for key in inspect.signature(function).parameters))
        except InvalidInput:
            if not function.__name__.endswith("posterior"):
                raise
            # Python may refuse a posterior only where Lean divides by 0, which leaves no weight.
            value = spec.Dist([])
        if callable(value):  # A learner is compared by its value on the context and the query.
            value = value(i.context, case["x"])
        yield tuple(value) if isinstance(value, range | list) else value, lean
