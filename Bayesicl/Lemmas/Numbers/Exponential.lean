import Bayesicl.Lemmas.Numbers.Complete
import Bayesicl.Lemmas.Numbers.Logarithm

/-!
# Powers of 2, and how the logarithm grows

In a complete field the logarithm takes every value, so it has an inverse. It tends to infinity,
more slowly than any linear function.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] [Logarithm K] {x y : K}

theorem log2_le_log2_iff (hx : 0 < x) (hy : 0 < y) : log2 x ≤ log2 y ↔ x ≤ y :=
  ⟨fun h => Std.not_lt.mp fun hlt => Std.not_le.mpr (log2_lt_log2 hy hlt) h, log2_le_log2 hx⟩

variable [Complete K]

theorem exists_le_ln (x : K) : ∃ y, 0 < y ∧ x ≤ ln y := by
  obtain ⟨n, hn⟩ := exists_nat_gt (x / ln 2)
  refine ⟨2 ^ n, pow_pos (by grind) n, ?_⟩
  rw [ln_pow (by grind)]
  exact Std.le_of_lt ((div_lt_iff ln_two_pos).mp hn)

/-- The preimage is the infimum of the numbers with a large enough logarithm. Were its logarithm
off by `d`, a factor `1 + d` or `1 / (1 - d)` would move it without crossing the boundary. -/
private theorem exists_ln_eq (x : K) : ∃ y, 0 < y ∧ ln y = x := by
  obtain ⟨s, hs⟩ := Complete.exists_glb _ (exists_le_ln x) ⟨0, fun _ h => Std.le_of_lt h.1⟩
  have below {t : K} (h : ln t ≤ x) : t ≤ s := (hs t).mpr fun y hy =>
    Std.not_lt.mp fun hlt => Std.not_le.mpr (ln_lt_ln hy.1 hlt) (Std.le_trans h hy.2)
  have hpos : 0 < s := by
    obtain ⟨y, hy, hln⟩ := exists_le_ln (-x)
    exact Std.lt_of_lt_of_le (div_pos (a := 1) (by grind) hy)
      (below (by rw [ln_div (by grind) hy, ln_one]; grind))
  obtain ⟨d, rfl⟩ : ∃ d, x = ln s + d := ⟨x - ln s, by grind⟩
  refine ⟨s, hpos, ?_⟩
  obtain hd | hd | hd := Std.lt_trichotomy d 0
  · have hfactor : 0 < 1 - d := by grind
    have := ln_le hfactor
    have := (le_div_iff hfactor).mp ((hs s).mp (Std.le_refl _) (s / (1 - d))
      ⟨div_pos hpos hfactor, by rw [ln_div hpos hfactor]; grind⟩)
    have := mul_lt_mul_left hpos hd
    grind
  · grind
  · have hfactor : 0 < 1 + d := by grind
    have := ln_le hfactor
    have := below (t := s * (1 + d)) (by rw [ln_mul hpos hfactor]; grind)
    have := mul_pos hpos hd
    grind

/-- The power of 2 has the property that defines it. -/
theorem exp2_spec (x : K) : 0 < exp2 x ∧ log2 (exp2 x) = x := by
  obtain ⟨y, hy, hln⟩ := exists_ln_eq (x * ln 2)
  have := ln_two_pos (K := K)
  exact Classical.epsilon_spec (p := fun y => 0 < y ∧ log2 y = x) ⟨y, hy, by rw [log2, hln]; grind⟩

theorem exp2_pos (x : K) : 0 < exp2 x := (exp2_spec x).1

theorem log2_exp2 (x : K) : log2 (exp2 x) = x := (exp2_spec x).2

theorem le_exp2_iff (hy : 0 < y) : y ≤ exp2 x ↔ log2 y ≤ x := by
  rw [← log2_le_log2_iff hy (exp2_pos x), log2_exp2]

theorem exp2_le_exp2 : exp2 x ≤ exp2 y ↔ x ≤ y := by rw [le_exp2_iff (exp2_pos x), log2_exp2]

/-- No other number has the property that defines the power of 2. -/
theorem exp2_log2 (hy : 0 < y) : exp2 (log2 y) = y :=
  Std.le_antisymm (by rw [← log2_le_log2_iff (exp2_pos _) hy, log2_exp2]; exact Std.le_refl _)
    ((le_exp2_iff hy).mpr (Std.le_refl _))

theorem exp2_add (x y : K) : exp2 (x + y) = exp2 x * exp2 y := by
  rw [← exp2_log2 (mul_pos (exp2_pos x) (exp2_pos y)), log2_mul (exp2_pos x) (exp2_pos y),
    log2_exp2, log2_exp2]

theorem exp2_natCast (n : Nat) : exp2 (n : K) = 2 ^ n := by
  rw [← log2_two_pow, exp2_log2 (pow_pos (by grind) n)]

/-- $\log N = o(N)$: the logarithm lies below a tangent of half the given slope. -/
theorem eventually_log2_le {ε : K} (hε : 0 < ε) : ∃ N₀ : Nat, ∀ N ≥ N₀, log2 (N : K) ≤ ε * N := by
  obtain ⟨slope, hslope, hhalf⟩ : ∃ slope, 0 < slope ∧ ε * ln 2 = 2 * slope :=
    ⟨ε * ln 2 / 2, div_pos (mul_pos hε ln_two_pos) (by grind), by grind⟩
  obtain ⟨n, hn⟩ := exists_nat_gt (-ln slope / slope)
  refine ⟨n + 1, fun N hN => ?_⟩
  have hpos : (0 : K) < N := natCast_pos.mpr (by omega)
  have hlarge := (div_lt_iff hslope).mp (Std.lt_trans hn (natCast_lt.mpr hN))
  have htangent := ln_le (mul_pos hpos hslope)
  rw [ln_mul hpos hslope] at htangent
  rw [log2, div_le_iff ln_two_pos, show ε * N * ln 2 = 2 * (N * slope) by grind]
  generalize N * slope = line at *
  grind

end Bayesicl
