import Bayesicl.Spec.Posterior

/-!
# Local classes

The appendix uses $\kappa$-local classes without defining them, so they are defined here from how
its proofs use them. Only the algorithms need them.
-/

namespace Bayesicl

/-- How one input is labelled: by a truth table over some bits of the description. -/
structure Rule (N : Nat) where
  /-- The positions of $w$ that the input reads. -/
  reads : List (Fin N)
  /-- The label for each value of those bits. -/
  table : List Bool
  deriving DecidableEq

variable {N : Nat} {X : Type}

/-- The row of the table that $w$ selects, $\sum_j w[\mathrm{reads}[j]] \cdot 2^j$. -/
def Rule.row (r : Rule N) (w : Description N) : Nat :=
  r.reads.foldr (fun i higher => w[i].toNat + 2 * higher) 0

/-- The label that the rule gives under the description $w$. -/
def Rule.label (r : Rule N) (w : Description N) : Bool := r.table.getD (r.row w) false

/-- The rule reads at most $\kappa$ distinct positions, and has one row for each of their values.
The appendix does not define locality, so this is a *guess*. -/
def Rule.IsLocal (r : Rule N) (κ : Nat) : Prop :=
  r.reads.Nodup ∧ r.reads.length ≤ κ ∧ r.table.length = 2 ^ r.reads.length

/-- The class in which each input comes with its rule. It is $\kappa$-local if every rule is. -/
def localClass (rule : X → Rule N) : Class N X := fun w x => (rule x).label w

end Bayesicl
