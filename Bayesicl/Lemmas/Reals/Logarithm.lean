import Bayesicl.Lemmas.Numbers.Complete

/-!
# A complete ordered field has a logarithm

$\ln x$ is the infimum of the decreasing sequence $2^k (x^{1/2^k} - 1)$. Nothing outside this file
depends on that choice: the two laws determine the logarithm (`ln_unique`).
-/

namespace Bayesicl.Construction

variable {K : Type} [OrderedField K] [Complete K] {x y : K}

/-- $2^k (x^{1/2^k} - 1)$. -/
noncomputable def lnAbove : Nat → K → K
  | 0, x => x - 1
  | k + 1, x => 2 * lnAbove k (sqrt x)

theorem lnAbove_one (k : Nat) : lnAbove k (1 : K) = 0 := by
  have : sqrt (1 : K) = 1 := sqrt_eq (by grind) (by grind)
  induction k <;> grind [lnAbove]

/-- The geometric mean is at most the arithmetic mean. -/
theorem lnAbove_mul_le (k : Nat) (hx : 0 ≤ x) (hy : 0 ≤ y) :
    lnAbove (k + 1) (x * y) ≤ lnAbove k x + lnAbove k y := by
  induction k generalizing x y with
  | zero =>
    have hsquare := mul_self_nonneg (sqrt x - sqrt y)
    rw [show (sqrt x - sqrt y) * (sqrt x - sqrt y) = x + y - 2 * sqrt (x * y) by
      grind [sqrt_mul_self, sqrt_mul hx hy]] at hsquare
    simp only [lnAbove]
    grind
  | succ k ih =>
    have := ih (sqrt_nonneg hx) (sqrt_nonneg hy)
    rw [lnAbove, sqrt_mul hx hy, lnAbove.eq_2 x, lnAbove.eq_2 y]
    grind

theorem lnAbove_antitone {j k : Nat} (hx : 0 ≤ x) (h : j ≤ k) : lnAbove k x ≤ lnAbove j x := by
  induction h with
  | refl => exact Std.le_refl _
  | @step k _ ih =>
    have := lnAbove_mul_le (y := 1) k hx (by grind)
    rw [mul_one, lnAbove_one] at this
    grind

/-- The errors at `x` and at its inverse together halve with every square root. -/
theorem lnAbove_add_inverse_le (k : Nat) (hx : 0 ≤ x) (hy : 0 ≤ y) (h : x * y = 1) :
    2 ^ k * (lnAbove k x + lnAbove k y) ≤ x + y - 2 := by
  induction k generalizing x y with
  | zero => simp only [lnAbove]; grind
  | succ k ih =>
    have hroots : sqrt x * sqrt y = 1 := by
      rw [← sqrt_mul hx hy]; exact sqrt_eq (by grind) (by grind)
    have := ih (sqrt_nonneg hx) (sqrt_nonneg hy) hroots
    have hsquare := mul_self_nonneg (sqrt x + sqrt y - 2)
    rw [show (sqrt x + sqrt y - 2) * (sqrt x + sqrt y - 2) = x + y + 6 - 4 * (sqrt x + sqrt y) by
      have := sqrt_mul_self hx; have := sqrt_mul_self hy; grind] at hsquare
    rw [show 2 ^ (k + 1) * (lnAbove (k + 1) x + lnAbove (k + 1) y) =
      4 * (2 ^ k * (lnAbove k (sqrt x) + lnAbove k (sqrt y))) by simp only [lnAbove]; grind]
    grind

theorem exists_inf_lnAbove (x : K) : ∃ l, 0 < x → ∀ b, b ≤ l ↔ ∀ k, b ≤ lnAbove k x := by
  by_cases hx : 0 < x
  · have hinv := Std.le_of_lt (inv_pos hx)
    have bounded (k : Nat) : -lnAbove 0 x⁻¹ ≤ lnAbove k x := by
      have := lnAbove_mul_le k (Std.le_of_lt hx) hinv
      rw [show x * x⁻¹ = 1 by grind, lnAbove_one] at this
      have := lnAbove_antitone hinv (Nat.zero_le k)
      grind
    obtain ⟨l, hl⟩ := Complete.exists_glb (fun a => ∃ k, a = lnAbove k x) ⟨_, 0, rfl⟩
      ⟨_, fun _ ⟨k, h⟩ => h ▸ bounded k⟩
    exact ⟨l, fun _ b => (hl b).trans ⟨fun h k => h _ ⟨k, rfl⟩, fun h _ ⟨k, hk⟩ => hk ▸ h k⟩⟩
  · exact ⟨0, fun h => absurd h hx⟩

/-- The two laws of the logarithm can be met. -/
theorem nonempty_logarithm : Nonempty (Logarithm K) := by
  obtain ⟨L, hL⟩ := Classical.axiomOfChoice (exists_inf_lnAbove (K := K))
  have below {x : K} (hx : 0 < x) := (hL x hx (L x)).mp (Std.le_refl _)
  have subadditive {x y : K} (hx : 0 < x) (hy : 0 < y) : L (x * y) ≤ L x + L y := by
    have terms (j k : Nat) : L (x * y) ≤ lnAbove j x + lnAbove k y := by
      have := below (mul_pos hx hy) (j + k + 1)
      have := lnAbove_mul_le (j + k) (Std.le_of_lt hx) (Std.le_of_lt hy)
      have := lnAbove_antitone (Std.le_of_lt hx) (Nat.le_add_right j k)
      have := lnAbove_antitone (Std.le_of_lt hy) (Nat.le_add_left k j)
      grind
    have := (hL x hx (L (x * y) - L y)).mpr fun j => by
      have := (hL y hy (L (x * y) - lnAbove j x)).mpr fun k => by have := terms j k; grind
      grind
    grind
  refine ⟨L, fun {x y} hx hy => ?_, fun hx => below hx 0⟩
  have hinv := inv_pos hy
  have : L y + L y⁻¹ ≤ 0 := nonpos_of_doublings_bounded fun k => Std.le_trans
    (mul_le_mul_left (pow_nonneg (by grind) k)
      (by have := below hy k; have := below hinv k; grind))
    (lnAbove_add_inverse_le k (Std.le_of_lt hy) (Std.le_of_lt hinv) (by grind))
  have := subadditive hx hy
  have hback := subadditive (mul_pos hx hy) hinv
  rw [show x * y * y⁻¹ = x by grind] at hback
  grind

end Bayesicl.Construction
