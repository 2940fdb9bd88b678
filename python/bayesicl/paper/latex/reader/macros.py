"""The paper's own macros and environments: how they are defined, and what a call stands for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from bayesicl.paper.latex.reader.stream import Stream
from bayesicl.paper.latex.reader.tokens import Token, source_of, spelling_of, tokens_at

NO_VALUE = r"\NoValue"

_XPARSE = (r"\New", r"\Renew", r"\Provide", r"\Declare")
DEFINERS = {
    r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand",
    r"\newrobustcmd", r"\renewrobustcmd", r"\providerobustcmd",
    r"\def", r"\gdef", r"\edef", r"\xdef", r"\let",
    r"\newenvironment", r"\renewenvironment", r"\NewEnviron", r"\RenewEnviron",
    r"\DeclareMathOperator", r"\DeclarePairedDelimiter",
    *(
        verb + noun
        for verb in _XPARSE
        for noun in (
            "DocumentCommand",
            "ExpandableDocumentCommand",
            "DocumentEnvironment",
            "CommandCopy",
        )
    ),
}  # fmt: skip
"""The commands whose definitions we can carry out."""


class Parameter(NamedTuple):
    """One argument, by its letter in xparse: mandatory, optional, a star, a body, or "until"."""

    letter: str
    default: list[Token] | None = None
    # What ends an argument "until", or the two brackets of an optional one if they are not square.
    delimiter: str = ""


_MANDATORY, _STAR, _BODY = Parameter("m"), Parameter("s"), Parameter("b")


@dataclass(frozen=True, eq=False)
class Macro:
    """The definition of a command or an environment."""

    body: tuple[Token, ...]
    # The arguments in order, or None if they are delimited in a way that we do not read.
    parameters: tuple[Parameter, ...] | None = ()
    # What the definition says of its arguments: their number, the first's default, and the rest.
    arity: int = 0
    default: tuple[Token, ...] = ()
    pattern: str = ""
    # Whether a star and a size may come before the arguments, as for a paired delimiter.
    sized: bool = False
    # The code for the \end of an environment.
    ending: tuple[Token, ...] = ()
    # False if TeX may have passed over this definition.
    certain: bool = True

    @cached_property
    def mentions(self) -> set[str]:
        """The commands and words of the definition."""
        return {token.text for token in self.body + self.default + self.ending}

    @cached_property
    def spelling(self) -> str:
        """The definition without its white space, the same whichever command made it."""
        parts = [self.default, self.body] + [self.ending] * bool(self.ending)
        return "\n".join([str(self.arity), self.pattern, *map(spelling_of, parts)])

    @property
    def is_from_style(self) -> bool:
        """Whether a class or a package holds the definition."""
        return any(token.source.is_style for token in self.body[:1])

    @property
    def collects_body(self) -> bool:
        """Whether this is an environment that takes its whole body as an argument."""
        return _BODY in (self.parameters or ())

    def arguments(self, call: Token, stream: Stream) -> list[list[Token]]:
        """Read from `stream` all arguments but the body of an environment."""
        if self.sized:
            stream.accept("*")
            stream.option()
        arguments = []
        for letter, default, delimiter in self.parameters or ():
            if letter == "m":
                arguments.append(stream.argument())
            elif letter == "u":
                arguments.append(stream.until(delimiter, call))
            elif letter == "s":
                value = r"\BooleanTrue" if stream.accept("*") else r"\BooleanFalse"
                arguments.append(_made_by(call, tokens_at(call, value)))
            elif letter == "o":
                given = stream.option(*delimiter)
                absent = tokens_at(call, NO_VALUE) if default is None else default
                arguments.append(_made_by(call, absent) if given is None else given)
        return arguments

    def pieces(self, call: Token, arguments: list[list[Token]]) -> list[list[Token]]:
        """The body with the arguments in place. They are not copied, since they may be huge."""
        numbered = {str(number): tokens for number, tokens in enumerate(arguments, start=1)}
        body = Stream(_made_by(call, list(self.body)))
        return [
            numbered.get(body.name(), [token]) if token.text == "#" else [token] for token in body
        ]


def _made_by(call: Token, tokens: list[Token]) -> list[Token]:
    return [
        t._replace(source=call.source, line=call.line, position=call.position, depth=call.depth + 1)
        for t in tokens
    ]


def read_definition(
    definer: Token, stream: Stream, known: Mapping[str, Macro | None]
) -> tuple[str, Macro]:
    """Read what follows one of the `DEFINERS`. The name of an environment has no backslash."""
    command = definer.text
    if command.endswith("def"):
        return stream.command(), _def(stream)
    if command == r"\let":
        stream.accept(r"\expandafter")
        return stream.command(), _copy(_let_meaning(stream), known)
    star = "*" if stream.accept("*") else ""
    name = stream.command()
    if command.endswith("Copy"):
        macro = _copy(stream.argument(), known)
    elif command.endswith("Operator"):
        macro = Macro(tuple(tokens_at(definer, rf"\operatorname{star}{{{stream.name()}}}")))
    elif command.endswith("Delimiter"):
        body = tokens_at(definer, rf"\left{stream.name()} #1\right{stream.name()}")
        macro = Macro(tuple(body), (_MANDATORY,), 1, sized=True)
    else:
        macro = _xparse(stream) if "Document" in command else _newcommand(stream)
    if command.lower().endswith("environment"):
        macro = replace(macro, ending=tuple(stream.argument()))
    elif command.endswith("Environ"):
        # The package environ calls the body \BODY, which we take as one more argument.
        last = tokens_at(definer, f"#{macro.arity + 1}")
        code = tuple(t for b in macro.body for t in (last if b.text == r"\BODY" else [b]))
        macro = replace(
            macro, body=code, pattern="b", parameters=(*(macro.parameters or ()), _BODY)
        )
    return name, macro


def _newcommand(stream: Stream) -> Macro:
    count = source_of(stream.option() or []).strip()
    arity = int(count) if re.fullmatch("[0-9]", count) else 0
    default = stream.option()
    optional = () if default is None else (Parameter("o", default),)
    parameters = optional + (_MANDATORY,) * (arity - len(optional))
    return Macro(tuple(stream.argument()), parameters, arity, tuple(default or ()))


def _def(stream: Stream) -> Macro:
    pattern = ""
    while stream.peek() not in ("{", "}", ""):
        pattern += stream.take().spelling
    body, arity = tuple(stream.argument()), pattern.count("#")
    if re.fullmatch("(#[1-9]){0,9}", pattern):
        return Macro(body, (_MANDATORY,) * arity, arity)
    # We read two other patterns: one that restates a theorem, and one that hides text.
    parameters = None
    if pattern == "*" and body:
        parameters = (_STAR,)
    elif re.fullmatch(r"#1\\[a-zA-Z]+ ", pattern) and not body:
        parameters = (Parameter("u", delimiter=pattern[2:-1]),)
    return Macro(body, parameters, arity, pattern=pattern)


def _let_meaning(stream: Stream) -> list[Token]:
    stream.accept("=")
    if opener := stream.accept(r"\csname"):
        return tokens_at(opener, stream.spelled_command(opener))
    return [] if stream.accept("{") else stream.argument()


def _copy(meaning: list[Token], known: Mapping[str, Macro | None]) -> Macro:
    name = source_of(meaning)
    if name == r"\@gobble":
        return Macro((), (_MANDATORY,), 1)
    return known.get(name) or Macro(tuple(token._replace(frozen=True) for token in meaning))


def _xparse(stream: Stream) -> Macro:
    letters = stream.argument()
    pattern = source_of(letters).replace(" ", "")
    body, parameters = tuple(stream.argument()), _xparse_parameters(Stream(letters))
    return Macro(body, parameters, len(pattern), pattern=pattern if pattern.strip("m") else "")


def _xparse_parameters(letters: Stream) -> tuple[Parameter, ...] | None:
    parameters = []
    while letter := letters.name():
        if letter == "O":
            parameters.append(Parameter("o", letters.argument()))
        elif letter in ("d", "r") and letters.name() + letters.name() == "<>":
            parameters.append(Parameter("o", delimiter="<>"))
        elif letter in ("m", "o", "s", "b"):
            parameters.append(Parameter(letter))
        elif letter not in ("+", "!"):
            return None
    return tuple(parameters)
