import Bayesicl.Spec.AnyDistribution
import Bayesicl.Spec.Complete
import Bayesicl.Spec.Online
import Bayesicl.Spec.SharperBound

/-!
# `beyond/any-distribution`: any law of the inputs

The appendix's steps take a law of finite support. Here the law is any expectation on the bounded
functions of an input, and the learner is any function of the context and the query.
-/

namespace Bayesicl.Claims.AnyDistribution

/-- Expectation under a finitely supported distribution is a law in the sense of `IsExpectation`,
and gives every learner the risk that it has in the appendix. -/
def Step1 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {D : Dist K X},
    D.IsProbability → IsExpectation (expect D) ∧
    ∀ η m A, generalRisk h (expect D) η m A = risk h (uniformPrior N) D η m A

/-- For any law of the inputs, the iterated expectation over an episode is again linear and monotone
on bounded functions, with total weight 1. -/
def Step2 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {D : Functional K X} {η : K}
    {m : Nat}, IsExpectation D → IsNoiseRate η → IsExpectation (expectEpisode h D η m)

/-- Fix a context $S$ and a query $x$, and weigh each task by the likelihood of the labels of $S$.
Then no learner has a smaller weight of missing the target than Bayes. -/
def Step3 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {η : K} {A : Learner K X},
    IsNoiseRate η → IsLearner A → ∀ S x,
    let missed (A : Learner K X) := 𝔼[w ← uniformPrior N; likelihood h η S w *
      𝔼[flip ← bernoulli η; Pr[answer ← bernoulli (A S x); answer ≠ (h w x ^^ flip)]]]
    missed (bayesLearner h η) ≤ missed A

/-- For any law of the inputs, no learner has a smaller risk than Bayes. -/
def Step4 : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {D : Functional K X} {η : K}
    {m : Nat} {A : Learner K X}, IsExpectation D → IsNoiseRate η → IsLearner A →
    generalBayesRisk h D η m ≤ generalRisk h D η m A

/-- Some map $r$ of the inputs changes no task's label, and makes the law of $r(x)$ a finitely
supported distribution $D'$. -/
def Step5 : Prop :=
  ∀ {K} [OrderedField K] {N X} (h : Class N X) {D : Functional K X},
    IsExpectation D → ∃ (r : X → X) (finite : Dist K X), (∀ w x, h w (r x) = h w x) ∧
    finite.IsProbability ∧ ∀ f, D (fun x => f (r x)) = expect finite f

/-- For some finitely supported $D'$, at every noise rate and length, the Bayes risk, the Gibbs risk
and $\mathbb{E}\min\{\hat p, 1-\hat p\}$ are the same under $D$ as under $D'$. -/
def Step6 : Prop :=
  ∀ {K} [OrderedField K] {N X} (h : Class N X) {D : Functional K X},
    IsExpectation D → ∃ finite : Dist K X, finite.IsProbability ∧ ∀ η m,
    let least (e : Episode N X) :=
      min (predictive h η e.context e.query) (1 - predictive h η e.context e.query)
    generalBayesRisk h D η m = bayesRisk h finite η m ∧
    generalGibbsRisk h D η m = gibbsRisk h finite η m ∧
    expectEpisode h D η m least = expect (episode h (uniformPrior N) finite η m) least

/-- For any law of the inputs, finitely supported or not, no learner has a smaller risk than Bayes,
and $R^*_m = \mathbb{E}\min\{\hat p, 1-\hat p\}$. The three parts of `thm:risk` hold, and so do the
sharper bounds of `beyond/bayes` and `beyond/gibbs`. -/
def Result : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] {N X} {h : Class N X}
    {D : Functional K X} {η : K}, IsExpectation D → IsNoiseRate η → ∀ m : Nat,
    let R := generalBayesRisk h D
    let G := generalGibbsRisk h D
    let bound := sharperBound (N : K) η
    -- `lem:bayesrule`
    ((∀ A, IsLearner A → R η m ≤ generalRisk h D η m A) ∧
      R η m = expectEpisode h D η m fun e =>
        min (predictive h η e.context e.query) (1 - predictive h η e.context e.query)) ∧
    -- `thm:risk`
    ((∀ t ≤ m, R η m ≤ R η t) ∧
      R η m - η ≤ (1 - 2 * η) * N / ((m + 1) * (1 - binaryEntropy η)) ∧
      G 0 m ≤ 2 * R 0 m ∧ 2 * R 0 m ≤ 2 * N / (m + 1)) ∧
    -- `beyond/bayes`
    (∑ t ∈ List.range (m + 1), (R η t - η) ≤ bound ∧ R η m - η ≤ bound / (m + 1)) ∧
    -- `beyond/gibbs`
    (∀ t ≤ m, G η m ≤ G η t) ∧ ∑ t ∈ List.range (m + 1), (G η t - η) ≤ bound ∧
      G η m - η ≤ bound / (m + 1) ∧ G 0 m ≤ N / (2 * (m + 1))

end Bayesicl.Claims.AnyDistribution
