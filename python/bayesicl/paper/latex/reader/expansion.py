"""Decides which calls of a macro we expand, and expands them."""

import re
from itertools import chain, pairwise

from bayesicl.paper.latex.reader import commands
from bayesicl.paper.latex.reader.commands import BRANCH_ORDER, FILE_COMMANDS, SETTERS, STEPS
from bayesicl.paper.latex.reader.flags import skip_branch
from bayesicl.paper.latex.reader.macros import DEFINERS, Macro
from bayesicl.paper.latex.reader.state import VISIT, Input, State
from bayesicl.paper.latex.reader.stream import Stream, items
from bayesicl.paper.latex.reader.tokens import Token, source_of, tokens_at

# A style's macros call one another in ways that only TeX can follow to the end.
_STYLE_DEPTH = 10

# In the preamble, only a call that leads to one of these has a bearing on the text.
_ACTIONS = (
    {*DEFINERS, r"\endinput"} | FILE_COMMANDS | SETTERS | commands.LOADERS | commands.SWITCHES
)
# A body with one of these is a program. Substituting into it would not give what TeX gives.
_PROGRAMMING = re.compile(r"\\(.*@.+|expandafter|csname|futurelet)")
_CONDITIONAL = re.compile(r"\\(if(?!f$).*|If.*|not(toggle|bool))")
_LOOP = re.compile(r"\s*(\\\w+)\s*in\s*\{[\w\s,/-]*\}\s*\{(?P<rest>.*)")
_DECIDABLE = {*BRANCH_ORDER, r"\ifnum", r"\ifdefined", r"\ifcase"}


def expand(state: State, call: Token, stream: Input) -> bool:
    """Put what `call` stands for at the front of `stream`. False if it is not expanded."""
    macro = state.macros.get(call.text)
    if macro is None or call.frozen:
        return False
    state.calls[call.position][call.text] = macro
    reach = state.reach(macro)
    is_needed = not state.in_preamble or reach & _ACTIONS or any(map(state.flag_set_by, reach))
    if call.source.is_style or not is_needed or not can_expand(state, call, call.text, macro):
        pass_over(state, call, macro)
        return False
    arguments = macro.arguments(call, stream)
    body = substitute(state, call, macro, arguments)
    given = list(chain(*arguments))
    holds_statement = {r"\begin", r"\end"} <= reach and any(map(state.roles.of, reach))
    if macro.certain and (reach & STEPS or r"\pf" in reach or holds_statement):
        # Steps and statements that a macro brings count as written in the place of the call.
        stream.erase(call)
        state.erased.update(token.position for token in given)
        body = [token._replace(position=-1) for token in body]
    elif macro.certain:
        state.expanded.append(stream.since(call))
    if "#" not in macro.mentions:
        state.note_hidden(call, given)
    stream.push(body)
    return True


def can_expand(state: State, call: Token, name: str, macro: Macro) -> bool:
    """Whether putting the arguments into the body gives text that we can go on reading."""
    mentions = macro.mentions
    state.charge(call, VISIT * len(mentions))
    if mentions & {r"\comment", r"\endinput", *FILE_COMMANDS}:
        mentions = mentions - {r"\expandafter", *commands.INPUTS}
    if macro.parameters is None or any(map(_PROGRAMMING.fullmatch, mentions)):
        return False
    if macro.is_from_style and (name in mentions or call.depth >= _STYLE_DEPTH):
        return False
    if tests := set(filter(_CONDITIONAL.fullmatch, mentions)):
        decidable = None not in map(state.flags.get, tests - _DECIDABLE)
        return macro.certain and decidable and name not in state.reach(macro)
    # A definition that may not be in force must not make its arguments vanish.
    return macro.certain or macro.spelling.count("#") >= len(macro.parameters)


def substitute(
    state: State, call: Token, macro: Macro, arguments: list[list[Token]]
) -> list[Token]:
    """The body of `macro` with `arguments` in it. Its size is checked before it is built."""
    pieces = macro.pieces(call, arguments)
    state.charge(call, 1 + sum(map(len, pieces)))
    body = list(chain(*pieces))
    state.charge(call, sum(len(token.text) // 16 for token in body))
    return body


def unroll(state: State, call: Token, stream: Stream) -> bool:
    r"""Expand a \foreach if it runs over a plain list and a file is read in or soon after it."""
    loop = _LOOP.match(stream.ahead(200))
    if not loop or not any(command in loop["rest"] for command in FILE_COMMANDS):
        return False
    stream.until("in", call)
    values, body, parameter = items(stream.argument()), stream.argument(), tokens_at(call, "#1")
    macro = Macro(tuple(t for b in body for t in (parameter if b.text == loop[1] else [b])))
    for value in reversed(values):
        stream.push(substitute(state, call, macro, [tokens_at(call, value)]))
    return True


def pass_over(state: State, call: Token, macro: Macro) -> None:
    """Allow for what a call that we do not expand may do: use macros, set flags, read files."""
    reach = state.reach(macro)
    state.charge(call, VISIT * len(reach))
    sets_toggles = reach & SETTERS
    for name in reach:
        if name.startswith("\\") and (inner := state.macros.get(name)) and not call.source.is_style:
            state.calls[call.position].setdefault(name, inner)
        if (flag := state.flag_set_by(name)) and state.flags[flag] != name.endswith("true"):
            state.flags[flag] = None
        if sets_toggles and name not in ("true", "false"):
            state.flags |= dict.fromkeys(commands.possible_flags(name) & state.flags.keys())
    if reach & (FILE_COMMANDS | commands.UNFOLLOWED) and not macro.is_from_style:
        note_unfollowed(state, call)


def note_unfollowed(state: State, call: Token) -> None:
    """Remember that `call` reads a file which we do not, unless a style makes the call."""
    if not call.source.is_style:
        state.unread.setdefault(
            call.text, f"{call.place}: {call.text} reads a file in a way that we do not follow"
        )


def expanded_text(state: State, words: list[Token]) -> str:
    """`words` with their macros expanded and their flags decided, as far as these are certain."""
    stream = Stream(_tight(words))
    expanded = []
    for word in stream:
        macro = word.is_command and state.macros.get(word.text)
        flag = state.flags.get(word.text)
        if macro and macro.certain and can_expand(state, word, word.text, macro):
            stream.push(_tight(substitute(state, word, macro, macro.arguments(word, stream))))
        elif flag is False or word.text == r"\else":
            skip_branch(state, word, stream, r"\else")
        elif not flag and word.text not in (r"\fi", r"\xspace"):
            expanded.append(word)
    return source_of(expanded)


def _tight(tokens: list[Token]) -> list[Token]:
    """`tokens` without the spaces that only end the name of a command."""
    return tokens[:1] + [b for a, b in pairwise(tokens) if not (a.is_command and b.is_space)]
