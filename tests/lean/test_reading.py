"""What a sceptic is told to read and run, and how the folders import one another."""

import json
import re

import pytest

FLOORS = [
    {"Spec"},
    {"Claims", "Ledger", "Lemmas"},
    {"Steps", "Certificate"},
    {"Sharper", "Facts"},
    {"Witnesses", "Oracle"},
    {"Theorems", "Numeric"},
]


def imports_of(file):
    return re.findall(r"^import (\S+)", file.read_text(encoding="utf-8"), re.MULTILINE)


def results_of(ledger):
    return {result.id: result for result in (*ledger.results, *ledger.extras, *ledger.groundwork)}


def test_the_reading_is_spec_and_claims_and_imports_nothing_else(library, ledger):
    folders = ("Bayesicl.Spec.", "Bayesicl.Claims")
    read = {name: file for name, file in library.modules().items() if name.startswith(folders)}
    assert {library.root / file for file in ledger.reading} == set(read.values())
    assert {imported for file in read.values() for imported in imports_of(file)} <= set(read)


def test_the_two_results_on_risk_and_the_reals_take_at_most_450_lines(library, ledger):
    results = results_of(ledger)
    ids = ("lem:bayesrule", "thm:risk", "groundwork/reals")
    files = {file for result in ids for file in results[result].reading}
    assert {"Bayesicl/Spec/OrderedField.lean", "Bayesicl/Claims/Risk.lean"} < files
    assert sum(len((library.root / file).read_bytes().splitlines()) for file in files) <= 450


def test_no_headline_needs_the_text_of_a_program(ledger):
    notation = "Bayesicl/Spec/Programs/Notation.lean"
    assert notation in results_of(ledger)["thm:bayesalg"].step_reading
    assert notation not in ledger.trusted_files()


def test_a_folder_imports_only_itself_and_those_below_it(library):
    floor = {folder: number for number, folders in enumerate(FLOORS) for folder in folders}
    upwards = [
        (module, imported)
        for module, file in library.modules().items()
        if module not in ("Bayesicl", "Bayesicl.Ledger.Check")
        for imported in imports_of(file)
        if imported.startswith("Bayesicl.")
        and (here := module.split(".")[1]) != (there := imported.split(".")[1])
        and floor[there] >= floor[here]
    ]
    assert upwards == []


def test_the_plain_lean_of_the_trust_page_runs(library, tmp_path):
    page = (library.root / "docs/trust.md").read_text(encoding="utf-8")
    [code] = re.findall(r"```lean\n(import .*?)```", page, re.DOTALL)
    (tmp_path / "Check.lean").write_text(code, encoding="utf-8")
    printed = library.lake("env", "lean", tmp_path / "Check.lean")
    assert printed.endswith("depends on axioms: [propext, Classical.choice, Quot.sound]\n")


@pytest.mark.parametrize("side", ["challenge_module", "solution_module"])
def test_both_sides_of_the_challenge_state_everything(library, tmp_path, side):
    settings = json.loads((library.root / "comparator.json").read_text(encoding="utf-8"))
    [name] = settings["theorem_names"]
    library.build(settings[side])
    (tmp_path / "Check.lean").write_text(f"import {settings[side]}\n#check {name}\n")
    printed = library.lake("env", "lean", tmp_path / "Check.lean")
    assert printed.split() == [name, ":", "Bayesicl.Claims.Everything"]
