import Bayesicl.Claims.AnyPrior
import Bayesicl.Sharper.Gibbs

/-!
# `beyond/prior`: any prior

The bounds of `beyond/bayes` and `beyond/gibbs` were proved for any prior. What is left is that the
prior's own Bayes rule is optimal. The main result is `any_prior`.
-/

namespace Bayesicl
open Claims.AnyPrior

variable {K : Type} [OrderedField K] {N : Nat} {X : Type} {h : Class N X} {D : Dist K X} {η : K}
  {prior : Dist K (Description N)} {m t : Nat}

/-- Proof. A learner that answers 1 with probability $q$ misses the clean label with probability
$q(1-p) + (1-q)p \ge \min\{p, 1-p\}$. Take expectations and compare with `beyond/bayes/1`. -/
@[step "beyond/prior" 1]
theorem priorBayes_is_optimal : Step1 := by
  intro K _ N X h D η prior m hprior hD hη A hA
  have : priorBayesRisk h prior D η m - η ≤ risk h prior D η m A - η := by
    rw [bayes_excess_risk_eq hprior hD hη, risk_sub_noise hprior hD hη]
    exact mul_le_mul_left (by grind [IsNoiseRate])
      ((isProbability_episode hprior hD hη).expect_mono fun _ _ => min_le_miss (hA _ _))
  grind

/-- Proof. The Bayes rule that looks only at the first $t$ examples is a learner of risk $R^*_t$.
Apply step 1. -/
@[step "beyond/prior" 2]
theorem priorBayesRisk_antitone : Step2 := by
  intro K _ N X h D η prior m t hprior hD hη ht
  refine Std.le_trans (priorBayes_is_optimal hprior hD hη
    (A := fun S => priorBayesLearner h prior η (S.take t))
    (by grind [IsLearner, priorBayesLearner])) (Std.le_of_eq ?_)
  rw [priorBayesRisk, risk_eq_expect_missProb, risk_eq_expect_missProb, ← expect_truncate hD hη ht]
  rfl

/-- Proof. Optimality is step 1. The risks do not increase by step 2 and `beyond/gibbs/5`. Their
sums are bounded by `beyond/bayes/5` and `beyond/gibbs/6`, and the last term of each is its
smallest. -/
@[step "beyond/prior"]
theorem any_prior : Result := by
  intro K _ N X h D η prior _ _ hprior hD hη m
  have hR t := priorBayesRisk_antitone (h := h) (m := m) (t := t) hprior hD hη
  have hG t := priorGibbsRisk_antitone (h := h) (m := m) (t := t) hprior hD hη
  have hsumR := bayes_excess_risks_sum_to_at_most_bound (h := h) (m := m) hprior hD hη
  have hsumG := gibbs_excess_risks_sum_to_at_most_bound (h := h) (m := m) hprior hD hη
  exact ⟨fun _ => priorBayes_is_optimal hprior hD hη, ⟨hR, hsumR, last_excess_le_mean hR hsumR⟩,
    hG, hsumG, last_excess_le_mean hG hsumG⟩

end Bayesicl
