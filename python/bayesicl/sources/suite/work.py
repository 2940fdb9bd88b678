"""What every method has in common: its estimate, its account of work, and what it yields."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bayesicl.limits import DEFAULT_MEMORY, Budget

_DIGITS = 1 << np.arange(63)

Bits: TypeAlias = NDArray[np.uint8]

Pair: TypeAlias = tuple[int, int]
"""The posterior masses of the clean labels 0 and 1 at one position, up to a common factor."""


class Deferred(Protocol):
    """Masses that are dear to get exactly."""

    def rough(self) -> tuple[float, float] | None:
        """As floats that err by far less than 1e-13 of their sum, and are 0 only if exactly so.

        None means that floats cannot hold them.
        """

    def exact(self) -> Pair:
        """As integers."""


Masses: TypeAlias = Pair | Deferred | NDArray[Any]
"""An array ends a noiseless episode: it has the probabilities from here on, each 0, 1/2 or 1."""


class Work:
    """Counts one episode's work, in estimated seconds and bytes, against what was paid for it.

    The estimate is for drawn examples. Others can take far more, and that excess is charged as it
    arises. Nothing here reads a clock, so the same examples are always accepted or always refused.
    """

    def __init__(self, budget: Budget, plan: "Plan", what: str) -> None:
        budget.charge(plan.seconds, plan.memory, what=what)
        self._budget, self._what = budget, what
        self._estimate = self._paid = plan.seconds
        self._reserved = plan.memory
        self._done = 0.0

    def expect(self, seconds: float) -> None:
        """Pay now for work that will be spent bit by bit, so that a refusal comes before it."""
        if self._done + seconds > self._paid:
            self._charge(self._done + seconds - self._paid, 0)
            self._paid = self._done + seconds

    def spend(self, seconds: float) -> None:
        """Account for some work, and show progress."""
        self.expect(seconds)
        self._done += seconds
        self._budget.progress(min(self._done / self._estimate, 1))

    def hold(self, memory: float) -> None:
        """Account for all the bytes that the method is about to hold at once."""
        if memory > self._reserved:
            self._charge(0, memory - self._reserved)
            self._reserved = memory

    def choose(self, plans: Sequence["Plan"]) -> "Plan":
        """Pick a plan for a part of the work, and pay for it."""
        plan = quickest(plans)
        self.hold(plan.memory)
        self.expect(plan.seconds)
        return plan

    def _charge(self, seconds: float, memory: float) -> None:
        advice = "These examples are harder than most drawn ones: use fewer, or a smaller n"
        self._budget.charge(seconds, memory, what=self._what, advice=advice)


class Plan(NamedTuple):
    """A method, and what it takes for a drawn episode of some length.

    `run` takes inputs and labels, and yields the masses at each position given the earlier ones.
    Where the work depends on the examples, few drawn ones take over `spread` times the seconds.
    """

    seconds: float
    memory: float
    run: Callable[[Bits, Bits, Work], Iterator[Masses]]
    spread: float = 1


def quickest(plans: Sequence[Plan]) -> Plan:
    """The quickest of the plans that fit in the default memory, or of all if none does.

    The job's own limit has no say, since another method could change the last digit of a result.
    """
    return min(plans, key=lambda plan: (plan.memory > DEFAULT_MEMORY, plan.seconds))


def pack(rows: NDArray[np.uint8] | NDArray[np.bool_]) -> list[int]:
    """Each row of 0 and 1 as an integer, with entry 0 as its lowest binary digit.

    >>> pack(np.array([[1, 0, 1], [0, 1, 1]]))
    [5, 6]
    """
    if rows.shape[1] <= len(_DIGITS):
        return rows.dot(_DIGITS[: rows.shape[1]]).tolist()  # type: ignore[no-any-return]
    packed = np.packbits(rows, axis=1, bitorder="little")
    return [int.from_bytes(row, "little") for row in map(bytes, packed)]


def unpack(numbers: Sequence[int], width: int) -> Bits:
    """The inverse of `pack`."""
    rows = _to_bytes(numbers, (width + 7) // 8)
    return np.unpackbits(rows, axis=1, count=width, bitorder="little")


def words(sets: Sequence[int], width: int) -> NDArray[np.uint64]:
    """A column of 64-bit words for each set of so many binary digits, the lowest first."""
    return _to_bytes(sets, 8 * -(-width // 64)).view("<u8").T.copy()


def members(sets: NDArray[Any]) -> NDArray[np.uint32]:
    """The size of each set that `words` gave."""
    return np.bitwise_count(sets).sum(axis=0, dtype=np.uint32)  # type: ignore[no-any-return]


def _to_bytes(numbers: Sequence[int], each: int) -> Bits:
    data = b"".join([number.to_bytes(each, "little") for number in numbers])
    return np.frombuffer(data, np.uint8).reshape(len(numbers), each)


def amount(count: int) -> float:
    """A count as a float for an estimate. One that is past any machine is cut, not overflowed."""
    return float(min(count, 10**80))
