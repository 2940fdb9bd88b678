import Bayesicl.Spec.Complete
import Bayesicl.Spec.Dictators
import Bayesicl.Spec.Episode

/-!
# `beyond/lower-bound`: the appendix's rate is the best, once $m + 1 \ge N / (1-2\eta)^2$

The setting is the appendix's: the uniform prior, and one finitely supported law of the inputs. The
factor 8 is for the bound of `beyond/bayes`. The appendix's bound has the same rate and is twice as
large.
-/

namespace Bayesicl.Claims.LowerBound

/-- Let the dictators $w$ and $w'$ differ in bit $i$ alone, and let a test $A$ see $m$ examples of
one of them. Its two chances of naming the wrong one add up to at least
$\frac12 (1 - D(i) (1-2\eta)^2)^m$. -/
def Step1 : Prop :=
  ∀ {K} [OrderedField K] {N i m : Nat} {D : Dist K Nat} {η : K} {w : Description N}
    {A : Context Nat → K}, D.IsProbability → IsNoiseRate η → i < N → (∀ S, 0 ≤ A S ∧ A S ≤ 1) →
    let examples v := independent (drawExample (dictators N) D η v) m
    (1 - Pr[x ← D; x = i] * (1 - 2 * η) ^ 2) ^ m / 2 ≤
      𝔼[S ← examples w; A S] + 𝔼[S ← examples (w ^^^ BitVec.twoPow N i); 1 - A S]

/-- For any law $D$ of the inputs, the dictators have
$R^*_m - \eta \ge \frac{1-2\eta}{4} \sum_{i<N} D(i) (1 - D(i) (1-2\eta)^2)^m$. -/
def Step2 : Prop :=
  ∀ {K} [OrderedField K] {N m : Nat} {D : Dist K Nat} {η : K}, D.IsProbability → IsNoiseRate η →
    (1 - 2 * η) / 4 *
        (∑ i ∈ List.range N, Pr[x ← D; x = i] * (1 - Pr[x ← D; x = i] * (1 - 2 * η) ^ 2) ^ m) ≤
      bayesRisk (dictators N) D η m - η

/-- Let $m + 1 \ge N / (1-2\eta)^2$. Give each input $i < N$ the probability
$p = \frac{1}{(1-2\eta)^2 (m+1)}$, and the rest to the input $N$, which every dictator labels 0.
Then $R^*_m - \eta \ge \frac{N}{11 (1-2\eta) (m+1)}$. -/
def Step3 : Prop :=
  ∀ {K} [OrderedField K] {N m : Nat} {η : K}, IsNoiseRate η → N / (1 - 2 * η) ^ 2 ≤ (m + 1 : K) →
    let p : K := 1 / ((1 - 2 * η) ^ 2 * (m + 1))
    let D : Dist K Nat := ⟨(N, 1 - N * p) :: (List.range N).map fun i => (i, p)⟩
    D.IsProbability ∧ N / (11 * (1 - 2 * η) * (m + 1)) ≤ bayesRisk (dictators N) D η m - η

/-- Pinsker's inequality for a coin: $1 - H(\eta) \ge \frac{(1-2\eta)^2}{2 \ln 2}$. -/
def Step4 : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] {η : K}, IsNoiseRate η →
    (1 - 2 * η) ^ 2 / (2 * ln 2) ≤ 1 - binaryEntropy η

/-- At every $m$, every class has $R^*_m - \eta \le \frac{N \ln 2}{(1-2\eta)(m+1)}$. -/
def Step5 : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] {N X} {h : Class N X} {D : Dist K X} {η : K}
    {m : Nat}, D.IsProbability → IsNoiseRate η →
    bayesRisk h D η m - η ≤ ln 2 * N / ((1 - 2 * η) * (m + 1))

/-- For every $N$, $0 \le \eta < 1/2$ and $m + 1 \ge N / (1-2\eta)^2$, some class with $N$-bit
descriptions and some law of the inputs have $R^*_m - \eta \ge \frac{N}{11 (1-2\eta)(m+1)}$. Every
such class and finitely supported law have $R^*_m - \eta \le \frac{N \ln 2}{(1-2\eta)(m+1)}$, which
is at most 8 times as much. -/
def Result : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] {N m : Nat} {η : K},
    IsNoiseRate η → N / (1 - 2 * η) ^ 2 ≤ (m + 1 : K) →
    let lower : K := N / (11 * (1 - 2 * η) * (m + 1))
    let upper : K := ln (2 : K) * N / ((1 - 2 * η) * (m + 1))
    (∃ (h : Class N Nat) (D : Dist K Nat), D.IsProbability ∧ lower ≤ bayesRisk h D η m - η) ∧
    (∀ X (h : Class N X) (D : Dist K X), D.IsProbability → bayesRisk h D η m - η ≤ upper) ∧
    upper ≤ 8 * lower

end Bayesicl.Claims.LowerBound
