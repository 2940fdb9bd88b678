import Bayesicl.Lemmas.Numbers.Entropy

/-!
# The binary entropy is concave

It lies below its tangents, because the divergence is not negative, and hence above its chords.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] [Logarithm K] {p q a b t : K}

theorem binaryEntropy_half : binaryEntropy (1 / 2 : K) = 1 := by
  rw [binaryEntropy, show (1 : K) - 1 / 2 = 1 / 2 by grind, log2_half]; grind

/-- The entropy lies below its tangent at `p`. -/
theorem binaryEntropy_le_tangent (hq : 0 ≤ q ∧ q ≤ 1) (hp : 0 < p ∧ p < 1) :
    binaryEntropy q ≤ binaryEntropy p + (q - p) * (log2 (1 - p) - log2 p) := by
  have := binaryKL_nonneg hq hp
  rw [show binaryKL q p = binaryEntropy p + (q - p) * (log2 (1 - p) - log2 p) - binaryEntropy q by
    rw [binaryKL_eq hq hp, binaryEntropy.eq_1 p]; grind] at this
  exact sub_nonneg_iff.mp this

/-- The entropy lies above its chord from `a` to `b`. -/
theorem binaryEntropy_concave (ha : 0 ≤ a ∧ a ≤ 1) (hb : 0 < b ∧ b < 1) (ht : 0 ≤ t ∧ t ≤ 1) :
    (1 - t) * binaryEntropy a + t * binaryEntropy b ≤ binaryEntropy ((1 - t) * a + t * b) := by
  by_cases hzero : t = 0
  · rw [hzero, show (1 - 0) * a + 0 * b = a by grind]; grind
  have hinside : 0 < (1 - t) * a + t * b ∧ (1 - t) * a + t * b < 1 := by
    have := mul_nonneg (a := 1 - t) (by grind) ha.1
    have := mul_le_mul_left (c := 1 - t) (by grind) ha.2
    have := mul_pos (a := t) (by grind) hb.1
    have := mul_lt_mul_left (c := t) (by grind) hb.2
    grind
  refine Std.le_trans (add_le_add
    (mul_le_mul_left (by grind) (binaryEntropy_le_tangent ha hinside))
    (mul_le_mul_left ht.1 (binaryEntropy_le_tangent (by grind) hinside))) (Std.le_of_eq ?_)
  generalize log2 (1 - ((1 - t) * a + t * b)) - log2 ((1 - t) * a + t * b) = slope,
    binaryEntropy ((1 - t) * a + t * b) = height
  grind

end Bayesicl
