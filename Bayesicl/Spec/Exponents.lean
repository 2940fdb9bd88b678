import Bayesicl.Spec.Complete

/-!
# The exponents in the running times

The formulas are meant for large arguments. A small argument is replaced by the least one at which
every logarithm in the formula is at least 1.
-/

namespace Bayesicl

variable (K : Type) [OrderedField K] [Logarithm K]

/-- $g(N) = N \log\log N / \sqrt{\log N}$, read at $\max\{N, 4\}$. -/
noncomputable def noiselessExponent (N : Nat) : K :=
  let n : K := (max N 4 : Nat)
  n * log2 (log2 n) / sqrt (log2 n)

/-- $s / \sqrt{\log s}$, read at $\max\{s, 2\}$. -/
noncomputable def noisyExponent (s : Nat) : K :=
  let n : K := (max s 2 : Nat)
  n / sqrt (log2 n)

/-- $\kappa \, 2^\kappa m / \sqrt{\log m}$, read at $\max\{m, 2\}$. -/
noncomputable def widthExponent (κ m : Nat) : K := (κ * 2 ^ κ : Nat) * noisyExponent K m

/-- $\kappa = o((\log N)^{1/4} / \sqrt{\log\log N})$, for a locality $\kappa(N)$ that may grow with
$N$. -/
def GrowsSlowly (κ : Nat → Nat) : Prop :=
  ∀ ε : K, 0 < ε → ∃ N₀ : Nat, ∀ N ≥ N₀,
    (κ N : K) ≤ ε * (sqrt (sqrt (log2 (N : K))) / sqrt (log2 (log2 (N : K))))

end Bayesicl
