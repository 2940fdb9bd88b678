"""Stack machines, and the word that holds a formula: `Spec/Machine.lean`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from bayesicl.arguments import invalid, labels, quote, whole_number
from bayesicl.spec.formulas import Formula
from bayesicl.spec.validation import (
    Natural,
)

Stacks: TypeAlias = tuple[tuple[int, ...], ...]
"""What each stack holds, with its top first."""


@dataclass(frozen=True)
class Snapshot:
    """A machine between two steps. The label is None once it has halted."""

    label: int | None
    state: int
    contents: Stacks


@dataclass(frozen=True)
class Block:
    """What a machine does in one step: an operation, and in `rest` the block that follows it.

    `table` is the operation's function, with a row for each state. For a peek or a pop, a row has
    an entry for the empty stack and then one for each symbol; otherwise it has one entry. A branch
    goes on with `rest[0]` where its entry is 1, and with `rest[1]` where it is 0.

    >>> Block("push", table=((1,),), rest=(Block("halt"),)).run(0, ((0,),))
    Snapshot(label=None, state=0, contents=((1, 0),))
    """

    kind: Literal["push", "peek", "pop", "change", "branch", "jump", "halt"]
    stack: int = 0
    table: tuple[tuple[int, ...], ...] = ()
    rest: tuple[Block, ...] = ()

    def run(self, q: int, s: Stacks) -> Snapshot:
        """Where the block leads, from the state q and the stacks s."""
        if self.kind == "halt":
            return Snapshot(None, q, s)
        k, row = self.stack, self.table[q]
        match self.kind:
            case "jump":
                return Snapshot(row[0], q, s)
            case "branch":
                return self.rest[0 if row[0] else 1].run(q, s)
            case "change":
                return self.rest[0].run(row[0], s)
            case "push":
                return self.rest[0].run(q, (*s[:k], (row[0], *s[k]), *s[k + 1 :]))
        left = s[k][1:] if self.kind == "pop" else s[k]
        return self.rest[0].run(row[s[k][0] + 1 if s[k] else 0], (*s[:k], left, *s[k + 1 :]))


@dataclass(frozen=True)
class Machine:
    """A deterministic machine. The first four fields say how many there are of each.

    `write` has the symbols for the bits 0 and 1, and `read` the bit for each symbol.

    >>> stop = Machine(1, 2, 1, 1, (Block("halt"),), 0, 0, 0, 0, (0, 1), (True, False))
    >>> stop.outputs([1, 1, 0], [0, 0, 1], 1), stop.outputs([1, 1, 0], [0, 0, 1], 0)
    (True, False)
    """

    stacks: int
    symbols: int
    labels: int
    states: int
    block: tuple[Block, ...]
    first_label: int
    first_state: int
    input: int
    output: int
    write: tuple[int, int]
    read: tuple[bool, ...]

    def __post_init__(self) -> None:
        _require_below("first_label", [self.first_label], 1, self.labels)
        _require_below("first_state", [self.first_state], 1, self.states)
        _require_below("input and output", [self.input, self.output], 2, self.stacks)
        _require_below("write", self.write, 2, self.symbols)
        _require_below("read", self.read, self.symbols, 2)
        if len(self.block) != self.labels:
            raise invalid("block", f"must have one entry for each of the {self.labels} labels")
        for block in self.block:
            self._require_fits(block)

    def _require_fits(self, block: Block) -> None:
        parts, width, values = {
            "push": (1, 1, self.symbols),
            "peek": (1, self.symbols + 1, self.states),
            "pop": (1, self.symbols + 1, self.states),
            "change": (1, 1, self.states),
            "branch": (2, 1, 2),
            "jump": (0, 1, self.labels),
            "halt": (0, 0, 0),
        }.get(block.kind, (None, 0, 0))
        if (len(block.rest), len(block.table)) != (parts, self.states if width else 0):
            raise invalid("block", f"{quote(block.kind)} has the wrong kind, parts or rows")
        _require_below("stack", [block.stack], 1, self.stacks)
        for row in block.table:
            _require_below("table", row, width, values)
        for part in block.rest:
            self._require_fits(part)

    def after(self, word: Sequence[bool], steps: int) -> Snapshot:
        """The machine after some steps on a word. Once it has halted, nothing changes."""
        written = tuple(self.write[bit] for bit in labels("word", word))
        contents = tuple(written if k == self.input else () for k in range(self.stacks))
        now = Snapshot(self.first_label, self.first_state, contents)
        for _ in range(whole_number("steps", steps, 0)):
            if now.label is None:
                break
            now = self.block[now.label].run(now.state, now.contents)
        return now

    def outputs(self, word: Sequence[bool], answer: Sequence[bool], steps: int) -> bool:
        """Whether it halts on the word within that many steps, with this answer."""
        last = self.after(word, steps)
        written = [self.read[symbol] for symbol in last.contents[self.output]]
        return last.label is None and written == list(answer)


def _require_below(name: str, values: Sequence[int], count: int, limit: int) -> None:
    if len(values) != count or any(value not in range(limit) for value in values):
        raise invalid(name, f"must be {count} of the numbers below {limit}, not {quote(values)}")


def low_bits(width: Natural, number: Natural) -> tuple[bool, ...]:
    """The lowest `width` bits of a number, lowest first.

    >>> low_bits(3, 14)
    (False, True, True)
    """
    return tuple(bool(number >> i & 1) for i in range(width))


def formula_word(k: Natural, n: Natural, formula: Formula) -> tuple[bool, ...]:
    """A k-CNF on n variables as a word: 1^k 0 1^n 0, and then k numbers for each clause.

    >>> "".join(str(int(bit)) for bit in formula_word(2, 2, (((1, True),),)))
    '110110001000'
    """
    word = [True] * k + [False] + [True] * n + [False]
    for clause in formula:
        numbers = [2 * i + 1 + b for i, b in clause] + [0] * k
        for number in numbers[:k]:
            word += low_bits(max(2 * n, 1).bit_length(), number)
    return tuple(word)
