"""Rules for inputs that read too many bits for a truth table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from bayesicl import arguments
from bayesicl.engine.factors import Mask
from bayesicl.errors import InvalidInput, Refused
from bayesicl.spec import Rule

MAX_TOTAL_WEIGHT = 2**20
MAX_RANGE = 10**7

_FEW_READS = 64


@dataclass(frozen=True)
class SumRule:
    """A label that depends only on a weighted sum of the bits read.

    Parameters
    ----------
    reads : sequence of k int
        The distinct bits that the rule reads.
    weights : sequence of k int
        The weight of each, of any sign.
    table : sequence of 0s and 1s
        The label for each integer from the least possible sum to the greatest.

    Examples
    --------
    >>> exactly_one = SumRule((0, 1, 2), (1, 1, 1), (False, True, False, False))
    >>> exactly_one.label(0b010), exactly_one.label(0b110)
    (True, False)
    """

    reads: Sequence[int]
    weights: Sequence[int]
    table: Sequence[int]

    def __post_init__(self) -> None:
        reads, weights = _weighted(self.reads, self.weights)
        table = arguments.labels("table", self.table)
        if len(table) != (sums := sum(map(abs, weights)) + 1):
            possible = f"{arguments.quote(sums)} possible sums"
            raise InvalidInput(f"table: {len(table)} entries given for {possible}")
        vars(self).update(reads=reads, weights=weights, table=table)

    @property
    def lowest(self) -> int:
        """The least possible sum, which the table's first entry labels."""
        if isinstance(self.reads, Mask):
            return 0
        return (sum(self.weights) - len(self.table) + 1) // 2

    def label(self, w: int) -> bool:
        """Return the label under the description w."""
        w = arguments.whole_number("w", w)
        if isinstance(self.reads, Mask):
            return (w & self.reads.digits).bit_count() % 2 == 1
        pairs = zip(self.reads, self.weights, strict=True)
        return bool(self.table[sum([step for bit, step in pairs if w >> bit & 1]) - self.lowest])


AnyRule: TypeAlias = Rule | SumRule
Example: TypeAlias = tuple[AnyRule, bool]


def parity(reads: Iterable[int]) -> SumRule:
    """Make the rule whose label is 1 when an odd number of the bits read are 1.

    Parameters
    ----------
    reads : iterable of int, or Mask
        The distinct bits that the rule reads.

    Returns
    -------
    SumRule
        The rule. Many reads that lie close together are kept as a `Mask`.

    Examples
    --------
    >>> parity(range(100)).label(0b111), parity(Mask(0b101)).reads
    (True, (0, 2))
    """
    if not isinstance(reads, Mask):
        reads = _integers("reads", reads)
        if len(reads) > _FEW_READS and min(reads) >= 0 and max(reads) < _FEW_READS * len(reads):
            # A mask would hide a bit that is read twice, which must raise an error later.
            reads = mask if len(mask := Mask.of(reads)) == len(reads) else reads
    count = len(reads)
    table = (b"\0\1" * (count // 2 + 1))[: count + 1]
    if isinstance(reads, Mask) and count > _FEW_READS:
        return _checked(reads, b"\1" * count, table)
    return _checked(tuple(reads), (1,) * count, tuple(map(bool, table)))


def threshold(reads: Iterable[int], weights: Iterable[int], at_least: float) -> SumRule:
    """Make the rule whose label is 1 when the weighted sum of the bits read reaches a bound.

    Parameters
    ----------
    reads : iterable of k int
        The distinct bits that the rule reads.
    weights : iterable of k int
        The weight of each, of any sign. Their absolute values add up to at most 2^20.
    at_least : number
        The least sum whose label is 1.

    Returns
    -------
    SumRule
        The rule.

    Examples
    --------
    >>> majority = threshold([0, 1, 2], [1, 1, 1], at_least=2)
    >>> majority.label(0b101), majority.label(0b100)
    (True, False)
    """
    reads, weights = _weighted(reads, weights)
    size = sum(map(abs, weights))
    if size > MAX_TOTAL_WEIGHT:
        raise Refused(f"weights: their sizes must add up to at most {MAX_TOTAL_WEIGHT:,}")
    needed = at_least if type(at_least) is int else -(-arguments.number("at_least", at_least) // 1)
    short = min(max(needed - (sum(weights) - size) // 2, 0), size + 1)
    return _checked(reads, weights, (False,) * short + (True,) * (size + 1 - short))


def _weighted(reads: Iterable[int], weights: Iterable[int]) -> tuple[Sequence[int], Sequence[int]]:
    arguments.require_order("weights", weights)
    reads, weights = _integers("reads", reads), _integers("weights", weights)
    if len(weights) != len(reads):
        raise InvalidInput(f"weights: {len(weights)} given for {len(reads)} reads")
    return reads, weights


def _integers(name: str, values: Iterable[int]) -> tuple[int, ...]:
    # A range costs its caller nothing, however much memory its members would take.
    if isinstance(values, range) and values[MAX_RANGE:]:
        raise Refused(f"{name}: a range may have at most {MAX_RANGE:,} members")
    return arguments.integers(name, values)


def _checked(reads: Sequence[int], weights: Sequence[int], table: Sequence[int]) -> SumRule:
    """Make a rule from parts that need no second check."""
    rule = object.__new__(SumRule)
    vars(rule).update(reads=reads, weights=weights, table=table)
    return rule
