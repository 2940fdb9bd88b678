import Bayesicl.Spec.Posterior

/-! # Mistakes without noise -/

namespace Bayesicl

variable {N : Nat} {X : Type}

/-- $S_t$ without noise: the first $t$ of infinitely many inputs, labelled by $w$. -/
def noiselessContext (h : Class N X) (w : Description N) (inputs : Nat → X) (t : Nat) :
    Context X :=
  (List.range t).map fun i => (inputs i, h w (inputs i))

/-- In how many of the first $T$ rounds of a noiseless episode the Bayes predictor is wrong. -/
def mistakes (K : Type) [OrderedField K] (h : Class N X) (w : Description N) (inputs : Nat → X)
    (T : Nat) : Nat :=
  (List.range T).countP fun t =>
    bayes h (0 : K) (noiselessContext h w inputs t) (inputs t) != h w (inputs t)

end Bayesicl
