import Bayesicl.Spec.Machine
import Bayesicl.Spec.Programs.Parts

/-!
# The cited facts, derived

The counting theorem of `Spec/Machine.lean` gives `fact:vs`, and the profile at each fixed locality.
`fact:profile` gives `fact:expmech`. Only `fact:profile` for a locality that grows is not derived.
-/

namespace Bayesicl.Claims

/-- Given the counting theorem, `fact:vs` holds: programs count and sample version spaces in time
$\mathrm{poly}(N, m) \cdot 2^\kappa \cdot 2^{O(\kappa^2 g(N))}$. -/
def VersionSpaces.Result : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K],
    CountingTheorem K → ∃ counter sampler T, FactVS K counter sampler T

/-- Given the counting theorem, a program computes the profile in time
$\mathrm{poly}(N, m) \cdot 2^{O(\kappa \, 2^\kappa m / \sqrt{\log m})}$. So for each fixed $\kappa$,
the noisy predictors take the appendix's time. -/
def FixedWidth.Result : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K],
    CountingTheorem K →
    (∃ profiler T, IsProfiler profiler T ∧ IsFixedWidthTime K T) ∧ NoisyPredictorsAtEachWidth K

/-- Given `fact:profile`, `fact:expmech` holds: a program draws a uniform description with $j$
errors in time $\mathrm{poly}(N, m) \cdot 2^{O(r / \sqrt{\log r})}$, where
$r = \max\{4\kappa m, m+1, \kappa^2\}$. -/
def Mechanism.Result : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] {profiler : Program .context (.list .nat)}
      {T : Time},
    FactProfile K profiler T → ∃ sampler T', FactExpMech K sampler T'

end Bayesicl.Claims
