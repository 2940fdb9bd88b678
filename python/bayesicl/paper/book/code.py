"""Source code as highlighted HTML, in which the names of a Lean statement link to definitions."""

import textwrap
from collections.abc import Iterable, Iterator

from markupsafe import Markup, escape
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Number, String, is_token_subtype

from bayesicl.lean.ledger import Ledger

_LEXERS = {name: get_lexer_by_name(name, stripnl=True) for name in ("lean4", "python", "json")}
_STYLES = ((Comment, "c"), (String.Doc, "c"), (Keyword, "k"), (Number, "n"), (String, "s"))
# The symbols that stand for a definition.
_NOTATION = {
    "∑": "sum",
    "∏": "product",
    "𝔼": "expect",
    "Pr": "prob",
    "ℝ": "Real",
    "ln": "Logarithm",
}


def short_name(name: str) -> str:
    """A Lean name without the library's namespace.

    >>> short_name("Bayesicl.Episode.round")
    'Episode.round'
    """
    return name.removeprefix("Bayesicl.")


class Names:
    """Where in the page each Lean name is explained."""

    def __init__(self, ledger: Ledger, steps: dict[str, str]) -> None:
        self._definitions = {definition.name for definition in ledger.definitions}
        self._anchors = {name: name for name in self._definitions} | steps

    def anchor(self, written: str) -> str | None:
        """The anchor of a name as a docstring writes it, if just one declaration fits."""
        return self.resolve(written, self._anchors, is_member=False)

    def resolve(self, written: str, among: Iterable[str], is_member: bool) -> str | None:
        """The anchor of the one name `among` the given ones that `written` can stand for.

        `is_member` says that a dot precedes it. Without one, `round` cannot mean `Episode.round`.
        """
        written = _NOTATION.get(written, written)
        fits = [
            name
            for name in among
            if f".{name}".endswith(f".{written}")
            and (is_member or name.removesuffix(f".{written}") not in self._definitions)
        ]
        return self._anchors.get(fits[0]) if len(fits) == 1 else None

    def lean(self, source: str, among: Iterable[str]) -> Markup:
        """Lean source, with a link on each name `among` the given ones."""
        return _lines(self._linked(list(_tokens("lean4", source)), list(among)))

    def _linked(
        self, tokens: list[tuple[str, str]], among: list[str]
    ) -> Iterator[tuple[str, str, str | None]]:
        texts = ["", "", *(text for _, text in tokens)]
        for (style, text), owner, before in zip(tokens, texts, texts[1:], strict=False):
            anchor = None
            if not style and not text.isspace():
                is_member = before == "."
                qualified = is_member and self.resolve(f"{owner}.{text}", among, is_member)
                anchor = qualified or self.resolve(text, among, is_member)
            yield style, text, anchor


def highlight(source: str, language: str) -> Markup:
    """Source without links. Each line is an element, so that a long one wraps with its indent."""
    return _lines((style, text, None) for style, text in _tokens(language, source))


def _tokens(language: str, source: str) -> Iterator[tuple[str, str]]:
    for kind, text in _LEXERS[language].get_tokens(textwrap.dedent(source)):
        yield next((style for parent, style in _STYLES if is_token_subtype(kind, parent)), ""), text


def _lines(tokens: Iterable[tuple[str, str, str | None]]) -> Markup:
    lines = [""]
    for style, text, anchor in tokens:
        for index, piece in enumerate(map(escape, text.split("\n"))):
            if index:
                lines.append("")
            if anchor:
                lines[-1] += f'<a href="#{escape(anchor)}">{piece}</a>'
            else:
                lines[-1] += f'<span class="{style}">{piece}</span>' if style else str(piece)
    html = "".join(
        f'<span class="line" style="--indent:{len(line) - len(line.lstrip())}">{line}\n</span>'
        for line in lines[:-1]
    )
    return Markup(f'<pre class="code"><code>{html}</code></pre>')
