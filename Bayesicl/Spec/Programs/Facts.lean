import Bayesicl.Spec.Exponents
import Bayesicl.Spec.Programs.Interfaces

/-!
# The appendix's running times, and the three facts that it cites

The facts contradict the Exponential Time Hypothesis, and are hypotheses of the appendix's steps.
`Claims/Facts.lean` says what they follow from. Each bound below has one constant $c$ for all
$\kappa$, $N$ and $m$, unless it says otherwise.
-/

namespace Bayesicl

variable (K : Type) [OrderedField K] [Logarithm K]

/-- $T \le \mathrm{poly}(N, m) \cdot 2^\kappa \cdot T_\kappa(N)$, where
$T_\kappa(N) = 2^{O(\kappa^2 g(N))}$ is a *guess*. -/
def IsNoiselessTime (T : Time) : Prop :=
  ∃ c : Nat, ∀ κ N m, (T κ N m : K) ≤
    ((N + m + 2) ^ c * 2 ^ κ : Nat) * exp2 ((c * κ ^ 2 : Nat) * noiselessExponent K N)

/-- $T \le \mathrm{poly}(m) \cdot 2^{o(N)}$, along every
$\kappa(N) = o((\log N)^{1/4} / \sqrt{\log\log N})$. -/
def IsSubexponentialTime (T : Time) : Prop :=
  ∃ c : Nat, ∀ κ, GrowsSlowly K κ → ∀ ε : K, 0 < ε → ∃ N₀ : Nat, ∀ N ≥ N₀, ∀ m,
    (T (κ N) N m : K) ≤ ((m + 2) ^ c : Nat) * exp2 (ε * N)

/-- $T \le \mathrm{poly}(N, m) \cdot 2^{O(r / \sqrt{\log r})}$, where $r$ is the `factParameter` of
the context. -/
def IsProfileTime (T : Time) : Prop :=
  ∃ c : Nat, ∀ κ N m, (T κ N m : K) ≤
    ((N + m + 2) ^ c : Nat) * exp2 (c * noisyExponent K (factParameter κ m))

/-- $T \le \mathrm{poly}(N, m, \log b) \cdot 2^{O(s / \sqrt{\log s})}$, where $b$ is the
denominator of the noise rate. -/
def IsNoisyTime (T : (b : Nat) → Time) : Prop :=
  ∃ c : Nat, ∀ b κ N m, (T b κ N m : K) ≤
    ((N + m + b.log2 + 2) ^ c : Nat) * exp2 (c * noisyExponent K (sizeParameter κ m))

/-- The bound of `IsNoisyTime` at one locality $\kappa$, with a constant that may depend on
$\kappa$. -/
def IsNoisyTimeAt (κ : Nat) (T : (b : Nat) → Time) : Prop :=
  ∃ c : Nat, ∀ b N m, (T b κ N m : K) ≤
    ((N + m + b.log2 + 2) ^ c : Nat) * exp2 (c * noisyExponent K (sizeParameter κ m))

/-- $T \le \mathrm{poly}(N, m) \cdot 2^{O(\kappa \, 2^\kappa m / \sqrt{\log m})}$. -/
def IsFixedWidthTime (T : Time) : Prop :=
  ∃ c : Nat, ∀ κ N m, (T κ N m : K) ≤ ((N + m + 2) ^ c : Nat) * exp2 (c * widthExponent K κ m)

/-- `fact:vs`: one program counts version spaces, and another samples them, in time
$\mathrm{poly}(N, m) \cdot 2^\kappa \cdot T_\kappa(N)$. -/
def FactVS (counter sampler : Program .context .nat) (T : Time) : Prop :=
  IsVersionCounter counter T ∧ IsVersionSampler K sampler T ∧ IsNoiselessTime K T

/-- `fact:profile`: a program computes $E_S$ in time
$\mathrm{poly}(N, m) \cdot 2^{O(r / \sqrt{\log r})}$, where $r = \max\{4\kappa m, m+1, \kappa^2\}$.
This form is a *guess*. -/
def FactProfile (profiler : Program .context (.list .nat)) (T : Time) : Prop :=
  IsProfiler profiler T ∧ IsProfileTime K T

/-- `fact:expmech`. Our *guess* is that the mechanism draws a number of errors $j$ with weight
$c_j \mu^j$, and then a uniform description with $j$ errors. We program the first draw. The fact is
that a program makes the second, in a time of the same form as that of `fact:profile`. -/
def FactExpMech (sampler : Program (.context ⨯ .nat) .nat) (T : Time) : Prop :=
  IsLevelSampler K sampler T ∧ IsProfileTime K T

end Bayesicl
