import Bayesicl.Spec.Episode

/-! # `lem:bayesrule`: the Bayes rule is optimal -/

namespace Bayesicl.Claims.BayesRule

/-- No learner, with or without coins, has a smaller risk than the Bayes predictor. -/
def BayesIsOptimal : Prop :=
  ∀ {K} [OrderedField K] {N X} (h : Class N X) {D : Dist K X} {η : K},
    D.IsProbability → IsNoiseRate η → ∀ (m : Nat) (A : Learner K X), IsLearner A →
    bayesRisk h D η m ≤ risk h (uniformPrior N) D η m A

/-- The Bayes risk is $R^*_m = \mathbb{E}\min\{\hat p, 1-\hat p\}$, with
$\hat p = \hat p_S(x_{m+1})$. -/
def BayesRiskFormula : Prop :=
  ∀ {K} [OrderedField K] {N X} (h : Class N X) {D : Dist K X} {η : K},
    D.IsProbability → IsNoiseRate η → ∀ (m : Nat),
    bayesRisk h D η m = 𝔼[e ← episode h (uniformPrior N) D η m;
      min (predictive h η e.context e.query) (1 - predictive h η e.context e.query)]

end Bayesicl.Claims.BayesRule
