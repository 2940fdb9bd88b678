"""Finds the proofs that are written in steps, and tells which result each one proves."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from bayesicl.errors import InvalidInput
from bayesicl.paper.latex.blocks import Block, Blocks
from bayesicl.paper.latex.reader.commands import STEPS
from bayesicl.paper.latex.reader.stream import Stream
from bayesicl.paper.latex.reader.tokens import Token
from bayesicl.paper.latex.titles import labels_of, read_title

_HEADINGS = (r"\section", r"\subsection", r"\subsubsection", r"\chapter")
_PROOF_WORDS = ("Proof", "PROOF", r"\proofname")
_TITLE_LENGTH = 60
_ARGUMENT_LENGTH = 600


class Proof(NamedTuple):
    """A proof in steps, with the `label` of the result that it proves."""

    opener: Token
    label: str | None
    # Its title, and the words before it since the last heading, statement or proof.
    lead_in: list[Token]
    body: list[Token]
    closer: Token


def restated_label(blocks: Blocks, block: Block, labels: Collection[str]) -> str | None:
    """The label of the theorem that `block` repeats by hand, as its title or argument says."""
    named, says_no_more = read_title(block.title, labels)
    if named and says_no_more and block.role == "statement" and "cor" not in block.name.lower():
        return named[0]
    argument = blocks.name_at(block.start)[0]
    return argument if argument in labels else None


class Proofs:
    """Iterates over the proofs that are written in steps.

    A proof belongs to the result that its title or heading names, or else to the last one stated.
    """

    def __init__(self, blocks: Blocks, results: Collection[str]) -> None:
        self._tokens, self._blocks, self._results = blocks.tokens, blocks, results
        self._labels = {*results, *blocks.labels}
        # By the usual convention, \thmrisk* restates the theorem labelled thm:risk.
        self._restated = {"\\" + result.replace(":", ""): result for result in results} | {
            command: self._label_of(block) for command, block in blocks.restated.items()
        }
        # The indices of restated results and of their headings, which are no part of a lead-in.
        self._restatements: set[int] = set()

    def __iter__(self) -> Iterator[Proof]:
        blocks = self._blocks
        stating = {block for label in self._results for block in blocks.owners(label, in_any=True)}
        subject: str | None = None
        lead_in = index = 0
        # The open proofs, each with the subject before it and the start of its lead-in.
        proofs: list[tuple[Block, str | None, int]] = []
        while index < len(self._tokens):
            text, block = self._tokens[index].text, blocks.beginning_at.get(index)
            while proofs and proofs[-1][0].end <= index:
                # That proof had no steps, like a sketch, so the statement still waits for one.
                sketch, subject, _ = proofs.pop()
                lead_in = sketch.after
            if text in STEPS or self._nesting(index) > 0:
                around = None
                if proofs:
                    around, before, lead_in = proofs.pop()
                    subject = self._titled(around.start) or before
                proof, index = self._proof(around, subject, lead_in, index)
                if any(token.text in STEPS for token in proof.body):
                    yield proof
                subject, lead_in = None, index
                continue
            if block and block.role == "proof":
                proofs.append((block, subject, lead_in))
                subject = self._titled(block.start) or subject
            elif block and (block.role or block in stating):
                subject = self._label_of(block)
                if subject in self._results and subject in block.labels:
                    lead_in = block.after
                elif subject in self._results:
                    self._restatements.update(self._heading_at(lead_in), range(index, block.after))
            elif text in self._restated:
                subject = self._restated[text]
                self._restatements.update(self._heading_at(lead_in))
            elif text in _HEADINGS:
                lead_in = index
            elif text in _PROOF_WORDS:
                subject = self._named_at(index) or subject
            index += 1

    def _stream_at(self, index: int) -> Stream:
        return Stream(self._tokens[index : index + _ARGUMENT_LENGTH])

    def _heading_at(self, index: int) -> range:
        """The indices of the section heading that begins at `index`, if one does."""
        stream = self._stream_at(index)
        with suppress(InvalidInput):
            if stream.ahead(1) in _HEADINGS:
                stream.take()
                stream.accept("*")
                stream.option()
                stream.argument()
                return range(index, index + stream.count_read)
        return range(0)

    def _nesting(self, index: int) -> int:
        r"""1 at \begin{steps}, −1 at \end{steps}, and 0 elsewhere."""
        change = {r"\begin": 1, r"\end": -1}.get(self._tokens[index].text, 0)
        return change if change and self._blocks.name_at(index + 1)[0] == "steps" else 0

    def _label_of(self, block: Block) -> str | None:
        ours = [label for label in block.labels if label in self._results]
        repeated = restated_label(self._blocks, block, self._labels)
        return next(filter(None, [*ours, repeated, *block.labels]), None)

    def _whole_result(self, labels: list[str]) -> str | None:
        """The first of `labels` that is not that of a part of a theorem, or else the first."""
        return min(labels, key=self._blocks.is_of_a_part, default=None)

    def _named_at(self, index: int) -> str | None:
        words = self._tokens[index : index + _TITLE_LENGTH]
        return self._whole_result(read_title(words, self._labels)[0])

    def _titled(self, start: int) -> str | None:
        """The label in a proof's optional argument, or in the words with which it opens."""
        with suppress(InvalidInput):
            if labels := list(labels_of(self._stream_at(start).option() or [])):
                return self._whole_result(labels)
        return self._named_at(start)

    def _proof(
        self, block: Block | None, label: str | None, lead_in: int, first: int
    ) -> tuple[Proof, int]:
        """The proof whose steps begin at `first`, and the index at which the text goes on."""
        tokens, begin = self._tokens, block.begin if block else first
        before = [
            tokens[index]
            for index in range(lead_in, begin)
            if index not in self._restatements
            and self._restated.get(tokens[index].text, "") != label
        ]
        opener = tokens[begin]
        if block is None:
            end = self._end_of_steps(first)
            return Proof(opener, label, before, tokens[first:end], tokens[end - 1]), end
        if not block.is_closed:
            raise InvalidInput(
                f"{opener.place}: this \\begin{{{block.name}}} has no \\end{{{block.name}}}"
            )
        stream = Stream(tokens[block.start : block.end])
        before += stream.option() or []
        return Proof(opener, label, before, list(stream), tokens[block.end]), block.after

    def _end_of_steps(self, first: int) -> int:
        depth = 0
        for index in range(first, len(self._tokens)):
            depth += self._nesting(index)
            if depth <= 0:
                return self._blocks.name_at(index + 1)[1]
        return len(self._tokens)
