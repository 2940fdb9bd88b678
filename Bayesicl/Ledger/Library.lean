import Lean

/-!
# The library as compiled

A module is ours unless its compiled file lies in the toolchain, and a declaration is ours if such a
module holds it. So no module name, namespace or `private` hides one.
-/

namespace Bayesicl.Ledger
open Lean

/-- Compiled modules, and which of them are ours. -/
structure Library where
  /-- All that was loaded. -/
  env : Environment
  /-- Our modules, each after those that it imports. -/
  modules : Array (Name × ModuleData)
  /-- Their names. -/
  names : Std.HashSet Name

/-- Sorts the modules of `env` by where their compiled files lie. -/
def Library.of (env : Environment) : IO Library := do
  let toolchain ← getLibDir (← getBuildDir)
  let modules ← (env.header.moduleNames.zip env.header.moduleData).filterM fun (module, _) => do
    let shipped := modToFilePath toolchain module "olean"
    unless ← shipped.pathExists do return true
    return (← IO.FS.realPath shipped) != (← IO.FS.realPath (← findOLean module))
  return { env, modules, names := .ofArray (modules.map (·.1)) }

/-- Whether a module is ours. -/
def Library.owns (library : Library) (module : Name) : Bool := library.names.contains module

/-- The module that holds a declaration. -/
def moduleOf (env : Environment) (name : Name) : Name :=
  (env.getModuleIdxFor? name).elim env.mainModule (env.header.modules[·.toNat]!.module)

/-- Whether one of our modules holds the declaration. -/
def Library.holds (library : Library) (name : Name) : Bool :=
  library.owns (moduleOf library.env name)

/-- The axioms that a declaration uses itself or through Lean's own library. What our modules have
recorded about their axioms is never consulted. -/
def Library.directAxioms (library : Library) (info : ConstantInfo) : CoreM (Array Name) := do
  let here ← getEnv
  let mut axioms : NameSet := {}
  for used in info.getUsedConstantsAsSet do
    if library.holds used then
      if (library.env.find? used).any (·.isAxiom) then axioms := axioms.insert used
    -- The running environment knows the answers, and the loaded one would work each out afresh.
    else if here.contains used && moduleOf here used == moduleOf library.env used then
      axioms := axioms.insertMany (← collectAxioms used)
    else axioms := axioms.insertMany (← withEnv library.env (collectAxioms used))
  return axioms.toArray

/-- The names that can be reached from `start` by following `next`, in the order found. -/
def reach {m : Type → Type} [Monad m] (start : Array Name) (next : Name → m (Array Name)) :
    m (Array Name) := do
  let mut seen : Std.HashSet Name := {}
  let mut found := #[]
  let mut pending := start.reverse
  while let some name := pending.back? do
    pending := pending.pop
    unless seen.contains name do
      seen := seen.insert name
      found := found.push name
      pending := pending ++ (← next name).reverse
  return found

end Bayesicl.Ledger
