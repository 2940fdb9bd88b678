"""Local classes: `Spec/Locality.lean`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from operator import index
from typing import Annotated, TypeAlias

from bayesicl.arguments import integers, labels
from bayesicl.spec.posteriors import Class, Description, X
from bayesicl.spec.validation import (
    Natural,
    ValidatedResult,
)


@dataclass(frozen=True)
class Rule:
    """How one input is labelled: by a truth table over some bits of the description.

    Parameters
    ----------
    reads : sequence of κ ints
        The positions of the bits that the label depends on.
    table : sequence of 2^κ labels
        The label for each value of those bits. The first position is the row number's lowest bit.

    Examples
    --------
    >>> rule = Rule(reads=(2, 0), table=(False, True, False, False))
    >>> rule.row(0b100), rule.label(0b100), rule.is_local(2)
    (1, True, True)
    """

    reads: tuple[int, ...]
    table: tuple[bool, ...]

    def __post_init__(self) -> None:
        vars(self)["reads"] = integers("reads", self.reads)
        # A table that is right as it stands is not copied, since many rules may share it.
        if type(self.table) is not tuple or set(map(type, self.table)) != {bool}:
            vars(self)["table"] = labels("table", self.table)

    def row(self, w: Description) -> int:
        """The row of the table that w selects, Σ_j w[reads[j]]·2^j."""
        w = index(w)
        return sum((w >> i & 1) << j for j, i in enumerate(self.reads))

    def label(self, w: Description) -> bool:
        """The label under the description w. Past the end of a short table it is 0."""
        row = self.row(w)
        return row < len(self.table) and self.table[row]

    def is_local(self, locality: int) -> bool:
        """The rule reads at most κ distinct positions, and has a row for each of their values."""
        width = len(self.reads)
        return len(set(self.reads)) == width <= locality and len(self.table) == 2**width


Rules: TypeAlias = Annotated[Callable[[X], Rule], ValidatedResult]
"""The rule of each input."""


def local_class(bits: Natural, rule: Rules[X]) -> Class[X]:
    """The class in which each input comes with its rule.

    >>> dictators = local_class(2, lambda i: Rule((i,), (False, True)))
    >>> dictators(0b10, 1)
    True
    """
    return Class(bits, lambda w, x: rule(x).label(w))
