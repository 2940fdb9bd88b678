"""The Lamport steps of a document, each with its claim and its proof."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from bayesicl.errors import InvalidInput
from bayesicl.latex.document import LABEL_REFERENCES, Document
from bayesicl.latex.stream import Stream
from bayesicl.latex.tokens import Token

_STATEMENTS = frozenset(
    {"theorem", "lemma", "corollary", "proposition", "claim", "fact", "restatable"}
    | {"thm", "lem", "cor", "prop"}
)


@dataclass
class Passage:
    """Text of a step: its expanded tokens, and the positions at which it is written."""

    tokens: list[Token] = field(default_factory=list)
    positions: list[int] = field(default_factory=list)


@dataclass
class Step:
    """One step. `path` is (4, 2) for step ⟨2⟩2 under step ⟨1⟩4."""

    result: str
    path: tuple[int, ...]
    is_qed: bool
    place: str
    claim: Passage = field(default_factory=Passage)
    proof: Passage = field(default_factory=Passage)

    @property
    def id(self) -> str:
        """The id that the ledger uses."""
        return step_id(self.result, self.path)


def step_id(result: str, path: tuple[int, ...]) -> str:
    """The ledger's id of a step.

    >>> step_id("thm:risk", (4, 2))
    'thm:risk/4.2'
    """
    return f"{result}/{'.'.join(map(str, path))}"


def read_numbers(command: Token, stream: Stream) -> tuple[int, int]:
    """The level and the number that follow \\step, \\qedstep or \\sref."""
    level, number = stream.name(), stream.name()
    if not all(re.fullmatch("[1-9][0-9]{0,3}", digits) for digits in (level, number)):
        raise InvalidInput(
            f"{command.place}: {command.text} needs a level and a number, "
            f"as in {command.text}{{1}}{{2}}"
        )
    return int(level), int(number)


def labels_of(tokens: list[Token]) -> Iterator[str]:
    """The labels that `tokens` refer to with \\ref and its kin."""
    stream = Stream(tokens)
    for token in stream:
        if token.text in LABEL_REFERENCES:
            stream.accept("*")
            yield from (label.strip() for label in stream.name().split(","))


def read_steps(document: Document, results: Collection[str]) -> tuple[dict[str, Step], list[str]]:
    """The steps of the proofs of `results` by id, and the places of other proofs in steps.

    A proof belongs to the result that its title refers to, or else to the statement before it.
    Numbers may have gaps and a level may lack its q.e.d., so that a deleted step is merely missing.
    """
    steps: dict[str, Step] = {}
    others: list[str] = []
    places: dict[str, str] = {}
    for begin, result, body in _proofs(Stream(document.tokens), results):
        if not any(token.text in (r"\step", r"\qedstep") for token in body):
            continue
        if result is None:
            others.append(begin.place)
        elif result in places:
            raise InvalidInput(
                f"{begin.place}: a second proof of {result}; the first is at {places[result]}"
            )
        else:
            places[result] = begin.place
            steps |= _Builder(result, body).build()
    return steps, others


def _proofs(
    stream: Stream, results: Collection[str]
) -> Iterator[tuple[Token, str | None, list[Token]]]:
    # By the usual convention, \thmrisk* restates the theorem labelled thm:risk.
    restatements = {"\\" + result.replace(":", ""): result for result in results}
    stated = None
    for token in stream:
        if token.text in restatements:
            stated = restatements[token.text]
        elif token.text == r"\label" and (label := stream.name()) in results:
            stated = label
        elif token.text == r"\end" and stream.name() == "proof":
            raise InvalidInput(f"{token.place}: this \\end{{proof}} has no \\begin{{proof}}")
        elif token.text == r"\begin":
            name = stream.name()
            if name in _STATEMENTS:
                stated = None
            elif name == "proof":
                titled = next(labels_of(stream.option() or []), stated)
                yield token, titled if titled in results else None, _proof_body(token, stream)
                stated = None


def _proof_body(begin: Token, stream: Stream) -> list[Token]:
    """The tokens of a proof, up to and including the \\end of its \\end{proof}."""
    body: list[Token] = []
    depth = 1
    for token in stream:
        body.append(token)
        if token.text in (r"\begin", r"\end") and (opener := stream.accept("{")):
            if stream.peek() == "proof":
                depth += 1 if token.text == r"\begin" else -1
                if depth == 0:
                    return body
            body.append(opener)
    raise InvalidInput(f"{begin.place}: this \\begin{{proof}} has no \\end{{proof}}")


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
        # Words before the first step set the scene for it, so they count as part of its claim.
        self._opening = self._passage = Passage()
        self._start = body[0].position

    def build(self) -> dict[str, Step]:
        stream = Stream(self._body)
        for token in stream:
            if token.text in (r"\step", r"\qedstep"):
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
            stream.option()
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
        step = Step(self._result, path, token.text == r"\qedstep", token.place)
        if step.id in self._steps:
            raise InvalidInput(
                f"{token.place}: {written} repeats the number of the step at "
                f"{self._steps[step.id].place}"
            )
        if not self._steps:
            step.claim = self._opening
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
