"""LaTeX source as tokens that know their file and line. Comments are dropped."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

SPACE = " "
PARAGRAPH = "\n"

_TOKEN = re.compile(
    r"""
    (?P<comment> %[^\n]* (?: \n(?![ \t]*\n)[ \t]* )? )
  | \\begin\s*\{(?P<listing>[vV]erbatim\*?|lstlisting|minted|filecontents\*?)\}
        (?P<block>.*?) (?:\\end\{(?P=listing)\}|\Z)
  | \\(?:verb\*?|lstinline) (?P<bar>[^a-zA-Z\s{\[]) (?P<inline>[^\n]*?) (?P=bar)
  | \\(?:lstinline|mintinline|Verb) (?:\[[^]\n]{0,200}\])? (?:\{\w+\})?
        (?P<code> \{[^{}%\n]*%[^{}\n]*\} | \|[^|%\n]*%[^|\n]*\| )
  | \\(?:url|href) \{ (?P<address>[^{}\#\n][^{}\n]*) \}
  | (?P<space> \s+ )
  | \\[a-zA-Z@]+ | \\. | [^\W_]{1,200} | .
    """,
    re.VERBOSE | re.DOTALL,
)


@dataclass(frozen=True, eq=False)
class Source:
    """One reading of a file: its name as messages give it, and the file that asked for it."""

    name: str
    path: Path
    parent: "Source | None" = None
    # The folder in which an \input in this file looks first, as \import or \subfile sets it.
    directory: str = ""
    # Whether it is a class or a package, or is read by one.
    is_style: bool = False


class Token(NamedTuple):
    """A command, a run of letters and digits, one other character, a space or verbatim text."""

    text: str
    source: Source
    line: int
    verbatim: str | None = None
    # Where the token, or the macro call that made it, stands in the text as written.
    position: int = -1
    # How many macro calls it came through.
    depth: int = 0
    # Set by \let: the command keeps LaTeX's meaning, whatever the paper defines later.
    frozen: bool = False
    # Where it begins in its file.
    offset: int = -1

    @property
    def place(self) -> str:
        """The file and line, for the start of a message."""
        return f"{self.source.name}, line {self.line}"

    @property
    def is_command(self) -> bool:
        """Whether this is a backslash and a name."""
        return self.text.startswith("\\") and self.verbatim is None

    @property
    def is_space(self) -> bool:
        """Whether this is white space, a paragraph break included."""
        return self.text in (SPACE, PARAGRAPH)

    @property
    def spelling(self) -> str:
        """What the token adds to a fingerprint. A space adds nothing; a command adds a space."""
        if self.is_space or self.text in ("~", "\\ "):
            return ""
        return self.text + SPACE if self.is_command else self.text


def tokenize(text: str, source: Source) -> Iterator[Token]:
    r"""The tokens of `text`, under LaTeX's usual category codes with @ as a letter.

    >>> [token.text for token in tokenize("$a\\le 5\\%$ % no", Source("a.tex", Path()))]
    ['$', 'a', '\\le', ' ', '5', '\\%', '$', ' ']
    """
    line = 1
    for match in _TOKEN.finditer(text):
        written = match[0]
        if match["space"]:
            yield Token(PARAGRAPH if written.count("\n") > 1 else SPACE, source, line)
        elif not match["comment"]:
            literal = match["block"] or match["inline"] or match["address"]
            literal = match["code"][1:-1] if match["code"] else literal
            word = "\\ " if written == "\\\n" else written
            yield Token(word, source, line, literal, offset=match.start())
        line += written.count("\n")


def tokens_at(place: Token, text: str) -> list[Token]:
    """The tokens of `text`, as if a macro that stands at `place` had made them."""
    return [place._replace(text=t.text, verbatim=None) for t in tokenize(text, place.source)]


def spelling_of(tokens: Iterable[Token]) -> str:
    """The text without its white space, which is what a fingerprint is taken of."""
    return "".join(token.spelling for token in tokens)


def source_of(tokens: Iterable[Token]) -> str:
    r"""LaTeX source that reads as these tokens again.

    >>> source_of(tokenize("\\le% no\nm", Source("a.tex", Path())))
    '\\le m'
    """
    pieces: list[str] = []
    after_name = False
    for token in tokens:
        if after_name and token.text[0].isalpha():
            pieces.append(SPACE)
        pieces.append(SPACE if token.is_space else token.text)
        after_name = token.is_command and token.text[-1].isalpha()
    return "".join(pieces)
