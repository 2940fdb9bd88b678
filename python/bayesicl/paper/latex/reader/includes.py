r"""The commands that name a file: \input and its kin, classes, packages and their options."""

import posixpath
import re
from itertools import product

from bayesicl.errors import BayesiclError, Refused
from bayesicl.paper.latex.reader import commands
from bayesicl.paper.latex.reader.commands import IMPORTS, SUBFILES
from bayesicl.paper.latex.reader.expansion import expanded_text, note_unfollowed
from bayesicl.paper.latex.reader.folder import STYLE_SUFFIXES
from bayesicl.paper.latex.reader.state import State
from bayesicl.paper.latex.reader.stream import Stream, items
from bayesicl.paper.latex.reader.tokens import Source, Token, source_of, tokens_at

MAX_NESTING = 30

_NO_PART_OF_A_NAME = re.compile(r'["{}]|\\(subfix|detokenize|string) ?')
_COMPUTED = re.compile(r"[\\#]")


def include(state: State, token: Token, stream: Stream) -> bool:
    """Carry out `token` if it reads a file or handles options, and say whether it did."""
    command, declared = token.text, state.option_code[token.source]
    if command in commands.FILE_COMMANDS - {r"\InputIfFileExists"}:
        if state.macros.get(command):
            return False
        _input(state, token, stream)
    elif command in commands.LOADERS:
        _load(state, token, stream)
    elif command in commands.OPTION_PASSERS:
        options = items(stream.argument())
        for name in items(stream.argument()):
            state.options[name + _suffix(command)] += options
    elif command == r"\includeonly" and not state.open_doubts():
        names = file_name(state, stream.argument())
        if "\\" not in names:
            state.included = [name.strip().removesuffix(".tex") for name in names.split(",")]
    elif command == r"\DeclareOption" and stream.peek() == "{":
        name = stream.name()
        declared[name] = stream.argument()
    elif command == r"\ExecuteOptions":
        stream.push([t for name in items(stream.argument()) for t in declared.get(name, [])])
    elif command == r"\ProcessOptions":
        _process_options(state, token, stream, declared)
    else:
        if command in commands.UNFOLLOWED:
            note_unfollowed(state, token)
        return False
    return True


def file_name(state: State, words: list[Token]) -> str:
    """The file name that `words` stand for. A macro that we cannot expand stays."""
    name = _NO_PART_OF_A_NAME.sub("", expanded_text(state, words))
    job = posixpath.splitext(state.folder.main.name)[0]
    return job.join(re.split(r"\\jobname ?", name)).strip()


def file_exists(state: State, token: Token, name: str) -> bool | None:
    """Whether TeX finds the file that `token` asks about; None if it may find one that we don't."""
    if _find(state, token, "", f"{name}.tex", name):
        return True
    if _COMPUTED.search(name) or state.folder.leads_out(name):
        if token.text == r"\InputIfFileExists":
            _note_unread(state, token, name)
        return None
    state.tested.add(name.removesuffix(".tex"))
    return None if name.endswith(STYLE_SUFFIXES) or token.source.is_style else False


def _input(state: State, token: Token, stream: Stream) -> None:
    stream.accept("*")
    stream.option()
    where = file_name(state, stream.argument()) if token.text in IMPORTS else ""
    name = file_name(state, _file_argument(stream))
    is_left_out = state.included is not None and name.removesuffix(".tex") not in state.included
    if is_left_out and token.text in (r"\include", r"\subfileinclude"):
        state.passed_over.append(f"{token.place}: {name} is left out by \\includeonly")
    elif source := _find(state, token, where, f"{name}.tex", name):
        _read(state, token, source)
    else:
        _note_unread(state, token, posixpath.join(where, name))


def _file_argument(stream: Stream) -> list[Token]:
    """A name in braces or, as TeX itself takes it, up to the next space."""
    stream.accept(r"\expandafter")
    braced = stream.peek() == "{"
    words = stream.argument()
    if not braced:
        for word in stream:
            if word.is_space or word.text in ("}", r"\relax", r"\fi", r"\else", r"\par", r"\end"):
                stream.push([word])
                break
            words.append(word)
    return words


def _load(state: State, token: Token, stream: Stream) -> None:
    options, names = items(stream.option()), expanded_text(state, stream.argument())
    if token.text == r"\documentclass":
        state.in_preamble, state.has_preamble = True, names != "subfiles"
        state.class_options = options
    if token.text.endswith("WithOptions"):
        options = state.options[token.source.path.name]
    for name in filter(str.strip, names.split(",")):
        file = name.strip() + _suffix(token.text)
        state.options[posixpath.basename(file)] += options
        if file not in state.loaded:
            state.loaded.add(file)
            # A search path that we do not see, as in latexmkrc, may lead into any subfolder.
            copies = [str(path) for path in state.folder.sources if path.name == file]
            if source := _find(state, token, "", file, *copies):
                _read(state, token, source)
            else:
                _note_unread(state, token, file)


def _suffix(command: str) -> str:
    return ".cls" if "class" in command.lower() else ".sty"


def _process_options(
    state: State, token: Token, stream: Stream, declared: dict[str, list[Token]]
) -> None:
    """Run the code of each option that is given. If one only may be, its code is run as a doubt."""
    file = token.source.path.name
    given = (state.class_options if file.endswith(".sty") else []) + state.options[file]
    code = []
    for name in dict.fromkeys([*given, *declared] if stream.accept("*") else declared):
        if name in given:
            code += declared.get(name, [])
        elif "\\" in "".join(given) or name in state.class_options:
            code += tokens_at(token, r"\ifoption{") + declared[name] + tokens_at(token, "}")
    stream.push(code)


def _find(state: State, token: Token, where: str, *names: str) -> Source | None:
    r"""The first of `names` that exists. `where` is the folder that \import gives."""
    parent, listed = token.source, state.macros.get(r"\input@path")
    extra = re.findall(r"[^{}\s]+", source_of(listed.body)) if listed else []
    for name, prefix in product(names, [parent.directory, "", *extra]):
        file = posixpath.join(prefix, where, name)
        if path := state.folder.find(file):
            directory = parent.directory
            if token.text in SUBFILES | IMPORTS:
                directory = file.removesuffix(name) if where else posixpath.dirname(file)
            is_style = parent.is_style or file.endswith(STYLE_SUFFIXES)
            return Source(state.folder.name_of(path), path, parent, directory, is_style)
    return None


def _note_unread(state: State, token: Token, name: str) -> None:
    """Remember that the file `name` was not read, unless the paper can do without it."""
    in_style, key = token.source.is_style, name.removesuffix(".tex")
    if _COMPUTED.search(name):
        # A class computes the names of TeX's own files. All in the folder is searched anyway.
        problem, is_optional = "has a name that we cannot work out", in_style
    elif state.folder.leads_out(key + ".tex"):
        problem, is_optional = "leads out of the paper's folder", False
    else:
        asked_for = key in state.tested or (in_style and token.text in commands.LOADERS)
        problem, is_optional = "finds no file", asked_for and bool(state.open_doubts())
    if not is_optional:
        state.unread.setdefault(key, f"{token.place}: {token.text}{{{name}}} {problem}")


def _read(state: State, token: Token, source: Source) -> None:
    chain = [source]
    while parent := chain[-1].parent:
        chain.append(parent)
    # A file that is open once already makes no cycle, since a guard in it may end the reading.
    repeats = [index for index, link in enumerate(chain) if link.path == source.path]
    if len(repeats) > 2 or len(chain) > MAX_NESTING:
        if state.open_doubts() or source.is_style:
            return
        files = " → ".join(link.name for link in reversed(chain))
        raise Refused(
            f"{token.place}: files form a cycle, or nest over {MAX_NESTING} deep: {files}"
        )
    tokens = state.folder.read(source)
    if not source.is_style:
        state.run(state, tokens)
        return
    depth, printed, flags = len(state.groups), len(state.tokens), dict(state.flags)
    try:
        state.run(state, tokens)
    except BayesiclError as error:
        # A style is a program, and may do what we cannot follow. Its definitions are still watched.
        state.passed_over.append(f"{error}, so the rest of {source.name} was passed over")
        state.close_to(depth)
        state.flags |= {flag: None for flag, _ in state.flags.items() - flags.items()}
    state.close_to(depth)
    del state.tokens[printed:]
