import Bayesicl.Sharper.Gibbs

/-!
# `beyond/prior`: any prior

The bounds of `beyond/bayes` and `beyond/gibbs` were proved for any prior. What is left is that the
prior's own Bayes rule is optimal. The main result is `any_prior`.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {N : Nat} {X : Type} {h : Class N X} {D : Dist K X} {η : K}
  {prior : Dist K (Description N)} {m t : Nat}

/-- For any prior, no learner has a smaller risk than the Bayes rule for that prior.

Proof. A learner that answers 1 with probability $q$ misses the clean label with probability
$q(1-p) + (1-q)p \ge \min\{p, 1-p\}$. Take expectations and compare with `beyond/bayes/1`. -/
@[step "beyond/prior" 1]
theorem priorBayes_is_optimal (hprior : prior.IsProbability) (hD : D.IsProbability)
    (hη : IsNoiseRate η) {A : Learner K X} (hA : IsLearner A) :
    priorBayesRisk h prior D η m ≤ risk h prior D η m A := by
  have : priorBayesRisk h prior D η m - η ≤ risk h prior D η m A - η := by
    rw [bayes_excess_risk_eq hprior hD hη, risk_sub_noise hprior hD hη]
    exact mul_le_mul_left (by grind [IsNoiseRate])
      ((isProbability_episode hprior hD hη).expect_mono fun _ _ => min_le_miss (hA _ _))
  grind

/-- For any prior, the Bayes risk does not increase: $R^*_m \le R^*_t$ for $t \le m$.

Proof. The Bayes rule that looks only at the first $t$ examples is a learner of risk $R^*_t$. Apply
step 1. -/
@[step "beyond/prior" 2]
theorem priorBayesRisk_antitone (hprior : prior.IsProbability) (hD : D.IsProbability)
    (hη : IsNoiseRate η) (ht : t ≤ m) :
    priorBayesRisk h prior D η m ≤ priorBayesRisk h prior D η t := by
  refine Std.le_trans (priorBayes_is_optimal hprior hD hη
    (A := fun S => priorBayesLearner h prior η (S.take t))
    (by grind [IsLearner, priorBayesLearner])) (Std.le_of_eq ?_)
  rw [priorBayesRisk, risk_eq_expect_missProb, risk_eq_expect_missProb, ← expect_truncate hD hη ht]
  rfl

/-- For any prior $\rho$ on the descriptions, the Bayes rule for $\rho$ is optimal. Its risk and
that of Gibbs for $\rho$ do not increase, and both obey the bounds of `beyond/bayes` with the
entropy $H(\rho)$ in place of $N$.

Proof. Optimality is step 1. The risks do not increase by step 2 and `beyond/gibbs/5`. Their sums
are bounded by `beyond/bayes/5` and `beyond/gibbs/6`, and the last term of each is its smallest. -/
@[step "beyond/prior"]
theorem any_prior [Logarithm K] [Complete K] (hprior : prior.IsProbability) (hD : D.IsProbability)
    (hη : IsNoiseRate η) (m : Nat) :
    let R := priorBayesRisk h prior D η
    let G := priorGibbsRisk h prior D η
    let bound := sharperBound (entropy prior) η
    (∀ A, IsLearner A → R m ≤ risk h prior D η m A) ∧
    ((∀ t ≤ m, R m ≤ R t) ∧ ∑ t ∈ List.range (m + 1), (R t - η) ≤ bound ∧
      R m - η ≤ bound / (m + 1)) ∧
    (∀ t ≤ m, G m ≤ G t) ∧ ∑ t ∈ List.range (m + 1), (G t - η) ≤ bound ∧
      G m - η ≤ bound / (m + 1) :=
  have hR _ := priorBayesRisk_antitone hprior hD hη
  have hG _ := priorGibbsRisk_antitone hprior hD hη
  have hsumR := bayes_excess_risks_sum_to_at_most_bound hprior hD hη
  have hsumG := gibbs_excess_risks_sum_to_at_most_bound hprior hD hη
  ⟨fun _ => priorBayes_is_optimal hprior hD hη, ⟨hR, hsumR, last_excess_le_mean hR hsumR⟩,
    hG, hsumG, last_excess_le_mean hG hsumG⟩

end Bayesicl
