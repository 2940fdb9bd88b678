import Bayesicl.Steps.Algorithms.Counting

/-!
# The posterior mean as a quotient of two integers

At the noise rate $\eta = a/b$ the odds are $\mu = a/(b-a)$, so $(b-a)^m$ clears the denominators
in step `thm:bayesalg/3.3`. Both integers are at most $2^N b^m$. The hypotheses $0 < a$ and $2a < b$
say that $0 < \eta < 1/2$.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {N : Nat} {X : Type} {h : Class N X} {S : Context X}
  {a b m : Nat} {c c' : Nat → Nat}

/-- $c_j a^j (b-a)^{m-j}$, which is $c_j \mu^j$ scaled by $(b-a)^m$. -/
def levelWeight (a b m : Nat) (c : Nat → Nat) (j : Nat) : Nat := c j * a ^ j * (b - a) ^ (m - j)

/-- $\sum_{j \le m} c_j a^j (b-a)^{m-j}$. -/
def scaledSum (a b m : Nat) (c : Nat → Nat) : Nat :=
  ((List.range (m + 1)).map (levelWeight a b m c)).sum

theorem natCast_double (n : Nat) : ((2 * n : Nat) : K) = 2 * n := by
  rw [natCast_mul, ← ofNat_eq_natCast]

/-- Comparing a quotient with $1/2$ needs no division. -/
theorem half_le_div_iff {top bottom : Nat} (hpos : 0 < bottom) :
    (1 / 2 : K) ≤ (top : K) / bottom ↔ bottom ≤ 2 * top := by
  rw [le_div_iff (natCast_pos.mpr hpos), ← natCast_le (K := K), natCast_double]
  grind

theorem isNoiseRate_div (hab : 2 * a < b) : IsNoiseRate ((a : K) / b) :=
  ⟨div_nonneg (natCast_nonneg a) (natCast_nonneg b), by
    rw [← Std.not_le, half_le_div_iff (by omega)]; omega⟩

theorem noiseOdds_div_mul (hab : a < b) : noiseOdds ((a : K) / b) * (b - a : Nat) = a := by
  obtain ⟨d, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_lt hab)
  have hd := (natCast_pos (K := K) (n := d)).mpr (by omega)
  have ha := natCast_nonneg (K := K) a
  rw [Nat.add_sub_cancel_left, natCast_add, noiseOdds]
  generalize (a : K) = x, (d : K) = y at *
  have : x + y ≠ 0 := by grind
  rw [show 1 - x / (x + y) = y / (x + y) by grind]
  grind

theorem natCast_levelWeight (hab : a < b) {j : Nat} (hj : j ≤ m) :
    (levelWeight a b m c j : K) = c j * noiseOdds ((a : K) / b) ^ j * ((b - a) ^ m : Nat) := by
  obtain ⟨rest, rfl⟩ := Nat.exists_eq_add_of_le hj
  have hpow := congrArg (· ^ j) (noiseOdds_div_mul (K := K) hab)
  simp only [mul_pow] at hpow
  simp only [levelWeight, Nat.add_sub_cancel_left, Nat.pow_add, natCast_mul,
    natCast_pow, ← hpow, mul_assoc]

theorem natCast_scaledSum (hab : a < b) :
    (scaledSum a b m c : K) =
      (∑ j ∈ List.range (m + 1), c j * noiseOdds ((a : K) / b) ^ j) * ((b - a) ^ m : Nat) := by
  rw [scaledSum, natCast_sum, ← sum_mul_right]
  exact sum_congr fun j hj => natCast_levelWeight hab (by grind)

theorem scale_pos (hab : a < b) (m : Nat) : (0 : K) < ((b - a) ^ m : Nat) :=
  natCast_pos.mpr (Nat.pow_pos (by omega))

theorem scaledSum_profile_pos (ha : 0 < a) (hab : 2 * a < b) :
    0 < scaledSum a b S.length (profile h S) := by
  rw [← natCast_pos (K := Rat), natCast_scaledSum (by omega), ← totalWeight_eq_sum_profile]
  exact mul_pos (totalWeight_pos (isNoiseRate_div hab)
    (div_pos (natCast_pos.mpr ha) (natCast_pos.mpr (by omega)))) (scale_pos (by omega) _)

/-- $p_S(x) = \sum_j a_j a^j (b-a)^{m-j} / \sum_j c_j a^j (b-a)^{m-j}$. -/
theorem posteriorMean_eq_scaledSum_div (ha : 0 < a) (hab : 2 * a < b) (x : X) :
    posteriorMean h ((a : K) / b) S x =
      (scaledSum a b S.length (splitProfile h S x true) : K) /
        scaledSum a b S.length (profile h S) := by
  have hscale := scale_pos (K := K) (a := a) (b := b) (by omega) S.length
  have ⟨hmean, hpos⟩ := posteriorMean_is_ratio_of_polynomials (K := K) h (isNoiseRate_div hab)
    (div_pos (natCast_pos.mpr ha) (natCast_pos.mpr (by omega))) S x
  rw [hmean, natCast_scaledSum (by omega), natCast_scaledSum (by omega)]
  exact (mul_div_mul_right hscale).symm

/-- Given $p_S(x)$ as a quotient of integers, Bayes is one comparison. -/
theorem bayes_eq_of_quotient {η : K} {x : X} {top bottom : Nat} (hpos : 0 < bottom)
    (hmean : posteriorMean h η S x = (top : K) / bottom) :
    bayes h η S x = decide (bottom ≤ 2 * top) := by
  simp only [bayes, hmean, half_le_div_iff hpos]

/-! ## The size of the integers -/

theorem scaledSum_mono (hle : ∀ j, c j ≤ c' j) : scaledSum a b m c ≤ scaledSum a b m c' := by
  rw [← natCast_le (K := Rat), scaledSum, scaledSum, natCast_sum, natCast_sum]
  exact sum_le_sum fun j _ =>
    natCast_le.mpr (Nat.mul_le_mul_right _ (Nat.mul_le_mul_right _ (hle j)))

theorem levelWeight_le (hab : a ≤ b) {j : Nat} (hj : j ≤ m) :
    levelWeight a b m c j ≤ c j * b ^ m := by
  rw [levelWeight, Nat.mul_assoc, ← Nat.add_sub_cancel' hj, Nat.pow_add, Nat.add_sub_cancel' hj]
  exact Nat.mul_le_mul_left _
    (Nat.mul_le_mul (Nat.pow_le_pow_left hab _) (Nat.pow_le_pow_left (Nat.sub_le b a) _))

/-- The coefficients of a profile add up to $2^N$. -/
theorem sum_profile : ∑ j ∈ List.range (S.length + 1), (profile h S j : K) = (2 ^ N : Nat) := by
  simpa only [sum_const, length_level, length_descriptions, mul_one] using
    (sum_by_level (h := h) (S := S) fun _ _ => (1 : K)).symm

/-- Numerator and denominator alike are at most $2^N b^m$. -/
theorem scaledSum_le (hab : a ≤ b) (hc : ∀ j, c j ≤ profile h S j) :
    scaledSum a b S.length c ≤ 2 ^ N * b ^ S.length := by
  refine Nat.le_trans (scaledSum_mono hc) ?_
  rw [← natCast_le (K := Rat), scaledSum, natCast_sum, natCast_mul,
    ← sum_profile (h := h) (S := S), ← sum_mul_right]
  refine sum_le_sum fun j hj => ?_
  rw [← natCast_mul]
  exact natCast_le.mpr (levelWeight_le hab (by grind))

/-- If $b$ has at most $\ell$ bits, then each integer has at most $N + m\ell + 1$. -/
theorem scaledSum_lt_two_pow {ℓ : Nat} (hab : a ≤ b) (hb : b < 2 ^ ℓ)
    (hc : ∀ j, c j ≤ profile h S j) : scaledSum a b S.length c < 2 ^ (N + S.length * ℓ + 1) :=
  calc scaledSum a b S.length c
    _ ≤ 2 ^ N * b ^ S.length := scaledSum_le hab hc
    _ ≤ 2 ^ N * (2 ^ ℓ) ^ S.length := Nat.mul_le_mul_left _ (Nat.pow_le_pow_left (by omega) _)
    _ = 2 ^ (N + S.length * ℓ) := by rw [Nat.pow_add, Nat.pow_mul']
    _ < _ := Nat.pow_lt_pow_succ (by omega)

/-- The integer form of $p_S(x)$, with the bits of its two integers. -/
theorem posteriorMean_is_small_quotient {ℓ : Nat} (ha : 0 < a) (hab : 2 * a < b) (hb : b < 2 ^ ℓ)
    (x : X) :
    let top := scaledSum a b S.length (splitProfile h S x true)
    let bottom := scaledSum a b S.length (profile h S)
    posteriorMean h ((a : K) / b) S x = top / bottom ∧ 0 < bottom ∧
    top < 2 ^ (N + S.length * ℓ + 1) ∧ bottom < 2 ^ (N + S.length * ℓ + 1) :=
  ⟨posteriorMean_eq_scaledSum_div ha hab x, scaledSum_profile_pos ha hab,
    scaledSum_lt_two_pow (h := h) (by omega) hb fun _ =>
      List.countP_mono_left (by simp +contextual),
    scaledSum_lt_two_pow (by omega) hb fun _ => Nat.le_refl _⟩

end Bayesicl
