"""A whole paper as one list of tokens: files joined, macros expanded, dead branches dropped.

The text as written is kept too, since fingerprints are taken of that: an appendix then has the
same fingerprints alone and under the paper's preamble.
"""

from collections import ChainMap, defaultdict
from dataclasses import dataclass
from pathlib import Path

from bayesicl.errors import InvalidInput, Refused
from bayesicl.latex.folder import Folder
from bayesicl.latex.macros import DEFINERS, Macro
from bayesicl.latex.stream import Stream
from bayesicl.latex.tokens import Token, source_of

MAX_DEPTH = 100
MAX_EXPANSION = 500_000

LABEL_REFERENCES = frozenset({r"\ref", r"\cref", r"\Cref", r"\autoref", r"\eqref"})
# These mean what we take them to mean, however the paper typesets them.
_RESERVED = LABEL_REFERENCES | {
    *(r"\step", r"\qedstep", r"\sref", r"\pf", r"\Let"),
    *(r"\begin", r"\end", r"\label", r"\input", r"\include"),
}
# These only arrange the page, so they are neither shown nor fingerprinted.
_LAYOUT = {
    *(r"\noindent", r"\leavevmode", r"\qedhere", r"\hfill", r"\protect", r"\relax", r"\xspace"),
    *(r"\smallskip", r"\medskip", r"\bigskip", r"\newpage", r"\clearpage", r"\pagebreak"),
    *(r"\nopagebreak", r"\allowbreak", r"\nobreak", r"\linebreak", r"\-", r"\/", r"\@"),
}


@dataclass(frozen=True)
class Document:
    """The expanded `tokens`, and for each of their positions what was written and called there."""

    tokens: list[Token]
    written: list[str]
    calls: dict[int, dict[str, Macro]]
    has_preamble: bool


def read_document(path: Path) -> Document:
    """Read the paper whose main file is `path`.

    Raises Refused for a file outside the paper's folder, a cycle of files or a runaway macro.
    This is no TeX: a macro that computes stays unexpanded, and both branches of a conditional
    are read unless it is \\iftrue, \\iffalse or a \\newif flag.
    """
    return _Expander(Folder(path)).run()


class _Recorder(Stream):
    """Numbers the tokens that come from files, in the order in which they are read."""

    def __init__(self, tokens: list[Token]) -> None:
        super().__init__(tokens)
        self.written: list[str] = []

    def take(self) -> Token:
        token = super().take()
        if token.position < 0:
            token = token._replace(position=len(self.written))
            self.written.append(token.spelling)
        self.last_position = token.position
        return token

    def erase_from(self, token: Token) -> None:
        """Leave what was read since `token` out of the text as written."""
        if token.depth == 0:
            for position in range(token.position, self.last_position + 1):
                self.written[position] = ""


class _Expander:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._stream = _Recorder(folder.main())
        self._tokens: list[Token] = []
        self._macros: ChainMap[str, Macro] = ChainMap()
        self._calls: dict[int, dict[str, Macro]] = defaultdict(dict)
        self._wrappers: dict[tuple[str, str], Macro] = {}
        self._flags = {"true": True, "false": False}
        # For each open conditional, whether we know its value.
        self._conditionals: list[bool] = []
        self._packages: set[str] = set()
        self._has_preamble = self._in_preamble = False
        self._expanded = 0

    def run(self) -> Document:
        for token in self._stream:
            if not token.is_command:
                self._tokens.append(token)
            elif token.text in (r"\begin", r"\end"):
                if self._environment(token):
                    break
            elif self._declaration(token) or self._conditional(token) or token.text in _LAYOUT:
                self._stream.erase_from(token)
            elif not self._expand(token):
                self._tokens.append(token)
        return Document(self._tokens, self._stream.written, self._calls, self._has_preamble)

    def _environment(self, token: Token) -> bool:
        """Pass on \\begin or \\end, which bound definitions. True at the document's end."""
        opener = self._stream.accept("{")
        name = self._stream.peek()
        if not self._in_preamble and (token.text, name) == (r"\end", "document"):
            return True
        if opener and (wrapper := self._wrappers.get((token.text, name))):
            self._stream.until("}", opener)
            self._call(token, wrapper, self._stream)
            return False
        self._tokens += [token, opener] if opener else [token]
        if self._in_preamble:
            if (token.text, name) == (r"\begin", "document"):
                self._in_preamble = False
                self._tokens.clear()
        elif token.text == r"\begin":
            if len(self._macros.maps) > MAX_DEPTH:
                raise Refused(f"{token.place}: environments are nested more than {MAX_DEPTH} deep")
            self._macros = self._macros.new_child()
        elif len(self._macros.maps) > 1:
            self._macros = self._macros.parents
        return False

    def _declaration(self, token: Token) -> bool:
        """Carry out `token` if it defines something or names a file."""
        stream = self._stream
        if token.text in DEFINERS:
            name, macro = DEFINERS[token.text](token, stream, self._macros)
            if name not in _RESERVED and not (
                token.text == r"\providecommand" and name in self._macros
            ):
                self._macros.maps[-1 if token.text in (r"\gdef", r"\xdef") else 0][name] = macro
        elif token.text in (r"\newenvironment", r"\renewenvironment"):
            name, begin = DEFINERS[r"\newcommand"](token, stream, self._macros)
            end = Macro(tuple(stream.argument()))
            # Of the paper's environments, only one that wraps a proof has a bearing on the steps.
            if name != "proof" and any(inner.text == "proof" for inner in begin.body):
                self._wrappers |= {(r"\begin", name): begin, (r"\end", name): end}
        elif token.text == r"\newif":
            self._flags[stream.name().removeprefix(r"\if")] = False
        elif token.text == r"\documentclass":
            self._has_preamble = self._in_preamble = True
        elif token.text in (r"\usepackage", r"\RequirePackage"):
            self._load_packages(token)
        elif token.text in (r"\input", r"\include"):
            self._input(token)
        else:
            return False
        return True

    def _load_packages(self, token: Token) -> None:
        self._stream.option()
        for name in reversed(self._stream.name().split(",")):
            file = f"{name.strip()}.sty"
            if file not in self._packages and self._folder.find(file):
                self._packages.add(file)
                self._stream.push(self._folder.include(token, file) or [])

    def _input(self, token: Token) -> None:
        braced = self._stream.peek() == "{"
        words = self._stream.argument()
        if not braced:
            for word in self._stream:
                if word.is_space or word.is_command or word.text == "}":
                    self._stream.push([word])
                    break
                words.append(word)
        name = self._file_name(words)
        tokens = self._folder.include(token, f"{name}.tex", name)
        # A preamble may name files of the TeX distribution, which hold no steps.
        if tokens is None and not self._in_preamble:
            raise InvalidInput(f"{token.place}: {token.text} finds no file {name}")
        self._stream.push(tokens or [])

    def _file_name(self, words: list[Token]) -> str:
        stream = Stream(words)
        expanded = []
        for word in stream:
            if word.text in self._macros:
                self._call(word, self._macros[word.text], stream)
            else:
                expanded.append(word)
        return source_of(expanded).strip().strip('"')

    def _opens_conditional(self, token: Token) -> bool:
        # Tests that take their branches as arguments, such as \ifthenelse, have no \fi.
        return (
            token.is_command
            and token.text.startswith(r"\if")
            and token.text != r"\iff"
            and token.text not in self._macros
            and (token.text[3:] in self._flags or self._stream.peek() != "{")
        )

    def _conditional(self, token: Token) -> bool:
        """Carry out `token` if it is part of a conditional whose value we know."""
        if self._opens_conditional(token):
            value = self._flags.get(token.text[3:])
            if value is not False or self._skip_branch(token) == r"\else":
                self._conditionals.append(value is not None)
            return value is not None
        if token.text == r"\fi" and self._conditionals:
            return self._conditionals.pop()
        if token.text == r"\else" and self._conditionals and self._conditionals[-1]:
            self._conditionals.pop()
            self._skip_branch(token)
            return True
        for ending, value in (("true", True), ("false", False)):
            flag = token.text[1:].removesuffix(ending)
            if token.text.endswith(ending) and flag in self._flags:
                self._flags[flag] = value
                return True
        return False

    def _skip_branch(self, opener: Token) -> str:
        nested = 0
        for token in self._stream:
            if nested == 0 and token.text in (r"\else", r"\fi"):
                return token.text
            nested += self._opens_conditional(token) - (token.text == r"\fi")
        raise InvalidInput(f"{opener.place}: this {opener.text} has no \\fi")

    def _expand(self, token: Token) -> bool:
        macro = self._macros.get(token.text)
        if macro is None or token.frozen or self._in_preamble:
            return False
        self._calls[token.position][token.text] = macro
        if macro.is_substitution:
            self._call(token, macro, self._stream)
        return macro.is_substitution

    def _call(self, token: Token, macro: Macro, stream: Stream) -> None:
        body = macro.call(token, stream)
        self._expanded += len(body) + 1
        if token.depth >= MAX_DEPTH or self._expanded > MAX_EXPANSION:
            raise Refused(
                f"{token.place}: the macro {token.text} runs away: the limits are {MAX_DEPTH} "
                f"nested calls and {MAX_EXPANSION:,} tokens of expansion"
            )
        stream.push(body)
