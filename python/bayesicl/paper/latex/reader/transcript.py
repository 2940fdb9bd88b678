"""The text as it is written, before any macro is expanded.

Fingerprints are taken of this, so an appendix has the same ones alone and under its preamble.
"""

from collections.abc import Iterable
from pathlib import Path

from bayesicl.paper.latex.reader.stream import Stream
from bayesicl.paper.latex.reader.tokens import Token


class Transcript:
    """The tokens of the files, numbered in the order in which they are read."""

    def __init__(self) -> None:
        self._tokens: list[Token] = []
        # Definitions, layout, and the commands that join files.
        self._erased: set[int] = set()
        # Text that we worked out to print nothing.
        self._silent: set[int] = set()

    def add(self, token: Token) -> Token:
        """`token` with its position, which it is given if it has none."""
        if token.position < 0:
            token = token._replace(position=len(self._tokens))
            self._tokens.append(token)
        return token

    def span(self, first: Token, stream: Stream) -> range:
        """The positions from `first` to the last token read; none if a macro made `first`."""
        is_written = self._tokens[first.position] == first
        return range(first.position, stream.last_position + 1 if is_written else 0)

    def erase(self, positions: Iterable[int]) -> None:
        """Mark what is no part of the text."""
        self._erased.update(positions)

    def silence(self, positions: Iterable[int]) -> None:
        """Mark text that prints nothing."""
        self._silent.update(positions)

    def commands(self) -> dict[tuple[Path, int], int]:
        """The position at which each command was first read, by its file and its offset there."""
        written = (t for t in reversed(self._tokens) if t.is_command and not t.depth)
        return {(token.source.path, token.offset): token.position for token in written}

    def at(self, positions: Iterable[int], with_silent: bool = False) -> list[Token]:
        """The text at these positions."""
        return [
            self._tokens[position]
            for position in positions
            if position not in self._erased and (with_silent or position not in self._silent)
        ]


class Recorder(Stream):
    """A stream that enters each new token into a transcript as it is read."""

    def __init__(self, tokens: list[Token], transcript: Transcript) -> None:
        super().__init__(tokens)
        self._transcript = transcript

    def take(self) -> Token:
        token = self._transcript.add(super().take())
        self.last_position = token.position
        return token
