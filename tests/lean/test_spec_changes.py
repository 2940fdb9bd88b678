"""A wrong definition compiles, and the proofs are what reject it."""

import re

import pytest

pytestmark = pytest.mark.slow

# The file of Spec, the text and its replacement, and a step that must no longer be proved.
CHANGES = {
    "Bayes answers the opposite": (
        "Posterior",
        "decide (1 / 2 ≤ posteriorMean h η S x)",
        "!decide (1 / 2 ≤ posteriorMean h η S x)",
        "lem:bayesrule/2",
    ),
    "the odds of noise are inverted": (
        "Posterior",
        ":= η / (1 - η)",
        ":= (1 - η) / η",
        "lem:bayesrule/1",
    ),
    "Gibbs answers the opposite": ("Posterior", "pure (h v x)", "pure (!h v x)", "thm:risk/6"),
    "the target has no noise": (
        "Episode",
        "target := last.2",
        "target := h w last.1",
        "lem:bayesrule/1",
    ),
    "the context is one example longer": (
        "Episode",
        "(drawExample h D η w) m",
        "(drawExample h D η w) (m + 1)",
        "thm:risk/1",
    ),
    "risk counts right answers": (
        "Episode",
        "answer ≠ e.target",
        "answer = e.target",
        "lem:bayesrule/3",
    ),
    "a noise rate may be one half": ("Episode", "∧ η < 1 / 2", "∧ η ≤ 1 / 2", "lem:bayesrule/2"),
    "mistakes count right answers": (
        "Halving",
        "!= h w (inputs t)",
        "== h w (inputs t)",
        "thm:risk/3",
    ),
}


@pytest.mark.parametrize(("file", "old", "new", "step"), CHANGES.values(), ids=CHANGES)
def test_a_change_to_spec_breaks_a_proof(copy, ledger, file, old, new, step):
    copy.replace(f"Bayesicl/Spec/{file}.lean", old, new)
    copy.build(f"Bayesicl.Spec.{file}")
    [proof] = [entry.file for entry in ledger.steps if entry.id == step]
    folders = set(re.findall(r"^error: Bayesicl/(\w+)/", copy.failure(proof), re.MULTILINE))
    assert folders and folders <= {"Lemmas", "Steps"}
