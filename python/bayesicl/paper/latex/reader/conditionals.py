"""Decides the tests with which authors hide text. Each gives None where we cannot tell."""

import re
from collections.abc import Sequence

from bayesicl.errors import InvalidInput
from bayesicl.paper.latex.reader.commands import flag_name
from bayesicl.paper.latex.reader.flags import shown
from bayesicl.paper.latex.reader.includes import file_exists, file_name
from bayesicl.paper.latex.reader.macros import NO_VALUE, Macro
from bayesicl.paper.latex.reader.state import State
from bayesicl.paper.latex.reader.stream import Stream
from bayesicl.paper.latex.reader.tokens import Token, source_of

LOOKAHEAD = 60

_OF_THE_ENGINE = re.compile(r"\\(.*@.*|pdf.+|XeTeX.+|.*lua.*|eTeX.+|chapter|relax|HCode|fmt.+)")
# White space, a brace and LaTeX's own commands, none of which begins with a digit.
_NO_DIGIT = re.compile(r"[\s{]|\\(begin|(qed)?step|input|(sub)*section|paragraph|item|noindent|pf)")


def decide(state: State, token: Token, stream: Stream) -> int | None:
    r"""The value of the test `token`: a bool, or for \ifcase a number.

    The test is tried on a copy first, so that `stream` is read only if the value is known.
    """
    if token.text in state.flags:
        return state.flags[token.text]
    try:
        if _test(state, token, Stream(stream.upcoming(LOOKAHEAD))) is None:
            return None
    except InvalidInput:
        return None
    return _test(state, token, stream)


def _test(state: State, token: Token, stream: Stream) -> int | None:
    # The tests of xparse end in the letters of their branches.
    match token.text.rstrip("TF"):
        case r"\if":
            return _same_character(state, stream)
        case r"\ifx":
            return _same_meaning(state, stream)
        case r"\ifnum":
            return _comparison(state, stream)
        case r"\ifcase":
            return _number(state, stream)
        case r"\ifdefined" | r"\ifdef" | r"\ifundef":
            return _is_defined(state, stream.command())
        case r"\ifcsname":
            return _is_defined(state, stream.spelled_command(token))
        case r"\ifcsdef" | r"\@ifundefined":
            return _is_defined(state, "\\" + stream.name())
        case r"\iftoggle" | r"\nottoggle" | r"\ifbool" | r"\notbool":
            return state.flags.get(flag_name(token.text, stream.name()))
        case r"\processifversion":
            return state.flags.get(shown(stream.name()))
        case r"\IfFileExists" | r"\InputIfFileExists":
            return file_exists(state, token, file_name(state, stream.argument()))
        case r"\ifdefstring" | r"\IfStrEq":
            return _same_text(state, stream)
        case r"\ifSubfilesClassLoaded":
            return "subfiles.cls" in state.loaded
        case r"\@ifclassloaded":
            # A class that we do not read may load another.
            return f"{stream.name()}.cls" in state.loaded or None
        case r"\ifthenelse":
            return _ifthen(state, Stream(stream.argument()))
        case r"\IfNoValue":
            return stream.name() == NO_VALUE
        case r"\IfValue":
            return stream.name() != NO_VALUE
        case r"\IfBoolean":
            return {r"\BooleanTrue": True, r"\BooleanFalse": False}.get(stream.name())
    return None


def _ifthen(state: State, test: Stream) -> bool | None:
    if test.accept(r"\not") or test.accept(r"\NOT"):
        value = _negated(_ifthen(state, test))
    elif test.accept(r"\boolean"):
        value = state.flags.get(r"\if" + test.name())
    elif test.accept(r"\isundefined"):
        value = _negated(_is_defined(state, test.command()))
    elif test.accept(r"\equal"):
        value = _same_text(state, test)
    else:
        value = _comparison(state, test)
    return None if test.peek() else value


def _negated(value: bool | None) -> bool | None:
    return None if value is None else not value


def _value(state: State, tokens: Sequence[Token], depth: int = 0) -> str | None:
    """The characters that `tokens` stand for, if they are few and certain."""
    if len(tokens) > LOOKAHEAD or depth > 2:
        return None
    text = ""
    for token in tokens:
        macro = state.macros.get(token.text)
        if not token.is_command:
            text += token.text
        elif not (macro and macro.certain and macro.parameters == ()) or (
            (piece := _value(state, macro.body, depth + 1)) is None
        ):
            return None
        else:
            text += piece
    return text


def _number(state: State, stream: Stream) -> int | None:
    word = stream.accept(stream.peek())
    digits = word and _value(state, [word])
    return int(digits) if digits and re.fullmatch("[0-9]{1,9}", digits) else None


def _comparison(state: State, stream: Stream) -> bool | None:
    left, relation, right = _number(state, stream), stream.name(), _number(state, stream)
    if left is None or right is None:
        return None
    return {"=": left == right, "<": left < right, ">": left > right}.get(relation)


def _same_text(state: State, stream: Stream) -> bool | None:
    left, right = _value(state, stream.argument()), _value(state, stream.argument())
    return None if None in (left, right) else left == right


def _same_character(state: State, stream: Stream) -> bool | None:
    first = stream.peek() != "{" and _value(state, stream.argument())
    if not first or len(first) > 1:
        return None
    # Authors write \if0 for \iffalse, counting on what follows to be no 0.
    if _NO_DIGIT.fullmatch(stream.ahead(1)):
        return False
    second = _value(state, stream.argument())
    if not second or (second != first and second.startswith(first)):
        return None
    return first == second


def _same_meaning(state: State, stream: Stream) -> bool | None:
    is_spelled = stream.peek() == r"\csname"
    names = left, right = stream.command(), stream.command()
    if not left[:1] == right[:1] == "\\":
        return left == right if left.isalnum() and right.isalnum() else None
    defined = _is_defined(state, left), _is_defined(state, right)
    if is_spelled and right == r"\relax":
        return _negated(defined[0])
    first, second = (
        Macro(()) if name in (r"\empty", r"\@empty") else state.macros.get(name) for name in names
    )
    if first and second and first.certain and second.certain:
        return first.spelling == second.spelling
    return None if None in defined or all(defined) else not any(defined)


def _is_defined(state: State, name: str) -> bool | None:
    if name in state.flags:
        return None if state.flags[name] is None else True
    if macro := state.macros.get(name):
        return source_of(macro.body) != r"\undefined" if macro.certain else None
    if "undefined" in name.lower():
        return False
    if name not in state.unseen:
        state.unseen[name] = _may_be_of_a_package(state, name)
    return None if state.unseen[name] else False


def _may_be_of_a_package(state: State, name: str) -> bool:
    """Whether the paper uses `name` without defining it anywhere, so that a package may."""
    if _OF_THE_ENGINE.fullmatch(name) or len(state.unseen) > LOOKAHEAD:
        return True
    text, mention = state.folder.all_text, re.escape(name) + "(?![a-zA-Z@])"
    if re.search(r"\\([gex]?def|let|newif|newcommand)[*{\s]*" + mention, text):
        return False
    tests = re.findall(r"\\(?:if\w+|\w*undefined)[{\s]*" + mention, text)
    return len(re.findall(mention, text)) > len(tests)
