"""Goes through one file for whatever may define a name, with no regard to what TeX would run.

Stored fingerprints are hashes of the spellings that are made here, so those must not change.
"""

import re
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from bayesicl.errors import InvalidInput
from bayesicl.paper.audit.definitions.names import names_in
from bayesicl.paper.latex.reader import commands
from bayesicl.paper.latex.reader.commands import FI, LOADERS, OPTION_PASSERS, SETTERS
from bayesicl.paper.latex.reader.folder import STYLE_SUFFIXES, Folder
from bayesicl.paper.latex.reader.macros import DEFINERS, read_definition
from bayesicl.paper.latex.reader.stream import Stream
from bayesicl.paper.latex.reader.tokens import Token, source_of, spelling_of

# Commands that the reader does not carry out, and whose first argument is given a meaning.
_OTHER_DEFINER = re.compile(
    r"\\((re)?new(?!line|page|if$|theorem|label|block).+|(provide|Declare(?!Option)|New|Renew|Provide).+"
    r"|.*(chardef|@[gex]?def$|namedef|patchcmd|appto|preto).*|cs[gex]?def|cslet.*|letcs|LetLtxMacro"
    r"|.+macro|setlength|(set|addto|step)counter|s(ave)?box|cs|tl|WithSuffix|robustify|undef)"
)
# The arguments of these may or may not be run.
_GUARDING = re.compile(
    r"\\(@?if(?!f$).*|If.*|not.+|.*Option.*|At(Begin|End).*|.*[hH]ook.*|.*key.*)"
)
# These say only how a statement is numbered and cited.
_NUMBERING = re.compile(
    r"\\(.*theorem.*|[cC]ref.+|numberwithin|counterwith.+|@addtoreset|begin|end)"
)
_CONTROL = re.compile(r"\\(@?if.*|If.*|fi|repeat|else|begin|input)")
# The letter after a space that tells "in finite" from "infinite".
_WORD_BREAK = re.compile(r"(?<![\\\w@])[a-zA-Z]+ +([a-zA-Z])(?=[a-zA-Z]{2})")
# A name that holds a parameter or another command, and so is worked out when TeX runs.
_COMPUTED = re.compile(r"(?=[\\#]).*?(#\d|.\\\w)")
_EXPL3_NAME = re.compile(r"\\[a-zA-Z@]+|(?<=\{)[^{}]+")
_MAX_GUARDS = 12
_MAX_NESTING = 8
_MAX_CALL = 2_000


class Candidate(NamedTuple):
    """A definition or a setting, with the conditions around it."""

    # How a person reads it, and how it is hashed. If the reader can carry the definition out, the
    # spelling begins with that of the macro, which a null character ends.
    text: str
    spelling: str
    rests_on: set[str]
    # Whether the paper loads its file.
    is_read: bool
    # Its file, and its offset there.
    place: tuple[Path, int] | None = None


class Template(NamedTuple):
    r"""A definition whose name is put together, as in \csname cal#1\endcsname."""

    name: str
    # The macro in whose definition it stands, and the words of its file.
    maker: str
    words: set[str]
    candidate: Candidate

    def fits(self, name: str, listed: set[str]) -> bool:
        """Whether a loop over letters, over words, or over the `listed` names may make `name`."""
        fixed = re.split(r"#+\d?|\\[a-zA-Z@]+", self.name.removeprefix("\\"))
        start, end = re.escape(fixed[0].strip()), re.escape(fixed[-1].strip())
        if not (found := re.fullmatch(rf"\\{start}([a-zA-Z]+){end}", name)):
            return False
        gap = found[1]
        return gap in listed or bool(start or end) and (len(gap) == 1 or gap in self.words)


class _Guard(NamedTuple):
    """A reason why TeX may not run some text: a test, or the definition of `macro` around it."""

    text: str
    macro: str = ""


def _defines(command: str) -> bool:
    return command in DEFINERS or bool(_OTHER_DEFINER.fullmatch(command))


def _is_structure(command: str) -> bool:
    """Whether a command defines, loads or tests, and so is not an argument of the one before it."""
    return _defines(command) or command in LOADERS or bool(_CONTROL.fullmatch(command))


class Scan:
    """Enters what the file at `path` may define into `by_name` and `templates`.

    An *index* counts the tokens of the file without its spaces.
    """

    def __init__(
        self,
        folder: Folder,
        path: Path,
        tokens: list[Token],
        by_name: dict[str, list[Candidate]],
        templates: list[Template],
    ) -> None:
        self._path, self._is_read = path, path in folder.tokens
        self._by_name, self._templates, self._spaced = by_name, templates, tokens
        self._tokens = [t._replace(position=at) for at, t in enumerate(tokens) if not t.is_space]
        self._texts = [token.text for token in self._tokens]
        self._words = set(self._texts)
        # Empty texts at the end spare us a test of the length at each look ahead.
        self._texts += [""] * _MAX_CALL
        self._is_style = path.suffix in STYLE_SUFFIXES
        # The first index at which the next command of a preamble may stand; None in the text.
        self._next_setting = 0 if self._is_style or path in folder.preamble else None
        self._registers: set[str] = set()
        # The index of the closing brace, by that of the opening one.
        self._closers: dict[int, int] = {}
        opened = []
        for index, text in enumerate(self._texts):
            if text == "{":
                opened.append(index)
            elif text == "}" and opened:
                self._closers[opened.pop()] = index
        # The guards of the open conditionals, of the rest of the file, and of ranges of indices.
        self._conditions: list[_Guard] = []
        self._to_the_end: list[_Guard] = []
        self._regions: list[tuple[range, _Guard]] = []
        # The guards around each command, and around the one at hand.
        self._guards_at: dict[int, list[_Guard]] = {}
        self._guards: list[_Guard] = []
        # The indices of commands that are only named, by a definition.
        self._named: set[int] = set()
        for index, token in enumerate(self._tokens):
            if token.is_command and index not in self._named:
                self._command(index, token.text)

    def _command(self, index: int, command: str) -> None:
        self._regions = [region for region in self._regions if index < region[0].stop]
        inside = [guard for region, guard in self._regions if index in region]
        self._guards = (self._to_the_end + self._conditions + inside)[-_MAX_GUARDS:]
        self._guards_at[index], argument = self._guards, self._first_argument(index)
        if command in SETTERS:
            self._enter(commands.flag_name(command, argument), index)
        elif _defines(command):
            if len(inside) < _MAX_NESTING:
                self._definition(index, command)
        elif command in commands.SWITCHES:
            self._enter(argument, index)
        elif setter := re.fullmatch(r"\\(?!if)(.+)(true|false)", command):
            self._enter(r"\if" + setter[1], index, index + 1)
        elif command in self._registers and argument == "=":
            self._enter(command, index, self._end_of_call(index + 2))
        elif setter := commands.SET_BY_NAME.match(self._source(index, index + 6)):
            self._enter(r"\if" + setter[1], index, index + 4)
        elif (command, argument) == (r"\begin", "document"):
            self._next_setting = None
        elif command in LOADERS | OPTION_PASSERS | commands.FILE_COMMANDS:
            self._loading(index, command)
        else:
            self._control(index, command)
            if not self._maker() and not _is_structure(command):
                self._setting(index, command)

    def enter_calls(self, wanted: set[str], makers: dict[str, list[str]]) -> None:
        """Make candidates of the macro calls that are `wanted`, and of the names that they define.

        `makers` gives, for each macro, the templates of the names that a call of it defines.
        """
        for index, guards in self._guards_at.items():
            macro, self._guards = self._texts[index], guards
            if f"calls of {macro}" not in wanted or self._texts[index - 1] in DEFINERS:
                continue
            end = None
            if "loop" in macro or (macro in makers and not self._groups(index + 1)):
                # Its arguments have no braces, so we take the rest of the line.
                line = self._tokens[index].line
                end = index + sum(token.line == line for token in self._tokens[index : index + 40])
            self._enter(f"calls of {macro}", index, end)
            for template in makers.get(macro, [])[:_MAX_GUARDS]:
                name = template.replace("#1", self._first_argument(index))
                if not _COMPUTED.match(name):
                    self._enter(name, index, end)

    def _control(self, index: int, command: str) -> None:
        """Keep track of the guards that `command` opens or closes."""
        conditions, before = self._conditions, self._texts[index - 1]
        is_named = before in (r"\newif", r"\ifdefined", r"\ifx")
        if command in FI:
            del conditions[-1:]
        elif command in (r"\else", r"\or") and conditions:
            conditions.append(_Guard(conditions.pop().text[:200] + command))
        elif command == r"\endinput":
            self._to_the_end = (self._to_the_end + conditions)[-_MAX_GUARDS:]
        elif commands.has_fi(command, self._texts[index + 1]) and not is_named:
            test = commands.condition_text(
                self._tokens[index], self._tokens[index + 1 : index + 12]
            )
            conditions.append(_Guard(before + test if before == r"\unless" else test))
        elif _GUARDING.fullmatch(command) and len(self._regions) < 4 * _MAX_GUARDS:
            # The first argument may be a test, which is then part of the guard of the others.
            test = ""
            for number, group in enumerate(self._groups(index + 1)[:4]):
                self._regions.append((group, _Guard(f"{command}{test} #{number}")))
                test = test or self._source(group.start, group[:40].stop)

    def _setting(self, index: int, command: str) -> None:
        """Take any other command in a preamble as a possible definition of the names in it."""
        if self._next_setting is None or index < self._next_setting:
            return
        start, names, bare = index + 1, [], self._texts[index + 1]
        if bare == "_":
            # The name of an expl3 function, such as \int_set:Nn, runs on to its first argument.
            while start < index + 12 and not self._texts[start].startswith("\\"):
                start += 1
            if self._texts[start].startswith("\\"):
                names = [self._texts[start]]
                start = min(self._closers.keys() & range(start, start + 12), default=start)
        elif bare.startswith("\\") and start + 1 in self._closers and not _is_structure(bare):
            names, start = [bare], start + 1
        groups, end = self._groups(start), self._end_of_groups(start)
        # Words in a title are no settings, but those in a branch or a hook may be.
        if not names and not _GUARDING.fullmatch(command):
            self._next_setting = end
        inside = list(map(self._inside, groups))
        names += [text for text in inside if re.fullmatch(r"\\[a-zA-Z@]+", text)]
        if len(groups) > 1 and not _NUMBERING.fullmatch(command):
            key = inside[start not in self._closers]
            if hook := re.fullmatch(r"(?:env|cmd)/(\w+)/\w+", key):
                names += [hook[1], "\\" + hook[1]]
            elif "\\" not in key:
                names.append(key)
        for name in names:
            self._enter(name, index, min(end, index + _MAX_CALL))

    def _definition(self, index: int, command: str) -> None:
        name, spelling, end = self._read_definition(index, self._end_of_definition(index, command))
        head = self._texts[index + 1 : min(index + 8, end)]
        if command == r"\let":
            self._named.update(range(index, end))
        elif name in head:
            self._named.add(index + 1 + head.index(name))
        # A style gives \{ and its like another meaning inside its own commands.
        if self._is_style and re.fullmatch(r"\\\W", name) and self._maker():
            return
        if command in (r"\newcount", r"\newtoks"):
            self._registers.add(name)
        self._enter(name, index, end, spelling)
        if name[:1].isalpha() and "nviron" not in command:
            self._enter("\\" + name, index, end)
        self._regions.append((range(index + 1, end), _Guard("in " + name, name)))

    def _end_of_definition(self, index: int, command: str) -> int:
        """An index by which the definition has ended."""
        start = index + 1
        if command == r"\let":
            end = start + 2 + ("=" in self._texts[start : start + 2])
            # A name that \csname spells out runs on to the token after its \endcsname.
            while end < start + 40 and (
                self._texts[start:end].count(r"\csname")
                > self._texts[start : end - 1].count(r"\endcsname")
            ):
                end += 1
            return end
        # The name, and for \def its parameters, come before the first group.
        ends = ("{", "}") if command.endswith("def") else ("{", "}", "[")
        for token in self._tokens[start : start + 40]:
            is_far = token.line > self._tokens[index].line + 1 and command not in DEFINERS
            if is_far or token.text in ends:
                break
            start += 1
        return max(self._end_of_call(start), index + 3)

    def _read_definition(self, index: int, end: int) -> tuple[str, str, int]:
        """The name that is defined, the definition's spelling if we can read it, and its end."""
        definer, *tokens = self._tokens[index:end]
        stream = Stream(tokens)
        try:
            if definer.text in DEFINERS:
                name, macro = read_definition(definer, stream, {})
                if name == "#":
                    return name + self._texts[index + 2], "", end
                kind = re.sub(r"(?i).*(provide|[gex]def$).*|.*", r"\1", definer.text)
                return name, f"{macro.spelling}\0{kind}", index + 1 + stream.count_read
            if stream.peek() == "_":
                return "".join(_EXPL3_NAME.findall(stream.ahead(59))[:1]), "", end
            if re.fullmatch(r"\\new(count|dimen|skip|toks|box|read|write)", definer.text):
                end = index + 2
            stream.accept("*")
            return stream.command(), "", end
        except InvalidInput:
            return next((token.text for token in tokens if token.is_command), ""), "", end

    def _loading(self, index: int, command: str) -> None:
        call = self._source(index, self._end_of_groups(index + 1))
        has_options = "[" in call or command in OPTION_PASSERS
        if command == r"\documentclass" and has_options:
            self._enter("loading of the class", index)
        names = self._texts[index + 1] if call == command else call.rpartition("{")[2]
        for name in names.removesuffix("}").split(","):
            stem = PurePosixPath(name.strip()).stem
            # A plain \input has no text of its own. It only passes on how its own file is loaded.
            self._enter("loading of " + stem, index, None if self._guards or has_options else index)
            if command in LOADERS:
                self._enter("use of " + stem, index)

    def _enter(self, name: str, start: int, end: int | None = None, spelling: str = "") -> None:
        """Make a candidate for `name` of the text from `start`: by default, one whole call."""
        if end is None:
            end = min(self._end_of_groups(start + 1), start + _MAX_CALL)
        tokens, guards = self._tokens[start:end], self._guards
        text, place = "", None
        if tokens:
            text = source_of(self._spaced[tokens[0].position : tokens[-1].position + 1])
            place = self._path, tokens[0].offset
        where = " ".join(guard.text for guard in guards)
        rests_on = names_in(" ".join([text, *(guard.text for guard in guards if not guard.macro)]))
        rests_on |= {"calls of " + guard.macro for guard in guards if guard.macro}
        rests_on.add("loading of " + self._path.stem)
        if self._is_style and (guards or r"\if" in text) or r"\if@" in text + where:
            rests_on.add("loading of the class")
        candidate = Candidate(
            f"{text} ({where})" if where else text,
            (spelling or spelling_of(tokens))
            + where.replace(" ", "")
            + "".join(_WORD_BREAK.findall(text)),
            rests_on - {name},
            self._is_read,
            place,
        )
        if _COMPUTED.match(name):
            self._templates.append(Template(name, self._maker(), self._words, candidate))
        else:
            self._by_name[name].append(candidate)

    def _maker(self) -> str:
        """The innermost macro in whose definition we are, or "" if there is none."""
        return next((guard.macro for guard in reversed(self._guards) if guard.macro), "")

    def _groups(self, start: int) -> list[range]:
        """The groups in braces or square brackets that follow one another from `start`."""
        groups: list[range] = []
        while len(groups) < 10:
            if start in self._closers:
                end = self._closers[start] + 1
            elif self._texts[start] == "[" and "]" in self._texts[start : start + 200]:
                end = self._texts.index("]", start) + 1
            else:
                break
            groups.append(range(start, end))
            start = end
        return groups

    def _end_of_groups(self, start: int) -> int:
        return start + sum(map(len, self._groups(start)))

    def _end_of_call(self, end: int) -> int:
        """The index after the arguments that begin at `end`: groups, and bare ones on that line."""
        for _ in range(4):
            end = self._end_of_groups(end)
            text = self._texts[end]
            if text in ("", "}") or _is_structure(text):
                break
            if self._tokens[end].line != self._tokens[end - 1].line:
                break
            end += 1
        return end

    def _source(self, start: int, end: int) -> str:
        return source_of(self._tokens[start:end])

    def _inside(self, group: range) -> str:
        return self._source(group.start + 1, group[:31][-1])

    def _first_argument(self, index: int) -> str:
        groups = self._groups(index + 1)
        return self._inside(groups[0]) if groups else self._texts[index + 1]
