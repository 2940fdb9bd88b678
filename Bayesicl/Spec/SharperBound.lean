import Bayesicl.Spec.Logarithm

/-! # The sharper bound, which is half of the appendix's -/

namespace Bayesicl

variable {K : Type} [OrderedField K]

/-- The sharper bound on the sum of the excess risks, $(1 - 2\eta) I / (2 (1 - H(\eta)))$, for a
task that carries $I$ bits of `information`: $N$, or the entropy of the prior. -/
def sharperBound [Logarithm K] (information η : K) : K :=
  (1 - 2 * η) * information / (2 * (1 - binaryEntropy η))

end Bayesicl
