"""The built-in families. docs/sources.md defines them.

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
from typing import TYPE_CHECKING, Any

from bayesicl import engine, spec
from bayesicl.arguments import labels, noise_rate, number, quote, truth_table, whole_number
from bayesicl.engine import curves
from bayesicl.errors import Impossible, InvalidInput
from bayesicl.exact import format_description, format_fraction, parse_description
from bayesicl.limits import Budget
from bayesicl.sources.protocol import Array, toss
from bayesicl.sources.rules import RuleSource

if TYPE_CHECKING:
    from bayesicl.sources.filter.lists import TaskList

MAX_BITS = 10_000
MAX_TABLE_READS = 12

_MOST_DENSE_BITS, _MOST_SPARSE_BITS = 15, 12
"""Up to here the filter is quicker than the engine, which gains most from sparse inputs."""
_HALF = Fraction(1, 2)
# All rules share these integers, which halves their memory.
_PLACES = tuple(range(MAX_BITS))

_SCORES = {
    "dictators": {"1": 1},
    "parities": {"1": 1},
    "conjunctions": {"0": -1},
    "disjunctions": {"1": 1},
    "majorities": {"0": -1, "1": 1},
    "thresholds": {"0": -1, "1": 1},
    "local-tables": {"1": 1},
}
"""Each family as a sum: at each i with w_i = 1, the entry x_i adds this score, or 0 if it has none.

The label is 1 if the sum reaches `Family._needed`, or for a parity if it is odd. So the rule of x
reads only the bits at which x has a score. Local tables have a rule of their own.
"""
NAMES = tuple(_SCORES)
_SPARSE_PARITIES = (
    '. For sparse inputs, use "parities" with reads=3 (--reads 3); '
    'for a sparse task, use bayesicl.suite("sparse-parity", n)'
)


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

    def __new__(cls, name: str = "", *arguments: Any, **named: Any) -> "Family":
        return super().__new__(LocalTables if str(name) == "local-tables" else cls)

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
        if not isinstance(name, str) or name not in NAMES:
            problem = f"family: {quote(name)} is not one of {', '.join(NAMES)}"
            raise InvalidInput(problem + _SPARSE_PARITIES * str(name).startswith("sparse-parit"))
        bits = whole_number("bits", bits, 1, MAX_BITS)
        reads = _checked_reads(name, bits, reads)
        vars(self).update(
            name=str(name),
            bits=bits,
            noise=noise_rate("noise", noise),
            reads=reads,
            density=_checked_density(reads, density),
            at_least=_checked_at_least(name, bits, at_least),
            width=bits + (2 ** (reads or 0) if name == "local-tables" else 0),
        )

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
        """Say why x is not a possible input, or return None if it is one."""
        if len(x) != self.width or x.count("0") + x.count("1") != len(x):
            table = f", {self.bits} for the bits read and then the table" * (self.width > self.bits)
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

    def label(self, w: int, x: str) -> bool:
        scores = _SCORES[self.name]
        ones = (w & parse_description(x)).bit_count()
        total = scores.get("1", 0) * ones + scores.get("0", 0) * (w.bit_count() - ones)
        return total % 2 == 1 if self.name == "parities" else total >= self._needed(x.count("0"))

    def input_law(self) -> curves.InputLaw:
        if self.name == "dictators":
            return curves.SingleBits(self.bits)
        if self.name == "parities" and self.density == _HALF and not self.noise:
            return curves.UniformParities(self.bits)
        rules = ((self._rule(x), chance) for x, chance in self.inputs())
        return curves.WeightedRules(self.bits, rules, self.size, self.width)

    @property
    def rule_bytes(self) -> float:  # type: ignore[override]
        ones = self.reads or self.bits * float(self.density or 0)
        reads = sum(ones if entry == "1" else self.bits - ones for entry in _SCORES[self.name])
        if self.name == "parities":  # Past 64 reads it is a mask, and not a list of them.
            reads = min(reads, 64 + self.bits / 30)
        return 500 + 2 * self.width + 26 * (reads + self.width - self.bits)

    def _examples(self, X: Array, y: Array, budget: Budget) -> list[engine.Example]:
        self._require_inputs(X)
        return super()._examples(X, y, budget)

    def episode_means(self, X: Array, y: Array, budget: Budget) -> Array:
        most_bits = _MOST_SPARSE_BITS if self.reads else _MOST_DENSE_BITS
        if self.bits <= most_bits and not budget.method:
            from bayesicl.sources.filter.episode import filter_cost

            if budget.allows(*filter_cost(2**self.bits, len(y))):
                return _every_description(self).filter(X, y, budget).means()
        return super().episode_means(X, y, budget)

    def task_list(self, tasks: Array) -> "TaskList":
        """List these descriptions for the filter, as equally likely."""
        from bayesicl.sources.filter.lists import TaskList

        return TaskList.uniform(len(tasks), self.noise, partial(self._labels, self._listed(tasks)))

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

    def _needed(self, zeros: int) -> int:
        """Return the least score that gives the label 1 to an input with so many 0s."""
        if self.at_least is not None:
            # The score counts the places where w and x agree, less the 0s of x.
            return self.at_least - zeros
        return int(self.name in ("dictators", "disjunctions"))

    def _rule(self, x: str) -> engine.AnyRule:
        if self.name == "parities":
            return engine.parity(engine.Mask(parse_description(x)))
        scores = _SCORES[self.name]
        reads = _PLACES[: self.bits] if len(scores) > 1 else self._where(x, *scores)
        return engine.threshold(reads, [scores[x[i]] for i in reads], self._needed(x.count("0")))

    def _listed(self, tasks: Array) -> Callable[[Array, slice], Array]:
        """Return the function that gives the labels of these descriptions, for the filter."""
        from bayesicl.sources.filter.lists import LinearTasks

        # The score less what is needed is linear in x. Its slopes are the weights, and its value at
        # x = 0 gives the cut.
        zero, one = (_SCORES[self.name].get(entry, 0) for entry in "01")
        weights = (one - zero) * tasks - (self._needed(0) - self._needed(1))
        if self.name == "parities":
            return LinearTasks(weights, 0, parity=True)
        return LinearTasks(weights, self._needed(self.bits) - zero * tasks.sum(axis=1) - 1)

    def _row(self, ones: Iterable[int]) -> str:
        return format_description(self.bits, sum(1 << i for i in ones))

    def _where(self, x: str, entry: str) -> tuple[int, ...]:
        return tuple([_PLACES[found.start()] for found in re.finditer(entry, x[: self.bits])])


class LocalTables(Family):
    """An input marks the bits that it reads, and then holds the truth table of its rule."""

    def label(self, w: int, x: str) -> bool:
        row = sum((w >> i & 1) << j for j, i in enumerate(self._where(x, "1")))
        return x[self.bits + row] == "1"

    @property
    def size(self) -> int:
        return super().size * ((1 << self.width - self.bits) - 2)

    def draw_input(self, random: Random) -> str:
        length = self.width - self.bits
        return f"{super().draw_input(random)}{random.randrange(1, 2**length - 1):0{length}b}"

    def inputs(self) -> Iterator[tuple[str, Fraction]]:
        length = self.width - self.bits
        for row, chance in super().inputs():
            yield from ((f"{row}{table:0{length}b}", chance) for table in range(1, 2**length - 1))

    def _rule(self, x: str) -> engine.AnyRule:
        return spec.Rule(self._where(x, "1"), truth_table(x[self.bits :]))

    def _listed(self, tasks: Array) -> Callable[[Array, slice], Array]:
        return partial(self._look_up, tasks.T.astype("int16", order="C"))

    def _look_up(self, bits: Array, X: Array, tasks: slice) -> Array:
        """Return the labels of some tasks. `bits` has a row for each bit of a description."""
        import numpy as np

        reads = X[:, : self.bits].nonzero()[1].reshape(len(X), -1)
        rows: Any = sum(bits[read, tasks] << j for j, read in enumerate(reads.T))
        return np.array(list(map(np.take, X[:, self.bits :], rows)))


@lru_cache(maxsize=8)
def _every_description(family: Family) -> "TaskList":
    from bayesicl.sources.bitsets import unpack

    return family.task_list(unpack(range(2**family.bits), family.bits).view("int8"))


def _checked_reads(name: str, bits: int, reads: int | None) -> int | None:
    if reads is None:
        return {"dictators": 1, "local-tables": min(3, bits)}.get(name)
    reads = whole_number("reads", reads, 1, MAX_TABLE_READS if name == "local-tables" else None)
    if reads > bits:
        raise InvalidInput(f"reads: must be at most the {bits} bits, not {quote(reads)}")
    if name == "dictators" and reads != 1:
        raise InvalidInput("reads: an input of dictators always reads 1 bit")
    return reads


def _checked_density(reads: int | None, density: object) -> Fraction | None:
    if density is None:
        return None if reads else _HALF
    if reads:
        raise InvalidInput("density: does not apply to inputs with a fixed number of ones (reads)")
    if not 0 < (chance := number("density", density)) < 1:
        raise InvalidInput(f"density: must be above 0 and below 1, not {quote(density)}")
    return chance


def _checked_at_least(name: str, bits: int, at_least: int | None) -> int | None:
    if at_least is None:
        return (bits + 1) // 2 if name == "thresholds" else None
    if name != "thresholds":
        raise InvalidInput("at_least: applies only to thresholds")
    if (at_least := whole_number("at_least", at_least)) > bits:
        raise InvalidInput(f"at_least: must be at most the {bits} bits")
    return at_least
