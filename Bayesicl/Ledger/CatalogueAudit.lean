import Bayesicl.Ledger.Assumptions

/-!
# The audit of the catalogue

The catalogue is typed by hand, and statuses are computed from it. These rules hold it to the
claims. They look at no proof.
-/

namespace Bayesicl.Ledger
open Lean Meta

variable (catalogue : Catalogue)

/-- Labels and names that stand twice, so that one thing could pass for another. -/
def repetitionFaults : List String :=
  let facts := catalogue.provedFacts ++ catalogue.citedFacts
  let labels := (topics catalogue).map (·.id) ++ appendixSteps catalogue ++ facts.map (·.label)
  let names := (topics catalogue).map (·.space) ++ facts.map (·.name) ++ catalogue.setting
  let all := labels ++ names.map toString
  (all.filter (all.count · > 1)).eraseDups.map (s!"{·} stands twice in the catalogue")

/-- Steps that are listed and not claimed, or claimed and not listed. -/
def stepFaults (claims : Array Claim) : Array String := Id.run do
  let claimed := (claims.filter (!·.isHeadline)).map (·.id)
  let listed := appendixSteps catalogue ++ catalogue.extras.map (·.id)
  let mut faults := #[]
  for id in listed do
    unless claimed.contains id do faults := faults.push s!"no claim states {id}"
  for id in claimed do
    unless listed.contains id || catalogue.extras.any (id.startsWith s!"{·.id}/") do
      faults := faults.push s!"a claim states the unknown step {id}"
    if claimed.count id > 1 then faults := faults.push s!"two claims state {id}"
  for id in catalogue.sideConditions.flatMap (·.steps) do
    unless claimed.contains id do
      faults := faults.push s!"a side condition is on the unknown step {id}"
  return faults

/-- Whether `name` is a claim that assumes nothing. -/
def isOutright (claims : Array Claim) (name : Name) : MetaM Bool := do
  let some claim := claims.find? (·.name == name) | return false
  return (← premisesOf catalogue claim.statement).assumes.isEmpty

/-- Facts whose label is not their own, and proved facts that are not proved. -/
def factFaults (claims : Array Claim) : MetaM (Array String) := do
  let env ← getEnv
  let mut faults := #[]
  for { name, label, .. } in catalogue.provedFacts ++ catalogue.citedFacts do
    let doc := (docStringExt.find? env name).getD ""
    unless isDefinedByUs env name && doc.startsWith s!"`{label}`" do
      faults := faults.push s!"{name} is listed as {label}, but its docstring does not say so"
  for { name, label, .. } in catalogue.provedFacts do
    unless ← isOutright catalogue claims name do
      faults := faults.push s!"{label} is listed as proved, but {name} is no unconditional claim"
  return faults

/-- The conditions and types of which a statement gives an instance: those that it asserts with
nothing but `∃` and `∧` around them. Under a `∀` or a hypothesis, there might be no instance. -/
partial def exhibited (statement : Expr) : List Name :=
  (conjuncts statement).flatMap fun
    | .app (.app (.const ``Exists _) type) (.lam _ _ body _) =>
      type.getAppFn.constName?.toList ++ exhibited body
    | other => other.getAppFn.constName?.toList

/-- Conditions of the setting that no claim shows to be possible. -/
def settingFaults (claims : Array Claim) : List String :=
  let possible := claims.toList.flatMap (exhibited ·.statement)
  (catalogue.setting.filter (!possible.contains ·)).map
    (s!"{·} is listed in the setting, but no claim gives an instance of it")

/-- Corrections with no witness, witnesses that are not proved, and witnesses of nothing. -/
def witnessFaults (claims : Array Claim) : MetaM (Array String) := do
  let mut faults := #[]
  for condition in catalogue.sideConditions do
    if let some name := condition.witness then
      unless ← isOutright catalogue claims name do
        faults := faults.push s!"the witness {name} is no unconditional claim"
    else if condition.kind matches .correction _ then
      faults := faults.push s!"the correction to {", ".intercalate condition.steps} has no witness"
  for claim in claims.filter (·.name.getPrefix == `Bayesicl.Claims.Witnesses) do
    unless catalogue.sideConditions.any (·.witness == claim.name) do
      faults := faults.push s!"no side condition names the witness {claim.name}"
  return faults

/-- Every way in which the catalogue disagrees with the claims that are imported here. -/
def catalogueFaults : MetaM (Array String) := do
  let claims := claims catalogue (← getEnv)
  return stepFaults catalogue claims ++ repetitionFaults catalogue ++ settingFaults catalogue claims
    ++ (← factFaults catalogue claims) ++ (← witnessFaults catalogue claims)

end Bayesicl.Ledger
