"""What names mean at the current point of a paper, and how sure we are of it."""

from dataclasses import dataclass, field, replace

from bayesicl.errors import Refused
from bayesicl.paper.latex.reader.macros import Macro
from bayesicl.paper.latex.reader.tokens import Token

MAX_GROUPS = 255  # as in TeX


@dataclass
class Group:
    """An open environment or pair of braces, with the meanings to restore at its end."""

    name: str
    macros: dict[str, Macro | None] = field(default_factory=dict)
    flags: dict[str, bool | None] = field(default_factory=dict)
    # For the argument of a command that we do not carry out, that command as far as here.
    doubt: str = ""


class Scope:
    """Macros, and flags such as \\iffull. A flag is None where we cannot tell its value."""

    def __init__(self) -> None:
        self.macros: dict[str, Macro] = {}
        self.flags: dict[str, bool | None] = {r"\iftrue": True, r"\iffalse": False}
        self.groups: list[Group] = []
        # The tests of the open conditionals that we could not decide.
        self.undecided: list[str] = []
        # How many names `reach` has visited, which is work that a paper could make unbounded.
        self.visited = 0
        self._reach: dict[Macro, frozenset[str]] = {}

    @property
    def in_doubt(self) -> bool:
        """Whether TeX may well pass over the text at this point."""
        return bool(self.undecided) or any(group.doubt for group in self.groups)

    def define(self, name: str, macro: Macro, globally: bool = False) -> None:
        """Give `name` its meaning until the end of the group."""
        if globally:
            for group in self.groups:
                group.macros.pop(name, None)
        elif self.groups and not self.groups[-1].doubt:
            self.groups[-1].macros.setdefault(name, self.macros.get(name))
        self.macros[name] = replace(macro, certain=False) if self.in_doubt else macro
        self._reach.clear()

    def set_flag(self, name: str, value: bool | None, globally: bool = False) -> None:
        """Set a flag until the end of the group. In doubt, a new value makes it unknown."""
        if globally:
            for group in self.groups:
                group.flags.pop(name, None)
        elif self.groups and not self.groups[-1].doubt:
            self.groups[-1].flags.setdefault(name, self.flags.get(name, True))
        self.flags[name] = None if self.in_doubt and self.flags.get(name) != value else value

    def flag_set_by(self, command: str) -> tuple[str, bool] | None:
        """The flag and its value, if `command` is one such as \\fulltrue."""
        for ending, value in (("true", True), ("false", False)):
            flag = r"\if" + command[1:].removesuffix(ending)
            if command.endswith(ending) and flag in self.flags:
                return flag, value
        return None

    def open(self, token: Token, group: Group) -> None:
        """Begin a group at `token`."""
        if len(self.groups) >= MAX_GROUPS:
            raise Refused(f"{token.place}: groups are nested more than {MAX_GROUPS} deep")
        self.groups.append(group)

    def close(self, name: str) -> None:
        """End the innermost group called `name`, with those inside it, if there is one."""
        for depth in reversed(range(len(self.groups))):
            if self.groups[depth].name == name:
                return self.close_to(depth)
        return None

    def close_to(self, depth: int) -> None:
        """End all groups but the first `depth`."""
        while len(self.groups) > depth:
            group = self.groups.pop()
            self.flags |= group.flags
            for name, macro in group.macros.items():
                self._reach.clear()
                if macro:
                    self.macros[name] = macro
                else:
                    self.macros.pop(name, None)

    def reach(self, macro: Macro) -> frozenset[str]:
        """The commands and words of `macro`, and of all the macros that it may come to call."""
        if macro not in self._reach:
            found, pending = set(macro.mentions), list(macro.mentions)
            while pending:
                name = pending.pop()
                if name.startswith("\\") and name in self.macros:
                    new = self.macros[name].mentions - found
                    found |= new
                    pending += new
            self._reach[macro] = frozenset(found)
            self.visited += len(found)
        return self._reach[macro]
