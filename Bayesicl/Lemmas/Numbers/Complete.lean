import Bayesicl.Lemmas.Numbers.Order
import Bayesicl.Spec.Complete

/-!
# The Archimedean property and square roots

The first consequences of completeness.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {x y r : K}

theorem mul_self_le_mul_self_iff (hx : 0 ≤ x) (hy : 0 ≤ y) : x * x ≤ y * y ↔ x ≤ y := by
  refine ⟨fun h => Std.not_lt.mp fun hlt => ?_, fun h => mul_le_mul h h hx hx⟩
  have := mul_pos (a := x - y) (b := x + y) (by grind) (by grind)
  grind

theorem natCast_lt_two_pow (n : Nat) : (n : K) < 2 ^ n := by
  rw [← natCast_two_pow, natCast_lt]
  exact Nat.lt_two_pow_self

variable [Complete K]

/-! ## The Archimedean property -/

theorem exists_nat_gt (x : K) : ∃ n : Nat, x < n := by
  refine Classical.byContradiction fun hbounded => ?_
  obtain ⟨glb, hglb⟩ := Complete.exists_glb (fun b : K => ∀ n : Nat, n ≤ b)
    ⟨x, fun n => Std.not_lt.mp fun h => hbounded ⟨n, h⟩⟩ ⟨(0 : Nat), fun _ h => h 0⟩
  have hupper (n : Nat) : n ≤ glb - 1 := by
    have := (hglb (n + 1 : Nat)).mpr fun _ h => h _
    rw [natCast_succ] at this
    grind
  have := (hglb glb).mp (Std.le_refl _) _ hupper
  grind

/-- A number that stays bounded however often it is doubled is not positive. -/
theorem nonpos_of_doublings_bounded (h : ∀ n : Nat, 2 ^ n * x ≤ y) : x ≤ 0 := by
  refine Std.not_lt.mp fun hx => ?_
  obtain ⟨n, hn⟩ := exists_nat_gt (y / x)
  exact Std.not_le.mpr ((div_lt_iff hx).mp (Std.lt_trans hn (natCast_lt_two_pow n))) (h n)

/-! ## Square roots -/

/-- The root is the infimum of the numbers with a large enough square: Newton's step from it, and
`x` divided by that step, lie on its two sides. -/
private theorem exists_sqrt (hx : 0 < x) : ∃ r, 0 ≤ r ∧ r * r = x := by
  have newton {s : K} (hs : 0 < s) : ∃ r, (0 < r ∧ x ≤ r * r) ∧ 2 * (r * s) = s * s + x := by
    have := div_pos hx hs
    have := mul_self_nonneg (s - x / s)
    have : (s + x / s) / 2 * ((s + x / s) / 2) = x + (s - x / s) * (s - x / s) / 4 := by grind
    exact ⟨(s + x / s) / 2, ⟨by grind, by rw [this]; grind⟩, by grind⟩
  obtain ⟨start, hstart, -⟩ := newton hx
  obtain ⟨s, hs⟩ := Complete.exists_glb (fun r : K => 0 < r ∧ x ≤ r * r) ⟨start, hstart⟩
    ⟨0, fun _ h => Std.le_of_lt h.1⟩
  have below {r : K} (hr : 0 < r ∧ x ≤ r * r) : x / r ≤ s := (hs _).mpr fun t ht => by
    have hle := Std.le_of_lt hx
    rw [div_le_iff hr.1, ← mul_self_le_mul_self_iff hle (Std.le_of_lt (mul_pos ht.1 hr.1)),
      show t * r * (t * r) = t * t * (r * r) by grind]
    exact mul_le_mul ht.2 hr.2 hle hle
  have hpos : 0 < s := Std.lt_of_lt_of_le (div_pos hx hstart.1) (below hstart)
  obtain ⟨r, hr, hstep⟩ := newton hpos
  have := mul_le_mul_right (Std.le_of_lt hpos) ((hs s).mp (Std.le_refl _) r hr)
  have := (div_le_iff hr.1).mp (below hr)
  exact ⟨s, Std.le_of_lt hpos, by grind⟩

/-- The square root has the property that defines it. -/
theorem sqrt_spec (hx : 0 ≤ x) : 0 ≤ sqrt x ∧ sqrt x * sqrt x = x := by
  refine Classical.epsilon_spec (p := fun r => 0 ≤ r ∧ r * r = x) ?_
  by_cases hzero : x = 0
  · exact ⟨0, by grind⟩
  · exact exists_sqrt (by grind)

theorem sqrt_nonneg (hx : 0 ≤ x) : 0 ≤ sqrt x := (sqrt_spec hx).1

theorem sqrt_mul_self (hx : 0 ≤ x) : sqrt x * sqrt x = x := (sqrt_spec hx).2

theorem le_sqrt_iff (hr : 0 ≤ r) (hx : 0 ≤ x) : r ≤ sqrt x ↔ r * r ≤ x := by
  rw [← mul_self_le_mul_self_iff hr (sqrt_nonneg hx), sqrt_mul_self hx]

theorem sqrt_le_iff (hr : 0 ≤ r) (hx : 0 ≤ x) : sqrt x ≤ r ↔ x ≤ r * r := by
  rw [← mul_self_le_mul_self_iff (sqrt_nonneg hx) hr, sqrt_mul_self hx]

/-- No other number has the property that defines the square root. -/
theorem sqrt_eq (hr : 0 ≤ r) (h : r * r = x) : sqrt x = r := by
  subst h
  exact Std.le_antisymm ((sqrt_le_iff hr (mul_self_nonneg r)).mpr (Std.le_refl _))
    ((le_sqrt_iff hr (mul_self_nonneg r)).mpr (Std.le_refl _))

theorem sqrt_pos (hx : 0 < x) : 0 < sqrt x := by
  have := sqrt_spec (Std.le_of_lt hx)
  have : sqrt x ≠ 0 := by grind
  grind

theorem sqrt_le_sqrt (hx : 0 ≤ x) (h : x ≤ y) : sqrt x ≤ sqrt y := by
  rwa [le_sqrt_iff (sqrt_nonneg hx) (Std.le_trans hx h), sqrt_mul_self hx]

theorem sqrt_mul (hx : 0 ≤ x) (hy : 0 ≤ y) : sqrt (x * y) = sqrt x * sqrt y :=
  sqrt_eq (mul_nonneg (sqrt_nonneg hx) (sqrt_nonneg hy))
    (by have := sqrt_mul_self hx; have := sqrt_mul_self hy; grind)

end Bayesicl
