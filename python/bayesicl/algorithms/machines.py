"""Small stack machines to run the simulator on. None of them is fast."""

from bayesicl.spec import Block, Machine

_STATES = range(3)


def _assemble(source: str, output: str) -> Machine:
    """A machine on bits, from lines `label stack: if empty, if 0, if 1`. The input is on stack I.

    Each step pops the stack. An action such as `A1 B0 next` then pushes 1 on A and 0 on B, and
    jumps to `next`. With no label it stays where it is, and the label `end` halts.
    """
    lines = [line.replace(":", ",").split(",") for line in source.strip().splitlines()]
    names = [head.split()[0] for head, *_ in lines]
    stacks = sorted({letter for letter in source if letter.isupper()})

    def action(words: list[str], here: str) -> Block:
        word = words[0] if words else here
        if word == "end":
            return Block("halt")
        if word in names:
            return Block("jump", table=((names.index(word),),) * len(_STATES))
        symbol = ((int(word[1]),),) * len(_STATES)
        return Block("push", stacks.index(word[0]), symbol, (action(words[1:], here),))

    def step(head: str, *actions: str) -> Block:
        name, stack = head.split()
        *others, block = (action(text.split(), name) for text in actions)
        for state, other in enumerate(others):
            block = Block("branch", 0, tuple((int(q == state),) for q in _STATES), (other, block))
        return Block("pop", stacks.index(stack), (tuple(_STATES),) * len(_STATES), (block,))

    blocks = tuple(step(*line) for line in lines)
    ends = stacks.index("I"), stacks.index(output)
    return Machine(
        len(stacks), 2, len(names), len(_STATES), blocks, 0, 0, *ends, (0, 1), (False, True)
    )


REVERSE = _assemble("move I: end, O0, O1", output="O")
"""Reverses its word, in one step for each bit and one more."""

COUNT_DOWN = _assemble(
    """
    borrow I: end, T1, I0 return
    return T: O1 borrow, I0, I1
    """,
    output="O",
)
"""Writes the number that its word spells in unary, so it takes exponentially many steps."""

# K holds k in unary and B holds n in binary, which is one bit shorter than a literal's number.
# X is the assignment and C the count. F keeps what has been read, and R whether the clause holds.
# A literal's lowest bit goes to P, and the rest to S, which says how far to walk into X.
COUNT_SOLUTIONS = _assemble(
    """
    width I: end, C0 variables, K1
    variables I: end, clause, X0 C0 grow
    grow B: B1 grown, B1 grown, T0
    grown T: variables, B0, B1
    clause I: count, I0 R0 literal, I1 R0 literal
    literal K: widen, end, L1 sign
    sign I: end, F0 P0 ruler, F1 P1 ruler
    ruler B: measured, D0 digit, D1 digit
    digit I: end, F0 T0 ruler, F1 T1 ruler
    measured D: turn, B0, B1
    turn T: borrow, S0, S1
    borrow S: arrived, T1, S0 walk
    walk X: end, Y0 turn, Y1 turn
    arrived T: look, ,
    look P: end, positive, negative
    positive Y: back, Y0 back, Y1 R1 back
    negative X: end, X0 R1 back, X1 back
    back Y: literal, X0, X1
    widen L: judge, end, K1
    judge R: end, rewind, holds
    holds R: clause, ,
    count C: end, C1 counted, T0
    counted T: rewind, C0, C1
    rewind F: advance, I0, I1
    advance X: end, X1 advanced, T0
    advanced T: clause, X0, X1
    """,
    output="C",
)
"""Counts a formula's solutions from its word, as the machine of the counting theorem does, but by
trying every assignment."""
