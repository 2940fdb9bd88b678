import Bayesicl.Spec.Dictators
import Bayesicl.Spec.Halving

/-! # `beyond/tight-halving`: the halving bound is attained -/

namespace Bayesicl.Claims.TightHalving

/-- For every $N$, some noiseless episode has exactly $N$ mistakes. -/
def HalvingBoundIsAttained : Prop :=
  ∀ {K} [OrderedField K] (N : Nat),
    ∃ (h : Class N Nat) (w : Description N) (inputs : Nat → Nat),
      ∀ T ≥ N, mistakes K h w inputs T = N

/-! ## The steps of the proof -/

/-- Give the dictator $w = 0$ the inputs $0, 1, 2, \dots$ in turn. In each of the first $N$ rounds
$p_S(x) = 1/2$, so Bayes answers 1 and is wrong. -/
def Step1 : Prop :=
  ∀ {K} [OrderedField K] {N t : Nat},
    t < N →
    let S := noiselessContext (dictators N) 0 id t
    posteriorMean (dictators N) (0 : K) S t = 1 / 2 ∧
    bayes (dictators N) (0 : K) S t ≠ dictators N 0 t

/-- For every $N$, some noiseless episode has exactly $N$ mistakes: the dictator $w = 0$ with the
inputs $0, 1, 2, \dots$ has that many from round $N$ on. -/
def Result : Prop :=
  ∀ {K} [OrderedField K] (N : Nat),
    ∀ T ≥ N, mistakes K (dictators N) 0 id T = N

end Bayesicl.Claims.TightHalving
