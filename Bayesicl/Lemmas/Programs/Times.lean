import Bayesicl.Lemmas.Counting.Exponents
import Bayesicl.Spec.Programs.Facts

/-!
# The appendix's forms of time

Each form absorbs sums, constant factors, one more example and the polynomial work around a
counter. The noiseless form is subexponential where $\kappa$ grows slowly.
-/

namespace Bayesicl
open Lean.Grind

variable {K : Type} [OrderedField K] [Logarithm K]

/-- $t \le B^c \cdot F \cdot 2^{cE}$: the shape that all the forms share. -/
def FitsForm (t c B F : Nat) (E : K) : Prop := (t : K) ≤ (B ^ c * F : Nat) * exp2 (c * E)

theorem isNoiselessTime_iff {T : Time} : IsNoiselessTime K T ↔ ∃ c, ∀ κ N m,
    FitsForm (T κ N m) c (N + m + 2) (2 ^ κ) ((κ ^ 2 : Nat) * noiselessExponent K N) := by
  simp only [IsNoiselessTime, FitsForm, Semiring.natCast_mul _ (_ ^ 2), Semiring.mul_assoc]

theorem isProfileTime_iff {T : Time} : IsProfileTime K T ↔ ∃ c, ∀ κ N m,
    FitsForm (T κ N m) c (N + m + 2) 1 (noisyExponent K (sizeParameter κ m)) := by
  simp only [IsProfileTime, FitsForm, Nat.mul_one]

theorem isNoisyTime_iff {T : Nat → Time} : IsNoisyTime K T ↔ ∃ c, ∀ b κ N m,
    FitsForm (T b κ N m) c (N + m + b.log2 + 2) 1 (noisyExponent K (sizeParameter κ m)) := by
  simp only [IsNoisyTime, FitsForm, Nat.mul_one]

variable [Complete K]

namespace FitsForm

variable {t t' c c' B B' F : Nat} {E E' : K}

theorem weaken (h : FitsForm t c B F E) (hpoly : B ^ c ≤ B' ^ c') (hexp : c * E ≤ c' * E') :
    FitsForm t c' B' F E' :=
  Std.le_trans h (mul_le_mul (natCast_le.mpr (Nat.mul_le_mul_right F hpoly))
    (exp2_le_exp2.mpr hexp) (natCast_nonneg _) (Std.le_of_lt (exp2_pos _)))

omit [Complete K] in
theorem of_le (h : FitsForm t' c B F E) (hle : t ≤ t') : FitsForm t c B F E :=
  Std.le_trans (natCast_le.mpr hle) h

/-- A factor of at most $B^d$ raises the constant by $d$. -/
theorem scale {C d : Nat} (h : FitsForm t c B F E) (hC : C ≤ B ^ d) (hE : 0 ≤ E) :
    FitsForm (C * t) (d + c) B F E := by
  rw [FitsForm, Semiring.natCast_mul]
  refine Std.le_trans (mul_le_mul (natCast_le.mpr hC) h (natCast_nonneg _) (natCast_nonneg _)) ?_
  rw [← Semiring.mul_assoc, ← Semiring.natCast_mul, ← Nat.mul_assoc, ← Nat.pow_add]
  exact mul_le_mul_left (natCast_nonneg _)
    (exp2_le_exp2.mpr (mul_le_mul_right hE (natCast_le.mpr (by omega))))

theorem const_mul (h : FitsForm t c B F E) (C : Nat) (hB : 2 ≤ B) (hE : 0 ≤ E) :
    FitsForm (C * t) (C + c) B F E :=
  h.scale (Nat.le_of_lt (Nat.lt_pow_self hB)) hE

theorem add (h : FitsForm t c B F E) (h' : FitsForm t' c' B F E) (hB : 2 ≤ B) (hE : 0 ≤ E) :
    FitsForm (t + t') (2 + (c + c')) B F E := by
  have hmax : FitsForm (max t t') (c + c') B F E := by
    have raise {t c d : Nat} (h : FitsForm t c B F E) : FitsForm t (d + c) B F E :=
      Nat.one_mul t ▸ h.scale (Nat.pow_pos (by omega)) hE
    rw [Nat.max_def]
    split
    · exact raise h'
    · exact Nat.add_comm c' c ▸ raise h
  exact (hmax.const_mul 2 hB hE).of_le (by omega)

/-- Adding 1 to the base and doubling the exponent doubles the constant. -/
theorem succ (h : FitsForm t c (B + 1) F E') (hB : 2 ≤ B) (hE : E' ≤ 2 * E) :
    FitsForm t (2 * c) B F E := by
  refine h.weaken ?_ ?_
  · have := Nat.mul_le_mul_left B hB
    rw [Nat.pow_mul, Nat.pow_two]
    exact Nat.pow_le_pow_left (by omega) c
  · rw [Nat.mul_comm, Semiring.natCast_mul, ← Semiring.ofNat_eq_natCast 2, Semiring.mul_assoc]
    exact mul_le_mul_left (natCast_nonneg c) hE

/-- A power of 2 fits into the exponential factor. -/
theorem two_pow {k : Nat} (hB : 0 < B) (hk : k ≤ E) : FitsForm (2 ^ k * F) 1 B F E := by
  rw [FitsForm, Nat.mul_comm, Semiring.natCast_mul, natCast_two_pow, ← exp2_natCast,
    Semiring.natCast_one, Semiring.one_mul]
  exact mul_le_mul (natCast_le.mpr (Nat.le_mul_of_pos_left F (Nat.pow_pos hB)))
    (exp2_le_exp2.mpr hk) (natCast_nonneg _) (Std.le_of_lt (exp2_pos _))

end FitsForm

theorem square_mul_noiselessExponent_nonneg (κ N : Nat) :
    0 ≤ (κ ^ 2 : Nat) * noiselessExponent K N :=
  mul_nonneg (natCast_nonneg _) (Std.le_trans (by grind) (one_le_noiselessExponent N))

theorem noisyExponent_nonneg (κ m : Nat) : 0 ≤ noisyExponent K (sizeParameter κ m) :=
  Std.le_trans (by grind) (one_le_noisyExponent two_le_sizeParameter)

/-! ## Without noise -/

variable {T T' : Time}

theorem IsNoiselessTime.add (hT : IsNoiselessTime K T) (hT' : IsNoiselessTime K T') :
    IsNoiselessTime K fun κ N m => T κ N m + T' κ N m := by
  rw [isNoiselessTime_iff] at *
  obtain ⟨⟨c, hc⟩, c', hc'⟩ := And.intro hT hT'
  exact ⟨_, fun κ N m =>
    (hc κ N m).add (hc' κ N m) (by omega) (square_mul_noiselessExponent_nonneg κ N)⟩

theorem IsNoiselessTime.succ (hT : IsNoiselessTime K T) :
    IsNoiselessTime K fun κ N m => T κ N (m + 1) := by
  rw [isNoiselessTime_iff] at *
  obtain ⟨c, hc⟩ := hT
  refine ⟨2 * c, fun κ N m => FitsForm.succ (hc κ N (m + 1)) (by omega) ?_⟩
  have := square_mul_noiselessExponent_nonneg (K := K) κ N
  grind

theorem isNoiselessTime_poly (C d : Nat) :
    IsNoiselessTime K fun κ N m => C * (N + m + 2) ^ d * 2 ^ κ := by
  refine isNoiselessTime_iff.mpr ⟨C + (d + 1), fun κ N m => ?_⟩
  have hE := square_mul_noiselessExponent_nonneg (K := K) κ N
  have htable := FitsForm.two_pow (k := 0) (B := N + m + 2) (F := 2 ^ κ) (by omega)
    (natCast_zero (K := K) ▸ hE)
  exact ((htable.scale (Nat.le_refl (_ ^ d)) hE).const_mul C (by omega) hE).of_le
    (by simp [Nat.mul_assoc])

/-- The noiseless form of time is $\mathrm{poly}(m) \cdot 2^{o(N)}$ where $\kappa$ grows slowly. -/
theorem IsNoiselessTime.isSubexponential (hT : IsNoiselessTime K T) : IsSubexponentialTime K T := by
  obtain ⟨c, hc⟩ := hT
  refine ⟨c, fun κ hκ ε hε => ?_⟩
  obtain ⟨N₀, hN₀⟩ := hκ.eventually_time_le c hε
  refine ⟨N₀ + 2, fun N hN m => Std.le_trans (hc (κ N) N m) ?_⟩
  refine Std.le_trans ?_ (mul_le_mul_left (natCast_nonneg _) (hN₀ N (by omega)))
  have hbase : N + m + 2 ≤ (m + 2) * N := by
    have := Nat.le_mul_of_pos_right (m := N) m (by omega)
    rw [Nat.add_mul]; omega
  rw [← Semiring.mul_assoc, ← Semiring.natCast_mul, ← Nat.mul_assoc, ← Nat.mul_pow]
  exact mul_le_mul_right (Std.le_of_lt (exp2_pos _))
    (natCast_le.mpr (Nat.mul_le_mul_right _ (Nat.pow_le_pow_left hbase c)))

/-- A time $2^{O(\kappa^2 g(n))}$ on $n \ge 4$ variables has a bound of the noiseless form that
covers all $n \le N$ at once. -/
theorem isNoiselessTime_of_exponent {t : (κ n : Nat) → Nat} {C : Nat}
    (ht : ∀ κ n, 1 ≤ κ → 4 ≤ n → (t κ n : K) ≤ exp2 ((C * κ ^ 2 : Nat) * noiselessExponent K n)) :
    ∃ T : (κ N : Nat) → Nat, (∀ κ n N, 1 ≤ κ → 4 ≤ n → n ≤ N → t κ n ≤ T κ N) ∧
      IsNoiselessTime K fun κ N _ => T κ N := by
  have hworst (κ N : Nat) : ∃ worst : Nat, (∀ n, 1 ≤ κ → 4 ≤ n → n ≤ N → t κ n ≤ worst) ∧
      (worst = 0 ∨ ∃ n, 1 ≤ κ ∧ 4 ≤ n ∧ n ≤ N ∧ worst = t κ n) := by
    induction N with
    | zero => exact ⟨0, by omega, .inl rfl⟩
    | succ N ih =>
      obtain ⟨worst, hcovers, hattained⟩ := ih
      by_cases hnew : 1 ≤ κ ∧ 4 ≤ N + 1 ∧ worst ≤ t κ (N + 1)
      · exact ⟨t κ (N + 1), by grind, .inr ⟨N + 1, by omega⟩⟩
      · exact ⟨worst, by grind, hattained.imp_right fun ⟨n, hn⟩ => ⟨n, by omega⟩⟩
  obtain ⟨T, hT⟩ := Classical.axiomOfChoice fun κ => Classical.axiomOfChoice (hworst κ)
  refine ⟨T, fun κ n N => (hT κ N).1 n, C, fun κ N m => ?_⟩
  have hbound : (T κ N : K) ≤ exp2 ((C * κ ^ 2 : Nat) * noiselessExponent K N) := by
    obtain hzero | ⟨n, hκ, hn, hN, heq⟩ := (hT κ N).2
    · rw [hzero, natCast_zero]; exact Std.le_of_lt (exp2_pos _)
    · exact heq ▸ Std.le_trans (ht κ n hκ hn)
        (exp2_le_exp2.mpr (mul_le_mul_left (natCast_nonneg _) (noiselessExponent_mono hn hN)))
  have hone := (natCast_le (K := K)).mpr
    (show 1 ≤ (N + m + 2) ^ C * 2 ^ κ from Nat.mul_pos (Nat.pow_pos (by omega)) (Nat.two_pow_pos κ))
  have := mul_le_mul hone hbound (natCast_nonneg _) (natCast_nonneg _)
  rwa [Semiring.natCast_one, Semiring.one_mul] at this

/-! ## With noise -/

theorem IsProfileTime.succ (hT : IsProfileTime K T) :
    IsProfileTime K fun κ N m => T κ N (m + 1) := by
  rw [isProfileTime_iff] at *
  obtain ⟨c, hc⟩ := hT
  exact ⟨2 * c, fun κ N m => FitsForm.succ (hc κ N (m + 1)) (by omega) noisyExponent_succ_le⟩

theorem IsProfileTime.noisy (hT : IsProfileTime K T) : IsNoisyTime K fun _ => T := by
  obtain ⟨c, hc⟩ := isProfileTime_iff.mp hT
  exact isNoisyTime_iff.mpr ⟨c, fun b κ N m =>
    (hc κ N m).weaken (Nat.pow_le_pow_left (by omega) c) (Std.le_refl _)⟩

theorem IsNoisyTime.add {T T' : Nat → Time} (hT : IsNoisyTime K T) (hT' : IsNoisyTime K T') :
    IsNoisyTime K fun b κ N m => T b κ N m + T' b κ N m := by
  rw [isNoisyTime_iff] at *
  obtain ⟨⟨c, hc⟩, c', hc'⟩ := And.intro hT hT'
  exact ⟨_, fun b κ N m => (hc b κ N m).add (hc' b κ N m) (by omega) (noisyExponent_nonneg κ m)⟩

theorem IsNoisyTime.const_mul {T : Nat → Time} (hT : IsNoisyTime K T) (C : Nat) :
    IsNoisyTime K fun b κ N m => C * T b κ N m := by
  rw [isNoisyTime_iff] at *
  obtain ⟨c, hc⟩ := hT
  exact ⟨_, fun b κ N m => (hc b κ N m).const_mul C (by omega) (noisyExponent_nonneg κ m)⟩

/-- The noisy form has no factor $2^\kappa$ of its own, and needs none:
$\kappa \le \sqrt s \le s / \sqrt{\log s}$. -/
theorem isNoisyTime_poly (C d : Nat) :
    IsNoisyTime K fun b κ N m => C * (N + m + b.log2 + 2) ^ d * 2 ^ κ := by
  refine isNoisyTime_iff.mpr ⟨C + (d + 1), fun b κ N m => ?_⟩
  have hE := noisyExponent_nonneg (K := K) κ m
  have htable := FitsForm.two_pow (K := K) (B := N + m + b.log2 + 2) (F := 1) (by omega)
    (le_noisyExponent (κ := κ) (s := sizeParameter κ m) two_le_sizeParameter
      (by rw [sizeParameter]; omega))
  exact ((htable.scale (Nat.le_refl (_ ^ d)) hE).const_mul C (by omega) hE).of_le
    (by simp [Nat.mul_assoc])

end Bayesicl
