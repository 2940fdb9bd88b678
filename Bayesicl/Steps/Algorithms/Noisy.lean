import Bayesicl.Claims.Steps.Algorithms
import Bayesicl.Steps.Algorithms.Exponent
import Bayesicl.Steps.Algorithms.Noiseless
import Bayesicl.Steps.Algorithms.Programs.Coin

/-!
# `thm:bayesalg`, steps 3 and 4: the running times with noise, and the theorem

They assume `fact:profile` and `fact:expmech`. The noise rate is $\eta = a/b$.
-/

namespace Bayesicl
open Claims.Algorithms Programs Program

variable {K : Type} [OrderedField K] {profiler : Program .context (.list .nat)}
  {mechanism : Program (.context ⨯ .nat) .nat} {T T' : Time} {a b : Nat}

private theorem fits_noisyQuestion (c : LocalContext) (x : c.X) (hab : 2 * a < b) :
    Cost.Fits (c.scale b.log2) .noisyQuestion (c.ask x, a, b)
      ((Cost.contextShape, Cost.ruleShape), Cost.pairShape) :=
  ((c.fits _).pair (c.fits_rule _ x)).pair (c.fits_noise (by omega))

theorem totalWeight_pos_of_fraction {N : Nat} {X : Type} {h : Class N X} {S : Context X}
    (ha : 0 < a) (hab : 2 * a < b) : 0 < totalWeight h ((a : K) / b) S :=
  totalWeight_pos (isNoiseRate_div hab)
    (div_pos (natCast_pos.mpr ha) (natCast_pos.mpr (by omega)))

/-- Step 3.4 for a profile of any speed. -/
theorem IsProfiler.predicts (hprofiler : IsProfiler profiler T) (c : LocalContext) (x : c.X)
    (ha : 0 < a) (hab : 2 * a < b) :
    (noisyMean profiler).ComputesFraction (c.ask x, a, b) (posteriorMean c.h ((a : K) / b) c.S x)
        (noisyTime T b c.κ c.N c.m) ∧
      (bayesFrom (noisyMean profiler)).Computes (c.ask x, a, b) (bayes c.h ((a : K) / b) c.S x)
        (noisyTime T b c.κ c.N c.m) := by
  have hpos := scaledSum_profile_pos (h := c.h) (S := c.S) ha hab
  have ratio := posteriorMean_eq_scaledSum_div (K := K) (h := c.h) (S := c.S) ha hab x
  obtain ⟨mean, fits⟩ := noisyMean_cost.holds c x hprofiler (show a ≤ b by omega)
  have answer := computes_bayesFrom (fits_noisyQuestion c x hab).size_le mean fits
  rw [bayes_eq_of_quotient hpos ratio]
  exact ⟨⟨_, _, mean.mono (c.within _ (Nat.le_refl _)), hpos, ratio.symm⟩,
    answer.mono (c.within _ (by total))⟩

/-- The exact half of step 3.5, for a profile and a sampler of any speed. -/
theorem IsLevelSampler.predicts (hmechanism : IsLevelSampler K mechanism T')
    (hprofiler : IsProfiler profiler T) (c : LocalContext) (x : c.X) (ha : 0 < a)
    (hab : 2 * a < b) :
    (noisyGibbs (drawPosterior profiler mechanism)).Samples (c.ask x, a, b)
      (gibbs c.h ((a : K) / b) c.S x) (noisyGibbsTime T T' b c.κ c.N c.m) := by
  have fits := fits_noisyQuestion c x hab
  exact Samples.mono (samples_label c b.log2 x (.var (c.fits_rule b.log2 x).size_le)
    (Computes.callSampler (.pair (.var (c.fits b.log2).size_le) (.var fits.2.size_le))
      (drawPosterior_cost.holds c hprofiler hmechanism ha hab))) (c.within _ (by total))

/-- The half of step 3.5 with fair bits, for a profile of any speed. -/
theorem IsProfiler.tosses (hprofiler : IsProfiler profiler T) (c : LocalContext) (x : c.X)
    (ha : 0 < a) (hab : 2 * a < b) (k : Nat) (ν : K) (hν : 1 / 2 ^ k ≤ ν) :
    (fairBitGibbs (noisyMean profiler)).SamplesWithin ((c.ask x, a, b), List.replicate k true)
      (gibbs c.h ((a : K) / b) c.S x) ν k (fairBitTime T k b c.κ c.N c.m) := by
  have hη := isNoiseRate_div (K := K) hab
  exact samplesWithin_fairBitGibbs (t := noisyTime T b c.κ c.N c.m)
    (c.within _ (Nat.le_trans (fits_noisyQuestion c x hab).size_le (Nat.le_add_left ..)))
    (hprofiler.predicts c x ha hab).1 (posteriorMean_range hη x).2
    (bernoulli_posteriorMean_is_gibbs hη (totalWeight_pos_of_fraction ha hab) x) hν

/-- The four programs share the sum of their times. -/
theorem noisyPredictorsIn {mean predict draw toss}
    (predicts : ∀ (c : LocalContext) x (a b : Nat), 0 < a → 2 * a < b →
      ComputesFraction (α := .noisyQuestion) mean (c.ask x, a, b)
          (posteriorMean c.h ((a : K) / b) c.S x) (noisyTime T b c.κ c.N c.m) ∧
        Computes (α := .noisyQuestion) (β := .bool) predict (c.ask x, a, b)
          (bayes c.h ((a : K) / b) c.S x) (noisyTime T b c.κ c.N c.m))
    (draws : ∀ (c : LocalContext) x (a b : Nat), 0 < a → 2 * a < b →
      Samples (α := .noisyQuestion) (β := .bool) draw (c.ask x, a, b)
          (gibbs c.h ((a : K) / b) c.S x) (noisyGibbsTime T T' b c.κ c.N c.m) ∧
        ∀ (k : Nat) (ν : K), 1 / 2 ^ k ≤ ν →
          SamplesWithin (α := .noisyQuestion ⨯ .list .bool) toss
            ((c.ask x, a, b), List.replicate k true) (gibbs c.h ((a : K) / b) c.S x) ν k
            (fairBitTime T k b c.κ c.N c.m)) :
    NoisyPredictorsIn K fun b κ N m => fairBitTime T 0 b κ N m + noisyGibbsTime T T' b κ N m := by
  refine ⟨mean, predict, draw, toss, fun c x a b ha hab => ?_⟩
  obtain ⟨⟨top, bottom, mean, ratio⟩, answer⟩ := predicts c x a b ha hab
  obtain ⟨exact, near⟩ := draws c x a b ha hab
  simp only [fairBitTime] at near ⊢
  exact ⟨⟨top, bottom, mean.mono (by omega), ratio⟩, answer.mono (by omega), exact.mono (by omega),
    fun k ν hν => (near k ν hν).mono (Nat.mul_le_mul_left _ (by omega))⟩

variable [Logarithm K] [Complete K]

/-- Proof. $S^+$ has $m + 1$ examples. Recover the $a_j$ from the two profiles by step 3.2, and
clear the denominators in step 3.3. That leaves two integers of $O(N + m \log b)$ bits. The factor
$2^\kappa$, for reading the tables, is absorbed since $\kappa^2 \le s$. -/
@[step "thm:bayesalg" 3 4]
theorem two_profiles_give_bayes : Step3_4 := by
  refine ⟨fun κ S x => ⟨by rw [withPositive, List.length_append]; rfl, factParameter_le⟩, ?_⟩
  intro K _ profiler T _ _ profile
  exact ⟨(profile.2.predictors profile.2).1, fun c x _ _ => profile.1.predicts c x⟩

/-- For $0 < \mu < 1$, $\lambda = \ln(1/\mu)$ is positive and $e^{-\lambda n} = \mu^n$. -/
private theorem exponential_weights {μ : K} (hpos : 0 < μ) (hsmall : μ < 1) :
    0 < ln (1 / μ) ∧ ∀ n : Nat, exp2 (-ln (1 / μ) * n / ln 2) = μ ^ n := by
  have hnegative : ln μ < 0 := ln_one (K := K) ▸ ln_lt_ln hpos hsmall
  rw [ln_div (by grind) hpos, ln_one]
  refine ⟨by grind, fun n => ?_⟩
  calc exp2 (-(0 - ln μ) * n / ln 2)
    _ = exp2 (log2 (μ ^ n)) := by rw [log2, ln_pow hpos]; congr 2; grind
    _ = μ ^ n := exp2_log2 (pow_pos hpos n)

/-- Proof. $0 < \eta < 1/2$ gives $0 < \mu < 1$. The first program draws a number of errors $j$ with
the integer weight $c_j a^j (b-a)^{m-j}$, and then a uniform description $w$ with $j$ errors. That
is a draw from $\pi_S$, and the program answers $h_w(x)$. The Gibbs answer is a coin of bias
$p_S(x)$, so the second program compares its bits with the fraction of step 3.4. -/
@[step "thm:bayesalg" 3 5]
theorem level_then_member_gives_gibbs : Step3_5 := by
  constructor
  · intro K _ _ _ N X h η S hη hnoisy
    have hclean : 0 < 1 - η := by grind [IsNoiseRate]
    have ⟨hpositive, hweights⟩ := exponential_weights (μ := noiseOdds η) (div_pos hnoisy hclean)
      ((div_lt_iff hclean).mpr (by grind [IsNoiseRate]))
    exact ⟨hpositive, fun _ => hweights _, congrArg _ (funext fun _ => hweights _)⟩
  · intro K _ profiler mechanism T T' _ _ profile expmech
    exact ⟨(profile.2.predictors expmech.2).2,
      ((two_profiles_give_bayes.2 profile).1.const_mul _).const_mul _, fun c x _ _ ha hab =>
        ⟨expmech.1.predicts profile.1 c x ha hab, profile.1.tosses c x ha hab⟩⟩

/-- Proof. Add up the times. -/
@[step "thm:bayesalg" 3 7]
theorem noisy_steps_combine : Step3_7 := by
  intro K _ profiler mechanism T T' _ _ profile expmech
  obtain ⟨gibbsForm, tossForm, draws⟩ := level_then_member_gives_gibbs.2 profile expmech
  exact ⟨⟨_, tossForm.add gibbsForm, noisyPredictorsIn (two_profiles_give_bayes.2 profile).2 draws⟩,
    fun _ _ => noisy_exponent_is_sublinear⟩

/-- Proof. This is what steps 3.1 to 3.7 show. -/
@[step "thm:bayesalg" 3]
theorem noisy_part_holds : Step3 := by
  intro K _ profiler mechanism T T' _ _ profile expmech
  exact noisy_steps_combine profile expmech

/-- Proof. Steps 2 and 3. -/
@[step "thm:bayesalg" 4]
theorem both_parts_hold : Step4 := by
  intro K _ profiler mechanism T T' _ _ counter sampler T₀ vs profile expmech
  exact ⟨noiseless_part_holds vs, noisy_part_holds profile expmech⟩

end Bayesicl
