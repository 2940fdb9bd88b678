import Bayesicl.Spec.Posterior

/-!
# What the algorithms count

The longer context $S^+$, the counts $a_j$ and $b_j$, and the parameters in the running times.
-/

namespace Bayesicl

variable {N : Nat} {X : Type}

/-- $S^+$: the context $S$, followed by the query with the label 1. -/
def withPositive (S : Context X) (x : X) : Context X := S ++ [(x, true)]

/-- How many descriptions make $j$ errors on $S$ and give $x$ the label $y$. This is $a_j$ for
$y = 1$ and $b_j$ for $y = 0$. -/
def splitProfile (h : Class N X) (S : Context X) (x : X) (y : Bool) (j : Nat) : Nat :=
  (descriptions N).countP fun w => errors h S w = j ∧ h w x = y

/-- The pair $(a_j, b_j)$ from the coefficients of two profiles: $a_j = c^+_j - b_{j-1}$ with
$b_{-1} = 0$, and then $b_j = c_j - a_j$. -/
def recoverSplit (c cPlus : Nat → Nat) : Nat → Nat × Nat
  | 0 => (cPlus 0, c 0 - cPlus 0)
  | j + 1 =>
    let a := cPlus (j + 1) - (recoverSplit c cPlus j).2
    (a, c (j + 1) - a)

/-- The parameter in the time of the cited facts, on a context of $m$ examples:
$\max\{4\kappa m,\ m+1,\ \kappa^2\}$. The appendix does not state the facts, so this is a
*guess*. -/
def factParameter (κ m : Nat) : Nat := max (4 * κ * m) (max (m + 1) (κ ^ 2))

/-- $s = \max\{4\kappa(m+1),\ m+2,\ \kappa^2\}$. The appendix leaves $s$ undefined, so this is a
*guess*. `thm:bayesalg/3.4` checks that $s$ is the facts' parameter on $S^+$. -/
def sizeParameter (κ m : Nat) : Nat := max (4 * κ * (m + 1)) (max (m + 2) (κ ^ 2))

end Bayesicl
