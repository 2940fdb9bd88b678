"""The author's text as HTML. Every character of it is escaped, or has passed through MathML."""

import re
from collections.abc import Callable, Iterator
from html import escape

from pylatexenc.latex2text import LatexNodes2Text, get_default_latex_context_db

from bayesicl.errors import InvalidInput
from bayesicl.paper.latex.paper import Paper
from bayesicl.paper.latex.passages import Statement, Step
from bayesicl.paper.latex.reader.commands import LABEL_REFERENCES
from bayesicl.paper.latex.reader.stream import Stream
from bayesicl.paper.latex.reader.tokens import PARAGRAPH, Token, source_of
from bayesicl.paper.latex.references import Reference
from bayesicl.paper.latex.tree import read_numbers
from bayesicl.paper.typesetting.mathml import bind_punctuation, to_mathml, unknown_commands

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
_ACCENTS = frozenset("\\" + accent for accent in "'`^\"~=.cvuHkr")
_CITATIONS = frozenset({r"\cite", r"\citep", r"\citet"})
_IGNORED_WITH_ARGUMENT = frozenset({r"\color", r"\textcolor", r"\vspace", r"\hspace"})
_PLAIN_ENVIRONMENTS = frozenset({"itemize", "enumerate", "description", "center", "quote", "proof"})
# Equation numbers are left out: ours would not be the paper's.
_DISPLAYS = {"equation": "equation", "displaymath": "equation", "eqnarray": "align"} | {
    name: name for name in ("align", "gather", "multline")
}

_symbols = get_default_latex_context_db()
_to_text = LatexNodes2Text(_symbols).latex_to_text


class Typesetter:
    """Sets passages of `paper`. `anchor` gives the HTML id of a step or a label, if it has one."""

    def __init__(self, paper: Paper, anchor: Callable[[str], str | None]) -> None:
        self._paper, self._anchor = paper, anchor
        self._references: Iterator[Reference] = iter(())
        self.formulas = 0
        # Where each unknown macro or environment first stands.
        self.unknown: dict[str, str] = {}
        # Where a formula stands that could not be typeset.
        self._unset: list[str] = []

    def step(self, step: Step) -> tuple[str, str]:
        """The claim and the proof. Raises InvalidInput for a formula that is never closed."""
        self._references = iter(self._paper.references[step.id])
        return self._html(step.claim.tokens), self._html(step.proof.tokens)

    def statement(self, statement: Statement) -> tuple[str, str]:
        """The title and the body; as source, if they are written in a way that we cannot read."""
        self._references = iter(())
        try:
            return self._html(statement.title), self._html(statement.body)
        except InvalidInput:
            self._unset.append(statement.opener.place)
            return "", self._source(source_of(statement.body))

    def warnings(self) -> list[str]:
        """One line for each thing that is shown as source."""
        return [f"{place}: unknown macro {name}" for name, place in self.unknown.items()] + [
            f"{place}: this formula could not be typeset" for place in self._unset
        ]

    def _html(self, tokens: list[Token]) -> str:
        stream = Stream(tokens)
        pieces: list[str] = []
        # For each open group, how many spans end with it.
        spans = [0]
        for token in stream:
            if token.text == "{":
                spans.append(0)
            elif token.text == "}":
                pieces.append("</span>" * spans.pop() if len(spans) > 1 else "")
            elif token.text in _STYLES:
                if stream.accept("{"):
                    spans.append(0)
                spans[-1] += 1
                pieces.append(f'<span class="{_STYLES[token.text]}">')
            else:
                pieces.append(self._piece(token, stream))
        while pieces and pieces[-1] in (" ", "", _BREAK):
            pieces.pop()
        html = "".join(pieces).strip().removeprefix(_BREAK)
        return bind_punctuation(html) + "</span>" * sum(spans)

    def _piece(self, token: Token, stream: Stream) -> str:
        if token.verbatim is not None:
            return f'<code class="verbatim">{escape(token.verbatim.strip())}</code>'
        if token.text in _FIXED:
            return _FIXED[token.text]
        if token.text == "$":
            display = _follows(stream, "$")
            formula = stream.until("$", token)
            return self._formula(token, formula, display and _follows(stream, "$"))
        if token.is_command:
            return self._command(token, stream)
        text = token.text
        while text + token.text in _LIGATURES and _follows(stream, token.text):
            text += token.text
        return escape(_LIGATURES.get(text, text))

    def _command(self, token: Token, stream: Stream) -> str:
        name = token.text
        if name in (r"\(", r"\["):
            closer = r"\)" if name == r"\(" else r"\]"
            return self._formula(token, stream.until(closer, token), display=name == r"\[")
        if name == r"\ensuremath":
            return self._formula(token, stream.argument(), display=False)
        if name in (r"\begin", r"\end"):
            return self._environment(token, stream)
        if name == r"\sref":
            reference = self._reference(token, stream)
            return self._link(reference.written, None if reference.problem else reference.target)
        if name in LABEL_REFERENCES:
            stream.accept("*")
            return ", ".join(self._label(label.strip()) for label in stream.name().split(","))
        if name in _CITATIONS:
            detail = source_of(stream.option() or []).replace("~", " ")
            return escape(f"[{', '.join(filter(None, [stream.name(), detail]))}]")
        if name == r"\item":
            return f"{_BREAK}{escape(source_of(stream.option() or []) or '•')} "
        if name == r"\label":
            # The steps cite a part of a theorem by its label, so the statement shows that.
            label = stream.name()
            return f"{self._label(label)} " if label in self._paper.parts else ""
        if name in _IGNORED_WITH_ARGUMENT:
            stream.accept("*")
            stream.argument()
            return ""
        if name in _ACCENTS:
            return escape(_to_text(f"{name}{{{stream.name()[:2]}}}"))
        return self._symbol(token, stream)

    def _symbol(self, token: Token, stream: Stream) -> str:
        symbol = getattr(_symbols.get_macro_spec(token.text[1:]), "simplify_repl", None)
        if isinstance(symbol, str) and symbol and "%" not in symbol:
            if token.text[-1].isalpha():
                _follows(stream, " ")
            return escape(symbol)
        source = [token]
        while _follows(stream, "{"):
            group = stream.until("}", token._replace(text="{"))
            source += [token._replace(text="{"), *group, token._replace(text="}")]
        self.unknown.setdefault(token.text, token.place)
        return self._source(source_of(self._resolved(source)))

    def _environment(self, token: Token, stream: Stream) -> str:
        name = stream.name()
        if name in _PLAIN_ENVIRONMENTS:
            stream.option()
            return _BREAK
        display = _DISPLAYS.get(name.removesuffix("*"))
        if display is None or token.text == r"\end":
            self.unknown.setdefault(rf"\begin{{{name}}}", token.place)
            return self._source(f"{token.text}{{{name}}}")
        formula = stream.until(r"\end", token)
        while (ended := stream.name()) != name:
            formula.append(token._replace(text=rf"\end{{{ended}}}"))
            formula += stream.until(r"\end", token)
        ends = [token._replace(text=f"{end}{{{display}*}}") for end in (r"\begin", r"\end")]
        return self._formula(token, [ends[0], *formula, ends[1]], display=True)

    def _formula(self, opener: Token, tokens: list[Token], display: bool) -> str:
        self.formulas += 1
        latex = source_of(self._resolved(tokens))
        mathml = to_mathml(latex, display)
        if mathml is not None:
            return mathml
        unknown = unknown_commands(latex)
        for name in unknown:
            place = next((token.place for token in tokens if token.text == name), opener.place)
            self.unknown.setdefault(name, place)
        if not unknown:
            self._unset.append(opener.place)
        return self._source(f"${latex}$")

    def _resolved(self, tokens: list[Token]) -> Iterator[Token]:
        """`tokens` with their references spelled out, for where a link cannot stand."""
        stream = Stream(tokens)
        for token in stream:
            if token.text == r"\sref":
                yield token._replace(text=rf"\text{{{self._reference(token, stream).written}}}")
            elif token.text in LABEL_REFERENCES:
                label = re.sub(r"[^a-zA-Z0-9:.]", "-", stream.name())
                yield token._replace(text=rf"\text{{({label})}}")
            elif token.text == r"\label":
                stream.argument()
            elif token.text not in (r"\nonumber", r"\notag"):
                yield token

    def _reference(self, token: Token, stream: Stream) -> Reference:
        return next(self._references, Reference(token, "", *read_numbers(token, stream), -1))

    def _label(self, label: str) -> str:
        target = self._paper.parts.get(label, label)
        return f'<span class="label">{self._link(label, target)}</span>'

    def _link(self, text: str, target: str | None) -> str:
        anchor = target and self._anchor(target)
        return f'<a href="#{escape(anchor)}">{escape(text)}</a>' if anchor else escape(text)

    def _source(self, latex: str) -> str:
        return f'<code class="unknown" title="Shown as source">{escape(latex)}</code>'


def _follows(stream: Stream, text: str) -> bool:
    """Read the very next token if it is `text`."""
    found = [token.text for token in stream.upcoming(1)] == [text]
    if found:
        stream.take()
    return found
