"""The two languages of the report. The LaTeX defines no command and needs no package."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from pylatexenc.latexencode import unicode_to_latex


class Row(NamedTuple):
    """A line of the table of steps, in markup but for its `id`."""

    id: str
    number: str
    status: str
    theorem: str


class Markup(Protocol):
    """Each method but `prose`, `code` and `label` takes text that is marked up already."""

    def prose(self, text: str) -> str:
        """The ledger's text, in which $…$ is a formula."""

    def code(self, name: str) -> str:
        """A name in Lean."""

    def label(self, noun: str, label: str) -> str:
        """A reference to the paper, such as "Theorem 3"."""

    def quoted(self, text: str) -> str:
        """The text in quotation marks."""

    def paragraph(self, text: str) -> str:
        """Running text."""

    def heading(self, title: str, level: int) -> str:
        """A heading of level 1 or 2."""

    def bullets(self, entries: Sequence[str]) -> str:
        """A list."""

    def table(self, title: str, rows: Sequence[Row]) -> str:
        """The steps of one result."""


_COLUMNS = ("Step", "Status", "Theorem in Lean")


class Latex:
    """Markup for pdfTeX, in one column or two."""

    def prose(self, text: str) -> str:
        pieces = re.split(r"(\$[^$]+\$)", text)
        pieces[::2] = ['"'.join(map(_escaped, piece.split('"'))) for piece in pieces[::2]]
        return re.sub(r'"([^"]*)"', lambda quote: self.quoted(quote[1]), "".join(pieces))

    def code(self, name: str) -> str:
        # A name in Lean may be longer than a line.
        words = r"\_\allowbreak ".join(map(_escaped, name.split("_")))
        return rf"\texttt{{{words}}}"

    def label(self, noun: str, label: str) -> str:
        return rf"{noun}~\ref{{{label}}}"

    def quoted(self, text: str) -> str:
        return f"``{text}''"

    def paragraph(self, text: str) -> str:
        return f"\\begin{{sloppypar}}\n{text}\n\\end{{sloppypar}}"

    def heading(self, title: str, level: int) -> str:
        return rf"\{'sub' * (level - 1)}section*{{{title}}}"

    def bullets(self, entries: Sequence[str]) -> str:
        items = [rf"\item {entry}" for entry in entries]
        return "\n".join([r"\begin{itemize}\sloppy", *items, r"\end{itemize}"])

    def table(self, title: str, rows: Sequence[Row]) -> str:
        columns = "".join(f"p{{{share}\\linewidth}}" for share in (0.08, 0.31, 0.49))
        lines = [
            rf"{row.number} & \raggedright {row.status} & \raggedright {row.theorem}"
            rf"\tabularnewline % {row.id}"
            for row in rows
        ]
        return "\n".join(
            [
                r"\begin{center}\small",
                rf"\begin{{tabular}}{{@{{}}{columns}@{{}}}}",
                rf"\multicolumn{{3}}{{@{{}}l}}{{\textbf{{{title}}}}}\\[2pt]",
                rf"\hline {' & '.join(_COLUMNS)}\\ \hline",
                *lines,
                r"\hline\end{tabular}\end{center}",
            ]
        )


def _escaped(text: str) -> str:
    return str(unicode_to_latex(text, unknown_char_warning=False))


class Markdown:
    """Markup for GitHub and OpenReview, with formulas between dollar signs."""

    def prose(self, text: str) -> str:
        return text

    def code(self, name: str) -> str:
        return f"`{name.replace('`', '')}`"

    def label(self, noun: str, label: str) -> str:
        return f"{noun} {self.code(label)}"

    def quoted(self, text: str) -> str:
        return f"“{text}”"

    def paragraph(self, text: str) -> str:
        return text

    def heading(self, title: str, level: int) -> str:
        return f"{'#' * (level + 1)} {title}"

    def bullets(self, entries: Sequence[str]) -> str:
        return "\n".join(f"- {entry}" for entry in entries)

    def table(self, title: str, rows: Sequence[Row]) -> str:
        cells = [_COLUMNS, ("---",) * 3, *((self.code(r.id), r.status, r.theorem) for r in rows)]
        lines = [" | ".join(cell.replace("|", r"\|") for cell in line) for line in cells]
        return "\n".join([f"**{title}**", "", *(f"| {line} |" for line in lines)])
