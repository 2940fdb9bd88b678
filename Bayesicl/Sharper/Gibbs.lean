import Bayesicl.Claims.SharperGibbs
import Bayesicl.Sharper.Bayes
import Bayesicl.Sharper.Parabola

/-!
# `beyond/gibbs`: Gibbs obeys the same bound

The Gibbs predictor errs with probability $2p(1-p)$ where Bayes errs with $\min\{p, 1-p\}$, and the
gain in entropy pays for that too (steps 1 to 3, in `Parabola.lean`). Steps 4 to 6 hold for any
prior, with inputs that may depend on the task. The main result is `sharper_gibbs_bound`.
-/

namespace Bayesicl
open Claims.SharperGibbs

/-- Proof. Given $S$ and $x$, Gibbs's answer and the clean label are independent coins of bias $p$.
The noise turns a chance $r$ that they differ into $\eta + (1-2\eta) r$. -/
@[step "beyond/gibbs" 4]
theorem gibbs_excess_risk_eq : Step4 := by
  intro K _ N X _ h prior D η t hprior hD hη
  rw [dependentGibbsRisk, risk_sub_noise hprior hD hη, dependentGibbsLearner_eq]
  exact congrArg _ (expect_congr (by grind))

/-- Proof. $p(1-p)$ is the least mean squared error with which a coin of bias $p$ can be estimated.
The posterior mean after $t$ examples is one estimate of the clean label that is still available
after $m$, so $\mathbb{E}[p(1-p)]$ cannot rise. Apply step 4. -/
@[step "beyond/gibbs" 5]
theorem dependentGibbsRisk_antitone : Step5 := by
  intro K _ N X _ h prior D η t m hprior hD hη ht
  have hsquared := expect_concave_antitone (h := h) hprior hD hη (fun p => 2 * p * (1 - p))
    (fun q label => if label then 2 * (1 - q) ^ 2 else 2 * q ^ 2)
    (fun q => by rw [expect_bernoulli]; grind)
    (fun p q => by have := mul_self_nonneg (p - q); rw [expect_bernoulli]; grind) ht
  have := mul_le_mul_left (c := 1 - 2 * η) (by grind [IsNoiseRate]) hsquared
  rw [← gibbs_excess_risk_eq hprior hD hη, ← gibbs_excess_risk_eq hprior hD hη] at this
  clear hsquared
  grind

/-- Proof. By steps 4 and 3, $G_t - \eta$ obeys the bound that `beyond/bayes/3` has for
$R^*_t - \eta$. Add these up with `beyond/log-loss/6`. -/
@[step "beyond/gibbs" 6]
theorem gibbs_excess_risks_sum_to_at_most_bound : Step6 := by
  intro K _ _ _ N X _ h prior D η m hprior hD hη
  simp only [gibbs_excess_risk_eq hprior hD hη]
  exact sum_le_sharperBound (h := h) hprior hD hη fun _ =>
    le_sharperBound_of_gain hprior hD hη (fun p => 2 * p * (1 - p)) fun _ hp =>
      Std.le_trans (Std.le_of_eq (by grind)) (parabola_le_entropy_gain hη hp)

/-- Proof. These are steps 5 and 6 for the uniform prior, by `beyond/bayes/5`. The last term of the
sum is its smallest, and $H(0) = 0$. -/
@[step "beyond/gibbs"]
theorem sharper_gibbs_bound : Result := by
  intro K _ N X h D η _ _ hD hη m
  have : DecidableEq X := Classical.typeDecidableEq X
  have hprior := isProbability_uniformPrior (K := K) (N := N)
  have bounds (η : K) (hη : IsNoiseRate η) : (∀ t ≤ m, gibbsRisk h D η m ≤ gibbsRisk h D η t) ∧
      ∑ t ∈ List.range (m + 1), (gibbsRisk h D η t - η) ≤ sharperBound (N : K) η := by
    have ⟨hentropy, _, hrisk, _⟩ := uniformPrior_is_the_appendix (h := h) hD hη
    simp only [← hentropy, ← hrisk]
    exact ⟨fun _ => dependentGibbsRisk_antitone hprior (fun _ => hD) hη,
      gibbs_excess_risks_sum_to_at_most_bound hprior (fun _ => hD) hη⟩
  have ⟨hantitone, hsum⟩ := bounds η hη
  refine ⟨hantitone, hsum, last_excess_le_mean hantitone hsum, ?_⟩
  calc gibbsRisk h D 0 m
    _ = gibbsRisk h D 0 m - 0 := by grind only
    _ ≤ sharperBound (N : K) 0 / (m + 1) := (bounds 0 isNoiseRate_zero).elim last_excess_le_mean
    _ = N / (2 * (m + 1)) := by
      rw [sharperBound, binaryEntropy_zero]; clear hsum hantitone bounds; grind

end Bayesicl
