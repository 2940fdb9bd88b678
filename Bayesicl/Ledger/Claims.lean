import Bayesicl.Ledger.Attribute
import Bayesicl.Ledger.Library
import Bayesicl.Spec.Catalogue

/-!
# Claims and their proofs

A claim's own name says what it states: `Claims.Risk.Step4_2` is step `thm:risk/4.2`, `Result` is a
result beyond the appendix, and any other name is a headline. So a proof's file has no say in it.
-/

namespace Bayesicl.Ledger
open Lean

variable (catalogue : Catalogue)

/-- Every result and group that has claims. -/
def topics : List Topic := catalogue.results.map (·.1) ++ catalogue.extras ++ catalogue.groundwork

/-- The ids of the appendix's steps, in its order. -/
def appendixSteps : List String :=
  catalogue.results.flatMap fun (result, numbers) => numbers.map (s!"{result.id}/{·}")

/-- The label of the cited fact that the definition `name` states. -/
def factLabel? (name : Name) : Option String :=
  (catalogue.citedFacts.find? (·.name == name)).map (·.label)

/-- Whether a module is one of those that the reader reads. -/
def isForReader (module : Name) : Bool :=
  (`Bayesicl.Spec).isPrefixOf module || (`Bayesicl.Claims).isPrefixOf module

/-- Whether `Spec` or `Claims` holds the declaration. -/
def isDefinedByUs (env : Environment) (name : Name) : Bool := isForReader (moduleOf env name)

/-- The constants of `Spec` and `Claims` in an expression. -/
def ourConstants (env : Environment) (e : Expr) : Array Name :=
  e.getUsedConstants.filter (isDefinedByUs env)

/-- Our constants on which the meaning of a declaration directly depends. No meaning depends on
a proof, or on the body of an `opaque` constant. -/
def ingredients (env : Environment) (name : Name) : Array Name :=
  match env.find? name with
  | some (.defnInfo info) => ourConstants env info.type ++ ourConstants env info.value
  | some (.inductInfo info) => ourConstants env info.type ++ info.ctors
  | some (.thmInfo _) | none => #[]
  | some info => ourConstants env info.type

/-- The name of the claim that collects all others. -/
def everything : Name := `Bayesicl.Claims.Everything

/-- The parts of a conjunction, however it is bracketed. -/
def conjuncts : Expr → List Expr
  | .app (.app (.const ``And _) left) right => conjuncts left ++ conjuncts right
  | .mdata _ inner => conjuncts inner
  | other => [other]

/-- A named proposition under `Claims/`. -/
structure Claim where
  /-- Its name. -/
  name : Name
  /-- What it says. -/
  statement : Expr
  /-- The id of its result. -/
  topic : String
  /-- Whether it is a headline, and so neither a step nor the `Result`. -/
  isHeadline : Bool
  /-- The numbers of its step: `[4, 2]` for `Step4_2`. -/
  numbers : List Nat

/-- The id of its step or result. -/
def Claim.id (claim : Claim) : String :=
  if claim.numbers.isEmpty then claim.topic
  else s!"{claim.topic}/{".".intercalate (claim.numbers.map toString)}"

/-- The claim of this name, if it is a proposition in the namespace of a result. -/
def Claim.of? (env : Environment) (name : Name) : Option Claim := do
  let .str space last := name | none
  let topic ← (topics catalogue).find? (`Bayesicl.Claims ++ ·.space == space)
  let .defnInfo info ← env.find? name | none
  guard (info.type.isProp && info.levelParams.isEmpty)
  let digits := (last.dropPrefix? "Step").elim [] (·.toString.splitOn "_")
  let numbers := (digits.mapM String.toNat?).getD []
  let isHeadline := numbers.isEmpty && last != "Result"
  return { name, statement := info.value, topic := topic.id, isHeadline, numbers }

/-- Whether a declaration is the catalogue or one of its lists. -/
def isCatalogueData (env : Environment) (name : Name) : Bool :=
  (env.find? name).any fun info =>
    info.type.isConstOf ``Catalogue || info.type.isAppOfArity ``List 1 &&
      info.type.appArg!.isConstOf ``SideCondition

/-- What is written in the files under `Claims/`, in the order written, apart from the catalogue. -/
def declaredInClaims (env : Environment) : Array Name :=
  (env.header.moduleNames.zip env.header.moduleData).flatMap fun (module, data) =>
    if (`Bayesicl.Claims).isPrefixOf module.getPrefix then
      let lines := data.constNames.filterMap fun name =>
        (declRangeExt.find? env name).map (name, ·.range.pos.line)
      (lines.qsort (·.2 < ·.2)).map (·.1) |>.filter (!isCatalogueData env ·)
    else #[]

/-- All claims. -/
def claims (env : Environment) : Array Claim :=
  (declaredInClaims env).filterMap (Claim.of? catalogue env)

/-- Whether `name` is a theorem. -/
def isTheorem (env : Environment) (name : Name) : Bool := env.find? name matches some (.thmInfo _)

/-- Whether `name` is a theorem whose type is the constant `claim`, with nothing around it. -/
def states (env : Environment) (name claim : Name) : Bool :=
  isTheorem env name && (env.find? name).any (·.type == .const claim [])

/-- A declaration with a tag. -/
structure Proof where
  /-- Its name. -/
  name : Name
  /-- The id in its tag. -/
  id : String
  /-- Whether the tag is `headline`. -/
  isHeadline : Bool

/-- The declarations that bear a tag. -/
def taggedProofs (env : Environment) : Array Proof :=
  (tagged stepAttribute env).map (fun (name, id) => ⟨name, id, false⟩) ++
    (tagged headlineAttribute env).map fun (name, id) => ⟨name, id, true⟩

/-- Whether it proves exactly this claim, and is tagged so. -/
def Proof.proves (proof : Proof) (claim : Claim) (env : Environment) : Bool :=
  states env proof.name claim.name && proof.isHeadline == claim.isHeadline && proof.id == claim.id

end Bayesicl.Ledger
