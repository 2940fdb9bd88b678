"""A finite class pairs its tables by position. This refuses labels that say otherwise."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from bayesicl.errors import InvalidInput
from bayesicl.sources.arrays import axis_labels


def require_one_order(
    what: str, values: Iterable[Any], named: bool, tables: Mapping[str, tuple[object, int]]
) -> None:
    """Check the labels that some tables have along the axis of the tasks, or of the inputs.

    `tables` has each argument with the number of that axis, starting with the one that defines it.
    Labels may be row numbers, those of an earlier table, or the `values` themselves. Unless the
    user has `named` the rows, any others are new names, which the later tables must follow.
    """
    orders: list[list[str]] = []
    for number, (name, (table, axis)) in enumerate(tables.items()):
        if not (own := [*map(_key, [*axis_labels(table), [], []][axis])]):
            continue
        rows = [*map(str, range(len(own) + 1))]
        orders = orders or [rows[:-1], [*map(_key, values)]]
        # Rows that have no names may also be counted from 1.
        others = orders if named else [*orders, rows[1:]]
        shuffled = any(own != order and {*own} == {*order} for order in others)
        if number and (shuffled or (named and own not in orders)):
            raise InvalidInput(
                f"{name}: its labels are {'not ' * (not shuffled)}those of the {what}"
                f"{' in another order' * shuffled}; reindex it, or pass {name}.to_numpy() to pair "
                "them by position"
            )
        named = named or own != orders[0]
        orders.append(own)


def _key(label: Any) -> str:
    """Return one form for a label however it is written, as in 2, 2.0, "2" and [2]."""
    label = label.tolist() if hasattr(label, "tolist") else label
    if isinstance(label, list | tuple):
        # The row (0, 1, 1) may also be written "011".
        keys = [*map(_key, label)]
        label = ("" if {*keys} <= {"0", "1"} else ",").join(keys)
    with suppress(TypeError, ValueError, OverflowError):
        label = str(float(label)).removesuffix(".0")
    return str(label)
