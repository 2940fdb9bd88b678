"""Rules for inputs that read too many bits for a truth table."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import index
from typing import TypeAlias

from bayesicl.errors import InvalidInput, Refused
from bayesicl.spec import Rule

MAX_TOTAL_WEIGHT = 2**20


@dataclass(frozen=True)
class SumRule:
    """A label that depends only on a weighted sum of the bits read.

    The table has one entry for each integer from the least possible sum to the greatest.

    >>> exactly_one = SumRule((0, 1, 2), (1, 1, 1), (False, True, False, False))
    >>> exactly_one.label(0b010), exactly_one.label(0b110)
    (True, False)
    """

    reads: tuple[int, ...]
    weights: tuple[int, ...]
    table: tuple[bool, ...]

    def __post_init__(self) -> None:
        if len(self.weights) != len(self.reads):
            raise InvalidInput(f"weights: {len(self.weights)} given for {len(self.reads)} reads")
        sums = sum(map(abs, self.weights)) + 1
        if len(self.table) != sums:
            raise InvalidInput(f"table: {len(self.table)} entries given for {sums} possible sums")

    @property
    def lowest(self) -> int:
        """The least possible sum, which the table's first entry labels."""
        return sum(weight for weight in self.weights if weight < 0)

    def label(self, w: int) -> bool:
        """The label under the description w."""
        pairs = zip(self.reads, self.weights, strict=True)
        return self.table[sum(weight for bit, weight in pairs if w >> bit & 1) - self.lowest]


AnyRule: TypeAlias = Rule | SumRule
Example: TypeAlias = tuple[AnyRule, bool]


def parity(reads: Iterable[int]) -> SumRule:
    """The rule whose label is 1 when an odd number of the bits read are 1.

    >>> parity(range(100)).label(0b111)
    True
    """
    bits = tuple(map(index, reads))
    return SumRule(bits, (1,) * len(bits), tuple(ones % 2 == 1 for ones in range(len(bits) + 1)))


def threshold(reads: Iterable[int], weights: Iterable[int], at_least: int) -> SumRule:
    """The rule whose label is 1 when the weighted sum of the bits read reaches `at_least`.

    The weights are integers of any sign, whose sizes add up to at most 2^20.

    >>> majority = threshold([0, 1, 2], [1, 1, 1], at_least=2)
    >>> majority.label(0b101), majority.label(0b100)
    (True, False)
    """
    integers = tuple(map(index, weights))
    size = sum(map(abs, integers))
    if size > MAX_TOTAL_WEIGHT:
        raise Refused(f"weights: their sizes must add up to at most {MAX_TOTAL_WEIGHT:,}")
    lowest = sum(weight for weight in integers if weight < 0)
    table = tuple(bool(lowest + above >= at_least) for above in range(size + 1))
    return SumRule(tuple(map(index, reads)), integers, table)
