import Bayesicl.Spec.Distribution

/-!
# Unbiased estimates and Markov chains

Only `beyond/bracket` needs this file. A step of a chain is a function from the present state to the
law of the next one.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {α : Type}

/-- `estimate` is the law of a random number that lies in $[0, 1]$ and has the mean $p$. -/
def IsUnbiased (estimate : Dist K K) (p : K) : Prop :=
  estimate.IsProbability ∧ Pr[q ← estimate; ¬(0 ≤ q ∧ q ≤ 1)] = 0 ∧ 𝔼[q ← estimate; q] = p

/-- The law of the average that a chain records of `f`. Each stage takes its `step`, and records the
mean of `f` over a trial step `look`, which it does not take. With `pure` as `look` it records `f`
at the state itself. There must be a stage. -/
def chainAverage (stages : List ((α → Dist K α) × (α → Dist K α))) (f : α → K) (start : α) :
    Dist K K := do
  let mut state := start
  let mut total : K := 0
  for (step, look) in stages do
    state ← step state
    total := total + expect (look state) f
  pure (total / stages.length)

variable [DecidableEq α]

/-- From a state with the law $\pi$, `step` leads to a state with the law $\pi$. Nothing is asked of
it at the states that $\pi$ rules out. -/
def Keeps (π : Dist K α) (step : α → Dist K α) : Prop :=
  (∀ w, 0 < Pr[u ← π; u = w] → (step w).IsProbability) ∧
  ∀ v, Pr[u ← π >>= step; u = v] = Pr[u ← π; u = v]

/-- From a state with the law $\pi$, `step` goes from $w$ to $v$ as often as from $v$ to $w$. -/
def IsReversible (π : Dist K α) (step : α → Dist K α) : Prop :=
  (∀ w, 0 < Pr[u ← π; u = w] → (step w).IsProbability) ∧
  ∀ w v, Pr[u ← π; u = w] * Pr[u ← step w; u = v] = Pr[u ← π; u = v] * Pr[u ← step v; u = w]

/-- The Metropolis–Hastings step from a state $w$ with $\pi(w) > 0$. It proposes $v$ with some
probability $Q(w, v)$, and accepts it with probability
$\min\{1, \frac{\pi(v) Q(v, w)}{\pi(w) Q(w, v)}\}$, from which the total weight of $\pi$ cancels. -/
def metropolis (π : Dist K α) (propose : α → Dist K α) (w : α) : Dist K α := do
  let flow (a b : α) := Pr[u ← π; u = a] * Pr[u ← propose a; u = b]
  let v ← propose w
  let accept ← bernoulli (min 1 (flow v w / flow w v))
  pure (if accept then v else w)

end Bayesicl
