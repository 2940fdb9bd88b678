import Bayesicl.Spec.Distribution

/-!
# Results that depend on random draws

A run of a program is a tree with one branch for each result of each draw. Following one branch
executes the program, and weighing all branches gives its law.
-/

namespace Bayesicl

variable {α β : Type}

/-- A computation that may draw random numbers: it has either finished with a value, or makes one
draw and goes on. -/
inductive Random (α : Type) where
  /-- No more draws. -/
  | done (a : α)
  /-- Draw `r` uniformly from $\{0, \dots, n\}$, and go on with `next r`. -/
  | draw (n : Nat) (next : Nat → Random α)

/-- Runs `r`, and then runs `rest` on the value that `r` gives. -/
def Random.andThen (r : Random α) (rest : α → Random β) : Random β :=
  match r with
  | done a => rest a
  | draw n next => draw n fun i => (next i).andThen rest

/-- The law of the value, when the draws are uniform and independent. -/
def Random.law (K : Type) [OrderedField K] : Random α → Dist K α
  | done a => pure a
  | draw n next => uniform (List.range (n + 1)) >>= fun i => (next i).law K

/-- The value has the property whatever is drawn. -/
def Random.Always (property : α → Prop) : Random α → Prop
  | done a => property a
  | draw n next => ∀ i ≤ n, (next i).Always property

/-- The computation makes exactly one draw, of a number below $2^k$. That is the same as tossing $k$
fair coins. -/
def Random.DrawsOnlyBits (k : Nat) (r : Random α) : Prop :=
  ∃ result : Nat → α, r = draw (2 ^ k - 1) fun i => done (result i)

end Bayesicl
