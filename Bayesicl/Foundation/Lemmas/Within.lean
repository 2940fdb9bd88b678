import Bayesicl.Foundation.Lemmas.Order

/-!
# Bounds on an absolute value

$|x| \le e$ is written as two inequalities, so that it stays linear arithmetic.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {x y d e : K}

/-- $|x| \le e$. -/
def Within (x e : K) : Prop := -e ≤ x ∧ x ≤ e

theorem Within.mul (hx : Within x d) (hy : Within y e) : Within (x * y) (d * e) := by
  unfold Within at *
  have := mul_nonneg (a := d - x) (b := e - y) (by grind) (by grind)
  have := mul_nonneg (a := d - x) (b := e + y) (by grind) (by grind)
  have := mul_nonneg (a := d + x) (b := e - y) (by grind) (by grind)
  have := mul_nonneg (a := d + x) (b := e + y) (by grind) (by grind)
  grind

end Bayesicl
