import Bayesicl.Spec.Episode
import Bayesicl.Spec.Halving
import Bayesicl.Spec.Logarithm

/-! # `thm:risk`: how fast the risk falls -/

namespace Bayesicl.Claims.Risk

/-- The Bayes risk $R^*_m$ does not increase with $m$. -/
def BayesRiskDoesNotIncrease : Prop :=
  ∀ {K} [OrderedField K] {N X} (h : Class N X) {D : Dist K X} {η : K},
    D.IsProbability → IsNoiseRate η → ∀ {t m : Nat}, t ≤ m → bayesRisk h D η m ≤ bayesRisk h D η t

/-- The Bayes risk approaches the noise rate:
$R^*_m - \eta \le \frac{(1-2\eta)N}{(m+1)(1-H(\eta))}$. -/
def BayesRiskBound : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] {N X} (h : Class N X) {D : Dist K X} {η : K},
    D.IsProbability → IsNoiseRate η → ∀ (m : Nat),
    bayesRisk h D η m - η ≤ (1 - 2 * η) * N / ((m + 1) * (1 - binaryEntropy η))

/-- Without noise, the Gibbs risk is at most $2R^*_m \le 2N/(m+1)$. -/
def GibbsRiskBound : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] {N X} (h : Class N X) {D : Dist K X},
    D.IsProbability → ∀ (m : Nat),
    gibbsRisk h D 0 m ≤ 2 * bayesRisk h D 0 m ∧ 2 * bayesRisk h D 0 m ≤ 2 * N / (m + 1)

/-- Without noise, Bayes is wrong at most $N$ times along any infinite sequence of inputs. -/
def HalvingBound : Prop :=
  ∀ {K} [OrderedField K] {N X} (h : Class N X) (w : Description N) (inputs : Nat → X) (T : Nat),
    mistakes K h w inputs T ≤ N

end Bayesicl.Claims.Risk
