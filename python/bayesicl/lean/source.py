"""Cuts declarations out of Lean source text, for display. No status depends on it."""

import re
from collections.abc import Iterator, Sequence

_TOKEN = re.compile(
    r"""--.*|/-|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|«[^»]*»|[\w'.?!]+|:=|<\|>?|\|[|>]|\S"""
)
_OPENING = set("([{⟨⦃")
_CLOSING = set(")]}⟩⦄")


def _comment_end(text: str, start: int) -> int:
    """Where the block comment that opens at `start` ends. Such comments nest."""
    depth = 0
    for mark in re.compile("/-|-/").finditer(text, start):
        depth += 1 if mark[0] == "/-" else -1
        if depth == 0:
            return mark.end()
    return len(text)


def _outer_tokens(text: str) -> Iterator[re.Match[str]]:
    """The tokens that are in no comment and no bracket."""
    position = depth = 0
    while token := _TOKEN.search(text, position):
        position = token.end()
        if token[0] == "/-":
            position = _comment_end(text, token.start())
        elif token[0] in _OPENING:
            depth += 1
        elif token[0] in _CLOSING:
            depth -= 1
        elif depth == 0 and not token[0].startswith("--"):
            yield token


def cut_declaration(lines: Sequence[str], span: Sequence[int]) -> str:
    """The text from one line and column to another, less its docstring and attributes.

    >>> cut_declaration(["/-- One. -/", "@[simp] def one := 1 -- so"], (1, 0, 2, 20))
    'def one := 1'
    """
    first, start, last, end = span
    text = "\n".join([*lines[first - 1 : last - 1], lines[last - 1][:end]])[start:]
    return text[next(token.start() for token in _outer_tokens(text) if token[0] != "@") :]


def proof_of(theorem: str) -> str:
    """What follows the name of the claim in a tagged theorem.

    >>> proof_of("theorem t : Step1 := by have := h; grind")
    'by have := h; grind'
    """
    return theorem.partition(":=")[2].lstrip(" ").removeprefix("\n")
