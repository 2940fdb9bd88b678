"""Runs the code of the paper's own environments where it wraps a proof or hides the body."""

from bayesicl.paper.latex.reader.commands import LABEL_REFERENCES, STEPS
from bayesicl.paper.latex.reader.expansion import can_expand, pass_over, substitute
from bayesicl.paper.latex.reader.flags import shown
from bayesicl.paper.latex.reader.macros import Macro
from bayesicl.paper.latex.reader.state import Input, State
from bayesicl.paper.latex.reader.tokens import Token, source_of, tokens_at


def begin(state: State, written: list[Token], name: str, stream: Input) -> None:
    r"""Open an environment, or read past it if it is hidden. `written` is its \begin{name}."""
    token = written[0]
    if _is_hidden(state, name) or not _open(state, written, name, stream):
        state.note_hidden(token, stream.until_text(rf"\end{{{name}}}", token))
        (state.erased if name == "comment" else state.silent).update(stream.since(token))


def end(state: State, written: list[Token], name: str) -> None:
    r"""Close an environment. `written` is its \end{name}."""
    token, macro = written[0], state.macros.get(name)
    if macro and _is_run(state, token, name, macro):
        state.run(state, substitute(state, token, Macro(macro.ending), []))
    state.tokens += written
    state.close(name)


def _is_hidden(state: State, name: str) -> bool:
    if shown(name) in state.flags:
        return state.flags[shown(name)] is False
    own = state.macros.get(name)
    if name == "comment":
        return not own
    macro = own or state.macros.get(f"\\{name}")
    if not (macro and macro.certain):
        return False
    # It may set its body in a box that it never prints.
    ending = {token.text for token in macro.ending if not token.is_space}
    boxed = own and r"\setbox" in own.mentions and ending <= {r"\egroup", r"\endgroup", r"\relax"}
    return boxed or source_of(macro.body) == r"\comment"


def _is_run(state: State, token: Token, name: str, macro: Macro) -> bool:
    """Whether the code of an environment has a bearing on what we read, and can be run."""
    role, mentions = state.roles.of, macro.mentions
    wraps = r"\begin" in mentions and any(map(role, mentions))
    holds = role(name) == "proof" or wraps or "steps" in mentions
    matters = macro.collects_body or r"\comment" in mentions or (holds and name != "proof")
    return matters and can_expand(state, token, name, macro)


def _open(state: State, written: list[Token], name: str, stream: Input) -> bool:
    """Pass on `written` and run the environment's code. False if that code hides the body."""
    token, role, printed = written[0], state.roles.of(name), len(state.tokens)
    macro = state.macros.get(name)
    if macro and not _is_run(state, token, name, macro):
        pass_over(state, token, macro)
        macro = None
    if role or not (macro and macro.collects_body):
        state.open(token, name)
        state.tokens += written
    if macro is None:
        title = name == "proof" and state.macros.get(r"\proofname")
        if title and stream.peek() != "[" and state.reach(title) & LABEL_REFERENCES:
            state.run(state, tokens_at(token._replace(depth=token.depth + 1), r"[\proofname]"))
        return True
    first = stream.last_position + 1
    arguments = macro.arguments(token, stream)
    if role == "proof":
        state.silent.update(range(first, stream.last_position + 1))
    if macro.collects_body:
        _collect(state, token, name, macro, arguments, stream)
        return True
    state.run(state, substitute(state, token, macro, arguments))
    # The package verbatim hides the rest of an environment whose code ends in \comment.
    hides = source_of(state.tokens[printed:]).rstrip().endswith(r"\comment")
    if not hides or state.open_doubts() or state.macros.get(r"\comment"):
        return True
    del state.tokens[printed:]
    state.close(name)
    return False


def _collect(
    state: State, token: Token, name: str, macro: Macro, arguments: list[list[Token]], stream: Input
) -> None:
    """Expand an environment that takes its whole body as its last argument."""
    first, role, closer = stream.last_position + 1, state.roles.of(name), rf"\end{{{name}}}"
    body = stream.until_text(closer, token)
    arguments.append(body)
    code = substitute(state, token, macro, arguments)
    if role:
        code += tokens_at(token, closer)
    else:
        code += substitute(state, token, Macro(macro.ending), arguments)
        state.expanded.append(stream.since(token))
    if role or any(inner.text in STEPS for inner in body):
        # The body counts as written where the code puts it.
        state.erased.update(range(first, stream.last_position + 1))
        code = [inner._replace(position=-1) for inner in code]
    stream.push(code)
