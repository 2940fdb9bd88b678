import Bayesicl.Lemmas.Reals.Limits
import Bayesicl.Lemmas.Reals.Logarithm

/-!
# The real numbers exist

The one fact that the rest of the library takes from this folder.
-/

namespace Bayesicl

/-- Some ordered field is complete and has a logarithm. -/
theorem exists_reals :
    ∃ (K : Type) (_ : OrderedField K), Complete K ∧ Nonempty (Logarithm K) :=
  ⟨Construction.Limit, inferInstance, inferInstance, Construction.nonempty_logarithm⟩

end Bayesicl
