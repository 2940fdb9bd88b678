"""`bayesicl verify`: what it prints, and what it rejects that `lake build` accepts."""

import re

from bayesicl.lean import verification

UNCHECKED_PROOF = """
open Lean in
set_option debug.skipKernelTC true in
run_meta do
  addDecl <| .thmDecl
    { name := `bad, levelParams := [], type := mkConst ``False, value := mkConst ``True.intro }
"""


def test_a_file_that_nothing_imports_is_rejected(cli, copy):
    (copy.root / "Bayesicl/Steps/Stray.lean").write_text("theorem bad : 1 = 2 := sorry\n")
    result = cli("verify", "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Nothing imports Bayesicl/Steps/Stray.lean," in result.stderr


def test_a_failed_audit_is_reported_with_its_reason(cli, copy):
    copy.plant("axiom bad : False")
    result = cli("verify")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "bad (in Bayesicl.Planted) is an axiom" in result.stderr


def test_a_proof_that_the_kernel_never_saw_is_rejected(cli, copy):
    # The name sorts first, so the replay stops early.
    copy.plant(UNCHECKED_PROOF, name="Aside")
    # What a deleted module leaves behind must not be the reason.
    left_over = copy.root / ".lake/build/lib/lean/Bayesicl/Deleted.olean"
    left_over.write_text("of another version")
    result = cli("verify")
    assert result.exit_code == 1
    assert "leanchecker found a problem in Bayesicl.Aside" in result.stderr
    assert not left_over.exists()


def test_the_tables_show_statuses_facts_and_side_conditions(cli, ledger, monkeypatch):
    monkeypatch.setattr(verification, "verify_library", lambda *_: ledger)
    result = cli("verify")
    rows = [re.split(r"  +", line.strip()) for line in result.stdout.splitlines()]
    for entry in ledger.steps + ledger.extras:
        assert [entry.id, entry.status, entry.declaration.removeprefix("Bayesicl.")] in rows
    assert ["thm:bayesalg/3.4", "fact:profile"] in rows
    assert any(row[0] == "thm:bayesalg/3.6" and "κ ≥ 1" in row[1] for row in rows)
    assert result.stdout.endswith("41 of 41 steps checked: 32 proved, 9 conditional, 0 missing.\n")
