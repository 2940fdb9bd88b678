"""The built-in families. docs/experiments.md defines each one.

An input is a row of 0s and 1s, kept here as a string with entry 0 first.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from bayesicl import engine, spec
from bayesicl.arguments import number, quote
from bayesicl.errors import InvalidInput
from bayesicl.experiments.arguments import exact, whole
from bayesicl.task import values

NAMES = (
    "dictators",
    "parities",
    "sparse-parities",
    "conjunctions",
    "disjunctions",
    "majorities",
    "thresholds",
    "local-tables",
)
MAX_BITS = 10_000
MAX_TABLE_READS = 12

_DEFAULT_READS = {"dictators": 1, "sparse-parities": 3, "local-tables": 3}


@dataclass(frozen=True, init=False)
class Family:
    """A built-in class on `bits` bits, with its noise rate and its law D of inputs.

    Each entry of an input is 1 with probability `density`, by default 1/2. With `reads`, exactly
    that many entries are 1 instead. `at_least` is the threshold of the family "thresholds". Exact
    numbers may be given as in a task file, so 0.1 is one tenth. There are at most 10,000 bits.

    >>> family = Family("parities", bits=3, noise=0.1)
    >>> family.noise, family.size, family.rule("110").label(0b001)
    (Fraction(1, 10), 8, True)
    """

    name: str
    bits: int
    noise: Fraction
    reads: int | None
    density: Fraction | None
    at_least: int | None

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
        if name not in NAMES:
            raise InvalidInput(f"family: {quote(name)} is not one of {', '.join(NAMES)}")
        bits = whole("bits", bits, 1, MAX_BITS)
        reads = _reads(name, bits, reads)
        vars(self).update(
            name=name,
            bits=bits,
            noise=exact("noise", noise, values.noise_rate),
            reads=reads,
            density=_density(reads, density),
            at_least=_at_least(name, bits, at_least),
        )

    @property
    def _table_length(self) -> int:
        return 1 << self.reads if self.name == "local-tables" and self.reads else 0

    @property
    def width(self) -> int:
        """The length of an input: N, and for local tables the table's length too."""
        return self.bits + self._table_length

    @property
    def size(self) -> int:
        """How many inputs D can give."""
        rows = 1 << self.bits if self.reads is None else math.comb(self.bits, self.reads)
        return rows * ((1 << self._table_length) - 2 if self._table_length else 1)

    def rule(self, x: str) -> engine.AnyRule:
        """The rule that labels the input x. Raises `InvalidInput` if D cannot give such a row."""
        self._check(x)
        ones = tuple(i for i in range(self.bits) if x[i] == "1")
        match self.name:
            case "dictators":
                return spec.Rule(ones, (False, True))
            case "parities" | "sparse-parities":
                return engine.parity(ones)
            case "local-tables":
                return spec.Rule(ones, tuple(entry == "1" for entry in x[self.bits :]))
            case "disjunctions":
                return engine.threshold(ones, [1] * len(ones), 1)
            case "conjunctions":
                zeros = [i for i in range(self.bits) if x[i] == "0"]
                return engine.threshold(zeros, [-1] * len(zeros), 0)
        # With these signs the sum is the number of places where w and x agree, less x's zeros.
        signs = [1 if entry == "1" else -1 for entry in x]
        needed = 0 if self.at_least is None else self.at_least - x.count("0")
        return engine.threshold(range(self.bits), signs, needed)

    def draw(self, random: Random) -> str:
        """An input from D, with exactly its probability."""
        if self.density == Fraction(1, 2):
            return f"{random.getrandbits(self.bits):0{self.bits}b}"
        if self.density is not None:
            return "".join("01"[toss(self.density, random)] for _ in range(self.bits))
        row = self._row(random.sample(range(self.bits), self.reads or 0))
        if length := self._table_length:
            row += f"{random.randrange(1, 2**length - 1):0{length}b}"
        return row

    def inputs(self) -> Iterator[tuple[str, Fraction]]:
        """Each input with its probability under D, one at a time: there are `size` of them."""
        length = self._table_length
        for ones in range(self.bits + 1) if self.reads is None else [self.reads]:
            if self.density is None:
                chance = Fraction(1, self.size)
            else:
                chance = self.density**ones * (1 - self.density) ** (self.bits - ones)
            for row in map(self._row, itertools.combinations(range(self.bits), ones)):
                if length:
                    yield from ((f"{row}{t:0{length}b}", chance) for t in range(1, 2**length - 1))
                else:
                    yield row, chance

    def _row(self, ones: list[int] | tuple[int, ...]) -> str:
        return f"{sum(1 << i for i in ones):0{self.bits}b}"[::-1]

    def _check(self, x: str) -> None:
        if len(x) != self.width or x.strip("01"):
            table = f", {self.bits} for the bits read and then the table" * bool(self._table_length)
            problem = f"must be {self.width} entries of 0 or 1{table}"
        elif self.reads is not None and x.count("1", 0, self.bits) != self.reads:
            problem = f"must have a 1 at exactly {self.reads} of its first {self.bits} entries"
        else:
            return
        raise InvalidInput(f"the input {quote(x)} {problem}")


def toss(chance: Fraction, random: Random) -> bool:
    """A coin that shows `True` with exactly this probability."""
    return random.randrange(chance.denominator) < chance.numerator


def _reads(name: str, bits: int, reads: int | None) -> int | None:
    if reads is None:
        return min(_DEFAULT_READS[name], bits) if name in _DEFAULT_READS else None
    reads = whole("reads", reads, 1, MAX_TABLE_READS if name == "local-tables" else None)
    if reads > bits:
        raise InvalidInput(f"reads: must be at most the {bits} bits, not {quote(reads)}")
    if name == "dictators" and reads != 1:
        raise InvalidInput("reads: an input of dictators always reads 1 bit")
    return reads


def _density(reads: int | None, density: object) -> Fraction | None:
    if density is None:
        return Fraction(1, 2) if reads is None else None
    if reads is not None:
        raise InvalidInput("density: does not apply to inputs with a fixed number of ones (reads)")
    if not 0 < (chance := number("density", density)) < 1:
        raise InvalidInput(f"density: must be above 0 and below 1, not {quote(density)}")
    return chance


def _at_least(name: str, bits: int, at_least: int | None) -> int | None:
    if at_least is None:
        return (bits + 1) // 2 if name == "thresholds" else None
    if name != "thresholds":
        raise InvalidInput("at_least: applies only to thresholds")
    if (at_least := whole("at_least", at_least)) > bits:
        raise InvalidInput(f"at_least: must be at most the {bits} bits")
    return at_least
