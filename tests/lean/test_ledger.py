"""The ledger of the real library, and its cache."""

import pytest

from bayesicl.errors import CheckFailed
from bayesicl.latex.fingerprints import shipped
from bayesicl.lean.ledger import read_ledger
from bayesicl.lean.project import Project

NOISELESS = ("fact:vs",)
NOISY = ("fact:profile", "fact:expmech")
CONDITIONAL = {
    "thm:bayesalg/2": NOISELESS,
    "thm:bayesalg/2.2": NOISELESS,
    "thm:bayesalg/2.3": NOISELESS,
    "thm:bayesalg/2.5": NOISELESS,
    "thm:bayesalg/3": NOISY,
    "thm:bayesalg/3.4": ("fact:profile",),
    "thm:bayesalg/3.5": NOISY,
    "thm:bayesalg/3.7": NOISY,
    "thm:bayesalg/4": NOISELESS + NOISY,
}


def all_entries(ledger):
    own_steps = [step for extra in ledger.extras for step in extra.steps]
    return [*ledger.steps, *ledger.extras, *own_steps, *ledger.headlines()]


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


def test_the_five_extras_are_proved(ledger):
    names = ["bayes", "gibbs", "prior", "tight-constant", "tight-halving"]
    assert [(e.id, e.status) for e in ledger.extras] == [(f"beyond/{n}", "proved") for n in names]


def test_nothing_but_the_cited_facts_is_assumed(ledger):
    assumed = {claim for entry in all_entries(ledger) for claim in entry.assumes}
    assert assumed == {*NOISELESS, *NOISY}


def test_each_entry_shows_the_text_that_stands_in_its_file(library, ledger):
    defined = {definition.name for definition in ledger.definitions}
    for entry in all_entries(ledger):
        assert entry.file, f"{entry.id} is missing"
        lines = (library.root / entry.file).read_text(encoding="utf-8").split("\n")
        from_its_line = "\n".join(lines[entry.line - 1 :])
        assert from_its_line.startswith("/--") and entry.doc
        assert from_its_line.index(entry.source) < from_its_line.rindex(entry.proof)
        assert entry.declaration.endswith(entry.source.split()[1])
        assert entry.proof and "⋯" not in entry.statement
        assert set(entry.mentions) <= defined


def test_the_trust_page_names_every_file_that_a_headline_depends_on(library, ledger):
    files = ledger.trusted_files()
    # No headline names `posterior` or `OrderedField` itself; they are reached through others.
    assert {"Bayesicl/Spec/Posterior.lean", "Bayesicl/Spec/OrderedField.lean"} <= set(files)
    page = (library.root / "docs/trust.md").read_text(encoding="utf-8")
    assert [file for file in files if file.removeprefix("Bayesicl/") not in page] == []


def test_no_headline_depends_on_a_definition_that_stands_among_proofs(ledger):
    folders = {file.rpartition("/")[0] for file in ledger.trusted_files()}
    assert folders <= {"Bayesicl/Spec", "Bayesicl/Spec/Programs"}


def test_an_unchanged_library_is_read_without_lean(library, ledger, monkeypatch):
    monkeypatch.delattr(Project, "lake")
    assert read_ledger(library) == ledger


def test_the_cached_ledger_does_not_outlive_an_edit(copy):
    copy.plant("theorem claim : 1 = 1 := rfl")
    assert "Bayesicl.Planted" in read_ledger(copy).modules
    copy.replace("Bayesicl/Planted.lean", "1 = 1", "1 = 2")
    with pytest.raises(CheckFailed, match="Planted.lean"):
        read_ledger(copy)


def test_an_edit_during_the_build_is_noticed(copy, monkeypatch):
    monkeypatch.setattr(Project, "build", lambda *_, **__: copy.plant("axiom late : False"))
    with pytest.raises(CheckFailed, match="changed while"):
        read_ledger(copy)
