import Bayesicl.Spec.LogLoss
import Bayesicl.Spec.SharperBound

/-! # `beyond/bayes`: half the appendix's bound -/

namespace Bayesicl.Claims.SharperBayes

/-- The excess Bayes risks add up to at most half of the appendix's bound:
$\sum_{t=0}^m (R^*_t - \eta) \le \frac{(1-2\eta)N}{2(1-H(\eta))}$. -/
def SharperCumulativeBound : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] {N X} (h : Class N X) {D : Dist K X} {η : K},
    D.IsProbability → IsNoiseRate η → ∀ (m : Nat),
    ∑ t ∈ List.range (m + 1), (bayesRisk h D η t - η) ≤
      (1 - 2 * η) * N / (2 * (1 - binaryEntropy η))

/-- Each single risk obeys half of the appendix's bound:
$R^*_m - \eta \le \frac{(1-2\eta)N}{2(m+1)(1-H(\eta))}$. -/
def SharperBayesRiskBound : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] {N X} (h : Class N X) {D : Dist K X} {η : K},
    D.IsProbability → IsNoiseRate η → ∀ (m : Nat),
    bayesRisk h D η m - η ≤ (1 - 2 * η) * N / (2 * (1 - binaryEntropy η)) / (m + 1)

/-! ## The steps of the proof

Steps 1 to 4 hold for any prior $\rho$, and for finitely supported laws of the inputs that may
depend on the task. -/

/-- For any prior and laws of the inputs, $R^*_t - \eta = (1-2\eta)\, \mathbb{E}[\min\{p, 1-p\}]$,
where $p = p_S(x)$ after $t$ examples. -/
def Step1 : Prop :=
  ∀ {K} [OrderedField K] {N X} [DecidableEq X] {h : Class N X}
      {prior : Dist K (Description N)} {D : InputLaws K N X} {η : K} {t : Nat},
    prior.IsProbability → (∀ w, (D w).IsProbability) → IsNoiseRate η →
    dependentBayesRisk h prior D η t - η = (1 - 2 * η) * 𝔼[e ← dependentEpisode h prior D η t;
      let p := dependentMean h prior D η e.context e.query
      min p (1 - p)]

/-- The entropy lies above a chord: $2 \min\{p, 1-p\} (1 - H(\eta)) \le H(\hat p) - H(\eta)$
whenever $0 \le p \le 1$, where $\hat p = \eta + (1-2\eta) p$. -/
def Step2 : Prop :=
  ∀ {K} [OrderedField K] {η p : K} [Logarithm K],
    IsNoiseRate η → 0 ≤ p ∧ p ≤ 1 →
    2 * min p (1 - p) * (1 - binaryEntropy η) ≤
      binaryEntropy (η + (1 - 2 * η) * p) - binaryEntropy η

/-- For any prior and laws of the inputs, Bayes's expected log loss $L^*_t$ bounds its risk:
$R^*_t - \eta \le \frac{(1-2\eta)(L^*_t - H(\eta))}{2(1-H(\eta))}$. -/
def Step3 : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] {N X} [DecidableEq X] {h : Class N X}
      {prior : Dist K (Description N)} {D : InputLaws K N X} {η : K} {t : Nat},
    prior.IsProbability → (∀ w, (D w).IsProbability) → IsNoiseRate η →
    dependentBayesRisk h prior D η t - η ≤
      sharperBound (bayesLogLoss h prior D η t - binaryEntropy η) η

/-- For any prior $\rho$ and laws of the inputs, the excess Bayes risks satisfy
$\sum_{t=0}^m (R^*_t - \eta) \le \frac{(1-2\eta) H(\rho)}{2(1-H(\eta))}$. -/
def Step4 : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] {N X} [DecidableEq X] {h : Class N X}
      {prior : Dist K (Description N)} {D : InputLaws K N X} {η : K} {m : Nat},
    prior.IsProbability → (∀ w, (D w).IsProbability) → IsNoiseRate η →
    ∑ t ∈ List.range (m + 1), (dependentBayesRisk h prior D η t - η) ≤
      sharperBound (entropy prior) η

/-- The uniform prior has entropy $N$. With it, and one law of the inputs for all tasks, the Bayes
and Gibbs risks are those of the appendix, and so is $\hat p_S(x)$ wherever $S$ and $x$ can
occur. -/
def Step5 : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] {N X} [DecidableEq X] {h : Class N X} {D : Dist K X} {η : K},
    D.IsProbability → IsNoiseRate η →
    entropy (uniformPrior N : Dist K _) = N ∧
    (∀ t, dependentBayesRisk h (uniformPrior N) (fun _ => D) η t = bayesRisk h D η t) ∧
    (∀ t, dependentGibbsRisk h (uniformPrior N) (fun _ => D) η t = gibbsRisk h D η t) ∧
    ∀ t S x, 0 < Pr[e ← episode h (uniformPrior N) D η t; (e.context, e.query) = (S, x)] →
      dependentPredictive h (uniformPrior N) (fun _ => D) η S x = predictive h η S x

/-- For every noise rate $0 \le \eta < 1/2$, the Bayes risks obey
$\sum_{t=0}^m (R^*_t - \eta) \le \frac{(1-2\eta)N}{2(1-H(\eta))}$, and $R^*_m - \eta$ is at most
that over $m+1$. -/
def Result : Prop := SharperCumulativeBound ∧ SharperBayesRiskBound

end Bayesicl.Claims.SharperBayes
