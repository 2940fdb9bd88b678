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

/-- Something that a step needs and the appendix leaves unsaid. -/
structure SideCondition where
  /-- The id of the step. -/
  id : String
  /-- The condition, in words. -/
  text : String
  /-- A theorem that shows the step to be false without it. -/
  witness : Option Name

/-- The side conditions, module by module. -/
initialize sideConditions : SimplePersistentEnvExtension SideCondition (Array SideCondition) ←
  registerSimplePersistentEnvExtension { addEntryFn := Array.push, addImportedFn := Array.flatten }

/-- `side_condition "thm:bayesalg/3.6" "Needs $\\kappa \\ge 1$." witness some_theorem` records a
side condition of a step. The witness is optional. -/
syntax "side_condition " str str (&" witness " ident)? : command

elab_rules : command
  | `(side_condition $id $text $[witness $name]?) => do
    let witness ← name.mapM fun name =>
      Elab.Command.liftCoreM (Elab.realizeGlobalConstNoOverloadWithInfo name)
    modifyEnv (sideConditions.addEntry · { id := id.getString, text := text.getString, witness })

end Bayesicl.Ledger
