"""What the ledger says of theorems whose hypotheses and proofs the test has chosen."""

import pytest

from bayesicl.lean.ledger import read_ledger

DEFINITIONS = r"""
open Bayesicl
def Wrapped : Prop := ∃ counter sampler T, FactVS ℝ counter sampler T
structure Bundle : Prop where
  noiseless : Wrapped
  noisy : ∃ profiler T, FactProfile ℝ profiler T
structure Package where
  sampler : Program (.context ⨯ .nat) .nat
  T : Time
  works : FactExpMech ℝ sampler T
class Granted : Prop where
  fact : Wrapped
def Part : Prop := Wrapped → 1 = 1
def Conjecture (n : Nat) : Prop := n * n < n
structure Magic where
  n : Nat
  small : n < 0
structure Box where
  content : Magic
def Hides (n : Nat) : Prop := Conjecture n → n = n
structure Parts (n : Nat) : Prop where
  only : Conjecture n → n = n
"""

# Each statement with its proof, and what it assumes.
ASSUMES = {
    "(n : Nat) (_ : 0 < n) : n = n := rfl": (),
    "(η : ℝ) (_ : IsNoiseRate η) : η = η := rfl": (),
    ": ¬Conjecture 0 := by simp [Conjecture]": (),
    "(p T) (_ : FactProfile ℝ p T) : 1 = 1 := rfl": ("fact:profile",),
    "(_ : Wrapped) : 1 = 1 := rfl": ("fact:vs",),
    "(_ : Bundle) : 1 = 1 := rfl": ("fact:vs", "fact:profile"),
    "(_ : Package) : 1 = 1 := rfl": ("fact:expmech",),
    "[Granted] : 1 = 1 := rfl": ("fact:vs",),
    ": Part := fun _ => rfl": ("fact:vs",),
    "(n) (_ : Conjecture n) : n = n := rfl": ("Conjecture",),
    "(_ : Box) : 1 = 1 := rfl": ("Magic",),
    "(n) : 1 = 1 ∧ Hides n := ⟨rfl, fun _ => rfl⟩": ("Conjecture",),
    ": ∃ n, Parts n := ⟨0, ⟨fun _ => rfl⟩⟩": ("Conjecture",),
    "(p T) (_ : IsProfiler p T) : 1 = 1 := rfl": ("Bayesicl.IsProfiler",),
    "(_ : 2 < 1) : 1 = 1 := rfl": ("2 < 1",),
    "{K} [OrderedField K] (_ : (1 : K) < 0) : 1 = 1 := rfl": ("1 < 0",),
    "(n : Nat) (same : n < 0) : n < 0 := same": ("n < 0",),
}

CHAIN = r"""
/-- Twice `n`. -/
@[simp] def double (n : Nat) := n + n
structure Pair where
  left : Nat
  right : Nat := double left
def Pair.total : Pair → Nat
  | ⟨a, b⟩ => double a + b
@[step "beyond/gibbs" 90] theorem bottom (n) : double n = 2 * n := by grind [double]
@[step "beyond/gibbs" 90 10] theorem middle : double 1 = 2 * 1 ∧ True := ⟨bottom 1, trivial⟩
private theorem helper : double 1 = 2 * 1 := middle.1
/-- The claim. -/
@[step "beyond/gibbs" 90 2]
theorem top (p : Pair) (_ : 0 < p.left) : p.total = p.total ∧ double 1 = 2 * 1 :=
  ⟨rfl, helper⟩
side_condition "beyond/gibbs/90.2" "Needs $\\ell > 0$." witness bottom
"""


@pytest.fixture(scope="module")
def planted(copy_library):
    project = copy_library()
    theorems = [
        f'@[step "beyond/bayes" 90 {number}] theorem claim{number} {statement}'
        for number, statement in enumerate(ASSUMES)
    ]
    imports = "Bayesicl.Theorems import Bayesicl.Spec.Programs.Facts"
    project.plant("\n".join([DEFINITIONS, *theorems, CHAIN]), imports)
    return read_ledger(project)


@pytest.fixture(scope="module")
def entries(planted):
    return {step.declaration: step for extra in planted.extras for step in extra.steps}


@pytest.mark.parametrize(("number", "assumes"), list(enumerate(ASSUMES.values())))
def test_what_a_statement_assumes(entries, number, assumes):
    entry = entries[f"claim{number}"]
    assert (entry.assumes, entry.status) == (assumes, "conditional" if assumes else "proved")


def test_uses_follows_untagged_lemmas_and_stops_at_steps(entries):
    assert entries["top"].uses == ("beyond/gibbs/90.10",)
    assert entries["middle"].uses == ("beyond/gibbs/90",)
    assert entries["bottom"].uses == ()


def test_steps_are_ordered_by_number(planted):
    assert [step.declaration for step in planted.extras[1].steps[-3:]] == [
        "bottom",
        "top",
        "middle",
    ]


def test_an_entry_holds_its_theorem_as_written_and_as_compiled(entries):
    top = entries["top"]
    assert top.doc == "The claim."
    assert top.source.startswith("theorem top (p : Pair)") and top.source.endswith("= 2 * 1")
    assert top.proof == "  ⟨rfl, helper⟩"
    assert top.statement == "∀ (p : Pair), 0 < p.left → p.total = p.total ∧ double 1 = 2 * 1"
    assert top.hypotheses == ("0 < p.left",)
    assert top.mentions == ("Pair", "Pair.total", "double")
    assert [(c.text, c.witness) for c in top.side_conditions] == [(r"Needs $\ell > 0$.", "bottom")]


def test_definitions_are_listed_as_written(planted):
    definitions = {definition.name: definition for definition in planted.definitions}
    assert definitions["double"].source == "def double (n : Nat) := n + n"
    assert definitions["double"].doc == "Twice `n`."
    assert set(definitions["Pair.total"].mentions) == {"Pair", "double"}
    assert "Pair.left" not in definitions
