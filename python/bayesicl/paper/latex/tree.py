"""The Lamport steps of a proof, each with its claim and its proof."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from bayesicl.errors import InvalidInput
from bayesicl.paper.latex.passages import Passage, Step
from bayesicl.paper.latex.proofs import Proof
from bayesicl.paper.latex.reader.expansion import STEPS
from bayesicl.paper.latex.reader.stream import Stream, items
from bayesicl.paper.latex.reader.tokens import Token
from bayesicl.paper.latex.reader.transcript import Transcript
from bayesicl.paper.latex.titles import read_title

# The options of a list that print nothing.
_LAYOUT_KEY = re.compile(r"(\w*(margin|sep|width|indent)|wide|align|font|style|resume)\b.*")


def read_numbers(command: Token, stream: Stream) -> tuple[int, int]:
    """The level and the number that follow \\step, \\qedstep or \\sref."""
    level, number = stream.name(), stream.name()
    if not all(re.fullmatch("[1-9][0-9]{0,3}", digits) for digits in (level, number)):
        raise InvalidInput(
            f"{command.place}: {command.text} needs a level and a number, "
            f"as in {command.text}{{1}}{{2}}"
        )
    return int(level), int(number)


def read_steps(
    proof: Proof, result: str, labels: Collection[str], transcript: Transcript
) -> dict[str, Step]:
    """The steps of a proof of `result`, by id.

    Numbers may have gaps and a level may lack its q.e.d., so that a deleted step is merely missing.
    """
    builder = _Builder(result, proof.body)
    steps = builder.build()
    first, opening = next(iter(steps.values())), builder.opening
    # Words before the first step set the scene for it, so they count as part of its claim.
    if read_title(opening.tokens, labels)[1]:
        transcript.silence(opening.positions)
        opening.tokens.clear()
    first.claim = Passage(
        opening.tokens + first.claim.tokens, opening.positions + first.claim.positions
    )
    first.lead_in[:0] = ([] if _is_idle(proof.lead_in, labels) else proof.lead_in) + builder.option
    return steps


def _is_idle(tokens: list[Token], labels: Collection[str]) -> bool:
    try:
        return read_title(tokens, labels)[1]
    except InvalidInput:
        return False


@dataclass
class _Level:
    """An open steps environment, with its latest step."""

    begin: Token
    step: Step | None = None


class _Builder:
    def __init__(self, result: str, body: list[Token]) -> None:
        self._result = result
        *self._body, self._end = body
        self._steps: dict[str, Step] = {}
        self._levels: list[_Level] = []
        self.opening = self._passage = Passage()
        self.option: list[Token] = []
        self._start = body[0].position

    def build(self) -> dict[str, Step]:
        stream = Stream(self._body)
        for token in stream:
            if token.text in STEPS:
                self._switch(token, stream, self._step(token, stream).claim)
            elif token.text == r"\pf":
                self._switch(token, stream, self._current(token).proof)
            elif token.text in (r"\begin", r"\end") and _accept_steps(stream):
                self._nest(token, stream)
            else:
                self._passage.tokens.append(token)
        if self._levels:
            raise InvalidInput(
                f"{self._levels[-1].begin.place}: this \\begin{{steps}} has no \\end{{steps}} "
                f"before the proof ends at {self._end.place}"
            )
        self._passage.positions += range(self._start, self._end.position)
        return self._steps

    def _switch(self, token: Token, stream: Stream, passage: Passage) -> None:
        """End the current passage before `token`, and go on in `passage` after its arguments."""
        self._passage.positions += range(self._start, token.position)
        self._passage = passage
        self._start = max(token.position, stream.last_position) + 1

    def _current(self, token: Token) -> Step:
        step = self._levels[-1].step if self._levels else None
        if step is None:
            what = token.text if token.text == r"\pf" else r"\begin{steps}"
            raise InvalidInput(f"{token.place}: this {what} follows no step")
        return step

    def _nest(self, token: Token, stream: Stream) -> None:
        if token.text == r"\begin":
            option = stream.option() or []
            if not all(map(_LAYOUT_KEY.fullmatch, items(option))):
                (self._current(token).lead_in if self._levels else self.option).extend(option)
            passage = self._current(token).proof if self._levels else self._passage
            self._levels.append(_Level(token))
        elif not self._levels:
            raise InvalidInput(f"{token.place}: this \\end{{steps}} has no \\begin{{steps}}")
        else:
            last = self._levels.pop().step
            owner = self._levels[-1].step if self._levels else last
            passage = owner.proof if owner else self._passage
        self._switch(token, stream, passage)

    def _step(self, token: Token, stream: Stream) -> Step:
        level, number = read_numbers(token, stream)
        written = f"{token.text}{{{level}}}{{{number}}}"
        if not self._levels:
            raise InvalidInput(f"{token.place}: {written} stands outside \\begin{{steps}}")
        if level != len(self._levels):
            raise InvalidInput(
                f"{token.place}: {written} stands in the steps of level {len(self._levels)}, "
                f"which begin at {self._levels[-1].begin.place}"
            )
        parent = self._levels[-2].step if level > 1 else None
        path = (*parent.path, number) if parent else (number,)
        step = Step(self._result, path, token)
        if step.id in self._steps:
            raise InvalidInput(
                f"{token.place}: {written} repeats the number of the step at "
                f"{self._steps[step.id].opener.place}"
            )
        self._steps[step.id] = self._levels[-1].step = step
        return step


def _accept_steps(stream: Stream) -> bool:
    """Read the argument {steps}, if that is what follows."""
    opener = stream.accept("{")
    if opener and stream.accept("steps"):
        stream.until("}", opener)
        return True
    stream.push([opener] if opener else [])
    return False
