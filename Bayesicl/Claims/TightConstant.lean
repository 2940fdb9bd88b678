import Bayesicl.Spec.Complete
import Bayesicl.Spec.Dictators
import Bayesicl.Spec.Episode

/-! # `beyond/tight-constant`: no smaller constant works -/

namespace Bayesicl.Claims.TightConstant

/-- Noiseless dictators on $N \ge 1$ equally likely inputs have $R^*_m = \frac12 (1 - 1/N)^m$. -/
def DictatorBayesRisk : Prop :=
  ∀ {K} [OrderedField K] {N : Nat},
    1 ≤ N → ∀ (m : Nat),
    bayesRisk (dictators N) (uniform (List.range N)) (0 : K) m = 1 / 2 * (1 - 1 / N) ^ m

/-- At no $N \ge 1$ can a constant $c < 1/2$ replace the $1/2$ in the bound on the sum of the excess
Bayes risks. -/
def NoConstantBelowHalfWorks : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] {N : Nat},
    1 ≤ N → ∀ {c : K}, c < 1 / 2 →
    ¬∀ (h : Class N Nat) (D : Dist K Nat) (η : K) (m : Nat), D.IsProbability → IsNoiseRate η →
      ∑ t ∈ List.range (m + 1), (bayesRisk h D η t - η) ≤
        c * ((1 - 2 * η) * N / (1 - binaryEntropy η))

/-! ## The steps of the proof -/

/-- Let a dictator $w$ fit the noiseless context $S$, and let $i < N$. Then $p_S(i)$ is $w_i$ if $S$
has an example with the input $i$, and $1/2$ if it has none. -/
def Step1 : Prop :=
  ∀ {K} [OrderedField K] {N i : Nat} {S : Context Nat} {w : Description N},
    w ∈ versionSpace (dictators N) S → i < N →
    posteriorMean (dictators N) (0 : K) S i =
      if ∀ ex ∈ S, ex.1 ≠ i then 1 / 2 else if dictators N w i then 1 else 0

/-- With inputs uniform on $\{0, \dots, N-1\}$, the query is none of the $m$ inputs of the context
with probability $(1 - 1/N)^m$. -/
def Step2 : Prop :=
  ∀ {K} [OrderedField K] {N m : Nat},
    1 ≤ N →
    Pr[e ← episode (dictators N) (uniformPrior N) (uniform (List.range N)) (0 : K) m;
      ∀ ex ∈ e.context, ex.1 ≠ e.query] = (1 - 1 / N) ^ m

/-- Noiseless dictators on $N \ge 1$ equally likely inputs have $R^*_m = \frac12 (1 - 1/N)^m$. -/
def Step3 : Prop :=
  ∀ {K} [OrderedField K] {N : Nat},
    1 ≤ N → ∀ (m : Nat),
    bayesRisk (dictators N) (uniform (List.range N)) (0 : K) m = 1 / 2 * (1 - 1 / N) ^ m

/-- The risks of those dictators add up to $\sum_{t=0}^m R^*_t = \frac N2 (1 - (1 - 1/N)^{m+1})$. -/
def Step4 : Prop :=
  ∀ {K} [OrderedField K] {N : Nat},
    1 ≤ N → ∀ (m : Nat),
    ∑ t ∈ List.range (m + 1), bayesRisk (dictators N) (uniform (List.range N)) (0 : K) t =
      N / 2 * (1 - (1 - 1 / N) ^ (m + 1))

/-- For every $N \ge 1$ and $c < 1/2$, the dictators' risks add up to more than $cN$ once $m$ is
large enough. -/
def Step5 : Prop :=
  ∀ {K} [OrderedField K] {N : Nat} [Complete K],
    1 ≤ N → ∀ {c : K}, c < 1 / 2 →
    ∃ m₀, ∀ m ≥ m₀,
      c * N < ∑ t ∈ List.range (m + 1), bayesRisk (dictators N) (uniform (List.range N)) 0 t

/-- Noiseless dictators with uniform inputs have $R^*_m = \frac12 (1 - 1/N)^m$ for all $N \ge 1$ and
$m$. So for no $c < 1/2$ does $\sum_{t=0}^m (R^*_t - \eta) \le c \frac{(1-2\eta)N}{1-H(\eta)}$
always hold, not even at one fixed $N \ge 1$. -/
def Result : Prop :=
  ∀ {K} [OrderedField K] {N : Nat} [Logarithm K] [Complete K],
    1 ≤ N →
    (∀ m, bayesRisk (dictators N) (uniform (List.range N)) (0 : K) m = 1 / 2 * (1 - 1 / N) ^ m) ∧
    ∀ c : K, c < 1 / 2 →
      ¬∀ (h : Class N Nat) (D : Dist K Nat) (η : K) (m : Nat), D.IsProbability → IsNoiseRate η →
        ∑ t ∈ List.range (m + 1), (bayesRisk h D η t - η) ≤
          c * ((1 - 2 * η) * N / (1 - binaryEntropy η))

end Bayesicl.Claims.TightConstant
