"""What the reader makes of a paper: its text as TeX prints it, and its text as it is written.

Fingerprints are taken of the written text, so that an appendix has the same ones alone and under
its preamble. A *position* is an index into the written text. Text is *erased* if it is no part of
the content, like a definition, and *silent* if it is content that prints nothing, like a hidden
branch.
"""

from collections import defaultdict
from collections.abc import Iterable

from bayesicl.paper.latex.reader.folder import Folder
from bayesicl.paper.latex.reader.macros import Macro
from bayesicl.paper.latex.reader.roles import Roles
from bayesicl.paper.latex.reader.tokens import Token


class Document:
    """A paper that has been read."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.roles = Roles()
        self.has_preamble = False
        # The text with its files joined, its macros expanded and its hidden parts dropped.
        self.tokens: list[Token] = []
        # The tokens of the files, in the order in which they are read.
        self.written: list[Token] = []
        # The positions of definitions, layout commands and the commands that join files.
        self.erased: set[int] = set()
        # The positions of text that turned out to print nothing.
        self.silent: set[int] = set()
        # By position: the definition in force of each macro that is called there, or may be.
        self.calls: dict[int, dict[str, Macro]] = defaultdict(dict)
        # By the position of a step or an environment: the undecided tests around it,
        self.doubts: dict[int, list[str]] = defaultdict(list)
        # and the environments around it.
        self.surroundings: dict[int, list[str]] = defaultdict(list)
        # The value of each flag, such as \iffull, or None where we cannot tell.
        self.flags: dict[str, bool | None] = {r"\iftrue": True, r"\iffalse": False}
        # By name: why a file was not read. None of these is part of TeX's distribution.
        self.unread: dict[str, str] = {}
        # Messages about what else was passed over, and about hidden text that holds a step.
        self.passed_over: list[str] = []
        self.hidden: list[str] = []

    def at(self, positions: Iterable[int], with_silent: bool = False) -> list[Token]:
        """The written text at `positions`, without what is erased or, by default, silent."""
        return [
            self.written[position]
            for position in positions
            if position not in self.erased and (with_silent or position not in self.silent)
        ]
