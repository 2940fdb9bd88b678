import Bayesicl.Ledger.Attribute

/-!
# Collecting the proofs

The kernel checks what this tactic writes, so it need not be trusted.
-/

namespace Bayesicl.Ledger
open Lean Elab Tactic

/-- A proof of a conjunction of claims, from a proof of each. -/
def conjoin (proofs : List (Expr × Name)) : Expr → MetaM Expr
  | .app (.app (.const ``And _) left) right =>
    return mkApp4 (.const ``And.intro []) left right (← conjoin proofs left)
      (← conjoin proofs right)
  | .mdata _ inner => conjoin proofs inner
  | claim => (proofs.lookup claim).elim (throwError "no tagged theorem proves {claim}")
    (pure <| .const · [])

/-- Proves a named conjunction of claims by the tagged theorems, imported or of this file. -/
scoped elab "collect_tagged_proofs" : tactic =>
    closeMainGoalUsing `collect_tagged_proofs fun goal _ => do
  let env ← getEnv
  let names := (tagged stepAttribute env ++ tagged headlineAttribute env).toList.map (·.1) ++
    (headlineAttribute.ext.getState env).1
  let proofs ← names.mapM fun name => return ((← getConstVal name).type, name)
  conjoin proofs (← Meta.unfoldDefinition goal.consumeMData)

end Bayesicl.Ledger
