"""The paper's own macros and environments: how they are defined, and what a call stands for."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from bayesicl.paper.latex.reader.stream import Stream
from bayesicl.paper.latex.reader.tokens import Token, source_of, spelling_of, tokenize, tokens_at

NO_VALUE = r"\NoValue"


@dataclass(frozen=True)
class Parameter:
    """One argument, by its letter in xparse: mandatory, optional, a star, a body, or "until".

    The `delimiter` of an optional one is its two brackets, if they are not square.
    """

    letter: str
    default: tuple[Token, ...] | None = None
    delimiter: str = ""


@dataclass(frozen=True, eq=False)
class Macro:
    """A definition. `pattern` holds whatever it says about arguments beyond their number."""

    body: tuple[Token, ...]
    arity: int = 0
    default: tuple[Token, ...] | None = None
    pattern: str = ""
    starred: bool = False
    # What an xparse `pattern` means, if we can read it.
    signature: tuple[Parameter, ...] | None = None
    # The code for the \end of an environment.
    ending: tuple[Token, ...] = ()
    # False if TeX may have passed over this definition.
    certain: bool = True

    @cached_property
    def parameters(self) -> tuple[Parameter, ...] | None:
        """The arguments in order, or None if they are delimited in a way that we do not read."""
        if self.pattern:
            return self.signature
        optional = () if self.default is None else (Parameter("o", self.default),)
        return optional + (Parameter("m"),) * (self.arity - len(optional))

    @cached_property
    def mentions(self) -> frozenset[str]:
        """The commands and words of the definition."""
        return frozenset(token.text for token in (*self.body, *(self.default or ()), *self.ending))

    @cached_property
    def spelling(self) -> str:
        """The definition without its white space, the same whichever command made it."""
        parts = (self.default or (), self.body, *([self.ending] if self.ending else []))
        return "\n".join([str(self.arity), self.pattern, *map(spelling_of, parts)])

    @property
    def is_from_style(self) -> bool:
        """Whether a class or a package holds the definition."""
        return any(token.source.is_style for token in self.body[:1])

    def arguments(self, call: Token, stream: Stream) -> list[list[Token]]:
        """Read from `stream` all arguments but the body of an environment."""
        if self.starred:
            stream.accept("*")
            stream.option()
        arguments = []
        for parameter in self.parameters or ():
            if parameter.letter == "m":
                arguments.append(stream.argument())
            elif parameter.letter == "u":
                arguments.append(stream.until(parameter.delimiter, call))
            elif parameter.letter == "s":
                value = r"\BooleanTrue" if stream.accept("*") else r"\BooleanFalse"
                arguments.append([_made_by(call, call._replace(text=value))])
            elif parameter.letter == "o":
                given, default = stream.option(*parameter.delimiter), parameter.default
                absent = tokens_at(call, NO_VALUE) if default is None else default
                arguments.append([_made_by(call, t) for t in absent] if given is None else given)
        return arguments

    def pieces(self, call: Token, arguments: list[list[Token]]) -> list[list[Token]]:
        """The body with the arguments in place, which are not yet copied: they may be many."""
        pieces = []
        body = Stream(self.body)
        for token in body:
            number = body.name() if token.text == "#" else ""
            if number.isdecimal() and 1 <= int(number) <= len(arguments):
                pieces.append(arguments[int(number) - 1])
            else:
                pieces.append([_made_by(call, token)])
        return pieces


def _made_by(call: Token, token: Token) -> Token:
    return token._replace(
        source=call.source, line=call.line, position=call.position, depth=call.depth + 1
    )


Definition = tuple[str, Macro]
Reader = Callable[[Token, Stream, Mapping[str, Macro]], Definition]


def _newcommand(_: Token, stream: Stream, __: Mapping[str, Macro]) -> Definition:
    stream.accept("*")
    name = stream.command()
    count = source_of(stream.option() or []).strip()
    default = stream.option()
    body = tuple(stream.argument())
    arity = int(count) if re.fullmatch("[0-9]", count) else 0
    return name, Macro(body, arity, None if default is None else tuple(default))


def _def(_: Token, stream: Stream, __: Mapping[str, Macro]) -> Definition:
    name = stream.command()
    spellings = []
    while stream.peek() not in ("{", "}", ""):
        spellings.append(stream.take().spelling)
    pattern = "".join(spellings)
    delimited = "" if re.fullmatch("(#[1-9]){0,9}", pattern) else pattern
    macro = Macro(tuple(stream.argument()), pattern.count("#"), pattern=delimited)
    # We read two patterns: one that restates a theorem, and one that hides text.
    if pattern == "*" and macro.body:
        return name, replace(macro, signature=(Parameter("s"),))
    if re.fullmatch(r"#1\\[a-zA-Z]+ ", pattern) and not macro.body:
        return name, replace(macro, signature=(Parameter("u", delimiter=pattern[2:-1]),))
    return name, macro


def _let(_: Token, stream: Stream, known: Mapping[str, Macro]) -> Definition:
    stream.accept(r"\expandafter")
    name = stream.command()
    stream.accept("=")
    if opener := stream.accept(r"\csname"):
        meaning = tokens_at(opener, "\\" + source_of(stream.until(r"\endcsname", opener)).strip())
    else:
        meaning = [] if stream.accept("{") else stream.argument()
    return name, _copy(meaning, known)


def _command_copy(_: Token, stream: Stream, known: Mapping[str, Macro]) -> Definition:
    return stream.command(), _copy(stream.argument(), known)


def _copy(meaning: list[Token], known: Mapping[str, Macro]) -> Macro:
    if source_of(meaning) == r"\@gobble":
        return Macro((), 1)
    frozen = Macro(tuple(token._replace(frozen=True) for token in meaning))
    return known.get(source_of(meaning), frozen)


def _document_command(_: Token, stream: Stream, __: Mapping[str, Macro]) -> Definition:
    name = stream.command()
    letters = stream.argument()
    pattern = source_of(letters).replace(" ", "")
    return name, Macro(
        tuple(stream.argument()),
        len(pattern),
        pattern=pattern if pattern.strip("m") else "",
        signature=_signature(Stream(letters)),
    )


def _signature(letters: Stream) -> tuple[Parameter, ...] | None:
    parameters = []
    while letters.peek():
        letter = letters.name()
        if letter == "O":
            parameters.append(Parameter("o", tuple(letters.argument())))
        elif letter in ("d", "r") and (pair := letters.name() + letters.name()) == "<>":
            parameters.append(Parameter("o", delimiter=pair))
        elif letter in ("m", "o", "s", "b"):
            parameters.append(Parameter(letter))
        elif letter not in ("+", "!"):
            return None
    return tuple(parameters)


def _operator(command: Token, stream: Stream, _: Mapping[str, Macro]) -> Definition:
    star = "*" if stream.accept("*") else ""
    name = stream.command()
    body = rf"\operatorname{star}{{{stream.name()}}}"
    return name, Macro(tuple(tokenize(body, command.source)))


def _paired_delimiter(command: Token, stream: Stream, _: Mapping[str, Macro]) -> Definition:
    name = stream.command()
    body = rf"\left{stream.name()} #1\right{stream.name()}"
    return name, Macro(tuple(tokenize(body, command.source)), 1, starred=True)


def _with_ending(read: Reader) -> Reader:
    def environment(command: Token, stream: Stream, known: Mapping[str, Macro]) -> Definition:
        name, macro = read(command, stream, known)
        return name, replace(macro, ending=tuple(stream.argument()))

    return environment


def _environ(command: Token, stream: Stream, known: Mapping[str, Macro]) -> Definition:
    """An environment of the package environ, whose \\BODY we take as its last argument."""
    name, macro = _newcommand(command, stream, known)
    last = f"#{macro.arity + 1}"
    body = [t for b in macro.body for t in (tokens_at(b, last) if b.text == r"\BODY" else [b])]
    signature = (*(macro.parameters or ()), Parameter("b"))
    return name, replace(macro, body=tuple(body), pattern="b", signature=signature)


def _spelled(reader: Reader, prefixes: str, *stems: str) -> dict[str, Reader]:
    return {f"\\{prefix}{stem}": reader for prefix in prefixes.split("|") for stem in stems}


_XPARSE = "New|Renew|Provide|Declare"
DEFINERS: dict[str, Reader] = {
    **_spelled(_newcommand, "new|renew|provide", "command", "robustcmd"),
    **_spelled(_def, "|g|e|x", "def"),
    **_spelled(_document_command, _XPARSE, "DocumentCommand", "ExpandableDocumentCommand"),
    **_spelled(_command_copy, _XPARSE, "CommandCopy"),
    **_spelled(_with_ending(_newcommand), "new|renew", "environment"),
    **_spelled(_with_ending(_document_command), _XPARSE, "DocumentEnvironment"),
    **_spelled(_environ, "New|Renew", "Environ"),
    r"\DeclareRobustCommand": _newcommand,
    r"\let": _let,
    r"\DeclareMathOperator": _operator,
    r"\DeclarePairedDelimiter": _paired_delimiter,
}
"""The commands whose definitions we can carry out. An environment's name has no backslash."""
