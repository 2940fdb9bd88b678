"""Carry out conditionals and the setting of flags, and drop the text that they hide."""

from dataclasses import dataclass

from bayesicl.errors import Refused
from bayesicl.paper.latex.reader.conditionals import FI, SETTERS, Conditionals, flag_name, test_text
from bayesicl.paper.latex.reader.document import Document
from bayesicl.paper.latex.reader.environments import SWITCHES, shown
from bayesicl.paper.latex.reader.expansion import FILE_COMMANDS, MAX_EXPANSION, STEPS
from bayesicl.paper.latex.reader.scope import Scope
from bayesicl.paper.latex.reader.stream import Stream
from bayesicl.paper.latex.reader.tokens import Token

_MAX_DOUBTS = 50


@dataclass(frozen=True)
class _Open:
    """A conditional whose \\fi is yet to come."""

    token: Token
    is_decided: bool
    by_flag: bool = False


class Branches:
    """The conditionals of one file."""

    def __init__(self, document: Document, scope: Scope, conditionals: Conditionals) -> None:
        self._document, self._scope, self._conditionals = document, scope, conditionals
        self._open: list[_Open] = []
        self._read_again = 0
        self._doubts_outside = len(scope.undecided)

    def close(self) -> None:
        """Forget the conditionals that the file leaves open."""
        del self._scope.undecided[self._doubts_outside :]

    def carry_out(self, token: Token, stream: Stream) -> bool:
        """Whether `token` is ours and is done with. One that we cannot decide stays in the text."""
        if token.text == r"\unless" and (following := stream.argument()):
            if self._conditionals.opens(following[0], stream):
                return self._begin(token, following[0], stream)
            stream.push(following)
        elif self._conditionals.opens(token, stream):
            return self._begin(token, token, stream)
        elif token.text in (r"\else", r"\or", *FI) and self._open:
            return self._end_branch(token, stream)
        elif (chosen := self._conditionals.choose(token, stream)) is not None:
            self._read_again += len(chosen)
            if self._read_again > MAX_EXPANSION:
                raise Refused(f"{token.place}: branches hold more than {MAX_EXPANSION:,} tokens")
            kept = {inner.position for inner in chosen}
            self.hide(token, stream, keep=kept - {token.position})
            stream.push(chosen)
            return True
        return False

    def set_flag(self, token: Token, stream: Stream, globally: bool) -> bool:
        """Carry out `token` if it makes a flag or sets one."""
        scope = self._scope
        value: bool | None
        if token.text == r"\newif":
            name, value = stream.command(), False
            # Where a flag is made in doubt, text that tests it shows that it was made.
            scope.flags.setdefault(name, False)
        elif token.text in SWITCHES:
            name, value = shown(stream.name()), SWITCHES[token.text]
        elif token.text in SETTERS and token.text not in scope.macros:
            kind, value = SETTERS[token.text]
            name = flag_name(kind, stream.name())
            if value is None:
                value = {"true": True, "false": False}.get(stream.name().lower())
            elif token.text.startswith((r"\new", r"\provide")):
                value = scope.flags.setdefault(name, False)
        elif setting := scope.flag_set_by(token.text):
            name, value = setting
        else:
            return False
        scope.set_flag(name, None if name in self._conditionals.set_by_name else value, globally)
        return True

    def hide(self, first: Token, stream: Stream, keep: set[int] | None = None) -> None:
        """Mark what was read since `first` as printing nothing, and note if it holds a proof."""
        transcript = self._document.transcript
        dropped = set(transcript.span(first, stream)) - (keep or set())
        self.note_hidden(first, transcript.at(dropped))
        transcript.silence(dropped)

    def note_hidden(self, cause: Token, tokens: list[Token]) -> None:
        """Keep the place of hidden text in which a proof that is not found may stand."""
        if any(token.text in STEPS or token.text in FILE_COMMANDS for token in tokens):
            self._document.hidden.append(f"{cause.place}: {cause.text} hides a step or a file")

    def _begin(self, first: Token, token: Token, stream: Stream) -> bool:
        by_flag = first is token and token.text in self._scope.flags
        if token.text == r"\ifcase" and (case := self._conditionals.case(stream)) is not None:
            closer = r"\or"
            while case > 0 and closer == r"\or":
                case, closer = case - 1, self._conditionals.skip(token, stream, r"\or", r"\else")
        elif (value := self._conditionals.decide(token, stream)) is not None:
            holds = value == (first is token)
            closer = "" if holds else self._conditionals.skip(token, stream, r"\else")
        else:
            return self._doubt(first, token, stream)
        if closer != r"\fi":
            self._open.append(_Open(token, True, by_flag))
        self._drop(first, stream, by_flag)
        return True

    def _doubt(self, first: Token, token: Token, stream: Stream) -> bool:
        if first is not token:
            self._document.tokens.append(first)
        self._document.tokens.append(token)
        if len(self._scope.undecided) < _MAX_DOUBTS:
            test = test_text(token, stream.upcoming(20))
            self._scope.undecided.append(test if first is token else rf"\unless{test}")
            self._open.append(_Open(token, False))
        # The names in the test are not carried out.
        if token.text in (r"\ifdefined", r"\ifx"):
            for _ in range(1 + (token.text == r"\ifx")):
                if stream.peek().startswith("\\") and stream.peek() != r"\fi":
                    self._document.tokens += stream.argument()
        return True

    def _end_branch(self, token: Token, stream: Stream) -> bool:
        opened = self._open[-1]
        if opened.is_decided:
            if token.text not in FI:
                self._conditionals.skip(token, stream)
            self._drop(token, stream, self._open.pop().by_flag)
        elif token.text in FI:
            self._open.pop()
            self._scope.undecided.pop()
        else:
            self._scope.undecided[-1] = self._scope.undecided[-1][:200] + token.text
        return opened.is_decided

    def _drop(self, first: Token, stream: Stream, by_flag: bool) -> None:
        transcript = self._document.transcript
        span = transcript.span(first, stream)
        self.hide(first, stream)
        if by_flag:
            transcript.erase(span)
        if not span:
            # A macro opened the conditional, and the text that it hides may reach past the call.
            self._document.calls_made.append(range(first.position, stream.last_position + 1))
