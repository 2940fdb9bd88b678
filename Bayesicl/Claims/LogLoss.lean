import Bayesicl.Spec.LogLoss

/-!
# `beyond/log-loss`: Bayes forecasts best

These claims hold for any prior, for finitely supported inputs that may depend on the task, and for
$0 \le \eta < 1/2$. Each holds for every `Logarithm`, whatever its value at 0, so none can rest on
that value.
-/

namespace Bayesicl.Claims.LogLoss

/-- A forecaster has a finite loss exactly if, at every context and query that can occur, it says 0
only where $\hat p_S(x) = 0$, and 1 only where $\hat p_S(x) = 1$. -/
def Step1 : Prop :=
  ∀ {K} [OrderedField K] {N X} [DecidableEq X] {h : Class N X}
    {prior : Dist K (Description N)} {D : InputLaws K N X} {η : K} {m : Nat} {F : Learner K X},
    prior.IsProbability → (∀ w, (D w).IsProbability) → IsNoiseRate η → IsLearner F →
    let law := dependentEpisode h prior D η m
    HasFiniteLoss law F ↔ ∀ S x, 0 < Pr[e ← law; (e.context, e.query) = (S, x)] →
      (F S x = 0 → dependentPredictive h prior D η S x = 0) ∧
      (F S x = 1 → dependentPredictive h prior D η S x = 1)

/-- Bayes's $\hat p$ is a forecaster of finite loss, without noise too, and
$L^*_m = \mathbb{E}[H(\hat p)]$. -/
def Step2 : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] {N X} [DecidableEq X] {h : Class N X}
    {prior : Dist K (Description N)} {D : InputLaws K N X} {η : K} {m : Nat},
    prior.IsProbability → (∀ w, (D w).IsProbability) → IsNoiseRate η →
    let law := dependentEpisode h prior D η m
    let bayes := dependentPredictive h prior D η
    IsLearner bayes ∧ HasFiniteLoss law bayes ∧
    bayesLogLoss h prior D η m = 𝔼[e ← law; binaryEntropy (bayes e.context e.query)]

/-- The loss of a forecaster $F$, if finite, is $L^*_m + \mathbb{E}[\mathrm{KL}(\hat p \| F)]$, and
at least $L^*_m$. By step 1, the divergence is finite wherever a context and query can occur. -/
def Step3 : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] {N X} [DecidableEq X] {h : Class N X}
    {prior : Dist K (Description N)} {D : InputLaws K N X} {η : K} {m : Nat} {F : Learner K X},
    prior.IsProbability → (∀ w, (D w).IsProbability) → IsNoiseRate η → IsLearner F →
    let law := dependentEpisode h prior D η m
    HasFiniteLoss law F →
    logLoss law F = bayesLogLoss h prior D η m + 𝔼[e ← law;
      binaryKL (dependentPredictive h prior D η e.context e.query) (F e.context e.query)] ∧
    bayesLogLoss h prior D η m ≤ logLoss law F

/-- Bayes's loss does not increase: $L^*_m \le L^*_t$ for $t \le m$. -/
def Step4 : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] {N X} [DecidableEq X] {h : Class N X}
    {prior : Dist K (Description N)} {D : InputLaws K N X} {η : K} {t m : Nat},
    prior.IsProbability → (∀ w, (D w).IsProbability) → IsNoiseRate η → t ≤ m →
    bayesLogLoss h prior D η m ≤ bayesLogLoss h prior D η t

/-- Let $Q$ be the mixture of the appendix, which weighs the tasks by the labels alone. Then
$L^*_t - H(\eta)$ is at most the expectation of the term
$\log \frac{P_w(y \mid x)}{Q(y \mid S, x)}$ of the telescoping sum, after $t$ examples. -/
def Step5 : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] {N X} [DecidableEq X] {h : Class N X}
    {prior : Dist K (Description N)} {D : InputLaws K N X} {η : K} {t : Nat},
    prior.IsProbability → (∀ w, (D w).IsProbability) → IsNoiseRate η →
    bayesLogLoss h prior D η t - binaryEntropy η ≤
      𝔼[e ← dependentEpisode h prior D η t; log2 (likelihoodRatio h prior η e)]

/-- Summed over the rounds, Bayes's losses exceed the entropy of the noise by at most the entropy of
the prior $\rho$: $\sum_{t=0}^m (L^*_t - H(\eta)) \le H(\rho)$. -/
def Step6 : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] {N X} [DecidableEq X] {h : Class N X}
    {prior : Dist K (Description N)} {D : InputLaws K N X} {η : K} {m : Nat},
    prior.IsProbability → (∀ w, (D w).IsProbability) → IsNoiseRate η →
    ∑ t ∈ List.range (m + 1), (bayesLogLoss h prior D η t - binaryEntropy η) ≤ entropy prior

/-- A forecaster's log loss is $-\log_2$ of the probability that it gave to the true label. For any
prior $\rho$, with inputs that may depend on the task, Bayes's forecast $\hat p$ after $m$ examples
has a finite expected loss $L^*_m$. Any other finite one exceeds it by the expected divergence from
$\hat p$ to that forecast, so none is smaller. Further
$\sum_{t=0}^m (L^*_t - H(\eta)) \le H(\rho)$, and the last term is at most that over $m+1$. -/
def Result : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] {N X} [DecidableEq X] {h : Class N X}
    {prior : Dist K (Description N)} {D : InputLaws K N X} {η : K},
    prior.IsProbability → (∀ w, (D w).IsProbability) → IsNoiseRate η → ∀ m : Nat,
    let law := dependentEpisode h prior D η m
    let bayes := dependentPredictive h prior D η
    let L := bayesLogLoss h prior D η
    (IsLearner bayes ∧ HasFiniteLoss law bayes) ∧
    (∀ F, IsLearner F → HasFiniteLoss law F →
      logLoss law F = L m + 𝔼[e ← law; binaryKL (bayes e.context e.query) (F e.context e.query)] ∧
      L m ≤ logLoss law F) ∧
    ∑ t ∈ List.range (m + 1), (L t - binaryEntropy η) ≤ entropy prior ∧
    L m - binaryEntropy η ≤ entropy prior / (m + 1)

end Bayesicl.Claims.LogLoss
