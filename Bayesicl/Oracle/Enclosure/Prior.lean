import Bayesicl.Oracle.Enclosure.Logarithm
import Bayesicl.Spec.LogLoss

/-!
# Rational enclosures of the entropy, the log loss and the sharper bound

What the oracle computes for the definitions beyond the appendix that have a logarithm. Each is
proved to contain the real value in `Oracle/Enclosure/PriorSound.lean`.
-/

namespace Bayesicl

variable {N : Nat} {X : Type}

/-- Encloses the expectation of a number that `f` encloses at each outcome. -/
def encloseExpect {α : Type} (d : Dist Rat α) (f : α → Enclosure) : Enclosure :=
  ⟨𝔼[a ← d; (f a).lower], 𝔼[a ← d; (f a).upper]⟩

/-- Encloses the entropy of a prior. -/
def encloseEntropy (precision : Nat) (prior : Dist Rat (Description N)) : Enclosure :=
  encloseExpect prior fun w => encloseLog2 precision (1 / Pr[v ← prior; v = w])

/-- Encloses a log loss, if it is finite. -/
def encloseLogLoss (precision : Nat) (law : Dist Rat (Episode N X)) (F : Learner Rat X) :
    Enclosure :=
  encloseExpect law fun e => encloseLog2 precision (1 / targetForecast F e)

/-- Encloses the sharper bound, unless the precision is too low to tell $H(\eta)$ from 1. -/
def encloseSharperBound (precision : Nat) (information η : Rat) : Option Enclosure :=
  let noise := encloseBinaryEntropy precision η
  let bound (entropy : Rat) := (1 - 2 * η) * information / (2 * (1 - entropy))
  if noise.upper < 1 then some ⟨bound noise.lower, bound noise.upper⟩ else none

end Bayesicl
