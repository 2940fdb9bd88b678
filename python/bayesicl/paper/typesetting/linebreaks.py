"""Cuts MathML into pieces between which a line may end, since browsers never break a formula.

Widths are in em. They are estimates for the book's font, and err on the wide side.
"""

import math
import re
from collections.abc import Iterator
from html.entities import html5
from itertools import accumulate, pairwise, zip_longest
from xml.etree.ElementTree import Element, fromstring, tostring

_LONGEST_PIECE = 10
_LONGEST_ALIGNMENT = 20

_RELATIONS = set("=≤≥≠<>∈∉⊂⊆⊃⊇→↦⟶⇒⟹⇔⟺∼≈≡≔∝∣⩽⩾≪≫≲≳")
_SUMS = set("+−±⊕∪∩∨∧∖")
_PRODUCTS = set("⋅×∗∘⊗")
_COMMAS = set(",;")
_OPENING, _CLOSING = set("([{⟨⌊⌈"), set(")]}⟩⌋⌉")
_SCRIPTED = ("msub", "msup", "msubsup", "munder", "mover", "munderover")
_APPLY = "\N{FUNCTION APPLICATION}"
_NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"
_LAST_RESORT = 99
_GLYPH_WIDTHS = {
    **dict.fromkeys(_RELATIONS | _SUMS | set("∑∏∫"), 1.35),
    **dict.fromkeys(_PRODUCTS | set("MWmw…⋯"), 1),
    **dict.fromkeys(_OPENING | _CLOSING | set(".|ijlt" + _NO_BREAK_SPACE), 0.42),
    _APPLY: 0.17,
}


def breakable(mathml: str) -> str:
    """One `<math>` element as several, with a `<wbr>` between them.

    A piece that is long and has no place to break, such as a fraction, is put in a span that gives
    its width, so that the page can shrink it.

    >>> breakable(f"<math><mi>abcdefghijk</mi><mo>=</mo><mi>abcdefghijk</mi></math>").count("<wbr>")
    1
    """
    formula = fromstring(re.sub(r"&(\w+;)", lambda name: f"&#{ord(html5[name[1]])};", mathml))
    style = {"displaystyle": "true"} if formula.get("display") else {}
    return "<br>".join(
        "<wbr>".join(_html(piece, style) for piece in _pieces(list(_opened(line))))
        for line in _lines(formula)
    )


def _lines(formula: Element) -> list[list[Element]]:
    """Return the formula as one line or, if it is a very wide alignment, as a line for each row."""
    if len(formula) == 1 and (table := formula[0]).tag == "mtable" and formula.get("display"):
        # Its padding cells are meant for a block, and ours is set within a line.
        for cell in [table, *table.iter("mtd")]:
            if cell.get("style", "").startswith("width"):
                del cell.attrib["style"]
        if len(table) == 1 or _width(table) > _LONGEST_ALIGNMENT:
            return [[node for cell in row for node in cell] for row in table]
    return [list(formula)]


def _opened(nodes: list[Element]) -> Iterator[Element]:
    """Yield the nodes, with each long group or text replaced by its parts."""
    for node in nodes:
        if _width(node) <= _LONGEST_PIECE:
            yield node
        elif node.tag == "mrow":
            for child, form in ((node[0], "prefix"), (node[-1], "postfix")):
                if child.tag == "mo":
                    child.attrib.setdefault("form", form)
            for child in node:
                child.attrib = node.attrib | child.attrib
            yield from _opened(list(node))
        elif node.tag in _SCRIPTED and _ends_in_bracket(node[0]):
            *inside, node[0] = _opened([node[0]])
            yield from (*inside, node)
        elif node.tag == "mtext" and not len(node):
            for word in re.split(f"(?<={_NO_BREAK_SPACE})", node.text or ""):
                yield (part := Element(node.tag, node.attrib))
                part.text = word
        else:
            yield node


def _ends_in_bracket(group: Element) -> bool:
    return group.tag == "mrow" and len(group) > 0 and group[-1].text in _CLOSING


def _pieces(nodes: list[Element]) -> Iterator[list[Element]]:
    """Cut at all places of the lowest cost, then again within each piece that is still long."""
    depths = accumulate((sign in _OPENING) - (sign in _CLOSING) for sign in map(_sign, nodes))
    costs = {
        index: cost + 3 * min(max(depth, 0), 3)
        for index, (depth, pair) in enumerate(zip(depths, pairwise(nodes), strict=False), start=1)
        if (cost := _cost(*pair)) is not None and not _is_prefix(nodes, index - 1)
    }

    def cut(start: int, end: int) -> Iterator[list[Element]]:
        places = [index for index in range(start + 1, end) if index in costs]
        if not places or sum(map(_width, nodes[start:end])) <= _LONGEST_PIECE:
            yield nodes[start:end]
            return
        least = min(map(costs.__getitem__, places))
        for bounds in pairwise([start, *(index for index in places if costs[index] == least), end]):
            yield from cut(*bounds)

    return cut(0, len(nodes))


def _is_prefix(nodes: list[Element], index: int) -> bool:
    """Whether an operator has nothing to its left to act on, as the minus of a = −b."""
    if index == 0:
        return nodes[0].tag == "mo"
    return nodes[index].text in _SUMS and nodes[index - 1].text in _RELATIONS | _COMMAS


def _sign(node: Element) -> str | None:
    """The text of a node, or of its base if it has scripts, as the bracket of (a + b)² does."""
    return node[0].text if node.tag in _SCRIPTED else node.text


def _cost(before: Element, after: Element) -> int | None:
    """How poor a place this is to end a line, or None if no line may end here."""
    if before.text in _OPENING | {_APPLY} or _sign(after) in _CLOSING:
        return None
    if after.tag == "mo" and after.text not in _OPENING:
        return None
    if before.text in _RELATIONS | _COMMAS:
        return 0
    if before.text in _SUMS:
        return 1
    ends_a_word = before.tag == "mspace" or (before.text or "").endswith(_NO_BREAK_SPACE)
    ends_a_factor = before.tag == "msup" or _sign(before) in _PRODUCTS | _CLOSING | {"/"}
    return 2 if ends_a_word or ends_a_factor else _LAST_RESORT


def _html(piece: list[Element], style: dict[str, str]) -> str:
    # An operator at the end of a piece would otherwise lose the space around it.
    if len(piece) > 1 and piece[-1].text in _RELATIONS | _SUMS | _PRODUCTS | _COMMAS:
        piece[-1].attrib.setdefault("form", "infix")
    formula = Element("math", style)
    formula.extend(piece)
    html, width = tostring(formula, "unicode", short_empty_elements=False), _width(formula)
    if width <= _LONGEST_PIECE + 2:
        return html
    return f'<span class="wide" style="--ems:{math.ceil(width)}">{html}</span>'


def _width(node: Element) -> float:
    parts = [_width(child) for child in node]
    if node.tag == "mtable":
        columns = zip_longest(*(map(_width, row) for row in node), fillvalue=0)
        return sum(max(column) + 0.8 for column in columns)
    if node.tag == "mfrac":
        return max(parts) + 0.3
    if node.tag in _SCRIPTED:
        return parts[0] + (0 if node.get("accent") else 0.7 * max(parts[1:]))
    if space := re.fullmatch(r"(\d*\.?\d+)em", node.get("width", "")):
        return float(space[1])
    text = (node.text or "") + "".join(child.tail or "" for child in node)
    letters = sum(_GLYPH_WIDTHS.get(glyph, 0.8 if glyph.isupper() else 0.56) for glyph in text)
    return letters + sum(parts) + (node.tag in ("msqrt", "mroot"))
