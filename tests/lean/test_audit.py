"""Faults planted in a copy of the library, each of which must be rejected by name."""

import pytest

from bayesicl.errors import CheckFailed

pytestmark = pytest.mark.slow

REJECTED_BY_LEAN = {
    "declaration uses `sorry`": "/-- So. -/ theorem unfinished : 1 = 2 := sorry",
    "`unused`": "/-- So. -/ def warned (unused : Nat) := 1",
    "Unknown identifier `α`": "/-- So. -/ def loose (a : α) := a",
    "missing doc string": "def bare := 1",
}


def test_warnings_and_undeclared_variables_fail_the_build(copy):
    (copy.root / "Bayesicl.lean").write_text("\n".join(REJECTED_BY_LEAN.values()), encoding="utf-8")
    errors = [line for line in copy.failure().splitlines() if line.startswith("error: ")]
    assert [reason for reason in REJECTED_BY_LEAN if not any(reason in e for e in errors)] == []


NOT_ITS_CLAIM = "but is not a theorem whose type is its claim"

HIDDEN = {
    "hiddenPrivately (in Bayesicl.Planted) uses the axiom sorryAx": (
        "private theorem hiddenPrivately : False := sorry"
    ),
    "Lean.Meta.disguised (in Bayesicl.Planted) is an axiom": "axiom Lean.Meta.disguised : False",
    "_internal._proof_1 (in Bayesicl.Planted) uses the axiom sorryAx": (
        "theorem _internal._proof_1 : False := sorry"
    ),
    "outer.inner (in Bayesicl.Planted) uses the axiom sorryAx": (
        "def outer : Nat := inner where inner : Nat := sorry"
    ),
    "byCoreAxiom (in Bayesicl.Planted) uses the axiom Lean.trustCompiler": (
        "theorem byCoreAxiom : True := Lean.trustCompiler"
    ),
    "swap (in Bayesicl.Planted) uses the axiom sorryAx": (
        "def one := 1\ndef two := 2\n@[csimp] theorem swap : @one = @two := sorry"
    ),
    "unsafeSwap (in Bayesicl.Planted) is `unsafe`": (
        "def three := 3\ndef four := 4\n"
        "@[csimp] unsafe def unsafeSwap : @three = @four := unsafeCast ()"
    ),
    "foreign (in Bayesicl.Planted) is tagged `extern`": (
        '@[extern "lean_nat_add"] def foreign (a b : Nat) := a * b'
    ),
    "exported (in Bayesicl.Planted) is tagged `export`": (
        "@[export some_symbol] def exported (a : Nat) := a"
    ),
    "loop._unsafe_rec (in Bayesicl.Planted) belongs to a `partial` definition": (
        "partial def loop (n : Nat) : Nat := loop (n + 1)"
    ),
    "five._unsafe_rec (in Bayesicl.Planted) runs in place of another definition": (
        "def five._unsafe_rec := 6\ndef five := 5"
    ),
    "late (in Bayesicl.Planted) gets its value from `initialize`": (
        "initialize late : Nat ← pure 7"
    ),
    "trusting (in Bayesicl.Planted) uses the axiom trusting._native.native_decide": (
        "theorem trusting : 2 ^ 10 = 1024 := by native_decide"
    ),
    "swapped (in Bayesicl.Planted) is tagged `implemented_by`": (
        "@[implemented_by two] def swapped := 1"
    ),
    "again are both tagged as proofs of Bayesicl.Claims.Risk.Step6": (
        '@[step "thm:risk" 6] theorem again : Risk.Step6 := Bayesicl.gibbsRisk_bound'
    ),
    f"another is tagged thm:risk/5, {NOT_ITS_CLAIM}": (
        '@[step "thm:risk" 5] theorem another : Risk.Step6 := Bayesicl.gibbsRisk_bound'
    ),
    f"vacuous is tagged thm:risk/7, {NOT_ITS_CLAIM}": (
        '@[step "thm:risk" 7] theorem vacuous (no : 1 = 2) : Risk.Step7 := nomatch no'
    ),
    f"shadowed is tagged thm:risk/3, {NOT_ITS_CLAIM}": (
        "section\nlocal instance (priority := high) : LE Nat := ⟨fun _ _ => True⟩\n"
        '@[step "thm:risk" 3] theorem shadowed {N X} (h : Bayesicl.Class N X) (w inputs T) :\n'
        "  Bayesicl.mistakes Rat h w inputs T ≤ N := trivial\nend"
    ),
    f"stray is tagged thm:risk/4.7, {NOT_ITS_CLAIM}": (
        '@[step "thm:risk" 4 7] theorem stray : True := trivial'
    ),
    f"banner is tagged lem:bayesrule, {NOT_ITS_CLAIM}": (
        '@[headline "lem:bayesrule"] theorem banner : True := trivial'
    ),
    f"onlyStated is tagged thm:risk/1, {NOT_ITS_CLAIM}": (
        '@[step "thm:risk" 1] def onlyStated : Prop := Risk.Step1'
    ),
}

CLAIMS = {
    "Bayesicl.Claims.Planted imports Bayesicl.Planted, which it may not": "",
    "no tagged theorem proves Bayesicl.Claims.Risk.Unproved": "def Risk.Unproved : Prop := False",
    "Bayesicl.Claims.Risk.Unproved is left out of Bayesicl.Claims.Everything": "",
    "a claim states the unknown step thm:risk/8": "def Risk.Step8 : Prop := True",
    "two claims state thm:risk/7": "def Risk.Step07 : Prop := True",
    "Bayesicl.Claims.Risk.helper stands in Claims, but is no proposition": "def Risk.helper := 1",
    "Bayesicl.Claims.Homeless stands in Claims, but": "def Homeless : Prop := True",
}

HARMLESS = """
def harmlessRecursion (n : Nat) : Nat := if n = 0 then 0 else harmlessRecursion (n / 2) + 1
def harmlessSlow (n : Nat) := 0 + n
def harmlessFast (n : Nat) := n
@[csimp] theorem harmlessSwap : @harmlessSlow = @harmlessFast := funext Nat.zero_add
theorem harmlessChoice (p : Prop) : p ∨ ¬p := Classical.em p
"""


@pytest.fixture(scope="module")
def audit_report(copy_library):
    """The audit names every fault, so one build serves for all of them."""
    project = copy_library()
    opening = "set_option warningAsError false\nopen Bayesicl.Claims"
    project.plant("\n".join([opening, *HIDDEN.values(), HARMLESS]), "Bayesicl.Steps.Risk.Bounds")
    claims = "\n".join(["namespace Bayesicl.Claims", *CLAIMS.values()])
    project.plant(claims, "Bayesicl.Planted", "Claims.Planted")
    with pytest.MonkeyPatch.context() as patch:
        # Lean's code generator panics on this module and goes on. Its backtrace takes minutes.
        patch.setenv("LEAN_BACKTRACE", "0")
        return project.failure().partition("The audit failed:")[2]


@pytest.mark.parametrize("reason", HIDDEN | CLAIMS, ids=lambda reason: reason.split()[0])
def test_the_audit_names(audit_report, reason):
    assert reason in audit_report


def test_claims_without_their_proofs_fail_the_audit(library, tmp_path):
    script = tmp_path / "Alone.lean"
    script.write_text(
        "import Bayesicl.Claims\nimport Bayesicl.Ledger.Audit\n"
        "run_meta Bayesicl.Ledger.audit Bayesicl.Claims.catalogue\n"
    )
    with pytest.raises(CheckFailed) as failure:
        library.lake("env", "lean", script)
    assert "no tagged theorem proves Bayesicl.Claims.Risk.Step4_2" in str(failure.value)
    assert "Bayesicl.Theorems.everything does not prove" in str(failure.value)


def test_the_audit_names_nothing_harmless(audit_report):
    assert "sorryAx" in audit_report
    assert "harmless" not in audit_report
