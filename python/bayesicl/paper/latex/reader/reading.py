"""The one pass over a paper's files that gives its `Document`.

This is not TeX. A macro that computes stays unexpanded, and where we cannot tell which branch of a
conditional is taken, both are read.
"""

import re
import shlex
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from bayesicl.errors import InvalidInput
from bayesicl.paper.latex.reader import environments
from bayesicl.paper.latex.reader.branches import branch
from bayesicl.paper.latex.reader.commands import RESERVED, STEPS
from bayesicl.paper.latex.reader.distribution import distributed
from bayesicl.paper.latex.reader.document import Document
from bayesicl.paper.latex.reader.expansion import expand, expanded_text, unroll
from bayesicl.paper.latex.reader.flags import set_flag
from bayesicl.paper.latex.reader.folder import Folder, require_utf8
from bayesicl.paper.latex.reader.includes import include
from bayesicl.paper.latex.reader.macros import DEFINERS, read_definition
from bayesicl.paper.latex.reader.state import Input, State
from bayesicl.paper.latex.reader.tokens import PARAGRAPH, SPACE, Token, source_of, tokens_at

# These only arrange the page, so they are neither shown nor fingerprinted.
_LAYOUT = {
    r"\noindent", r"\leavevmode", r"\qedhere", r"\hfill", r"\protect", r"\relax", r"\xspace",
    r"\smallskip", r"\medskip", r"\bigskip", r"\newpage", r"\clearpage", r"\pagebreak",
    r"\nopagebreak", r"\allowbreak", r"\nobreak", r"\linebreak", r"\-", r"\/", r"\@",
}  # fmt: skip
_FILE_CONTENTS = re.compile(r"\\begin\s*\{filecontents\*?\}\s*(\[.*?\])?\s*\{(.*?)\}")
_LOOKBEHIND = 24


class _EndOfDocument(Exception):
    pass


def read_document(path: Path, left_out: Collection[str], to_come: Path | None) -> Document:
    """Read the paper whose main file is `path`, with the file `to_come` taken as empty.

    Raises InvalidInput if the paper names a file that we cannot read, unless that file is part of
    TeX or is among `left_out`. Raises Refused for a cycle of files or a runaway macro.
    """
    folder = Folder(path)
    if to_come:
        folder.generated[to_come.resolve()] = ""
    state = State(folder, _run)
    try:
        _run(state, folder.read(folder.main))
    except _EndOfDocument:
        _run(state, state.hooks[r"\AtEndDocument"])
    require_utf8(token for token in state.tokens if token.text == "\0")
    for name in distributed(state.unread):
        del state.unread[name]
    if unread := [name for name in state.unread if name not in left_out]:
        options = "".join(f" --leave-out {shlex.quote(name)}" for name in unread)
        raise InvalidInput(
            "\n".join(state.unread[name] for name in unread)
            + "\nAn edit there would go unnoticed. We look beside the main file, in the working "
            "folder and in TEXINPUTS. If a file is part of TeX, or holds no statement, step or "
            f"macro of the proofs, say so once:\n  bayesicl audit FILE.tex{options}"
        )
    printed = {token.position for token in state.tokens if not token.is_space}
    state.silent.update(*filter(printed.isdisjoint, state.expanded))
    return state


def _run(state: State, tokens: list[Token]) -> None:
    stream, doubts_outside = Input(tokens, state), len(state.undecided)
    try:
        for token in stream:
            if not token.is_command:
                _character(state, token)
            elif token.text in (r"\begin", r"\end") and not token.source.is_style:
                _environment(state, token, stream)
            elif not _command(state, token, stream):
                if token.text in STEPS:
                    _note_surroundings(state, token)
                state.tokens.append(token)
    finally:
        # Conditionals that these tokens leave open end with them.
        del state.undecided[doubts_outside:]


def _character(state: State, token: Token) -> None:
    if token.text == "{":
        state.open(token, "{", doubt=_command_before_brace(state))
    elif token.text == "}":
        state.close("{")
    elif token.verbatim and (contents := _FILE_CONTENTS.match(token.text)):
        options, name = contents.groups()
        state.folder.generate(name, token.verbatim.partition("}")[2], overwrite=bool(options))
        return
    state.tokens.append(token)


def _last_printed(state: State) -> list[Token]:
    return [token for token in state.tokens[-_LOOKBEHIND:] if not token.is_space][-1:]


def _command_before_brace(state: State) -> str:
    """The command of which a brace that opens here is an argument, or "" for a plain group."""
    before = [token for token in state.tokens[-_LOOKBEHIND:] if token.text != SPACE]
    if not before or _last_printed(state) == state.before_definition:
        return ""
    depth = 0
    for index, token in reversed(list(enumerate(before))):
        text, is_last = token.text, token is before[-1]
        depth += (text in ("}", "]")) - (text in ("{", "["))
        if depth == 0 and token.is_command:
            spaced = state.tokens[-1].is_space and not is_last
            if text in (r"\begin", r"\end") or (spaced and "if" not in text.lower()):
                return ""
            return source_of(before[index:])
        if depth < 0 or (depth == 0 and text not in "{[*") or text == PARAGRAPH:
            return ""
    return "an argument"


def _note_surroundings(state: State, token: Token, *opened: str) -> None:
    names = [group.name for group in state.groups if group.name != "{"]
    state.doubts[token.position] = state.open_doubts()
    state.surroundings[token.position] = [*names, *opened]


def _command(state: State, token: Token, stream: Input) -> bool:
    """Carry out `token`. False if it stays in the text."""
    name, in_style = token.text, token.source.is_style
    globally, state.after_global = state.after_global, name == r"\global"
    if name == r"\documentclass" and state.open_documents and not state.in_preamble:
        # TeX skips the preamble of a subfile or a standalone figure.
        stream.until_text(r"\begin{document}", token)
        stream.erase(token)
        state.open_documents += 1
    elif name in DEFINERS:
        _define(state, token, stream, globally)
        stream.erase(token)
    elif (
        name in _LAYOUT
        or state.roles.declare(token, stream, state.in_preamble)
        or set_flag(state, token, stream, globally)
        or include(state, token, stream)
    ):
        stream.erase(token)
    elif name == r"\endinput" and not state.open_doubts():
        stream.erase(token)
        stream.end_after(token.line)
    elif name in (r"\AtBeginDocument", r"\AtEndDocument") and not (state.open_doubts() or in_style):
        state.hooks[name] += stream.argument()
    elif name == r"\AddToHook" and stream.ahead(3) == "{enddocument}":
        stream.argument()
        stream.option()
        stream.push([token._replace(text=r"\AtEndDocument")])
    elif name == r"\foreach":
        return unroll(state, token, stream)
    elif name in (r"\qed", r"\Halmos"):
        stream.hide(token)
    elif name == r"\endcomment" and not (token.depth or in_style):
        raise InvalidInput(
            f"{token.place}: we do not follow \\comment … \\endcomment; use \\begin{{comment}}"
        )
    elif name in (r"\begingroup", r"\bgroup"):
        state.open(token, "\\")
        return False
    elif name in (r"\endgroup", r"\egroup"):
        state.close("\\")
        return False
    else:
        return branch(state, token, stream) or expand(state, token, stream)
    return True


def _define(state: State, token: Token, stream: Input, globally: bool) -> None:
    name, macro = read_definition(token, stream, state.macros)
    command, state.before_definition = token.text, _last_printed(state)
    if command in (r"\edef", r"\xdef") and macro.parameters == ():
        value = "\\" if token.source.is_style else expanded_text(state, list(macro.body))
        if "\\" not in value:
            macro = replace(macro, body=tuple(tokens_at(token, value)))
        elif name in macro.mentions:
            macro = replace(macro, pattern="expanded", parameters=None)
    meaning = source_of(macro.body)
    if command == r"\let" and (meaning in state.flags or name in state.flags):
        state.set_flag(name, state.flags.get(meaning), globally)
    elif name not in RESERVED and not ("provide" in command.lower() and state.macros.get(name)):
        state.define(name, macro, globally or command in (r"\gdef", r"\xdef"))
        if not name.startswith("\\"):
            state.roles.learn(name, macro)


def _environment(state: State, token: Token, stream: Input) -> None:
    written, name = [token], ""
    if opener := stream.accept("{"):
        words = stream.until("}", opener)
        name = source_of(words).strip()
        written += [opener, *words, token._replace(text="}", position=stream.last_position)]
    if name == "document":
        _document_boundary(state, token, stream)
    elif token.text == r"\end":
        environments.end(state, written, name)
    else:
        _note_surroundings(state, token, name)
        environments.begin(state, written, name, stream)


def _document_boundary(state: State, token: Token, stream: Input) -> None:
    stream.erase(token)
    if token.text == r"\begin":
        state.open_documents += 1
        if state.in_preamble:
            state.in_preamble = False
            state.note_hidden(token._replace(text="the preamble"), state.tokens)
            state.tokens.clear()
            state.folder.preamble = set(state.folder.tokens)
            _run(state, state.hooks.pop(r"\AtBeginDocument", []))
    elif state.open_documents > 1:
        state.open_documents -= 1
        if not state.open_doubts():
            stream.end_after(0)
    elif not state.in_preamble and not state.open_doubts():
        raise _EndOfDocument
