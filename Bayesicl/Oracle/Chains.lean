import Bayesicl.Oracle.Protocol
import Bayesicl.Spec.Chains

/-!
# Unbiased estimates and Markov chains, evaluated at the rationals

The states are the descriptions of the task. A step arrives as pairs of a state and the law of the
next one. It stays put at any state that it leaves out.
-/

namespace Bayesicl.Oracle

private instance {α : Type} (d : Dist Rat α) : Decidable d.IsProbability :=
  decidable_of_iff (_ ∧ _) ⟨fun h => ⟨h.1, h.2⟩, fun h => ⟨h.nonneg, h.total⟩⟩

/-- The step that a request lists. -/
def listedStep {N : Nat} (table : List (Description N × Dist Rat (Description N)))
    (w : Description N) : Dist Rat (Description N) :=
  (table.lookup w).getD (pure w)

/-- The handlers for `Spec/Chains.lean`. The chain averages the number that a state spells. -/
def chainHandlers : List (String × Handler) := [
  ("IsUnbiased", fun r => do
    let estimate ← argument (Dist Rat Rat) r "estimate"
    let p ← argument Rat r "p"
    have : Decidable (IsUnbiased estimate p) := by unfold IsUnbiased; infer_instance
    reply (decide (IsUnbiased estimate p))),
  ("chainAverage", onTask fun p r => do
    let stages := (← argument (List _) r "stages").map (Prod.map listedStep listedStep)
    reply (chainAverage stages (·.toNat) (← argument (Description p.N) r "start"))),
  ("Keeps", onTask fun p r => do
    let π ← argument (Dist Rat (Description p.N)) r "law"
    let step := listedStep (← argument _ r "step")
    have : Decidable (Keeps π step) := by unfold Keeps; infer_instance
    reply (decide (Keeps π step))),
  ("IsReversible", onTask fun p r => do
    let π ← argument (Dist Rat (Description p.N)) r "law"
    let step := listedStep (← argument _ r "step")
    have : Decidable (IsReversible π step) := by unfold IsReversible; infer_instance
    reply (decide (IsReversible π step))),
  ("metropolis", onTask fun p r => do
    let π ← argument (Dist Rat (Description p.N)) r "law"
    reply (metropolis π (listedStep (← argument _ r "propose")) (← argument _ r "w")))]

end Bayesicl.Oracle
