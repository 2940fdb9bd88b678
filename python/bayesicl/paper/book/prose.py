"""Docstrings as HTML: Markdown with formulas, in which names and step ids become links."""

import re
from collections.abc import Callable, Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape

from bayesicl.paper.typesetting.mathml import bind_punctuation, to_mathml

_FORMULA = re.compile(r"(\$\$?)([^$]+)\1")
_NUMBER = r"\d+(?:\.\d+)*"
_MENTION = re.compile(
    rf"(?P<steps>\b[Ss]teps?\s+{_NUMBER}(?:(?:,|,?\s+(?:and|or|to))\s+{_NUMBER})*)(?P<of>\s+of\s+$)?"
    rf"|\b[a-z]+[:/][a-z-]+(?:/{_NUMBER})?|(?P<counting>counting\s+theorem)"
)
_GUESS = '<a class="badge guess" href="#trust">guess</a>'


def is_guess(doc: str | None) -> bool:
    """Whether a docstring says that its definition is guessed.

    >>> is_guess("This is a *guess*."), is_guess("A learner may guess.")
    (True, False)
    """
    return "*guess*" in (doc or "")


class Prose:
    """Renders docstrings. `anchor_of` gives the place in the page of a name, if it has one."""

    def __init__(self, anchor_of: Callable[[str], str | None]) -> None:
        self._anchor_of = anchor_of
        self.warnings: list[str] = []
        # No raw HTML, image or outside link: the page needs nothing but itself.
        self._markdown = MarkdownIt("zero").enable(["backticks", "emphasis", "list"])
        self._markdown.inline.ruler.before("backticks", "formula", _read_formula)
        self._markdown.add_render_rule("formula", lambda _, ts, i, *__: self._formula(ts[i]))
        self._markdown.add_render_rule("code_inline", lambda _, ts, i, *__: self._name(ts[i]))
        self._markdown.add_render_rule("text", lambda _, ts, i, __, env: self._text(ts, i, **env))

    def block(self, text: str | None, within: str = "") -> Markup:
        """Paragraphs. A step that they name by its number is one of the result `within`."""
        return _finished(self._markdown.render(str(text or ""), {"within": within}))

    def inline(self, text: str, within: str = "") -> Markup:
        r"""Text within a line.

        >>> print(Prose(lambda name: None).inline("$a_1$ <b> `f`"))
        <math><msub><mi>a</mi><mn>1</mn></msub></math> &lt;b&gt; <code>f</code>
        """
        return _finished(self._markdown.renderInline(text, {"within": within}))

    def math(self, latex: str, display: bool = False) -> Markup:
        """A formula, or its source with a warning if it cannot be typeset."""
        mathml = to_mathml(latex, display)
        if mathml is None:
            self.warnings.append(f"the formula ${latex}$ could not be typeset")
            return Markup('<code class="unknown">${}$</code>').format(latex)
        return Markup(mathml)

    def _formula(self, token: Token) -> str:
        return str(self.math(token.content, display=token.markup == "$$"))

    def _name(self, token: Token) -> str:
        return self._link(token.content, f"<code>{escape(token.content)}</code>")

    def _text(self, tokens: Sequence[Token], index: int, within: str) -> str:
        following = tokens[index + 1].content if index + 1 < len(tokens) else ""

        def linked(mention: re.Match[str]) -> str:
            if not mention["steps"]:
                return self._link("thm:counting" if mention["counting"] else mention[0], mention[0])
            result = following if mention["of"] else within
            return re.sub(_NUMBER, lambda n: self._link(f"{result}/{n[0]}", n[0]), mention[0])

        return _MENTION.sub(linked, str(escape(tokens[index].content)))

    def _link(self, name: str, html: str) -> str:
        anchor = self._anchor_of(name)
        return f'<a href="#{escape(anchor)}">{html}</a>' if anchor else html


def _read_formula(state: StateInline, silent: bool) -> bool:
    match = _FORMULA.match(state.src, state.pos, state.posMax)
    if match is None:
        return False
    if not silent:
        token = state.push("formula", "math", 0)
        token.markup, token.content = match.groups()
    state.pos = match.end()
    return True


def _finished(html: str) -> Markup:
    return Markup(bind_punctuation(html).replace("<em>guess</em>", _GUESS))
