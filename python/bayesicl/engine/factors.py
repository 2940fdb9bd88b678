"""The one form in which every method sees a rule: a table and a linear index into it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import compress, count
from typing import Any, NamedTuple

from bayesicl.arguments import whole_number

NARROW = 6
"""A factor on at most this many bits is kept as a truth table over the bits that matter."""

NEGATE = bytes.maketrans(b"\0\1", b"\1\0")
_ROW_STEPS = [tuple(1 << j for j in range(width)) for width in range(NARROW + 1)]
_DIGITS = bytes.maketrans(b"01", b"\0\1")


@dataclass(frozen=True, slots=True)
class Mask(Sequence[int]):
    """The places of an integer's binary digits 1, in increasing order.

    >>> list(Mask(0b1101)), Mask.of([3, 0, 2]).digits
    ([0, 2, 3], 13)
    """

    digits: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "digits", whole_number("digits", self.digits))

    @classmethod
    def of(cls, places: Sequence[int]) -> "Mask":
        """Return the mask of some places."""
        text = bytearray(b"0" * (max(places, default=0) + 1))
        for place in places:
            text[place] = 49
        return cls(int(text[::-1], 2))

    def __len__(self) -> int:
        return self.digits.bit_count()

    def __iter__(self) -> Iterator[int]:
        return compress(count(), f"{self.digits:b}".encode()[::-1].translate(_DIGITS))

    def __getitem__(self, place: Any) -> Any:
        return tuple(self)[place]


class Factor(NamedTuple):
    """The function w ↦ table[offset + Σ_j steps[j]·w[reads[j]]], with values 0 and 1.

    The factor of an example is 1 where the description gets the example wrong.
    """

    reads: Sequence[int]
    steps: Sequence[int]
    offset: int
    table: bytes


factor_from: Callable[[tuple[Any, ...]], Factor] = partial(tuple.__new__, Factor)
"""Does what `Factor._make` does, but runs no Python code, and so is much quicker."""


def make_factor(reads: Sequence[int], steps: tuple[int, ...], offset: int, table: bytes) -> Factor:
    """Make a factor, without the reads that are quickly seen not to matter.

    >>> make_factor((4, 7), (1, 2), 0, bytes([0, 0, 1, 1])).reads
    (7,)
    """
    if len(reads) <= NARROW:
        tabulate = _tabulate_short if len(table) <= 1 << NARROW else _tabulate
        kept, rows = tabulate(steps, offset, table)
        needed = reads if len(kept) == len(reads) else [reads[j] for j in kept]
        return factor_from((tuple(needed), _ROW_STEPS[len(kept)], 0, rows))
    if 0 in steps:
        needed = [bit for bit, step in zip(reads, steps, strict=True) if step]
        return make_factor(needed, tuple(filter(None, steps)), offset, table)
    low, high = index_range(steps, offset)
    if table.find(1 - table[offset], low, high + 1) < 0:
        return Factor((), (), 0, table[offset : offset + 1])
    return Factor(tuple(reads), steps, offset, table)


def restrict(factor: Factor, values: Mapping[int, int]) -> Factor:
    """Return the factor that is left once some bits have these values."""
    if not values:
        return factor
    offset = factor.offset
    reads, steps = [], []
    for bit, step in zip(factor.reads, factor.steps, strict=True):
        if bit in values:
            offset += step * values[bit]
        else:
            reads.append(bit)
            steps.append(step)
    if len(reads) == len(factor.reads):
        return factor
    return make_factor(reads, tuple(steps), offset, factor.table)


def rename(factors: Iterable[Factor], names: Mapping[int, int]) -> list[Factor]:
    """Return the factors with their bits renamed."""
    name = names.__getitem__
    return [factor_from(((*map(name, f.reads),), f.steps, f.offset, f.table)) for f in factors]


def is_parity(factor: Factor) -> bool:
    """Whether the factor is the parity of its reads, or the negation of that."""
    reads, steps, offset, table = factor
    if isinstance(reads, Mask):
        return True
    if all(step % 2 for step in steps):
        low, high = index_range(steps, offset)
        return table[low:high].translate(NEGATE) == table[low + 1 : high + 1]
    if offset or any(step != 1 << j for j, step in enumerate(steps)):
        return False
    return all(table[:step].translate(NEGATE) == table[step : 2 * step] for step in steps)


def any_masks(factors: Iterable[Factor]) -> bool:
    """Whether some reads are a `Mask`. Such parities are quicker to solve than to split up."""
    return Mask in {type(factor.reads) for factor in factors}


def index_range(steps: Sequence[int], offset: int) -> tuple[int, int]:
    """Return the least and the greatest index that the steps reach from the offset."""
    falls = sum([step for step in steps if step < 0])
    return offset + falls, offset + sum(steps) - falls


def indices(steps: Sequence[int], offset: int) -> list[int]:
    """List the index for every value of the bits read, in the order of a truth table's rows."""
    reached = [offset]
    for step in steps:
        reached += [index + step for index in reached]
    return reached


def _tabulate(steps: tuple[int, ...], offset: int, table: bytes) -> tuple[tuple[int, ...], bytes]:
    rows = [table[index] for index in indices(steps, offset)]
    kept = tuple(
        j
        for j in range(len(steps))
        if any(value != rows[row ^ 1 << j] for row, value in enumerate(rows))
    )
    return kept, bytes(rows[row] for row in indices([1 << j for j in kept], 0))


# Long tables stay out of the cache, which would keep them alive.
_tabulate_short = lru_cache(maxsize=1 << 13)(_tabulate)
