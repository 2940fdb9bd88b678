import Lean.Data.Json
import Bayesicl.Oracle.Enclosure.Logarithm
import Bayesicl.Spec.Episode
import Bayesicl.Spec.Locality

/-!
# The oracle's requests and replies

A request is a JSON object that holds the name of a definition under `"name"`, and its arguments by
name. A rational arrives as `"9/14"`. In a reply each object has one key, which tells its type. No
theorem depends on anything in this folder.
-/

namespace Bayesicl.Oracle

open Lean (FromJson Json ToJson fromJson? toJson)

/-- Evaluates one definition on the arguments in a request. -/
abbrev Handler := Json → Except String Json

/-- The argument of this name. -/
def argument (α : Type) [FromJson α] (request : Json) (key : String) : Except String α :=
  (request.getObjVal? key >>= fromJson?).mapError fun problem => s!"{key}: {problem}"

/-- The reply that holds `value`. -/
def reply {α : Type} [ToJson α] (value : α) : Except String Json := pure (toJson value)

variable {N : Nat} {α : Type}

instance : FromJson Rat where
  fromJson? json := do
    match ((← json.getStr?).splitOn "/").map String.toInt? with
    | [some n] => pure n
    | [some n, some (.ofNat (d + 1))] => pure (mkRat n (d + 1))
    | _ => throw "a fraction is expected"

instance : FromJson (Fin N) where
  fromJson? json := do
    let i ← json.getNat?
    if inRange : i < N then pure ⟨i, inRange⟩ else throw s!"{i} is not below {N}"

instance : FromJson (Description N) := ⟨fun json => BitVec.ofFin <$> fromJson? json⟩

instance [FromJson α] : FromJson (Dist Rat α) := ⟨fun json => Dist.mk <$> fromJson? json⟩

instance : FromJson (Rule N) where
  fromJson? json :=
    return { reads := ← argument _ json "reads", table := ← argument _ json "table" }

instance : FromJson (Episode N String) where
  fromJson? json := return {
    task := ← argument _ json "task", context := ← argument _ json "context",
    query := ← argument _ json "query", target := ← argument _ json "target" }

instance : ToJson Rat := ⟨fun q => .mkObj [("fraction", toString q)]⟩

instance : ToJson (Description N) := ⟨fun w => toJson w.toNat⟩

instance [ToJson α] : ToJson (Dist Rat α) := ⟨fun d => .mkObj [("law", toJson d.outcomes)]⟩

instance : ToJson Enclosure := ⟨fun e => .mkObj [("enclosure", toJson [e.lower, e.upper])]⟩

instance : ToJson (Episode N String) where
  toJson e := .mkObj
    [("episode", .arr #[toJson e.task, toJson e.context, toJson e.query, toJson e.target])]

/-- A task file, in the terms of the specification. Inputs are their names. -/
structure Problem where
  /-- The number of bits. -/
  N : Nat
  /-- The noise rate. -/
  η : Rat
  /-- The rule of each input. -/
  rule : String → Rule N
  /-- The law of an input. Inputs of weight 0 are listed too. -/
  D : Dist Rat String
  /-- The context. -/
  S : Context String

/-- The class of a task. -/
def Problem.h (p : Problem) : Class p.N String := localClass p.rule

/-- Reads a task as Python's `Task.to_json` writes it, which is after validation. -/
instance : FromJson Problem where
  fromJson? json := do
    let N ← argument Nat json "bits"
    let listed ← (← argument Json json "inputs").getObj?
    let inputs ← listed.toList.mapM fun (name, input) => do
      let table := (← argument String input "table").toList.map (· == '1')
      let rule : Rule N := { reads := ← argument _ input "reads", table }
      pure (name, rule, ← argument Rat input "weight")
    let byName := Std.HashMap.ofList inputs
    let input (x : String) := byName.getD x (⟨[], []⟩, 0)
    let context ← argument (List (String × Nat)) json "context"
    pure {
      N, η := ← argument Rat json "noise"
      rule := fun x => (input x).1
      D := proportional (inputs.map (·.1)) fun x => (input x).2
      S := context.map fun (x, y) => (x, y == 1) }

/-- A handler whose request has a `"task"`. -/
def onTask (handle : Problem → Handler) : Handler := fun request => do
  handle (← argument Problem request "task") request

end Bayesicl.Oracle
