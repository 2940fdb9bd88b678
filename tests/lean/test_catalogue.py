"""Wrong catalogues, each of which the audit must reject by name. One run of Lean tries them all."""

import json

import pytest

FACTS = "[``FactVS, ``FactProfile, ``FactExpMech]"
RELABEL = "citedFacts := c.citedFacts.map fun f => {{ f with label := {} }}"
PROVE = 'provedFacts := {{ label := "{}", name := ``{} }} :: c.provedFacts'
WITNESS = "sideConditions := c.sideConditions.map fun s => {{ s with witness := {} }}"
NO_INSTANCE = "is listed in the setting, but no claim gives an instance of it"

# Each change to the catalogue `c`, with faults that it must cause.
CHANGES = {
    f"citedFacts := c.citedFacts.drop 3, setting := c.setting ++ {FACTS}": [
        f"Bayesicl.{fact} {NO_INSTANCE}" for fact in ("FactVS", "FactProfile", "FactExpMech")
    ],
    "citedFacts := [], setting := ``CountingTheorem :: ``NoiselessPart :: c.setting": [
        f"Bayesicl.CountingTheorem {NO_INSTANCE}",
        f"Bayesicl.NoiselessPart {NO_INSTANCE}",
    ],
    RELABEL.format('f.label.replace "fact:profile" "fact:vs"'): ["fact:vs stands twice"],
    RELABEL.format('f.label.replace "thm:counting" "thm:risk"'): ["thm:risk stands twice"],
    RELABEL.format('f.label ++ "2"'): ["Bayesicl.FactVS is listed as fact:vs2, but"],
    PROVE.format("fact:profile", "Risk.HalvingBound"): ["fact:profile stands twice"],
    PROVE.format("fact:new", "Risk.HalvingBound"): ["HalvingBound is listed as fact:new, but"],
    PROVE.format("fact:vs", "FactVS") + ", citedFacts := c.citedFacts.drop 1": [
        "fact:vs is listed as proved, but Bayesicl.FactVS is no unconditional claim"
    ],
    "extras := c.extras ++ c.extras.take 1": ["beyond/bayes stands twice"],
    "results := c.results.map fun (result, steps) => (result, steps ++ steps.take 1)": [
        "thm:risk/1 stands twice"
    ],
    'results := c.results.map fun (result, steps) => (result, "9" :: steps.erase "3.6")': [
        "no claim states thm:risk/9",
        "a claim states the unknown step thm:bayesalg/3.6",
    ],
    'sideConditions := c.sideConditions.filter (·.steps != ["thm:bayesalg/3.6"])': [
        "no side condition names the witness Bayesicl.Claims.Witnesses.ExponentBound"
    ],
    'sideConditions := c.sideConditions.map fun s => { s with steps := ["thm:risk/9"] }': [
        "a side condition is on the unknown step thm:risk/9"
    ],
    WITNESS.format("none"): ["the correction to thm:bayesalg/3.6 has no witness"],
    WITNESS.format("``trivial"): ["the witness trivial is no unconditional claim"],
    WITNESS.format("``Algorithms.Step2"): ["Algorithms.Step2 is no unconditional claim"],
}

# Each statement, with whether it gives an instance of `IsNoiseRate`.
INSTANCES = {
    "∃ η : Rat, 0 < η ∧ IsNoiseRate η": True,
    "∀ η : Rat, IsNoiseRate η → IsNoiseRate η": False,
    "∀ _ : Empty, ∃ η : Rat, IsNoiseRate η": False,
    "∃ η : Rat, IsNoiseRate η ∨ True": False,
    "∃ η : Rat, ¬IsNoiseRate η": False,
}

OPENING = """
import Bayesicl.Claims
import Bayesicl.Ledger.CatalogueAudit
open Lean Bayesicl Claims Ledger
def c := catalogue
def printFaults (changed : Catalogue) : MetaM Unit := do
  IO.println (toJson (← catalogueFaults changed)).compress
"""


@pytest.fixture(scope="module")
def answers(library, tmp_path_factory):
    lines = [f"run_meta printFaults {{ c with {change} }}" for change in CHANGES]
    for number, statement in enumerate(INSTANCES):
        lines.append(f"def claim{number} : Prop := {statement}")
        found = f"exhibited (← getConstInfo `claim{number}).value!"
        lines.append(f"run_meta do IO.println (({found}).contains ``IsNoiseRate)")
    script = tmp_path_factory.mktemp("catalogues") / "Script.lean"
    script.write_text("\n".join([OPENING, *lines]), encoding="utf-8")
    printed = library.lake("env", "lean", script).splitlines()
    return dict(zip([*CHANGES, *INSTANCES], map(json.loads, printed), strict=True))


@pytest.mark.parametrize("change", CHANGES)
def test_a_wrong_catalogue_is_rejected(answers, change):
    for reason in CHANGES[change]:
        assert reason in "\n".join(answers[change])


@pytest.mark.parametrize("statement", INSTANCES)
def test_a_condition_can_hold_only_if_a_claim_asserts_it_outright(answers, statement):
    assert answers[statement] == INSTANCES[statement]
