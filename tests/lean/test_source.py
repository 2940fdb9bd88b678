"""Cutting declarations out of Lean source."""

from bayesicl.lean.source import cut_declaration


def test_docstrings_and_attributes_are_cut_off_whatever_they_hold():
    lines = [
        "/-- On $[0, 1)$, a theorem",
        "/- nested -/ -/",
        '@[step "]" 1]',
        "theorem 𝔼 : p := q x",
    ]
    assert cut_declaration(lines, (1, 0, 4, 18)) == "theorem 𝔼 : p := q"
