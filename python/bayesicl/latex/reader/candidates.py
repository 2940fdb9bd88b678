"""Every definition that a name may have, wherever in the paper's folder it stands.

Nothing is carried out here, so nothing can be misjudged. A candidate comes with the conditions
around it, and whatever sets those conditions is a candidate in turn.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path, PurePosixPath

from bayesicl.errors import InvalidInput
from bayesicl.latex.reader.conditionals import FI, SETTERS, flag_name, has_fi, test_text
from bayesicl.latex.reader.environments import SWITCHES
from bayesicl.latex.reader.expansion import FILE_COMMANDS, RESERVED
from bayesicl.latex.reader.folder import STYLE_SUFFIXES, Folder
from bayesicl.latex.reader.includes import LOADERS, PASSERS
from bayesicl.latex.reader.macros import DEFINERS
from bayesicl.latex.reader.stream import Stream
from bayesicl.latex.reader.tokens import Source, Token, source_of, spelling_of, tokenize

# Commands that we do not carry out, and whose first argument is given a meaning.
_OTHER_DEFINER = re.compile(
    r"\\((re)?new(?!line|page|if$|theorem|label).+|provide.+|(Declare(?!Option)|New|Renew|Provide).+"
    r"|.*(chardef|@[gex]?def|namedef|patchcmd|appto|preto).*|cs[gex]?def|cslet.*|letcs|LetLtxMacro"
    r"|g@addto@macro|set(counter|length)|addtocounter|cs|tl|WithSuffix|robustify|undef)"
)
_MAY_DEFINE = re.compile(r"def|\\(let|(re)?new|provide|declare|set|cs)|true|false|cmd", re.I)
# The arguments of these may or may not be run.
_GUARD = re.compile(r"\\(@?if(?!f$).*|If.*|not.+|.*Option.*|At(Begin|End).*|.*[hH]ook.*|.*key.*)")
# A command, a character such as ≤, or a word that names a command, a flag or an environment.
_NAME = re.compile(
    r"\\(?:csname\s*|(?:begin|value|[a-z@]*(?:cs|bool|toggle|undefined|nameuse)[a-z]*|UseName)\s*\{)"
    r"(?P<word>[\w@*]+)|\\[a-zA-Z@]+|\\.|[^\x00-\x7f]"
)
_IGNORED = (RESERVED - {r"\Let"}) | {
    *FI,
    r"\else",
    r"\if",
    "proof",
    "document",
    "enumerate",
    "itemize",
}
_IGNORED |= {"\\" + space for space in " ,;:!"}
# What a loop such as \foreach or \forcsvlist runs over.
_LIST = re.compile(
    r"(?:\bin|:=|list|list\s*\\\w+|[a-z]\}|:n\w*)\s*\{?([\w\s\\/]*,[\w\s\\/,]*\w)\s*\}"
)
_MAX_GUARDS = 12
_MAX_NESTING = 8


@dataclass(frozen=True)
class Candidate:
    """A definition or a setting: as a person reads it, as it is compared, and what it mentions."""

    text: str
    spelling: str
    rests_on: frozenset[str]
    is_read: bool


@dataclass(frozen=True)
class _Guard:
    text: str
    # The macro in whose definition we are, whose calls decide whether this is run.
    macro: str = ""


def names_in(text: str) -> set[str]:
    r"""The names whose meaning `text` may depend on.

    >>> sorted(names_in(r"\iftoggle{long}{\a}{b}"))
    ['\\a', '\\iflong', '\\iftoggle', '\\long', 'long', 'toggle long']
    """
    names = set()
    for found in _NAME.finditer(text):
        if word := found["word"]:
            names |= {word, f"\\{word}"}
            if not found[0].startswith(r"\begin"):
                names |= {flag_name("toggle", word), flag_name("bool", word)}
                names.add(re.split(r"[\s{]", found[0])[0])
        else:
            names.add(found[0])
    return {name for name in names if name.removeprefix("\\") not in _IGNORED} - _IGNORED


@dataclass(frozen=True)
class _Pattern:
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


class Candidates:
    """The candidates of each name in a folder whose paper has been read."""

    def __init__(self, folder: Folder, has_preamble: bool) -> None:
        self._by_name: dict[str, list[Candidate]] = defaultdict(list)
        self._patterns: list[_Pattern] = []
        self._known: dict[str, list[Candidate]] = {}
        files = dict(folder.read_so_far)
        for path, text in folder.sources.items():
            # Another document, such as a talk or a backup, is none that this one could load.
            is_foreign = has_preamble and re.search(r"(?m)^[^%\n]*\\begin\s*\{document\}", text)
            if path not in files and not is_foreign and _MAY_DEFINE.search(text):
                files[path] = list(tokenize(text, Source(path.name, path)))
        self._listed = {
            word
            for tokens in files.values()
            for entries in _LIST.findall(source_of(tokens))
            for word in re.findall(r"\w+", entries)
        }
        scans = [
            _Scan(path, tokens, path in folder.read_so_far, self._by_name, self._patterns)
            for path, tokens in files.items()
        ]
        for scan in scans:
            scan.definitions()
        everything = [*chain(*self._by_name.values()), *(p.candidate for p in self._patterns)]
        wanted = {name for candidate in everything for name in candidate.rests_on}
        makers = defaultdict(list)
        for pattern in self._patterns:
            makers[pattern.maker].append(pattern)
        for scan in scans:
            scan.calls(wanted, makers)

    def of(self, name: str) -> list[Candidate]:
        """The candidates in files that were read, in their order, then the others, each once."""
        if name not in self._known:
            found = self._by_name.get(name) or [
                made.candidate for made in self._patterns if made.fits(name, self._listed)
            ]
            read = [candidate for candidate in found if candidate.is_read]
            spellings = {candidate.spelling for candidate in read}
            others = {c.spelling: c for c in found if c.spelling not in spellings}
            self._known[name] = read + [others[spelling] for spelling in sorted(others)]
        return self._known[name]

    def behind(self, names: Iterable[str]) -> dict[str, list[Candidate]]:
        """The candidates of `names`, and of all that those rest on."""
        reached = set(names)
        pending = list(reached)
        while pending:
            for candidate in self.of(pending.pop()):
                pending += candidate.rests_on - reached
                reached |= candidate.rests_on
        found = {name: [c for c in self.of(name) if c.spelling] for name in sorted(reached)}
        return {name: candidates for name, candidates in found.items() if candidates}


def _is_computed(name: str) -> bool:
    return (
        name.startswith(("\\", "#")) and len(name) > 1 and re.search(r"#\d|.\\\w", name) is not None
    )


class _Scan:
    """One file, gone through with no regard to what TeX would run."""

    def __init__(
        self,
        path: Path,
        tokens: list[Token],
        is_read: bool,
        by_name: dict[str, list[Candidate]],
        patterns: list[_Pattern],
    ) -> None:
        self._file, self._is_read = f"loading of {path.stem}", is_read
        self._by_name, self._patterns = by_name, patterns
        self._spaced = tokens
        self._tokens = [t._replace(position=at) for at, t in enumerate(tokens) if not t.is_space]
        self._is_style = path.suffix in STYLE_SUFFIXES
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
                self._enter(name, self._tokens[index : index + 3], guards)
            elif name in LOADERS or name in PASSERS or name in FILE_COMMANDS:
                self._loading(index, guards)
            else:
                self._control(index, token)

    def calls(self, wanted: set[str], makers: dict[str, list[_Pattern]]) -> None:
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
                if self._tokens[start].line > line + 1 or self._tokens[start].text == "}":
                    break
                start += 1
            end = max((group.stop for group in self._arguments(start)), default=start)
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
        if command.text == r"\newcount":
            self._registers.add(name)
        self._enter(name, tokens, guards, spelling)
        if not name.startswith("\\") and command.text not in DEFINERS:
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
                kind = re.sub(r"(?i).*(provide|[ex]def$).*|.*", r"\1", tokens[0].text)
                return name, kind + macro.spelling, len(tokens) - len(stream.upcoming(len(tokens)))
            if stream.peek() == "_":
                return next((t.text for t in tokens[1:] if t.is_command), ""), None, len(tokens)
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
            key = f"loading of {PurePosixPath(name.strip()).stem}"
            self._enter(key, call if guards or has_options else [], guards)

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
        if self._is_style and (guards or r"\if" in text):
            rests_on.add("loading of the class")
        spelled = spelling_of(tokens) if spelling is None else spelling
        candidate = Candidate(
            f"{text} ({where})" if where else text,
            spelled + where.replace(" ", ""),
            frozenset(rests_on - {name}),
            self._is_read,
        )
        if _is_computed(name):
            maker = next((guard.macro for guard in reversed(guards) if guard.macro), "")
            self._patterns.append(_Pattern(name, maker, self._words, candidate))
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

    def _call(self, index: int) -> list[Token]:
        end = max((group.stop for group in self._arguments(index + 1)), default=index + 1)
        return self._tokens[index : min(end, index + 2000)]

    def _first_argument(self, index: int) -> str:
        group = next(self._arguments(index + 1), None)
        inside = self._tokens[index + 2 : min(group.stop - 1, index + 30)] if group else None
        return source_of(self._tokens[index + 1 : index + 2] if inside is None else inside)
