import Bayesicl.Ledger.Attribute

/-!
# The library as compiled

Its declarations, which of them refer to which, and their tags. A declaration belongs to the library
by the module that holds it, so neither a namespace nor `private` hides one.
-/

namespace Bayesicl.Ledger
open Lean

/-- Whether a module is ours: one that does not come with Lean. -/
def isOurModule (module : Name) : Bool := ![`Init, `Std, `Lean, `Lake].contains module.getRoot

/-- Our modules with their declarations, each module after those that it imports. -/
def ourModules (env : Environment) : Array (Name × Array ConstantInfo) :=
  (env.header.moduleNames.zip env.header.moduleData).filterMap fun (module, data) =>
    if isOurModule module then some (module, data.constants) else none

/-- The module that holds a declaration. -/
def moduleOf (env : Environment) (name : Name) : Name :=
  (env.getModuleIdxFor? name).elim env.mainModule (env.header.modules[·.toNat]!.module)

/-- Whether one of our modules holds the declaration. -/
def isOurs (env : Environment) (name : Name) : Bool := isOurModule (moduleOf env name)

/-- The declarations that bear a tag, each with its id. -/
def tagged (tag : ParametricAttribute String) (env : Environment) : Array (Name × String) :=
  (Array.range env.header.modules.size).flatMap (tag.ext.getModuleEntries env ·)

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

/-- Our constants in an expression. -/
def ourConstants (env : Environment) (e : Expr) : Array Name :=
  e.getUsedConstants.filter (isOurs env)

/-- Our constants on which the meaning of a declaration directly depends. No meaning depends on
a proof, or on the body of an `opaque` constant. -/
def ingredients (env : Environment) (name : Name) : Array Name :=
  match env.find? name with
  | some (.defnInfo info) => ourConstants env info.type ++ ourConstants env info.value
  | some (.inductInfo info) => ourConstants env info.type ++ info.ctors
  | some (.thmInfo _) | none => #[]
  | some info => ourConstants env info.type

end Bayesicl.Ledger
