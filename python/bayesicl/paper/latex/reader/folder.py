"""Finds and reads a paper's files where TeX would, within a limit on their size."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path

from bayesicl.errors import InvalidInput, Refused
from bayesicl.paper.latex.reader.commands import SET_BY_NAME
from bayesicl.paper.latex.reader.tokens import Source, Token, tokenize

MAX_BYTES = 4_000_000
MAX_FILES = 1_000
MAX_ENTRIES = 20_000

STYLE_SUFFIXES = (".sty", ".cls", ".clo", ".cfg", ".def")
_SUFFIXES = (*STYLE_SUFFIXES, ".tex", ".ltx", ".inc", ".mac")
_TOOLS = (".git", ".hg", ".svn", ".venv", ".lake", ".history", ".stversions")
# A flag that a key sets, in LaTeX's own options or in pgfkeys.
_SET_BY_KEY = re.compile(r"\.(?:if|ifnot|is if|legacy_if_\w+:n)\s*=\W*([a-zA-Z@]+)")


class Folder:
    """The files of the paper whose main file is `main`.

    A name is looked up beside the main file, then in the working folder, then in TEXINPUTS. It may
    not lead out of those folders, so that a stranger's paper cannot show other files in the book.
    """

    def __init__(self, main: Path) -> None:
        if not os.path.isfile(main):  # noqa: PTH113 (Path.is_file raises on a long name)
            raise InvalidInput(f"{main}: no such file")
        self.main = Source(main.name, _real(main))
        self._root = _real(main.parent)
        self._search_path = list(self._texinputs())
        self._bytes = self._files = self._source_bytes = 0
        # What the paper writes with filecontents, which takes the place of a file on disk.
        self.generated: dict[Path, str] = {}
        # The tokens of each file that was read, in the order of reading.
        self.tokens: dict[Path, list[Token]] = {}
        # The files that were opened before \begin{document}.
        self.preamble: set[Path] = set()
        # The text of every LaTeX file under the main file's folder, loaded or not, and whether
        # some had to be left out.
        self.sources: dict[Path, str] = {}
        self.is_too_large = False
        self._find_sources()

    def _texinputs(self) -> Iterator[Path]:
        """The folders of TEXINPUTS. An entry that ends in // brings its subfolders too."""
        for entry in filter(None, os.environ.get("TEXINPUTS", "").split(os.pathsep)):
            # TeX may be run in the working folder or beside the main file.
            for start in ("", self._root):
                walk = os.walk(_real(Path(start, os.path.expanduser(entry))))  # noqa: PTH111
                for folder, _, _ in islice(walk, MAX_FILES if entry.endswith("//") else 1):
                    yield Path(folder)

    def find(self, name: str) -> Path | None:
        """The file that `name` stands for, with symbolic links followed, if we may read one."""
        found = None
        for folder in (self._root, Path.cwd(), *self._search_path):
            path = _real(folder / name)
            if (path in self.generated or os.path.isfile(path)) and (  # noqa: PTH113
                any(map(path.is_relative_to, [self._root, *self._search_path]))
                or (path.is_relative_to(folder) and not Path(name).is_absolute())
            ):
                found = found or path
                # TeX may take a later copy, so its definitions count too; but not those of a folder
                # with a main file of its own, which is another version of the paper.
                if path != found and not (folder / self.main.name).exists():
                    self._add_source(path)
        return found

    def leads_out(self, name: str) -> bool:
        """Whether `name` leads from the main file's folder to a place outside it."""
        return not _real(self._root / name).is_relative_to(self._root)

    def generate(self, name: str, text: str, overwrite: bool) -> None:
        """Take `text` as the content of a file that the paper writes."""
        if overwrite or not self.find(name):
            self.generated[_real(self._root / name)] = text

    def name_of(self, path: Path) -> str:
        """A file as messages name it: from the main file's folder."""
        return os.path.relpath(path, self._root)

    def read(self, source: Source) -> list[Token]:
        """The tokens of a file. A byte that is not UTF-8 matters only in the text that we watch."""
        path = source.path
        try:
            text = self.generated.get(path)
            self._bytes += path.stat().st_size if text is None else len(text)
            self._files += 1
            if self._bytes > MAX_BYTES or self._files > MAX_FILES:
                raise Refused(
                    f"{source.name}: the paper is past the limit of {MAX_BYTES:,} bytes and "
                    f"{MAX_FILES:,} files"
                )
            tokens = list(tokenize(_text_of(path) if text is None else text, source))
        except OSError as error:
            raise InvalidInput(f"{source.name}: {error.strerror}") from None
        self.tokens.setdefault(path, tokens)
        return tokens

    def _find_sources(self) -> None:
        """Go through all that is under the main file's folder, the nearest first."""
        entries = [self._root]
        for count, entry in enumerate(entries):
            if count > MAX_ENTRIES:
                self.is_too_large = True
                break
            # TEXINPUTS may name a hidden folder, but the .tex files in one are an editor's backups.
            is_hidden = "/." in "/" + self.name_of(entry).removesuffix(entry.name)
            is_source = entry.suffix.lower() in (STYLE_SUFFIXES if is_hidden else _SUFFIXES)
            if is_source and os.path.isfile(entry) and not self.leads_out(str(entry)):  # noqa: PTH113
                self._add_source(_real(entry))
            with suppress(OSError):
                if entry.name not in _TOOLS and not entry.is_symlink():
                    entries += sorted(entry.iterdir())

    def _add_source(self, path: Path) -> None:
        with suppress(OSError):  # TeX could not read such a file either.
            if path.stat().st_size + self._source_bytes > 2 * MAX_BYTES:
                self.is_too_large = True
            else:
                self.sources[path] = _text_of(path)
                self._source_bytes += len(self.sources[path])

    @cached_property
    def all_text(self) -> str:
        """The `sources` as one text, in which to search."""
        return "\n".join(self.sources.values())

    @cached_property
    def flags_set_indirectly(self) -> set[str]:
        """The flags that are set in a way that we do not carry out, so their value is unknown."""
        names = SET_BY_NAME.findall(self.all_text) + _SET_BY_KEY.findall(self.all_text)
        return {r"\if" + name for name in names}


def _real(path: Path) -> Path:
    """`path.resolve()`, which would raise on a loop of links or a null character."""
    return Path(os.path.realpath(str(path).replace("\0", "?")))


def _text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")


def require_utf8(tokens: Iterable[Token]) -> None:
    """Raise InvalidInput at the first of `tokens` that is not text in UTF-8."""
    for token in tokens:
        if token.text in ("\N{REPLACEMENT CHARACTER}", "\0"):
            raise InvalidInput(f"{token.place}: not UTF-8; save it as UTF-8")
