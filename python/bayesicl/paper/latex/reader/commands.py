"""The families of LaTeX commands that several parts of the reader must recognise."""

import re

from bayesicl.paper.latex.reader.tokens import Token, source_of

STEPS = {r"\step", r"\qedstep"}
LABEL_REFERENCES = {
    r"\ref", r"\cref", r"\Cref", r"\autoref", r"\eqref", r"\Autoref", r"\vref", r"\Vref",
    r"\zcref", r"\nameref", r"\labelcref",
}  # fmt: skip
RESERVED = {
    *LABEL_REFERENCES, *STEPS, r"\sref", r"\pf", r"\Let", r"\proof", r"\endproof",
    r"\begin", r"\end", r"\label", r"\input", r"\include", r"\par", r"\item", "\\\\",
    r"\section", r"\subsection", r"\subsubsection", r"\paragraph", r"\cite", "steps",
}  # fmt: skip
"""These keep their usual meaning for the reader, however the paper defines them."""

INPUTS = {r"\input", r"\@input", r"\@@input", r"\include", r"\includestandalone"}
SUBFILES = {r"\subfile", r"\subfileinclude"}
IMPORTS = {
    r"\import", r"\inputfrom", r"\includefrom",
    r"\subimport", r"\subinputfrom", r"\subincludefrom",
}  # fmt: skip
FILE_COMMANDS = INPUTS | SUBFILES | IMPORTS | {r"\InputIfFileExists"}
UNFOLLOWED = {r"\CatchFileDef", r"\CatchFileEdef", r"\ExecuteMetaData", r"\openin"}
"""These read a file in a way that the reader does not follow."""

LOADERS = {
    r"\usepackage", r"\RequirePackage", r"\RequirePackageWithOptions",
    r"\documentclass", r"\LoadClass", r"\LoadClassWithOptions",
}  # fmt: skip
OPTION_PASSERS = {r"\PassOptionsToPackage", r"\PassOptionsToClass"}

SETTERS = {
    r"\newtoggle", r"\providetoggle", r"\settoggle", r"\toggletrue", r"\togglefalse",
    r"\newbool", r"\providebool", r"\setbool", r"\booltrue", r"\boolfalse",
    r"\newboolean", r"\provideboolean", r"\setboolean",
}  # fmt: skip
"""These make or set the toggle or the boolean that their first argument names."""

SWITCHES = {
    r"\excludecomment", r"\excludeversion",
    r"\includecomment", r"\includeversion", r"\specialcomment",
}  # fmt: skip
"""These say whether the environment that their first argument names is shown."""

SET_BY_NAME = re.compile(
    r"\\(?:csname\s*|(?:@nameuse|csuse)\{)([a-zA-Z@]+?)(?:true|false|#|\\(?!endcsname))"
)
r"""Matches the setting of a flag whose name is spelled out, as in \csname full#1\endcsname."""

FI = (r"\fi", r"\repeat")
# These take their branches as arguments, so they have no \fi.
_WITHOUT_FI = re.compile(
    r"\\if(f|thenelse|def(?!ined$).*|undef|cs(?!name$).+|str.+|bool.*|toggle|blank|num.+|dim.+)"
)

BRANCH_ORDER = {
    **dict.fromkeys([r"\IfFileExists", r"\InputIfFileExists", r"\ifthenelse", r"\iftoggle"], "TF"),
    **dict.fromkeys([r"\ifbool", r"\ifdef", r"\ifcsdef", r"\ifdefstring", r"\IfStrEq"], "TF"),
    **dict.fromkeys([r"\ifSubfilesClassLoaded", r"\@ifclassloaded"], "TF"),
    **dict.fromkeys([r"\nottoggle", r"\notbool", r"\ifundef", r"\@ifundefined"], "FT"),
    **{
        stem + order: order
        for stem in (r"\IfNoValue", r"\IfValue", r"\IfBoolean")
        for order in ("TF", "T", "F")
    },
    r"\processifversion": "T",
}
"""The tests that take their branches as arguments, with the order of the true and false branch."""


def flag_name(command: str, name: str) -> str:
    r"""The name under which we keep the toggle or boolean `name` that `command` sets or tests.

    >>> flag_name(r"\iftoggle", "long"), flag_name(r"\setboolean", "long")
    ('toggle long', '\\iflong')
    """
    return f"toggle {name}" if "toggle" in command else rf"\if{name}"


def possible_flags(name: str) -> set[str]:
    """The toggle and the boolean that the word `name` may stand for."""
    return {f"toggle {name}", rf"\if{name}"}


def has_fi(name: str, following: str) -> bool:
    r"""Whether the command `name` looks like a conditional that ends with \fi."""
    return name.startswith(r"\if") and following != "{" and not _WITHOUT_FI.fullmatch(name)


def condition_text(token: Token, ahead: list[Token]) -> str:
    """The conditional `token`, with as much of the text `ahead` as seems to belong to its test."""
    words = [word for word in ahead if not word.is_space]
    if token.text in (r"\ifnum", r"\ifdim", r"\ifcase", r"\ifodd", r"\ifcsname"):
        count = sum(word.line == token.line for word in words[:8])
    else:
        count = {r"\if": 2, r"\ifx": 2, r"\ifcat": 2, r"\ifdefined": 1}.get(token.text, 0)
    if words and words[0].text == r"\csname":
        count += 2
    return source_of([token, *words[:count]])
