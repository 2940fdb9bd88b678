import Bayesicl.Oracle.Programs
import Bayesicl.Spec.Programs.Adder
import Bayesicl.Spec.Programs.Unranking

/-!
# Machines, the simulator, the unrankings and the adder

A machine arrives as Python's `spec.Machine`. A block's table has one row for each state. For a peek
or a pop the row has an entry for the empty stack and then one for each symbol, and otherwise it has
one entry.
-/

namespace Bayesicl.Oracle

open Lean (FromJson Json)
open Programs

/-- The function that a list of $n$ values stands for. -/
def tabulated {A : Type} (n : Nat) (values : Array A) : Except String (Fin n → A) :=
  if size : values.size = n then pure fun i => values[i] else throw s!"{n} entries are expected"

/-- Reads a block that is nested at most `depth` deep. -/
def readBlock {stacks symbols labels states : Nat} :
    (depth : Nat) → Json → Except String (Block stacks symbols labels states)
  | 0, _ => throw "a block is nested too deeply"
  | depth + 1, json => do
    let stack := argument (Fin stacks) json "stack"
    let table (n width : Nat) : Except String (Fin states → Fin (width + 1) → Fin n) := do
      tabulated states (← (← argument (Array (Array (Fin n))) json "table").mapM (tabulated _))
    let column (n : Nat) : Except String (Fin states → Fin n) := (fun f q => f q 0) <$> table n 0
    let byTop : Except String (Fin states → Option (Fin symbols) → Fin states) :=
      (fun f q top => f q (top.elim 0 Fin.succ)) <$> table states symbols
    let rest ← (← argument (List Json) json "rest").mapM (readBlock depth)
    match ← argument String json "kind", rest with
    | "push", [rest] => return .push (← stack) (← column _) rest
    | "peek", [rest] => return .peek (← stack) (← byTop) rest
    | "pop", [rest] => return .pop (← stack) (← byTop) rest
    | "change", [rest] => return .change (← column _) rest
    | "branch", [yes, no] => let test ← column 2; return .branch (test · == 1) yes no
    | "jump", [] => return .jump (← column _)
    | "halt", [] => return .halt
    | kind, _ => throw s!"no block is a {kind} with {rest.length} parts"

instance : FromJson Machine where
  fromJson? json := do
    let stacks ← argument Nat json "stacks"
    let symbols ← argument Nat json "symbols"
    let labels ← argument Nat json "labels"
    let states ← argument Nat json "states"
    let (zero, one) ← argument (Fin symbols × Fin symbols) json "write"
    pure {
      stacks, symbols, labels, states
      block := ← tabulated labels (← (← argument (Array Json) json "block").mapM (readBlock 1000))
      firstLabel := ← argument _ json "first_label", firstState := ← argument _ json "first_state"
      input := ← argument _ json "input", output := ← argument _ json "output"
      write := fun b => if b then one else zero
      read := ← tabulated symbols (← argument _ json "read") }

/-- The handlers for `Spec/Machine.lean` and for the programs that derive the cited facts. Their
costs have no explicit bound. -/
def factHandlers : List (String × Handler) := [
  ("after", fun r => do
    let M ← argument Machine r "machine"
    let last := M.after (← argument _ r "word") (← argument _ r "steps")
    let stacks := List.ofFn fun k => (last.contents k).map Fin.val
    reply (last.label.map Fin.val, [last.state.val] :: stacks)),
  ("formulaWord", fun r => do
    reply (formulaWord (← argument _ r "k") (← argument _ r "N") (← argument _ r "formula"))),
  ("simulate", fun r => do
    execute (simulate (← argument _ r "machine"))
      (← argument (List Bool) r "word", List.replicate (← argument _ r "rounds") true) none r),
  ("countByMachine", fun r => do
    execute (countByMachine (← argument _ r "machine") (← argument _ r "C"))
      (List.range (← argument _ r "N"), ← argument Formula r "formula") none r),
  ("countVersionsByMachine", onContext fun c _ _ r => do
    execute (countVersions (countByMachine (← argument _ r "machine") (← argument _ r "C")))
      c.encode none r),
  ("versionSampler", onContext fun c _ _ =>
    execute (versionSampler enumerateVersions) c.encode none),
  ("levelSampler", onContext fun c _ _ r => do
    execute (levelSampler enumerateProfile) (c.encode, ← argument Nat r "j") none r),
  ("levelContext", onContext fun c _ _ r => do
    execute levelContext (c.encode, ← argument Nat r "j") none r),
  ("profileByAdder", onContext fun c _ _ =>
    execute (profileByAdder enumerateVersions) c.encode none)]

end Bayesicl.Oracle
