import Bayesicl.Claims.DependentInputs
import Bayesicl.Sharper.Gibbs

/-!
# `beyond/dependent-inputs`: inputs that depend on the task

The steps of `beyond/bayes` and `beyond/gibbs` are proved in this generality. What is left is to
state Bayes's theorem, on which they rest, and that the Bayes rule is optimal. The main result is
`dependent_inputs`.
-/

namespace Bayesicl
open Claims.DependentInputs

/-- Proof. Given the task, the examples are independent. So the probability of $w$, $S$ and $x$
together is $\rho(w)$ times the evidence. Divide by its sum over $w$, and average the noisy label of
$x$ over the result. -/
@[step "beyond/dependent-inputs" 1]
theorem dependentPosterior_is_conditional_law : Step1 := by
  intro K _ N X _ h prior D η m S x hprior hD hη law hseen
  have hposterior := isProbability_dependentPosterior hprior hD hη (evidence_pos_of_seen hseen).2
  refine ⟨isProbability_dependentEpisode hprior hD hη, hposterior, fun w => ?_, ?_⟩
  · rw [prob, Dependent.expect_given_seen hseen]
    exact expect_congr fun v => by rw [expect_bernoulli]; grind
  · rw [prob, Dependent.expect_given_seen hseen, dependentPredictive, dependentMean,
      ← expect_labelProb_true hposterior]
    exact expect_congr fun v => by rw [expect_bernoulli]; grind

/-- Proof. A learner that answers 1 with probability $q$ misses the clean label with probability
$q(1-p) + (1-q)p \ge \min\{p, 1-p\}$. Take expectations and compare with `beyond/bayes/1`. -/
@[step "beyond/dependent-inputs" 2]
theorem dependentBayes_is_optimal : Step2 := by
  intro K _ N X _ h prior D η m hprior hD hη
  refine ⟨isLearner_dependentBayes, ?_, fun A hA => ?_⟩
  · rw [dependentGibbsLearner_eq]
    exact dependentMean_range hprior hD hη
  have : dependentBayesRisk h prior D η m - η ≤ dependentRisk h prior D η m A - η := by
    rw [bayes_excess_risk_eq hprior hD hη, risk_sub_noise hprior hD hη]
    exact mul_le_mul_left (by grind [IsNoiseRate])
      ((isProbability_dependentEpisode hprior hD hη).expect_mono fun _ _ => min_le_miss (hA _ _))
  grind

/-- Proof. The Bayes rule that looks only at the first $t$ examples is a learner of risk $R^*_t$.
Apply step 2. -/
@[step "beyond/dependent-inputs" 3]
theorem dependentBayesRisk_antitone : Step3 := by
  intro K _ N X _ h prior D η t m hprior hD hη ht
  refine Std.le_trans ((dependentBayes_is_optimal hprior hD hη).2.2
    (fun S => dependentBayesLearner h prior D η (S.take t)) fun _ => isLearner_dependentBayes _)
    (Std.le_of_eq ?_)
  rw [dependentBayesRisk, dependentRisk_eq_expect_missProb, dependentRisk_eq_expect_missProb,
    ← Dependent.expect_truncate hD hη ht]
  rfl

/-- Proof. Optimality is step 2. The risks do not increase by step 3 and `beyond/gibbs/5`. Their
sums are bounded by `beyond/bayes/4` and `beyond/gibbs/6`, and the last term of each is its
smallest. -/
@[step "beyond/dependent-inputs"]
theorem dependent_inputs : Result := by
  intro K _ _ _ N X _ h prior D η hprior hD hη m
  have hR t := dependentBayesRisk_antitone (h := h) (t := t) (m := m) hprior hD hη
  have hG t := dependentGibbsRisk_antitone (h := h) (t := t) (m := m) hprior hD hη
  have hsumR := bayes_excess_risks_sum_to_at_most_bound (h := h) (m := m) hprior hD hη
  have hsumG := gibbs_excess_risks_sum_to_at_most_bound (h := h) (m := m) hprior hD hη
  exact ⟨(dependentBayes_is_optimal hprior hD hη).2.2, ⟨hR, hsumR, last_excess_le_mean hR hsumR⟩,
    hG, hsumG, last_excess_le_mean hG hsumG⟩

end Bayesicl
