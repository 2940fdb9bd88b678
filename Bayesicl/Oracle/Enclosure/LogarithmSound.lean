import Bayesicl.Lemmas.Numbers.Logarithm
import Bayesicl.Lemmas.Numbers.Within
import Bayesicl.Lemmas.Probability.Rational
import Bayesicl.Oracle.Enclosure.Logarithm

/-!
# The enclosures contain the real values

The two laws of the logarithm are enough for that, so it holds at the reals as in any field that
has a logarithm.
-/

namespace Bayesicl
open Lean.Grind

variable {K : Type} [OrderedField K] {precision : Nat} {x p q : Rat}

/-- The number lies between the ends of the enclosure. -/
def Enclosure.Contains (e : Enclosure) (value : K) : Prop :=
  ofRat e.lower ≤ value ∧ value ≤ ofRat e.upper

theorem Enclosure.around_contains {value : K} (h : Within (value - ofRat x) (1 / 2 ^ precision)) :
    (Enclosure.around precision x).Contains value := by
  simp only [Contains, around, ofRat_add, ofRat_sub, ofRat_div, ofRat_pow, ofRat_ofNat]
  generalize (1 : K) / 2 ^ precision = radius at *
  grind [Within]

theorem ofRat_eq_natAbs_div (hx : 0 < x) :
    0 < x.num.natAbs ∧ (ofRat x : K) = x.num.natAbs / x.den := by
  have hnum := Rat.num_nonneg.mpr (Std.le_of_lt hx)
  refine ⟨Int.natAbs_pos.mpr fun h => by grind [Rat.num_eq_zero], ?_⟩
  rw [ofRat, ← Ring.intCast_natCast x.num.natAbs, Int.natAbs_of_nonneg hnum]

variable [Logarithm K]

theorem ln_two_range : 1 / 2 ≤ ln (2 : K) ∧ ln (2 : K) ≤ 1 := by
  have := ln_sub_ln_le (x := (1 : K)) (y := 2) (by grind) (by grind)
  have := ln_le (x := (2 : K)) (by grind)
  grind [ln_one]

/-! ## Logarithms of natural numbers -/

theorem log2_natCast_range {n : Nat} (hn : 0 < n) :
    n.log2 ≤ log2 (n : K) ∧ log2 (n : K) ≤ n.log2 + 1 := by
  rw [← natCast_succ, ← log2_two_pow n.log2, ← log2_two_pow (n.log2 + 1), ← natCast_two_pow,
    ← natCast_two_pow]
  exact ⟨log2_le_log2 (natCast_pos.mpr (Nat.two_pow_pos _))
      (natCast_le.mpr (Nat.log2_self_le (by omega))),
    log2_le_log2 (natCast_pos.mpr hn) (natCast_le.mpr (Nat.le_of_lt Nat.lt_log2_self))⟩

/-- What the logarithm loses when all but the leading bits are dropped. -/
theorem log2_leading_bits {n kept dropped : Nat} (hn : 0 < n) (h : dropped = n.log2 - kept) :
    0 < n >>> dropped ∧ ∃ loss : K, (0 ≤ loss ∧ loss ≤ 2 / 2 ^ kept) ∧
      log2 (n : K) = dropped + log2 ((n >>> dropped : Nat) : K) + loss := by
  have hkept : (0 : K) < 2 ^ kept := pow_pos (by grind) _
  by_cases hzero : dropped = 0
  · rw [hzero, Nat.shiftRight_zero, natCast_zero]
    exact ⟨hn, 0, ⟨Std.le_refl _, Std.le_of_lt (div_pos (by grind) hkept)⟩, by grind⟩
  rw [Nat.shiftRight_eq_div_pow]
  have hlong : 2 ^ kept ≤ n / 2 ^ dropped := by
    rw [Nat.le_div_iff_mul_le (Nat.two_pow_pos _), ← Nat.pow_add,
      show kept + dropped = n.log2 by omega]
    exact Nat.log2_self_le (by omega)
  have hbelow := Nat.mul_div_le n (2 ^ dropped)
  have habove := Nat.le_of_lt (Nat.lt_mul_div_succ n (Nat.two_pow_pos dropped))
  generalize n / 2 ^ dropped = leading at *
  have hleading : 0 < leading := Nat.lt_of_lt_of_le (Nat.two_pow_pos _) hlong
  have shifted {m : Nat} (hm : 0 < m) :
      log2 ((2 ^ dropped * m : Nat) : K) = dropped + log2 (m : K) := by
    rw [natCast_mul, natCast_two_pow, log2_mul (pow_pos (by grind) _) (natCast_pos.mpr hm),
      log2_two_pow]
  have hbelow := log2_le_log2 (K := K) (natCast_pos.mpr (Nat.mul_pos (Nat.two_pow_pos _) hleading))
    (natCast_le.mpr hbelow)
  have habove := log2_le_log2 (K := K) (natCast_pos.mpr hn) (natCast_le.mpr habove)
  rw [shifted (by omega)] at hbelow habove
  have hstep : log2 ((leading + 1 : Nat) : K) - log2 (leading : K) ≤ 2 / 2 ^ kept := by
    rw [← natCast_le (K := K), natCast_two_pow] at hlong
    rw [← natCast_pos (K := K)] at hleading
    rw [natCast_succ]
    generalize (leading : K) = a at hlong hleading
    clear hbelow habove shifted
    rw [show log2 (a + 1) - log2 a = (ln (a + 1) - ln a) / ln 2 by simp only [log2]; grind,
      div_le_iff ln_two_pos]
    refine Std.le_trans (ln_sub_ln_le (by grind) hleading) ?_
    rw [div_le_iff hleading, show 2 / 2 ^ kept * ln 2 * a = 2 * ln 2 * a / 2 ^ kept by grind,
      le_div_iff hkept]
    exact mul_le_mul (by have := ln_two_range (K := K); grind) hlong (by grind) (Std.le_of_lt hkept)
  generalize (2 : K) / 2 ^ kept = bound at *
  exact ⟨hleading, log2 (n : K) - dropped - log2 (leading : K), by grind, by grind⟩

theorem scaledLog2_error (kept k : Nat) {n : Nat} (hn : 0 < n) :
    ∃ error : K, (0 ≤ error ∧ error ≤ 1 + 2 ^ (k + 1) * (2 / 2 ^ kept)) ∧
      2 ^ k * log2 (n : K) = scaledLog2 kept k n + error := by
  have hloss : (0 : K) < 2 / 2 ^ kept := div_pos (by grind) (pow_pos (by grind) _)
  induction k generalizing n with
  | zero =>
    have := log2_natCast_range (K := K) hn
    generalize (2 : K) / 2 ^ kept = bound at *
    exact ⟨log2 (n : K) - n.log2, by grind, by rw [scaledLog2]; grind⟩
  | succ k ih =>
    obtain ⟨hpos, loss, hrange, hlog⟩ := log2_leading_bits (K := K) (kept := kept) hn rfl
    obtain ⟨error, herror, hscaled⟩ := ih (Nat.mul_pos hpos hpos)
    rw [natCast_mul, log2_mul (natCast_pos.mpr hpos) (natCast_pos.mpr hpos)] at hscaled
    clear ih
    generalize (2 : K) / 2 ^ kept = bound at *
    refine ⟨error + 2 ^ (k + 1) * loss, ?_, ?_⟩
    · have hpower : (0 : K) ≤ 2 ^ (k + 1) := pow_nonneg (by grind) _
      have := mul_nonneg hpower hrange.1
      have := mul_le_mul_left hpower hrange.2
      rw [show 2 ^ (k + 1 + 1) * bound = 2 * (2 ^ (k + 1) * bound) by grind]
      generalize 2 ^ (k + 1) * loss = a, 2 ^ (k + 1) * bound = b at *
      clear hscaled hlog
      grind
    · rw [scaledLog2, Nat.shiftLeft_eq, natCast_add, natCast_mul, natCast_two_pow]
      generalize n.log2 - kept = dropped at *
      generalize (scaledLog2 kept k _ : K) = rest at *
      grind

/-! ## Logarithms of rationals -/

theorem approxLog2_within (precision : Nat) (hx : 0 < x) :
    Within (log2 (ofRat x : K) - ofRat (approxLog2 precision x)) (1 / 2 ^ precision) := by
  obtain ⟨hnum, hquotient⟩ := ofRat_eq_natAbs_div (K := K) hx
  obtain ⟨a, ha, hnumerator⟩ := scaledLog2_error (K := K) (precision + 3) (precision + 1) hnum
  obtain ⟨b, hb, hdenominator⟩ :=
    scaledLog2_error (K := K) (precision + 3) (precision + 1) x.den_pos
  have hpos : (0 : K) < 2 ^ precision := pow_pos (by grind) _
  rw [hquotient, log2_div (natCast_pos.mpr hnum) (natCast_pos.mpr x.den_pos)]
  simp only [approxLog2, ofRat_div, ofRat_sub, ofRat_pow, ofRat_ofNat, ofRat_natCast]
  simp only [pow_succ] at ha hb hnumerator hdenominator ⊢
  generalize (2 : K) ^ precision = scale at *
  rw [show scale * 2 * 2 * (2 / (scale * 2 * 2 * 2)) = 1 by grind] at ha hb
  have hgap : Within ((a - b) / 2) 1 := by grind [Within]
  clear ha hb hquotient
  exact (hgap.mul (.self (Std.le_of_lt (inv_pos hpos)))).congr (by grind) (by grind)

/-- The enclosure of $\log_2 x$ contains it. -/
theorem encloseLog2_contains (precision : Nat) (hx : 0 < x) :
    (encloseLog2 precision x).Contains (log2 (ofRat x : K)) :=
  Enclosure.around_contains (approxLog2_within precision hx)

/-- The error of a term of an entropy or a divergence, whose logarithm is 0 times anything if its
weight is 0. -/
theorem weighted_approxLog2_within (precision : Nat) (hp : 0 ≤ p) (hx : 0 < p → 0 < x) :
    Within (ofRat p * (log2 (ofRat x : K) - ofRat (approxLog2 precision x)))
      (ofRat p * (1 / 2 ^ precision)) := by
  by_cases hzero : p = 0
  · simp only [hzero, ofRat_ofNat, zero_mul]
    exact .self (Std.le_refl _)
  · exact .mul (.self (ofRat_nonneg.mpr hp)) (approxLog2_within precision (hx (by grind)))

/-- The enclosure of $H(p)$ contains it. -/
theorem encloseBinaryEntropy_contains (precision : Nat) (hp : 0 ≤ p ∧ p ≤ 1) :
    (encloseBinaryEntropy precision p).Contains (binaryEntropy (ofRat p : K)) := by
  refine Enclosure.around_contains (((weighted_approxLog2_within precision hp.1 id).add
    (weighted_approxLog2_within (p := 1 - p) precision (by grind) id)).neg.congr ?_ ?_) <;>
    simp only [binaryEntropy, ofRat_sub, ofRat_neg, ofRat_mul, ofRat_ofNat] <;> grind

/-- The enclosure of the divergence contains it. -/
theorem encloseBinaryKL_contains (precision : Nat) (hq : 0 ≤ q ∧ q ≤ 1) (hp : 0 < p ∧ p < 1) :
    (encloseBinaryKL precision q p).Contains (binaryKL (ofRat q : K) (ofRat p)) := by
  refine Enclosure.around_contains
    (((weighted_approxLog2_within precision hq.1 (div_pos · hp.1)).add
      (weighted_approxLog2_within (p := 1 - q) precision (by grind)
        (div_pos (b := 1 - p) · (by grind)))).congr ?_ ?_) <;>
    simp only [binaryKL, ofRat_add, ofRat_sub, ofRat_mul, ofRat_div, ofRat_ofNat] <;> grind

/-! ## The natural logarithm -/

/-- The slope of $\log_2$ from 1 to $1 + \varepsilon$ is close to $1 / \ln 2$. -/
theorem slope_within {ε rise : K} (hε : 0 < ε) (h : Within (log2 (1 + ε) - rise) (ε * ε)) :
    Within (ln 2 * (rise / ε) - 1) (2 * ε) := by
  have htwo := ln_two_range (K := K)
  have hpos : 0 < 1 + ε := by grind
  have hchord : Within (ln (1 + ε) - ε) (ε * ε) := by
    have := ln_le hpos
    have htangent := ln_sub_ln_le (x := 1) (by grind) hpos
    have : (1 - (1 + ε)) / (1 + ε) ≤ ε * ε - ε := by
      have := mul_pos (mul_pos hε hε) hε
      rw [div_le_iff hpos]; grind
    have := Std.le_trans htangent this
    have := mul_pos hε hε
    rw [ln_one] at *
    clear htangent h
    generalize ε * ε = square at *
    grind [Within]
  refine ((hchord.add (Within.mul (x := ln 2) (d := 1) (by grind [Within]) h).neg).mul
    (.self (Std.le_of_lt (inv_pos hε)))).congr ?_ (by grind)
  have : ln (2 : K) ≠ 0 ∧ ε ≠ 0 := by grind
  rw [log2]; grind

/-- Dividing a good base-2 logarithm by a good value of $1 / \ln 2$ gives a good logarithm. -/
theorem quotient_within {y a c ε B : K} (hε : ε ≤ 1 / 4) (hy : Within (log2 y) B)
    (ha : Within (log2 y - a) ε) (hc : Within (ln 2 * c - 1) (2 * ε)) :
    Within (ln y - a / c) (2 * ε * (2 * B + 1)) := by
  have htwo := ln_two_range (K := K)
  have hlarge : 1 / 2 ≤ c := Std.not_lt.mp fun hlt => by
    have := mul_lt_mul_left ln_two_pos hlt
    have := hc.1
    grind
  have hpos : 0 < c := by grind
  have hinverse : Within (1 / c) 2 :=
    ⟨Std.le_trans (by grind) (Std.le_of_lt (div_pos (by grind) hpos)),
      (div_le_iff hpos).mpr (by grind)⟩
  refine (((hc.mul hy).add ha).mul hinverse).congr ?_ (by grind)
  have : ln (2 : K) ≠ 0 ∧ c ≠ 0 := by grind
  rw [log2]; grind

/-- The enclosure of $\ln x$ contains it. -/
theorem encloseLn_contains (precision : Nat) (hx : 0 < x) :
    (encloseLn precision x).Contains (ln (ofRat x : K)) := by
  refine Enclosure.around_contains ?_
  have hsize : Within (log2 (ofRat x : K)) (x.num.natAbs.log2 + x.den.log2 + 1 : Nat) := by
    obtain ⟨hnum, hquotient⟩ := ofRat_eq_natAbs_div (K := K) hx
    rw [hquotient, log2_div (natCast_pos.mpr hnum) (natCast_pos.mpr x.den_pos), natCast_succ,
      natCast_add]
    have := log2_natCast_range (K := K) hnum
    have := log2_natCast_range (K := K) x.den_pos
    have := natCast_nonneg (K := K) x.num.natAbs.log2
    have := natCast_nonneg (K := K) x.den.log2
    clear hquotient
    grind [Within]
  rw [approxLn]
  generalize x.num.natAbs.log2 + x.den.log2 + 1 = size at *
  generalize hbits : precision + size.log2 + 5 = bits
  have hpos (n : Nat) : (0 : K) < 2 ^ n := pow_pos (by grind) n
  have hroom : 2 * (2 * size + 1) * 2 ^ precision ≤ 2 ^ bits := by
    rw [← hbits, Nat.add_assoc, Nat.pow_add, Nat.mul_comm]
    exact Nat.mul_le_mul_left _ (by have := @Nat.lt_log2_self size; grind)
  have hsmall : 2 ^ 2 ≤ 2 ^ bits := Nat.pow_le_pow_right (by omega) (by omega)
  simp only [← natCast_le (K := K), natCast_mul, natCast_add, natCast_two_pow,
    ← ofNat_eq_natCast 2, natCast_one] at hroom hsmall
  have hrise := approxLog2_within (K := K) (x := 1 + 1 / 2 ^ bits) (bits + bits)
    (by have : (0 : Rat) < 1 / 2 ^ bits := div_pos (by decide) (pow_pos (by decide) _); grind)
  have hlog := approxLog2_within (K := K) bits hx
  simp only [ofRat_add, ofRat_mul, ofRat_div, ofRat_pow, ofRat_ofNat, pow_add] at hrise ⊢
  have hscale := hpos bits
  generalize (ofRat (approxLog2 (bits + bits) _) : K) = rise, (2 : K) ^ bits = scale at *
  have hslope := slope_within (div_pos (a := 1) (by grind) hscale) (hrise.congr rfl (by grind))
  rw [show rise / (1 / scale) = rise * scale by grind] at hslope
  refine (quotient_within ((div_le_iff hscale).mpr (by grind)) hsize hlog hslope).mono ?_
  rwa [le_div_iff (hpos _), show 2 * (1 / scale) * (2 * (size : K) + 1) * 2 ^ precision =
    2 * (2 * (size : K) + 1) * 2 ^ precision / scale by grind, div_le_iff hscale, one_mul]

end Bayesicl
