import Bayesicl.Oracle.Protocol
import Bayesicl.Spec.Programs.Reduction
import Bayesicl.Spec.Programs.Times
import Bayesicl.Spec.Sampling

/-!
# The algorithms, run by the interpreter

Each handler runs the program that it is named after, on the input that the theorems speak of, and
around the counters and samplers by enumeration. A request may hold:

* `"draws"`: numbers, of which each draw takes the next, modulo the number of its outcomes;
* `"costs"`: if true, the reply is the law of the result and the cost, beside the proved bound on
  the cost. The law is over the draws that `"draws"` leaves open.
-/

namespace Bayesicl.Oracle

open Lean (Json toJson)
open Programs

/-- The handlers for `Spec/Counting.lean`, `Spec/Formula.lean` and `Spec/Sampling.lean`. -/
def countingHandlers : List (String × Handler) := [
  ("withPositive", onTask fun p r => do reply (withPositive p.S (← argument _ r "x"))),
  ("splitProfile", onTask fun p r => do
    reply (splitProfile p.h p.S (← argument _ r "x") (← argument _ r "y") (← argument _ r "j"))),
  ("recoverSplit", fun r => do
    let c ← argument (List Nat) r "c"
    let cPlus ← argument (List Nat) r "cPlus"
    reply (recoverSplit (c.getD · 0) (cPlus.getD · 0) (← argument _ r "j"))),
  ("factParameter", fun r => do
    reply (factParameter (← argument _ r "locality") (← argument _ r "m"))),
  ("sizeParameter", fun r => do
    reply (sizeParameter (← argument _ r "locality") (← argument _ r "m"))),
  ("contextFormula", onTask fun p _ => reply (contextFormula p.rule p.S)),
  ("modelCount", fun r => do reply (modelCount (← argument _ r "N") (← argument _ r "formula"))),
  ("isNormalForm", fun r => do
    let κ ← argument Nat r "locality"
    let N ← argument Nat r "N"
    let Γ ← argument Formula r "formula"
    have : Decidable (IsNormalForm κ N Γ) := by unfold IsNormalForm IsCNF; infer_instance
    reply (decide (IsNormalForm κ N Γ))),
  ("fairBits", fun r => do reply (fairBits (K := Rat) (← argument _ r "k")))]

/-- A value of the language as JSON. -/
def valueJson : (α : Ty) → α.Value → Json
  | .nat, n => toJson (α := Nat) n
  | .bool, b => toJson (α := Bool) b
  | α ⨯ β, (a, b) => .arr #[valueJson α a, valueJson β b]
  | .list α, l => .arr (l.map (valueJson α)).toArray

/-- The rest of a run, after its first draws have come out as these numbers say. -/
def follow {A : Type} : Random A → List Nat → Random A
  | .draw n next, r :: later => follow (next (r % (n + 1))) later
  | run, _ => run

/-- Runs a program as the request asks. `bound` is what a step proves of its cost, if any does. -/
def execute {α β : Ty} (P : Program α β) (input : α.Value) (bound : Option Nat) : Handler :=
  fun r => do
  let run := follow (P.run input) ((← r.getObjValAs? (Option (List Nat)) "draws").getD [])
  if (← r.getObjValAs? (Option Bool) "costs").getD false then
    let costed := run.andThen fun (result, cost) => .done (valueJson β result, cost)
    reply (costed.law Rat, bound)
  else
    let .done (result, _) := run | throw "draws: the program needs more"
    pure (valueJson β result)

/-- A handler for the request's task as a context of a $\kappa$-local class, with $\kappa$ from
`"locality"`. It is given the inputs by name, and $a$ and $b$ of the noise rate. -/
def onContext (handle : (c : LocalContext) → (String → Except String c.X) → Nat × Nat → Handler) :
    Handler := onTask fun p r => do
  let κ ← argument Nat r "locality"
  let input (name : String) : Except String { rule : Rule p.N // rule.IsLocal κ } :=
    have : Decidable ((p.rule name).IsLocal κ) := by unfold Rule.IsLocal; infer_instance
    if isLocal : (p.rule name).IsLocal κ then pure ⟨_, isLocal⟩
    else throw s!"{name} is not {κ}-local"
  let S ← p.S.mapM fun (name, y) => return (← input name, y)
  handle { κ, N := p.N, X := _, rule := Subtype.val, isLocal := Subtype.property, S } input
    (p.η.num.toNat, p.η.den) r

/-- Runs a program on the task's context. -/
def onEncoded {β : Ty} (P : Program .context β) (T : Time) : Handler :=
  onContext fun c _ _ => execute P c.encode (T c.κ c.N c.m)

/-- Runs a program on the task's context and the query `"x"`. -/
def onQuestion {β : Ty} (P : Program .question β) (T : Time) : Handler :=
  onContext fun c input _ r => do
    execute P (c.ask (← input (← argument _ r "x"))) (T c.κ c.N c.m) r

/-- Runs a program on the task's context, the query `"x"` and the noise rate. -/
def onNoisyQuestion {β : Ty} (P : Program .noisyQuestion β) (T : (b : Nat) → Time) : Handler :=
  onContext fun c input (a, b) r => do
    execute P (c.ask (← input (← argument _ r "x")), a, b) (T b c.κ c.N c.m) r

/-- The handlers for `Spec/Programs/Enumeration.lean` and `Spec/Programs/Predictors.lean`. -/
def predictorHandlers : List (String × Handler) := [
  ("enumerateVersions", onEncoded enumerateVersions enumerationTime),
  ("enumerateProfile", onEncoded enumerateProfile enumerationTime),
  ("sampleVersion", onEncoded sampleVersion enumerationTime),
  ("sampleLevel", onContext fun c _ _ r => do
    execute sampleLevel (c.encode, ← argument Nat r "j") (enumerationTime c.κ c.N c.m) r),
  ("countBoth", onQuestion (countBoth enumerateVersions) (noiselessTime enumerationTime)),
  ("noiselessBayes",
    onQuestion (bayesFrom (countBoth enumerateVersions)) (noiselessTime enumerationTime)),
  ("noiselessGibbs",
    onQuestion (noiselessGibbs sampleVersion) (noiselessGibbsTime enumerationTime)),
  ("noisyMean", onNoisyQuestion (noisyMean enumerateProfile) (noisyTime enumerationTime)),
  ("noisyBayes",
    onNoisyQuestion (bayesFrom (noisyMean enumerateProfile)) (noisyTime enumerationTime)),
  ("noisyGibbs", onNoisyQuestion (noisyGibbs (drawPosterior enumerateProfile sampleLevel))
    (noisyGibbsTime enumerationTime enumerationTime)),
  ("fairBitGibbs", onContext fun c input (a, b) r => do
    let k ← argument Nat r "k"
    execute (fairBitGibbs (noisyMean enumerateProfile))
      ((c.ask (← input (← argument _ r "x")), a, b), List.replicate k true)
      (fairBitTime enumerationTime k b c.κ c.N c.m) r)]

/-- The handlers for `Spec/Programs/Reduction.lean`. -/
def reductionHandlers : List (String × Handler) := [
  ("buildFormula", onEncoded buildFormula formulaTime),
  ("reduceContext", onContext fun c _ _ => execute reduceContext c.encode none),
  ("fromCount", onQuestion (countBoth (countVersions enumerateModels))
    fun κ => fromCountTime (modelEnumerationTime κ) κ)]

end Bayesicl.Oracle
