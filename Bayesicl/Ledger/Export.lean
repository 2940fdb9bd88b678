import Bayesicl.Ledger.Assumptions
import Bayesicl.Ledger.Audit

/-!
# The ledger as JSON

Statuses, statements, axioms and dependencies, all read from the compiled environment. Each
declaration comes with its span in its file, from which the Python package cuts the source text.
-/

namespace Bayesicl.Ledger
open Lean Meta

/-- What is computed once for all entries. -/
structure Index where
  /-- The theorem of each step. -/
  steps : Array (Name × String)
  /-- Our constants that each of our declarations refers to, proofs included. -/
  references : Std.HashMap Name (Array Name) := {}
  /-- The declaration in whose source each one stands: a field stands in its structure. What Lean
  generates has no source, and no entry here. -/
  written : Std.HashMap Name Name := {}

/-- The index of the modules imported so far. -/
def Index.ofEnvironment (env : Environment) : Index := Id.run do
  let mut index : Index := { steps := tagged stepAttribute env }
  let ours := Std.HashSet.ofArray ((ourModules env).flatMap (·.2.map (·.name)))
  for (_, declarations) in ourModules env do
    let spans := declarations.filterMap fun info =>
      (declRangeExt.find? env info.name).map (info.name, ·.range)
    let outermostFirst := spans.qsort fun (_, a) (_, b) =>
      a.pos.lt b.pos || (a.pos == b.pos && b.endPos.lt a.endPos)
    let mut outer := (Name.anonymous, (⟨0, 0⟩ : Position))
    for (name, span) in outermostFirst do
      if outer.2.lt span.endPos then outer := (name, span.endPos)
      index := { index with written := index.written.insert name outer.1 }
    for info in declarations do
      let proof := (info.value? (allowOpaque := true)).elim #[] (·.getUsedConstants)
      index := { index with
        references := index.references.insert info.name (proof.filter ours.contains) }
  return index

/-- The steps that a proof uses: it follows untagged lemmas, and stops at tagged ones. -/
def Index.uses (index : Index) (name : Name) : Array String :=
  let isStep := NameSet.ofArray (index.steps.map (·.1))
  let reached := NameSet.ofArray <| Id.run <| reach (index.references.getD name #[]) fun used =>
    pure (if isStep.contains used then #[] else index.references.getD used #[])
  let ids := index.steps.filterMap fun (used, id) => if reached.contains used then some id else none
  (appendixSteps.filter ids.contains).toArray ++ (ids.filter (!appendixSteps.contains ·)).qsort

/-- The written definitions that `constants` stand for, other than `self`. -/
def Index.mentions (index : Index) (env : Environment) (self : Name) (constants : Array Name) :
    Array Name :=
  let other name := index.written[name]?.filter (· != self)
  let reached := Id.run <| reach constants fun name =>
    pure (if (other name).isSome then #[] else ingredients env name)
  let isTheorem name := env.find? name matches some (.thmInfo _)
  (reached.filterMap other |>.filter (!isTheorem ·)).toList.eraseDups.toArray

/-- The docstring of a declaration, and where it stands. -/
def location (name : Name) : MetaM Json := do
  let env ← getEnv
  let some { range, .. } := declRangeExt.find? env name | throwError "{name} has no source"
  return json% {
    doc: $((← findDocString? env name).map (·.trimAscii.toString)),
    file: $("/".intercalate ((moduleOf env name).components.map (·.getString!)) ++ ".lean"),
    line: $(range.pos.line),
    span: $([range.pos.line, range.pos.column, range.endPos.line, range.endPos.column]) }

/-- The entry of the theorem `name`, which states `id`. Each has a time limit of its own. -/
def Index.entry (index : Index) (id : String) (name : Name) : MetaM Json := withCurrHeartbeats do
  let env ← getEnv
  let statement := (← getConstInfo name).type
  let { hypotheses, assumes } ← premisesOf statement
  let conditions := (sideConditions.getState env).filter (·.id = id) |>.map fun condition =>
    json% { text: $(condition.text), witness: $(condition.witness) }
  return (← location name).mergeObj <| json% {
    id: $id,
    status: $(if assumes.isEmpty then "proved" else "conditional"),
    declaration: $(privateToUserName name),
    statement: $((← ppExpr statement).pretty (width := 100)),
    axioms: $((← collectAxioms name).map toString |>.qsort),
    hypotheses: $hypotheses,
    assumes: $assumes,
    uses: $(index.uses name),
    mentions: $(index.mentions env name (ourConstants env statement)),
    side_conditions: $conditions }

/-- The entry of a step, which is missing if no theorem states it. -/
def Index.step (index : Index) (id : String) : MetaM Json :=
  match index.steps.find? (·.2 = id) with
  | some (name, _) => index.entry id name
  | none => return json% { id: $id, status: "missing" }

/-- The entries of the headline theorems of a result, in the order in which they are written. -/
def Index.headlines (index : Index) (id : String) : MetaM (Array Json) := do
  let env ← getEnv
  let place name :=
    [(env.getModuleIdxFor? name).get!.toNat, (declRangeExt.find? env name).get!.range.pos.line]
  let names := ((tagged headlineAttribute env).filter (·.2 = id)).map (·.1)
  (names.qsort (place · < place ·)).mapM (index.entry id)

/-- The worst status among some entries. -/
def worstStatus (entries : Array Json) : String :=
  let statuses := entries.map (·.getObjValD "status")
  (["missing", "conditional"].find? (statuses.contains <| .str ·)).getD "proved"

/-- Every definition that a tagged statement depends on. -/
def Index.definitions (index : Index) : MetaM (Array Json) := do
  let env ← getEnv
  let statements ← (index.steps ++ tagged headlineAttribute env).flatMapM fun (name, _) =>
    return index.mentions env name (ourConstants env (← getConstInfo name).type)
  let mentions name := index.mentions env name #[name]
  (← reach statements (pure <| mentions ·)).mapM fun name =>
    return (← location name).mergeObj (json% { name: $name, mentions: $(mentions name) })

/-- The ledger of the modules imported so far. -/
def ledger : MetaM Json := do
  let env ← getEnv
  let index := Index.ofEnvironment env
  let mut steps := #[]
  let mut resultEntries := #[]
  for (id, numbers) in results do
    let own ← numbers.toArray.mapM (index.step s!"{id}/{·}")
    let headlines ← index.headlines id
    steps := steps ++ own
    resultEntries := resultEntries.push <|
      json% { id: $id, status: $(worstStatus (own ++ headlines)), headlines: $headlines }
  let extraEntries ← extras.mapM fun id => do
    let numbered := index.steps.filterMap fun (_, step) => (stepNumbers? id step).map (·, step)
    let own ← (numbered.qsort (·.1 < ·.1)).mapM (index.step ·.2)
    let headlines ← index.headlines id
    let entry ← index.step id
    return entry.mergeObj <| json% {
      status: $(worstStatus (#[entry] ++ own ++ headlines)), steps: $own, headlines: $headlines }
  let sizes := (ourModules env).toList.map fun (module, declarations) =>
    (toString module, toJson declarations.size)
  return json% {
    steps: $steps, extras: $extraEntries, results: $resultEntries,
    definitions: $(← index.definitions), modules: $(Json.mkObj sizes) }

/-- Prints the ledger on one line, with no part of a statement left out. -/
def printLedger : MetaM Unit :=
  withOptions (pp.maxSteps.set · 1000000) <| withOptions (pp.deepTerms.set · true) <|
  withOptions (pp.proofs.set · true) do
    IO.println (← ledger).compress

end Bayesicl.Ledger
