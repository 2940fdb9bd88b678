"""What an environment is for: a proof, a statement or a definition, under any of its names."""

import re
from typing import Literal

from bayesicl.paper.latex.reader.macros import Macro
from bayesicl.paper.latex.reader.stream import Stream, items
from bayesicl.paper.latex.reader.tokens import Token, source_of

Role = Literal["proof", "statement", "definition"]

_DEFINITION = re.compile(
    r".*defin.*|.*assum.*|(my)?(defn?|defi|dfn|asm|ass|notation|setting|setup|convention)s?"
    r"|condition|hypothesis|axiom|model|problem"
)
_STATEMENT = re.compile(
    r".*(theorem|lemma|corollary|proposition).*|restatable|claim|fact|thm|lem|cor|prop"
)
_PROOF = re.compile(r"(?!.*tree).*proof.*|pro?f|pf(of)?")
# The arguments of any package's command that makes an environment for definitions.
_HEADED_DEFINITION = re.compile(
    r"\*?(?:\[[^]]*\])?\{(\w+\*?)\}(?:\[[^]]*\])*\s*[{[][^]}]*\b(?:Definition|Assumption)\b"
)
# A heading that is a macro may print "Definition", unless the macro's name says otherwise.
_HELD_IN_A_MACRO = re.compile(r"(?!.*(remark|example))(\\\w+[\s{}]*)+")
_DECLARERS = {
    r"\newtheorem",
    r"\spnewtheorem",
    r"\newmdtheoremenv",
    r"\newtcbtheorem",
    r"\declaretheorem",
}


class Roles:
    """Tells an environment's role from its declaration, or else from its name."""

    def __init__(self) -> None:
        self._declared: dict[str, Role] = {}
        # What tcolorbox puts before the labels of each of its theorems.
        self.prefixes: dict[str, str] = {}
        # The word that each is printed with, such as "Theorem".
        self.headings: dict[str, str] = {}

    def of(self, name: str) -> Role | None:
        """The role of an environment, if it has one."""
        return self._declared.get(name) or _role_by_word(name)

    def declare(self, token: Token, stream: Stream, in_preamble: bool) -> bool:
        r"""Carry out `token` if it is \newtheorem or one of its kin, and say whether it is."""
        if token.text not in _DECLARERS:
            # An unknown command that is given a name and the heading "Definition" declares one.
            is_call = in_preamble and stream.peek() in ("{", "[", "*")
            if is_call and (found := _HEADED_DEFINITION.match(stream.ahead(80))):
                self._declared.setdefault(found[1], "definition")
            return False
        stream.accept("*")
        options, names = stream.option() or [], items(stream.argument())
        options += stream.option() or []
        if token.text == r"\declaretheorem":
            found = re.search(r"\b(?:name|title|heading)\s*=\W*?(\\?\w+)", source_of(options))
            heading = found[1] if found else ""
        else:
            heading = stream.name()
        for name in names:
            self.headings[name] = heading or name
            roles = map(_role_by_word, [*re.findall(r"\w+", heading), name])
            unknown: Role = "definition" if _HELD_IN_A_MACRO.fullmatch(heading) else "statement"
            self._declared[name] = next(filter(None, roles), unknown)
        if token.text == r"\newtcbtheorem" and names:
            stream.argument()
            self.prefixes[names[0]] = stream.name()
        return True

    def learn(self, name: str, macro: Macro) -> None:
        """Give a role to an environment that prints a word such as "Proof" or "Definition"."""
        telling = [w for w in macro.mentions if w.istitle() or "proof" in w or w[:4] == r"\end"]
        roles = {_role_by_word(word.removeprefix("\\")) for word in telling}
        for role in ("proof", "definition", "statement"):
            if role in roles and not self.of(name):
                self._declared[name] = role


def _role_by_word(word: str) -> Role | None:
    word = word.lower().removesuffix("*")
    if _PROOF.fullmatch(word):
        return "proof"
    if _DEFINITION.fullmatch(word):
        return "definition"
    return "statement" if _STATEMENT.fullmatch(word) else None
