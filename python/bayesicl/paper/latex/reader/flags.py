r"""Flags, toggles and booleans, and skipping the branch of a conditional that is not taken."""

from bayesicl.errors import InvalidInput
from bayesicl.paper.latex.reader.commands import FI, SETTERS, SWITCHES, flag_name, has_fi
from bayesicl.paper.latex.reader.macros import DEFINERS
from bayesicl.paper.latex.reader.state import State
from bayesicl.paper.latex.reader.stream import Stream
from bayesicl.paper.latex.reader.tokens import Token

# After one of these, a conditional is only named, and opens nothing.
_NAMING = {*DEFINERS, r"\newif", r"\ifdefined", r"\ifx", r"\string", r"\noexpand"}


def shown(environment: str) -> str:
    """The name of the flag that says whether an environment is shown."""
    return f"shown {environment}"


def set_flag(state: State, token: Token, stream: Stream, globally: bool) -> bool:
    """Carry out `token` if it makes a flag or sets one, and say whether it did."""
    command = token.text
    value: bool | None = command.endswith("true")
    if command == r"\newif":
        name = stream.command()
        # TeX may skip this \newif, but then no text could test the flag. So it counts as made.
        state.flags.setdefault(name, False)
    elif command in SWITCHES:
        name, value = shown(stream.name()), "exclude" not in command
    elif command in SETTERS and not state.macros.get(command):
        name = flag_name(command, stream.name())
        if command.startswith(r"\set"):
            value = {"true": True, "false": False}.get(stream.name().lower())
        elif command.startswith((r"\new", r"\provide")):
            value = state.flags.setdefault(name, False)
    elif flag := state.flag_set_by(command):
        name = flag
    else:
        return False
    state.set_flag(name, None if name in state.folder.flags_set_indirectly else value, globally)
    return True


def opens_conditional(state: State, token: Token, stream: Stream) -> bool:
    r"""Whether `token` begins a conditional that ends with \fi."""
    if token.text in state.flags:
        return token.is_command
    return not state.macros.get(token.text) and has_fi(token.text, stream.peek())


def skip_branch(state: State, opener: Token, stream: Stream, *ends: str) -> str:
    r"""Read past a branch, up to its \fi or one of `ends`, and return the command that ended it."""
    nested, before = 0, ""
    for token in stream:
        if nested == 0 and token.text in ends + FI:
            return token.text
        if token.text in FI:
            nested -= 1
        elif before not in _NAMING or token.text in state.flags:
            nested += opens_conditional(state, token, stream)
        if not token.is_space:
            before = token.text
    raise InvalidInput(f"{opener.place}: this {opener.text} has no \\fi")
