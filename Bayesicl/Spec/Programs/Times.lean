import Bayesicl.Spec.Programs.Interfaces

/-!
# Explicit bounds on the programs' costs

`T` is the time of the counter or sampler that a program is built around. The constants are what
the cost analysis certifies, rounded up; no effort went into making them small.
-/

namespace Bayesicl.Programs

/-- The cost of $p_S(x)$ or Bayes without noise: two counts, and the arithmetic around them. -/
def noiselessTime (T : Time) : Time := fun κ N m =>
  T κ N (m + 1) + T κ N m + 200 * (N + m + 2) ^ 3 * 2 ^ κ

/-- The cost of Gibbs without noise: one draw of a description, and reading its label. -/
def noiselessGibbsTime (T : Time) : Time := fun κ N m =>
  T κ N m + 40 * (N + m + 2) ^ 3 * 2 ^ κ

/-- The cost of $p_S(x)$ or Bayes at $\eta = a/b$: two profiles, and the arithmetic around them. -/
def noisyTime (T : Time) (b : Nat) : Time := fun κ N m =>
  T κ N (m + 1) + T κ N m + 600 * (N + m + b.log2 + 2) ^ 6 * 2 ^ κ

/-- The cost of Gibbs at $\eta = a/b$: one profile in time `T`, one draw of a description with $j$
errors in time `T'`, and the arithmetic around them. -/
def noisyGibbsTime (T T' : Time) (b : Nat) : Time := fun κ N m =>
  T κ N m + T' κ N m + 500 * (N + m + b.log2 + 2) ^ 7 * 2 ^ κ

/-- The cost of Gibbs at $\eta = a/b$ from $k$ fair bits. -/
def fairBitTime (T : Time) (k b : Nat) : Time := fun κ N m => (k + 1) * (80 * noisyTime T b κ N m)

/-- The cost of writing down the formula $\Gamma_S$. -/
def formulaTime : Time := fun κ N m => 90 * (N + m + 2) ^ 3 * 2 ^ κ

/-- The cost of $p_S(x)$ without noise, from a counter of formulas with time `T`. -/
def fromCountTime (T : (N M : Nat) → Nat) : Time := fun κ N m =>
  2 * T N ((m + 1) * 2 ^ κ) + 40000 * (N + m + 2) ^ 4 * 2 ^ κ

/-- A polynomial in the size of a context and in the time `T`. -/
def overhead (degree : Nat) (T : Time) : Time := fun κ N m =>
  (N + m + 2 ^ κ + T κ N m + 2) ^ degree

/-- The cost of counting, of the profile, or of sampling, by trying every description. -/
def enumerationTime : Time := fun κ N m => 400 * (N + m + 2) ^ 4 * 2 ^ κ * 2 ^ N

/-- The cost of counting the solutions of a $\kappa$-CNF by trying every assignment. -/
def modelEnumerationTime (κ N M : Nat) : Nat := 120 * (κ + N + M + 2) ^ 3 * 2 ^ N

end Bayesicl.Programs
