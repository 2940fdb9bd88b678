"""A finite class pairs its tables by position. This refuses labels that say otherwise."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from bayesicl.errors import InvalidInput


def require_one_order(
    what: str, values: Iterable[Any], named: bool, tables: Mapping[str, list[object]]
) -> None:
    """Check the labels that some tables have along the axis of the tasks, or of the inputs.

    `values` are the tasks or the inputs themselves, and `named` says that the user listed them by
    name. `tables` has the labels of each argument, starting with the one that defines the axis.
    """
    orders: list[list[object]] = []
    for number, (name, labels) in enumerate(tables.items()):
        if not labels:
            continue
        own = list(map(_key, labels))
        orders = orders or [list(map(_key, range(len(own)))), list(map(_key, values))]
        if number and any(own != order and set(own) == set(order) for order in orders):
            problem = f"are those of the {what} in another order"
        elif number and named and own not in orders:
            problem = f"are not those of the {what}"
        else:
            named = named or own != orders[0]
            orders.append(own)
            continue
        raise InvalidInput(
            f"{name}: its labels {problem}; reindex it, or pass {name}.to_numpy() to pair them "
            "by position"
        )


def _key(label: Any) -> object:
    """Return one form for a label however it is written, as in 2, 2.0, "2" and [2]."""
    label = label.tolist() if hasattr(label, "tolist") else label
    if isinstance(label, list | tuple):
        # The row (0, 1, 1) may also be written "011".
        label = "".join(str(_key(entry)) for entry in label)
    with suppress(TypeError, ValueError, OverflowError):
        label = int(float(label)) if float(label).is_integer() else float(label)
    return str(label)
