"""Turns the author's text into HTML. Every character is escaped, or has passed through MathML."""

import re
from collections.abc import Callable, Iterator
from html import escape

from pylatexenc.latex2text import LatexNodes2Text, get_default_latex_context_db

from bayesicl.errors import InvalidInput
from bayesicl.paper.latex.paper import Paper
from bayesicl.paper.latex.passages import Statement, Step
from bayesicl.paper.latex.reader.commands import LABEL_REFERENCES
from bayesicl.paper.latex.reader.stream import Stream, items
from bayesicl.paper.latex.reader.tokens import PARAGRAPH, Token, source_of, tokens_at
from bayesicl.paper.latex.references import Reference
from bayesicl.paper.latex.tree import read_numbers
from bayesicl.paper.typesetting.mathml import bind_punctuation, is_unknown, to_mathml

_STYLES = {
    **dict.fromkeys([r"\emph", r"\textit", r"\textsl", r"\em", r"\it", r"\itshape"], "italic"),
    **dict.fromkeys([r"\textbf", r"\bf", r"\bfseries", r"\paragraph"], "bold"),
    **dict.fromkeys([r"\textsc", r"\sc", r"\scshape"], "caps"),
    **dict.fromkeys([r"\texttt", r"\tt", r"\ttfamily"], "mono"),
    **dict.fromkeys([r"\textrm", r"\textup", r"\textnormal", r"\textsf"], "upright"),
    **dict.fromkeys([r"\text", r"\mbox", r"\underline", r"\small", r"\footnotesize"], "plain"),
    r"\footnote": "footnote",
}
_BREAK = '<span class="break"></span>'
_FIXED = {
    **dict.fromkeys([PARAGRAPH, r"\par", "\\\\", r"\newline"], _BREAK),
    r"\Let": '<span class="caps">Let</span>',
    **{r"\%": "%", r"\S": "§", r"\P": "¶", r"\LaTeX": "LaTeX", r"\TeX": "TeX"},
    "~": "\N{NO-BREAK SPACE}",
}
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "'": "’"}
_ACCENT = re.compile(r"""\\['`^"~=.cvuHkr]""")
_PLAIN_ENVIRONMENTS = {"itemize", "enumerate", "description", "center", "quote", "proof"}
# Each display is set as the starred form of this one, since our numbers would not be the paper's.
_DISPLAYS = {
    "equation": "equation",
    "displaymath": "equation",
    "eqnarray": "align",
    "align": "align",
    "gather": "gather",
    "multline": "multline",
}

_symbols = get_default_latex_context_db()
_to_text = LatexNodes2Text(_symbols).latex_to_text


class Typesetter:
    """Typesets passages of `paper`. `anchor` gives the HTML id of a step or a label, if any."""

    def __init__(self, paper: Paper, anchor: Callable[[str], str | None]) -> None:
        self._paper, self._anchor = paper, anchor
        # The references of the step that is being set, from the next one on.
        self._references: Iterator[Reference] = iter(())
        self.formulas = 0
        # Where each unknown macro or environment first stands.
        self.unknown: dict[str, str] = {}
        # Where a formula stands that could not be typeset.
        self._unset: list[str] = []

    def step(self, step: Step) -> tuple[str, str]:
        """Typeset a step's claim and proof. Raises InvalidInput if a formula is never closed."""
        self._references = iter(self._paper.references[step.id])
        return self._html(step.claim.tokens), self._html(step.proof.tokens)

    def statement(self, statement: Statement) -> tuple[str, str]:
        """Typeset a statement's title and body. A body that we cannot read is shown as source."""
        self._references = iter(())
        try:
            return self._html(statement.title), self._html(statement.body)
        except InvalidInput:
            self._unset.append(statement.opener.place)
            return "", _as_source(source_of(statement.body))

    def warnings(self) -> list[str]:
        """One line for each thing that is shown as source."""
        return [f"{place}: unknown macro {name}" for name, place in self.unknown.items()] + [
            place + ": this formula could not be typeset" for place in self._unset
        ]

    def _html(self, tokens: list[Token]) -> str:
        stream, html = Stream(tokens), ""
        # For each open group, the tags that end with it.
        closing = [""]
        for token in stream:
            if style := _STYLES.get(token.text):
                html += f'<span class="{style}">'
                closing.append("</span>" if stream.accept("{") else closing.pop() + "</span>")
            elif token.text == "{":
                closing.append("")
            elif token.text != "}":
                html += self._piece(token, stream)
            elif closing[1:]:
                html += closing.pop()
        while html.endswith((" ", _BREAK)):
            html = html.rstrip(" ").removesuffix(_BREAK)
        return bind_punctuation(html.strip().removeprefix(_BREAK)) + "".join(closing)

    def _piece(self, token: Token, stream: Stream) -> str:
        text = token.text
        if token.verbatim is not None:
            return f'<code class="verbatim">{escape(token.verbatim.strip())}</code>'
        match text:
            case "$":
                display = _follows(stream, "$")
                formula = stream.until("$", token)
                return self._formula(token, formula, display and _follows(stream, "$"))
            case r"\(":
                return self._formula(token, stream.until(r"\)", token))
            case r"\[":
                return self._formula(token, stream.until(r"\]", token), display=True)
            case r"\ensuremath":
                return self._formula(token, stream.argument())
            case r"\begin" | r"\end":
                return self._environment(token, stream)
            case r"\sref":
                return self._link(*self._reference(token, stream))
            case r"\cite" | r"\citep" | r"\citet":
                detail = source_of(stream.option() or []).replace("~", " ")
                return escape(f"[{stream.name()}{detail and ', ' + detail}]")
            case r"\item":
                return f"{_BREAK}{escape(source_of(stream.option() or []) or '•')} "
            case r"\label":
                # The steps cite a part of a theorem by its label, so the statement shows that.
                label = stream.name()
                return self._label(label) + " " if label in self._paper.parts else ""
            case r"\color" | r"\textcolor" | r"\vspace" | r"\hspace":
                stream.accept("*")
                stream.argument()
                return ""
        if text in LABEL_REFERENCES:
            stream.accept("*")
            return ", ".join(map(self._label, items(stream.argument())))
        if text in _FIXED:
            return _FIXED[text]
        if token.is_command:
            return self._symbol(token, stream)
        while text + token.text in _LIGATURES and _follows(stream, token.text):
            text += token.text
        return escape(_LIGATURES.get(text, text))

    def _symbol(self, token: Token, stream: Stream) -> str:
        """Typeset an accent or a symbol. Show any other command, with its arguments, as source."""
        command = token.text
        if _ACCENT.fullmatch(command):
            return escape(_to_text(f"{command}{{{stream.name()[:2]}}}"))
        symbol = getattr(_symbols.get_macro_spec(command[1:]), "simplify_repl", None)
        if isinstance(symbol, str) and symbol and "%" not in symbol:
            if command[-1].isalpha():
                _follows(stream, " ")
            return escape(symbol)
        self.unknown.setdefault(command, token.place)
        while stream.ahead(1) == "{":
            command += "{" + source_of(self._resolved(stream.argument())) + "}"
        return _as_source(command)

    def _environment(self, token: Token, stream: Stream) -> str:
        name = stream.name()
        if name in _PLAIN_ENVIRONMENTS:
            stream.option()
            return _BREAK
        display = _DISPLAYS.get(name.removesuffix("*"))
        if display is None or token.text == r"\end":
            self.unknown.setdefault(rf"\begin{{{name}}}", token.place)
            return _as_source(f"{token.text}{{{name}}}")
        formula = stream.until_text(rf"\end{{{name}}}", token)
        begin, end = (tokens_at(token, f"{side}{{{display}*}}") for side in (r"\begin", r"\end"))
        return self._formula(token, begin + formula + end, display=True)

    def _formula(self, opener: Token, tokens: list[Token], display: bool = False) -> str:
        self.formulas += 1
        latex = source_of(self._resolved(tokens))
        if mathml := to_mathml(latex, display):
            return mathml
        # References and labels are not in `latex`, so they cannot be what failed.
        unknown = [t for t in tokens if t.is_command and t.text in latex and is_unknown(t.text)]
        for token in unknown:
            self.unknown.setdefault(token.text, token.place)
        if not unknown:
            self._unset.append(opener.place)
        return _as_source(f"${latex}$")

    def _resolved(self, tokens: list[Token]) -> Iterator[Token]:
        """Replace each reference by its text, since a formula cannot hold a link."""
        stream = Stream(tokens)
        for token in stream:
            if token.text == r"\sref":
                yield token._replace(text=rf"\text{{{self._reference(token, stream)[0]}}}")
            elif token.text in LABEL_REFERENCES:
                label = re.sub(r"[^a-zA-Z0-9:.]", "-", stream.name())
                yield token._replace(text=rf"\text{{({label})}}")
            elif token.text == r"\label":
                stream.argument()
            elif token.text not in (r"\nonumber", r"\notag"):
                yield token

    def _reference(self, token: Token, stream: Stream) -> tuple[str, str | None]:
        r"""Read a \sref, and return how it is printed and the step that it leads to."""
        level, number = read_numbers(token, stream)
        found = next(self._references, None)
        return f"⟨{level}⟩{number}", found.target if found and not found.problem else None

    def _label(self, label: str) -> str:
        target = self._paper.parts.get(label, label)
        return f'<span class="label">{self._link(label, target)}</span>'

    def _link(self, text: str, target: str | None) -> str:
        anchor = target and self._anchor(target)
        return f'<a href="#{escape(anchor)}">{escape(text)}</a>' if anchor else escape(text)


def _as_source(latex: str) -> str:
    return f'<code class="unknown" title="Shown as source">{escape(latex)}</code>'


def _follows(stream: Stream, text: str) -> bool:
    """Read the very next token if it is `text`."""
    return any(token.text == text and stream.take() for token in stream.upcoming(1))
