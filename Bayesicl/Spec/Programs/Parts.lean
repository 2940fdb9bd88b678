import Bayesicl.Spec.Programs.Facts

/-!
# The two parts of `thm:bayesalg`

The programs, and the constant within the time, are chosen before the class and the context.
-/

namespace Bayesicl

variable (K : Type) [OrderedField K] [Logarithm K]

/-- Without noise, and where $Z_S > 0$, $p_S(x)$, Bayes and Gibbs take time
$\mathrm{poly}(N, m) \cdot 2^\kappa \cdot T_\kappa(N)$, which is $\mathrm{poly}(m) \cdot 2^{o(N)}$
when $\kappa$ grows slowly. -/
def NoiselessPart : Prop :=
  ∃ (mean : Program .question (.nat ⨯ .nat)) (predict draw : Program .question .bool) (T : Time),
    IsNoiselessTime K T ∧ IsSubexponentialTime K T ∧
    ∀ (c : LocalContext) (x : c.X), 0 < totalWeight c.h (0 : K) c.S →
      mean.ComputesFraction (c.ask x) (posteriorMean c.h (0 : K) c.S x) (T c.κ c.N c.m) ∧
      predict.Computes (c.ask x) (bayes c.h (0 : K) c.S x) (T c.κ c.N c.m) ∧
      draw.Samples (c.ask x) (gibbs c.h (0 : K) c.S x) (T c.κ c.N c.m)

/-- At $\eta = a/b$, programs give $p_S(x)$, Bayes and Gibbs in time `T b`. A fourth draws only
$k \ge \log(1/\nu)$ fair bits, and comes within statistical distance $\nu$ of Gibbs in time $k + 1$
times `T b`. -/
def NoisyPredictorsIn (T : Nat → Time) : Prop :=
  ∃ (mean : Program .noisyQuestion (.nat ⨯ .nat)) (predict draw : Program .noisyQuestion .bool)
      (toss : Program (.noisyQuestion ⨯ .list .bool) .bool),
    ∀ (c : LocalContext) (x : c.X) (a b : Nat), 0 < a → 2 * a < b →
      let η : K := a / b
      mean.ComputesFraction (c.ask x, a, b) (posteriorMean c.h η c.S x) (T b c.κ c.N c.m) ∧
      predict.Computes (c.ask x, a, b) (bayes c.h η c.S x) (T b c.κ c.N c.m) ∧
      draw.Samples (c.ask x, a, b) (gibbs c.h η c.S x) (T b c.κ c.N c.m) ∧
      ∀ (k : Nat) (ν : K), 1 / 2 ^ k ≤ ν →
        toss.SamplesWithin ((c.ask x, a, b), List.replicate k true) (gibbs c.h η c.S x) ν k
          ((k + 1) * T b c.κ c.N c.m)

/-- With noise, $p_S(x)$, Bayes and Gibbs take time
$\mathrm{poly}(N, m, \log b) \cdot 2^{O(s / \sqrt{\log s})}$. -/
def NoisyPredictors : Prop := ∃ T, IsNoisyTime K T ∧ NoisyPredictorsIn K T

/-- The time of `NoisyPredictors` holds for each fixed $\kappa$: the same programs serve every
$\kappa$, but the constant in the time may depend on it. -/
def NoisyPredictorsAtEachWidth : Prop := ∃ T, (∀ κ, IsNoisyTimeAt K κ T) ∧ NoisyPredictorsIn K T

/-- With noise the predictors take the time of `NoisyPredictors`, whose exponent is
$O(\kappa m / \sqrt{\log m})$ for $\kappa \ge 1$ and $m \ge \max\{\kappa, 2\}$. -/
def NoisyPart : Prop :=
  NoisyPredictors K ∧ ∀ κ m : Nat, 1 ≤ κ → max κ 2 ≤ m →
    let s : K := sizeParameter κ m
    s / sqrt (log2 s) ≤ (8 * κ * m : Nat) / sqrt (log2 (m : K))

end Bayesicl
