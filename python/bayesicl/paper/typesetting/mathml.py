"""Turns formulas into MathML, which browsers show with no script and no download."""

import re
from functools import cache
from xml.etree.ElementTree import ParseError

from math_core import LatexError, LatexToMathML

from bayesicl.paper.typesetting.linebreaks import breakable

# An appendix without its preamble still uses the paper's macros.
_PAPER_MACROS = {
    "Bayes": r"\mathrm{Bayes}",
    "Bern": r"\mathrm{Bern}",
    "cD": r"\mathcal{D}",
    "Gibbs": r"\mathrm{Gibbs}",
    "Hb": r"H",
    "KL": r"\mathrm{KL}",
    "poly": r"\operatorname{poly}",
    "VS": r"\mathrm{VS}",
}
# Common commands that math-core lacks, in terms of those that it has.
_SYNONYMS = {
    **dict.fromkeys(["hbox", "mbox", "textnormal", "textup"], r"\text{#1}"),
    **dict.fromkeys(["ensuremath", "mathnormal", "smash"], "#1"),
    **dict.fromkeys(["mathbbm", "mathds"], r"\mathbb{#1}"),
    "nicefrac": "{#1}/{#2}",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
}
_RESPELLINGS = [
    (re.compile(r"\\operatorname\*?(?=\{\\[a-z])"), r"\\mathop"),
    (re.compile(r"(?<=\})\s*\\nolimits"), ""),
    # A formula inside \text ends the text, which begins anew after it.
    (re.compile(r"(?<!\\)\$(.*?)\$"), r"}\1\\text{"),
]

_converter = LatexToMathML(
    macros=_PAPER_MACROS | _SYNONYMS, fancy_error=False, allow_unreliable_rendering=True
)

_PUNCTUATED = re.compile(r"\(?<math>(?:(?!</math>).)*</math>(?:[.,;:)]+|-\w+)")


@cache
def to_mathml(latex: str, display: bool = False) -> str | None:
    r"""The formula as HTML, or None if it is malformed or has an unknown command.

    A long formula comes in pieces, between which a line may end.

    >>> to_mathml("a<b")
    '<math><mi>a</mi><mo>&lt;</mo><mi>b</mi></math>'
    """
    for pattern, replacement in _RESPELLINGS:
        latex = pattern.sub(replacement, latex)
    try:
        mathml = breakable(_converter.convert_with_local_state(latex, displaystyle=display))
    except (LatexError, ParseError, RecursionError):
        return None
    return f'<span class="display">{mathml}</span>' if display else mathml


def bind_punctuation(html: str) -> str:
    """Keep each formula on one line with the punctuation that touches it.

    >>> bind_punctuation("<math>a</math> and <math>b</math>.")
    '<math>a</math> and <span class="unbroken"><math>b</math>.</span>'
    """
    return _PUNCTUATED.sub(r'<span class="unbroken">\g<0></span>', html)


@cache
def is_unknown(command: str) -> bool:
    r"""Whether we cannot typeset this command of a formula.

    >>> is_unknown(r"\mine"), is_unknown(r"\frac"), is_unknown(r"\KL")
    (True, False, False)
    """
    try:
        _converter.convert_with_local_state(command, displaystyle=False)
    except LatexError as error:
        return "Unknown command" in str(error)
    return False
