"""Cutting statements and proofs out of Lean source."""

import pytest

from bayesicl.lean.source import cut_declaration, split_theorem


@pytest.mark.parametrize(
    ("statement", "separator", "proof"),
    [
        ("theorem t : f (K := Rat) = {a := 1}", " := ", "rfl"),
        ("theorem t (h' : a = 1) :\n    let b := a\n    have c := b\n    c = 1", " := ", "h'"),
        (
            "theorem t : -- not := here\n  /- nor /- := -/ := -/ p",
            " := ",
            "by\n  have := q\n  grind",
        ),
        ("theorem t : \":=(\".front ≠ '('", " :=\n", "  by decide"),
        ("theorem t : (l |>.length) = f <| x", " := ", "rfl"),
        ("theorem t : match n with\n  | 0 => p\n  | _ => q", " := ", "by grind"),
        ("theorem t : ∀ n, p n", "\n", "  | 0 => a\n  | n + 1 => by have := b; grind"),
        ("theorem t : d.IsProbability", " ", "where\n  nonneg := a"),
    ],
)
def test_a_theorem_is_split_where_its_proof_starts(statement, separator, proof):
    assert split_theorem(statement + separator + proof) == (statement, proof)


def test_docstrings_and_attributes_are_cut_off_whatever_they_hold():
    lines = [
        "/-- On $[0, 1)$, a theorem",
        "/- nested -/ -/",
        '@[step "]" 1]',
        "theorem 𝔼 : p := q x",
    ]
    assert cut_declaration(lines, (1, 0, 4, 18)) == "theorem 𝔼 : p := q"
