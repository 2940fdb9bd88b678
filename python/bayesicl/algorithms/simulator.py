"""A stack machine as a counter of formulas: `Spec/Programs/Simulator.lean`."""

from __future__ import annotations

from bayesicl import spec
from bayesicl.algorithms.interfaces import ModelCounter
from bayesicl.errors import InvalidInput
from bayesicl.spec.validation import (
    Labels,
    Natural,
    validated,
)


def simulate(machine: spec.Machine, word: Labels, rounds: Natural) -> tuple[bool, ...]:
    """The machine's output on a word. It must halt in fewer than 2^rounds steps.

    >>> from bayesicl.algorithms.machines import REVERSE
    >>> simulate(REVERSE, [1, 1, 0], rounds=3)
    (False, True, True)
    """
    # No run can last for 2^64 steps, so the cap only saves computing a huge power.
    last = machine.after(word, 2 ** min(rounds, 64) - 1)
    if last.label is not None:
        raise InvalidInput(f"rounds: the machine has not halted after {rounds}")
    return tuple(machine.read[symbol] for symbol in last.contents[machine.output])


def count_by_machine(machine: spec.Machine, constant: Natural) -> ModelCounter:
    """Turn a machine that counts within 2^(constant·k·M) steps into a counter of formulas.

    The formula has M clauses of at most k literals.

    Parameters
    ----------
    machine : spec.Machine
        It reads `spec.formula_word`, and writes the count with its lowest bit first.
    constant : int
        The constant in the bound on the machine's steps.

    Returns
    -------
    callable
        It takes `bits, formula` and returns the number of solutions.

    Examples
    --------
    >>> from bayesicl.algorithms.machines import COUNT_SOLUTIONS
    >>> either = (((0, True), (1, True)), ((2, False), (3, True)))
    >>> count_by_machine(COUNT_SOLUTIONS, 4)(4, either)
    9
    """

    @validated
    def count(bits: Natural, formula: spec.Formula) -> int:
        word = spec.formula_word(max(map(len, formula), default=0), bits, formula)
        answer = simulate(machine, word, (constant + 1) * len(word))
        return sum(bit << place for place, bit in enumerate(answer))

    return count
