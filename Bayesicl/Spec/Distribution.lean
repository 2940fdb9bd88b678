import Bayesicl.Spec.OrderedField

/-!
# Finite sums and finitely supported distributions

A distribution is a list of outcomes with their weights. An outcome may be listed more than once,
and then its weights add up.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {α β : Type}

/-- The sum of `f a` over the entries `a` of a list. -/
def sum (l : List α) (f : α → K) : K := l.foldr (fun a total => f a + total) 0

/-- The product of `f a` over the entries `a` of a list. -/
def product (l : List α) (f : α → K) : K := l.foldr (fun a total => f a * total) 1

@[inherit_doc sum]
scoped notation:67 "∑ " a:max " ∈ " l ", " body:67 => sum l fun a => body

@[inherit_doc product]
scoped notation:67 "∏ " a:max " ∈ " l ", " body:67 => product l fun a => body

/-- Finitely many outcomes in `α`, each with a weight in `K`. -/
structure Dist (K α : Type) where
  /-- The outcomes and their weights. -/
  outcomes : List (α × K)

/-- `pure a` is always `a`. In a `do` block, `let a ← d` draws `a` from `d` afresh, so the weights
of successive draws multiply. -/
instance : Monad (Dist K) where
  pure a := ⟨[(a, 1)]⟩
  bind d next := ⟨d.outcomes.flatMap fun a => (next a.1).outcomes.map fun b => (b.1, a.2 * b.2)⟩

/-- The expectation of `f a` when `a` is drawn from `d`. -/
def expect (d : Dist K α) (f : α → K) : K := ∑ a ∈ d.outcomes, a.2 * f a.1

@[inherit_doc expect]
scoped notation "𝔼[" a:max " ← " d "; " body "]" => expect d fun a => body

/-- The probability of `event a` when `a` is drawn from `d`. -/
def prob (d : Dist K α) (event : α → Prop) [DecidablePred event] : K :=
  𝔼[a ← d; if event a then 1 else 0]

@[inherit_doc prob]
scoped notation "Pr[" a:max " ← " d "; " event "]" => prob d fun a => event

/-- No weight is negative, and the weights add up to 1. -/
structure Dist.IsProbability (d : Dist K α) : Prop where
  /-- No weight is negative. -/
  nonneg : ∀ a ∈ d.outcomes, 0 ≤ a.2
  /-- The weights add up to 1. -/
  total : ∑ a ∈ d.outcomes, a.2 = 1

/-- `d` conditioned on an event. It is a distribution only if the event has positive probability. -/
def Dist.given (d : Dist K α) (event : α → Prop) [DecidablePred event] : Dist K α :=
  let mass := prob d event
  ⟨(d.outcomes.filter fun a => event a.1).map fun a => (a.1, a.2 / mass)⟩

/-- The entries of `l`, each with probability proportional to `weight`. -/
def proportional (l : List α) (weight : α → K) : Dist K α :=
  let total := sum l weight
  ⟨l.map fun a => (a, weight a / total)⟩

/-- The entries of `l`, all equally likely. -/
def uniform (l : List α) : Dist K α := proportional l fun _ => 1

/-- A coin that shows `true` with probability `p`. -/
def bernoulli (p : K) : Dist K Bool := ⟨[(true, p), (false, 1 - p)]⟩

/-- A list of `n` independent draws from `d`. -/
def independent (d : Dist K α) : Nat → Dist K (List α)
  | 0 => pure []
  | n + 1 => do
    let earlier ← independent d n
    let last ← d
    pure (earlier ++ [last])

end Bayesicl
