import Bayesicl.Claims.Setting
import Bayesicl.Lemmas.Counting.Exponents
import Bayesicl.Lemmas.Episodes.Law
import Bayesicl.Lemmas.Episodes.Posterior
import Bayesicl.Lemmas.Probability.Geometric
import Bayesicl.Lemmas.Reals.Exists
import Bayesicl.Steps.Algorithms.Programs.Enumeration

/-! # An instance of each condition of the setting -/

namespace Bayesicl
open Claims.NotEmpty Programs

@[headline "groundwork/not-empty"]
theorem conditions_on_learning_can_hold : ConditionsOnLearningCanHold := by
  obtain ⟨K, field, complete, ⟨logarithm⟩⟩ := exists_reals
  obtain ⟨geometric, hgeometric, _⟩ := exists_geometric (K := K)
  have hlaw := isProbability_episode (K := K) (h := fun (w : Description 1) _ => w[0]) (m := 0)
    isProbability_uniformPrior (isProbability_pure ()) isNoiseRate_zero
  exact ⟨K, field, logarithm, complete, ⟨_, isProbability_pure ()⟩, ⟨0, isNoiseRate_zero⟩,
    ⟨geometric, hgeometric⟩, ⟨_, .const 0⟩, ⟨fun _ _ => 1, fun _ _ => by grind⟩,
    _, fun _ _ => 1 / 2, hlaw,
    fun _ _ => by grind,
    hlaw.prob_eq_zero_iff.mpr fun _ _ => by simp only [targetForecast]; split <;> grind only⟩

@[headline "groundwork/not-empty"]
theorem conditions_on_chains_can_hold : ConditionsOnChainsCanHold :=
  ⟨⟨fun _ _ => isProbability_pure _, by decide +kernel⟩,
    ⟨fun _ _ => isProbability_pure _, by decide +kernel⟩,
    isProbability_uniform (by decide), by decide +kernel, by decide +kernel⟩

section
variable {K : Type} [OrderedField K] [Logarithm K] [Complete K]

/-- With $t = (\log N)^{1/4}$ we have $\log\log N \le 8t$, which is at most $\varepsilon^2 t^2$ once
$t \ge 8/\varepsilon^2$. -/
theorem growsSlowly_one : GrowsSlowly K fun _ => 1 := by
  intro ε hε
  obtain ⟨n, hn⟩ := exists_nat_gt (8 / (ε * ε))
  refine ⟨max (2 ^ (n * n * (n * n))) 4, fun N hN => ?_⟩
  have hlog : 0 < log2 (N : K) := Std.lt_of_lt_of_le (by grind) (one_le_log2 (by omega))
  have hloglog : 0 < log2 (log2 (N : K)) :=
    Std.lt_of_lt_of_le (by grind) (one_le_log2_log2 (by omega))
  have hroot := sqrt_pos hlog
  have ht := sqrt_pos hroot
  have below {k : Nat} (hk : 2 ^ (k * k * (k * k)) ≤ N) : (k : K) ≤ sqrt (sqrt (log2 (N : K))) := by
    rw [le_sqrt_iff (natCast_nonneg _) (Std.le_of_lt hroot), ← natCast_mul,
      le_sqrt_iff (natCast_nonneg _) (Std.le_of_lt hlog), ← natCast_mul]
    exact natCast_le_log2 hk
  have hsmall := log2_le_twice_pred (natCast_one (α := K) ▸ below (k := 1) (by omega))
  have hlarge := Std.le_trans (Std.le_of_lt hn) (below (by omega))
  rw [div_le_iff (mul_pos hε hε)] at hlarge
  have hsquare := mul_le_mul_right (Std.le_of_lt ht) hlarge
  have hquarter := log2_mul ht ht
  have hhalf := log2_mul hroot hroot
  rw [sqrt_mul_self (Std.le_of_lt hroot)] at hquarter
  rw [sqrt_mul_self (Std.le_of_lt hlog)] at hhalf
  rw [natCast_one, div_eq_mul_inv, ← mul_assoc, ← div_eq_mul_inv, le_div_iff (sqrt_pos hloglog),
    one_mul, sqrt_le_iff (Std.le_of_lt (mul_pos hε ht)) (Std.le_of_lt hloglog)]
  clear below hN hn
  generalize sqrt (sqrt (log2 (N : K))) = t at *
  rw [show ε * t * (ε * t) = t * (ε * ε) * t by grind only]
  exact Std.le_trans (by grind only) hsquare

theorem isNoiselessTime_zero : IsNoiselessTime K fun _ _ _ => 0 := ⟨0, fun _ _ _ => by
  rw [natCast_zero]
  exact mul_nonneg (natCast_nonneg _) (Std.le_of_lt (exp2_pos _))⟩

end

/-- Halts at once, and so answers with its input. -/
def idleMachine : Machine where
  stacks := 1
  symbols := 2
  labels := 1
  states := 1
  block _ := .halt
  firstLabel := 0
  firstState := 0
  input := 0
  output := 0
  write bit := if bit then 1 else 0
  read symbol := symbol = 1

@[headline "groundwork/not-empty"]
theorem conditions_on_algorithms_can_hold : ConditionsOnAlgorithmsCanHold := by
  obtain ⟨K, field, complete, ⟨logarithm⟩⟩ := exists_reals
  have hlocal : Rule.IsLocal (N := 1) ⟨[0], [false, true]⟩ 1 := by unfold Rule.IsLocal; decide
  exact ⟨K, field, logarithm, complete, ⟨_, hlocal⟩,
    ⟨⟨1, 1, Unit, _, fun _ => hlocal, [((), true)]⟩, rfl⟩,
    ⟨_, fun _ => Nat.le_refl 1, growsSlowly_one⟩,
    ⟨_, _, isModelCounter_enumerateModels 3⟩,
    ⟨_, _, isVersionCounter_enumerateVersions⟩, ⟨_, _, isVersionSampler_sampleVersion⟩,
    ⟨_, _, isProfiler_enumerateProfile⟩, ⟨_, _, isLevelSampler_sampleLevel⟩,
    ⟨[[(0, true), (1, true)], [(2, true), (3, true)]], by unfold IsNormalForm IsCNF; decide⟩,
    ⟨idleMachine, rfl, rfl⟩, _, isNoiselessTime_zero⟩

end Bayesicl
