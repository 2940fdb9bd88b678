import Lean

/-!
# Tags for the ledger

The tags say which theorem stands for which step. They claim nothing: status, axioms and
dependencies are read from the proofs.
-/

namespace Bayesicl.Ledger
open Lean

/-- `@[step "thm:risk" 4 2]` marks the theorem that states step `thm:risk/4.2`. With no number it
marks a result beyond the appendix, as in `@[step "beyond/bayes"]`. -/
syntax (name := step) "step " str (ppSpace num)* : attr

/-- `@[headline "thm:risk"]` marks a statement of a result at the reals. -/
syntax (name := headline) "headline " str : attr

/-- The id of the step that a theorem states. -/
initialize stepAttribute : ParametricAttribute String ← registerParametricAttribute {
  name := `step
  descr := "the step that this theorem states"
  getParam := fun _ tag => do
    let `(attr| step $result $numbers*) := tag | Elab.throwUnsupportedSyntax
    let path := ".".intercalate (numbers.toList.map (toString ·.getNat))
    return if numbers.isEmpty then result.getString else s!"{result.getString}/{path}" }

/-- The result that a headline theorem belongs to. -/
initialize headlineAttribute : ParametricAttribute String ← registerParametricAttribute {
  name := `headline
  descr := "the result that this theorem states at the reals"
  getParam := fun _ tag => do
    let `(attr| headline $result) := tag | Elab.throwUnsupportedSyntax
    return result.getString }

end Bayesicl.Ledger
