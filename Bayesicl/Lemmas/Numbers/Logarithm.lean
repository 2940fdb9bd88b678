import Bayesicl.Lemmas.Numbers.Order
import Bayesicl.Spec.Logarithm

/-!
# What follows from the two laws of the logarithm
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] [Logarithm K] {x y : K}

theorem ln_one : ln (1 : K) = 0 := by
  have := ln_mul (x := (1 : K)) (y := 1) (by grind) (by grind)
  rw [mul_one] at this
  grind

theorem ln_div (hx : 0 < x) (hy : 0 < y) : ln (x / y) = ln x - ln y := by
  have := ln_mul (div_pos hx hy) hy
  rw [div_mul_cancel hy] at this
  grind

theorem ln_pow (hx : 0 < x) : ∀ n : Nat, ln (x ^ n) = n * ln x
  | 0 => by rw [pow_zero, ln_one, natCast_zero]; grind
  | n + 1 => by
    rw [pow_succ, ln_mul (pow_pos hx n) hx, ln_pow hx n, natCast_succ]; grind

/-- The logarithm lies below its tangent at `y`. -/
theorem ln_sub_ln_le (hx : 0 < x) (hy : 0 < y) : ln x - ln y ≤ (x - y) / y := by
  rw [← ln_div hx hy, show (x - y) / y = x / y - 1 by grind]
  exact ln_le (div_pos hx hy)

theorem ln_lt_ln (hx : 0 < x) (h : x < y) : ln x < ln y := by
  have htangent := ln_sub_ln_le (y := y) hx (by grind)
  have hneg : (x - y) / y < 0 := (div_lt_iff (by grind)).mpr (by grind)
  generalize (x - y) / y = slope at *
  grind

theorem ln_le_ln (hx : 0 < x) (h : x ≤ y) : ln x ≤ ln y := by
  have := ln_lt_ln (y := y) hx
  grind

theorem ln_pos (h : 1 < x) : 0 < ln x := by
  rw [← ln_one]; exact ln_lt_ln (by grind) h

theorem ln_two_pos : 0 < ln (2 : K) := ln_pos (by grind)

theorem log2_one : log2 (1 : K) = 0 := by rw [log2, ln_one]; grind

theorem log2_two : log2 (2 : K) = 1 := by
  have := ln_two_pos (K := K)
  rw [log2]; grind

theorem log2_mul (hx : 0 < x) (hy : 0 < y) : log2 (x * y) = log2 x + log2 y := by
  simp only [log2, ln_mul hx hy]; grind

theorem log2_div (hx : 0 < x) (hy : 0 < y) : log2 (x / y) = log2 x - log2 y := by
  simp only [log2, ln_div hx hy]; grind

theorem log2_pow (hx : 0 < x) (n : Nat) : log2 (x ^ n) = n * log2 x := by
  simp only [log2, ln_pow hx]; grind

theorem log2_two_pow (n : Nat) : log2 ((2 : K) ^ n) = n := by
  rw [log2_pow (by grind), log2_two]; grind

theorem log2_half : log2 (1 / 2 : K) = -1 := by
  rw [log2_div (by grind) (by grind), log2_one, log2_two]; grind

theorem log2_le_log2 (hx : 0 < x) (h : x ≤ y) : log2 x ≤ log2 y :=
  div_le_div_right (Std.le_of_lt ln_two_pos) (ln_le_ln hx h)

theorem log2_lt_log2 (hx : 0 < x) (h : x < y) : log2 x < log2 y := by
  rw [log2, div_lt_iff ln_two_pos, log2, div_mul_cancel ln_two_pos]
  exact ln_lt_ln hx h

end Bayesicl
