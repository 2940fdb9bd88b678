import Bayesicl.Claims.Steps.Algorithms
import Bayesicl.Ledger.Attribute
import Bayesicl.Lemmas.Counting.Exponents

/-!
# `thm:bayesalg`: the exponent with noise

Step 3.6, which bounds $s / \sqrt{\log s}$ in terms of $\kappa$ and $m$.
-/

namespace Bayesicl
open Claims.Algorithms

variable {K : Type} [OrderedField K] [Logarithm K] [Complete K]

/-- Proof. Each of the three terms in the maximum $s$ is at most $8 \kappa m$, and $s \ge m$, so the
numerator can only grow and the denominator can only shrink. -/
@[step "thm:bayesalg" 3 6]
theorem noisy_exponent_is_sublinear : Step3_6 := by
  intro K _ _ _ κ m hκ hm
  have hsquare : κ * κ ≤ κ * m := Nat.mul_le_mul_left κ (by omega)
  have hκm : κ ≤ κ * m := Nat.le_mul_of_pos_right κ (by omega)
  have hmκ : m ≤ κ * m := Nat.le_mul_of_pos_left m hκ
  have hlower : m ≤ sizeParameter κ m := by rw [sizeParameter]; omega
  have hupper : sizeParameter κ m ≤ 8 * κ * m := by
    simp only [sizeParameter, Nat.mul_assoc, Nat.mul_succ, Nat.pow_two]; omega
  intro s
  show s / sqrt (log2 s) ≤ (8 * κ * m : Nat) / sqrt (log2 (m : K))
  calc s / sqrt (log2 s)
    _ = noisyExponent K (sizeParameter κ m) := (noisyExponent_eq two_le_sizeParameter).symm
    _ ≤ (8 * κ * m : Nat) / sqrt (log2 (m : K)) := noisyExponent_le (by omega) hlower hupper

end Bayesicl
