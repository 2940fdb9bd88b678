import Bayesicl.Claims.Setting
import Bayesicl.Lemmas.Counting.Exponents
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
  exact ⟨K, field, logarithm, complete, ⟨_, isProbability_pure ()⟩, ⟨0, isNoiseRate_zero⟩,
    ⟨geometric, hgeometric⟩, ⟨_, .const 0⟩, ⟨fun _ _ => 1, fun _ _ => by grind⟩,
    episode (fun w _ => w[0]) (uniformPrior 1) (pure ()) 0 0, fun _ _ => 1 / 2,
    by unfold HasFiniteLoss; decide +kernel⟩

@[headline "groundwork/not-empty"]
theorem conditions_on_chains_can_hold : ConditionsOnChainsCanHold :=
  ⟨⟨fun _ _ => isProbability_pure _, by decide +kernel⟩,
    isProbability_uniform (by decide), by decide +kernel, by decide +kernel⟩

section
variable {K : Type} [OrderedField K] [Logarithm K] [Complete K]

theorem growsSlowly_zero : GrowsSlowly K fun _ => 0 := fun ε hε => ⟨4, fun N hN => by
  have hroot := sqrt_log2_pos (K := K) (n := N) (by omega)
  have hloglog := one_le_log2_log2 (K := K) hN
  rw [natCast_zero]
  exact mul_nonneg (Std.le_of_lt hε)
    (div_nonneg (sqrt_nonneg (Std.le_of_lt hroot)) (sqrt_nonneg (by grind)))⟩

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
    ⟨⟨1, 1, Unit, _, fun _ => hlocal, [((), true)]⟩, rfl⟩, ⟨_, growsSlowly_zero⟩,
    ⟨_, _, isModelCounter_enumerateModels 3⟩,
    ⟨_, _, isVersionCounter_enumerateVersions⟩, ⟨_, _, isVersionSampler_sampleVersion⟩,
    ⟨_, _, isProfiler_enumerateProfile⟩, ⟨_, _, isLevelSampler_sampleLevel⟩,
    ⟨[[(0, true), (1, true)], [(2, true), (3, true)]], by unfold IsNormalForm IsCNF; decide⟩,
    ⟨idleMachine, rfl, rfl⟩, _, isNoiselessTime_zero⟩

end Bayesicl
