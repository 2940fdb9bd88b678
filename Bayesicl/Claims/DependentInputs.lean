import Bayesicl.Spec.Complete
import Bayesicl.Spec.DependentInputs
import Bayesicl.Spec.SharperBound

/-!
# `beyond/dependent-inputs`: inputs that depend on the task

The task $w$ is drawn from any prior $\rho$, and each of its inputs from a finitely supported law
$D_w$. The predictors know $\rho$ and every $D_w$.
-/

namespace Bayesicl.Claims.DependentInputs

/-- Under the joint law, given a context $S$ and a query $x$ that can occur, the task has the law of
the posterior, with its factor $D_w(x)$ for the query. The target is then 1 with probability
$\hat p_S(x)$. -/
def Step1 : Prop :=
  ∀ {K} [OrderedField K] {N X} [DecidableEq X] {h : Class N X}
    {prior : Dist K (Description N)} {D : InputLaws K N X} {η : K} {m : Nat} {S : Context X}
    {x : X}, prior.IsProbability → (∀ w, (D w).IsProbability) → IsNoiseRate η →
    let law := dependentEpisode h prior D η m
    0 < Pr[e ← law; (e.context, e.query) = (S, x)] →
    let seen := law.given fun e => (e.context, e.query) = (S, x)
    let posterior := dependentPosterior h prior D η S x
    law.IsProbability ∧ posterior.IsProbability ∧
    (∀ w, Pr[e ← seen; e.task = w] = Pr[v ← posterior; v = w]) ∧
    Pr[e ← seen; e.target = true] = dependentPredictive h prior D η S x

/-- Bayes and Gibbs are learners, and no learner has a smaller risk than Bayes. -/
def Step2 : Prop :=
  ∀ {K} [OrderedField K] {N X} [DecidableEq X] {h : Class N X}
    {prior : Dist K (Description N)} {D : InputLaws K N X} {η : K} {m : Nat},
    prior.IsProbability → (∀ w, (D w).IsProbability) → IsNoiseRate η →
    IsLearner (dependentBayesLearner h prior D η) ∧ IsLearner (dependentGibbsLearner h prior D η) ∧
    ∀ A, IsLearner A → dependentBayesRisk h prior D η m ≤ dependentRisk h prior D η m A

/-- The Bayes risk does not increase: $R^*_m \le R^*_t$ for $t \le m$. -/
def Step3 : Prop :=
  ∀ {K} [OrderedField K] {N X} [DecidableEq X] {h : Class N X}
    {prior : Dist K (Description N)} {D : InputLaws K N X} {η : K} {t m : Nat},
    prior.IsProbability → (∀ w, (D w).IsProbability) → IsNoiseRate η → t ≤ m →
    dependentBayesRisk h prior D η m ≤ dependentBayesRisk h prior D η t

/-- Let the task come from any prior $\rho$, and each input from a finitely supported law that
depends on the task. The Bayes rule, which then takes the inputs and the query as evidence too, is
optimal. The Bayes and Gibbs risks do not increase. For each, the excess over $\eta$ after
$0, \dots, m$ examples adds up to at most $\frac{(1-2\eta) H(\rho)}{2(1-H(\eta))}$, and the last is
at most that over $m+1$. -/
def Result : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] {N X} [DecidableEq X]
    {h : Class N X} {prior : Dist K (Description N)} {D : InputLaws K N X} {η : K},
    prior.IsProbability → (∀ w, (D w).IsProbability) → IsNoiseRate η → ∀ m : Nat,
    let R := dependentBayesRisk h prior D η
    let G := dependentGibbsRisk h prior D η
    let bound := sharperBound (entropy prior) η
    (∀ A, IsLearner A → R m ≤ dependentRisk h prior D η m A) ∧
    ((∀ t ≤ m, R m ≤ R t) ∧ ∑ t ∈ List.range (m + 1), (R t - η) ≤ bound ∧
      R m - η ≤ bound / (m + 1)) ∧
    (∀ t ≤ m, G m ≤ G t) ∧ ∑ t ∈ List.range (m + 1), (G t - η) ≤ bound ∧
      G m - η ≤ bound / (m + 1)

end Bayesicl.Claims.DependentInputs
