import Bayesicl.Spec.Complete
import Bayesicl.Spec.DependentInputs

/-! # `beyond/prior`: any prior -/

namespace Bayesicl.Claims.AnyPrior

/-- Given a possible context and query, the task has the law of the posterior for its prior. -/
def PriorPosteriorIsConditionalLaw : Prop :=
  ∀ {K} [OrderedField K] {N X} (h : Class N X) {D : Dist K X} {η : K} [DecidableEq X]
      {prior : Dist K (Description N)},
    prior.IsProbability → IsNoiseRate η → ∀ {m : Nat} {S : Context X} {x : X},
    0 < Pr[e ← episode h prior D η m; (e.context, e.query) = (S, x)] → ∀ (w : Description N),
    Pr[e ← (episode h prior D η m).given fun e => (e.context, e.query) = (S, x); e.task = w] =
      Pr[v ← priorPosterior h prior η S; v = w]

/-- When the task is drawn from any prior $\rho$, no learner has a smaller risk than the Bayes rule
for $\rho$. -/
def PriorBayesIsOptimal : Prop :=
  ∀ {K} [OrderedField K] {N X} (h : Class N X) {D : Dist K X} {η : K}
      {prior : Dist K (Description N)},
    prior.IsProbability → D.IsProbability → IsNoiseRate η → ∀ (m : Nat) (A : Learner K X),
    IsLearner A →
    priorBayesRisk h prior D η m ≤ risk h prior D η m A

/-- For any prior $\rho$, the risk of its Bayes rule does not increase, and its entropy takes the
place of $N$ in the bound: $\sum_{t=0}^m (R^*_t - \eta) \le \frac{(1-2\eta)H(\rho)}{2(1-H(\eta))}$,
and $R^*_m - \eta$ is at most that over $m+1$. -/
def PriorBayesRiskBound : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] {N X} (h : Class N X) {D : Dist K X} {η : K}
      {prior : Dist K (Description N)},
    prior.IsProbability → D.IsProbability → IsNoiseRate η → ∀ (m : Nat),
    let R := priorBayesRisk h prior D η
    let bound := (1 - 2 * η) * entropy prior / (2 * (1 - binaryEntropy η))
    (∀ t ≤ m, R m ≤ R t) ∧ ∑ t ∈ List.range (m + 1), (R t - η) ≤ bound ∧
    R m - η ≤ bound / (m + 1)

/-- For any prior $\rho$, the risk of its Gibbs predictor does not increase, and obeys the same
bounds: $\sum_{t=0}^m (G_t - \eta) \le \frac{(1-2\eta)H(\rho)}{2(1-H(\eta))}$, and $G_m - \eta$ is
at most that over $m+1$. -/
def PriorGibbsRiskBound : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] {N X} (h : Class N X) {D : Dist K X} {η : K}
      {prior : Dist K (Description N)},
    prior.IsProbability → D.IsProbability → IsNoiseRate η → ∀ (m : Nat),
    let G := priorGibbsRisk h prior D η
    let bound := (1 - 2 * η) * entropy prior / (2 * (1 - binaryEntropy η))
    (∀ t ≤ m, G m ≤ G t) ∧ ∑ t ∈ List.range (m + 1), (G t - η) ≤ bound ∧
    G m - η ≤ bound / (m + 1)

/-! ## The steps of the proof -/

/-- Where every task has the same law $D_w = D$, the risks of `beyond/dependent-inputs` are those
for the prior alone: of any learner, of Bayes and of Gibbs. -/
def Step1 : Prop :=
  ∀ {K} [OrderedField K] {N X} [DecidableEq X] {h : Class N X} {prior : Dist K (Description N)}
      {D : Dist K X} {η : K},
    prior.IsProbability → D.IsProbability → IsNoiseRate η → ∀ m : Nat,
    (∀ A, dependentRisk h prior (fun _ => D) η m A = risk h prior D η m A) ∧
    dependentBayesRisk h prior (fun _ => D) η m = priorBayesRisk h prior D η m ∧
    dependentGibbsRisk h prior (fun _ => D) η m = priorGibbsRisk h prior D η m

/-- For any prior $\rho$ on the descriptions, the Bayes rule for $\rho$ is optimal. Its risk and
that of Gibbs for $\rho$ do not increase, and both obey the bounds of `beyond/bayes` with the
entropy $H(\rho)$ in place of $N$. -/
def Result : Prop := PriorBayesIsOptimal ∧ PriorBayesRiskBound ∧ PriorGibbsRiskBound

end Bayesicl.Claims.AnyPrior
