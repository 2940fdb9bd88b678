import Bayesicl.Lemmas.Basic
import Bayesicl.Spec.OrderedField

/-!
# Signs and inequalities in an ordered field

`grind` does linear arithmetic and field identities. These lemmas supply the signs of products,
quotients and powers, which it cannot find.
-/

namespace Bayesicl
open Lean.Grind

variable {K : Type} [OrderedField K] {a b c d : K}

theorem mul_nonneg (ha : 0 ≤ a) (hb : 0 ≤ b) : 0 ≤ a * b := OrderedRing.mul_nonneg ha hb

theorem mul_pos (ha : 0 < a) (hb : 0 < b) : 0 < a * b := OrderedRing.mul_pos ha hb

theorem mul_le_mul_left (hc : 0 ≤ c) (h : a ≤ b) : c * a ≤ c * b :=
  OrderedRing.mul_le_mul_of_nonneg_left h hc

theorem mul_le_mul_right (hc : 0 ≤ c) (h : a ≤ b) : a * c ≤ b * c :=
  OrderedRing.mul_le_mul_of_nonneg_right h hc

theorem mul_lt_mul_left (hc : 0 < c) (h : a < b) : c * a < c * b :=
  OrderedRing.mul_lt_mul_of_pos_left h hc

theorem mul_lt_mul_right (hc : 0 < c) (h : a < b) : a * c < b * c :=
  OrderedRing.mul_lt_mul_of_pos_right h hc

theorem mul_le_mul (hab : a ≤ b) (hcd : c ≤ d) (ha : 0 ≤ a) (hc : 0 ≤ c) : a * c ≤ b * d :=
  Std.le_trans (mul_le_mul_right hc hab) (mul_le_mul_left (Std.le_trans ha hab) hcd)

theorem le_of_mul_le_mul_left (hc : 0 < c) (h : c * a ≤ c * b) : a ≤ b :=
  Std.not_lt.mp fun hlt => Std.not_le.mpr (mul_lt_mul_left hc hlt) h

theorem mul_self_nonneg (a : K) : 0 ≤ a * a := by
  have := OrderedRing.sq_nonneg (a := a)
  rwa [pow_two] at this

theorem inv_pos (ha : 0 < a) : 0 < a⁻¹ := Field.IsOrdered.inv_pos_iff.mpr ha

theorem div_pos (ha : 0 < a) (hb : 0 < b) : 0 < a / b := by
  rw [div_eq_mul_inv]
  exact mul_pos ha (inv_pos hb)

theorem div_nonneg (ha : 0 ≤ a) (hb : 0 ≤ b) : 0 ≤ a / b := by
  rw [div_eq_mul_inv]
  exact mul_nonneg ha (Field.IsOrdered.inv_nonneg_iff.mpr hb)

theorem div_le_div_right (hc : 0 ≤ c) (h : a ≤ b) : a / c ≤ b / c := by
  rw [div_eq_mul_inv, div_eq_mul_inv]
  exact mul_le_mul_right (Field.IsOrdered.inv_nonneg_iff.mpr hc) h

theorem div_mul_cancel (hb : 0 < b) : a / b * b = a := by grind

theorem mul_div_mul_right (hc : 0 < c) : a * c / (b * c) = a / b := by
  by_cases b = 0 <;> grind

theorem div_le_iff (hc : 0 < c) : a / c ≤ b ↔ a ≤ b * c := by
  constructor
  · intro h
    have := mul_le_mul_right (Std.le_of_lt hc) h
    rwa [div_mul_cancel hc] at this
  · intro h
    have := div_le_div_right (Std.le_of_lt hc) h
    rwa [show b * c / c = b by grind] at this

theorem le_div_iff (hc : 0 < c) : a ≤ b / c ↔ a * c ≤ b := by
  constructor
  · intro h
    have := mul_le_mul_right (Std.le_of_lt hc) h
    rwa [div_mul_cancel hc] at this
  · intro h
    have := div_le_div_right (Std.le_of_lt hc) h
    rwa [show a * c / c = a by grind] at this

theorem div_le_div_left (ha : 0 ≤ a) (hb : 0 < b) (hbc : b ≤ c) : a / c ≤ a / b := by
  rw [le_div_iff hb, show a / c * b = a * b / c by grind, div_le_iff (by grind)]
  exact mul_le_mul_left ha hbc

theorem div_lt_iff (hc : 0 < c) : a / c < b ↔ a < b * c := by
  rw [← Std.not_le, ← Std.not_le, le_div_iff hc]

theorem pow_nonneg (ha : 0 ≤ a) : ∀ n : Nat, 0 ≤ a ^ n
  | 0 => by grind
  | n + 1 => by rw [pow_succ]; exact mul_nonneg (pow_nonneg ha n) ha

theorem pow_pos (ha : 0 < a) : ∀ n : Nat, 0 < a ^ n
  | 0 => by grind
  | n + 1 => by rw [pow_succ]; exact mul_pos (pow_pos ha n) ha

theorem min_def (a b : K) : min a b = if a ≤ b then a else b := rfl

theorem natCast_zero : ((0 : Nat) : K) = 0 := Semiring.natCast_zero

theorem natCast_succ (n : Nat) : ((n + 1 : Nat) : K) = n + 1 := Semiring.natCast_succ n

theorem natCast_nonneg (n : Nat) : (0 : K) ≤ n := OrderedRing.natCast_nonneg

theorem natCast_le {m n : Nat} : (m : K) ≤ n ↔ m ≤ n :=
  ⟨OrderedRing.le_of_natCast_le_natCast m n, OrderedRing.natCast_le_natCast_of_le m n⟩

theorem natCast_lt {m n : Nat} : (m : K) < n ↔ m < n := by
  rw [← Std.not_le, natCast_le]; omega

theorem natCast_pos {n : Nat} : (0 : K) < n ↔ 0 < n := by
  rw [← natCast_zero, natCast_lt]

theorem natCast_two_pow (n : Nat) : ((2 ^ n : Nat) : K) = 2 ^ n := by
  rw [natCast_pow, ← ofNat_eq_natCast]

end Bayesicl
