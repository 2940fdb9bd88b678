import Bayesicl.Lemmas.Counting.Exponents
import Bayesicl.Lemmas.Programs.Polynomial
import Bayesicl.Spec.Programs.Facts
import Bayesicl.Spec.Programs.Times

/-!
# The appendix's forms of time

A time $\mathrm{poly}(B) \cdot 2^{O(E)}$ is a polynomial in the whole number
$B + \lfloor 2^E \rfloor$. So each form is an instance of `Poly`, and absorbs what `Poly` does. The
noiseless form is subexponential where $\kappa$ grows slowly.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] [Logarithm K] [Complete K] {E E' : K}

private theorem exists_expFloor (E : K) : ∃ floor : Nat, ∀ t : Nat, t ≤ floor ↔ t ≤ exp2 E := by
  obtain ⟨n, hn⟩ := exists_nat_gt (exp2 E)
  induction n with
  | zero => exact absurd (natCast_zero (K := K) ▸ hn) (Std.not_gt_of_lt (exp2_pos E))
  | succ n ih =>
    refine if below : n ≤ exp2 E then ⟨n, fun t => ⟨fun h => ?_, fun h => ?_⟩⟩
      else ih (Std.not_le.mp below)
    · exact Std.le_trans (natCast_le.mpr h) below
    · exact Nat.le_of_lt_succ (natCast_lt.mp (Std.lt_of_le_of_lt h hn))

/-- $\lfloor 2^E \rfloor$. -/
noncomputable def expFloor (E : K) : Nat := (exists_expFloor E).choose

theorem le_expFloor {t : Nat} : t ≤ expFloor E ↔ t ≤ exp2 E := (exists_expFloor E).choose_spec t

theorem two_pow_le_expFloor {k : Nat} (h : k ≤ E) : 2 ^ k ≤ expFloor E := by
  rwa [le_expFloor, natCast_two_pow, ← exp2_natCast, exp2_le_exp2]

private theorem exp2_natCast_mul (c : Nat) (E : K) : exp2 (c * E) = exp2 E ^ c := by
  rw [← exp2_log2 (pow_pos (exp2_pos E) c), log2_pow (exp2_pos E), log2_exp2]

omit [Logarithm K] [Complete K] in
private theorem pow_le_pow {a b : K} (ha : 0 ≤ a) (h : a ≤ b) (c : Nat) : a ^ c ≤ b ^ c := by
  induction c with
  | zero => rw [pow_zero, pow_zero]; exact Std.le_refl _
  | succ c ih =>
    rw [pow_succ, pow_succ]; exact mul_le_mul ih h (pow_nonneg ha c) ha

private theorem exp2_mul_le (c : Nat) (E : K) : exp2 (c * E) ≤ ((expFloor E + 1) ^ c : Nat) := by
  rw [exp2_natCast_mul, natCast_pow]
  exact pow_le_pow (Std.le_of_lt (exp2_pos E))
    (Std.le_of_lt (Std.not_le.mp (mt le_expFloor.mpr (Nat.not_succ_le_self _)))) c

/-- A constant factor in the exponent is a fixed power. -/
theorem expFloor_le (c : Nat) (h : E' ≤ c * E) : expFloor E' ≤ (expFloor E + 1) ^ c :=
  natCast_le.mp (Std.le_trans (le_expFloor.mp (Nat.le_refl _))
    (Std.le_trans (exp2_le_exp2.mpr h) (exp2_mul_le c E)))

theorem poly_iff {I : Type} {B T : I → Nat} {E : I → K} (hE : ∀ i, 0 ≤ E i) :
    Poly (fun i => B i + expFloor (E i)) T ↔
      ∃ c : Nat, ∀ i, (T i : K) ≤ ((B i + 2) ^ c : Nat) * exp2 (c * E i) := by
  refine ⟨fun ⟨c, hc⟩ => ⟨2 * c, fun i => ?_⟩, fun ⟨c, hc⟩ => ?_⟩
  · have one : 1 ≤ expFloor (E i) := two_pow_le_expFloor (k := 0) (natCast_zero (K := K) ▸ hE i)
    have base : B i + expFloor (E i) + 2 ≤ ((B i + 2) * expFloor (E i)) ^ 2 := by
      have := Nat.mul_le_mul_left (B i) one
      have := Nat.mul_le_mul_left ((B i + 2) * expFloor (E i))
        (Nat.mul_le_mul (Nat.le_add_left 2 (B i)) one)
      grind
    refine Std.le_trans (natCast_le.mpr (Nat.le_trans (hc i) (Nat.pow_le_pow_left base c))) ?_
    rw [← Nat.pow_mul, Nat.mul_pow, natCast_mul, exp2_natCast_mul,
      natCast_pow (expFloor _)]
    exact mul_le_mul_left (natCast_nonneg _)
      (pow_le_pow (natCast_nonneg _) (le_expFloor.mp (Nat.le_refl _)) _)
  · refine .of_le (g := fun i => (B i + 2) ^ c * (expFloor (E i) + 1) ^ c) (by poly) fun i => ?_
    rw [← natCast_le (K := K), natCast_mul]
    exact Std.le_trans (hc i) (mul_le_mul_left (natCast_nonneg _) (exp2_mul_le c _))

/-- The arguments of a time. -/
structure Sizes where
  /-- The denominator of the noise rate, the locality, the bits and the examples. -/
  (b κ N m : Nat)

/-- The time is $\mathrm{poly}(N, m) \cdot 2^{O(E)}$. -/
abbrev Time.Within (T : Time) (E : (κ N m : Nat) → K) : Prop :=
  Poly (fun s : Sizes => s.N + s.m + expFloor (E s.κ s.N s.m)) fun s => T s.κ s.N s.m

namespace Time.Within

variable {T : Time} {E E' : (κ N m : Nat) → K}

theorem two_pow (hE : ∀ κ N m : Nat, κ ≤ E κ N m) : Within (fun κ _ _ => 2 ^ κ) E :=
  .of_le_base fun s => Nat.le_trans (two_pow_le_expFloor (hE s.κ s.N s.m)) (by omega)

theorem overhead (hT : T.Within E) (hE : ∀ κ N m : Nat, κ ≤ E κ N m) (d : Nat) :
    (Programs.overhead d T).Within E := by
  have := two_pow hE
  simp only [Within, Programs.overhead] at *
  poly

theorem expFloor (c : Nat) (h : ∀ κ N m, E' κ N m ≤ c * E κ N m) :
    Within (fun κ N m => expFloor (E' κ N m)) E :=
  .of_le (g := fun s => (Bayesicl.expFloor (E s.κ s.N s.m) + 1) ^ c) (by poly)
    fun _ => expFloor_le c (h ..)

/-- One more example. -/
theorem succ (hT : T.Within E) (h : ∀ κ N m, E κ N (m + 1) ≤ (2 : Nat) * E κ N m) :
    Within (fun κ N m => T κ N (m + 1)) E := by
  have := expFloor 2 h
  refine (hT.comp fun s : Sizes => { s with m := s.m + 1 }).trans ?_
  simp only [Within] at *
  poly

private theorem iff (hE : ∀ κ N m : Nat, κ ≤ E κ N m) : T.Within E ↔
    ∃ c : Nat, ∀ κ N m, (T κ N m : K) ≤ ((N + m + 2) ^ c : Nat) * exp2 (c * E κ N m) :=
  (poly_iff fun _ => Std.le_trans (natCast_nonneg _) (hE ..)).trans
    (exists_congr fun _ => ⟨fun h κ N m => h ⟨0, κ, N, m⟩, fun h _ => h ..⟩)

end Time.Within

variable {T T' : Time}

/-! ## Without noise -/

theorem le_square_mul_noiselessExponent (κ N : Nat) : κ ≤ (κ ^ 2 : Nat) * noiselessExponent K N :=
  mul_one (κ : K) ▸ mul_le_mul (natCast_le.mpr (Nat.le_self_pow (by omega) _))
    (one_le_noiselessExponent N) (natCast_nonneg _) (by grind)

/-- The factor $2^\kappa$ of the noiseless form fits into its exponent. -/
theorem isNoiselessTime_iff :
    IsNoiselessTime K T ↔ T.Within fun κ N _ => (κ ^ 2 : Nat) * noiselessExponent K N := by
  have hE κ N (_ : Nat) := le_square_mul_noiselessExponent (K := K) κ N
  simp only [IsNoiselessTime, natCast_mul _ (_ ^ 2), mul_assoc]
  refine ⟨fun ⟨c, hc⟩ => ?_, fun h => ((Time.Within.iff hE).mp h).imp fun c hc κ N m => ?_⟩
  · have := Time.Within.two_pow hE
    refine .of_le (g := fun s => (s.N + s.m + 2) ^ c * 2 ^ s.κ *
      (expFloor ((s.κ ^ 2 : Nat) * noiselessExponent K s.N) + 1) ^ c) (by poly) fun s => ?_
    rw [← natCast_le (K := K), natCast_mul]
    exact Std.le_trans (hc ..) (mul_le_mul_left (natCast_nonneg _) (exp2_mul_le c _))
  · exact Std.le_trans (hc κ N m) (mul_le_mul_right (Std.le_of_lt (exp2_pos _))
      (natCast_le.mpr (Nat.le_mul_of_pos_right _ (Nat.two_pow_pos κ))))

theorem IsNoiselessTime.overhead (hT : IsNoiselessTime K T) (d : Nat) :
    IsNoiselessTime K (Programs.overhead d T) :=
  isNoiselessTime_iff.mpr
    ((isNoiselessTime_iff.mp hT).overhead (fun κ N _ => le_square_mul_noiselessExponent κ N) d)

/-- The times of the noiseless predictors have the form of their counter's. -/
theorem IsNoiselessTime.predictors (hT : IsNoiselessTime K T) :
    IsNoiselessTime K (Programs.noiselessTime T) ∧
      IsNoiselessTime K (Programs.noiselessGibbsTime T) := by
  have hE κ N (_ : Nat) := le_square_mul_noiselessExponent (K := K) κ N
  have hT := isNoiselessTime_iff.mp hT
  have := Time.Within.two_pow hE
  have := hT.succ fun κ N m => by
    have := Std.le_trans (natCast_nonneg κ) (hE κ N m)
    rw [← ofNat_eq_natCast 2]; grind
  simp only [isNoiselessTime_iff, Time.Within, Programs.noiselessTime,
    Programs.noiselessGibbsTime] at *
  constructor <;> poly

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
  rw [← mul_assoc, ← natCast_mul, ← Nat.mul_assoc, ← Nat.mul_pow]
  exact mul_le_mul_right (Std.le_of_lt (exp2_pos _))
    (natCast_le.mpr (Nat.mul_le_mul_right _ (Nat.pow_le_pow_left hbase c)))

/-! ## With noise -/

/-- The noisy forms have no factor $2^\kappa$ of their own, and need none:
$\kappa \le \sqrt s \le s / \sqrt{\log s}$. -/
theorem le_noisyExponent_sizeParameter (κ m : Nat) : κ ≤ noisyExponent K (sizeParameter κ m) :=
  le_noisyExponent two_le_sizeParameter (by rw [sizeParameter]; omega)

theorem le_noisyExponent_factParameter (κ m : Nat) : κ ≤ noisyExponent K (factParameter κ m) :=
  noisyExponent_max (K := K) _ ▸ le_noisyExponent (by omega) (by rw [factParameter]; omega)

theorem isProfileTime_iff :
    IsProfileTime K T ↔ T.Within fun κ _ m => noisyExponent K (factParameter κ m) :=
  (Time.Within.iff fun κ _ m => le_noisyExponent_factParameter κ m).symm

theorem IsProfileTime.overhead (hT : IsProfileTime K T) (d : Nat) :
    IsProfileTime K (Programs.overhead d T) :=
  isProfileTime_iff.mpr
    ((isProfileTime_iff.mp hT).overhead (fun κ _ m => le_noisyExponent_factParameter κ m) d)

variable (K) in
/-- The noisy forms are the polynomials in this. -/
noncomputable abbrev Sizes.noisy (s : Sizes) : Nat :=
  s.N + s.m + s.b.log2 + expFloor (noisyExponent K (sizeParameter s.κ s.m))

private theorem noisy_iff {I : Type} (s : I → Sizes) {T : I → Nat} :
    Poly (fun i => (s i).noisy K) T ↔ ∃ c : Nat, ∀ i, (T i : K) ≤
      (((s i).N + (s i).m + (s i).b.log2 + 2) ^ c : Nat) *
        exp2 (c * noisyExponent K (sizeParameter (s i).κ (s i).m)) :=
  poly_iff fun _ => Std.le_trans (natCast_nonneg _) (le_noisyExponent_sizeParameter ..)

theorem isNoisyTime_iff {T : Nat → Time} :
    IsNoisyTime K T ↔ Poly (Sizes.noisy K) fun s => T s.b s.κ s.N s.m :=
  ((noisy_iff (K := K) id (T := fun s => T s.b s.κ s.N s.m)).trans
    (exists_congr fun _ => ⟨fun h b κ N m => h ⟨b, κ, N, m⟩, fun h _ => h ..⟩)).symm

private theorem poly_two_pow : Poly (Sizes.noisy K) fun s => 2 ^ s.κ :=
  .of_le_base fun s => Nat.le_trans (two_pow_le_expFloor (le_noisyExponent_sizeParameter s.κ s.m))
    (Nat.le_add_right_of_le (Nat.le_add_left ..))

/-- The cited time has the noisy form on $S$, whose parameter is at most $s$, and on $S^+$, whose
parameter is $s$. -/
private theorem IsProfileTime.noisy (hT : IsProfileTime K T) :
    Poly (Sizes.noisy K) (fun s => T s.κ s.N s.m) ∧
      Poly (Sizes.noisy K) fun s => T s.κ s.N (s.m + 1) := by
  have hT := isProfileTime_iff.mp hT
  have hsmaller :
      Poly (Sizes.noisy K) fun s => expFloor (noisyExponent K (factParameter s.κ s.m)) :=
    .of_le (g := fun s => (expFloor (noisyExponent K (sizeParameter s.κ s.m)) + 1) ^ (4 * 1))
      (by unfold Sizes.noisy; poly) fun s => expFloor_le _ <|
        noisyExponent_le_mul Nat.one_pos (by have := @factParameter_le s.κ s.m; omega)
  have hsame (κ m : Nat) : factParameter κ (m + 1) = sizeParameter κ m := rfl
  refine ⟨hT.trans (.add ?_ hsmaller),
    (hT.comp fun s : Sizes => { s with m := s.m + 1 }).trans ?_⟩ <;>
    unfold Sizes.noisy
  · poly
  · simp only [hsame]; poly

/-- The times of the noisy predictors have the form of their profile's and their sampler's. -/
theorem IsProfileTime.predictors (hT : IsProfileTime K T) (hT' : IsProfileTime K T') :
    IsNoisyTime K (Programs.noisyTime T) ∧ IsNoisyTime K (Programs.noisyGibbsTime T T') := by
  obtain ⟨⟨_, _⟩, _, -⟩ := And.intro hT.noisy hT'.noisy
  have := poly_two_pow (K := K)
  simp only [isNoisyTime_iff, Programs.noisyTime, Programs.noisyGibbsTime]
  unfold Sizes.noisy at *
  constructor <;> poly

theorem IsNoisyTime.add {T T' : Nat → Time} (hT : IsNoisyTime K T) (hT' : IsNoisyTime K T') :
    IsNoisyTime K fun b κ N m => T b κ N m + T' b κ N m :=
  isNoisyTime_iff.mpr ((isNoisyTime_iff.mp hT).add (isNoisyTime_iff.mp hT'))

theorem IsNoisyTime.const_mul {T : Nat → Time} (hT : IsNoisyTime K T) (C : Nat) :
    IsNoisyTime K fun b κ N m => C * T b κ N m :=
  isNoisyTime_iff.mpr ((Poly.const C).mul (isNoisyTime_iff.mp hT))

/-! ## At a fixed width -/

theorem le_widthExponent (κ m : Nat) : κ ≤ widthExponent K κ m :=
  mul_one (κ : K) ▸
    mul_le_mul (natCast_le.mpr (Nat.le_mul_of_pos_right κ (Nat.two_pow_pos κ)))
      (noisyExponent_max (K := K) m ▸ one_le_noisyExponent (by omega)) (natCast_nonneg _) (by grind)

theorem isFixedWidthTime_iff :
    IsFixedWidthTime K T ↔ T.Within fun κ _ m => widthExponent K κ m :=
  (Time.Within.iff fun κ _ m => le_widthExponent κ m).symm

theorem IsFixedWidthTime.overhead (hT : IsFixedWidthTime K T) (d : Nat) :
    IsFixedWidthTime K (Programs.overhead d T) :=
  isFixedWidthTime_iff.mpr
    ((isFixedWidthTime_iff.mp hT).overhead (fun κ _ m => le_widthExponent κ m) d)

/-- At each single width, the exponent is the appendix's. -/
theorem IsFixedWidthTime.predictors (hT : IsFixedWidthTime K T) (hT' : IsFixedWidthTime K T')
    (κ : Nat) : IsNoisyTimeAt K κ fun b κ N m =>
      Programs.fairBitTime T 0 b κ N m + Programs.noisyGibbsTime T T' b κ N m := by
  have fixed {T : Time} (hT : IsFixedWidthTime K T) (extra : Nat) (h : extra ≤ 1) :
      Poly (fun s : Sizes => Sizes.noisy K { s with κ }) fun s => T κ s.N (s.m + extra) := by
    refine ((isFixedWidthTime_iff.mp hT).comp fun s : Sizes => ⟨0, κ, s.N, s.m + extra⟩).trans
      (.add (by unfold Sizes.noisy; poly) (.of_le
        (g := fun s =>
          (expFloor (noisyExponent K (sizeParameter κ s.m)) + 1) ^ (κ * 2 ^ κ * (4 * 1)))
        (by unfold Sizes.noisy; poly) fun s => expFloor_le _ ?_))
    rw [natCast_mul, mul_assoc]
    exact mul_le_mul_left (natCast_nonneg _)
      (noisyExponent_le_mul Nat.one_pos (by simp only [sizeParameter]; omega))
  have := fixed hT 0 (by omega)
  have := fixed hT 1 (by omega)
  have := fixed hT' 0 (by omega)
  refine ((noisy_iff (fun s : Sizes => { s with κ }) (T := fun s => Programs.fairBitTime T 0 s.b κ
    s.N s.m + Programs.noisyGibbsTime T T' s.b κ s.N s.m)).mp ?_).imp
    fun _ h b N m => h ⟨b, 0, N, m⟩
  simp only [Programs.noisyTime, Programs.noisyGibbsTime, Programs.fairBitTime, Sizes.noisy,
    Nat.add_zero] at *
  poly

end Bayesicl
