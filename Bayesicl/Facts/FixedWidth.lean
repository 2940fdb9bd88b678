import Bayesicl.Facts.Mechanism
import Bayesicl.Facts.Programs.Adder
import Bayesicl.Facts.VersionSpaces
import Bayesicl.Steps.Algorithms.Noisy

/-! # `facts/profile-fixed-width`: the profile, from the counting theorem -/

namespace Bayesicl
open Claims.FixedWidth Programs

/-- Proof. Give each example a wire that is 1 where the example is an error. A chain of full adders
turns a column of wires into one bit of their sum and half as many carries, so $7m$ gates give all
bits of $e_S(w)$. One example ties each wire to its gate, and one ties each bit of the sum to that
of $j$. Each description extends to the wires in just one way. -/
@[step "facts/profile-fixed-width" 1]
theorem adder_makes_level_a_version_space : Step1 := computes_levelContext

/-- Proof. Count the version space of step 1 for each $j$. If no example reads a bit, as at
$\kappa = 0$, then all descriptions err alike and nothing needs counting. -/
@[step "facts/profile-fixed-width" 2]
theorem counting_gives_profile : Step2 :=
  isProfiler_profileByAdder adder_makes_level_a_version_space

/-- Proof. Apply step 2 to the counter of `facts/vs/3`. For $\kappa \ge 1$, going to $\kappa + 4$
and $8m$ multiplies its exponent by at most a constant. -/
@[step "facts/profile-fixed-width" 3]
theorem counting_theorem_gives_profile : Step3 := by
  intro K _ _ _ counting
  obtain ⟨counter, T, counts, -, form⟩ := counting_theorem_counts_version_spaces counting
  obtain ⟨d, profiles⟩ := counting_gives_profile counter
  obtain ⟨c, hc⟩ := isFixedWidthTime_iff.mp form
  obtain ⟨a, ha⟩ : ∃ a : Nat, ∀ κ m m', 1 ≤ κ → m' ≤ 8 * m →
      widthExponent K (κ + 4) m' ≤ a * widthExponent K κ m := by
    refine ⟨(1 + 4) * 2 ^ 4 * (4 * 8), fun κ m m' hκ hm => Std.le_trans (mul_le_mul_left
      (natCast_nonneg _) (noisyExponent_le_mul (m := m) (a := 8) (by omega) (by omega))) ?_⟩
    simp only [widthExponent, ← mul_assoc, ← natCast_mul]
    refine mul_le_mul_right (Std.le_trans (by grind)
      (noisyExponent_max (K := K) m ▸ one_le_noisyExponent (by omega))) (natCast_le.mpr ?_)
    have := Nat.mul_le_mul_right (2 ^ κ) hκ
    rw [Nat.pow_add, ← Nat.mul_assoc (κ + 4), Nat.add_mul κ, Nat.mul_assoc _ κ]
    omega
  refine ⟨_, _, profiles T
    (fun κ N m => (N + 7 * m + 8 * m + (expFloor (widthExponent K κ m) + 1) ^ a + 2) ^ c) counts
    fun κ N m N' m' hκ hN hm => Nat.le_trans (hc ⟨0, κ + 4, N', m'⟩) (Nat.pow_le_pow_left ?_ c),
    .overhead (isFixedWidthTime_iff.mpr (by simp only [Time.Within]; poly)) d⟩
  have := expFloor_le a (ha κ m m' hκ hm)
  simp only; omega

/-- Proof. Step 3 gives the profile, and `facts/expmech/1` a sampler of levels in a time of the same
form. Build the predictors around them. For a fixed $\kappa$, the factor $\kappa \, 2^\kappa$ is a
constant, and $m \le s$. -/
@[step "facts/profile-fixed-width"]
theorem counting_theorem_gives_noisy_predictors : Result := by
  intro K _ _ _ counting
  obtain ⟨profiler, T, profiles, form⟩ := counting_theorem_gives_profile counting
  obtain ⟨d, samples⟩ := profile_gives_level_sampling (K := K) profiler
  exact ⟨⟨profiler, T, profiles, form⟩, _, form.predictors (form.overhead d),
    noisyPredictorsIn (fun c x _ _ => profiles.predicts c x) fun c x _ _ ha hab =>
      ⟨(samples T profiles).predicts profiles c x ha hab, profiles.tosses c x ha hab⟩⟩

end Bayesicl
