"""Find the proofs that are written in steps, and tell which result each one proves."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass

from bayesicl.errors import InvalidInput
from bayesicl.paper.latex.blocks import Block, Blocks
from bayesicl.paper.latex.reader.expansion import STEPS
from bayesicl.paper.latex.reader.stream import Stream
from bayesicl.paper.latex.reader.tokens import Token
from bayesicl.paper.latex.titles import labels_of, read_title

_HEADINGS = (r"\section", r"\subsection", r"\subsubsection", r"\chapter")
_PROOF_WORDS = ("Proof", "PROOF", r"\proofname")
_TITLE_LENGTH = 60


@dataclass(frozen=True)
class Proof:
    """A proof in steps. `body` ends with the token that closes it."""

    opener: Token
    label: str | None
    lead_in: list[Token]
    body: list[Token]


def restates(block: Block, labels: Collection[str]) -> str | None:
    """The label of the theorem that `block` repeats by hand, as its title or argument says."""
    if block.role != "statement" or "cor" in block.name.lower():
        return None
    named, says_no_more = read_title(block.title, labels)
    return named[0] if named and says_no_more else None


class Proofs:
    """A proof is of the result that its title or heading names, else of the last one stated."""

    def __init__(self, tokens: list[Token], blocks: Blocks, results: Collection[str]) -> None:
        self._tokens, self._blocks, self._results = tokens, blocks, results
        self._labels = {*results, *blocks.labels}
        # By the usual convention, \thmrisk* restates the theorem labelled thm:risk.
        self._restated = {"\\" + result.replace(":", ""): result for result in results} | {
            command: self._label_of(block) for command, block in blocks.restated.items()
        }
        # The headings of restated results, and restatements that count as the result's own text.
        self._idle: set[int] = set()

    def __iter__(self) -> Iterator[Proof]:
        tokens = self._tokens
        subject: str | None = None
        lead_in = index = 0
        # The open proofs, each with its subject and the start of its lead-in.
        proofs: list[tuple[Block, str | None, int]] = []
        while index < len(tokens):
            token, block = tokens[index], self._blocks.beginning_at.get(index)
            while proofs and proofs[-1][0].end <= index:
                subject, lead_in = None, proofs.pop()[0].after
            if token.text in STEPS or self._is_steps(index, r"\begin"):
                around, label, start = proofs.pop() if proofs else (None, subject, lead_in)
                proof, index = self._proof(around, label, start, index)
                if any(inner.text in STEPS for inner in proof.body):
                    yield proof
                subject, lead_in = None, index
                continue
            if block and block.role == "proof":
                subject = self._titled(block.start) or subject
                proofs.append((block, subject, lead_in))
            elif block and (block.role or not set(block.labels).isdisjoint(self._results)):
                if block.role or self._owns_result(block):
                    subject = self._label_of(block)
                    if not set(block.labels).isdisjoint(self._results):
                        lead_in = block.after
                    elif subject in self._results:
                        self._idle.update(self._heading_at(lead_in), range(index, block.after))
            elif token.text in self._restated:
                subject = self._restated[token.text]
                self._idle.update(self._heading_at(lead_in))
            elif token.text in _HEADINGS:
                lead_in = index
            elif token.text in _PROOF_WORDS and (named := self._heading(index)):
                subject = named
            index += 1

    def _heading_at(self, index: int) -> range:
        if index >= len(self._tokens) or self._tokens[index].text not in _HEADINGS:
            return range(0)
        ahead = self._tokens[index + 1 : index + 10 * _TITLE_LENGTH]
        stream = Stream(ahead)
        with suppress(InvalidInput):
            stream.accept("*")
            stream.option()
            stream.argument()
            return range(index, index + 1 + len(ahead) - len(stream.upcoming(len(ahead))))
        return range(0)

    def _lead_in(self, start: int, end: int, label: str | None) -> list[Token]:
        """What stands before a proof since the last heading or proof, but for its statement."""
        tokens = (self._tokens[index] for index in range(start, end) if index not in self._idle)
        return [token for token in tokens if self._restated.get(token.text, "") != label]

    def _is_steps(self, index: int, command: str) -> bool:
        return self._tokens[index].text == command and self._blocks.name_at(index + 1)[0] == "steps"

    def _owns_result(self, block: Block) -> bool:
        return any(block in self._blocks.owners(label, in_any=True) for label in self._results)

    def _label_of(self, block: Block) -> str | None:
        ours = [label for label in block.labels if label in self._results]
        argument = self._blocks.name_at(block.start)[0]
        repeated = restates(block, self._labels) or (argument in self._labels and argument)
        return next(iter(ours), None) or repeated or next(iter(block.labels), None)

    def _first(self, labels: list[str]) -> str | None:
        wholes = [label for label in labels if not self._blocks.is_of_a_part(label)]
        return next(iter(wholes or labels), None)

    def _heading(self, index: int) -> str | None:
        ahead = self._tokens[index : index + _TITLE_LENGTH]
        try:
            return self._first(read_title(ahead, self._labels)[0])
        except InvalidInput:
            return None

    def _titled(self, start: int) -> str | None:
        """The label in a proof's optional argument, or in the words with which it opens."""
        ahead = self._tokens[start : start + 10 * _TITLE_LENGTH]
        try:
            option = Stream(ahead).option() or []
        except InvalidInput:
            option = []
        return self._first(list(labels_of(option))) or self._heading(start)

    def _proof(
        self, block: Block | None, label: str | None, lead_in: int, first: int
    ) -> tuple[Proof, int]:
        """The proof whose steps begin at `first`, and where the text goes on after it."""
        tokens = self._tokens
        if block is None:
            start, end = first, self._end_of_steps(first)
            body = [*tokens[start:end], tokens[end - 1]]
            return Proof(tokens[first], label, self._lead_in(lead_in, start, label), body), end
        opener = tokens[block.begin]
        if not block.is_closed:
            raise InvalidInput(
                f"{opener.place}: this \\begin{{{block.name}}} has no \\end{{{block.name}}}"
            )
        stream = Stream(tokens[block.start : block.end + 1])
        title = stream.option() or []
        body = stream.upcoming(block.end + 1)
        before = self._lead_in(lead_in, block.begin, label)
        return Proof(opener, label, before + title, body), block.after

    def _end_of_steps(self, first: int) -> int:
        depth = 0
        for index in range(first, len(self._tokens)):
            depth += self._is_steps(index, r"\begin") - self._is_steps(index, r"\end")
            if depth <= 0:
                return max(self._blocks.name_at(index + 1)[1], index + 1)
        return len(self._tokens)
