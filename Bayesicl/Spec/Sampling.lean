import Bayesicl.Spec.Distribution

/-!
# Fair bits, and comparing two distributions
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {α : Type}

/-- Every function has the same expectation under `d` and `d'`, so every event has the same
probability. -/
def SameLaw (d d' : Dist K α) : Prop := ∀ f, expect d f = expect d' f

/-- The statistical distance is at most $\nu$: no event's two probabilities differ by more. -/
def WithinDistance (d d' : Dist K α) (ν : K) : Prop :=
  ∀ event : α → Bool, Pr[a ← d; event a] - Pr[a ← d'; event a] ≤ ν ∧
    Pr[a ← d'; event a] - Pr[a ← d; event a] ≤ ν

/-- $k$ tosses of a fair coin, read as a number below $2^k$. -/
def fairBits : Nat → Dist K Nat
  | 0 => pure 0
  | k + 1 => do
    let higher ← fairBits k
    let bit ← bernoulli (1 / 2)
    pure (2 * higher + bit.toNat)

end Bayesicl
