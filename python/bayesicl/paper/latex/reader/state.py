"""The state of the reader at one point of a paper: what names mean, and how sure we are of it.

A *doubt* is a reason why TeX may skip the text at hand: a conditional that we could not decide, or
an unknown command whose argument we are in. A definition made under a doubt is not `certain`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from bayesicl.errors import Refused
from bayesicl.paper.latex.reader.commands import FILE_COMMANDS, STEPS
from bayesicl.paper.latex.reader.document import Document
from bayesicl.paper.latex.reader.folder import Folder
from bayesicl.paper.latex.reader.macros import Macro
from bayesicl.paper.latex.reader.stream import Stream
from bayesicl.paper.latex.reader.tokens import Source, Token

MAX_GROUPS = 255  # as in TeX
MAX_DEPTH = 100
MAX_EXPANSION = 500_000
# Looking at a name costs about this fraction of what expanding a token does.
VISIT = 0.05


@dataclass
class Group:
    """An open environment or pair of braces."""

    name: str
    # If the braces may be the argument of a command that we do not carry out: that command.
    doubt: str = ""
    # For each name that was given a meaning inside: its table, and the meaning to restore.
    outer: dict[str, tuple[dict[str, Any], object]] = field(default_factory=dict)


class State(Document):
    """A document while it is being read. `run` reads more tokens into it."""

    def __init__(self, folder: Folder, run: Callable[["State", list[Token]], None]) -> None:
        super().__init__(folder)
        self.run = run
        self.macros: dict[str, Macro | None] = {}
        self.groups: list[Group] = []
        # The tests of the open conditionals that we could not decide.
        self.undecided: list[str] = []
        self.in_preamble = self.after_global = False
        # A subfile or a standalone figure is a document inside the paper.
        self.open_documents = 0
        # The code that waits for \begin{document} or \end{document}.
        self.hooks: dict[str, list[Token]] = defaultdict(list)
        # The last token printed before the latest definition. A later brace is not its argument.
        self.before_definition: list[Token] = []
        # The positions of each call that was expanded. A call that prints nothing is silent.
        self.expanded: list[range] = []
        # The files that \includeonly names, and those whose existence the paper has tested.
        self.included: list[str] | None = None
        self.tested: set[str] = set()
        # The classes and packages asked for, and the options that each is given and declares.
        self.loaded: set[str] = set()
        self.class_options: list[str] = []
        self.options: dict[str, list[str]] = defaultdict(list)
        self.option_code: dict[Source, dict[str, list[Token]]] = defaultdict(dict)
        # For each name that the paper tests, whether a package that we do not read may define it.
        self.unseen: dict[str, bool] = {}
        # The work done so far, in tokens of expansion.
        self.spent = 0.0
        self._reach: dict[Macro, set[str]] = {}

    def open_doubts(self) -> list[str]:
        """The tests and commands under which TeX may well pass over the text at this point."""
        return self.undecided + [group.doubt for group in self.groups if group.doubt]

    def define(self, name: str, macro: Macro, globally: bool) -> None:
        """Give `name` its meaning until the end of the group."""
        self._save(self.macros, name, None, globally)
        self.macros[name] = replace(macro, certain=False) if self.open_doubts() else macro
        self._reach.clear()

    def set_flag(self, name: str, value: bool | None, globally: bool) -> None:
        """Set a flag until the end of the group. Under a doubt, a change makes it unknown."""
        self._save(self.flags, name, True, globally)
        self.flags[name] = None if self.open_doubts() and self.flags.get(name) != value else value

    def _save(self, table: dict[str, Any], name: str, default: object, globally: bool) -> None:
        if globally:
            for group in self.groups:
                group.outer.pop(name, None)
        elif self.groups and not self.groups[-1].doubt:
            self.groups[-1].outer.setdefault(name, (table, table.get(name, default)))

    def flag_set_by(self, command: str) -> str | None:
        r"""The flag that `command` sets, if it is one such as \fulltrue."""
        stem = command.removesuffix("true" if command.endswith("true") else "false")
        flag = r"\if" + stem[1:]
        return flag if stem != command and flag in self.flags else None

    def open(self, token: Token, name: str, doubt: str = "") -> None:
        """Begin a group at `token`."""
        if len(self.groups) >= MAX_GROUPS:
            raise Refused(f"{token.place}: groups are nested more than {MAX_GROUPS} deep")
        self.groups.append(Group(name, doubt))

    def close(self, name: str) -> None:
        """End the innermost group called `name`, with those inside it, if there is one."""
        if depths := [depth for depth, group in enumerate(self.groups) if group.name == name]:
            self.close_to(depths[-1])

    def close_to(self, depth: int) -> None:
        """End all groups but the first `depth`."""
        while self.groups[depth:]:
            for name, (table, meaning) in self.groups.pop().outer.items():
                table[name] = meaning
                self._reach.clear()

    def reach(self, macro: Macro) -> set[str]:
        """The commands and words in `macro`, and in each macro that it calls, directly or not."""
        if macro not in self._reach:
            found = self._reach[macro] = set(macro.mentions)
            pending = list(found)
            for name in pending:
                if name.startswith("\\") and (inner := self.macros.get(name)):
                    pending += inner.mentions - found
                    found |= inner.mentions
            self.spent += VISIT * len(found)
        return self._reach[macro]

    def charge(self, call: Token, tokens: float) -> None:
        """Count the work of a call, and raise Refused if the macro runs away."""
        self.spent += tokens
        if self.spent > MAX_EXPANSION or call.depth >= MAX_DEPTH:
            raise Refused(
                f"{call.place}: the macro {call.text} runs away: the limits are {MAX_DEPTH} "
                f"nested calls and {MAX_EXPANSION:,} tokens of expansion"
            )

    def note_hidden(self, cause: Token, tokens: Iterable[Token]) -> None:
        """Remember that `cause` hides these tokens, if a proof may be among them."""
        if any(token.text in STEPS or token.text in FILE_COMMANDS for token in tokens):
            self.hidden.append(f"{cause.place}: {cause.text} hides a step or a file")


class Input(Stream):
    """The tokens of one file or hook. Each gets its position in the written text as it is read."""

    def __init__(self, tokens: list[Token], state: State) -> None:
        super().__init__(tokens)
        self._state = state
        # The conditionals whose \fi is yet to come. None stands for an undecided one.
        self.conditionals: list[Token | None] = []

    def take(self) -> Token:
        token = super().take()
        if token.position < 0:
            self.last_position = len(self._state.written)
            token = token._replace(position=self.last_position)
            self._state.written.append(token)
        return token

    def since(self, first: Token) -> range:
        """The positions from `first` to the last token read; none if a macro made `first`."""
        is_written = self._state.written[first.position] == first
        return range(first.position, self.last_position + 1 if is_written else 0)

    def erase(self, first: Token) -> None:
        """Mark what was read from `first` on as no part of the text."""
        self._state.erased.update(self.since(first))

    def hide(self, first: Token, keep: Iterable[int] = ()) -> None:
        """Mark what was read from `first` on as printing nothing, but for the positions `keep`."""
        dropped = set(self.since(first)).difference(keep)
        self._state.note_hidden(first, self._state.at(dropped))
        self._state.silent |= dropped
