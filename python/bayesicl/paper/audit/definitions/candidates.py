"""Gathers the *candidates* of each name: every place in the paper's folder that may define it.

We do not decide which candidate TeX would use, since a wrong guess would hide an edit. Each is
watched together with the conditions around it, and with whatever sets those conditions.
"""

import re
from collections import defaultdict
from functools import cache
from itertools import chain
from string import ascii_letters

from bayesicl.paper.audit.definitions.names import GAP, UNREAD, names_in
from bayesicl.paper.audit.definitions.scan import Candidate, Scan, Template
from bayesicl.paper.latex.reader.document import Document
from bayesicl.paper.latex.reader.folder import STYLE_SUFFIXES
from bayesicl.paper.latex.reader.tokens import Source, source_of, tokenize
from bayesicl.paper.reachability import reachable

_MAY_DEFINE = re.compile(r"def|\\(let|(re)?new|provide|declare|set|cs)|true|false|cmd", re.I)
_BEGINS_A_DOCUMENT = re.compile(r"(?m)^[^%\n]*\\begin\s*\{document\}")
# What a loop such as \foreach or \forcsvlist runs over.
_LIST = re.compile(
    r"(?:\bin|:=|list|list\s*\\\w+|[a-z]\}|:n\w*)\s*\{?([\w\s\\/]*,[\w\s\\/,]*\w)\s*\}"
)
_MAX_GAPS = 100


class Candidates:
    """The candidates of each name in the folder of `document`."""

    def __init__(self, document: Document) -> None:
        folder = document.folder
        self._by_name: dict[str, list[Candidate]] = defaultdict(list)
        self._templates: list[Template] = []
        self.of = cache(self._of)
        files = dict(folder.tokens)
        self._unread = {path: text for path, text in folder.sources.items() if path not in files}
        for path, text in self._unread.items():
            # Another document, such as a talk or a backup, is not one that this paper could load.
            is_foreign = document.has_preamble and _BEGINS_A_DOCUMENT.search(text)
            if not is_foreign and _MAY_DEFINE.search(text):
                files[path] = list(tokenize(text, Source(path.name, path)))
        lists = chain(*map(_LIST.findall, map(source_of, files.values())))
        self._listed = set(re.findall(r"\w+", " ".join(lists)))
        scans = [Scan(folder, *file, self._by_name, self._templates) for file in files.items()]
        everything = chain(*self._by_name.values(), (made.candidate for made in self._templates))
        wanted = {name for candidate in everything for name in candidate.rests_on}
        makers = defaultdict(list)
        for template in self._templates:
            makers[template.maker].append(template.name)
        for scan in scans:
            scan.enter_calls(wanted, makers)

    def _of(self, name: str) -> list[Candidate]:
        """The candidates in files that were read, in their order, then the others, each once."""
        if name == UNREAD:
            return [
                Candidate(text, "".join(text.split()), names_in(text), is_read=False)
                for path, text in self._unread.items()
                if path.suffix not in STYLE_SUFFIXES
            ]
        found = self._by_name.get(name) or [
            made.candidate for made in self._templates if made.fits(name, self._listed)
        ]
        read = [candidate for candidate in found if candidate.is_read]
        spellings = {candidate.spelling for candidate in read}
        others = {c.spelling: c for c in found if c.spelling not in spellings}
        return read + [others[spelling] for spelling in sorted(others)]

    def behind(self, names: set[str]) -> dict[str, list[Candidate]]:
        """The candidates of `names`, and of every name that those mention, directly or not."""
        reached = reachable(names, self._mentioned)
        # Gaps are filled only once: in a large style, each round would bring more gaps and words.
        gapped = sorted(name for name in reached if name.startswith("\\") and GAP in name)
        words = set(filter(str.isalnum, reached))
        filled = {
            name.replace(GAP, word)
            for name in gapped[:_MAX_GAPS]
            for word in words.union(ascii_letters if len(name) > 2 else "")
        }
        return {
            name: found
            for name in sorted(reachable(reached | filled & self._by_name.keys(), self._mentioned))
            if (found := [candidate for candidate in self.of(name) if candidate.spelling])
        }

    def _mentioned(self, name: str) -> list[str]:
        return [other for candidate in self.of(name) for other in candidate.rests_on]
