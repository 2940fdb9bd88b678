import Bayesicl.Ledger.CatalogueAudit

/-!
# The audit

What Lean itself accepts and this library must not hold: an axiom beyond the standard three, code
that runs in place of a definition, a claim that can see a proof's file, and a tagged theorem that
proves anything but its claim. `CatalogueAudit.lean` has the rules for the catalogue.
-/

namespace Bayesicl.Ledger
open Lean

/-- The only axioms allowed. `sorry` and `native_decide` each bring in another. -/
def allowedAxioms : List Name := [``propext, ``Classical.choice, ``Quot.sound]

/-- The other axioms that a declaration brings in. Those that reach it through another of our
declarations are laid to that one. -/
def axiomFaults (library : Library) (info : ConstantInfo) : CoreM (Array String) := do
  if info.isAxiom then return #["is an axiom"]
  return (← library.directAxioms info).filter (!allowedAxioms.contains ·)
    |>.map (s!"uses the axiom {·}")

/-- The ways in which the code that runs could differ from the definition that the kernel saw.
`csimp` is not among them, since its lemma is audited like any other declaration. -/
def codeFaults (env : Environment) (module : Name) (info : ConstantInfo) : Array String :=
  let inLedger := (`Bayesicl.Ledger).isPrefixOf module
  let mayLoop := inLedger || module == `Bayesicl.Oracle.Main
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

/-- A macro, notation or instance in any import can change what a claim means. So, beyond Lean's
own library, `Spec` imports only `Spec`, and `Claims` only `Spec` and `Claims`. -/
def importFaults (library : Library) (module : Name) (data : ModuleData) : Array String :=
  let isSpec := (`Bayesicl.Spec).isPrefixOf
  let mayImport := if isSpec module then isSpec else isForReader
  (data.imports.map (·.module)).filterMap fun imported =>
    if isForReader module && library.owns imported && !mayImport imported then
      some s!"{module} imports {imported}, which it may not"
    else none

/-- Claims that are malformed, left out of `Everything`, or not proved by exactly one theorem. -/
def claimFaults (catalogue : Catalogue) (env : Environment) : Array String := Id.run do
  let collected := (env.find? everything >>= (·.value?)).elim [] conjuncts
  let proofs := taggedProofs env
  let mut faults := #[]
  for name in declaredInClaims env do
    let some claim := Claim.of? catalogue env name
      | faults := faults.push s!"{name} stands in Claims, but is no proposition of a known result"
        continue
    unless collected.contains (.const name []) do
      faults := faults.push s!"{name} is left out of {everything}"
    match (proofs.filter (·.proves claim env)).toList with
    | [_] => pure ()
    | [] => faults := faults.push s!"no tagged theorem proves {name}, the claim of {claim.id}"
    | first :: second :: _ =>
      faults := faults.push s!"{first.name} and {second.name} are both tagged as proofs of {name}"
  let claims := claims catalogue env
  for proof in proofs do
    unless claims.any (proof.proves · env) do
      faults := faults.push
        s!"{proof.name} is tagged {proof.id}, but is not a theorem whose type is its claim"
  unless states env `Bayesicl.Theorems.everything everything do
    faults := faults.push s!"Bayesicl.Theorems.everything does not prove {everything}"
  return faults

/-- Fails, naming every fault, unless the library passes the audit. -/
def Library.audit (library : Library) (catalogue : Catalogue) : MetaM Unit := do
  let mut faults := #[]
  for (module, data) in library.modules do
    faults := faults ++ importFaults library module data
    for info in data.constants do
      for fault in (← axiomFaults library info) ++ codeFaults library.env module info do
        faults := faults.push s!"{privateToUserName info.name} (in {module}) {fault}"
  faults := faults ++ claimFaults catalogue library.env ++ (← catalogueFaults catalogue)
  unless faults.isEmpty do
    throwError "The audit failed:{String.join (faults.toList.map (s!"\n  {·}"))}"

/-- Audits the modules imported so far. -/
def audit (catalogue : Catalogue) : MetaM Unit := do (← Library.of (← getEnv)).audit catalogue

end Bayesicl.Ledger
