"""Cuts declarations out of Lean source text, for display. No status depends on it."""

import re
from collections.abc import Sequence

# White space, line comments and attributes. A string in an attribute may hold a bracket.
_LEADING = re.compile(r'\A(\s|--.*|@\[("(\\.|[^"\\])*"|[^]"])*\])*')


def _comment_end(text: str) -> int:
    """Where the block comment with which `text` begins ends. Such comments nest."""
    depth = 0
    for mark in re.finditer("/-|-/", text):
        depth += 1 if mark[0] == "/-" else -1
        if depth == 0:
            return mark.end()
    return len(text)


def cut_declaration(lines: Sequence[str], span: Sequence[int]) -> str:
    """The text from one line and column to another, less its docstring and attributes.

    >>> cut_declaration(["/-- One. -/", "@[simp] def one := 1 -- so"], (1, 0, 2, 20))
    'def one := 1'
    """
    first, start, last, end = span
    text = "\n".join([*lines[first - 1 : last - 1], lines[last - 1][:end]])[start:]
    while (text := _LEADING.sub("", text)).startswith("/-"):
        text = text[_comment_end(text) :]
    return text


def proof_of(theorem: str) -> str:
    """What follows the name of the claim in a tagged theorem.

    >>> proof_of("theorem t : Step1 := by have := h; grind")
    'by have := h; grind'
    """
    return theorem.partition(":=")[2].lstrip(" ").removeprefix("\n")
