"""The commands that name a file: \\input and its kin, classes, packages and their options."""

import posixpath
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from bayesicl.errors import BayesiclError, InvalidInput, Refused
from bayesicl.paper.latex.reader.folder import STYLE_SUFFIXES, Folder, refuse_cycle
from bayesicl.paper.latex.reader.scope import Scope
from bayesicl.paper.latex.reader.stream import Stream, items
from bayesicl.paper.latex.reader.tokens import Source, Token, source_of, tokens_at

INPUTS = frozenset({r"\input", r"\@input", r"\@@input", r"\include", r"\includestandalone"})
SUBFILES = frozenset({r"\subfile", r"\subfileinclude"})
IMPORTS = frozenset(
    f"\\{prefix}{stem}" for prefix in ("", "sub") for stem in ("import", "inputfrom", "includefrom")
)
LOADERS = {
    **dict.fromkeys([r"\usepackage", r"\RequirePackage", r"\RequirePackageWithOptions"], ".sty"),
    **dict.fromkeys([r"\documentclass", r"\LoadClass", r"\LoadClassWithOptions"], ".cls"),
}
PASSERS = {r"\PassOptionsToPackage": ".sty", r"\PassOptionsToClass": ".cls"}
# These read a file in a way that we do not follow.
UNFOLLOWED = frozenset({r"\CatchFileDef", r"\CatchFileEdef", r"\ExecuteMetaData", r"\openin"})


class Includes:
    """Finds the files that commands name, and hands each to `read`."""

    def __init__(
        self,
        folder: Folder,
        scope: Scope,
        read: Callable[[Source], None],
        expand: Callable[[list[Token]], str],
    ) -> None:
        self._folder, self._scope, self._read, self._expand = folder, scope, read, expand
        # What may hold text and was not read, each with its place and the reason.
        self.unfollowed: list[str] = []
        self.unfollowed_at: set[int] = set()
        self._only: list[str] | None = None
        self._loaded: set[str] = set()
        self._class_options: list[str] = []
        self._passed: dict[str, list[str]] = defaultdict(list)
        self._declared: dict[Source, dict[str, list[Token]]] = defaultdict(dict)

    def parse(self, token: Token, stream: Stream, optional: bool) -> Callable[[], None] | None:
        """Read the arguments of `token` if it is one of ours, and return what remains to be done.

        A file that is not there is an error unless it is `optional`.
        """
        if token.text in INPUTS | SUBFILES | IMPORTS and token.text not in self._scope.macros:
            stream.accept("*")
            stream.option()
            where = self.file_name(stream.argument()) if token.text in IMPORTS else ""
            name = self.file_name(_file_argument(stream))
            return lambda: self._input(token, where, name, optional)
        if token.text in LOADERS:
            options, names = items(stream.option()), self._expand(stream.argument()).split(",")
            return lambda: self._load(token, [name.strip() for name in names], options)
        if token.text in UNFOLLOWED:
            self._skip(token, "reads a file in a way that we do not follow")
        return (lambda: None) if self._options(token, stream) else None

    def file_name(self, words: list[Token]) -> str:
        """A name with its macros expanded. Those that we cannot expand are left in it."""
        source = words[0].source if words else self._folder.main
        name = self._expand(words).replace('"', "").replace("{", "").replace("}", "")
        for command, value in (
            (r"\jobname", Path(self._folder.main.name).stem),
            (r"\currfiledir", posixpath.join(posixpath.dirname(source.name), "")),
            *((ignored, "") for ignored in (r"\subfix", r"\detokenize", r"\string")),
        ):
            name = name.replace(f"{command} ", value).replace(command, value)
        return name.strip()

    def exists(self, token: Token, name: str) -> bool | None:
        """Whether TeX finds the file; None if it may find one that is out of our sight."""
        paths = self._paths(token, [f"{name}.tex", name])
        if any(path and self._folder.has(path) for path in paths):
            return True
        distributed = name.endswith(STYLE_SUFFIXES) or token.source.is_style
        return None if distributed or "\\" in name or None in paths else False

    def has_class(self, name: str) -> bool:
        """Whether the paper has asked for this class."""
        return f"{name}.cls" in self._loaded

    def _paths(self, token: Token, names: list[str]) -> list[Path | None]:
        listed = self._scope.macros.get(r"\input@path")
        extra = source_of(listed.body).replace("{", " ").replace("}", " ").split() if listed else []
        bases = dict.fromkeys([token.source.directory, "", *extra])
        return [self._folder.find(posixpath.join(b, name)) for name in names for b in bases]

    def _input(self, token: Token, where: str, name: str, optional: bool) -> None:
        full = posixpath.join(where, name)
        if token.text in (r"\include", r"\subfileinclude") and not self._is_included(name):
            return self._skip(token, f"of {name} is left out by \\includeonly")
        if "\\" in full or "#" in full:
            return self._skip(token, f"of {full} has a name that we cannot work out")
        paths = self._paths(token, [f"{full}.tex", full])
        path = next((path for path in paths if path and self._folder.has(path)), None)
        if path is None:
            return self._not_found(token, full, None in paths, optional)
        directory = token.source.directory
        if token.text in SUBFILES | IMPORTS:
            directory = posixpath.dirname(self._folder.name_of(path))
            if token.text in IMPORTS:
                directory = posixpath.normpath(directory + "/.." * name.count("/") or ".")
        is_style = token.source.is_style or path.suffix in STYLE_SUFFIXES
        return self._enter(token, path, directory, is_style)

    def _is_included(self, name: str) -> bool:
        return self._only is None or name.removesuffix(".tex") in self._only

    def _not_found(self, token: Token, name: str, is_outside: bool, optional: bool) -> None:
        excused = self._scope.in_doubt or token.source.is_style
        if is_outside:
            problem = f"of {name} leads out of the paper's folder, and only files under it are read"
            if not excused:
                raise Refused(f"{token.place}: {token.text} {problem}")
            self._skip(token, problem)
        # A preamble may name files of the TeX distribution, which hold nothing of the paper.
        elif not optional:
            if not excused:
                raise InvalidInput(f"{token.place}: {token.text} finds no file {name}")
            self._skip(token, f"finds no file {name}")

    def _enter(self, token: Token, path: Path, directory: str, is_style: bool) -> None:
        source = Source(self._folder.name_of(path), path, token.source, directory, is_style)
        try:
            refuse_cycle(token, source)
        except Refused:
            if self._scope.in_doubt or is_style:
                return
            raise
        flags = dict(self._scope.flags)
        try:
            self._read(source)
        except BayesiclError as error:
            if not is_style:
                raise
            # A style is a program, and may do what we cannot follow. Its definitions still count.
            self.unfollowed.append(f"{error}, so the rest of {source.name} was passed over")
            for flag, value in self._scope.flags.items():
                if flag not in flags or flags[flag] != value:
                    self._scope.flags[flag] = None

    def _load(self, token: Token, names: list[str], options: list[str]) -> None:
        if token.text == r"\documentclass":
            self._class_options = options
        if token.text.endswith("WithOptions"):
            options = self._passed[token.source.path.name]
        for name in names:
            file = name + LOADERS[token.text]
            self._passed[posixpath.basename(file)] += options
            paths = self._paths(token, [file])
            # A search path, as in latexmkrc, may lead TeX into any folder of the paper.
            paths += [path for path in self._folder.sources if path.name == file]
            path = next((path for path in paths if path and self._folder.has(path)), None)
            is_new = file not in self._loaded
            self._loaded.add(file)
            if path and is_new:
                self._enter(token, path, token.source.directory, is_style=True)
            elif not path and None in paths:
                self._skip(token, f"of {name} leads out of the paper's folder")

    def _options(self, token: Token, stream: Stream) -> bool:
        declared = self._declared[token.source]
        if token.text in PASSERS:
            options = items(stream.argument())
            for name in items(stream.argument()):
                self._passed[name + PASSERS[token.text]] += options
        elif token.text == r"\includeonly" and not self._scope.in_doubt:
            names = self.file_name(stream.argument()).split(",")
            if not any("\\" in name for name in names):
                self._only = [name.strip().removesuffix(".tex") for name in names]
        elif token.text == r"\DeclareOption" and stream.peek() == "{":
            name = stream.name()
            declared[name] = stream.argument()
        elif token.text == r"\ExecuteOptions":
            stream.push([t for name in items(stream.argument()) for t in declared.get(name, [])])
        elif token.text == r"\ProcessOptions":
            stream.push(self._chosen(token, in_given_order=bool(stream.accept("*"))))
        else:
            return False
        return True

    def _chosen(self, token: Token, in_given_order: bool) -> list[Token]:
        """The code of the options that are given, and as an argument, that of those that may be."""
        declared, file = self._declared[token.source], token.source.path.name
        inherited = self._class_options if file.endswith(".sty") else []
        given = inherited + self._passed[file]
        computed = any("\\" in option for option in given)
        code = []
        for name in dict.fromkeys([*given, *declared] if in_given_order else declared):
            if name in given:
                code += declared.get(name, [])
            elif computed or name in self._class_options:
                code += [*tokens_at(token, r"\ifoption{"), *declared[name], *tokens_at(token, "}")]
        return code

    def _skip(self, token: Token, problem: str) -> None:
        if not token.source.is_style:
            self.unfollowed_at.add(token.position)
            self.unfollowed.append(f"{token.place}: {token.text} {problem}")


def _file_argument(stream: Stream) -> list[Token]:
    """A name in braces, or as TeX itself takes it, up to the next space."""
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
