"""The conditionals that authors use to hide text. Each test gives True, False or None: unknown."""

import operator
import re
from collections.abc import Callable
from functools import cached_property

from bayesicl.errors import InvalidInput
from bayesicl.paper.latex.reader.environments import shown
from bayesicl.paper.latex.reader.folder import Folder
from bayesicl.paper.latex.reader.includes import Includes
from bayesicl.paper.latex.reader.macros import DEFINERS, NO_VALUE, Macro
from bayesicl.paper.latex.reader.scope import Scope
from bayesicl.paper.latex.reader.stream import Stream
from bayesicl.paper.latex.reader.tokens import Token, source_of, tokens_at

Test = Callable[[Token, Stream], bool | None]

FI = (r"\fi", r"\repeat")
# These take their branches as arguments, so they have no \fi.
_WITHOUT_FI = re.compile(
    r"\\if(f|thenelse|def(?!ined$).*|undef|cs(?!name$).+|str.+|bool.*|toggle|blank|num.+|dim.+)"
)
# After one of these, a conditional is named and not carried out.
_NAMING = frozenset({*DEFINERS, r"\newif", r"\ifdefined", r"\ifx", r"\string", r"\noexpand"})
_OF_THE_ENGINE = re.compile(r"\\(.*@.*|pdf.+|XeTeX.+|.*lua.*|eTeX.+|chapter|relax|HCode|fmt.+)")
_RELATIONS = {"=": operator.eq, "<": operator.lt, ">": operator.gt}
_LOOKAHEAD = 60
# A flag that is set as in \csname full#1\endcsname, which we do not carry out.
SET_BY_NAME = re.compile(
    r"\\(?:csname\s*|(?:@nameuse|csuse)\{)([a-zA-Z@]+?)(?:true|false|#|\\(?!endcsname))"
)
# A flag that a key sets, in LaTeX's own options or in pgfkeys.
SET_BY_KEY = re.compile(r"\.(?:if|ifnot|is if|legacy_if_\w+:n)\s*=\W*([a-zA-Z@]+)")
# LaTeX's own commands, none of which begins with a digit.
_NO_DIGIT = re.compile(r"\{|\\(begin|(qed)?step|input|(sub)*section|paragraph|item|noindent|pf)")

# For each command that sets a toggle or a boolean: its kind, and the value if that is implied.
SETTERS: dict[str, tuple[str, bool | None]] = {
    **{rf"\{verb}{kind}": (kind, value) for kind in ("toggle", "bool", "boolean")
       for verb, value in (("new", False), ("provide", False), ("set", None))},
    **{rf"\{kind}{str(value).lower()}": (kind, value) for kind in ("toggle", "bool")
       for value in (True, False)},
}  # fmt: skip


def flag_name(kind: str, name: str) -> str:
    """Where the scope keeps a toggle or a boolean. A boolean is a flag of TeX's own."""
    return f"toggle {name}" if kind == "toggle" else rf"\if{name}"


def has_fi(name: str, following: str) -> bool:
    """Whether the command `name` looks like a conditional that ends with \\fi."""
    return name.startswith(r"\if") and following != "{" and not _WITHOUT_FI.fullmatch(name)


def test_text(token: Token, ahead: list[Token]) -> str:
    """A conditional as far as its test seems to reach."""
    words = [word for word in ahead if not word.is_space]
    if token.text in (r"\ifnum", r"\ifdim", r"\ifcase", r"\ifodd", r"\ifcsname"):
        count = sum(word.line == token.line for word in words[:8])
    else:
        count = {r"\if": 2, r"\ifx": 2, r"\ifcat": 2, r"\ifdefined": 1}.get(token.text, 0)
    if words and words[0].text == r"\csname":
        count += 2
    return source_of([token, *words[:count]])


class Conditionals:
    """Decides the tests that it can, from the meanings in `scope`."""

    def __init__(self, scope: Scope, folder: Folder, includes: Includes) -> None:
        self._scope, self._folder, self._includes = scope, folder, includes
        self._of_a_package: dict[str, bool] = {}
        self._primitive: dict[str, Test] = {
            r"\if": self._same_character,
            r"\ifx": self._same_meaning,
            r"\ifnum": self._comparison,
            r"\ifdefined": lambda _, stream: self._is_defined(stream.command()),
            r"\ifcsname": lambda token, stream: self._is_defined(
                "\\" + source_of(stream.until(r"\endcsname", token)).strip()
            ),
        }
        # For each test that takes its branches as arguments, their order.
        self._branching: dict[str, tuple[Test, str]] = {
            r"\IfFileExists": (self._file_exists, "TF"),
            r"\InputIfFileExists": (self._file_exists, "TF"),
            r"\processifversion": (lambda _, s: self._scope.flags.get(shown(s.name())), "T"),
            **dict.fromkeys([r"\ifdefstring", r"\IfStrEq"], (self._same_text, "TF")),
            r"\ifSubfilesClassLoaded": (lambda *_: includes.has_class("subfiles"), "TF"),
            # A class that is out of our sight may load another.
            r"\@ifclassloaded": (lambda _, s: includes.has_class(s.name()) or None, "TF"),
            r"\ifthenelse": (lambda token, s: self._ifthen(token, Stream(s.argument())), "TF"),
        }
        for test, for_true, for_false in (
            (self._flag("toggle"), r"\iftoggle", r"\nottoggle"),
            (self._flag("bool"), r"\ifbool", r"\notbool"),
            (lambda _, s: self._is_defined(s.command()), r"\ifdef", r"\ifundef"),
            (lambda _, s: self._is_defined("\\" + s.name()), r"\ifcsdef", r"\@ifundefined"),
        ):
            self._branching |= {for_true: (test, "TF"), for_false: (test, "FT")}
        for stem, test in (
            ("NoValue", lambda _, s: s.name() == NO_VALUE),
            ("Value", lambda _, s: s.name() != NO_VALUE),
            (
                "Boolean",
                lambda _, s: {r"\BooleanTrue": True, r"\BooleanFalse": False}.get(s.name()),
            ),
        ):
            self._branching |= {rf"\If{stem}{order}": (test, order) for order in ("TF", "T", "F")}

    @cached_property
    def set_by_name(self) -> set[str]:
        """The flags whose value we can never be sure of."""
        text = "\n".join(self._folder.sources.values())
        names = SET_BY_NAME.findall(text) + SET_BY_KEY.findall(text)
        return {flag_name("bool", name) for name in names}

    def opens(self, token: Token, stream: Stream) -> bool:
        """Whether `token` begins a conditional that ends with \\fi."""
        if token.text in self._scope.flags:
            return token.is_command
        return token.text not in self._scope.macros and has_fi(token.text, stream.peek())

    def is_decidable(self, name: str) -> bool:
        """Whether `name` is a conditional that we have good hope of deciding."""
        if name in self._scope.flags:
            return self._scope.flags[name] is not None
        return name in self._branching or name in (r"\ifnum", r"\ifdefined", r"\ifcase")

    def decide(self, token: Token, stream: Stream) -> bool | None:
        """The value of the test that `token` opens. If that is unknown, nothing is read."""
        if token.text in self._scope.flags:
            return self._scope.flags[token.text]
        test = self._primitive.get(token.text)
        return _attempt(test, token, stream) if test else None

    def case(self, stream: Stream) -> int | None:
        """The number after \\ifcase. If that is unknown, nothing is read."""
        known = self._number(Stream(stream.upcoming(_LOOKAHEAD))) is not None
        return self._number(stream) if known else None

    def choose(self, token: Token, stream: Stream) -> list[Token] | None:
        """The branch that a test such as \\iftoggle takes. If that is unknown, nothing is read."""
        if token.text not in self._branching:
            return None
        test, order = self._branching[token.text]
        ahead = Stream(stream.upcoming(_LOOKAHEAD))
        value = _attempt(test, token, stream)
        if value is None:
            return None
        branches = {letter: stream.argument() for letter in order}
        chosen = branches.get("T" if value else "F", [])
        if value and token.text == r"\InputIfFileExists":
            chosen += tokens_at(token._replace(depth=1), rf"\input{{{ahead.name()}}}")
        return chosen

    def skip(self, opener: Token, stream: Stream, *ends: str) -> str:
        """Read past a branch, and return which of `ends`, or \\fi, closed it."""
        nested, before = 0, ""
        for token in stream:
            if nested == 0 and token.text in (*ends, *FI):
                return token.text if token.text in ends else r"\fi"
            if token.text in FI:
                nested -= 1
            elif before not in _NAMING or token.text in self._scope.flags:
                nested += self.opens(token, stream)
            before = before if token.is_space else token.text
        raise InvalidInput(f"{opener.place}: this {opener.text} has no \\fi")

    def _flag(self, kind: str) -> Test:
        return lambda _, stream: self._scope.flags.get(flag_name(kind, stream.name()))

    def _file_exists(self, token: Token, stream: Stream) -> bool | None:
        return self._includes.exists(token, self._includes.file_name(stream.argument()))

    def _value(self, tokens: list[Token] | tuple[Token, ...], depth: int = 0) -> str | None:
        """The characters that `tokens` stand for, if they are few and certain."""
        if len(tokens) > _LOOKAHEAD or depth > 2:
            return None
        pieces = []
        for token in tokens:
            piece: str | None = token.text
            if token.is_command:
                macro = self._scope.macros.get(token.text)
                plain = macro and macro.certain and macro.parameters == ()
                piece = self._value(macro.body, depth + 1) if macro and plain else None
            if piece is None:
                return None
            pieces.append(piece)
        return "".join(pieces)

    def _number(self, stream: Stream) -> int | None:
        if not stream.peek():
            return None
        digits = self._value([next(token for token in stream if not token.is_space)]) or ""
        return int(digits) if re.fullmatch("[0-9]{1,9}", digits) else None

    def _comparison(self, _: Token, stream: Stream) -> bool | None:
        left, relation, right = self._number(stream), stream.name(), self._number(stream)
        if left is None or right is None or relation not in _RELATIONS:
            return None
        return bool(_RELATIONS[relation](left, right))

    def _same_text(self, _: Token, stream: Stream) -> bool | None:
        left, right = self._value(stream.argument()), self._value(stream.argument())
        return None if left is None or right is None else left == right

    def _same_character(self, _: Token, stream: Stream) -> bool | None:
        first = self._value(stream.argument()) if stream.peek() != "{" else None
        following = stream.upcoming(1)
        if first is None or len(first) != 1 or not following:
            return None
        # In `\if0` before a space or a command of LaTeX, the second of the pair is no digit.
        if following[0].is_space or _NO_DIGIT.fullmatch(following[0].text):
            return False
        second = self._value(stream.argument())
        return first == second[0] if second and (len(second) == 1 or first != second[0]) else None

    def _is_defined(self, name: str) -> bool | None:
        if name in self._scope.flags:
            return None if self._scope.flags[name] is None else True
        if name in self._scope.macros:
            macro = self._scope.macros[name]
            return source_of(macro.body) != r"\undefined" if macro.certain else None
        if "undefined" in name.lower():
            return False
        if name not in self._of_a_package:
            self._of_a_package[name] = self._may_be_of_a_package(name)
        return None if self._of_a_package[name] else False

    def _may_be_of_a_package(self, name: str) -> bool:
        """Whether the paper uses `name`, or may define it, otherwise than as we have followed."""
        if _OF_THE_ENGINE.fullmatch(name) or len(self._of_a_package) > _LOOKAHEAD:
            return True
        mention = re.compile(re.escape(name) + "(?![a-zA-Z@])")
        before = [
            text[max(found.start() - 20, 0) : found.start()]
            for text in self._folder.sources.values()
            for found in mention.finditer(text)
        ]
        if any(re.search(r"(\\[gex]?def|\\let|\\newif|\\newcommand)[*{\s]*$", b) for b in before):
            return False
        return not all(re.search(r"(\\if\w+|\\\w*undefined)[{\s]*$", b) for b in before)

    def _same_meaning(self, _: Token, stream: Stream) -> bool | None:
        spelled = stream.peek() == r"\csname"
        names = stream.command(), stream.command()
        if not all(name.startswith("\\") for name in names):
            return names[0] == names[1] if all(map(str.isalnum, names)) else None
        defined = [self._is_defined(name) for name in names]
        if spelled and names[1] == r"\relax":
            return None if defined[0] is None else not defined[0]
        macros = [
            Macro(()) if name in (r"\empty", r"\@empty") else self._scope.macros.get(name)
            for name in names
        ]
        if macros[0] and macros[1] and macros[0].certain and macros[1].certain:
            return macros[0].spelling == macros[1].spelling
        return None if None in defined or all(defined) else defined[0] == defined[1]

    def _ifthen(self, token: Token, test: Stream) -> bool | None:
        value: bool | None
        if test.accept(r"\not") or test.accept(r"\NOT"):
            value = self._ifthen(token, test)
            return None if value is None else not value
        if test.accept(r"\boolean"):
            value = self._flag("boolean")(token, test)
        elif test.accept(r"\isundefined"):
            value = self._is_defined(test.command())
            value = None if value is None else not value
        elif test.accept(r"\equal"):
            value = self._same_text(token, test)
        else:
            value = self._comparison(token, test)
        return None if test.peek() else value


def _attempt(test: Test, token: Token, stream: Stream) -> bool | None:
    """Try `test` on a copy of what comes next, so that it reads `stream` only if it succeeds."""
    try:
        if test(token, Stream(stream.upcoming(_LOOKAHEAD))) is None:
            return None
    except InvalidInput:
        return None
    return test(token, stream)
