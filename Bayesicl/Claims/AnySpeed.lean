import Bayesicl.Spec.Programs.Parts
import Bayesicl.Spec.Programs.Times

/-!
# `thm:bayesalg` around counters of any speed

These claims assume no cited fact. They bound the cost of each predictor in terms of the time of any
correct counter or sampler, such as one that tries every description. The bounds are defined in
`Spec/Programs/Times.lean`.
-/

namespace Bayesicl.Claims.AnySpeed
open Programs

/-- Without noise, and where $Z_S > 0$: if version spaces can be counted in time $T$, then $p_S(x)$
and Bayes cost two counts and $200 (N+m+2)^3 2^\kappa$ more. -/
def AnyCounterGivesBayes : Prop :=
  ∀ counter, ∃ (mean : Program .question (.nat ⨯ .nat)) (predict : Program .question .bool),
    ∀ {K} [OrderedField K] {T : Time}, IsVersionCounter counter T →
      ∀ (c : LocalContext) (x : c.X), 0 < totalWeight c.h (0 : K) c.S →
        let t := noiselessTime T c.κ c.N c.m
        mean.ComputesFraction (c.ask x) (posteriorMean c.h (0 : K) c.S x) t ∧
        predict.Computes (c.ask x) (bayes c.h (0 : K) c.S x) t

/-- Without noise, and where $Z_S > 0$: if version spaces can be sampled in time $T$, then Gibbs
costs one sample and $40 (N+m+2)^3 2^\kappa$ more. -/
def AnySamplerGivesGibbs : Prop :=
  ∀ sampler, ∃ draw : Program .question .bool,
    ∀ {K} [OrderedField K] {T : Time}, IsVersionSampler K sampler T →
      ∀ (c : LocalContext) (x : c.X), 0 < totalWeight c.h (0 : K) c.S →
        draw.Samples (c.ask x) (gibbs c.h (0 : K) c.S x) (noiselessGibbsTime T c.κ c.N c.m)

/-- At $\eta = a/b$: if the profile takes time $T$, then $p_S(x)$ and Bayes cost two profiles and
$600 (N + m + \log b + 2)^6 2^\kappa$ more. From $k \ge \log(1/\nu)$ fair bits, a program comes
within statistical distance $\nu$ of Gibbs at $80 (k + 1)$ times that cost. -/
def AnyProfilerGivesBayes : Prop :=
  ∀ profiler, ∃ (mean : Program .noisyQuestion (.nat ⨯ .nat))
      (predict : Program .noisyQuestion .bool)
      (toss : Program (.noisyQuestion ⨯ .list .bool) .bool),
    ∀ {K} [OrderedField K] {T : Time}, IsProfiler profiler T →
      ∀ (c : LocalContext) (x : c.X) (a b : Nat), 0 < a → 2 * a < b →
        let η : K := a / b
        let t := noisyTime T b c.κ c.N c.m
        mean.ComputesFraction (c.ask x, a, b) (posteriorMean c.h η c.S x) t ∧
        predict.Computes (c.ask x, a, b) (bayes c.h η c.S x) t ∧
        ∀ (k : Nat) (ν : K), 1 / 2 ^ k ≤ ν →
          toss.SamplesWithin ((c.ask x, a, b), List.replicate k true) (gibbs c.h η c.S x) ν k
            (fairBitTime T k b c.κ c.N c.m)

/-- At $\eta = a/b$: if the profile takes time $T$, and a uniform description with $j$ errors takes
time $T'$, then exact Gibbs costs one profile, one sample and $500 (N + m + \log b + 2)^7 2^\kappa$
more. -/
def AnyLevelSamplerGivesGibbs : Prop :=
  ∀ profiler sampler, ∃ draw : Program .noisyQuestion .bool,
    ∀ {K} [OrderedField K] {T T' : Time}, IsProfiler profiler T → IsLevelSampler K sampler T' →
      ∀ (c : LocalContext) (x : c.X) (a b : Nat), 0 < a → 2 * a < b →
        draw.Samples (c.ask x, a, b) (gibbs c.h ((a : K) / b) c.S x)
          (noisyGibbsTime T T' b c.κ c.N c.m)

end Bayesicl.Claims.AnySpeed
