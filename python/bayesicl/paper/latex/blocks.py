"""The environments of a document as a tree, and the environment to which each label belongs."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile

from bayesicl.errors import InvalidInput
from bayesicl.paper.latex.reader.document import Document
from bayesicl.paper.latex.reader.roles import Role
from bayesicl.paper.latex.reader.state import MAX_GROUPS
from bayesicl.paper.latex.reader.stream import Stream
from bayesicl.paper.latex.reader.tokens import Token, source_of

_LIST = re.compile("enum|item|list|description")
_CITABLE = re.compile(
    "equation|align|gather|multline|eqnarray|math|algorithm|table|figure|" + _LIST.pattern
)


@dataclass(eq=False)
class Block:
    r"""An environment. The four numbers are indices into the document's tokens.

    Its \begin is at `begin`, and its body runs from `start` up to `end`. Text goes on at `after`.
    """

    name: str
    role: Role | None
    heading: str
    begin: int
    start: int
    end: int
    after: int
    # The environments around it, from the inside.
    around: list["Block"]
    is_closed: bool = False
    labels: list[str] = field(default_factory=list)
    title: list[Token] = field(default_factory=list)


class Blocks:
    """All environments but `steps`. One that is never closed ends with the one around it."""

    def __init__(self, document: Document) -> None:
        self.tokens, self._roles = document.tokens, document.roles
        self.beginning_at: dict[int, Block] = {}
        # For each label, the environments around it. A paper may set it in several branches.
        self.labels: dict[str, list[list[Block]]] = defaultdict(list)
        # For each command that restates a theorem, that theorem.
        self.restated: dict[str, Block] = {}
        self._open: list[Block] = []
        # \proof … \endproof is an environment too, and so is \definition … \enddefinition.
        ends = {token.text[4:] for token in self.tokens if token.text.startswith(r"\end")}
        bare = {r"\[": (r"\begin", "displaymath"), r"\]": (r"\end", "displaymath")}
        for name in filter(self._roles.of, ends):
            bare |= {f"\\{name}": (r"\begin", name), rf"\end{name}": (r"\end", name)}
        last_ended = ""
        for index, token in enumerate(self.tokens):
            command, name = bare.get(token.text, (token.text, ""))
            after = index + 1
            if token.text in (r"\begin", r"\end", r"\label", r"\zlabel"):
                name, after = self.name_at(after, command.endswith("label"))
            if command in (r"\label", r"\zlabel"):
                self._label(name)
            elif command == r"\begin" and name not in ("", "steps"):
                self._begin(name, index, after)
            elif command == r"\end":
                if not self._end(name, index, after) and (name, last_ended) == ("proof", "steps"):
                    raise InvalidInput(
                        f"{token.place}: this \\end{{proof}} has no \\begin{{proof}}"
                    )
                last_ended = name

    def name_at(self, index: int, after_option: bool = False) -> tuple[str, int]:
        """The name in braces at `index`, and the index after it; or else "" and `index`."""
        stream = Stream(self.tokens[index : index + 60])
        with suppress(InvalidInput):
            if after_option:
                stream.option()
            if stream.peek() == "{":
                return stream.name(), index + stream.count_read
        return "", index

    def is_of_a_part(self, label: str) -> bool:
        """Whether `label` is that of an item in a list."""
        return any(_LIST.search(b.name) for home in self.labels.get(label, []) for b in home[:1])

    def owners(self, label: str, in_any: bool = False) -> list[Block]:
        """The statement, formula or list that holds `label`, once for each place where it is set.

        With `in_any`, an environment of any other kind may be the owner too.
        """
        owners = []
        for home in self.labels.get(label, []):
            around = list(takewhile(lambda block: block.role != "proof", home))
            stating = [block for block in around if block.role]
            citable = [block for block in around if _CITABLE.search(block.name)]
            others = [block for block in around if in_any and block not in citable]
            owners += stating[-1:] or others[:1] or citable[-1:]
        return list(dict.fromkeys(owners))

    def _label(self, label: str) -> None:
        self.labels[label].append(self._open)
        for block in self._open:
            block.labels.append(label)

    def _begin(self, name: str, index: int, start: int) -> None:
        end, heading = len(self.tokens), self._roles.headings.get(name, name)
        block = Block(name, self._roles.of(name), heading, index, start, end, end, self._open)
        self.beginning_at[index], self._open = block, [block, *self._open[:MAX_GROUPS]]
        if block.role in ("statement", "definition"):
            with suppress(InvalidInput):
                self._read_heading(block)

    def _read_heading(self, block: Block) -> None:
        roles, stream = self._roles, Stream(self.tokens[block.start : block.start + 300])
        block.title = stream.option() or []
        if block.name.startswith("restatable"):
            name = stream.name()
            block.role, block.heading = (
                roles.of(name) or "statement",
                roles.headings.get(name, name),
            )
            self.restated["\\" + stream.name()] = block
        elif block.name in roles.prefixes:
            block.title = stream.argument()
            self._label(f"{roles.prefixes[block.name]}:{stream.name()}".removeprefix(":"))
        # thmtools takes these as options.
        for key, value in re.findall(r"\b(label|restate)\s*=\W*([^\s,}]+)", source_of(block.title)):
            if key == "label":
                self._label(value)
            else:
                self.restated["\\" + value] = block
        block.start += stream.count_read

    def _end(self, name: str, index: int, after: int) -> bool:
        if name not in (block.name for block in self._open):
            return False
        for block in self._open:
            block.end, block.after = index, after
            if block.name == name:
                block.is_closed, self._open = True, block.around
                break
        return True
