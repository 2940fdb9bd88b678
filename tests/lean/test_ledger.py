"""The ledger of the real library, and its cache."""

import json
import re
import shutil

import pytest

from bayesicl.errors import CheckFailed
from bayesicl.lean.ledger import CATALOGUE, read_ledger
from bayesicl.lean.project import Project
from bayesicl.lean.replay import Replay
from bayesicl.paper.audit.fingerprints import shipped

COUNTING = ("thm:counting",)
PROFILE = ("fact:profile",)
NOISELESS = ("fact:vs",)
NOISY = ("fact:profile", "fact:expmech")
CONDITIONAL = {
    "thm:bayesalg/2": NOISELESS,
    "thm:bayesalg/2.2": NOISELESS,
    "thm:bayesalg/2.3": NOISELESS,
    "thm:bayesalg/2.5": NOISELESS,
    "thm:bayesalg/3": NOISY,
    "thm:bayesalg/3.4": PROFILE,
    "thm:bayesalg/3.5": NOISY,
    "thm:bayesalg/3.7": NOISY,
    "thm:bayesalg/4": NOISELESS + NOISY,
}


def test_the_steps_are_those_of_the_appendix_in_its_order(ledger):
    assert [step.id for step in ledger.steps] == list(shipped().steps)
    assert len(ledger.steps) == 41


def test_every_step_is_proved_but_for_the_running_times(ledger):
    assert {s.id: s.assumes for s in ledger.steps if s.status != "proved"} == CONDITIONAL
    assert {result.id: result.status for result in ledger.results} == {
        "lem:bayesrule": "proved",
        "thm:bayesalg": "conditional",
        "cor:fromcount": "proved",
        "thm:risk": "proved",
    }


def test_the_extras_assume_just_what_they_derive_a_fact_from(ledger):
    assert {extra.id: extra.assumes for extra in ledger.extras if extra.status != "proved"} == {
        "facts/vs": COUNTING,
        "facts/profile-fixed-width": COUNTING,
        "facts/expmech": PROFILE,
    }


def test_each_side_condition_and_its_witness_stand_in_a_file_that_the_reader_reads(library, ledger):
    file = "Bayesicl/Claims/SideConditions.lean"
    assert {file, CATALOGUE} < set(ledger.reading)
    written = re.sub(r"\\\n *", "", (library.root / file).read_text(encoding="utf-8"))
    for condition in ledger.side_conditions:
        assert json.dumps(condition.text, ensure_ascii=False) in written
        if condition.witness:
            witness = ledger.claim(condition.witness)
            assert (witness.claim_file, witness.status) == (file, "proved")


def test_the_build_ends_with_the_statuses_of_the_ledger(library, ledger):
    printed = library.lake("build").splitlines()
    for status in ("proved", "conditional"):
        ids = ", ".join(step.id for step in ledger.steps if step.status == status)
        assert f"{status.title()}: {ids}" in printed


def test_all_rests_on_the_counting_theorem_but_the_noisy_time(ledger):
    assumed = {claim for entry in ledger.entries() for claim in entry.assumes}
    assert assumed == {*NOISELESS, *NOISY, *COUNTING}
    rests_on = {step.id: set(step.rests_on) for step in ledger.steps if step.rests_on}
    assert rests_on == {
        step: {*(COUNTING if "fact:vs" in facts else ()), *(PROFILE if PROFILE[0] in facts else ())}
        for step, facts in CONDITIONAL.items()
    }


def test_each_entry_shows_the_text_that_stands_in_its_files(library, ledger):
    def text_from(file, line):
        return "\n".join((library.root / file).read_text(encoding="utf-8").split("\n")[line - 1 :])

    defined = {definition.name for definition in ledger.definitions}
    for entry in ledger.entries():
        name = entry.claim.rpartition(".")[2]
        assert entry.claim_file in ledger.reading
        stated = text_from(entry.claim_file, entry.claim_line)
        assert stated.startswith(f"/-- {entry.doc} -/\n{entry.source}")
        assert re.match(rf"def (\w+\.)?{name} : Prop :=", entry.source)
        assert entry.proof and entry.proof in text_from(entry.file, entry.line)
        assert "⋯" not in entry.statement
        assert set(entry.mentions) <= defined


def test_an_entry_holds_what_its_claim_and_its_proof_use(ledger):
    steps = {step.id: step for step in ledger.steps}
    # Through the untagged lemmas on the sums, and no further than the steps that those use.
    assert steps["thm:risk/5"].uses == ("thm:risk/1", "thm:risk/2", "thm:risk/3", "thm:risk/4")
    assert steps["thm:bayesalg/3.6"].hypotheses == ("1 ≤ κ", "max κ 2 ≤ m")
    assert {"Bayesicl.bayes", "Bayesicl.versionSpace"} < set(steps["thm:risk/3.2"].mentions)
    assert "Bayesicl.posterior" not in steps["thm:risk/3.2"].mentions
    assert steps["thm:risk/7"].axioms == ("Classical.choice", "Quot.sound", "propext")
    [correction] = steps["thm:bayesalg/3.6"].side_conditions
    assert correction.kind == "correction" and r"\kappa \ge 1" in correction.wording


def test_definitions_are_listed_as_written(ledger):
    definitions = {definition.name: definition for definition in ledger.definitions}
    assert definitions["Bayesicl.noiseOdds"].source == "def noiseOdds (η : K) : K := η / (1 - η)"
    assert "Bayesicl.independent" in definitions["Bayesicl.episode"].mentions
    assert "Bayesicl.Episode.task" not in definitions
    # A claim is listed too where a `Result` is defined from it.
    headlines = {entry.claim for entry in ledger.entries()}
    outside = {
        name for name, each in definitions.items() if not each.file.startswith("Bayesicl/Spec/")
    }
    assert outside <= headlines


def test_an_unchanged_library_is_read_without_lean(library, ledger, monkeypatch):
    monkeypatch.delattr(Project, "lake")
    assert read_ledger(library) == ledger


def test_the_cached_ledger_does_not_outlive_an_edit(library, ledger, copy):
    shutil.copytree(library.root / ".lake/ledger", copy.root / ".lake/ledger")
    assert read_ledger(copy) == ledger
    copy.plant("theorem claim : 1 = 2 := rfl")
    with pytest.raises(CheckFailed, match="Planted.lean"):
        read_ledger(copy)


def test_an_edit_during_the_build_is_noticed(copy, monkeypatch):
    monkeypatch.setattr(Replay, "run", lambda *_: copy.plant("axiom late : False"))
    with pytest.raises(CheckFailed, match="changed while"):
        read_ledger(copy)
