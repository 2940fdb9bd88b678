"""Which macros we expand, and the limits that stop one that runs away."""

import re
from itertools import pairwise

from bayesicl.errors import Refused
from bayesicl.paper.latex.reader.conditionals import SETTERS, Conditionals, flag_name
from bayesicl.paper.latex.reader.document import Document
from bayesicl.paper.latex.reader.environments import SWITCHES
from bayesicl.paper.latex.reader.includes import IMPORTS, INPUTS, LOADERS, SUBFILES
from bayesicl.paper.latex.reader.macros import DEFINERS, Macro
from bayesicl.paper.latex.reader.scope import Scope
from bayesicl.paper.latex.reader.stream import Stream
from bayesicl.paper.latex.reader.tokens import Token, source_of

MAX_DEPTH = 100
MAX_EXPANSION = 500_000
_MAX_VISITS = 20 * MAX_EXPANSION
# A style's macros call one another in ways that only TeX can follow to the end.
_STYLE_DEPTH = 10

LABEL_REFERENCES = frozenset(
    {r"\ref", r"\cref", r"\Cref", r"\autoref", r"\eqref", r"\Autoref", r"\vref", r"\Vref"}
    | {r"\zcref", r"\nameref", r"\labelcref"}
)
STEPS = frozenset({r"\step", r"\qedstep"})
RESERVED = frozenset(
    {*LABEL_REFERENCES, *STEPS, r"\sref", r"\pf", r"\Let", r"\proof", r"\endproof"}
    | {r"\begin", r"\end", r"\label", r"\input", r"\include", r"\par", r"\item", "\\\\"}
    | {r"\section", r"\subsection", r"\subsubsection", r"\paragraph", r"\cite", "steps"}
)
"""These mean what we take them to mean, however the paper typesets them."""

FILE_COMMANDS = frozenset({*INPUTS, *SUBFILES, *IMPORTS, r"\InputIfFileExists"})
_ACTIONS = frozenset({*DEFINERS, *FILE_COMMANDS, *LOADERS, *SETTERS, *SWITCHES, r"\endinput"})
# A body with one of these is a program. Substituting into it would not give what TeX gives.
_PROGRAMMING = re.compile(r"\\(.*@.+|expandafter|csname|futurelet)")
_CONDITIONAL = re.compile(r"\\(if(?!f$).*|If.*|not(toggle|bool))")


class Expansion:
    """Expands the calls of one paper."""

    def __init__(self, document: Document, scope: Scope, conditionals: Conditionals) -> None:
        self._document, self._scope, self._conditionals = document, scope, conditionals
        self._spent = 0

    def is_possible(self, call: Token, name: str, macro: Macro) -> bool:
        """Whether putting the arguments into the body gives text that we can read on."""
        self._charge(call, len(macro.mentions) // 16)
        mentions = macro.mentions
        if mentions & {r"\comment", r"\endinput", *FILE_COMMANDS}:
            mentions -= {r"\expandafter", *INPUTS}
        if macro.parameters is None or any(map(_PROGRAMMING.fullmatch, mentions)):
            return False
        if macro.is_from_style and (name in mentions or call.depth >= _STYLE_DEPTH):
            return False
        tests = list(filter(_CONDITIONAL.fullmatch, mentions))
        if tests:
            decidable = all(map(self._conditionals.is_decidable, tests))
            return macro.certain and decidable and name not in self.reach(call, macro)
        # A definition that may not be in force must not make its arguments vanish.
        return macro.certain or macro.spelling.count("#") >= len(macro.parameters)

    def reach(self, call: Token, macro: Macro) -> frozenset[str]:
        """The commands and words that a call of `macro` may come to."""
        self._charge(call, 0)
        return self._scope.reach(macro)

    def acts(self, call: Token, macro: Macro) -> bool:
        """Whether a call may define something, read a file or set a flag."""
        reach = self.reach(call, macro)
        return bool(reach & _ACTIONS) or any(map(self._scope.flag_set_by, reach))

    def refers(self, call: Token, macro: Macro) -> bool:
        """Whether a call may refer to a label."""
        return not self.reach(call, macro).isdisjoint(LABEL_REFERENCES)

    def holds_text(self, call: Token, macro: Macro) -> bool:
        """Whether a call brings steps or a statement, which then count as written in its place."""
        reach = self.reach(call, macro)
        if not macro.certain:
            return False
        if reach & {*STEPS, r"\pf"}:
            return True
        return {r"\begin", r"\end"} <= reach and any(map(self._document.roles.of, reach))

    def substitute(self, call: Token, macro: Macro, arguments: list[list[Token]]) -> list[Token]:
        """The body of `macro` with `arguments` in it. The size is checked before it is built."""
        pieces = macro.pieces(call, arguments)
        self._charge(call, 1 + sum(map(len, pieces)))
        self._charge(call, sum(len(token.text) // 16 for piece in pieces for token in piece))
        return [token for piece in pieces for token in piece]

    def pass_over(self, call: Token, macro: Macro) -> None:
        """Allow for what a call that we do not expand may do: use macros, set flags, read files."""
        scope, reach = self._scope, self.reach(call, macro)
        scope.visited += len(reach)
        sets_toggles = not reach.isdisjoint(SETTERS)
        for name in reach:
            if name.startswith("\\") and name in scope.macros and not call.source.is_style:
                self._document.calls[call.position].setdefault(name, scope.macros[name])
            if (setting := scope.flag_set_by(name)) and scope.flags[setting[0]] != setting[1]:
                scope.flags[setting[0]] = None
            if sets_toggles and name not in ("true", "false"):
                flags = {flag_name("toggle", name), flag_name("bool", name)} & scope.flags.keys()
                scope.flags |= dict.fromkeys(flags)
        if not (reach.isdisjoint(FILE_COMMANDS) or macro.is_from_style or call.source.is_style):
            self._document.unfollowed_at.add(call.position)
            self._document.unfollowed.append(
                f"{call.place}: {call.text} reads a file in a way that we do not follow"
            )

    def text_of(self, words: list[Token]) -> str:
        """A name with its macros expanded, as far as they are certain."""
        stream = Stream(_tight(words))
        expanded = []
        for word in stream:
            macro = self._scope.macros.get(word.text) if word.is_command else None
            if macro and macro.certain and self.is_possible(word, word.text, macro):
                stream.push(_tight(self.substitute(word, macro, macro.arguments(word, stream))))
            elif isinstance(value := self._scope.flags.get(word.text), bool):
                if not value:
                    self._conditionals.skip(word, stream, r"\else")
            elif word.text in (r"\csname", r"\csuse") and (name := self._spelled(word, stream)):
                stream.push([word._replace(text=name)])
            elif word.text == r"\else":
                self._conditionals.skip(word, stream)
            elif word.text not in (r"\fi", r"\xspace"):
                expanded.append(word)
        return source_of(expanded)

    def _spelled(self, opener: Token, stream: Stream) -> str | None:
        """Read the name after \\csname or \\csuse, if it is that of a macro."""
        ahead = [token.text for token in stream.upcoming(3)]
        words = ahead[1:] if ahead[:1] == ["{"] else ahead[:2]
        if words[1:] not in (["}"], [r"\endcsname"]) or f"\\{words[0]}" not in self._scope.macros:
            return None
        stream.accept("{")
        return "\\" + source_of(stream.until(words[1], opener))

    def _charge(self, call: Token, tokens: int) -> None:
        self._spent += tokens
        too_much = self._spent > MAX_EXPANSION or self._scope.visited > _MAX_VISITS
        if too_much or call.depth >= MAX_DEPTH:
            raise Refused(
                f"{call.place}: the macro {call.text} runs away: the limits are {MAX_DEPTH} "
                f"nested calls and {MAX_EXPANSION:,} tokens of expansion"
            )


def _tight(tokens: list[Token]) -> list[Token]:
    """`tokens` without the spaces that only end the name of a command."""
    rest = [b for a, b in pairwise(tokens) if not (a.is_command and b.is_space)]
    return tokens[:1] + rest
