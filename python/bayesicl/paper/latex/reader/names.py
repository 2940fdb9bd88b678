"""The names on which the meaning of some text may rest. Too many do no harm."""

import re

from bayesicl.paper.latex.reader.conditionals import FI, flag_name
from bayesicl.paper.latex.reader.expansion import RESERVED
from bayesicl.paper.latex.reader.includes import UNFOLLOWED

UNREAD = "files that we did not follow"
GAP = "…"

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
# Commands whose text is shown or hidden by an option of their package, or of the class.
_OPTIONAL = {
    **dict.fromkeys([r"\added", r"\deleted", r"\replaced"], "changes"),
    **dict.fromkeys([r"\tagged", r"\untagged", r"\iftagged"], "tagging"),
    **dict.fromkeys([r"\ifdraft", r"\ifoptiondraft", r"\ifoptionfinal"], "ifdraft"),
    r"\opt": "optional",
}
_IGNORED = {
    *(RESERVED - {r"\Let"}),
    *(*FI, r"\else", r"\if", "proof", "document", "enumerate", "itemize"),
    *("\\" + space for space in " ,;:!"),
}


def names_in(text: str) -> set[str]:
    r"""The commands, flags, environments and keys that `text` mentions.

    >>> sorted(names_in(r"\iftoggle{long}{\a}{}"))
    ['\\a', '\\iflong', '\\iftoggle', '\\long', 'long', 'toggle long']
    """
    names = {*_COMMAND.findall(text), *_KEY.findall(text)}
    # \DeclareUnicodeCharacter knows a character by its number.
    names |= {f"{ord(name):04X}" for name in names if len(name) == 1 and not name.isascii()}
    for opener, word in _SPELLED_OUT.findall(text):
        if word not in _IGNORED:
            names |= {word, f"\\{word}"}
            flags = {flag_name("toggle", word), flag_name("bool", word)}
            names |= {rf"\end{word}"} if opener == "begin" else flags
    names |= {f"use of {package}" for package in _LOADED.findall(text)}
    names |= {f"\\{start}{GAP}{end}" for start, end in _PUT_TOGETHER.findall(text)}
    for command in names & _OPTIONAL.keys():
        names |= {f"loading of {_OPTIONAL[command]}", "loading of the class"}
    if names & UNFOLLOWED:
        names.add(UNREAD)
    return {name for name in names if name.removeprefix("\\") not in _IGNORED} - _IGNORED
