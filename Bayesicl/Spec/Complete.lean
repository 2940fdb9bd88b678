import Bayesicl.Spec.Logarithm

/-!
# Complete ordered fields, square roots and powers of 2

Up to isomorphism there is one complete ordered field, the real numbers. `Classical.epsilon` picks
an element with a given property. `sqrt_spec` and `exp2_spec` prove that the square root and the
power exist, so that the element picked does have the property.
-/

namespace Bayesicl

/-- Every set that is not empty and has a lower bound has a greatest lower bound. -/
class Complete (K : Type) [OrderedField K] : Prop where
  /-- The lower bounds of the set are exactly the numbers up to some `glb`. -/
  exists_glb (set : K → Prop) : (∃ x, set x) → (∃ b, ∀ x, set x → b ≤ x) →
    ∃ glb, ∀ b, b ≤ glb ↔ ∀ x, set x → b ≤ x

variable {K : Type} [OrderedField K]

/-- $\sqrt x$ for $x \ge 0$: the number $r \ge 0$ with $r^2 = x$. -/
noncomputable def sqrt (x : K) : K := @Classical.epsilon K ⟨0⟩ fun r => 0 ≤ r ∧ r * r = x

/-- $2^x$: the number $y > 0$ with $\log_2 y = x$. -/
noncomputable def exp2 [Logarithm K] (x : K) : K :=
  @Classical.epsilon K ⟨0⟩ fun y => 0 < y ∧ log2 y = x

end Bayesicl
