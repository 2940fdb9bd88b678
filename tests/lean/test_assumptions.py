"""What the ledger takes a claim to assume, for claims that the test has chosen."""

import json

import pytest

DEFINITIONS = r"""
open Bayesicl
@[instance] axiom logarithm : Logarithm Rat
def Wrapped : Prop := ∃ counter sampler T, FactVS Rat counter sampler T
structure Bundle : Prop where
  noiseless : Wrapped
  noisy : ∃ profiler T, FactProfile Rat profiler T
structure Package where
  sampler : Program (.context ⨯ .nat) .nat
  T : Time
  works : FactExpMech Rat sampler T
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

# Each claim, with what it assumes.
ASSUMES = {
    "∀ n : Nat, 0 < n → n = n": [],
    "∀ η : Rat, IsNoiseRate η → η = η": [],
    "¬Conjecture 0": [],
    "∀ p T, FactProfile Rat p T → 1 = 1": ["fact:profile"],
    "Wrapped → 1 = 1": ["fact:vs"],
    "Bundle → 1 = 1": ["fact:vs", "fact:profile"],
    "Package → 1 = 1": ["fact:expmech"],
    "∀ [Granted], 1 = 1": ["fact:vs"],
    "Part": ["fact:vs"],
    "∀ p T, IsVersionCounter p T → 1 = 1": [],
    "∀ p T, IsVersionCounter p T → IsNoiselessTime Rat T → 1 = 1": ["fact:vs"],
    "∀ p T, IsVersionSampler Rat p T ∧ IsNoiselessTime Rat T → 1 = 1": ["fact:vs"],
    "∀ n, Conjecture n → n = n": ["Conjecture"],
    "Box → 1 = 1": ["Magic"],
    "∀ n, 1 = 1 ∧ Hides n": ["Conjecture"],
    "∃ n, Parts n": ["Conjecture"],
    "2 < 1 → 1 = 1": ["2 < 1"],
    "∀ {K} [OrderedField K], (1 : K) < 0 → 1 = 1": ["1 < 0"],
    "∀ n : Nat, n < 0 → n < 0": ["n < 0"],
}

GIVEN_A_PROFILE = "∀ K [OrderedField K] [Logarithm K] p T, FactProfile K p T → "
# Each claim, with the fact that it derives.
DERIVES = {
    GIVEN_A_PROFILE + "∃ q U, FactExpMech K q U": "fact:expmech",
    GIVEN_A_PROFILE + "T 0 0 0 < 0 → ∃ q U, FactExpMech K q U": None,
    GIVEN_A_PROFILE + "∀ _ : Empty, ∃ q U, FactExpMech K q U": None,
    GIVEN_A_PROFILE + "∃ q U, FactExpMech K q U ∨ True": None,
    GIVEN_A_PROFILE + "∃ q U, FactExpMech Rat q U": None,
    "∀ K [OrderedField K] [Logarithm K] p, FactProfile K p (fun _ _ _ => 0) → "
    "∃ q U, FactExpMech K q U": None,
}

SCRIPT = """
import Bayesicl.Claims.Catalogue
import Bayesicl.Ledger.Assumptions
import Bayesicl.Spec.Planted
open Lean Bayesicl.Ledger
run_meta for number in List.range {count} do
  let found ← premisesOf Bayesicl.Claims.catalogue
    (← getConstInfo (.mkSimple s!"claim{{number}}")).value!
  IO.println (toJson (found.assumes, found.derives)).compress
"""


@pytest.fixture(scope="module")
def premises(copy_library):
    project, claims = copy_library(), [*ASSUMES, *DERIVES]
    stated = [f"def claim{number} : Prop := {claim}" for number, claim in enumerate(claims)]
    imports = "Bayesicl.Spec.Episode import Bayesicl.Spec.Programs.Facts"
    project.plant("\n".join([DEFINITIONS, *stated]), imports, "Spec.Planted")
    project.build("Bayesicl.Spec.Planted")
    (project.root / "Script.lean").write_text(SCRIPT.format(count=len(claims)), encoding="utf-8")
    printed = project.lake("env", "lean", "Script.lean").splitlines()
    return dict(zip(claims, map(json.loads, printed), strict=True))


@pytest.mark.parametrize("claim", ASSUMES)
def test_what_a_claim_assumes(premises, claim):
    assert premises[claim] == [ASSUMES[claim], None]


@pytest.mark.parametrize("claim", DERIVES)
def test_a_fact_is_derived_only_in_full_and_from_other_facts_alone(premises, claim):
    assumes, derives = premises[claim]
    assert derives == DERIVES[claim]
    assert ("fact:expmech" in assumes) == (derives is None)
