"""The files of a paper: only those under its folder, with no cycle, and within a size limit."""

import os
from pathlib import Path

from bayesicl.errors import InvalidInput, Refused
from bayesicl.latex.tokens import Source, Token, tokenize

MAX_BYTES = 4_000_000
MAX_FILES = 1_000


class Folder:
    """Reads the main file and the files that it names."""

    def __init__(self, main: Path) -> None:
        self._main = main
        self._root = Path(os.path.realpath(main.parent))
        self._bytes = 0
        self._files = 0

    def main(self) -> list[Token]:
        """The tokens of the main file."""
        if not os.path.isfile(self._main):  # noqa: PTH113 (Path.is_file raises on a long name)
            raise InvalidInput(f"{self._main}: no such file")
        return self._read(Source(self._main.name, self._main.resolve()))

    def find(self, name: str) -> Path | None:
        """Where `name` leads, symbolic links followed; None if that is outside the folder."""
        path = Path(os.path.realpath(self._root / name.replace("\0", "\N{REPLACEMENT CHARACTER}")))
        return path if path.is_relative_to(self._root) else None

    def include(self, command: Token, *names: str) -> list[Token] | None:
        """The tokens of the first of `names` that exists, or None if none does."""
        for name in names:
            path = self.find(name)
            if path is None:
                raise Refused(
                    f"{command.place}: {command.text} of {names[-1]} leads out of the paper's "
                    "folder, and only files under it are read"
                )
            if os.path.isfile(path):  # noqa: PTH113
                source = Source(str(path.relative_to(self._root)), path, command.source)
                _refuse_cycle(command, source)
                return self._read(source)
        return None

    def _read(self, source: Source) -> list[Token]:
        try:
            self._bytes += source.path.stat().st_size
            self._files += 1
            if self._bytes > MAX_BYTES or self._files > MAX_FILES:
                raise Refused(
                    f"{source.name}: the paper is past the limit of {MAX_BYTES:,} bytes and "
                    f"{MAX_FILES:,} files"
                )
            text = source.path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise InvalidInput(f"{source.name}, line {line}: not UTF-8; save it as UTF-8") from None
        except OSError as error:
            raise InvalidInput(f"{source.name}: {error.strerror}") from None
        tokens = list(tokenize(text, source))
        # \endinput ends its file, unless it is part of a definition.
        depth = 0
        for index, token in enumerate(tokens):
            depth += (token.text == "{") - (token.text == "}")
            if token.text == r"\endinput" and depth == 0:
                return tokens[:index]
        return tokens


def _refuse_cycle(command: Token, source: Source) -> None:
    chain = [source]
    while (parent := chain[-1].parent) is not None:
        chain.append(parent)
        if parent.path == source.path:
            cycle = " → ".join(link.name for link in reversed(chain))
            raise Refused(f"{command.place}: {command.text} forms a cycle: {cycle}")
