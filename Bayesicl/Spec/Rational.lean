import Bayesicl.Spec.Distribution

/-!
# The rationals inside an ordered field

These definitions let a claim say that a value computed with exact fractions equals the value in the
real numbers.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {α : Type}

attribute [local instance] Lean.Grind.Ring.intCast

/-- A rational as an element of `K`: its numerator divided by its denominator. -/
def ofRat (q : Rat) : K := (q.num : K) / (q.den : K)

/-- The same outcomes, with their rational weights read in `K`. -/
def Dist.ofRat (d : Dist Rat α) : Dist K α := ⟨d.outcomes.map fun a => (a.1, Bayesicl.ofRat a.2)⟩

end Bayesicl
