import Bayesicl.Spec.Complete

/-!
# The real numbers

The other claims hold for every ordered field `K` with the structure that they name. These two show
that the reals are such a field, and that `ln` is what it should be.
-/

namespace Bayesicl.Claims.Reals

/-- Some ordered field is complete and has a logarithm. Up to isomorphism it is the real line. -/
def RealsExist : Prop := ∃ (K : Type) (_ : OrderedField K), Complete K ∧ Nonempty (Logarithm K)

/-- On a complete ordered field, the two laws fix `ln` at every $x > 0$. So it is the usual one. -/
def TwoLawsDetermineLn : Prop :=
  ∀ {K} [OrderedField K] [Complete K] [logarithm : Logarithm K] (other : Logarithm K) {x : K},
    0 < x → other.ln x = logarithm.ln x

end Bayesicl.Claims.Reals
