/-!
# Short names for Lean's own lemmas

The laws of a field get their customary names, such as `mul_one`, within the namespace `Bayesicl`.
-/

namespace Bayesicl

export Lean.Grind.Semiring (add_zero zero_mul mul_zero one_mul mul_one mul_assoc left_distrib
  pow_zero pow_succ pow_two pow_add natCast_one natCast_add natCast_mul natCast_pow
  ofNat_eq_natCast)
export Lean.Grind.CommSemiring (mul_comm mul_left_comm mul_pow)
export Lean.Grind.Ring (sub_eq_add_neg neg_mul)
export Lean.Grind.Field (div_eq_mul_inv)
export Lean.Grind.OrderedAdd (add_le_add add_le_right_iff sub_nonneg_iff)

-- Lean has these two, but under different names in 4.33 and 4.34.
variable {α : Sort _} {c : Prop} {_ : Decidable c} {a b : α}

theorem ite_of_pos (h : c) : (if c then a else b) = a := by simp [h]

theorem ite_of_neg (h : ¬c) : (if c then a else b) = b := by simp [h]

end Bayesicl
