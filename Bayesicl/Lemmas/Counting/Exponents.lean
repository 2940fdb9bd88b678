import Bayesicl.Lemmas.Numbers.Exponential
import Bayesicl.Spec.Counting
import Bayesicl.Spec.Exponents

/-!
# The exponents $g(N)$ and $s / \sqrt{\log s}$

Their ranges and growth, and the limit behind step `thm:bayesalg/2.4`.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] [Logarithm K] {n N s κ m : Nat}

theorem natCast_le_log2 {k : Nat} (hn : 2 ^ k ≤ n) : (k : K) ≤ log2 (n : K) := by
  rw [← log2_two_pow k]
  exact log2_le_log2 (pow_pos (by grind) k) (natCast_two_pow (K := K) k ▸ natCast_le.mpr hn)

theorem one_le_log2 (hn : 2 ≤ n) : 1 ≤ log2 (n : K) :=
  natCast_one (α := K) ▸ natCast_le_log2 (k := 1) hn

theorem two_le_log2 (hn : 4 ≤ n) : 2 ≤ log2 (n : K) := by
  rw [ofNat_eq_natCast]; exact natCast_le_log2 (k := 2) hn

theorem one_le_log2_log2 (hn : 4 ≤ n) : 1 ≤ log2 (log2 (n : K)) :=
  log2_two (K := K) ▸ log2_le_log2 (by grind) (two_le_log2 hn)

theorem log2_natCast_le (hn : 0 < n) : log2 (n : K) ≤ n := by
  have := log2_le_log2 (natCast_pos.mpr hn) (Std.le_of_lt (natCast_lt_two_pow (K := K) n))
  rwa [log2_two_pow] at this

theorem log2_le_twice_pred {x : K} (hx : 1 ≤ x) : log2 x ≤ 2 * (x - 1) := by
  have hhalf := ln_sub_ln_le (x := (1 : K)) (y := 2) (by grind) (by grind)
  rw [ln_one] at hhalf
  have hscaled := mul_le_mul_left (c := 2 * (x - 1)) (a := 1 / 2) (b := ln 2) (by grind) (by grind)
  rw [show 2 * (x - 1) * (1 / 2) = x - 1 by grind] at hscaled
  exact (div_le_iff ln_two_pos).mpr (Std.le_trans (ln_le (by grind)) hscaled)

theorem noisyExponent_eq (hs : 2 ≤ s) : noisyExponent K s = s / sqrt (log2 (s : K)) := by
  rw [noisyExponent, Nat.max_eq_left hs]

theorem noiselessExponent_eq (hN : 4 ≤ N) :
    noiselessExponent K N = noisyExponent K N * log2 (log2 (N : K)) := by
  rw [noisyExponent_eq (by omega), noiselessExponent, Nat.max_eq_left hN]
  simp only [div_eq_mul_inv]; grind

theorem noiselessExponent_max (N : Nat) :
    noiselessExponent K (max N 4) = noiselessExponent K N := by
  simp only [noiselessExponent, Nat.max_assoc, Nat.max_self]

theorem noisyExponent_max (s : Nat) : noisyExponent K (max s 2) = noisyExponent K s := by
  simp only [noisyExponent, Nat.max_assoc, Nat.max_self]

theorem two_le_sizeParameter : 2 ≤ sizeParameter κ m := by rw [sizeParameter]; omega

theorem factParameter_le : factParameter κ m ≤ sizeParameter κ m := by
  simp only [factParameter, sizeParameter, Nat.mul_succ]; omega

variable [Complete K]

theorem sqrt_log2_pos (hn : 2 ≤ n) : 0 < sqrt (log2 (n : K)) :=
  sqrt_pos (by have := one_le_log2 (K := K) hn; grind)

/-! ## $s / \sqrt{\log s}$ -/

/-- A larger numerator and a smaller logarithm bound the exponent. -/
theorem noisyExponent_le {top : Nat} (hn : 2 ≤ n) (hns : n ≤ s) (hs : s ≤ top) :
    noisyExponent K s ≤ top / sqrt (log2 (n : K)) := by
  have hroot := sqrt_log2_pos (K := K) hn
  have hlog := one_le_log2 (K := K) hn
  have hroots := sqrt_le_sqrt (x := log2 (n : K)) (by grind)
    (log2_le_log2 (natCast_pos.mpr (by omega)) (natCast_le.mpr hns))
  rw [noisyExponent_eq (by omega), div_le_iff (sqrt_log2_pos (by omega))]
  refine Std.le_trans ?_
    (mul_le_mul_left (div_nonneg (natCast_nonneg top) (Std.le_of_lt hroot)) hroots)
  rw [div_mul_cancel hroot]
  exact natCast_le.mpr hs

/-- $s / \sqrt{\log s} \ge \sqrt s$. -/
theorem le_noisyExponent (hs : 2 ≤ s) (hκ : κ ^ 2 ≤ s) : (κ : K) ≤ noisyExponent K s := by
  have hlog : 0 ≤ log2 (s : K) := by have := one_le_log2 (K := K) hs; grind
  have hroot : (κ : K) ≤ sqrt (s : K) := (le_sqrt_iff (natCast_nonneg κ) (natCast_nonneg s)).mpr
    (by rw [← natCast_mul, natCast_le, ← Nat.pow_two]; exact hκ)
  have := mul_le_mul hroot (sqrt_le_sqrt hlog (log2_natCast_le (by omega))) (natCast_nonneg κ)
    (sqrt_nonneg hlog)
  rwa [sqrt_mul_self (natCast_nonneg s), ← le_div_iff (sqrt_log2_pos hs),
    ← noisyExponent_eq hs] at this

theorem one_le_noisyExponent (hs : 2 ≤ s) : 1 ≤ noisyExponent K s :=
  natCast_one (α := K) ▸ le_noisyExponent (κ := 1) hs (by omega)

theorem noisyExponent_mono (hn : 4 ≤ n) (hN : n ≤ N) : noisyExponent K n ≤ noisyExponent K N := by
  have hpos := (natCast_pos (K := K) (n := n)).mpr (by omega)
  have hlog := two_le_log2 (K := K) hn
  have hroot := sqrt_log2_pos (K := K) (n := n) (by omega)
  obtain ⟨q, hq, hratio⟩ : ∃ q : K, 1 ≤ q ∧ (N : K) = q * n :=
    ⟨N / n, by rwa [le_div_iff hpos, one_mul, natCast_le], (div_mul_cancel hpos).symm⟩
  -- Multiplying $n$ by $q$ multiplies its logarithm by at most $q$.
  have hlogs : log2 (N : K) ≤ q * log2 (n : K) := by
    have hsmall := Std.le_trans (log2_le_twice_pred hq) (mul_le_mul_right (by grind) hlog)
    rw [hratio, log2_mul (by grind) hpos]
    grind
  have hroots : sqrt (log2 (N : K)) ≤ q * sqrt (log2 (n : K)) := by
    have hsquare := sqrt_mul_self (x := log2 (n : K)) (by grind)
    have hlogN := one_le_log2 (K := K) (n := N) (by omega)
    rw [sqrt_le_iff (mul_nonneg (by grind) (Std.le_of_lt hroot)) (by grind),
      show q * sqrt (log2 (n : K)) * (q * sqrt (log2 (n : K))) = q * (q * log2 (n : K)) by grind]
    exact one_mul (log2 (N : K)) ▸ mul_le_mul hq hlogs (by grind) (by grind)
  rw [noisyExponent_eq (s := N) (by omega), le_div_iff (sqrt_log2_pos (by omega))]
  have hone := one_le_noisyExponent (K := K) (s := n) (by omega)
  refine Std.le_trans (mul_le_mul_left (by grind) hroots) (Std.le_of_eq ?_)
  rw [hratio, mul_left_comm, noisyExponent_eq (by omega), div_mul_cancel hroot]

theorem noisyExponent_le_self (hs : 2 ≤ s) : noisyExponent K s ≤ s := by
  have := noisyExponent_le (K := K) (Nat.le_refl 2) hs (Nat.le_refl s)
  rw [← ofNat_eq_natCast 2, log2_two, sqrt_eq (r := 1) (by grind) (by grind)] at this
  grind

/-- A factor in the argument is at most a like factor in the exponent. -/
theorem noisyExponent_le_mul {a : Nat} (ha : 0 < a) (hs : s ≤ a * max m 2) :
    noisyExponent K s ≤ (4 * a : Nat) * noisyExponent K m := by
  rw [← noisyExponent_max m]
  have hm : 2 ≤ max m 2 := by omega
  generalize max m 2 = m at *
  have hone := one_le_noisyExponent (K := K) hm
  have times {b : Nat} (hb : b ≤ 4 * a) := mul_le_mul_right (c := noisyExponent K m) (by grind)
    ((natCast_le (K := K)).mpr hb)
  by_cases small : s < 4
  · have := Std.le_trans (noisyExponent_max (K := K) s ▸ noisyExponent_le_self (by omega))
      (natCast_le.mpr (show max s 2 ≤ 4 by omega))
    exact Std.le_trans this (Std.le_trans
      (Std.le_trans (by grind) (mul_le_mul_left (natCast_nonneg 4) hone)) (times (by omega)))
  · have hle := Nat.le_mul_of_pos_left m ha
    refine Std.le_trans (noisyExponent_mono (by omega) hs)
      (Std.le_trans (noisyExponent_le hm hle (Nat.le_refl _)) ?_)
    rw [natCast_mul a, div_eq_mul_inv, mul_assoc, ← div_eq_mul_inv,
      ← noisyExponent_eq hm]
    exact times (by omega)

/-! ## $g(N)$ -/

theorem one_le_noiselessExponent (N : Nat) : 1 ≤ noiselessExponent K N := by
  rw [← noiselessExponent_max, noiselessExponent_eq (by omega), ← one_mul 1]
  exact mul_le_mul (one_le_noisyExponent (by omega)) (one_le_log2_log2 (by omega)) (by grind)
    (by grind)

theorem noiselessExponent_mono (hn : 4 ≤ n) (hN : n ≤ N) :
    noiselessExponent K n ≤ noiselessExponent K N := by
  have := two_le_log2 (K := K) hn
  rw [noiselessExponent_eq hn, noiselessExponent_eq (by omega)]
  exact mul_le_mul (noisyExponent_mono hn hN)
    (log2_le_log2 (by grind) (log2_le_log2 (natCast_pos.mpr (by omega)) (natCast_le.mpr hN)))
    (Std.le_trans (by grind) (one_le_noisyExponent (by omega)))
    (Std.le_trans (by grind) (one_le_log2_log2 hn))

/-- If $\kappa$ grows slowly, then $\kappa^2 g(N) = o(N)$. -/
theorem GrowsSlowly.eventually_exponent_le {κ : Nat → Nat} (hκ : GrowsSlowly K κ) {ε : K}
    (hε : 0 < ε) : ∃ N₀ : Nat, ∀ N ≥ N₀, (κ N ^ 2 : Nat) * noiselessExponent K N ≤ ε * N := by
  have cancel {top bottom small root loglog ε size : K} (htop : 0 < top) (hbottom : 0 < bottom)
      (hroot : top * top = root) (hloglog : bottom * bottom = loglog) (hε : small * small = ε) :
      small * (top / bottom) * (small * (top / bottom)) * (size / root * loglog) = ε * size := by
    subst hroot hloglog hε
    have := Std.ne_of_lt (mul_pos htop htop)
    grind only
  obtain ⟨N₀, hN₀⟩ := hκ (sqrt ε) (sqrt_pos hε)
  refine ⟨max N₀ 4, fun N hN => ?_⟩
  have hbound := hN₀ N (by omega)
  have hsquare := mul_le_mul hbound hbound (natCast_nonneg _) (natCast_nonneg _)
  have hg := one_le_noiselessExponent (K := K) N
  rw [Nat.pow_two, natCast_mul]
  refine Std.le_trans (mul_le_mul_right (by grind) hsquare) (Std.le_of_eq ?_)
  have hroot := sqrt_log2_pos (K := K) (n := N) (by omega)
  have hloglog : 0 < log2 (log2 (N : K)) :=
    Std.lt_of_lt_of_le (by grind) (one_le_log2_log2 (by omega))
  rw [noiselessExponent_eq (by omega), noisyExponent_eq (by omega)]
  exact cancel (sqrt_pos hroot) (sqrt_pos hloglog) (sqrt_mul_self (Std.le_of_lt hroot))
    (sqrt_mul_self (Std.le_of_lt hloglog)) (sqrt_mul_self (Std.le_of_lt hε))

/-- The limit of step 2.4: if $\kappa$ grows slowly, then
$N^c \cdot 2^\kappa \cdot 2^{c \kappa^2 g(N)} \le 2^{\varepsilon N}$ from some $N_0$ on. -/
theorem GrowsSlowly.eventually_time_le {κ : Nat → Nat} (hκ : GrowsSlowly K κ) (c : Nat) {ε : K}
    (hε : 0 < ε) : ∃ N₀ : Nat, ∀ N ≥ N₀,
      (N ^ c * 2 ^ κ N : Nat) * exp2 ((c * κ N ^ 2 : Nat) * noiselessExponent K N) ≤
        exp2 (ε * N) := by
  have hc := natCast_nonneg (K := K) c
  obtain ⟨δ, hδ, rfl⟩ : ∃ δ, 0 < δ ∧ ε = δ * (2 * c + 1) :=
    ⟨_, div_pos hε (by grind), (div_mul_cancel (by grind)).symm⟩
  obtain ⟨N₁, hexponent⟩ := hκ.eventually_exponent_le hδ
  obtain ⟨N₂, hlog⟩ := eventually_log2_le hδ
  refine ⟨N₁ + N₂ + 1, fun N hN => ?_⟩
  have hpos := (natCast_pos (K := K) (n := N)).mpr (by omega)
  have hpoly := mul_le_mul_left hc (hlog N (by omega))
  have hcount := mul_le_mul_left hc (hexponent N (by omega))
  have htable : (κ N : K) ≤ δ * N := by
    refine Std.le_trans ?_ (hexponent N (by omega))
    exact mul_one (κ N : K) ▸ mul_le_mul (natCast_le.mpr (Nat.le_self_pow (by omega) _))
      (one_le_noiselessExponent N) (natCast_nonneg _) (by grind)
  rw [natCast_mul, natCast_mul, natCast_two_pow, ← exp2_natCast,
    natCast_pow N, ← exp2_log2 (pow_pos hpos c), log2_pow hpos, ← exp2_add, ← exp2_add,
    exp2_le_exp2, mul_assoc (c : K),
    show δ * (2 * c + 1) * N = c * (δ * N) + δ * N + c * (δ * N) by grind]
  exact add_le_add (add_le_add hpoly htable) hcount

end Bayesicl
