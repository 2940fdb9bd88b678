"""Run the paper's own environments where they wrap a proof or a statement, or hide their body."""

from collections.abc import Callable

from bayesicl.errors import InvalidInput
from bayesicl.paper.latex.reader.document import Document
from bayesicl.paper.latex.reader.environments import shown
from bayesicl.paper.latex.reader.expansion import STEPS, Expansion
from bayesicl.paper.latex.reader.macros import Macro
from bayesicl.paper.latex.reader.scope import Group, Scope
from bayesicl.paper.latex.reader.stream import Stream
from bayesicl.paper.latex.reader.tokens import Token, source_of, tokens_at


class Wrappers:
    """Passes on each \\begin and \\end, with whatever `run` makes of the environment's code."""

    def __init__(
        self,
        document: Document,
        scope: Scope,
        expansion: Expansion,
        run: Callable[[list[Token]], None],
    ) -> None:
        self._document, self._scope, self._expansion, self._run = document, scope, expansion, run
        # Set when the code that is being run comes to \comment.
        self.met_comment = False

    def begin(self, written: list[Token], name: str, stream: Stream) -> list[Token]:
        """Open an environment. If it hides its body, read past that and return it."""
        token, transcript = written[0], self._document.transcript
        if not self._is_hidden(name) and self._open(written, name, stream):
            return []
        body = _read_body(token, name, stream)
        mark = transcript.erase if name == "comment" else transcript.silence
        mark(transcript.span(token, stream))
        return body

    def end(self, written: list[Token], name: str) -> None:
        """Close an environment."""
        macro = self._scope.macros.get(name)
        if macro and self._is_wrapper(written[0], name, macro):
            self._run(self._expansion.substitute(written[0], Macro(macro.ending), []))
        self._document.tokens += written
        self._scope.close(name)

    def _is_hidden(self, name: str) -> bool:
        scope = self._scope
        if shown(name) in scope.flags:
            return scope.flags[shown(name)] is False
        if name == "comment":
            return name not in scope.macros
        macro = scope.macros.get(name) or scope.macros.get(f"\\{name}")
        if macro is None or not macro.certain:
            return False
        # It may set its body in a box that it never prints.
        ending = {token.text for token in macro.ending if not token.is_space}
        boxed = r"\setbox" in macro.mentions and ending <= {r"\egroup", r"\endgroup", r"\relax"}
        return (boxed and name in scope.macros) or source_of(macro.body) == r"\comment"

    def _is_wrapper(self, token: Token, name: str, macro: Macro) -> bool:
        """Whether the code of an environment has a bearing on what we read, and can be run."""
        role = self._document.roles.of
        wraps = r"\begin" in macro.mentions and any(map(role, macro.mentions))
        holds = role(name) == "proof" or wraps or "steps" in macro.mentions
        wanted = _collects(macro) or r"\comment" in macro.mentions or (holds and name != "proof")
        return wanted and self._expansion.is_possible(token, name, macro)

    def _open(self, written: list[Token], name: str, stream: Stream) -> bool:
        """False if the environment's code turns out to hide it."""
        token, document = written[0], self._document
        macro, mark = self._scope.macros.get(name), len(document.tokens)
        if macro and not self._is_wrapper(token, name, macro):
            self._expansion.pass_over(token, macro)
            macro = None
        if not (macro and _collects(macro)) or document.roles.of(name):
            self._scope.open(token, Group(name))
            document.tokens += written
        if macro is None:
            title = self._scope.macros.get(r"\proofname") if name == "proof" else None
            if title and stream.peek() != "[" and self._expansion.refers(token, title):
                self._run(tokens_at(token._replace(depth=token.depth + 1), r"[\proofname]"))
            return True
        first = stream.last_position + 1
        arguments = macro.arguments(token, stream)
        if document.roles.of(name) == "proof":
            document.transcript.silence(range(first, stream.last_position + 1))
        if _collects(macro):
            self._collect(token, name, macro, arguments, stream)
            return True
        self.met_comment = False
        self._run(self._expansion.substitute(token, macro, arguments))
        if self.met_comment:
            del document.tokens[mark:]
            self._scope.close(name)
        return not self.met_comment

    def _collect(
        self, token: Token, name: str, macro: Macro, arguments: list[list[Token]], stream: Stream
    ) -> None:
        """Expand an environment that takes its whole body as an argument."""
        document, first = self._document, stream.last_position + 1
        body = _read_body(token, name, stream)
        code = self._expansion.substitute(token, macro, [*arguments, body])
        if document.roles.of(name):
            code += tokens_at(token, rf"\end{{{name}}}")
        else:
            code += self._expansion.substitute(token, Macro(macro.ending), [*arguments, body])
            document.calls_made.append(document.transcript.span(token, stream))
        if document.roles.of(name) or any(inner.text in STEPS for inner in body):
            # The body counts as written where the code puts it.
            document.transcript.erase(range(first, stream.last_position + 1))
            code = [inner._replace(position=-1) for inner in code]
        stream.push(code)


def _collects(macro: Macro) -> bool:
    return any(parameter.letter == "b" for parameter in macro.parameters or ())


def _read_body(begin: Token, name: str, stream: Stream) -> list[Token]:
    """The tokens before \\end{name}, which is read as well."""
    body: list[Token] = []
    for token in stream:
        ahead = source_of(stream.upcoming(12)) if token.text == r"\end" else ""
        if ahead.lstrip().startswith(f"{{{name}}}"):
            stream.argument()
            return body
        body.append(token)
    raise InvalidInput(f"{begin.place}: this \\begin{{{name}}} has no \\end{{{name}}}")
