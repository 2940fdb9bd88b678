"""The built-in families, one class each. docs/sources.md defines them.

An input is a row of 0s and 1s. Its name is that row as a string, with entry 0 first.
"""

import itertools
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction
from functools import lru_cache, partial
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar

from bayesicl import engine, spec
from bayesicl.arguments import labels, noise_rate, number, quote, truth_table, whole_number
from bayesicl.engine import curves
from bayesicl.errors import Impossible, InvalidInput
from bayesicl.exact import format_fraction
from bayesicl.limits import Budget
from bayesicl.sources.protocol import Array, toss
from bayesicl.sources.rules import RuleSource

if TYPE_CHECKING:
    from bayesicl.sources.filter.lists import TaskList

MAX_BITS = 10_000
MAX_TABLE_READS = 12

_MOST_LISTED_BITS = 15
"""Up to here the filter is quicker than the engine."""
_HALF = Fraction(1, 2)
# All rules share these integers, which halves their memory.
_PLACES = tuple(range(MAX_BITS))


@dataclass(frozen=True, init=False, repr=False)
class Family(RuleSource):
    """A built-in class of tasks with a uniform prior, whose inputs are independent of the task.

    A task is a *description* w of `bits` bits, and an input a row of 0s and 1s of shape (`width`,).
    The width is `bits`, and for "local-tables" `bits` + 2^`reads`. docs/sources.md defines each.

    Parameters
    ----------
    name : str
        One of "dictators", "parities", "conjunctions", "disjunctions", "majorities", "thresholds"
        and "local-tables".
    bits : int
        The length N of a description, at most 10,000.
    noise : number or str
        The probability that a label is flipped, below 1/2. It is exact: 0.1 is one tenth.
    reads : int, optional
        If given, each input has exactly this many 1s.
    density : number or str, optional
        Without `reads`, the probability that an entry of an input is 1; by default 1/2.
    at_least : int, optional
        For "thresholds", in how many places x must agree with w; by default half, rounded up.

    Examples
    --------
    >>> family = Family("parities", bits=3, noise=0.1)
    >>> family.noise, family.size, family.rule([1, 1, 0]).label(0b001)
    (Fraction(1, 10), 8, True)
    """

    name: str
    bits: int
    noise: Fraction
    reads: int | None
    density: Fraction | None
    at_least: int | None

    _default_reads: ClassVar[int | None] = None
    _most_reads: ClassVar[int | None] = None

    def __new__(cls, name: str = "", *arguments: Any, **named: Any) -> "Family":
        return super().__new__(_class_named(name) if cls is Family else cls)

    def __init__(
        self,
        name: str,
        bits: int,
        noise: Fraction | float | str = 0,
        *,
        reads: int | None = None,
        density: Fraction | float | str | None = None,
        at_least: int | None = None,
    ) -> None:
        fields = vars(self)
        fields.update(name=str(name), bits=whole_number("bits", bits, 1, MAX_BITS))
        fields.update(noise=noise_rate("noise", noise), reads=self._checked_reads(reads))
        fields.update(density=self._checked_density(density))
        fields.update(at_least=self._checked_at_least(at_least))
        fields.update(width=self.bits + self._table_length)

    def __repr__(self) -> str:
        given = (f"{key}={value!r}" for key, value in asdict(self).items() if value is not None)
        return f"Family({', '.join(given)})"

    @property
    def size(self) -> int:
        """The number of possible inputs."""
        return 1 << self.bits if self.reads is None else math.comb(self.bits, self.reads)

    def rule(self, x: str | Iterable[int]) -> engine.AnyRule:
        """Return the rule that labels x, a row or its name. It must be a possible input."""
        if not isinstance(x, str):
            x = "".join(["01"[entry] for entry in labels("the input", x)])
        if problem := self._objection(x):
            raise InvalidInput(problem)
        return self._rule(x)

    def _objection(self, x: str) -> str | None:
        """Say why x is not a possible input, unless it is."""
        if len(x) != self.width or x.count("0") + x.count("1") != len(x):
            table = f", {self.bits} for the bits read and then the table" * bool(self._table_length)
            problem = f"must be {self.width} entries of 0 or 1{table}"
        elif self.reads is not None and x.count("1", 0, self.bits) != self.reads:
            problem = f"must have a 1 at exactly {self.reads} of its first {self.bits} entries"
        else:
            return None
        return f"the input {quote(x)} {problem}"

    def draw_input(self, random: Random) -> str:
        if self.density is None:
            return self._row(random.sample(range(self.bits), self.reads or 0))
        if self.density == _HALF:
            return f"{random.getrandbits(self.bits):0{self.bits}b}"
        return "".join(["01"[toss(self.density, random)] for _ in range(self.bits)])

    def inputs(self) -> Iterator[tuple[str, Fraction]]:
        """Yield each of the `size` inputs, by name, with its probability."""
        for ones in range(self.bits + 1) if self.reads is None else [self.reads]:
            if self.density is None:
                chance = Fraction(1, self.size)
            else:
                chance = self.density**ones * (1 - self.density) ** (self.bits - ones)
            for places in itertools.combinations(range(self.bits), ones):
                yield self._row(places), chance

    def input_law(self) -> curves.InputLaw:
        rules = ((self._rule(x), chance) for x, chance in self.inputs())
        return curves.WeightedRules(self.bits, rules, self.size, self.width)

    @property
    def rule_bytes(self) -> float:  # type: ignore[override]
        return 500 + 2 * self.width + 26 * (self._usual_reads + self._table_length)

    def means(self, X: Array, y: Array, queries: Array, budget: Budget) -> list[Fraction]:
        self._require_inputs(X)
        return super().means(X, y, queries, budget)

    def episode_means(self, X: Array, y: Array, budget: Budget) -> Array:
        if self.bits <= _MOST_LISTED_BITS and not budget.method:
            from bayesicl.sources.filter.episode import filter_cost

            if budget.allows(*filter_cost(2**self.bits, len(y))):
                return _every_description(self).filter(X, y, budget).means()
        self._require_inputs(X)
        return super().episode_means(X, y, budget)

    def task_list(self, tasks: Array) -> "TaskList":
        """List these descriptions for the filter, as equally likely."""
        from bayesicl.sources.filter.lists import TaskList

        return TaskList.uniform(len(tasks), self.noise, partial(self._labels, self._listed(tasks)))

    def _listed(self, tasks: Array) -> Callable[[Array, slice], Array]:
        from bayesicl.sources.filter.lists import LinearTasks

        return LinearTasks(*self._linear(tasks), parity=self.name == "parities")

    def _labels(self, listed: Callable[[Array, slice], Array], X: Array, tasks: slice) -> Array:
        self._require_inputs(X)
        return listed(X, tasks)

    def _require_inputs(self, X: Array) -> None:
        if self.reads is not None and (strays := X[:, : self.bits].sum(axis=1) != self.reads).any():
            t = int(strays.argmax())
            raise Impossible(t, str(self._objection(self.names(X)[t])))

    def names(self, X: Array) -> list[str]:
        return [row.tobytes().decode() for row in X + ord("0")]

    def array(self, names: Sequence[str]) -> Array:
        import numpy as np

        entries = np.frombuffer("".join(names).encode(), np.uint8) - ord("0")
        return entries.reshape(len(names), self.width)

    def describe(self) -> dict[str, object]:
        return {"kind": "family"} | {
            key: format_fraction(value) if isinstance(value, Fraction) else value
            for key, value in asdict(self).items()
        }

    # Each family defines these two. They are not abstract, since users call Family(name, …).
    def label(self, w: int, x: str) -> bool:
        raise NotImplementedError

    def _rule(self, x: str) -> engine.AnyRule:
        raise NotImplementedError

    def _linear(self, tasks: Array) -> tuple[Array, Array | int]:
        """Return the weights and cuts that give the labels of these descriptions."""
        return tasks, 0

    @property
    def _table_length(self) -> int:
        return 0

    @property
    def _usual_reads(self) -> float:
        """The number of bits that a rule reads on average."""
        return self.reads or self.bits * float(self.density or 0)

    def _row(self, ones: Iterable[int]) -> str:
        return f"{sum(1 << i for i in ones):0{self.bits}b}"[::-1]

    def _where(self, x: str, entry: str) -> tuple[int, ...]:
        if self.reads is not None and entry == "1":  # Skipping to each of a few is far quicker.
            return tuple([_PLACES[one.start()] for one in re.finditer("1", x[: self.bits])])
        return tuple(itertools.compress(_PLACES, map(entry.__eq__, x[: self.bits])))

    def _checked_reads(self, reads: int | None) -> int | None:
        if reads is None:
            return self._default_reads and min(self._default_reads, self.bits)
        reads = whole_number("reads", reads, 1, self._most_reads)
        if reads > self.bits:
            raise InvalidInput(f"reads: must be at most the {self.bits} bits, not {quote(reads)}")
        return reads

    def _checked_density(self, density: object) -> Fraction | None:
        if density is None:
            return _HALF if self.reads is None else None
        if self.reads is not None:
            raise InvalidInput(
                "density: does not apply to inputs with a fixed number of ones (reads)"
            )
        if not 0 < (chance := number("density", density)) < 1:
            raise InvalidInput(f"density: must be above 0 and below 1, not {quote(density)}")
        return chance

    def _checked_at_least(self, at_least: int | None) -> int | None:
        if at_least is not None:
            raise InvalidInput("at_least: applies only to thresholds")
        return None


@lru_cache(maxsize=8)
def _every_description(family: Family) -> "TaskList":
    from bayesicl.sources.bitsets import unpack

    return family.task_list(unpack(range(2**family.bits), family.bits).view("int8"))


def _mask(x: str) -> int:
    return int(x[::-1], 2)


class Dictators(Family):
    _default_reads = 1

    def label(self, w: int, x: str) -> bool:
        return w & _mask(x) != 0

    def _rule(self, x: str) -> engine.AnyRule:
        return spec.Rule((x.index("1"),), (False, True))

    def input_law(self) -> curves.InputLaw:
        return curves.SingleBits(self.bits)

    def _checked_reads(self, reads: int | None) -> int | None:
        if super()._checked_reads(reads) != 1:
            raise InvalidInput("reads: an input of dictators always reads 1 bit")
        return 1


class Parities(Family):
    def label(self, w: int, x: str) -> bool:
        return (w & _mask(x)).bit_count() % 2 == 1

    def _rule(self, x: str) -> engine.AnyRule:
        return engine.parity(engine.Mask(_mask(x)))

    @property
    def _usual_reads(self) -> float:
        # Past 64 reads, a parity is a mask: a few bytes for each read, and not a list of them.
        return min(super()._usual_reads, 64 + self.bits / 30)

    def input_law(self) -> curves.InputLaw:
        if self.density == _HALF and not self.noise:
            return curves.UniformParities(self.bits)
        return super().input_law()


class Conjunctions(Family):
    def label(self, w: int, x: str) -> bool:
        return w & ~_mask(x) == 0

    def _rule(self, x: str) -> engine.AnyRule:
        zeros = self._where(x, "0")
        return engine.threshold(zeros, [-1] * len(zeros), 0)

    def _linear(self, tasks: Array) -> tuple[Array, Array]:
        return tasks, tasks.sum(axis=1) - 1

    @property
    def _usual_reads(self) -> float:
        return self.bits - super()._usual_reads


class Disjunctions(Family):
    def label(self, w: int, x: str) -> bool:
        return w & _mask(x) != 0

    def _rule(self, x: str) -> engine.AnyRule:
        ones = self._where(x, "1")
        return engine.threshold(ones, [1] * len(ones), 1)


class _Signed(Family):
    def _at_least(self, x: str, needed: int) -> engine.AnyRule:
        """Return the rule whose sum is the places where w and x agree, less the zeros of x."""
        signs = [1 if entry == "1" else -1 for entry in x]
        return engine.threshold(_PLACES[: self.bits], signs, needed)

    @property
    def _usual_reads(self) -> float:
        return self.bits


class Majorities(_Signed):
    def label(self, w: int, x: str) -> bool:
        return 2 * (w & _mask(x)).bit_count() >= w.bit_count()

    def _rule(self, x: str) -> engine.AnyRule:
        return self._at_least(x, 0)

    def _linear(self, tasks: Array) -> tuple[Array, Array]:
        return tasks, (tasks.sum(axis=1) - 1) // 2


class Thresholds(_Signed):
    at_least: int

    def label(self, w: int, x: str) -> bool:
        return self.bits - (w ^ _mask(x)).bit_count() >= self.at_least

    def _rule(self, x: str) -> engine.AnyRule:
        return self._at_least(x, self.at_least - x.count("0"))

    def _linear(self, tasks: Array) -> tuple[Array, Array]:
        return 2 * tasks - 1, tasks.sum(axis=1) + self.at_least - self.bits - 1

    def _checked_at_least(self, at_least: int | None) -> int:
        if at_least is None:
            return (self.bits + 1) // 2
        if (at_least := whole_number("at_least", at_least)) > self.bits:
            raise InvalidInput(f"at_least: must be at most the {self.bits} bits")
        return at_least


class LocalTables(Family):
    reads: int
    _default_reads = 3
    _most_reads = MAX_TABLE_READS

    def label(self, w: int, x: str) -> bool:
        row = sum((w >> i & 1) << j for j, i in enumerate(self._where(x, "1")))
        return x[self.bits + row] == "1"

    def _rule(self, x: str) -> engine.AnyRule:
        return spec.Rule(self._where(x, "1"), truth_table(x[self.bits :]))

    def _listed(self, tasks: Array) -> Callable[[Array, slice], Array]:
        return partial(self._look_up, tasks.T.astype("int16", order="C"))

    def _look_up(self, bits: Array, X: Array, tasks: slice) -> Array:
        """Return the labels of some tasks. `bits` has a row for each bit of a description."""
        import numpy as np

        reads = X[:, : self.bits].nonzero()[1].reshape(len(X), self.reads)
        rows: Any = sum(bits[read, tasks] << j for j, read in enumerate(reads.T))
        return np.array(list(map(np.take, X[:, self.bits :], rows)))

    @property
    def _table_length(self) -> int:
        return 1 << self.reads

    @property
    def size(self) -> int:
        return super().size * ((1 << self._table_length) - 2)

    def draw_input(self, random: Random) -> str:
        length = self._table_length
        return f"{super().draw_input(random)}{random.randrange(1, 2**length - 1):0{length}b}"

    def inputs(self) -> Iterator[tuple[str, Fraction]]:
        length = self._table_length
        for row, chance in super().inputs():
            yield from ((f"{row}{table:0{length}b}", chance) for table in range(1, 2**length - 1))


_CLASSES: dict[str, type[Family]] = {
    "dictators": Dictators,
    "parities": Parities,
    "conjunctions": Conjunctions,
    "disjunctions": Disjunctions,
    "majorities": Majorities,
    "thresholds": Thresholds,
    "local-tables": LocalTables,
}
NAMES = tuple(_CLASSES)


def _class_named(name: object) -> type[Family]:
    if isinstance(name, str) and name in _CLASSES:
        return _CLASSES[name]
    problem = f"family: {quote(name)} is not one of {', '.join(NAMES)}"
    if str(name).startswith("sparse-parit"):
        problem += (
            '. For sparse inputs, use "parities" with reads=3 (--reads 3); '
            'for a sparse task, use bayesicl.suite("sparse-parity", n)'
        )
    raise InvalidInput(problem)
