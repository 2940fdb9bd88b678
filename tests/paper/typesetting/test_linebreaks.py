"""Where long formulas may break."""

import re

import pytest

from bayesicl.paper.typesetting.mathml import to_mathml


def pieces(latex, display=False):
    html = to_mathml(latex, display).replace("\N{FUNCTION APPLICATION}", "")
    return [re.sub("<[^>]*>", "", piece) for piece in re.split("<w?br>", html)]


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        ("a+b=c", ["a+b=c"]),
        ("f(a+b+c)=g(a+b+c)", ["f(a+b+c)=", "g(a+b+c)"]),
        ("abc=-defgh-ijklmnopq", ["abc=−defgh−", "ijklmnopq"]),
        ("f(a+b+c)/g(a+b+c)", ["f(a+b+c)/", "g(a+b+c)"]),
        (r"\Pr[abcdefgh = 1 \mid abcdefgh]", ["Pr[abcdefgh=", "1∣", "abcdefgh]"]),
        ("a^{bcdefghijk}(1-a)^{bcdefghijk}", ["abcdefghijk", "(1−a)bcdefghijk"]),
        ("(abcdef+g)^2(abcdef+g)^2", ["(abcdef+g)2", "(abcdef+g)2"]),
        (r"\left(abcdefghij+abcdefghij\right)", ["(abcdefghij+", "abcdefghij)"]),
        (r"\left(abcdefghij+abcdefghij\right)^2", ["(abcdefghij+", "abcdefghij)2"]),
        (r"\frac{abcdefghij+abcdefghij}{2}", ["abcdefghij+abcdefghij2"]),
    ],
)
def test_a_formula_breaks_at_its_weakest_joints(latex, expected):
    assert pieces(latex) == expected


def test_only_a_wide_alignment_gives_up_its_columns():
    narrow, wide = (rf"\begin{{align*}} a &= {b} \\ &< c \end{{align*}}" for b in ("b", "b+" * 20))
    assert "<mtable" in to_mathml(narrow, display=True)
    assert "<mtable" not in to_mathml(wide, display=True)
    assert "".join(pieces(wide, display=True)) == "a=" + "b+" * 20 + "&lt;c"


@pytest.mark.parametrize("latex", ["", "{}", "{" * 400 + "a+" * 20 + "}" * 400, "\\text{\x01}"])
def test_an_odd_formula_is_typeset_or_refused(latex):
    assert (to_mathml(latex) or "<math").startswith(("<math", "<span"))
