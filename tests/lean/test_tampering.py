"""Ways to show a green check for something that the reader did not read. None may work."""

import pytest

from bayesicl.errors import CheckFailed
from bayesicl.lean.ledger import read_ledger
from bayesicl.lean.replay import Replay

pytestmark = pytest.mark.slow

BOUNDS = "Bayesicl/Steps/Risk/Bounds.lean"

# In force wherever it is imported, it gives every statement about a learner the hypothesis False.
REDEFINITIONS = """
open Bayesicl
macro_rules | `(IsLearner $A:ident) => `(And (Bayesicl.IsLearner ($A)) False)
instance (priority := high) {K : Type} [OrderedField K] : Min K := ⟨fun _ _ => 0⟩
@[app_unexpander bayesRisk] def misprint : Lean.PrettyPrinter.Unexpander := fun _ => `(0)
"""

UNCHECKED_PROOF = """import Lean
open Lean in
set_option debug.skipKernelTC true in
run_meta addDecl (.thmDecl
  { name := `unchecked, levelParams := [], type := mkConst ``False, value := mkConst ``True.intro })
"""

SILENCED_AUDIT = """
macro_rules | `(run_meta $_) => `(open Nat)
axiom bad : False
"""


def test_a_tag_cannot_move_to_a_theorem_that_says_something_else(copy):
    copy.replace(BOUNDS, '@[step "thm:risk" 6]\n', "")
    copy.replace(
        BOUNDS, "\nend Bayesicl", '@[step "thm:risk" 6] theorem six : True := trivial\nend Bayesicl'
    )
    assert "no tagged theorem proves Risk.Step6" in copy.failure()


def test_a_macro_or_instance_among_the_proofs_changes_no_claim(copy, ledger):
    copy.plant(REDEFINITIONS, "Bayesicl.Spec.Episode")
    tampered = read_ledger(copy)
    assert "Bayesicl.Planted" in tampered.modules
    assert tampered.entries() == ledger.entries()


def test_a_macro_cannot_switch_off_the_audit_of_verify(cli, copy):
    copy.plant(SILENCED_AUDIT)
    copy.lake("build")
    result = cli("verify")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "bad (in Bayesicl.Planted) is an axiom" in result.stderr


def test_a_module_with_a_name_of_the_toolchain_is_replayed(cli, copy):
    (copy.root / "Lake").mkdir()
    (copy.root / "Lake/Extra.lean").write_text(UNCHECKED_PROOF, encoding="utf-8")
    with (copy.root / "lakefile.lean").open("a", encoding="utf-8") as lakefile:
        lakefile.write("lean_lib Extra where\n  roots := #[`Lake.Extra]\n")
    copy.plant("theorem bad : 1 = 2 := unchecked.elim", "Lake.Extra")
    # What a deleted module leaves behind must not be the reason.
    left_over = copy.compiled / "Bayesicl/Deleted.olean"
    left_over.write_text("of another version")
    result = cli("verify")
    assert result.exit_code == 1
    assert "leanchecker found a problem in Lake.Extra" in result.stderr
    assert not left_over.exists()
    assert list(copy.root.glob(".lake/ledger/*")) == []


def test_a_claim_that_was_built_from_another_text_is_rejected(copy):
    claims = ["Bayesicl/Claims/BayesRule.lean"]
    Replay(copy).recompile(claims)
    copy.replace(claims[0], "m ≤ risk", "m ≥ risk")
    with pytest.raises(CheckFailed, match="What was built is not what .*BayesRule.lean says"):
        Replay(copy).recompile(claims)
