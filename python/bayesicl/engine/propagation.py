"""Without noise an example can force a bit, which can force others: unit propagation."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count

from bayesicl.engine.factors import NARROW, Factor, any_masks, index_range, restrict


class Constraints:
    """Noiseless examples, as the bits that they force and what they ask of the other bits.

    Once `contradictory` is true, nothing else here has a meaning. Propagation does not find every
    contradiction, so it may stay false although no description fits.
    """

    def __init__(self, errors: Sequence[Factor] = (), queries: Sequence[Factor] = ()) -> None:
        self.forced: dict[int, int] = {}
        self.contradictory = False
        self._open: dict[int, Factor] = {}
        self._readers: dict[int, list[int]] = {}
        self._keys = count()
        if any_masks(errors) or any_masks(queries):
            self._open = dict(enumerate(errors))
            return
        for factor in errors:
            self.add(factor)

    @property
    def remaining(self) -> list[Factor]:
        """The error factors that the forced bits leave undecided."""
        return list(self._open.values())

    def add(self, factor: Factor) -> None:
        """Take in the error factor of one more example."""
        key = next(self._keys)
        self._open[key] = factor
        for bit in factor.reads:
            self._readers.setdefault(bit, []).append(key)
        pending = {key}
        while pending:
            key = pending.pop()
            factor = self._open[key] = restrict(self._open[key], self.forced)
            if not factor.reads:
                self.contradictory |= bool(factor.table[0])
                del self._open[key]
                continue
            find = _forced_by_table if len(factor.reads) <= NARROW else _forced_by_range
            for j, value in find(factor.steps, factor.offset, factor.table):
                self.forced[factor.reads[j]] = value
                pending.update(self._open_readers(factor.reads[j]))

    def linked_to(self, factor: Factor) -> tuple[list[int], list[Factor]]:
        """Find the bits and the remaining factors that are linked to a factor, which comes last."""
        bits = set(factor.reads)
        pending = list(bits)
        keys = set()
        while pending:
            for key in self._open_readers(pending.pop()):
                keys.add(key)
                for bit in self._open[key].reads:
                    if bit not in bits:
                        bits.add(bit)
                        pending.append(bit)
        return sorted(bits), [*map(self._open.__getitem__, sorted(keys)), factor]

    def _open_readers(self, bit: int) -> list[int]:
        readers = [key for key in self._readers.get(bit, ()) if key in self._open]
        return [key for key in readers if bit in self._open[key].reads]


@lru_cache(maxsize=1 << 12)
def _forced_by_table(steps: Sequence[int], offset: int, table: bytes) -> list[tuple[int, int]]:
    allowed = [row for row, wrong in enumerate(table) if not wrong]
    columns = [{row >> j & 1 for row in allowed} for j in range(len(steps))]
    return [(j, column.pop()) for j, column in enumerate(columns) if len(column) == 1]


def _forced_by_range(steps: Sequence[int], offset: int, table: bytes) -> Iterator[tuple[int, int]]:
    low, high = index_range(steps, offset)
    least, greatest = table.find(0, low, high + 1), table.rfind(0, low, high + 1)
    if max(max(steps), -min(steps)) <= min(greatest - low, high - least):
        return
    for j, step in enumerate(steps):
        if low + abs(step) > greatest:
            yield j, int(step < 0)
        elif high - abs(step) < least:
            yield j, int(step > 0)
