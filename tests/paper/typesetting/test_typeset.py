"""The author's text as HTML."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayesicl.errors import BayesiclError
from bayesicl.paper.latex.paper import Paper
from bayesicl.paper.typesetting.typeset import Typesetter


@pytest.fixture
def html(write):
    """The HTML of a step that claims the given text, and the typesetter that made it."""

    def set_claim(text):
        steps = f"\\begin{{steps}}\n\\step{{1}}{{1}} {text}\n\\end{{steps}}"
        proof = f"\\begin{{proof}}[Proof of \\cref{{thm:a}}]\n{steps}\n\\end{{proof}}\n"
        paper = Paper(write(proof), ["thm:a/1", "lem:b/1"])
        setter = Typesetter(paper, lambda name: name)
        return [setter.step(step)[0] for step in paper.steps.values()][0], setter

    return set_claim


def test_prose_is_typeset(html):
    text, _ = html(r"\emph{G\"odel} {\bf a}--b ``c''~\cite[p.~3]{K} 5\% \S 2")
    assert text == (
        '<span class="italic">Gödel</span> <span class="bold"> a</span>–b “c”\xa0[K, p. 3] 5% § 2'
    )


def test_every_kind_of_formula_is_typeset(html):
    text, result = html(
        r"$a$$b$ \(c\) \[d\] $$e$$ \ensuremath{f} $\text{if $g$}$"
        r"\begin{align}h &= \begin{cases}1\end{cases}\label{x}\\ i \nonumber\end{align}"
    )
    assert (result.formulas, result.warnings()) == (8, [])
    assert text.count('class="display"') == 3


@pytest.mark.parametrize(
    "formula",
    [
        r"\operatorname{\mathsf{VS}}(S)",
        r"\mathop{\mathrm{B}}\nolimits(a)",
        r"\textnormal{\textsc{Gibbs}}",
        r"\sum_{\substack{a\\b}} \mathbbm{1} \nicefrac12",
    ],
)
def test_usual_idioms_of_a_preamble_are_typeset(html, formula):
    assert html(f"${formula}$")[1].warnings() == []


def test_an_unknown_macro_is_named_and_shown_as_source(html):
    text, result = html("\\mine{a} and\n$\\yours + \\theirs$ and $x^^2$")
    assert result.warnings() == [
        r"paper.tex, line 3: unknown macro \mine",
        r"paper.tex, line 4: unknown macro \yours",
        r"paper.tex, line 4: unknown macro \theirs",
        "paper.tex, line 4: this formula could not be typeset",
    ]
    sources = re.findall("<code[^>]*>(.*?)</code>", text)
    assert sources == [r"\mine{a}", r"$\yours + \theirs$", "$x^^2$"]


@pytest.mark.parametrize(
    "context",
    ["@", "$@$", r"$\text{@}$", r"\ref{@}", r"\cite{@}", r"\verb|@|", r"\x{@}", r"\item[@]"],
)
def test_markup_stays_text(html, context):
    text, _ = html(context.replace("@", '<img src="x">'))
    assert "<img" not in text
    assert "&lt;" in text


PIECES = [
    *"{}[]$#%&~ \na1\0",
    *(r"\step{1}{2}", r"\sref{1}{1}", r"\sref", r"\pf", r"\begin{steps}", r"\end{steps}", r"\x"),
    *(r"\begin", r"\end", r"\begin{align}", r"\end{align}", r"\def", r"\let", r"\newcommand"),
    *(r"\iffalse", r"\else", r"\fi", r"\input", r"\ref", r"\emph", r"\'", r"\verb", r"\[", "\\"),
    *(r"\label", r"\cite", r"\item", r"\ensuremath"),
    *(r"\if", r"\ifx", r"\ifnum", r"\ifcase", r"\or", r"\unless", r"\csname", r"\endcsname", "="),
    *(r"\IfFileExists", r"\ifthenelse", r"\newif", r"\import", r"\usepackage", r"\foreach"),
    *(r"\newenvironment", r"\NewEnviron{e}", r"\begin{e}", r"\end{e}", r"\newtheorem", r"\edef"),
]


@pytest.mark.slow
def test_no_input_gives_a_traceback(html):
    @settings(max_examples=500, derandomize=True)
    @given(st.lists(st.sampled_from(PIECES), max_size=10))
    def check(pieces):
        try:
            text, _ = html("".join(pieces))
        except BayesiclError as error:
            assert "line" in str(error)
        else:
            assert text.count("<span") == text.count("</span>")

    check()
