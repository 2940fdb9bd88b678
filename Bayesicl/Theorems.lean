import Bayesicl.Claims
import Bayesicl.Facts.FixedWidth
import Bayesicl.Ledger.Collect
import Bayesicl.Lemmas.Episodes.TransferSharper
import Bayesicl.Lemmas.Numbers.Calculus
import Bayesicl.Lemmas.Probability.Geometric
import Bayesicl.Lemmas.Reals.Real
import Bayesicl.Sharper.AnyDistribution
import Bayesicl.Sharper.Bracket
import Bayesicl.Sharper.LowerBound
import Bayesicl.Sharper.Prior
import Bayesicl.Sharper.TightConstant
import Bayesicl.Sharper.TightHalving
import Bayesicl.Steps.Algorithms.Noisy
import Bayesicl.Steps.Algorithms.Sampling
import Bayesicl.Steps.FromCount
import Bayesicl.Steps.Risk.Bounds
import Bayesicl.Witnesses.Algorithms
import Bayesicl.Witnesses.OneBit
import Bayesicl.Witnesses.Risk
import Bayesicl.Witnesses.Setting

/-!
# The claims, proved

What each theorem says stands in `Claims/`, under the name after its colon. The last one collects
every claim, the steps included. A claim about every ordered field `K` applies as it stands to `ℝ`.
-/

namespace Bayesicl.Theorems
open Claims

/-! ## `lem:bayesrule` -/

@[headline "lem:bayesrule"]
theorem bayes_is_optimal : BayesRule.BayesIsOptimal := by
  intro K _ N X h D η hD hη m A hA
  exact (Bayesicl.bayes_is_optimal hD hη).1 A hA

@[headline "lem:bayesrule"]
theorem bayesRisk_formula : BayesRule.BayesRiskFormula := by
  intro K _ N X h D η hD hη m
  exact (Bayesicl.bayes_is_optimal hD hη).2

/-! ## `thm:bayesalg` -/

@[headline "thm:bayesalg"]
theorem noiseless_algorithms : Algorithms.NoiselessAlgorithms := by
  intro K _ _ _ counter sampler T₀ vs
  exact noiseless_part_holds vs

@[headline "thm:bayesalg"]
theorem noisy_algorithms : Algorithms.NoisyAlgorithms := by
  intro K _ _ _ profiler mechanism T₁ T₂ profile expmech
  exact (noisy_part_holds profile expmech).1

@[headline "thm:bayesalg"]
theorem noisy_exponent_bound : Algorithms.NoisyExponentBound := by
  intro K _ _ _ κ m hκ hm
  exact noisy_exponent_is_sublinear hκ hm

@[headline "thm:bayesalg"]
theorem all_algorithms : Algorithms.AllAlgorithms := by
  intro K _ _ _ counter sampler profiler mechanism T₀ T₁ T₂ vs profile expmech
  exact both_parts_hold vs profile expmech

@[headline "thm:bayesalg"]
theorem noisy_algorithms_from_profile_alone : Algorithms.NoisyAlgorithmsFromProfileAlone := by
  intro K _ _ _ profiler T profile
  obtain ⟨_, _, expmech⟩ := factProfile_gives_factExpMech profile
  exact noisy_part_holds profile expmech

@[headline "thm:bayesalg"]
theorem algorithms_from_counting_theorem : Algorithms.AlgorithmsFromCountingTheorem := by
  intro K _ _ _ counting
  obtain ⟨_, _, _, vs⟩ := counting_theorem_gives_factVS counting
  exact ⟨noiseless_part_holds vs, (counting_theorem_gives_noisy_predictors counting).2⟩

@[headline "groundwork/any-speed"]
theorem any_counter_gives_bayes : AnySpeed.AnyCounterGivesBayes :=
  fun _ => ⟨_, _, fun counts => counts.predicts⟩

@[headline "groundwork/any-speed"]
theorem any_sampler_gives_gibbs : AnySpeed.AnySamplerGivesGibbs :=
  fun _ => ⟨_, fun samples => samples.predicts⟩

@[headline "groundwork/any-speed"]
theorem any_profiler_gives_bayes : AnySpeed.AnyProfilerGivesBayes := fun _ =>
  ⟨_, _, _, fun profiles c x _ _ ha hab =>
    and_assoc.mp ⟨profiles.predicts c x ha hab, profiles.tosses c x ha hab⟩⟩

@[headline "groundwork/any-speed"]
theorem any_level_sampler_gives_gibbs : AnySpeed.AnyLevelSamplerGivesGibbs :=
  fun _ _ => ⟨_, fun profiles samples c x _ _ => samples.predicts profiles c x⟩

/-! ## `cor:fromcount` -/

@[headline "cor:fromcount"]
theorem posteriorMean_from_any_counter : FromCount.PosteriorMeanFromAnyCounter := fun _ =>
  ⟨_, fun c x _ hcounter hT hZ => any_counter_gives_posteriorMean c x hcounter hT hZ⟩

/-! ## `thm:risk` -/

@[headline "thm:risk"]
theorem bayesRisk_does_not_increase : Risk.BayesRiskDoesNotIncrease := by
  intro K _ N X h D η hD hη t m ht
  exact bayesRisk_antitone hD hη ht

@[headline "thm:risk"]
theorem bayesRisk_bound : Risk.BayesRiskBound := by
  intro K _ _ N X h D η hD hη m
  exact (risk_theorem hD hη).2.1 m

@[headline "thm:risk"]
theorem gibbsRisk_bound : Risk.GibbsRiskBound := by
  intro K _ _ N X h D hD m
  exact (risk_theorem hD isNoiseRate_zero).2.2 m

@[headline "thm:risk"]
theorem halving_bound : Risk.HalvingBound := by
  intro K _ N X h w inputs T
  exact bayes_makes_at_most_N_mistakes w inputs T

/-! ## `beyond/bayes` -/

@[headline "beyond/bayes"]
theorem sharper_cumulative_bound : SharperBayes.SharperCumulativeBound := sharper_bayes_bound.1

@[headline "beyond/bayes"]
theorem sharper_bayesRisk_bound : SharperBayes.SharperBayesRiskBound := sharper_bayes_bound.2

/-! ## `beyond/gibbs` -/

@[headline "beyond/gibbs"]
theorem gibbsRisk_does_not_increase : SharperGibbs.GibbsRiskDoesNotIncrease := by
  intro K _ N X h D η hD hη t m ht
  have : DecidableEq X := Classical.typeDecidableEq X
  have hprior := isProbability_uniformPrior (K := K) (N := N)
  simpa only [dependentGibbsRisk_const hprior hD hη, priorGibbsRisk_uniformPrior hη] using
    dependentGibbsRisk_antitone (h := h) hprior (fun _ => hD) hη ht

@[headline "beyond/gibbs"]
theorem sharper_gibbsRisk_bound : SharperGibbs.SharperGibbsRiskBound := by
  intro K _ _ _ N X h D η hD hη m
  exact ⟨(sharper_gibbs_bound hD hη m).2.1, (sharper_gibbs_bound hD hη m).2.2.1⟩

@[headline "beyond/gibbs"]
theorem noiseless_gibbsRisk_bound : SharperGibbs.NoiselessGibbsRiskBound := by
  intro K _ _ _ N X h D hD m
  exact (sharper_gibbs_bound hD isNoiseRate_zero m).2.2.2

/-! ## `beyond/prior` -/

@[headline "beyond/prior"]
theorem priorPosterior_is_conditional_law : AnyPrior.PriorPosteriorIsConditionalLaw := by
  intro K _ N X h D η _ prior _ _ m S x hseen w
  exact prob_task_given_seen hseen w

@[headline "beyond/prior"]
theorem priorBayes_is_optimal : AnyPrior.PriorBayesIsOptimal := any_prior.1

@[headline "beyond/prior"]
theorem priorBayesRisk_bound : AnyPrior.PriorBayesRiskBound := any_prior.2.1

@[headline "beyond/prior"]
theorem priorGibbsRisk_bound : AnyPrior.PriorGibbsRiskBound := any_prior.2.2

/-! ## `beyond/tight-constant` -/

@[headline "beyond/tight-constant"]
theorem dictator_bayesRisk : TightConstant.DictatorBayesRisk := by
  intro K _ N hN m
  exact Bayesicl.dictator_bayesRisk hN m

@[headline "beyond/tight-constant"]
theorem no_constant_below_half_works : TightConstant.NoConstantBelowHalfWorks := by
  intro K _ _ _ N hN c hc
  exact (half_is_the_best_constant hN).2 c hc

/-! ## `beyond/tight-halving` -/

@[headline "beyond/tight-halving"]
theorem halving_bound_is_attained : TightHalving.HalvingBoundIsAttained := by
  intro K _ N
  exact ⟨dictators N, 0, id, Bayesicl.halving_bound_is_attained N⟩

/-! ## `groundwork/reals` -/

@[headline "groundwork/reals"]
theorem reals_exist : Reals.RealsExist := exists_reals

@[headline "groundwork/reals"]
theorem two_laws_determine_ln : Reals.TwoLawsDetermineLn := by
  intro K _ _ logarithm other x hx
  exact ln_unique other logarithm hx

/-! ## `groundwork/not-empty` -/

@[headline "groundwork/not-empty"]
theorem roots_and_powers_exist : NotEmpty.RootsAndPowersExist := by
  intro K _ _ _ x
  exact ⟨sqrt_spec, exp2_spec x⟩

@[headline "groundwork/not-empty"]
theorem entropy_below_one : NotEmpty.EntropyBelowOne := by
  intro K _ _ η hη
  exact binaryEntropy_lt_one hη.1 hη.2

@[headline "groundwork/not-empty"]
theorem episode_is_probability : NotEmpty.EpisodeIsProbability := by
  intro K _ N X h D η hD hη m
  exact isProbability_uniformEpisode hD hη

@[headline "groundwork/not-empty"]
theorem hypotheses_are_satisfiable : NotEmpty.HypothesesAreSatisfiable := by
  intro K _
  exact one_bit_instance

@[headline "groundwork/not-empty"]
theorem query_is_evidence : NotEmpty.QueryIsEvidence :=
  ⟨isProbability_uniformPrior, fun _ => isProbability_pure _, by decide +kernel, by decide +kernel⟩

@[headline "groundwork/not-empty"]
theorem geometric_law_exists : NotEmpty.GeometricLawExists := exists_geometric

/-! ## `groundwork/counting` -/

@[headline "groundwork/counting"]
theorem posteriorMean_in_integers : Counting.PosteriorMeanInIntegers := by
  intro K _ N X h a b ℓ ha hab hb S x
  exact posteriorMean_is_small_quotient ha hab hb x

@[headline "groundwork/counting"]
theorem versionSpace_is_cnf : Counting.VersionSpaceIsCnf := by
  intro N X κ rule hlocal S
  exact Bayesicl.versionSpace_is_cnf fun ex _ => hlocal ex.1

@[headline "groundwork/counting"]
theorem uniform_versionSpace_is_posterior : Counting.UniformVersionSpaceIsPosterior := by
  intro K _ N X h S hZ
  exact ⟨isProbability_posterior isNoiseRate_zero hZ, Bayesicl.uniform_versionSpace_is_posterior⟩

@[headline "groundwork/counting"]
theorem level_then_member_is_posterior : Counting.LevelThenMemberIsPosterior := by
  intro K _ N X h η hη S hZ
  exact ⟨isProbability_posterior hη hZ, drawByLevel_is_posterior⟩

@[headline "groundwork/counting"]
theorem fair_bits_draw_noiseless_posterior : Counting.FairBitsDrawNoiselessPosterior := by
  intro K _ N X h S hfits t ν hν
  exact fairBits_sample_versionSpace hfits hν

@[headline "groundwork/counting"]
theorem fair_bits_draw_noisy_posterior : Counting.FairBitsDrawNoisyPosterior := by
  intro K _ N X h a b ℓ ha hab hb S t ν hν
  simp only [getD_flatMap_replicate, List.length_flatMap, List.length_replicate,
    show N + S.length * ℓ + t + 2 = N + S.length * ℓ + 1 + (t + 1) by omega]
  exact fairBits_sample_posterior ha hab hb hν

@[headline "groundwork/counting"]
theorem one_draw_is_gibbs : Counting.OneDrawIsGibbs := by
  intro K _ N X h η hη S hZ x
  exact bernoulli_posteriorMean_is_gibbs hη hZ x

/-! ## `groundwork/enumeration` -/

open Programs in
@[headline "groundwork/enumeration"]
theorem counters_and_samplers_exist : Enumeration.CountersAndSamplersExist := by
  intro K _
  exact ⟨isVersionCounter_enumerateVersions, isVersionSampler_sampleVersion,
    isProfiler_enumerateProfile, isLevelSampler_sampleLevel, isModelCounter_enumerateModels⟩

/-! ## `groundwork/rationals` -/

@[headline "groundwork/rationals"]
theorem computed_predictions_are_real : Rationals.ComputedPredictionsAreReal := by
  intro K _ N X h η S x
  exact ⟨ofRat_posteriorMean .., ofRat_predictive .., (bayes_ofRat ..).symm⟩

@[headline "groundwork/rationals"]
theorem computed_risks_are_real : Rationals.ComputedRisksAreReal := by
  intro K _ N X h D η m
  exact ⟨ofRat_bayesRisk .., ofRat_gibbsRisk ..⟩

@[headline "groundwork/rationals"]
theorem computed_forecasts_are_real : Rationals.ComputedForecastsAreReal := by
  intro K _ N X _ h prior D η S x m
  exact ⟨ofRat_dependentPredictive .., ofRat_dependentBayesRisk .., ofRat_dependentGibbsRisk ..⟩

/-- Every claim holds. -/
theorem everything : Everything := by open Ledger in collect_tagged_proofs

end Bayesicl.Theorems
