import Bayesicl.Spec.Posterior

/-! # The class that shows the bounds to be tight -/

namespace Bayesicl

/-- The dictators: the label of the input $i$ is the bit $w_i$, or 0 if $i \ge N$. -/
def dictators (N : Nat) : Class N Nat := fun w i => w.getLsbD i

end Bayesicl
