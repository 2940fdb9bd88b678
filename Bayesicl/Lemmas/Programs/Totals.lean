import Bayesicl.Lemmas.Programs.Analysis

/-!
# Adding up explicit costs

Joining routines gives a cost that is a sum of monomials and of counters' times. The tactic `total`
adds the monomials, and a `Certified` lemma keeps their sum for later proofs. The kernel evaluates
it only to compare it with a bound in `Spec/Programs/Times.lean`, so no proof names a constant.
-/

namespace Bayesicl.Cost

/-- A lemma about a cost, together with the monomial that its proof has found. -/
structure Certified (claim : Monomial → Prop) where
  /-- The monomial. Write `_` for it, and end the proof with `total`. -/
  cost : Monomial
  /-- The lemma. -/
  holds : claim cost

/-- `n` is at most a time and a monomial. -/
structure Splits (σ : Scale) (n time : Nat) (μ : Monomial) : Prop where
  /-- The inequality. -/
  le : n ≤ time + μ.eval σ

namespace Splits

variable {σ : Scale} {μ ν : Monomial} {a b s t : Nat}

theorem monomial : Splits σ (μ.eval σ) 0 μ := ⟨Nat.le_add_left ..⟩

theorem time : Splits σ t t (.const 0) := ⟨Nat.le_add_right ..⟩

theorem add (ha : Splits σ a s μ) (hb : Splits σ b t ν) : Splits σ (a + b) (s + t) (μ + ν) := by
  have := Monomial.add_le (Nat.le_refl (μ.eval σ)) (Nat.le_refl (ν.eval σ))
  exact ⟨by have := ha.le; have := hb.le; omega⟩

theorem above (h : Splits σ a s μ) (hs : s ≤ t) : a ≤ t + μ.eval σ :=
  Nat.le_trans h.le (Nat.add_le_add_right hs _)

theorem alone (h : Splits σ a s μ) (hs : s ≤ 0) : a ≤ μ.eval σ :=
  Nat.zero_add (μ.eval σ) ▸ h.above hs

end Splits

end Cost

open Cost in
/-- Proves `cost ≤ time + μ.eval σ` or `cost ≤ μ.eval σ`, and finds `μ`. -/
scoped macro "total" : tactic => `(tactic| (
  first | with_reducible apply Splits.above | apply Splits.alone
  case h => repeat first
    | with_reducible exact Splits.monomial | with_reducible apply Splits.add | exact Splits.time
  omega))

end Bayesicl
