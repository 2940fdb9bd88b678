import Lean

/-!
# Tags for the ledger

A tag says which claim a theorem is meant to prove, and the audit fails unless that claim is the
theorem's type. Status, axioms and dependencies are read from the compiled library.
-/

namespace Bayesicl.Ledger
open Lean

/-- `@[step "thm:risk" 4 2]` marks the theorem that proves step `thm:risk/4.2`. With no number it
marks a result beyond the appendix, as in `@[step "beyond/bayes"]`. -/
syntax (name := step) "step " str (ppSpace num)* : attr

/-- `@[headline "thm:risk"]` marks the theorem that proves a headline claim of a result. -/
syntax (name := headline) "headline " str : attr

/-- The id of the step that a theorem proves. -/
initialize stepAttribute : ParametricAttribute String ← registerParametricAttribute {
  name := `step
  descr := "the step that this theorem proves"
  getParam := fun _ tag => do
    let `(attr| step $result $numbers*) := tag | Elab.throwUnsupportedSyntax
    let path := ".".intercalate (numbers.toList.map (toString ·.getNat))
    return if numbers.isEmpty then result.getString else s!"{result.getString}/{path}" }

/-- The result that a headline theorem belongs to. -/
initialize headlineAttribute : ParametricAttribute String ← registerParametricAttribute {
  name := `headline
  descr := "the result that this theorem proves a headline of"
  getParam := fun _ tag => do
    let `(attr| headline $result) := tag | Elab.throwUnsupportedSyntax
    return result.getString }

/-- The declarations of the imported modules that bear a tag, each with its id. -/
def tagged (tag : ParametricAttribute String) (env : Environment) : Array (Name × String) :=
  (Array.range env.header.modules.size).flatMap (tag.ext.getModuleEntries env ·)

end Bayesicl.Ledger
