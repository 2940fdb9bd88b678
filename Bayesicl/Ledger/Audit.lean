import Bayesicl.Ledger.Catalogue
import Bayesicl.Ledger.Library

/-!
# The audit

What Lean itself accepts and this library must not hold: an axiom beyond the standard three, code
that runs in place of a definition, and a tag that does not match the catalogue.
-/

namespace Bayesicl.Ledger
open Lean

/-- The only axioms allowed. `sorry` and `native_decide` each bring in another. -/
def allowedAxioms : List Name := [``propext, ``Classical.choice, ``Quot.sound]

/-- The axioms that a declaration brings in. Those that reach it through another of our
declarations are laid to that one. -/
def axiomFaults (module : Name) (info : ConstantInfo) : CoreM (Array String) := do
  if info.isAxiom then return #["is an axiom"]
  let env ← getEnv
  -- Two modules may prove one theorem under one name, and the name then stands for only one proof.
  if moduleOf env info.name = module && (← collectAxioms info.name).all allowedAxioms.contains then
    return #[]
  let mut axioms : NameSet := {}
  for used in info.getUsedConstantsAsSet do
    if !isOurs env used || (env.find? used).any (·.isAxiom) then
      axioms := axioms.insertMany (← collectAxioms used)
  return axioms.toArray.filter (!allowedAxioms.contains ·) |>.map (s!"uses the axiom {·}")

/-- The ways in which the code that runs could differ from the definition that the kernel saw.
`csimp` is not among them, since its lemma is audited like any other declaration. -/
def codeFaults (env : Environment) (module : Name) (info : ConstantInfo) : Array String :=
  let inLedger := (`Bayesicl.Ledger).isPrefixOf module
  let mayLoop := inLedger || (`Bayesicl.Oracle).isPrefixOf module
  -- The compiler runs `f._unsafe_rec` in place of `f`. Lean makes one for each recursive `f`.
  let standsInFor := (Compiler.isUnsafeRecName? info.name).map env.find?
  let generated := (declRangeExt.find? env info.name).isNone
  let isPartial := generated && standsInFor matches some (some (.opaqueInfo _))
  #[((Compiler.getImplementedBy? env info.name).isSome, "is tagged `implemented_by`"),
    (isExtern env info.name, "is tagged `extern`"),
    ((getExportNameFor? env info.name).isSome, "is tagged `export`"),
    (hasInitAttr env info.name && !inLedger, "gets its value from `initialize`"),
    (info.isUnsafe && !isPartial, "is `unsafe`"),
    (isPartial && !mayLoop, "belongs to a `partial` definition"),
    (standsInFor.isSome && !generated, "runs in place of another definition")
  ].filterMap fun (found, fault) => if found then some fault else none

/-- The numbers of a step of `result`: `[4, 2]` for `result/4.2`. -/
def stepNumbers? (result id : String) : Option (List Nat) := do
  ((← id.dropPrefix? s!"{result}/").toString.splitOn ".").mapM (·.toNat?)

/-- Tags that are unknown, repeated or not on a theorem, and steps or facts with no declaration. -/
def catalogueFaults (env : Environment) : Array String := Id.run do
  let isTheorem name := env.find? name matches some (.thmInfo _)
  let steps := tagged stepAttribute env
  let headlines := tagged headlineAttribute env
  let theoremsOf id := steps.filterMap fun (name, other) => if other = id then some name else none
  let mut faults := #[]
  for (name, id) in steps ++ headlines do
    unless isTheorem name do faults := faults.push s!"{name} is tagged {id} but is not a theorem"
  for (name, id) in steps do
    unless appendixSteps.contains id || extras.any fun e => e = id || (stepNumbers? e id).isSome do
      faults := faults.push s!"{name} is tagged with the unknown step {id}"
    if let some first := (theoremsOf id)[0]?.filter (· != name) then
      faults := faults.push s!"{first} and {name} both claim the step {id}"
  for (name, id) in headlines do
    unless (results.lookup id).isSome || extras.contains id do
      faults := faults.push s!"{name} is a headline of the unknown result {id}"
  for condition in sideConditions.getState env do
    if !appendixSteps.contains condition.id && (theoremsOf condition.id).isEmpty then
      faults := faults.push s!"a side condition is on the unknown step {condition.id}"
    if let some name := condition.witness.filter (!isTheorem ·) then
      faults := faults.push s!"the witness {name} on {condition.id} is not a theorem"
  -- A renamed fact must not drop out of the ledger unnoticed.
  for (name, label) in citedFacts do
    unless env.contains name do faults := faults.push s!"{name}, which states {label}, is gone"
  for id in appendixSteps do
    if (theoremsOf id).isEmpty then faults := faults.push s!"no theorem states the step {id}"
  return faults

/-- Fails, naming every fault, unless all the modules imported so far pass the audit. -/
def audit : CoreM Unit := do
  let env ← getEnv
  let mut faults := #[]
  for (module, declarations) in ourModules env do
    for info in declarations do
      for fault in (← axiomFaults module info) ++ codeFaults env module info do
        faults := faults.push s!"{privateToUserName info.name} (in {module}) {fault}"
  faults := faults ++ catalogueFaults env
  unless faults.isEmpty do
    throwError "The audit failed:{String.join (faults.toList.map (s!"\n  {·}"))}"

end Bayesicl.Ledger
