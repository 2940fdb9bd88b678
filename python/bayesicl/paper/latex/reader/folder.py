"""The files of a paper: only those under its folder, with no cycle, and within a size limit."""

import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from pathlib import Path

from bayesicl.errors import InvalidInput, Refused
from bayesicl.paper.latex.reader.tokens import Source, Token, tokenize

MAX_BYTES = 4_000_000
MAX_FILES = 1_000
MAX_NESTING = 30
MAX_ENTRIES = 20_000

STYLE_SUFFIXES = (".sty", ".cls", ".clo", ".cfg", ".def")
_SUFFIXES = (*STYLE_SUFFIXES, ".tex", ".ltx", ".inc", ".mac")
_TOOLS = (".git", ".hg", ".svn", ".venv", ".lake", ".history", ".stversions")


class Folder:
    """Reads the main file and the files that it names."""

    def __init__(self, main: Path) -> None:
        self.main = Source(main.name, Path(os.path.realpath(main)))
        if not os.path.isfile(main):  # noqa: PTH113 (Path.is_file raises on a long name)
            raise InvalidInput(f"{main}: no such file")
        self._root = Path(os.path.realpath(main.parent))
        self._bytes = self._files = 0
        # What the paper writes with filecontents, which takes the place of a file on disk.
        self.written: dict[Path, str] = {}
        # The tokens of each file that was read, in the order of reading.
        self.read_so_far: dict[Path, list[Token]] = {}
        # Those that had been opened when the text began.
        self.preamble: set[Path] = set()
        # Whether `sources` had to leave some out.
        self.is_too_large = False

    def find(self, name: str) -> Path | None:
        """Where `name` leads, symbolic links followed; None if that is outside the folder."""
        path = Path(os.path.realpath(self._root / name.replace("\0", "\N{REPLACEMENT CHARACTER}")))
        return path if path.is_relative_to(self._root) else None

    def has(self, path: Path) -> bool:
        """Whether there is a file to read at `path`."""
        return path in self.written or os.path.isfile(path)  # noqa: PTH113

    def name_of(self, path: Path) -> str:
        """A file as messages name it."""
        return path.relative_to(self._root).as_posix()

    def read(self, source: Source) -> list[Token]:
        """The tokens of a file. A byte that is not UTF-8 matters only in the text that we watch."""
        try:
            text = self.written.get(source.path)
            self._bytes += source.path.stat().st_size if text is None else len(text)
            self._files += 1
            if self._bytes > MAX_BYTES or self._files > MAX_FILES:
                raise Refused(
                    f"{source.name}: the paper is past the limit of {MAX_BYTES:,} bytes and "
                    f"{MAX_FILES:,} files"
                )
            tokens = list(tokenize(_text_of(source.path) if text is None else text, source))
        except OSError as error:
            raise InvalidInput(f"{source.name}: {error.strerror}") from None
        self.read_so_far.setdefault(source.path, tokens)
        return tokens

    @cached_property
    def sources(self) -> dict[Path, str]:
        """The text of the LaTeX files under the folder, read or not, the nearest first."""
        texts: dict[Path, str] = {}
        room = 2 * MAX_BYTES
        for path in self._walk():
            try:
                size = path.stat().st_size
                if size <= room:
                    texts[path] = _text_of(path)
                    room -= size
                else:
                    self.is_too_large = True
            except OSError:
                continue  # TeX could not read it either.
        return texts

    def _walk(self) -> Iterator[Path]:
        # TEXINPUTS may name a hidden folder, but the .tex files in one are an editor's backups.
        plain, entries = [self._root], 0
        hidden: list[Path] = []
        for folder in chain(plain, hidden):
            try:
                listing = sorted(folder.iterdir())
            except OSError:
                continue
            entries += len(listing)
            is_hidden = "/." in f"/{self.name_of(folder)}" and folder != self._root
            for entry in listing:
                is_source = entry.suffix.lower() in (STYLE_SUFFIXES if is_hidden else _SUFFIXES)
                if is_source and (path := self.find(str(entry))) and self.has(path):
                    yield path
                elif entry.name not in _TOOLS and os.path.isdir(entry) and not entry.is_symlink():  # noqa: PTH112
                    (hidden if is_hidden or entry.name[0] == "." else plain).append(entry)
            if entries > MAX_ENTRIES:
                self.is_too_large = True
                return


def _text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")


def require_utf8(tokens: Iterable[Token]) -> None:
    """Raise InvalidInput at the first of `tokens` that is no text in UTF-8."""
    for token in tokens:
        if token.text in ("\N{REPLACEMENT CHARACTER}", "\0"):
            raise InvalidInput(f"{token.place}: not UTF-8; save it as UTF-8")


def refuse_cycle(command: Token, source: Source) -> None:
    """Raise Refused if `source` is open twice already. Once is no cycle: a guard may end it."""
    links = [source]
    while (parent := links[-1].parent) is not None:
        links.append(parent)
    repeats = [index for index, link in enumerate(links) if link.path == source.path]
    if len(repeats) > 2:
        cycle = " → ".join(link.name for link in links[repeats[1] :: -1])
        raise Refused(f"{command.place}: {command.text} forms a cycle: {cycle}")
    if len(links) > MAX_NESTING:
        raise Refused(f"{command.place}: files are nested past the limit of {MAX_NESTING}")
