import Bayesicl.Spec.Machine
import Bayesicl.Spec.Programs.Parts

/-!
# `thm:bayesalg`: computing the predictors

The subexponential times are hypotheses: see `Spec/Programs/Facts.lean` and `Spec/Machine.lean`.
-/

namespace Bayesicl.Claims.Algorithms

/-- Without noise, given `fact:vs`: three programs give $p_S(x)$, Bayes and Gibbs, wherever
$Z_S > 0$, in time $\mathrm{poly}(N, m) \cdot 2^\kappa \cdot T_\kappa(N)$. That is
$\mathrm{poly}(m) \cdot 2^{o(N)}$ for $\kappa = o((\log N)^{1/4} / \sqrt{\log\log N})$. -/
def NoiselessAlgorithms : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] {counter sampler : Program .context .nat}
      {T₀ : Time},
    FactVS K counter sampler T₀ → NoiselessPart K

/-- At $\eta = a/b$, given `fact:profile` and `fact:expmech`: three programs give $p_S(x)$, Bayes
and Gibbs in time $\mathrm{poly}(N, m, \log b) \cdot 2^{O(s / \sqrt{\log s})}$. A fourth comes
within statistical distance $\nu$ of Gibbs from $k \ge \log(1/\nu)$ fair bits, in $k + 1$ times
that. -/
def NoisyAlgorithms : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] {profiler : Program .context (.list .nat)}
      {mechanism : Program (.context ⨯ .nat) .nat} {T₁ T₂ : Time},
    FactProfile K profiler T₁ → FactExpMech K mechanism T₂ → NoisyPredictors K

/-- For $\kappa \ge 1$ and $m \ge \max\{\kappa, 2\}$, the exponent $s / \sqrt{\log s}$ is at most
$8\kappa m / \sqrt{\log m}$. -/
def NoisyExponentBound : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] {κ m : Nat},
    1 ≤ κ → max κ 2 ≤ m →
    let s : K := sizeParameter κ m
    s / sqrt (log2 s) ≤ (8 * κ * m : Nat) / sqrt (log2 (m : K))

/-- Given all three facts, the noiseless and the noisy part hold together. -/
def AllAlgorithms : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] {counter sampler : Program .context .nat}
      {profiler : Program .context (.list .nat)} {mechanism : Program (.context ⨯ .nat) .nat}
      {T₀ T₁ T₂ : Time},
    FactVS K counter sampler T₀ → FactProfile K profiler T₁ → FactExpMech K mechanism T₂ →
    NoiselessPart K ∧ NoisyPart K

/-- The noisy part needs only `fact:profile`, since that gives `fact:expmech`. -/
def NoisyAlgorithmsFromProfileAlone : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] {profiler : Program .context (.list .nat)}
      {T : Time},
    FactProfile K profiler T → NoisyPart K

/-- Given the counting theorem and nothing else, the noiseless part holds, and the noisy predictors
take time $\mathrm{poly}(N, m, \log b) \cdot 2^{O(s / \sqrt{\log s})}$ for each fixed $\kappa$. -/
def AlgorithmsFromCountingTheorem : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K],
    CountingTheorem K → NoiselessPart K ∧ NoisyPredictorsAtEachWidth K

end Bayesicl.Claims.Algorithms
