import Bayesicl.Claims.Steps.Algorithms
import Bayesicl.Lemmas.Programs.Times
import Bayesicl.Spec.Programs.Parts
import Bayesicl.Spec.Programs.Times
import Bayesicl.Steps.Algorithms.Programs.Predictors

/-!
# `thm:bayesalg`, step 2: the running times without noise

All but step 2.4 assume `fact:vs`.
-/

namespace Bayesicl
open Claims.Algorithms Programs Program

variable {K : Type} [OrderedField K] [Logarithm K] [Complete K]
  {counter sampler : Program .context .nat} {T : Time}

omit [Logarithm K] [Complete K] in
/-- Step 2.2 for a counter of any speed. -/
theorem IsVersionCounter.predicts (hcounter : IsVersionCounter counter T) (c : LocalContext)
    (x : c.X) (hZ : 0 < totalWeight c.h (0 : K) c.S) :
    (countBoth counter).ComputesFraction (c.ask x) (posteriorMean c.h (0 : K) c.S x)
        (noiselessTime T c.κ c.N c.m) ∧
      (bayesFrom (countBoth counter)).Computes (c.ask x) (bayes c.h (0 : K) c.S x)
        (noiselessTime T c.κ c.N c.m) := by
  obtain ⟨hpos, ratio⟩ := posteriorMean_is_ratio_of_versionSpaces c.h c.S x hZ
  have counts := countBoth_cost.holds c 0 x (hcounter _) (hcounter c)
  have fits S := c.fits_count 0 (length_versionSpace_le (S := S) c.h)
  rw [c.m_withPositive] at counts
  have answer := computes_bayesFrom ((c.fits 0).pair (c.fits_rule 0 x)).size_le counts
    ((fits _).pair (fits _))
  rw [bayes_eq_of_quotient hpos ratio]
  exact ⟨⟨_, _, counts.mono (c.within 0 (Nat.le_refl _)), hpos, ratio.symm⟩,
    answer.mono (c.within 0 (by dsimp only; total))⟩

omit [Logarithm K] [Complete K] in
/-- Step 2.3 for a sampler of any speed. -/
theorem IsVersionSampler.predicts (hsampler : IsVersionSampler K sampler T) (c : LocalContext)
    (x : c.X) (hZ : 0 < totalWeight c.h (0 : K) c.S) :
    (noiselessGibbs sampler).Samples (c.ask x) (gibbs c.h (0 : K) c.S x)
      (noiselessGibbsTime T c.κ c.N c.m) := by
  have hpos := natCast_pos.mp (totalWeight_noiseless (K := K) (h := c.h) (S := c.S) ▸ hZ)
  have draw := (hsampler c (List.length_pos_iff.mp hpos)).congr
    (d' := do pure (← posterior c.h (0 : K) c.S).toNat) (fun f => by
      simp only [expect_uniform_map, expect_bind, expect_pure, uniform_versionSpace_is_posterior _])
    (Nat.le_refl _)
  exact Samples.mono (samples_label c 0 x (.var (c.fits_rule 0 x).size_le)
    (Computes.callSampler (.var (c.fits 0).size_le) draw)) (c.within 0 (by total))

/-- Proof. Count the version spaces of $S^+$ and $S$. Neither count exceeds $2^N$, so comparing
their quotient with $1/2$ is cheap. -/
@[step "thm:bayesalg" 2 2]
theorem two_counts_give_bayes : Step2_2 := by
  intro K _ _ _ counter sampler T vs
  exact ⟨vs.2.2.predictors.1, vs.1.predicts⟩

/-- Proof. A uniform member $w$ of the version space is a draw from $\pi_S$. Look up $h_w(x)$ in the
table of $x$. -/
@[step "thm:bayesalg" 2 3]
theorem one_sample_gives_gibbs : Step2_3 := by
  intro K _ _ _ counter sampler T vs
  exact ⟨vs.2.2.predictors.2, vs.2.1.predicts⟩

/-- Proof. Each of $\kappa^2 g(N)$, $\kappa$ and $\log N$ falls below any fixed fraction of $N$. -/
@[step "thm:bayesalg" 2 4]
theorem slow_locality_gives_subexponential_time : Step2_4 := by
  intro K _ _ _ T hT
  exact hT.isSubexponential

/-- Proof. The time of step 2.2 is above that of step 2.3. -/
@[step "thm:bayesalg" 2 5]
theorem noiseless_steps_combine : Step2_5 := by
  intro K _ _ _ counter sampler T vs
  obtain ⟨form, predicts⟩ := two_counts_give_bayes vs
  refine ⟨_, _, _, _, form, slow_locality_gives_subexponential_time form, fun c x hZ =>
    ⟨(predicts c x hZ).1, (predicts c x hZ).2, ((one_sample_gives_gibbs vs).2 c x hZ).mono ?_⟩⟩
  simp only [noiselessGibbsTime, noiselessTime, Nat.mul_assoc]; omega

/-- Proof. This is what steps 2.1 to 2.5 show. -/
@[step "thm:bayesalg" 2]
theorem noiseless_part_holds : Step2 := by
  intro K _ _ _ counter sampler T vs
  exact noiseless_steps_combine vs

end Bayesicl
