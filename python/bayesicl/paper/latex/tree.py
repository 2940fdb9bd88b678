"""Splits a proof into its Lamport steps, each with its claim and its proof."""

import re
from collections.abc import Collection

from bayesicl.errors import InvalidInput
from bayesicl.paper.latex.passages import Passage, Step
from bayesicl.paper.latex.proofs import Proof
from bayesicl.paper.latex.reader.commands import STEPS
from bayesicl.paper.latex.reader.document import Document
from bayesicl.paper.latex.reader.stream import Stream, items
from bayesicl.paper.latex.reader.tokens import Token
from bayesicl.paper.latex.titles import read_title

# The options of a list that print nothing.
_LAYOUT_KEY = re.compile(r"(\w*(margin|sep|width|indent)|wide|align|font|style|resume)\b.*")


def read_numbers(command: Token, stream: Stream) -> tuple[int, int]:
    r"""The level and the number that follow \step, \qedstep or \sref."""
    level, number = stream.name(), stream.name()
    if not re.fullmatch("[1-9][0-9]{0,3}/[1-9][0-9]{0,3}", f"{level}/{number}"):
        raise InvalidInput(
            f"{command.place}: {command.text} needs a level and a number, "
            f"as in {command.text}{{1}}{{2}}"
        )
    return int(level), int(number)


def read_steps(
    proof: Proof, result: str, labels: Collection[str], document: Document
) -> dict[str, Step]:
    """The steps of a proof of `result`, by id.

    Numbers may have gaps and a level may lack its q.e.d., so that a deleted step is merely missing.
    """
    tree = _Tree(result)
    opening = passage = Passage()
    stream, start = Stream(proof.body), proof.body[0].position
    for token in stream:
        if following := tree.follow(token, stream, passage):
            passage.positions += range(start, token.position)
            passage, start = following, max(token.position, stream.last_position) + 1
        else:
            passage.tokens.append(token)
    if tree.open:
        raise InvalidInput(
            f"{tree.open[-1].place}: this \\begin{{steps}} has no \\end{{steps}} "
            f"before the proof ends at {proof.closer.place}"
        )
    passage.positions += range(start, proof.closer.position)
    # Words before the first step set the scene for it, so they count as part of its claim.
    first = next(iter(tree.steps.values()))
    if read_title(opening.tokens, labels)[1]:
        document.silent.update(opening.positions)
    else:
        first.claim.tokens[:0] = opening.tokens
    first.claim.positions[:0] = opening.positions
    first.lead_in[:0] = tree.option
    if not read_title(proof.lead_in, labels)[1]:
        first.lead_in[:0] = proof.lead_in
    return tree.steps


class _Tree:
    """The steps of one proof, as far as they have been read."""

    def __init__(self, result: str) -> None:
        self._result = result
        self.steps: dict[str, Step] = {}
        # The \begin of each open steps environment, and the latest step in each.
        self.open: list[Token] = []
        self._latest: list[Step | None] = []
        # The option of the outermost steps environment.
        self.option: list[Token] = []

    def follow(self, token: Token, stream: Stream, current: Passage) -> Passage | None:
        """If `token` begins or ends a step, a proof or a level, return the passage to fill next."""
        if token.text in STEPS:
            return self._step(token, stream).claim
        if token.text == r"\pf":
            return self._current(token, token.text).proof
        if token.text not in (r"\begin", r"\end") or not re.match(
            r"\s*{\s*steps\s*}", stream.ahead(6)
        ):
            return None
        stream.argument()
        if token.text == r"\end":
            if not self.open:
                raise InvalidInput(f"{token.place}: this \\end{{steps}} has no \\begin{{steps}}")
            owner = self._latest[-2:][0]
            del self.open[-1], self._latest[-1]
            return owner.proof if owner else current
        option, lead_in = stream.option() or [], self.option
        if self.open:
            parent = self._current(token, r"\begin{steps}")
            current, lead_in = parent.proof, parent.lead_in
        if not all(map(_LAYOUT_KEY.fullmatch, items(option))):
            lead_in += option
        self.open.append(token)
        self._latest.append(None)
        return current

    def _current(self, token: Token, written: str) -> Step:
        if self.open and (step := self._latest[-1]):
            return step
        raise InvalidInput(f"{token.place}: this {written} follows no step")

    def _step(self, token: Token, stream: Stream) -> Step:
        level, number = read_numbers(token, stream)
        this = f"{token.place}: {token.text}{{{level}}}{{{number}}}"
        if not self.open:
            raise InvalidInput(f"{this} stands outside \\begin{{steps}}")
        if level != len(self.open):
            raise InvalidInput(
                f"{this} stands in the steps of level {len(self.open)}, "
                f"which begin at {self.open[-1].place}"
            )
        above = [step.path[-1] for step in self._latest[:-1] if step]
        step = Step(self._result, (*above, number), token)
        if earlier := self.steps.get(step.id):
            raise InvalidInput(f"{this} repeats the number of the step at {earlier.opener.place}")
        self.steps[step.id] = self._latest[-1] = step
        return step
