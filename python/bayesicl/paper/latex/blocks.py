"""The environments of a document as a tree, and the environment to which each label belongs."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from bayesicl.errors import InvalidInput
from bayesicl.paper.latex.reader.document import Document
from bayesicl.paper.latex.reader.environments import Role
from bayesicl.paper.latex.reader.stream import Stream
from bayesicl.paper.latex.reader.tokens import Token, source_of

_LISTS = re.compile(r".*(enum|item|list|description).*")
_CITABLE = re.compile(r".*(equation|align|gather|multline|eqnarray|math|algorithm|table|figure).*")
_LABELS = (r"\label", r"\zlabel")


@dataclass(eq=False)
class Block:
    """An environment. Its body is the document's tokens from `start` up to `end`."""

    name: str
    role: Role | None
    parent: "Block | None"
    begin: int
    start: int
    end: int
    # Where the text goes on after \end and its name.
    after: int
    heading: str
    is_closed: bool = False
    labels: list[str] = field(default_factory=list)
    title: list[Token] = field(default_factory=list)

    def ancestors(self) -> Iterator["Block"]:
        """This block and those around it, from the inside."""
        block: Block | None = self
        while block:
            yield block
            block = block.parent


class Blocks:
    """All environments but `steps`. One that is malformed ends with the one around it."""

    def __init__(self, document: Document) -> None:
        self._tokens, self._roles = document.tokens, document.roles
        self.beginning_at: dict[int, Block] = {}
        # The innermost environment of each \label, which a paper may set in several branches.
        self._homes: dict[str, list[Block | None]] = defaultdict(list)
        # For each command that restates a theorem, that theorem.
        self.restated: dict[str, Block] = {}
        self._open: Block | None = None
        # \proof … \endproof is an environment too, and so is \definition … \enddefinition.
        ends = {token.text[4:] for token in self._tokens if token.text.startswith(r"\end")}
        openers = {f"\\{name}": name for name in ends if self._roles.of(name)} | {
            r"\[": "displaymath"
        }
        closers = {rf"\end{name}": name for name in openers.values()} | {r"\]": "displaymath"}
        bare = openers | closers
        last_ended = ""
        for index, token in enumerate(self._tokens):
            if token.text in bare:
                name, after = bare[token.text], index + 1
            elif token.text in (r"\begin", r"\end"):
                name, after = self.name_at(index + 1)
            elif token.text in _LABELS:
                # cleveref takes the label's type as an option.
                ahead = [inner.text for inner in self._tokens[index + 1 : index + 8]]
                option = ahead.index("]") + 1 if ahead[:1] == ["["] and "]" in ahead else 0
                name, after = self.name_at(index + 1 + option)
            else:
                continue
            if token.text in _LABELS:
                self._label(name)
            elif token.text == r"\begin" or token.text in openers:
                if name not in ("", "steps"):
                    self._begin(name, index, after)
            else:
                if not self._end(name, index, after) and (name, last_ended) == ("proof", "steps"):
                    raise InvalidInput(
                        f"{token.place}: this \\end{{proof}} has no \\begin{{proof}}"
                    )
                last_ended = name

    def name_at(self, index: int) -> tuple[str, int]:
        """The name in braces at `index`, and the index after it."""
        ahead = self._tokens[index : index + 60]
        texts = [token.text for token in ahead]
        if "".join(texts).lstrip()[:1] != "{" or "}" not in texts:
            return "", index
        closer = texts.index("}")
        return source_of(ahead[texts.index("{") + 1 : closer]).strip(), index + closer + 1

    @property
    def labels(self) -> list[str]:
        """All labels, in the paper's order."""
        return list(self._homes)

    def is_of_a_part(self, label: str) -> bool:
        """Whether `label` is that of an item in a list."""
        return any(home and _LISTS.fullmatch(home.name) for home in self._homes.get(label, []))

    def owners(self, label: str, in_any: bool = False) -> list[Block]:
        """The statement, formula or list that holds `label`; failing that, any environment."""
        owners = []
        for home in self._homes.get(label, []):
            around = []
            for block in home.ancestors() if home else ():
                if block.role == "proof":
                    break
                around.append(block)
            stating = [block for block in around if block.role]
            citable = [b for b in around if _CITABLE.fullmatch(b.name) or _LISTS.fullmatch(b.name)]
            others = [block for block in around if in_any and block not in citable]
            owners += stating[-1:] or others[:1] or citable[-1:]
        return list(dict.fromkeys(owners))

    def _label(self, label: str) -> None:
        self._homes[label].append(self._open)
        for block in self._open.ancestors() if self._open else ():
            block.labels.append(label)

    def _begin(self, name: str, index: int, start: int) -> None:
        end, heading = len(self._tokens), self._roles.headings.get(name, name)
        block = Block(name, self._roles.of(name), self._open, index, start, end, end, heading)
        self.beginning_at[index] = self._open = block
        if block.role and block.role != "proof":
            try:
                self._read_heading(block)
            except InvalidInput:
                block.title = []

    def _read_heading(self, block: Block) -> None:
        ahead = self._tokens[block.start : block.start + 300]
        stream = Stream(ahead)
        block.title = stream.option() or []
        if block.name.startswith("restatable"):
            name = stream.name()
            block.role = self._roles.of(name) or "statement"
            block.heading = self._roles.headings.get(name, name)
            self.restated["\\" + stream.name()] = block
        elif block.name in self._roles.prefixes:
            block.title = stream.argument()
            self._label(f"{self._roles.prefixes[block.name]}:{stream.name()}".removeprefix(":"))
        # thmtools takes these as options.
        for key, value in re.findall(r"\b(label|restate)\s*=\W*([^\s,}]+)", source_of(block.title)):
            if key == "label":
                self._label(value)
            else:
                self.restated["\\" + value] = block
        block.start += len(ahead) - len(stream.upcoming(len(ahead)))

    def _end(self, name: str, index: int, after: int) -> bool:
        around = list(self._open.ancestors()) if self._open else []
        ended = next((block for block in around if block.name == name), None)
        if ended:
            for block in around[: around.index(ended) + 1]:
                block.end, block.after = index, after
            ended.is_closed, self._open = True, ended.parent
        return ended is not None
