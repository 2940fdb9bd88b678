"""The table from a Lean definition's name to the check that Python agrees with it."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

from bayesicl import spec
from bayesicl.lean.oracle import ask
from bayesicl.steps.comparison import Comparison, Side, at
from bayesicl.steps.instance import Instance
from bayesicl.steps.registry import Check

Calls: TypeAlias = Iterable[tuple[Side, dict[str, Any]]]
"""Values that Python computed, each with the arguments for which Lean must give the same."""

MIRRORS: dict[str, Check] = {}

PRECISION = 100
"""The bits to which Lean encloses a logarithm. Python's value must lie inside."""

_TOO_LONG_TO_SHOW = ("task", "prior", "laws", "A", "machine")


def mirror(name: str) -> Callable[[Callable[[Instance], Calls]], Check]:
    """Registers the calls to compare with the oracle's handler of this name.

    Each request holds the instance's task, unless the call names another.
    """

    def register(calls: Callable[[Instance], Calls]) -> Check:
        def compare(instance: Instance) -> Iterator[Comparison]:
            defaults = {"task": instance.task.to_json(), "precision": PRECISION}
            for value, arguments in calls(instance):
                lean = ask(name, **defaults | arguments)
                where = at(**{k: v for k, v in arguments.items() if k not in _TOO_LONG_TO_SHOW})
                if isinstance(lean, spec.Enclosure):
                    yield Comparison("Python", value, ">=", "Lean's lower bound", lean.lower, where)
                    yield Comparison("Python", value, "<=", "Lean's upper bound", lean.upper, where)
                else:
                    yield Comparison("Python", value, "=", "Lean", lean, where)

        if name in MIRRORS:
            raise ValueError(f"{name} has two mirrors")
        MIRRORS[name] = compare
        return compare

    return register
