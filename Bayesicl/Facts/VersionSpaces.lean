import Bayesicl.Claims.Facts
import Bayesicl.Claims.Steps.Facts
import Bayesicl.Facts.Programs.Counter
import Bayesicl.Facts.Programs.Unranking
import Bayesicl.Lemmas.Programs.Times
import Bayesicl.Steps.Algorithms.Programs.Reduction

/-! # `facts/vs`: counting and sampling version spaces, from the counting theorem -/

namespace Bayesicl
open Claims.VersionSpaces Programs Program

/-- Proof. One step of the machine is a program without loops, which looks its functions up in
tables. Run it once for each entry of a list of fuel, and double the fuel until the machine has
halted. That is at most $2t$ steps, and each pushes a bounded number of symbols. -/
@[step "facts/vs" 1]
theorem language_runs_any_machine : Step1 := by
  intro M
  obtain ⟨a, runs⟩ := runs_simulate M
  obtain ⟨e, cost⟩ := (simulate M).polynomial_cost
  obtain ⟨d, hd⟩ : Poly (fun B : Nat => B) fun B => (B + a * (B + 1) + 2) ^ e := by poly
  refine ⟨d, fun word answer rounds t outputs enough => ?_⟩
  have := Nat.mul_le_mul_left a (show t + 1 ≤ word.length + rounds.length + t + 1 by omega)
  exact (cost _ _ _ (runs word answer t rounds _ outputs enough (by omega))
    ⟨Ty.small_bits (by simp only; omega), Ty.small_bits (by simp only; omega)⟩).mono (hd _)

/-- Proof. Let $k$ be the length of the widest clause, which is at least 1 as a variable occurs. The
word is longer than $kM$, so $C + 1$ copies of it are rounds enough for step 1. -/
@[step "facts/vs" 2]
theorem machine_counts_formulas : Step2 := fun M C =>
  computes_countByMachine M C (language_runs_any_machine M)

section
variable {K : Type} [OrderedField K] [Logarithm K] [Complete K]

/-- The counting theorem's exponent is below each of three others. -/
private theorem exponent_le {k κ n N m M : Nat} (hk : k ≤ κ) (hn : 4 ≤ n) (hN : n ≤ N) (hM : 2 ≤ M)
    (hm : M ≤ m * 2 ^ κ) :
    let E : K := min (k * M / sqrt (log2 (M : K)))
      ((k : K) ^ 2 * n * log2 (log2 (n : K)) / sqrt (log2 (n : K)))
    E ≤ (k * M : Nat) ∧ E ≤ (κ ^ 2 : Nat) * noiselessExponent K N ∧
      E ≤ (4 : Nat) * widthExponent K κ m := by
  intro E
  have ⟨clauses, variables'⟩ :
      E ≤ k * noisyExponent K M ∧ E ≤ (k ^ 2 : Nat) * noiselessExponent K n := by
    have least (a b : K) : min a b ≤ a ∧ min a b ≤ b := by rw [min_def]; grind
    simp only [E, noisyExponent_eq hM, noiselessExponent, Nat.max_eq_left hn, div_eq_mul_inv,
      natCast_pow, mul_assoc]
    exact least ..
  have nonneg {x : K} (h : 1 ≤ x) : 0 ≤ x := by grind
  refine ⟨Std.le_trans clauses ?_, Std.le_trans variables' ?_, Std.le_trans clauses ?_⟩
  · exact natCast_mul (α := K) k M ▸
      mul_le_mul_left (natCast_nonneg k) (noisyExponent_le_self hM)
  · exact mul_le_mul (natCast_le.mpr (Nat.pow_le_pow_left hk 2)) (noiselessExponent_mono hn hN)
      (natCast_nonneg _) (nonneg (one_le_noiselessExponent n))
  · refine Std.le_trans (mul_le_mul (natCast_le.mpr hk)
      (noisyExponent_le_mul (m := m) (Nat.two_pow_pos κ) (Nat.le_trans hm ?_)) (natCast_nonneg _)
      (nonneg (one_le_noisyExponent hM))) (Std.le_of_eq ?_)
    · exact Nat.mul_comm .. ▸ Nat.mul_le_mul_left _ (Nat.le_max_left ..)
    · simp only [widthExponent, ← mul_assoc, ← natCast_mul, Nat.mul_left_comm κ]

end

/-- Proof. Bring $\Gamma_S$ to normal form, as in `cor:fromcount`, and count it by step 2. It has at
most $N$ variables and $m \, 2^\kappa$ clauses, and each exponent absorbs the factor $2^\kappa$ and
any fixed power. -/
@[step "facts/vs" 3]
theorem counting_theorem_counts_version_spaces : Step3 := by
  intro K _ _ _ ⟨M, C, fast⟩
  obtain ⟨e, counts⟩ := machine_counts_formulas M C
  obtain ⟨a, b, linear⟩ : ∃ a b, countVersions_cost.cost.below ⟨a, b, 1, 0⟩ :=
    ⟨countVersions_cost.cost.coefficient, countVersions_cost.cost.degree, by decide +kernel⟩
  have holds := @countVersions_cost.holds
  generalize countVersions_cost.cost = μ at linear holds
  have around (c : LocalContext) t :
      t + μ.eval (c.scale 0) ≤ t + a * (c.N + c.m + 2) ^ b * 2 ^ c.κ :=
    c.within 0 (Nat.le_refl _) linear
  obtain ⟨d, hd⟩ : Poly (fun B : Nat => B) fun B => (B + B * B + 2) ^ e + a * (B + 2) ^ b * B := by
    poly
  let steps : Time := fun κ N m => min (expFloor (C * ((κ ^ 2 : Nat) * noiselessExponent K N)))
    (expFloor ((C * 4 : Nat) * widthExponent K κ m))
  have within (a : Nat) (E : Nat → Nat → Nat → K) :
      Time.Within (fun κ N m => expFloor (a * E κ N m)) E :=
    Time.Within.expFloor a fun _ _ _ => Std.le_refl _
  have noiseless : IsNoiselessTime K steps := isNoiselessTime_iff.mpr
    (Poly.of_le (within C fun κ N _ => (κ ^ 2 : Nat) * noiselessExponent K N)
      fun _ => Nat.min_le_left ..)
  have fixedWidth : IsFixedWidthTime K steps := isFixedWidthTime_iff.mpr
    (Poly.of_le (within (C * 4) fun κ _ m => widthExponent K κ m) fun _ => Nat.min_le_right ..)
  refine ⟨countVersions (countByMachine M C), overhead d steps, fun c => ?_,
    noiseless.overhead d, fixedWidth.overhead d⟩
  have hlocal ex (_ : ex ∈ c.S) := c.isLocal ex.1
  have := Nat.lt_two_pow_self (n := c.κ)
  rw [← modelCount_contextFormula hlocal, overhead]
  generalize hB : c.N + c.m + 2 ^ c.κ + steps c.κ c.N c.m = B
  refine (holds (t := (B + B * B + 2) ^ e) c fun n Δ normal hn hΔ => ?_).mono
    (Nat.le_trans (around c _) (Nat.le_trans (Nat.add_le_add_left (Nat.mul_le_mul
      (Nat.mul_le_mul_left a (Nat.pow_le_pow_left (by omega) b)) (by omega)) _) (hd B)))
  obtain ⟨k, hk, normal, computes⟩ := counts _ n Δ normal
  obtain ⟨t, ht, outputs⟩ := fast k n Δ normal
  have hΔ : Δ.length ≤ c.m * 2 ^ c.κ := Nat.le_trans hΔ (length_contextFormula_le hlocal)
  have ⟨few, byVariables, byClauses⟩ := exponent_le (K := K) hk normal.2.2.1 hn normal.2.2.2.1 hΔ
  have below {E : K} h := Std.le_trans ht
    (exp2_le_exp2.mpr (mul_le_mul_left (b := E) (natCast_nonneg C) h))
  have few := below few
  rw [← natCast_mul, exp2_natCast, ← natCast_two_pow, natCast_le] at few
  have : t ≤ steps c.κ c.N c.m := Nat.le_min.mpr ⟨le_expFloor.mpr (below byVariables),
    le_expFloor.mpr (by rw [natCast_mul, mul_assoc]; exact below byClauses)⟩
  have : c.m * 2 ^ c.κ ≤ B * B := Nat.mul_le_mul (by omega) (by omega)
  exact (computes t few outputs).mono (Nat.pow_le_pow_left (by omega) e)

/-- Proof. Draw a rank below the count, and find the member of that rank bit by bit, from the top.
To count the members that go on with a 0, write the bits found so far into the tables. That keeps
$\kappa$, $N$ and $m$, and doubles the count for each bit. -/
@[step "facts/vs" 4]
theorem counting_gives_sampling : Step4 := isVersionSampler_versionSampler

/-- Proof. Steps 3 and 4. The form of time absorbs a polynomial overhead. -/
@[step "facts/vs"]
theorem counting_theorem_gives_factVS : Result := by
  intro K _ _ _ counting
  obtain ⟨counter, T, counts, form, -⟩ := counting_theorem_counts_version_spaces counting
  obtain ⟨d, samples⟩ := counting_gives_sampling (K := K) counter
  refine ⟨counter, versionSampler counter, fun κ N m => T κ N m + overhead d T κ N m,
    fun c => (counts c).mono (Nat.le_add_right ..),
    fun c h => (samples T counts c h).mono (Nat.le_add_left ..), ?_⟩
  exact isNoiselessTime_iff.mpr
    ((isNoiselessTime_iff.mp form).add (isNoiselessTime_iff.mp (form.overhead d)))

end Bayesicl
