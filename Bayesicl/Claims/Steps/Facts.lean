import Bayesicl.Spec.Programs.Adder
import Bayesicl.Spec.Programs.Parts
import Bayesicl.Spec.Programs.Times
import Bayesicl.Spec.Programs.Unranking

/-!
# The steps that derive the cited facts

A *polynomial overhead* on a time $T$ is $(N + m + 2^\kappa + T + 2)^d$, where $d$ is chosen before
$T$, $\kappa$, $N$ and $m$.
-/

namespace Bayesicl.Claims
open Programs

namespace VersionSpaces

/-- Our language runs any stack machine. If the machine halts within $t < 2^r$ steps, then the
simulator, given $r$ rounds, returns its output at a cost that is polynomial in the word's length,
$r$ and $t$. -/
def Step1 : Prop :=
  ∀ M : Machine, ∃ d, ∀ (word answer rounds : List Bool) (t : Nat),
    M.Outputs word answer t → t < 2 ^ rounds.length →
    (simulate M).Computes (word, rounds) answer ((word.length + rounds.length + t + 2) ^ d)

/-- Let a $\kappa$-CNF with $M$ clauses be in normal form. It is then a $k$-CNF in normal form for
some $k \le \kappa$, with this property: if a machine, given its `formulaWord` for that $k$, counts
its solutions within $t \le 2^{CkM}$ steps, then a program counts them at a cost that is polynomial
in $\kappa$, $n$, $M$ and $t$. -/
def Step2 : Prop :=
  ∀ (machine : Machine) (C : Nat), ∃ d, ∀ κ n Γ, IsNormalForm κ n Γ →
    ∃ k ≤ κ, IsNormalForm k n Γ ∧ ∀ t ≤ 2 ^ (C * (k * Γ.length)),
      machine.Outputs (formulaWord k n Γ) (lowBits (n + 1) (modelCount n Γ)) t →
      (countByMachine machine C).Computes (List.range n, Γ) (modelCount n Γ)
        ((κ + n + Γ.length + t + 2) ^ d)

/-- Given the counting theorem, a program counts version spaces in a time that is both
$\mathrm{poly}(N, m) \cdot 2^\kappa \cdot 2^{O(\kappa^2 g(N))}$ and
$\mathrm{poly}(N, m) \cdot 2^{O(\kappa \, 2^\kappa m / \sqrt{\log m})}$. -/
def Step3 : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K],
    CountingTheorem K →
    ∃ counter T, IsVersionCounter counter T ∧ IsNoiselessTime K T ∧ IsFixedWidthTime K T

/-- A counter of version spaces of any speed gives a sampler of them, at a polynomial overhead. -/
def Step4 : Prop :=
  ∀ {K} [OrderedField K] (counter : Program .context .nat), ∃ d, ∀ T,
    IsVersionCounter counter T → IsVersionSampler K (versionSampler counter) (overhead d T)

end VersionSpaces

namespace FixedWidth

/-- For each $j \le m$, a program writes down a $(\kappa + 4)$-local context of at most $8m$
examples on at most $N + 7m$ bits, whose version space has $c_j$ members. Its cost is polynomial in
$N$, $m$ and $2^\kappa$. -/
def Step1 : Prop :=
  ∃ d, ∀ c : LocalContext, ∀ j ≤ c.m, ∃ c' : LocalContext,
    c'.κ = c.κ + 4 ∧ c'.N ≤ c.N + 7 * c.m ∧ c'.m ≤ 8 * c.m ∧
    (versionSpace c'.h c'.S).length = profile c.h c.S j ∧
    levelContext.Computes (c.encode, j) c'.encode ((c.N + c.m + 2 ^ c.κ + 2) ^ d)

/-- Let a program count version spaces, and for $\kappa \ge 1$ let $T'$ bound its time on the
contexts that step 1 writes. Then a program computes the profile, at a polynomial overhead on
$T'$. -/
def Step2 : Prop :=
  ∀ counter : Program .context .nat, ∃ d, ∀ T T' : Time,
    IsVersionCounter counter T →
    (∀ κ N m N' m', 1 ≤ κ → N' ≤ N + 7 * m → m' ≤ 8 * m → T (κ + 4) N' m' ≤ T' κ N m) →
    IsProfiler (profileByAdder counter) (overhead d T')

/-- Given the counting theorem, a program computes the profile in time
$\mathrm{poly}(N, m) \cdot 2^{O(\kappa \, 2^\kappa m / \sqrt{\log m})}$. -/
def Step3 : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K],
    CountingTheorem K → ∃ profiler T, IsProfiler profiler T ∧ IsFixedWidthTime K T

end FixedWidth

/-- A program for the profile of any speed gives a sampler of the descriptions with $j$ errors, at a
polynomial overhead. -/
def Mechanism.Step1 : Prop :=
  ∀ {K} [OrderedField K] (profiler : Program .context (.list .nat)), ∃ d, ∀ T,
    IsProfiler profiler T → IsLevelSampler K (levelSampler profiler) (overhead d T)

end Bayesicl.Claims
