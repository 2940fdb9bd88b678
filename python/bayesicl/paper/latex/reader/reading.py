"""The one pass over a paper's files that gives its `Document`.

This is no TeX. A macro that computes stays unexpanded, and where we cannot tell which branch of a
conditional is taken, both are read.
"""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from bayesicl.paper.latex.reader.branches import Branches
from bayesicl.paper.latex.reader.conditionals import Conditionals
from bayesicl.paper.latex.reader.document import Document
from bayesicl.paper.latex.reader.expansion import FILE_COMMANDS, RESERVED, STEPS, Expansion
from bayesicl.paper.latex.reader.folder import Folder, require_utf8
from bayesicl.paper.latex.reader.includes import Includes
from bayesicl.paper.latex.reader.macros import DEFINERS, Macro
from bayesicl.paper.latex.reader.scope import Group, Scope
from bayesicl.paper.latex.reader.stream import Stream, items
from bayesicl.paper.latex.reader.tokens import PARAGRAPH, Source, Token, source_of, tokens_at
from bayesicl.paper.latex.reader.transcript import Recorder
from bayesicl.paper.latex.reader.wrappers import Wrappers

# These only arrange the page, so they are neither shown nor fingerprinted.
_LAYOUT = {
    *(r"\noindent", r"\leavevmode", r"\qedhere", r"\hfill", r"\protect", r"\relax", r"\xspace"),
    *(r"\smallskip", r"\medskip", r"\bigskip", r"\newpage", r"\clearpage", r"\pagebreak"),
    *(r"\nopagebreak", r"\allowbreak", r"\nobreak", r"\linebreak", r"\-", r"\/", r"\@"),
}
_END_MARKS = (r"\qed", r"\Halmos")
_HOOKS = (r"\AtBeginDocument", r"\AtEndDocument")
_FILE_CONTENTS = re.compile(r"\\begin\s*\{filecontents\*?\}\s*(\[.*?\])?\s*\{(.*?)\}")


class _EndOfDocument(Exception):
    pass


def read_document(path: Path, to_come: Path | None = None) -> Document:
    """Read the paper whose main file is `path`, with the file `to_come` taken as empty.

    Raises Refused for a file outside the paper's folder, a cycle of files or a runaway macro.
    """
    folder = Folder(path)
    if to_come:
        folder.written[to_come.resolve()] = ""
    return _Reader(folder).run()


class _Reader:
    def __init__(self, folder: Folder) -> None:
        self._document = Document(folder)
        self._tokens, self._transcript = self._document.tokens, self._document.transcript
        self._scope = Scope()
        self._includes = Includes(
            folder, self._scope, self._read, lambda words: self._expansion.text_of(words)
        )
        self._conditionals = Conditionals(self._scope, folder, self._includes)
        self._expansion: Expansion = Expansion(self._document, self._scope, self._conditionals)
        self._wrappers = Wrappers(self._document, self._scope, self._expansion, self._run)
        self._hooks: dict[str, list[Token]] = defaultdict(list)
        self._in_preamble = self._is_global = False
        # What was printed last before the latest definition, and so has all its arguments.
        self._complete: list[Token] = []
        # A subfile or a standalone figure is a document inside the paper.
        self._open_documents = 0
        self._never_closed: set[tuple[str, Source]] = set()

    def run(self) -> Document:
        document = self._document
        try:
            self._read(document.folder.main)
        except _EndOfDocument:
            self._run(self._hooks[r"\AtEndDocument"])
        require_utf8(token for token in self._tokens if token.text == "\0")
        printed = {token.position for token in self._tokens if not token.is_space}
        for span in document.calls_made:
            if printed.isdisjoint(span):
                self._transcript.silence(span)
        document.unfollowed = list(dict.fromkeys(self._includes.unfollowed + document.unfollowed))
        document.unfollowed_at |= self._includes.unfollowed_at
        document.flags = frozenset(self._scope.flags)
        return document

    def _read(self, source: Source) -> None:
        depth, printed = len(self._scope.groups), len(self._tokens)
        try:
            self._run(self._document.folder.read(source))
        finally:
            if source.is_style:
                self._scope.close_to(depth)
                del self._tokens[printed:]

    def _run(self, tokens: list[Token]) -> None:
        stream = Recorder(tokens, self._transcript)
        branches = Branches(self._document, self._scope, self._conditionals)
        try:
            for token in stream:
                if not token.is_command:
                    self._character(token)
                elif token.text in (r"\begin", r"\end") and not token.source.is_style:
                    self._environment(token, stream, branches)
                elif not self._command(token, stream, branches):
                    if token.text in STEPS:
                        self._note_surroundings(token)
                    self._tokens.append(token)
        finally:
            branches.close()

    def _character(self, token: Token) -> None:
        if token.text == "{":
            self._scope.open(token, Group("{", doubt=self._argument_of()))
        elif token.text == "}":
            self._scope.close("{")
        elif token.verbatim and (contents := _FILE_CONTENTS.match(token.text)):
            folder, overwrites = self._document.folder, contents[1] is not None
            if (path := folder.find(contents[2])) and (overwrites or not folder.has(path)):
                folder.written[path] = token.verbatim.partition("}")[2]
            return
        self._tokens.append(token)

    def _argument_of(self) -> str:
        """The command of which a brace that opens here is an argument, or "" for a plain group."""
        before = [token for token in self._tokens[-24:] if token.text != " "]
        if [token for token in before if not token.is_space][-1:] == self._complete:
            return ""
        if not before or not (before[-1].is_command or before[-1].text in "}]*"):
            return ""
        depth = 0
        for index in reversed(range(len(before))):
            text = before[index].text
            depth += (text in ("}", "]")) - (text in ("{", "["))
            if depth == 0 and before[index].is_command:
                spaced = self._tokens[-1].is_space and index < len(before) - 1
                if text in (r"\begin", r"\end") or (spaced and "if" not in text.lower()):
                    return ""
                return source_of(before[index:])
            if depth < 0 or (depth == 0 and text not in "{[*") or text == PARAGRAPH:
                return ""
        return "an argument"

    def _note_surroundings(self, token: Token, *opened: str) -> None:
        groups = self._scope.groups
        if doubts := self._scope.undecided + [group.doubt for group in groups if group.doubt]:
            self._document.doubts[token.position] = doubts
        names = [group.name for group in groups if group.name != "{"]
        self._document.surroundings[token.position] = [*names, *opened]

    def _command(self, token: Token, stream: Stream, branches: Branches) -> bool:
        """Carry out `token`, and say whether that is the end of it."""
        name, scope = token.text, self._scope
        globally, self._is_global = self._is_global, name == r"\global"
        if (
            name in _LAYOUT
            or self._define(token, stream, globally)
            or branches.set_flag(token, stream, globally)
        ):
            self._transcript.erase(self._transcript.span(token, stream))
        elif name == r"\documentclass" and self._open_documents and not self._in_preamble:
            self._skip_preamble(token, stream)
        elif load := self._includes.parse(token, stream, optional=self._in_preamble):
            span = self._transcript.span(token, stream)
            if name == r"\documentclass":
                self._in_preamble = True
                written = source_of(self._transcript.at(span))
                self._document.has_preamble = "{subfiles}" not in written
            self._transcript.erase(span)
            load()
        elif name == r"\endinput" and not scope.in_doubt:
            self._transcript.erase(self._transcript.span(token, stream))
            stream.end_after(token.line)
        elif name in _HOOKS and not scope.in_doubt and not token.source.is_style:
            self._hooks[name] += stream.argument()
        elif name == r"\AddToHook" and source_of(stream.upcoming(3)) == "{enddocument}":
            stream.argument()
            stream.option()
            stream.push([token._replace(text=r"\AtEndDocument")])
        elif name in (r"\begingroup", r"\bgroup"):
            scope.open(token, Group("\\"))
            return False
        elif name in (r"\endgroup", r"\egroup"):
            scope.close("\\")
            return False
        elif name in _END_MARKS:
            branches.hide(token, stream)
        elif name == r"\comment" and name not in scope.macros and not scope.in_doubt:
            return self._comment(token, stream, branches)
        elif name == r"\foreach":
            return self._loop(token, stream)
        else:
            return branches.carry_out(token, stream) or self._expand(token, stream, branches)
        return True

    def _define(self, token: Token, stream: Stream, globally: bool) -> bool:
        scope = self._scope
        if token.text not in DEFINERS:
            if self._in_preamble:
                self._document.roles.overhear(stream)
            return self._document.roles.declare(token, stream)
        name, macro = DEFINERS[token.text](token, stream, scope.macros)
        self._complete = [printed for printed in self._tokens[-24:] if not printed.is_space][-1:]
        if token.text in (r"\edef", r"\xdef") and macro.parameters == ():
            value = self._expansion.text_of(list(macro.body)) if not token.source.is_style else "\\"
            if "\\" not in value:
                macro = replace(macro, body=tuple(tokens_at(token, value)))
            elif name in macro.mentions:
                macro = replace(macro, pattern="expanded")
        meaning = source_of(macro.body)
        if token.text == r"\let" and (meaning in scope.flags or name in scope.flags):
            scope.set_flag(name, scope.flags.get(meaning), globally)
        elif name not in RESERVED and not ("rovide" in token.text and name in scope.macros):
            scope.define(name, macro, globally or token.text in (r"\gdef", r"\xdef"))
            if not name.startswith("\\"):
                self._document.roles.learn(name, macro)
        return True

    def _skip_preamble(self, token: Token, stream: Stream) -> None:
        if self._skip_to(r"\begin{document}", token, stream):
            self._transcript.erase(self._transcript.span(token, stream))
            self._open_documents += 1

    def _comment(self, token: Token, stream: Stream, branches: Branches) -> bool:
        """\\comment hides up to \\endcomment, or in an environment's code, that environment."""
        if token.depth:
            self._wrappers.met_comment = True
        elif self._skip_to(r"\endcomment", token, stream):
            branches.hide(token, stream)
            return True
        return False

    def _skip_to(self, closer: str, token: Token, stream: Stream) -> bool:
        """Read past `closer` if the file has it."""
        if (closer, token.source) in self._never_closed:
            return False
        wanted = [inner.text for inner in tokens_at(token, closer)]
        skipped = []
        for inner in stream:
            skipped.append(inner)
            if [last.text for last in skipped[-len(wanted) :]] == wanted:
                return True
        stream.push(skipped)
        self._never_closed.add((closer, token.source))
        return False

    def _loop(self, token: Token, stream: Stream) -> bool:
        """Unroll a \\foreach over a plain list of files."""
        header = source_of(stream.upcoming(200))
        plain = re.match(r"\s*(\\\w+)\s*in\s*\{[\w\s,/-]*\}\s*\{(.*)", header)
        if not plain or not any(command in plain[2] for command in FILE_COMMANDS):
            return False
        stream.accept(plain[1])
        stream.accept("in")
        values, body = items(stream.argument()), stream.argument()
        marked = [t for b in body for t in (tokens_at(b, "#1") if b.text == plain[1] else [b])]
        for value in reversed(values):
            argument = tokens_at(token, value)
            stream.push(self._expansion.substitute(token, Macro(tuple(marked), 1), [argument]))
        return True

    def _expand(self, token: Token, stream: Stream, branches: Branches) -> bool:
        macro, expansion = self._scope.macros.get(token.text), self._expansion
        if macro is None or token.frozen:
            return False
        calls = self._document.calls[token.position]
        calls[token.text] = macro
        wanted = not token.source.is_style and (
            not self._in_preamble or expansion.acts(token, macro)
        )
        if not (wanted and expansion.is_possible(token, token.text, macro)):
            expansion.pass_over(token, macro)
            return False
        arguments = macro.arguments(token, stream)
        body = expansion.substitute(token, macro, arguments)
        span = self._transcript.span(token, stream)
        if expansion.holds_text(token, macro):
            self._transcript.erase([*span, *(t.position for a in arguments for t in a)])
            body = [inner._replace(position=-1) for inner in body]
        elif macro.certain:
            self._document.calls_made.append(span)
        if "#" not in macro.mentions:
            branches.note_hidden(token, [inner for argument in arguments for inner in argument])
        stream.push(body)
        return True

    def _environment(self, token: Token, stream: Stream, branches: Branches) -> None:
        opener = stream.accept("{")
        words = stream.until("}", opener) if opener else []
        name = source_of(words).strip()
        closer = token._replace(text="}", position=stream.last_position)
        written = [token, opener, *words, closer] if opener else [token]
        if name == "document":
            self._document_boundary(token, stream)
        elif token.text == r"\end":
            self._wrappers.end(written, name)
        else:
            self._note_surroundings(token, name)
            if hidden := self._wrappers.begin(written, name, stream):
                branches.note_hidden(token._replace(text=rf"\begin{{{name}}}"), hidden)

    def _document_boundary(self, token: Token, stream: Stream) -> None:
        self._transcript.erase(self._transcript.span(token, stream))
        if token.text == r"\begin":
            self._open_documents += 1
            if self._in_preamble:
                self._in_preamble = False
                steps = [inner.place for inner in self._tokens if inner.text in STEPS]
                self._document.hidden += [f"{at}: the preamble reads this step" for at in steps[:1]]
                self._tokens.clear()
                self._document.folder.preamble = set(self._document.folder.read_so_far)
                self._run(self._hooks.pop(r"\AtBeginDocument", []))
        elif self._open_documents > 1:
            self._open_documents -= 1
            if not self._scope.in_doubt:
                stream.end_after(0)
        elif not self._in_preamble and not self._scope.in_doubt:
            raise _EndOfDocument
