"""The paper's own macros: how their definitions are read, and what a call stands for."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bayesicl.latex.stream import Stream
from bayesicl.latex.tokens import Token, source_of, tokenize

# A body with one of these is a program. Substituting into it would not give what TeX gives.
_PROGRAMMING = re.compile(r"\\(if(?!f$).*|If.*|.*@.+|expandafter|csname|futurelet)")


@dataclass(frozen=True)
class Macro:
    """A definition. `pattern` holds whatever it says about arguments beyond their number."""

    body: tuple[Token, ...]
    arity: int = 0
    default: tuple[Token, ...] | None = None
    pattern: str = ""
    starred: bool = False

    @property
    def is_substitution(self) -> bool:
        """Whether putting the arguments into the body is all that a call does."""
        return not self.pattern and not any(_PROGRAMMING.fullmatch(t.text) for t in self.body)

    @property
    def spelling(self) -> str:
        """The definition without its white space, the same whichever command made it."""
        parts = ("".join(t.spelling for t in part) for part in (self.default or (), self.body))
        return "\n".join([str(self.arity), self.pattern, *parts])

    def call(self, name: Token, stream: Stream) -> list[Token]:
        """Read the arguments from `stream`, and return the body with them in place."""

        def here(token: Token) -> Token:
            return token._replace(
                source=name.source, line=name.line, position=name.position, depth=name.depth + 1
            )

        if self.starred:
            stream.accept("*")
            stream.option()
        arguments: list[list[Token]] = []
        if self.default is not None:
            given = stream.option()
            arguments.append([here(token) for token in self.default] if given is None else given)
        arguments += [stream.argument() for _ in range(self.arity - len(arguments))]
        result: list[Token] = []
        body = Stream(self.body)
        for token in body:
            if token.text != "#":
                result.append(here(token))
                continue
            number = body.name()
            if number.isdecimal() and 1 <= int(number) <= len(arguments):
                result += arguments[int(number) - 1]
            else:
                result.append(here(token))
        return result


Definition = tuple[str, Macro]
Reader = Callable[[Token, Stream, Mapping[str, Macro]], Definition]


def _newcommand(_: Token, stream: Stream, __: Mapping[str, Macro]) -> Definition:
    stream.accept("*")
    name = stream.name()
    count = source_of(stream.option() or []).strip()
    default = stream.option()
    body = tuple(stream.argument())
    arity = int(count) if re.fullmatch("[0-9]", count) else 0
    return name, Macro(body, arity, None if default is None else tuple(default))


def _def(_: Token, stream: Stream, __: Mapping[str, Macro]) -> Definition:
    name = stream.name()
    pattern = ""
    while stream.peek() not in ("{", "}", ""):
        pattern += stream.take().spelling
    delimited = "" if re.fullmatch("(#[1-9])*", pattern) else pattern
    return name, Macro(tuple(stream.argument()), pattern.count("#"), pattern=delimited)


def _let(_: Token, stream: Stream, known: Mapping[str, Macro]) -> Definition:
    name = stream.name()
    stream.accept("=")
    meaning = [] if stream.accept("{") else stream.argument()
    frozen = Macro(tuple(token._replace(frozen=True) for token in meaning))
    return name, known.get(source_of(meaning), frozen)


def _document_command(_: Token, stream: Stream, __: Mapping[str, Macro]) -> Definition:
    name = stream.name()
    pattern = stream.name().replace(" ", "")
    body = tuple(stream.argument())
    return name, Macro(body, len(pattern), pattern=pattern if pattern.strip("m") else "")


def _operator(command: Token, stream: Stream, _: Mapping[str, Macro]) -> Definition:
    star = "*" if stream.accept("*") else ""
    name = stream.name()
    body = rf"\operatorname{star}{{{stream.name()}}}"
    return name, Macro(tuple(tokenize(body, command.source)))


def _paired_delimiter(command: Token, stream: Stream, _: Mapping[str, Macro]) -> Definition:
    name = stream.name()
    body = rf"\left{stream.name()} #1\right{stream.name()}"
    return name, Macro(tuple(tokenize(body, command.source)), 1, starred=True)


DEFINERS: dict[str, Reader] = {
    **dict.fromkeys(
        [r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand"],
        _newcommand,
    ),
    **dict.fromkeys([r"\def", r"\gdef", r"\edef", r"\xdef"], _def),
    **dict.fromkeys(
        [r"\NewDocumentCommand", r"\RenewDocumentCommand", r"\DeclareDocumentCommand"],
        _document_command,
    ),
    r"\let": _let,
    r"\DeclareMathOperator": _operator,
    r"\DeclarePairedDelimiter": _paired_delimiter,
}
