import Bayesicl.Ledger.Audit

/-!
# The ledger as JSON

It is printed from a file that imports only the claims and this module. The proofs are loaded as
data and audited again, so no macro, notation or printer of theirs is in force. Each declaration
comes with its span in its file, from which the Python package cuts the source text.
-/

namespace Bayesicl.Ledger
open Lean Meta

/-- A claim, with its theorem and its hypotheses. -/
structure Proved extends Claim, Premises where
  /-- The theorem. -/
  proof : Name

/-- What is computed once for all entries. -/
structure Index where
  /-- The lists of results, facts and conditions. -/
  catalogue : Catalogue
  /-- The claims with no proof loaded. All that is said of a claim itself comes from here. -/
  read : Environment
  /-- The proofs. -/
  library : Library
  /-- Every claim. -/
  proved : Array Proved
  /-- Our constants that each of our declarations refers to, proofs included. -/
  references : Std.HashMap Name (Array Name) := {}
  /-- The axioms that each uses, other than through those constants. -/
  axioms : Std.HashMap Name (Array Name) := {}
  /-- For `Spec` and `Claims`, the declaration in whose source each one stands: a field stands in
  its structure. What Lean generates has no source, and no entry here. -/
  written : Std.HashMap Name Name := {}

/-- The index of a library that has passed the audit. -/
def Index.of (library : Library) (catalogue : Catalogue) : MetaM Index := do
  let read ← getEnv
  let proofs := taggedProofs library.env
  let proved ← (claims catalogue read).mapM fun claim => do
    let some proof := proofs.find? (·.proves claim library.env)
      | throwError "{claim.name} has no proof"
    return { claim, ← premisesOf catalogue claim.statement with proof := proof.name : Proved }
  let mut index : Index := { catalogue, read, library, proved }
  for (module, data) in library.modules do
    if (`Bayesicl.Ledger).isPrefixOf module then continue
    for info in data.constants do
      let used := info.getUsedConstantsAsSet.toArray.filter library.holds
      index := { index with
        references := index.references.insert info.name used
        axioms := index.axioms.insert info.name (← library.directAxioms info) }
    unless isForReader module do continue
    let spans := data.constNames.filterMap fun name =>
      (declRangeExt.find? read name).map (name, ·.range)
    let outermostFirst := spans.qsort fun (_, a) (_, b) =>
      a.pos.lt b.pos || (a.pos == b.pos && b.endPos.lt a.endPos)
    let mut outer := (Name.anonymous, (⟨0, 0⟩ : Position))
    for (name, span) in outermostFirst do
      if outer.2.lt span.endPos then outer := (name, span.endPos)
      index := { index with written := index.written.insert name outer.1 }
  return index

/-- The steps that a proof uses: it follows untagged lemmas, and stops at tagged ones. -/
def Index.uses (index : Index) (name : Name) : Array String :=
  let steps := index.proved.filter (!·.isHeadline)
  let isStep := NameSet.ofArray (steps.map (·.proof))
  let reached := NameSet.ofArray <| Id.run <| reach (index.references.getD name #[]) fun used =>
    pure (if isStep.contains used then #[] else index.references.getD used #[])
  let ids := (steps.filter (reached.contains ·.proof)).map (·.id)
  let inOrder := appendixSteps index.catalogue
  (inOrder.filter ids.contains).toArray ++ (ids.filter (!inOrder.contains ·)).qsort

/-- The axioms on which a proof rests. -/
def Index.axiomsOf (index : Index) (name : Name) : Array String :=
  let reached := Id.run <| reach #[name] (pure <| index.references.getD · #[])
  (reached.flatMap (index.axioms.getD · #[])).toList.eraseDups.toArray.map toString |>.qsort

/-- The written definitions that the declaration `self` names. -/
def Index.mentions (index : Index) (self : Name) : Array Name :=
  let env := index.read
  let other name := index.written[name]?.filter (· != self)
  let reached := Id.run <| reach #[self] fun name =>
    pure (if (other name).isSome then #[] else ingredients env name)
  (reached.filterMap other |>.filter (!isTheorem env ·)).toList.eraseDups.toArray

/-- The claim that derives a cited fact. -/
def Index.derivation (index : Index) (label : String) : Option Proved :=
  index.proved.find? (·.derives == label)

/-- What is left of some assumptions when each fact that is derived gives way to what its
derivation assumes. A fact that is derived from itself stays. -/
def Index.restsOn (index : Index) (assumes : Array String) : Array String :=
  let rec resolve : Nat → String → List String
    | 0, label => [label]
    | fuel + 1, label =>
      (index.derivation label).elim [label] (·.assumes.toList.flatMap (resolve fuel))
  (assumes.toList.flatMap (resolve index.catalogue.citedFacts.length)).eraseDups.toArray

/-- The source file of a module. -/
def fileOf (module : Name) : String :=
  "/".intercalate (module.components.map (·.getString!)) ++ ".lean"

/-- The docstring of a declaration, and where it stands. -/
def location (env : Environment) (name : Name) : MetaM Json := do
  let some { range, .. } := declRangeExt.find? env name | throwError "{name} has no source"
  return json% {
    doc: $((docStringExt.find? env name).map (·.trimAscii.toString)),
    file: $(fileOf (moduleOf env name)),
    line: $(range.pos.line),
    span: $([range.pos.line, range.pos.column, range.endPos.line, range.endPos.column]) }

instance : ToJson SideCondition where
  toJson condition :=
    let (kind, wording) := match condition.kind with
      | .correction wording => ("correction", some wording)
      | .convention => ("convention", none)
      | .limit => ("limit", none)
    json% { kind: $kind, steps: $(condition.steps), text: $(condition.text), wording: $wording,
      witness: $(condition.witness) }

/-- The entry of a claim. -/
def Index.entry (index : Index) (claim : Proved) : MetaM Json := do
  return json% {
    id: $(claim.id),
    status: $(if claim.assumes.isEmpty then "proved" else "conditional"),
    claim: $(claim.name),
    declaration: $(privateToUserName claim.proof),
    statement: $((← ppExpr claim.statement).pretty (width := 100)),
    axioms: $(index.axiomsOf claim.proof),
    hypotheses: $(claim.hypotheses),
    assumes: $(claim.assumes),
    rests_on: $(index.restsOn claim.assumes),
    uses: $(index.uses claim.proof),
    mentions: $(index.mentions claim.name),
    side_conditions: $(index.catalogue.sideConditions.filter
      (!claim.isHeadline && ·.steps.contains claim.id)),
    stated: $(← location index.read claim.name),
    proved: $(← location index.library.env claim.proof) }

/-- The files that hold some claims, and every file of ours that they import. -/
def Index.reading (index : Index) (claims : Array Name) : Array String :=
  let modules := index.library.modules
  let imports module := (modules.toList.lookup module).elim #[] (·.imports.map (·.module))
  let reached := Id.run <| reach (claims.map (moduleOf index.read)) (pure <| imports ·)
  modules.filterMap fun (module, _) => if reached.contains module then fileOf module else none

/-- What a result and a group of supporting claims have in common. -/
def Index.topic (index : Index) (topic : Topic) : MetaM Json := do
  let own := index.proved.filter (·.topic = topic.id)
  let outcomes := (own.filter (·.numbers.isEmpty)).map (·.name)
  return json% {
    id: $(topic.id),
    title: $(topic.title),
    status: $(if own.all (·.assumes.isEmpty) then "proved" else "conditional"),
    headlines: $(← (own.filter (·.isHeadline)).mapM index.entry),
    reading: $(index.reading outcomes),
    step_reading: $(index.reading (own.map (·.name))) }

/-- The entries of the steps of a result, by number. -/
def Index.steps (index : Index) (topic : Topic) : MetaM (Array Json) :=
  let own := index.proved.filter fun claim => claim.topic = topic.id && !claim.numbers.isEmpty
  (own.qsort (·.numbers < ·.numbers)).mapM index.entry

/-- Each cited fact, with what states it, what derives it and what it finally rests on. -/
def Index.facts (index : Index) : List Json :=
  (index.catalogue.provedFacts ++ index.catalogue.citedFacts).map fun { name, label, source } =>
    let outright := index.proved.find? (·.name = name)
    let derivation := outright <|> index.derivation label
    json% { label: $label, definition: $name, source: $source,
      derived_by: $(derivation.map (·.id)),
      rests_on: $(index.restsOn (outright.elim #[label] (·.assumes))) }

/-- The ledger of the library, whose claims must be imported here. -/
def Library.ledger (library : Library) (catalogue : Catalogue) : MetaM Json := do
  let index ← Index.of library catalogue
  let extraEntries ← catalogue.extras.mapM fun topic => do
    let some result := index.proved.find? fun claim => !claim.isHeadline && claim.id = topic.id
      | throwError "no claim states {topic.id}"
    return ((← index.entry result).mergeObj (← index.topic topic)).setObjVal! "steps"
      (.arr (← index.steps topic))
  let defined ← reach (index.proved.flatMap (index.mentions ·.name)) (pure <| index.mentions ·)
  let definitions ← defined.mapM fun name =>
    return (← location index.read name).mergeObj
      (json% { name: $name, mentions: $(index.mentions name) })
  let sizes := library.modules.toList.map fun (module, data) =>
    (toString module, toJson data.constants.size)
  return json% {
    kernel: $(Lean.versionString),
    reading: $(index.reading #[everything]),
    steps: $(← catalogue.results.toArray.flatMapM (index.steps ·.1)),
    extras: $extraEntries,
    results: $(← catalogue.results.mapM (index.topic ·.1)),
    groundwork: $(← catalogue.groundwork.mapM index.topic),
    facts: $(index.facts),
    side_conditions: $(catalogue.sideConditions),
    definitions: $definitions,
    modules: $(Json.mkObj sizes) }

/-- What `lake build` ends with: the appendix's steps by status. -/
def summary (catalogue : Catalogue) : MetaM String := do
  let steps := (claims catalogue (← getEnv)).filter (!·.isHeadline)
  let outright ← steps.filterM (isOutright catalogue steps ·.name)
  let (proved, conditional) := (appendixSteps catalogue).partition (outright.map (·.id)).contains
  return s!"The audit passed. `bayesicl verify` also replays every proof through the kernel.\n\
    Proved: {", ".intercalate proved}\nConditional: {", ".intercalate conditional}"

/-- Audits all that the build made, and prints the ledger on one line. -/
def printLedger (catalogue : Catalogue) : MetaM Unit :=
    withTheReader Core.Context ({ · with maxHeartbeats := 0 }) do
  let library ← Library.of (← importModules #[{ module := `Bayesicl.Ledger.Check }] {})
  library.audit catalogue
  withOptions (pp.maxSteps.set · 1000000) <| withOptions (pp.deepTerms.set · true) <|
    withOptions (pp.proofs.set · true) do IO.println (← library.ledger catalogue).compress

end Bayesicl.Ledger
