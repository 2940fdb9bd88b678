"""Lists the names whose definitions may affect some text. It errs towards listing too many."""

import re

from bayesicl.paper.latex.reader.commands import FI, RESERVED, UNFOLLOWED, possible_flags

UNREAD = "files that we did not follow"
GAP = "…"
"""Stands for the part of a command's name that is filled in when it is called."""

# A command, or a character that a paper may give a meaning.
_COMMAND = re.compile(r'\\[a-zA-Z@]+|\\.|[^\x00-\x7f]|["|*<>+]')
# A word that names a command, a flag or an environment.
_SPELLED_OUT = re.compile(
    r"\\(?:csname\s*|(?P<opener>begin|[a-z@]*(?:cs|bool|toggle|undefined|nameuse)[a-z]*|UseName)"
    r"\s*\{)(?P<word>[\w@*]+)"
)
# A word that may name a counter, or an entry in a package's table, as in \gls{risk}.
_KEY = re.compile(r"(?<=\{)[\w@*/:.-]+(?=\})|(?<=\\the)[a-zA-Z@]+")
# The package or class that a test asks about.
_LOADED = re.compile(r"(?i)if(?:package|class)\w+\s*\{([\w-]+)")
# A command whose name is put together as it is called: what stands before and after the gap.
_PUT_TOGETHER = re.compile(
    r"\\(?:csname\s*|(?:@nameuse|csuse|UseName)\s*\{)([\w@:]*)(?:#+\d|\\(?!endcsname)[a-zA-Z@]+)"
    r"\s*([\w@:]*)"
)
# For each package, its commands whose text is shown or hidden by an option of it or of the class.
_OPTIONAL = {
    "changes": {r"\added", r"\deleted", r"\replaced"},
    "tagging": {r"\tagged", r"\untagged", r"\iftagged"},
    "ifdraft": {r"\ifdraft", r"\ifoptiondraft", r"\ifoptionfinal"},
    "optional": {r"\opt"},
}
_IGNORED = {
    *(RESERVED - {r"\Let"}),
    *FI, r"\else", r"\if", "proof", "document", "enumerate", "itemize",
    *("\\" + space for space in " ,;:!"),
}  # fmt: skip


def names_in(text: str) -> set[str]:
    r"""The commands, flags, environments and keys that `text` mentions.

    >>> sorted(names_in(r"\iftoggle{long}{\a}{}"))
    ['\\a', '\\iflong', '\\iftoggle', '\\long', 'long', 'toggle long']
    """
    names = set(_COMMAND.findall(text) + _KEY.findall(text))
    # \DeclareUnicodeCharacter knows a character by its number.
    names |= {f"{ord(name):04X}" for name in names if len(name) == 1 and not name.isascii()}
    for opener, word in _SPELLED_OUT.findall(text):
        if word not in _IGNORED:
            names |= {word, "\\" + word}
            names |= {r"\end" + word} if opener == "begin" else possible_flags(word)
    names |= {"use of " + package for package in _LOADED.findall(text)}
    names |= {"\\" + GAP.join(ends) for ends in _PUT_TOGETHER.findall(text)}
    for package, commands in _OPTIONAL.items():
        if names & commands:
            names |= {"loading of " + package, "loading of the class"}
    if names & UNFOLLOWED:
        names.add(UNREAD)
    return {name for name in names - _IGNORED if name.removeprefix("\\") not in _IGNORED}
