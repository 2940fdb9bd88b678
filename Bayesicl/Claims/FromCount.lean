import Bayesicl.Spec.Programs.Interfaces

/-! # `cor:fromcount`: from counting to predicting -/

namespace Bayesicl.Claims.FromCount

/-- Without noise, any counter of $\kappa$-CNFs in normal form with a nondecreasing time $T$ gives
$p_S(x)$, wherever $Z_S > 0$, in time
$2\,T(N, (m+1) 2^\kappa) + \mathrm{poly}(N, m) \cdot 2^\kappa$. Both times are costs in our own
language. -/
def PosteriorMeanFromAnyCounter : Prop :=
  ∀ counter : Program .formula .nat, ∃ mean : Program .question (.nat ⨯ .nat),
    ∀ {K} [OrderedField K] (c : LocalContext) (x : c.X) (T : (N M : Nat) → Nat),
      IsModelCounter counter c.κ T → IsNondecreasing T → 0 < totalWeight c.h (0 : K) c.S →
      mean.ComputesFraction (c.ask x) (posteriorMean c.h (0 : K) c.S x)
        (2 * T c.N ((c.m + 1) * 2 ^ c.κ) + 40000 * (c.N + c.m + 2) ^ 4 * 2 ^ c.κ)

end Bayesicl.Claims.FromCount
