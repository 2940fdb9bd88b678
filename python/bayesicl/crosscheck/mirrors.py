"""The table of mirrors. A mirror is a check that a Python function agrees with Lean's."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

from bayesicl import spec
from bayesicl.lean.oracle import ask
from bayesicl.steps.comparison import Comparison, Point, Side
from bayesicl.steps.instance import Instance
from bayesicl.steps.registry import Check

Calls: TypeAlias = Iterable[tuple[Side, dict[str, Any]]]
"""Values that Python computed, each with the arguments for which Lean must give the same."""

MIRRORS: dict[str, Check] = {}

PRECISION = 100
"""The bits to which Lean encloses a logarithm. Python's value must lie inside."""

_TOO_LONG_TO_SHOW = ("task", "prior", "laws", "A", "machine")


def enclosed(label: str, value: Side, lean: spec.Enclosure, where: Point) -> Iterator[Comparison]:
    """Compare a value with the two bounds that Lean gives for it."""
    yield Comparison(label, value, ">=", "Lean's lower bound", lean.lower, where)
    yield Comparison(label, value, "<=", "Lean's upper bound", lean.upper, where)


def mirror(name: str) -> Callable[[Callable[[Instance], Calls]], Check]:
    """Register the calls to compare with the oracle's handler of this name.

    Each request holds the instance's task, unless the call names another.
    """

    def register(calls: Callable[[Instance], Calls]) -> Check:
        def compare(instance: Instance) -> Iterator[Comparison]:
            defaults = {"task": instance.task.to_json(), "precision": PRECISION}
            for value, arguments in calls(instance):
                lean = ask(name, **defaults | arguments)
                where = {k: v for k, v in arguments.items() if k not in _TOO_LONG_TO_SHOW}
                if isinstance(lean, spec.Enclosure):
                    yield from enclosed("Python", value, lean, where)
                else:
                    yield Comparison("Python", value, "=", "Lean", lean, where)

        if name in MIRRORS:
            raise ValueError(f"{name} has two mirrors")
        MIRRORS[name] = compare
        return compare

    return register
