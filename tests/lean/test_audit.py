"""Faults planted in a copy of the library, each of which must be rejected by name."""

import pytest

from bayesicl.errors import CheckFailed


def build_failure(project):
    with pytest.raises(CheckFailed) as failure:
        project.lake("build")
    return str(failure.value)


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        pytest.param("theorem bad : 1 = 2 := sorry", "declaration uses `sorry`", id="sorry"),
        pytest.param(
            "set_option warningAsError false in\ntheorem bad : 1 = 2 := sorry",
            "bad (in Bayesicl.Planted) uses the axiom sorryAx",
            id="sorry-as-a-warning",
        ),
        pytest.param("axiom bad : 1 = 2", "bad (in Bayesicl.Planted) is an axiom", id="axiom"),
        pytest.param(
            "theorem bad : 2 ^ 10 = 1024 := by native_decide",
            "bad (in Bayesicl.Planted) uses the axiom bad._native.native_decide",
            id="native_decide",
        ),
        pytest.param(
            "def two := 2\n@[implemented_by two] def bad := 1",
            "bad (in Bayesicl.Planted) is tagged `implemented_by`",
            id="implemented_by",
        ),
        pytest.param("def bad (unused : Nat) := 1", "`unused`", id="warning"),
        pytest.param("def bad (a : α) := a", "Unknown identifier `α`", id="autoImplicit"),
    ],
)
def test_plain_lake_build_rejects(copy, code, reason):
    copy.plant(code)
    assert reason in build_failure(copy)


def test_a_missing_docstring_fails_the_build(copy):
    (copy.root / "Bayesicl.lean").write_text("def bare := 1\n")
    assert "missing doc string" in build_failure(copy)


def test_the_audit_runs_again_after_an_edit_to_a_file_that_it_has_passed(copy):
    copy.plant("theorem fine : 1 = 1 := rfl")
    copy.build()
    copy.replace("Bayesicl/Planted.lean", "theorem fine : 1 = 1 := rfl", "axiom bad : 1 = 2")
    assert "bad (in Bayesicl.Planted) is an axiom" in build_failure(copy)


def test_a_missing_step_fails_the_build(copy):
    copy.replace("Bayesicl/Ledger/Catalogue.lean", '"6", "7"]', '"6", "7", "8"]')
    assert "no theorem states the step thm:risk/8" in build_failure(copy)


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
    "first and second both claim the step beyond/bayes/99": (
        '@[step "beyond/bayes" 99] theorem first : True := trivial\n'
        '@[step "beyond/bayes" 99] theorem second : True := trivial'
    ),
    "stray is tagged with the unknown step thm:risk/4.7": (
        '@[step "thm:risk" 4 7] theorem stray : True := trivial'
    ),
    "sixth is tagged with the unknown step beyond/more": (
        '@[step "beyond/more"] theorem sixth : True := trivial'
    ),
    "banner is a headline of the unknown result thm:rsik": (
        '@[headline "thm:rsik"] theorem banner : True := trivial'
    ),
    "onlyStated is tagged beyond/bayes/98 but is not a theorem": (
        '@[step "beyond/bayes" 98] def onlyStated : Prop := False'
    ),
    "a side condition is on the unknown step thm:risk/9": (
        'side_condition "thm:risk/9" "Needs nothing."'
    ),
    "the witness claim on beyond/bayes/99 is not a theorem": (
        'def claim : Prop := False\nside_condition "beyond/bayes/99" "Needs it." witness claim'
    ),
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
    project.plant("\n".join(["set_option warningAsError false", *HIDDEN.values(), HARMLESS]))
    with pytest.MonkeyPatch.context() as patch:
        # Lean's code generator panics on this module and goes on. Its backtrace takes minutes.
        patch.setenv("LEAN_BACKTRACE", "0")
        return build_failure(project).partition("The audit failed:")[2]


@pytest.mark.parametrize("reason", HIDDEN, ids=lambda reason: reason.split()[0])
def test_the_audit_names(audit_report, reason):
    assert reason in audit_report


def test_the_audit_names_nothing_harmless(audit_report):
    assert "sorryAx" in audit_report
    assert "harmless" not in audit_report
