import Bayesicl.Spec.Programs.Random

/-!
# A language whose programs have a cost

Programs are first-order syntax over numbers, bits, pairs and lists, so none can hold a Lean
function. One interpreter, `Program.run`, gives the result and the cost. Reading a variable is
charged as a copy, and a primitive is charged for its operands and for its result.
-/

namespace Bayesicl

/-- The types of the language. -/
inductive Ty where
  /-- Natural numbers, written in binary. -/
  | nat
  /-- Bits. -/
  | bool
  /-- Pairs. -/
  | pair (α β : Ty)
  /-- Lists. -/
  | list (α : Ty)

@[inherit_doc] scoped infixr:35 " ⨯ " => Ty.pair

/-- The values of a type. -/
@[reducible] def Ty.Value : Ty → Type
  | nat => Nat
  | bool => Bool
  | α ⨯ β => α.Value × β.Value
  | list α => List α.Value

/-- Two values can be compared. -/
@[reducible] def Ty.decEq : (α : Ty) → DecidableEq α.Value
  | nat => inferInstanceAs (DecidableEq Nat)
  | bool => inferInstanceAs (DecidableEq Bool)
  | α ⨯ β => @instDecidableEqProd _ _ α.decEq β.decEq
  | list α => @instDecidableEqList _ α.decEq

/-- The size of a value: the bits of its numbers, 1 for each bit and 1 for each list. It is never
0. -/
def Ty.size : (α : Ty) → α.Value → Nat
  | nat, n => Nat.log2 n + 1
  | bool, _ => 1
  | α ⨯ β, (a, b) => α.size a + β.size b
  | list α, l => (l.map α.size).sum + 1

open Ty

/-- The primitives, with the types of their operands and results. `Prim.apply` gives their
meaning. -/
inductive Prim : Ty → Ty → Type where
  /-- $a + b$. -/
  | add : Prim (nat ⨯ nat) nat
  /-- $a - b$, or 0 if that is negative. -/
  | sub : Prim (nat ⨯ nat) nat
  /-- $a \cdot b$. -/
  | mul : Prim (nat ⨯ nat) nat
  /-- Whether $a \le b$. -/
  | le : Prim (nat ⨯ nat) bool
  /-- The bit of a number at a position. -/
  | bit : Prim (nat ⨯ nat) bool
  /-- The number with these bits, lowest first. -/
  | binary : Prim (list bool) nat
  /-- The sum of a list. -/
  | sum : Prim (list nat) nat
  /-- The product of a list. -/
  | product : Prim (list nat) nat
  /-- Whether some bit is 1. -/
  | any : Prim (list bool) bool
  /-- Whether two values are equal. -/
  | equal {α} : Prim (α ⨯ α) bool
  /-- Puts a value before a list. -/
  | cons {α} : Prim (α ⨯ list α) (list α)
  /-- Joins two lists. -/
  | append {α} : Prim (list α ⨯ list α) (list α)
  /-- Joins a list of lists. -/
  | flatten {α} : Prim (list (list α)) (list α)
  /-- The length of a list. -/
  | length {α} : Prim (list α) nat
  /-- Each entry with its index. -/
  | indexed {α} : Prim (list α) (list (α ⨯ nat))
  /-- Two lists side by side, as far as the shorter goes. -/
  | zip {α β} : Prim (list α ⨯ list β) (list (α ⨯ β))
  /-- The first entries of a list. -/
  | take {α} : Prim (list α ⨯ nat) (list α)
  /-- A list without its first entries. -/
  | drop {α} : Prim (list α ⨯ nat) (list α)
  /-- The entry at an index, or the third operand if there is none. -/
  | get {α} : Prim (list α ⨯ nat ⨯ α) α
  /-- The entries marked 0 and then those marked 1, each in their old order. -/
  | partition {α} : Prim (list (α ⨯ bool)) (list α)

/-- What a primitive computes. -/
def Prim.apply : {α β : Ty} → Prim α β → α.Value → β.Value
  | _, _, add, (a, b) => a + b
  | _, _, sub, (a, b) => a - b
  | _, _, mul, (a, b) => a * b
  | _, _, le, (a, b) => Nat.ble a b
  | _, _, bit, (n, i) => Nat.testBit n i
  | _, _, binary, l => l.foldr (fun b higher => Bool.toNat b + 2 * higher) 0
  | _, _, sum, l => List.sum (α := Nat) l
  | _, _, product, l => List.prod (α := Nat) l
  | _, _, any, l => l.any id
  | _, _, @equal α, (a, b) => @decide (a = b) (α.decEq a b)
  | _, _, cons, (a, l) => a :: l
  | _, _, append, (l, l') => l ++ l'
  | _, _, flatten, l => List.flatten l
  | _, _, length, l => List.length l
  | _, _, indexed, l => List.zipIdx l
  | _, _, zip, (l, l') => List.zip l l'
  | _, _, take, (l, n) => List.take n l
  | _, _, drop, (l, n) => List.drop n l
  | _, _, get, (l, n, otherwise) => List.getD l n otherwise
  | _, _, partition, l => (l.filter (!·.2) ++ l.filter (·.2)).map (·.1)

/-- What a primitive costs, besides writing its result. Multiplication, sums and products are
charged as at school, and all the others make one pass over their operands. -/
def Prim.work : {α β : Ty} → Prim α β → α.Value → Nat
  | _, _, mul, (a, b) => nat.size a * nat.size b
  | _, _, sum, l | _, _, product, l => (list nat).size l * (list nat).size l
  | α, _, _, a => α.size a

/-- A variable: the way to a value of type `α` through the nested pairs `Γ` that are in scope. -/
inductive Var : (Γ α : Ty) → Type where
  /-- The whole. -/
  | here {α} : Var α α
  /-- Within the first of a pair. -/
  | left {Γ Δ α} (v : Var Γ α) : Var (Γ ⨯ Δ) α
  /-- Within the second of a pair. -/
  | right {Γ Δ α} (v : Var Δ α) : Var (Γ ⨯ Δ) α

/-- The value of a variable. -/
def Var.get : {Γ α : Ty} → Var Γ α → Γ.Value → α.Value
  | _, _, here, a => a
  | _, _, left v, scope => v.get scope.1
  | _, _, right v, scope => v.get scope.2

/-- A program with an input of type `Γ` and a result of type `α`. A `body` sees the values that
its construct binds, paired with all that was in scope before. -/
inductive Program : (Γ α : Ty) → Type where
  /-- Copies a variable. -/
  | var {Γ α} (v : Var Γ α) : Program Γ α
  /-- A fixed number. -/
  | number {Γ} (n : Nat) : Program Γ nat
  /-- A fixed bit. -/
  | flag {Γ} (b : Bool) : Program Γ bool
  /-- The empty list. -/
  | nil {Γ α} : Program Γ (list α)
  /-- A pair. -/
  | pair {Γ α β} (first : Program Γ α) (second : Program Γ β) : Program Γ (α ⨯ β)
  /-- Applies a primitive. -/
  | prim {Γ α β} (operands : Program Γ α) (p : Prim α β) : Program Γ β
  /-- Runs another program. -/
  | call {Γ α β} (input : Program Γ α) (routine : Program α β) : Program Γ β
  /-- Names a value. -/
  | bind {Γ α β} (value : Program Γ α) (body : Program (α ⨯ Γ) β) : Program Γ β
  /-- Runs one of two branches. -/
  | branch {Γ α} (test : Program Γ bool) (yes no : Program Γ α) : Program Γ α
  /-- Lists the results of the body on the entries of a list. -/
  | map {Γ α β} (entries : Program Γ (list α)) (body : Program (α ⨯ Γ) β) : Program Γ (list β)
  /-- Replaces a state by the result of the body on it and an entry, for each entry in turn. -/
  | loop {Γ α β} (entries : Program Γ (list α)) (start : Program Γ β)
      (body : Program ((β ⨯ α) ⨯ Γ) β) : Program Γ β
  /-- A uniformly random number from 0 to `largest`, both included. -/
  | draw {Γ} (largest : Program Γ nat) : Program Γ nat

/-- A result with the cost of computing it, both of which may depend on draws. -/
abbrev Run (A : Type) := Random (A × Nat)

/-- One run after another. Their costs add up. -/
def Run.seq {A B : Type} (first : Run A) (second : A → Run B) : Run B :=
  first.andThen fun (a, s) => (second a).andThen fun (b, t) => .done (b, s + t)

/-- The runs of `body` on all entries, with their results in a list. -/
def Run.each {A B : Type} (body : A → Run B) : List A → Run (List B)
  | [] => .done ([], 0)
  | a :: rest => (body a).seq fun b => (each body rest).seq fun l => .done (b :: l, 0)

/-- The runs of `body` on all entries, each handing its result to the next. -/
def Run.fold {A B : Type} (body : B → A → Run B) (state : B) : List A → Run B
  | [] => .done (state, 0)
  | a :: rest => (body state a).seq fun next => fold body next rest

/-- Writes a value down, at the cost of its size and of the work that found it. -/
def Ty.write (α : Ty) (a : α.Value) (work := 0) : Run α.Value := .done (a, work + α.size a)

/-- The interpreter: the result of a program on an input, and its cost. -/
def Program.run : {Γ α : Ty} → Program Γ α → Γ.Value → Run α.Value
  | _, α, var v, x => α.write (v.get x)
  | _, _, number n, _ => nat.write n
  | _, _, flag b, _ => bool.write b
  | _, list α, nil, _ => (list α).write []
  | _, _, pair first second, x =>
    (first.run x).seq fun a => (second.run x).seq fun b => .done ((a, b), 0)
  | _, β, prim operands p, x => (operands.run x).seq fun a => β.write (p.apply a) (p.work a)
  | _, _, call input routine, x => (input.run x).seq fun a => routine.run a
  | _, _, bind value body, x => (value.run x).seq fun a => body.run (a, x)
  | _, _, branch test yes no, x => (test.run x).seq fun b => bif b then yes.run x else no.run x
  | _, _, map entries body, x => (entries.run x).seq (Run.each fun a => body.run (a, x))
  | _, _, loop entries start body, x =>
    (entries.run x).seq fun l =>
      (start.run x).seq fun state => Run.fold (fun state a => body.run ((state, a), x)) state l
  | _, _, draw largest, x =>
    (largest.run x).seq fun n => .draw n fun r => nat.write r (nat.size n)

end Bayesicl
