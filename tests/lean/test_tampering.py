"""Ways to show a green check for something that the reader did not read. None may work."""

import pytest

from bayesicl.errors import CheckFailed
from bayesicl.lean import verification
from bayesicl.lean.ledger import CATALOGUE, checker_digest, read_ledger
from bayesicl.lean.replay import Replay

pytestmark = pytest.mark.slow

# Few modules import this one, so a change to it is quick to build.
PROOFS = "Bayesicl/Witnesses/Risk.lean"
TAG = '@[headline "groundwork/witnesses"]\n'
THEOREM = TAG + "theorem entropy_of_zero_is_zero : EntropyOfZeroIsZero := binaryEntropy_zero"

# In force wherever it is imported, it gives every statement about a learner the hypothesis False.
REDEFINITIONS = """
open Bayesicl
macro_rules | `(IsLearner $A:ident) => `(And (Bayesicl.IsLearner ($A)) False)
instance (priority := high) {K : Type} [OrderedField K] : Min K := ⟨fun _ _ => 0⟩
@[app_unexpander bayesRisk] def misprint : Lean.PrettyPrinter.Unexpander := fun _ => `(0)
"""

UNCHECKED_PROOF = """
open Lean in
set_option debug.skipKernelTC true in
run_meta addDecl <| .thmDecl {
  name := `unchecked, levelParams := [], value := mkConst ``True.intro,
  type := ← Meta.mkEq (mkNatAdd (mkNatLit 2) (mkNatLit 2)) (mkNatLit 5) }

"""

SILENCED_AUDIT = """
macro_rules | `(run_meta $_) => `(open Nat)
axiom bad : False
"""


def test_a_cited_fact_cannot_move_to_the_setting(copy):
    """The build applies the rules that test_catalogue.py tries one by one."""
    copy.replace(CATALOGUE, '{ label := "fact:vs", name := ``FactVS },', "")
    copy.replace(CATALOGUE, "setting := [", "setting := [``FactVS,")
    assert "FactVS is listed in the setting, but no claim gives an instance" in copy.failure()


def test_a_witness_cannot_be_made_to_say_true(copy):
    copy.replace(PROOFS, THEOREM, TAG + "theorem entropy_of_zero_is_zero : True := trivial")
    assert "no tagged theorem proves Witnesses.EntropyOfZeroIsZero" in copy.failure()


def test_a_macro_instance_or_docstring_among_the_proofs_changes_no_claim(copy, ledger):
    copy.plant(REDEFINITIONS, "Bayesicl.Spec.Episode")
    copy.replace(PROOFS, THEOREM, f"/-- Moreover P = NP. -/ {THEOREM}")
    tampered = read_ledger(copy)
    assert "Bayesicl.Planted" in tampered.modules
    [(new, old)] = [
        pair
        for pair in zip(tampered.entries(), ledger.entries(), strict=True)
        if pair[0] != pair[1]
    ]
    assert new == old.model_copy(update={"idea": "Moreover P = NP."})


def test_no_report_or_book_rests_on_a_proof_that_skipped_the_kernel(
    cli, copy, monkeypatch, tmp_path
):
    cheat = THEOREM.replace("binaryEntropy_zero", "absurd unchecked (by decide)")
    copy.replace(PROOFS, THEOREM, UNCHECKED_PROOF + cheat)
    built = read_ledger(copy)  # The build and its audit do not notice.
    # To save time, the ledger is exported once and only the planted module is replayed.
    through = Replay.through
    monkeypatch.setattr(verification, "export_ledger", lambda *_: built)
    monkeypatch.setattr(Replay, "recompile", lambda *_: None)
    monkeypatch.setattr(
        Replay,
        "through",
        lambda self, checker, modules: through(
            self, checker, [m for m in modules if m == "Bayesicl.Witnesses.Risk"]
        ),
    )
    out = tmp_path / "out"
    for command in (["verify"], ["book", "--out", out], ["report", "--out", out / "checked.tex"]):
        result = cli(*command)
        assert (result.exit_code, result.stdout, out.exists()) == (1, "", False)
        assert "unchecked" in result.stderr


def test_a_macro_cannot_switch_off_the_audit_of_verify(cli, copy):
    copy.plant(SILENCED_AUDIT)
    copy.lake("build")
    result = cli("verify")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "bad (in Bayesicl.Planted) is an axiom" in result.stderr


def test_a_module_from_outside_the_library_is_rejected(copy):
    (copy.root / "Extra.lean").write_text("", encoding="utf-8")
    with (copy.root / "lakefile.lean").open("a", encoding="utf-8") as lakefile:
        lakefile.write("\nlean_lib Extra\n")
    copy.plant("", "Extra")
    with pytest.raises(CheckFailed, match="Lean loaded Extra.lean"):
        read_ledger(copy)
    assert list(copy.root.glob(".lake/ledger/*")) == []


def test_neither_the_lakefile_nor_the_build_chooses_what_lean_loads(copy):
    (copy.root / "lakefile.lean").write_text("not even Lean", encoding="utf-8")
    (copy.compiled / "Init.olean").write_text("in place of Lean's own", encoding="utf-8")
    (copy.root / "Script.lean").write_text("import Bayesicl.Spec.Catalogue\n#eval 2 + 2\n")
    assert Replay(copy).run("lean", "Script.lean") == "4\n"


def test_what_a_deleted_module_leaves_behind_is_not_replayed(copy):
    left_over = copy.compiled / "Bayesicl/Claims/Deleted.olean"
    left_over.write_text("of another version")
    Replay(copy).through("leanchecker", [])
    assert not left_over.exists()


def test_a_claim_that_was_built_from_another_text_is_rejected(copy):
    claims = ["Bayesicl.Claims.BayesRule"]
    Replay(copy).recompile(claims)
    copy.replace("Bayesicl/Claims/BayesRule.lean", "m ≤ risk", "m ≥ risk")
    with pytest.raises(CheckFailed, match="What was built is not what .*BayesRule.lean says"):
        Replay(copy).recompile(claims)


@pytest.mark.parametrize("command", ["verify", "book"])
def test_the_checker_cannot_change_unless_the_catalogue_does(cli, copy, command, monkeypatch):
    monkeypatch.chdir(copy.root)
    copy.replace("Bayesicl/Ledger/Export.lean", "if claim.assumes.isEmpty then", "if true then")
    result = cli(command)
    assert (result.exit_code, result.stdout) == (1, "")
    assert checker_digest(copy) in result.stderr
