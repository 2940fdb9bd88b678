import Bayesicl.Lemmas.Probability.Expectation
import Bayesicl.Spec.Episode

/-!
# Descriptions, weights and the posterior

Identities and ranges of the paper's formulas. Nothing here mentions an episode.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {N : Nat} {X : Type} {h : Class N X} {η : K} {S : Context X}

theorem length_descriptions : (descriptions N).length = 2 ^ N := by simp [descriptions]

theorem mem_descriptions (w : Description N) : w ∈ descriptions N :=
  List.mem_map.mpr ⟨w.toNat, List.mem_range.mpr w.isLt, by simp⟩

theorem nodup_descriptions : (descriptions N).Nodup := by
  refine List.pairwise_map.mpr (List.nodup_range.imp_of_mem fun ha hb hne heq => hne ?_)
  simpa [Nat.mod_eq_of_lt, List.mem_range.mp ha, List.mem_range.mp hb] using
    congrArg BitVec.toNat heq

theorem isProbability_uniformPrior : (uniformPrior N : Dist K _).IsProbability :=
  isProbability_uniform (List.length_pos_of_mem (mem_descriptions 0))

theorem expect_uniformPrior (f : Description N → K) :
    expect (uniformPrior N) f = sum (descriptions N) f / 2 ^ N := by
  rw [uniformPrior, expect_uniform, length_descriptions, natCast_two_pow]

theorem prob_uniformPrior (w : Description N) :
    Pr[v ← (uniformPrior N : Dist K _); v = w] = 1 / 2 ^ N := by
  rw [prob, expect_uniformPrior, sum_single nodup_descriptions (mem_descriptions w)]

theorem errors_concat (w : Description N) (x : X) (y : Bool) :
    errors h (S ++ [(x, y)]) w = errors h S w + if h w x = y then 0 else 1 := by
  grind [errors]

theorem errors_le_length (w : Description N) : errors h S w ≤ S.length := List.countP_le_length

theorem mem_versionSpace {w : Description N} :
    w ∈ versionSpace h S ↔ ∀ ex ∈ S, h w ex.1 = ex.2 := by
  simp only [versionSpace, List.mem_filter, mem_descriptions, errors, List.countP_eq_zero]
  grind

theorem versionSpace_concat (x : X) (y : Bool) :
    versionSpace h (S ++ [(x, y)]) = (versionSpace h S).filter fun w => h w x = y := by
  simp only [versionSpace, List.filter_filter, errors_concat]
  exact List.filter_congr (by grind)

theorem noiseOdds_nonneg (hη : IsNoiseRate η) : 0 ≤ noiseOdds η :=
  div_nonneg hη.1 (by grind [IsNoiseRate])

theorem noiseOdds_pos (hη : IsNoiseRate η) (hpos : 0 < η) : 0 < noiseOdds η :=
  div_pos hpos (by grind [IsNoiseRate])

theorem isNoiseRate_zero : IsNoiseRate (0 : K) := by grind [IsNoiseRate]

theorem weight_nonneg (hη : IsNoiseRate η) (w : Description N) : 0 ≤ weight h η S w :=
  pow_nonneg (noiseOdds_nonneg hη) _

theorem totalWeight_nonneg (hη : IsNoiseRate η) : 0 ≤ totalWeight h η S :=
  sum_nonneg fun w _ => weight_nonneg hη w

theorem totalWeight_pos (hη : IsNoiseRate η) (hpos : 0 < η) : 0 < totalWeight h η S :=
  Std.lt_of_lt_of_le (pow_pos (noiseOdds_pos hη hpos) _)
    (single_le_sum (f := weight h η S) (fun w _ => weight_nonneg hη w) (mem_descriptions 0))

theorem expect_posterior (f : Description N → K) :
    expect (posterior h η S) f = (∑ w ∈ descriptions N, weight h η S w * f w) / totalWeight h η S :=
  expect_proportional _ _

theorem prob_posterior (w : Description N) :
    Pr[v ← posterior h η S; v = w] = weight h η S w / totalWeight h η S := by
  rw [prob, expect_posterior,
    sum_congr (g := fun v => if v = w then weight h η S v else 0) (by grind),
    sum_single nodup_descriptions (mem_descriptions w)]

theorem isProbability_posterior (hη : IsNoiseRate η) (hZ : 0 < totalWeight h η S) :
    (posterior h η S).IsProbability :=
  isProbability_proportional (fun w _ => weight_nonneg hη w) hZ

theorem posteriorMean_range (hη : IsNoiseRate η) (x : X) :
    0 ≤ posteriorMean h η S x ∧ posteriorMean h η S x ≤ 1 := by
  by_cases hZ : 0 < totalWeight h η S
  · have hposterior := isProbability_posterior hη hZ
    exact ⟨hposterior.prob_nonneg _, hposterior.prob_le_one _⟩
  · have := totalWeight_nonneg (h := h) (S := S) hη
    rw [posteriorMean, prob, expect_posterior, show totalWeight h η S = 0 by grind]
    grind

theorem predictive_range (hη : IsNoiseRate η) (x : X) :
    η ≤ predictive h η S x ∧ predictive h η S x ≤ 1 - η := by
  have hmargin : 0 ≤ 1 - 2 * η := by grind [IsNoiseRate]
  have ⟨h0, h1⟩ := posteriorMean_range (h := h) (S := S) hη x
  have := mul_nonneg hmargin h0
  have := mul_le_mul_left hmargin h1
  rw [predictive]; grind

/-- Noise below one half does not move a probability across one half. -/
theorem half_le_noisy_iff (hη : IsNoiseRate η) (p : K) :
    1 / 2 ≤ η + (1 - 2 * η) * p ↔ 1 / 2 ≤ p := by
  have hmargin : 0 < 1 - 2 * η := by grind [IsNoiseRate]
  have up := mul_le_mul_left (a := 1 / 2) (b := p) (Std.le_of_lt hmargin)
  have down := le_of_mul_le_mul_left (a := 1 / 2) (b := p) hmargin
  generalize (1 - 2 * η) * p = scaled at *
  rw [show (1 - 2 * η) * (1 / 2) = 1 / 2 - η by grind] at up down
  grind

theorem bayes_eq_true_iff (hη : IsNoiseRate η) (x : X) :
    bayes h η S x = true ↔ 1 / 2 ≤ predictive h η S x := by
  rw [bayes, decide_eq_true_iff, predictive, half_le_noisy_iff hη]

theorem gibbsLearner_eq (x : X) : gibbsLearner h η S x = posteriorMean h η S x := by
  simp only [gibbsLearner, gibbs, posteriorMean, prob, expect_bind, expect_pure]

theorem isLearner_bayes : IsLearner (bayesLearner h η) := by grind [IsLearner, bayesLearner]

theorem isLearner_gibbs (hη : IsNoiseRate η) : IsLearner (gibbsLearner h η) := fun _ x => by
  rw [gibbsLearner_eq]; exact posteriorMean_range hη x

/-! ## Without noise -/

theorem weight_noiseless (w : Description N) :
    weight h (0 : K) S w = if errors h S w = 0 then 1 else 0 := by
  rw [weight, show noiseOdds (0 : K) = 0 by grind [noiseOdds]]
  cases errors h S w <;> simp [pow_zero, pow_succ,
    mul_zero]

theorem totalWeight_noiseless : totalWeight h (0 : K) S = (versionSpace h S).length := by
  simp only [totalWeight, weight_noiseless, sum_indicator, versionSpace,
    List.countP_eq_length_filter]

theorem expect_posterior_noiseless (f : Description N → K) :
    expect (posterior h (0 : K) S) f = expect (uniform (versionSpace h S)) f := by
  rw [expect_posterior, expect_uniform, totalWeight_noiseless, versionSpace, sum_filter]
  exact congrArg (· / _) (sum_congr fun w _ => by rw [weight_noiseless]; grind)

theorem posteriorMean_noiseless (x : X) :
    posteriorMean h (0 : K) S x =
      ((versionSpace h (S ++ [(x, true)])).length : K) / (versionSpace h S).length := by
  rw [posteriorMean, prob, expect_posterior_noiseless, expect_uniform, sum_indicator,
    versionSpace_concat, List.countP_eq_length_filter]

end Bayesicl
