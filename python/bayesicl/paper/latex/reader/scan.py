"""One file, gone through for its definitions with no regard to what TeX would run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from bayesicl.errors import InvalidInput
from bayesicl.paper.latex.reader.conditionals import (
    FI,
    SET_BY_NAME,
    SETTERS,
    flag_name,
    has_fi,
    test_text,
)
from bayesicl.paper.latex.reader.environments import SWITCHES
from bayesicl.paper.latex.reader.expansion import FILE_COMMANDS
from bayesicl.paper.latex.reader.folder import STYLE_SUFFIXES, Folder
from bayesicl.paper.latex.reader.includes import LOADERS, PASSERS
from bayesicl.paper.latex.reader.macros import DEFINERS
from bayesicl.paper.latex.reader.names import names_in
from bayesicl.paper.latex.reader.stream import Stream
from bayesicl.paper.latex.reader.tokens import Token, source_of, spelling_of

# Commands that we do not carry out, and whose first argument is given a meaning.
_OTHER_DEFINER = re.compile(
    r"\\((re)?new(?!line|page|if$|theorem|label|block).+|(provide|Declare(?!Option)|New|Renew|Provide).+"
    r"|.*(chardef|@[gex]?def$|namedef|patchcmd|appto|preto).*|cs[gex]?def|cslet.*|letcs|LetLtxMacro"
    r"|.+macro|setlength|(set|addto|step)counter|s(ave)?box|cs|tl|WithSuffix|robustify|undef)"
)
# The arguments of these may or may not be run.
_GUARD = re.compile(r"\\(@?if(?!f$).*|If.*|not.+|.*Option.*|At(Begin|End).*|.*[hH]ook.*|.*key.*)")
# These say only how a statement is numbered and cited.
_NUMBERING = re.compile(
    r"\\(.*theorem.*|[cC]ref.+|numberwithin|counterwith.+|@addtoreset|begin|end)"
)
# The letter after a space that tells "in finite" from "infinite".
_WORD_BREAK = re.compile(r"(?<![\\\w@])[a-zA-Z]+ +([a-zA-Z])(?=[a-zA-Z]{2})")
_SPELLERS = (r"\csname", r"\@nameuse", r"\csuse")
_EXPL3_NAME = re.compile(r"\\[a-zA-Z@]+|(?<=\{)[^{}]+")
_MAX_GUARDS = 12
_MAX_NESTING = 8
_MAX_CALL = 2_000


@dataclass(frozen=True)
class Candidate:
    """A definition or a setting: as a person reads it, as it is compared, and what it mentions."""

    text: str
    spelling: str
    rests_on: frozenset[str]
    is_read: bool
    # The spelling of the macro alone, without its conditions.
    definition: str = ""
    # Its file, and its offset there.
    place: tuple[Path, int] | None = None


@dataclass(frozen=True)
class _Guard:
    text: str
    # The macro in whose definition we are, whose calls decide whether this is run.
    macro: str = ""


@dataclass(frozen=True)
class Pattern:
    """A definition whose name is put together, as in \\csname cal#1\\endcsname."""

    name: str
    # The macro in whose definition it stands, and the words of its file.
    maker: str
    words: frozenset[str]
    candidate: Candidate

    def fits(self, name: str, listed: set[str]) -> bool:
        """Whether a loop over letters, over words, or over the `listed` names may make `name`."""
        fixed = re.split(r"#+\d?|\\[a-zA-Z@]+", self.name.removeprefix("\\"))
        start, end = fixed[0].strip(), fixed[-1].strip()
        found = re.fullmatch(rf"\\{re.escape(start)}([a-zA-Z]+){re.escape(end)}", name)
        if not found:
            return False
        return (
            found[1] in listed
            or bool(start or end)
            and (len(found[1]) == 1 or found[1] in self.words)
        )


def _is_computed(name: str) -> bool:
    return (
        name.startswith(("\\", "#")) and len(name) > 1 and re.search(r"#\d|.\\\w", name) is not None
    )


def _is_structure(name: str) -> bool:
    """Whether a command defines, loads or tests, and so is no argument of the one before it."""
    return bool(
        name in (*DEFINERS, *LOADERS, *FI, r"\else", r"\begin", r"\input")
        or _OTHER_DEFINER.fullmatch(name)
        or re.fullmatch(r"\\(@?if|If).*", name)
    )


class Scan:
    """Enters what one file may define into `by_name` and `patterns`."""

    def __init__(
        self,
        folder: Folder,
        path: Path,
        tokens: list[Token],
        by_name: dict[str, list[Candidate]],
        patterns: list[Pattern],
    ) -> None:
        self._file, self._is_read = f"loading of {path.stem}", path in folder.read_so_far
        self._by_name, self._patterns = by_name, patterns
        self._spaced = tokens
        self._tokens = [t._replace(position=at) for at, t in enumerate(tokens) if not t.is_space]
        self._is_style = path.suffix in STYLE_SUFFIXES
        # Where the next command of a preamble may stand; None in the text.
        self._next_setting = 0 if self._is_style or path in folder.preamble else None
        self._words = frozenset(token.text for token in tokens)
        self._registers: set[str] = set()
        self._closers: dict[int, int] = {}
        opened = []
        for index, token in enumerate(self._tokens):
            if token.text == "{":
                opened.append(index)
            elif token.text == "}" and opened:
                self._closers[opened.pop()] = index
        self._conditions: list[_Guard] = []
        self._to_the_end: list[_Guard] = []
        self._regions: list[tuple[range, _Guard]] = []
        self._defined_at: set[int] = set()
        self._guards_at: dict[int, tuple[_Guard, ...]] = {}

    def definitions(self) -> None:
        """Enter the definitions, the settings of flags, and the ways in which files are loaded."""
        for index, token in enumerate(self._tokens):
            if not token.is_command or index in self._defined_at:
                continue
            name = token.text
            self._regions = [region for region in self._regions if index < region[0].stop]
            inside = [guard for region, guard in self._regions if index in region]
            guards = (*self._to_the_end, *self._conditions, *inside)[-_MAX_GUARDS:]
            self._guards_at[index] = guards
            if name in DEFINERS or _OTHER_DEFINER.fullmatch(name) and name not in SETTERS:
                if len(inside) < _MAX_NESTING:
                    self._definition(index, guards)
            elif name in SETTERS or name in SWITCHES:
                word = self._first_argument(index)
                flag = flag_name(SETTERS[name][0], word) if name in SETTERS else word
                self._enter(flag, self._call(index), guards)
            elif setter := re.fullmatch(r"\\(?!if)(.+)(true|false)", name):
                self._enter(rf"\if{setter[1]}", [token], guards)
            elif name in self._registers and self._first_argument(index) == "=":
                self._enter(name, self._tokens[index : self._end_of_call(index + 2)], guards)
            elif name in _SPELLERS and (named := SET_BY_NAME.match(self._text(index, index + 6))):
                self._enter(flag_name("bool", named[1]), self._tokens[index : index + 4], guards)
            elif name == r"\begin" and self._first_argument(index) == "document":
                self._next_setting = None
            elif name in LOADERS or name in PASSERS or name in FILE_COMMANDS:
                self._loading(index, guards)
            else:
                self._control(index, token)
                if not any(guard.macro for guard in guards):
                    self._setting(index, guards)

    def calls(self, wanted: set[str], makers: dict[str, list[Pattern]]) -> None:
        """Enter the calls of the macros that define others."""
        for index, guards in self._guards_at.items():
            name = self._tokens[index].text
            if f"calls of {name}" not in wanted or self._tokens[index - 1].text in DEFINERS:
                continue
            call = self._call(index)
            if len(call) == 1 and name in makers or "loop" in name:
                line = self._tokens[index].line
                call = [token for token in self._tokens[index : index + 40] if token.line == line]
            self._enter(f"calls of {name}", call, guards)
            argument = self._first_argument(index)
            for pattern in makers.get(name, [])[:_MAX_GUARDS]:
                made = pattern.name.replace("#1", argument)
                if not _is_computed(made):
                    # The call mentions the macro that it calls, so that counts as well.
                    self._enter(made, call, guards)

    def _control(self, index: int, token: Token) -> None:
        ahead = self._tokens[index + 1 : index + 12]
        named = index and self._tokens[index - 1].text in (r"\newif", r"\ifdefined", r"\ifx")
        if token.text in FI:
            del self._conditions[-1:]
        elif token.text in (r"\else", r"\or") and self._conditions:
            self._conditions[-1] = _Guard(self._conditions[-1].text[:200] + token.text)
        elif token.text == r"\endinput":
            self._to_the_end = [*self._to_the_end, *self._conditions[-_MAX_GUARDS:]][-_MAX_GUARDS:]
        elif has_fi(token.text, ahead[0].text if ahead else "") and not named:
            negation = r"\unless" * (self._tokens[index - 1].text == r"\unless")
            self._conditions.append(_Guard(negation + test_text(token, ahead)))
        elif _GUARD.fullmatch(token.text) and len(self._regions) < 4 * _MAX_GUARDS:
            groups = list(self._arguments(index + 1))[:4]
            test = source_of(self._tokens[groups[0].start : groups[0].stop][:40]) if groups else ""
            for number, group in enumerate(groups):
                self._regions.append(
                    (group, _Guard(f"{token.text}{test * bool(number)} #{number}"))
                )

    def _setting(self, index: int, guards: tuple[_Guard, ...]) -> None:
        """A preamble prints nothing, so any command there may define what it is given by name."""
        command = self._tokens[index].text
        if self._next_setting is None or index < self._next_setting or _is_structure(command):
            return
        start = index + 1
        # The name of an expl3 function, such as \int_set:Nn, runs on to its first argument.
        while self._text(index + 1, index + 2) == "_" and start < index + 12:
            if start == len(self._tokens) or self._tokens[start].is_command:
                break
            start += 1
        bare = [token.text for token in self._tokens[start : start + 1] if token.is_command]
        if bare and start > index + 1:
            start = next((i for i in range(start, start + 12) if i in self._closers), start)
        elif bare and start + 1 in self._closers and not _is_structure(bare[0]):
            start += 1
        else:
            bare = []
        groups = list(self._arguments(start))
        inside = [
            self._text(group.start + 1, min(group.stop - 1, group.start + 30)) for group in groups
        ]
        names = bare + [text for text in inside if re.fullmatch(r"\\[a-zA-Z@]+", text)]
        if len(groups) > 1 and not _NUMBERING.fullmatch(command):
            key = inside[groups[0].start not in self._closers]
            hook = re.fullmatch(r"(env|cmd)/(\w+)/\w+", key)
            names += [hook[2], "\\" + hook[2]] if hook else [key] * ("\\" not in key)
        end = max((group.stop for group in groups), default=start)
        for name in names:
            self._enter(name, self._tokens[index : min(end, index + _MAX_CALL)], guards)
        # Words in a title are no settings, and those in a branch or a hook may be.
        if not bare and not _GUARD.fullmatch(command):
            self._next_setting = end

    def _definition(self, index: int, guards: tuple[_Guard, ...]) -> None:
        command = self._tokens[index]
        # The name, and for \def its parameters, come before the first group.
        start = index + 1
        limit = min(start + 40, len(self._tokens))
        if command.text == r"\let":
            end = start + 2 + ("=" in [token.text for token in self._tokens[start : start + 2]])
            while r"\csname" in (texts := [t.text for t in self._tokens[start:end]]) and (
                texts.count(r"\csname") > texts[:-1].count(r"\endcsname") and end < limit
            ):
                end += 1
        else:
            line = command.line
            openers = "{" if command.text.endswith("def") else "{["
            while start < limit and self._tokens[start].text not in openers:
                is_far = self._tokens[start].line > line + 1 and command.text not in DEFINERS
                if is_far or self._tokens[start].text == "}":
                    break
                start += 1
            end = self._end_of_call(start)
        tokens = self._tokens[index : max(end, index + 3)]
        name, spelling, used = self._read_definition(tokens)
        tokens = tokens[:used]
        first = next((i for i, t in enumerate(tokens[:8]) if i and t.text == name), 0)
        self._defined_at.add(index + first)
        if command.text == r"\let":
            self._defined_at.update(range(index, index + used))
        # A style gives \{ and its like another meaning inside its own commands.
        if self._is_style and re.fullmatch(r"\\\W", name) and any(g.macro for g in guards):
            return
        if command.text in (r"\newcount", r"\newtoks"):
            self._registers.add(name)
        self._enter(name, tokens, guards, spelling)
        if name[:1].isalpha() and "nviron" not in command.text:
            self._enter(f"\\{name}", tokens, guards)
        self._regions.append((range(index + 1, index + used), _Guard(f"in {name}", name)))

    def _read_definition(self, tokens: list[Token]) -> tuple[str, str | None, int]:
        """The name that is defined, the definition's spelling, and how many tokens it takes."""
        stream = Stream(tokens[1:])
        try:
            if tokens[0].text in DEFINERS:
                name, macro = DEFINERS[tokens[0].text](tokens[0], stream, {})
                if name == "#" and len(tokens) > 2:
                    return "#" + tokens[2].text, None, len(tokens)
                kind = re.sub(r"(?i).*(provide|[gex]def$).*|.*", r"\1", tokens[0].text)
                return (
                    name,
                    macro.spelling + f"\0{kind}",
                    len(tokens) - len(stream.upcoming(len(tokens))),
                )
            if stream.peek() == "_":
                found = _EXPL3_NAME.search(source_of(tokens[1:60]))
                return found[0] if found else "", None, len(tokens)
            if re.fullmatch(r"\\new(count|dimen|skip|toks|box|read|write)", tokens[0].text):
                return stream.command(), None, 2
            stream.accept("*")
            return stream.command(), None, len(tokens)
        except InvalidInput:
            return next((t.text for t in tokens[1:] if t.is_command), ""), None, len(tokens)

    def _loading(self, index: int, guards: tuple[_Guard, ...]) -> None:
        call = self._call(index)
        text = source_of(call)
        has_options = "[" in text or call[0].text in PASSERS
        if call[0].text == r"\documentclass" and has_options:
            self._enter("loading of the class", call, guards)
        bare = source_of(self._tokens[index + 1 : index + 2]) if len(call) == 1 else ""
        for name in re.split(",", bare or text.rpartition("{")[2].removesuffix("}")):
            # A plain \input says nothing itself, and passes on how its own file is loaded.
            stem = PurePosixPath(name.strip()).stem
            self._enter(f"loading of {stem}", call if guards or has_options else [], guards)
            if call[0].text in LOADERS:
                self._enter(f"use of {stem}", call, guards)

    def _enter(
        self,
        name: str,
        tokens: list[Token],
        guards: tuple[_Guard, ...],
        spelling: str | None = None,
    ) -> None:
        where = " ".join(guard.text for guard in guards)
        text = (
            source_of(self._spaced[tokens[0].position : tokens[-1].position + 1]) if tokens else ""
        )
        rests_on = names_in(f"{text} {' '.join(g.text for g in guards if not g.macro)}")
        rests_on |= {f"calls of {guard.macro}" for guard in guards if guard.macro} | {self._file}
        if self._is_style and (guards or r"\if" in text) or r"\if@" in text + where:
            rests_on.add("loading of the class")
        spelled = spelling_of(tokens) if spelling is None else spelling
        candidate = Candidate(
            f"{text} ({where})" if where else text,
            spelled + where.replace(" ", "") + "".join(_WORD_BREAK.findall(text)),
            frozenset(rests_on - {name}),
            self._is_read,
            spelled.partition("\0")[0],
            (tokens[0].source.path, tokens[0].offset) if tokens else None,
        )
        if _is_computed(name):
            maker = next((guard.macro for guard in reversed(guards) if guard.macro), "")
            self._patterns.append(Pattern(name, maker, self._words, candidate))
        else:
            self._by_name[name].append(candidate)

    def _arguments(self, start: int) -> Iterator[range]:
        """The groups in braces or square brackets that follow one another from `start`."""
        for _ in range(10):
            text = self._tokens[start].text if start < len(self._tokens) else ""
            end = self._closers.get(start) if text == "{" else None
            if text == "[":
                ahead = self._tokens[start : start + 200]
                end = next((start + i for i, t in enumerate(ahead) if t.text == "]"), None)
            if end is None:
                return
            yield range(start, end + 1)
            start = end + 1

    def _end_of_call(self, start: int) -> int:
        """Past the groups from `start`, and the arguments without braces on the same line."""
        end, tokens = start, self._tokens
        for _ in range(4):
            end = max((group.stop for group in self._arguments(end)), default=end)
            if end >= len(tokens) or tokens[end].line != tokens[end - 1].line:
                break
            if tokens[end].text == "}" or _is_structure(tokens[end].text):
                break
            end += 1
        return end

    def _text(self, start: int, end: int) -> str:
        return source_of(self._tokens[start:end])

    def _call(self, index: int) -> list[Token]:
        end = max((group.stop for group in self._arguments(index + 1)), default=index + 1)
        return self._tokens[index : min(end, index + _MAX_CALL)]

    def _first_argument(self, index: int) -> str:
        group = next(self._arguments(index + 1), None)
        inside = self._tokens[index + 2 : min(group.stop - 1, index + 30)] if group else None
        return source_of(self._tokens[index + 1 : index + 2] if inside is None else inside)
