import Bayesicl.Spec.Complete
import Bayesicl.Spec.DependentInputs
import Bayesicl.Spec.SharperBound

/-! # `beyond/gibbs`: the same bound for Gibbs -/

namespace Bayesicl.Claims.SharperGibbs

/-- The Gibbs risk $G_m$ does not increase with $m$, with or without noise. -/
def GibbsRiskDoesNotIncrease : Prop :=
  ∀ {K} [OrderedField K] {N X} (h : Class N X) {D : Dist K X} {η : K},
    D.IsProbability → IsNoiseRate η → ∀ {t m : Nat}, t ≤ m → gibbsRisk h D η m ≤ gibbsRisk h D η t

/-- The Gibbs risk obeys the same bound as the Bayes risk:
$\sum_{t=0}^m (G_t - \eta) \le \frac{(1-2\eta)N}{2(1-H(\eta))}$, and $G_m - \eta$ is at most that
over $m+1$. -/
def SharperGibbsRiskBound : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] {N X} (h : Class N X) {D : Dist K X} {η : K},
    D.IsProbability → IsNoiseRate η → ∀ (m : Nat),
    let bound := (1 - 2 * η) * N / (2 * (1 - binaryEntropy η))
    ∑ t ∈ List.range (m + 1), (gibbsRisk h D η t - η) ≤ bound ∧
    gibbsRisk h D η m - η ≤ bound / (m + 1)

/-- Without noise the Gibbs risk is at most $\frac{N}{2(m+1)}$, a quarter of the appendix's
bound. -/
def NoiselessGibbsRiskBound : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] {N X} (h : Class N X) {D : Dist K X},
    D.IsProbability → ∀ (m : Nat),
    gibbsRisk h D 0 m ≤ N / (2 * (m + 1))

/-! ## The steps of the proof

Steps 4 to 6 hold for any prior $\rho$, and for finitely supported laws of the inputs that may
depend on the task. -/

/-- The log-odds $L(z) = \log \frac{1+z}{1-z}$ satisfy $L(uz) \le u L(z)$ whenever $0 \le u \le 1$
and $0 \le z < 1$. -/
def Step1 : Prop :=
  ∀ {K} [OrderedField K] {u z : K} [Logarithm K] [Complete K],
    0 ≤ u ∧ u ≤ 1 → 0 ≤ z ∧ z < 1 →
    log2 ((1 + u * z) / (1 - u * z)) ≤ u * log2 ((1 + z) / (1 - z))

/-- The function $\varphi(z) = 1 - H(\frac{1+z}{2})$ satisfies
$\varphi(u\theta) \le u^2 \varphi(\theta)$ for all $u$ and $\theta$ in $[0, 1]$. -/
def Step2 : Prop :=
  ∀ {K} [OrderedField K] {u θ : K} [Logarithm K] [Complete K],
    0 ≤ u ∧ u ≤ 1 → 0 ≤ θ ∧ θ ≤ 1 →
    1 - binaryEntropy ((1 + u * θ) / 2) ≤ u ^ 2 * (1 - binaryEntropy ((1 + θ) / 2))

/-- The entropy lies above a parabola: $4p(1-p)(1 - H(\eta)) \le H(\hat p) - H(\eta)$ whenever
$0 \le p \le 1$, where $\hat p = \eta + (1-2\eta) p$. -/
def Step3 : Prop :=
  ∀ {K} [OrderedField K] {p η : K} [Logarithm K] [Complete K],
    IsNoiseRate η → 0 ≤ p ∧ p ≤ 1 →
    4 * p * (1 - p) * (1 - binaryEntropy η) ≤
      binaryEntropy (η + (1 - 2 * η) * p) - binaryEntropy η

/-- For any prior and laws of the inputs, $G_t - \eta = (1-2\eta)\, \mathbb{E}[2p(1-p)]$, where
$p = p_S(x)$ after $t$ examples. -/
def Step4 : Prop :=
  ∀ {K} [OrderedField K] {N X} [DecidableEq X] {h : Class N X}
      {prior : Dist K (Description N)} {D : InputLaws K N X} {η : K} {t : Nat},
    prior.IsProbability → (∀ w, (D w).IsProbability) → IsNoiseRate η →
    dependentGibbsRisk h prior D η t - η = (1 - 2 * η) * 𝔼[e ← dependentEpisode h prior D η t;
      let p := dependentMean h prior D η e.context e.query
      2 * p * (1 - p)]

/-- For any prior and laws of the inputs, the Gibbs risk does not increase: $G_m \le G_t$ for
$t \le m$. -/
def Step5 : Prop :=
  ∀ {K} [OrderedField K] {N X} [DecidableEq X] {h : Class N X}
      {prior : Dist K (Description N)} {D : InputLaws K N X} {η : K} {t m : Nat},
    prior.IsProbability → (∀ w, (D w).IsProbability) → IsNoiseRate η → t ≤ m →
    dependentGibbsRisk h prior D η m ≤ dependentGibbsRisk h prior D η t

/-- For any prior $\rho$ and laws of the inputs, the excess Gibbs risks satisfy
$\sum_{t=0}^m (G_t - \eta) \le \frac{(1-2\eta) H(\rho)}{2(1-H(\eta))}$. -/
def Step6 : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] {N X} [DecidableEq X] {h : Class N X}
      {prior : Dist K (Description N)} {D : InputLaws K N X} {η : K} {m : Nat},
    prior.IsProbability → (∀ w, (D w).IsProbability) → IsNoiseRate η →
    ∑ t ∈ List.range (m + 1), (dependentGibbsRisk h prior D η t - η) ≤
      sharperBound (entropy prior) η

/-- For every noise rate $0 \le \eta < 1/2$ the Gibbs risk does not increase,
$\sum_{t=0}^m (G_t - \eta) \le \frac{(1-2\eta)N}{2(1-H(\eta))}$, and $G_m - \eta$ is at most that
over $m+1$. Without noise $G_m \le \frac{N}{2(m+1)}$, a quarter of the appendix's bound. -/
def Result : Prop :=
  ∀ {K} [OrderedField K] {N X} {h : Class N X} {D : Dist K X} {η : K} [Logarithm K] [Complete K],
    D.IsProbability → IsNoiseRate η → ∀ (m : Nat),
    (∀ t ≤ m, gibbsRisk h D η m ≤ gibbsRisk h D η t) ∧
    ∑ t ∈ List.range (m + 1), (gibbsRisk h D η t - η) ≤ sharperBound (N : K) η ∧
    gibbsRisk h D η m - η ≤ sharperBound (N : K) η / (m + 1) ∧
    gibbsRisk h D 0 m ≤ N / (2 * (m + 1))

end Bayesicl.Claims.SharperGibbs
