"""Carries out conditionals: drops the branch that is hidden, or reads both if we cannot tell."""

from bayesicl.paper.latex.reader.commands import BRANCH_ORDER, FI, condition_text
from bayesicl.paper.latex.reader.conditionals import LOOKAHEAD, decide
from bayesicl.paper.latex.reader.flags import opens_conditional, skip_branch
from bayesicl.paper.latex.reader.state import Input, State
from bayesicl.paper.latex.reader.stream import Stream
from bayesicl.paper.latex.reader.tokens import Token, tokens_at

_MAX_DOUBTS = 50


def branch(state: State, token: Token, stream: Input) -> bool:
    r"""Carry out `token` if it is a test, \else, \or or \fi. False if it stays in the text."""
    if token.text == r"\unless" and (following := stream.argument()):
        if opens_conditional(state, following[0], stream):
            _begin(state, token, following[0], stream)
            return True
        stream.push(following)
    elif opens_conditional(state, token, stream):
        _begin(state, token, token, stream)
        return True
    elif token.text in (r"\else", r"\or", *FI) and stream.conditionals:
        return _end_branch(state, token, stream)
    elif token.text in BRANCH_ORDER:
        return _choose_argument(state, token, stream)
    return False


def _begin(state: State, first: Token, test: Token, stream: Input) -> None:
    r"""Open the conditional `test`. `first` is the \unless before it, or else `test` itself."""
    value = decide(state, test, stream)
    if value is None:
        _read_both(state, first, test, stream)
        return
    to_skip = value if test.text == r"\ifcase" else int(value != (first is test))
    closer = r"\or"
    while to_skip and closer == r"\or":
        to_skip, closer = to_skip - 1, skip_branch(state, test, stream, r"\or", r"\else")
    if closer not in FI:
        stream.conditionals.append(first)
    _drop(state, first, first, stream)


def _read_both(state: State, first: Token, test: Token, stream: Input) -> None:
    state.tokens += dict.fromkeys([first, test])
    if len(state.undecided) < _MAX_DOUBTS:
        negation = r"\unless" * (first is not test)
        state.undecided.append(negation + condition_text(test, stream.upcoming(20)))
        stream.conditionals.append(None)
    # The commands that the test names are not carried out.
    for _ in range({r"\ifdefined": 1, r"\ifx": 2}.get(test.text, 0)):
        if stream.peek().startswith("\\") and stream.peek() != r"\fi":
            state.tokens += stream.argument()


def _end_branch(state: State, token: Token, stream: Input) -> bool:
    if opener := stream.conditionals[-1]:
        if token.text not in FI:
            skip_branch(state, token, stream)
        stream.conditionals.pop()
        _drop(state, opener, token, stream)
    elif token.text in FI:
        stream.conditionals.pop()
        state.undecided.pop()
    else:
        state.undecided[-1] = state.undecided[-1][:200] + token.text
    return bool(opener)


def _drop(state: State, opener: Token, first: Token, stream: Input) -> None:
    """Hide what was read from `first` on, which is part of the conditional `opener`."""
    stream.hide(first)
    if opener.text in state.flags:
        stream.erase(first)
    if not stream.since(first):
        # A macro made `first`, and the text that it hides may reach past the call.
        state.expanded.append(range(first.position, stream.last_position + 1))


def _choose_argument(state: State, token: Token, stream: Input) -> bool:
    r"""Carry out a test such as \iftoggle, whose branches are its arguments."""
    test = Stream(stream.upcoming(LOOKAHEAD))
    value = decide(state, token, stream)
    if value is None:
        return False
    branches = {letter: stream.argument() for letter in BRANCH_ORDER[token.text]}
    chosen = branches.get("T" if value else "F", [])
    stream.hide(token, keep={inner.position for inner in chosen} - {token.position})
    if value and token.text == r"\InputIfFileExists":
        chosen += tokens_at(token._replace(depth=1), rf"\input{{{test.name()}}}")
    # The branch is read a second time, which nested tests could repeat without end.
    state.charge(token, len(chosen))
    stream.push(chosen)
    return True
