"""Every definition that a name may have, wherever in the paper's folder it stands.

Nothing is carried out here, so nothing can be misjudged. A candidate comes with the conditions
around it, and whatever sets those conditions is a candidate in turn.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from string import ascii_letters

from bayesicl.paper.latex.reader.folder import STYLE_SUFFIXES, Folder
from bayesicl.paper.latex.reader.names import GAP, UNREAD, names_in
from bayesicl.paper.latex.reader.scan import Candidate, Pattern, Scan
from bayesicl.paper.latex.reader.tokens import Source, source_of, tokenize

_MAY_DEFINE = re.compile(r"def|\\(let|(re)?new|provide|declare|set|cs)|true|false|cmd", re.I)
# What a loop such as \foreach or \forcsvlist runs over.
_LIST = re.compile(
    r"(?:\bin|:=|list|list\s*\\\w+|[a-z]\}|:n\w*)\s*\{?([\w\s\\/]*,[\w\s\\/,]*\w)\s*\}"
)
_MAX_GAPS = 100


class Candidates:
    """The candidates of each name in a folder whose paper has been read."""

    def __init__(self, folder: Folder, has_preamble: bool) -> None:
        self._by_name: dict[str, list[Candidate]] = defaultdict(list)
        self._patterns: list[Pattern] = []
        self._known: dict[str, list[Candidate]] = {}
        self._folder = folder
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
            Scan(folder, path, tokens, self._by_name, self._patterns)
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
        if name == UNREAD and name not in self._known:
            self._known[name] = [
                Candidate(text, "".join(text.split()), frozenset(names_in(text)), False)
                for path, text in self._folder.sources.items()
                if path not in self._folder.read_so_far and path.suffix not in STYLE_SUFFIXES
            ]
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
        reached = self._closure(set(names))
        # Once only: in a large style, each round would bring more gaps and more words.
        reached = self._closure(reached | self._put_together(reached))
        found = {name: [c for c in self.of(name) if c.spelling] for name in sorted(reached)}
        return {name: candidates for name, candidates in found.items() if candidates}

    def _closure(self, reached: set[str]) -> set[str]:
        pending = list(reached)
        while pending:
            for candidate in self.of(pending.pop()):
                pending += candidate.rests_on - reached
                reached |= candidate.rests_on
        return reached

    def _put_together(self, names: set[str]) -> set[str]:
        """The defined commands that a name with a gap becomes when a word or letter fills it."""
        gapped = sorted(name for name in names if name.startswith("\\") and GAP in name)
        words = {name for name in names if name.isalnum()}
        return self._by_name.keys() & {
            name.replace(GAP, word)
            for name in gapped[:_MAX_GAPS]
            for word in words.union(ascii_letters if len(name) > 2 else "")
        }
