import Bayesicl.Claims.SideConditions
import Bayesicl.Ledger.Attribute
import Bayesicl.Lemmas.Numbers.Entropy

/-! # Why `lem:bayesrule` and `thm:risk` need their side conditions -/

namespace Bayesicl
open Claims.Witnesses

@[headline "groundwork/witnesses"]
theorem conditioning_needs_positive_probability : ConditioningNeedsPositiveProbability := by
  unfold ConditioningNeedsPositiveProbability
  decide +kernel

@[headline "groundwork/witnesses"]
theorem targetProb_needs_positive_probability : TargetProbNeedsPositiveProbability := by
  unfold TargetProbNeedsPositiveProbability
  decide +kernel

@[headline "groundwork/witnesses"]
theorem entropy_of_zero_is_zero : EntropyOfZeroIsZero := binaryEntropy_zero

end Bayesicl
