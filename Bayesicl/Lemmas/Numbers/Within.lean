import Bayesicl.Lemmas.Numbers.Order

/-!
# Bounds on an absolute value

$|x| \le e$ is written as two inequalities, so that it stays linear arithmetic.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {x y d e : K}

/-- $|x| \le e$. -/
def Within (x e : K) : Prop := -e ≤ x ∧ x ≤ e

theorem Within.self (hx : 0 ≤ x) : Within x x := by grind [Within]

theorem Within.congr (h : Within x d) (hxy : x = y) (hde : d = e) : Within y e := hxy ▸ hde ▸ h

theorem Within.mono (h : Within x d) (hde : d ≤ e) : Within x e := by grind [Within]

theorem Within.neg (h : Within x e) : Within (-x) e := by grind [Within]

theorem Within.add (hx : Within x d) (hy : Within y e) : Within (x + y) (d + e) := by grind [Within]

theorem Within.mul (hx : Within x d) (hy : Within y e) : Within (x * y) (d * e) := by
  unfold Within at *
  have := mul_nonneg (a := d - x) (b := e - y) (by grind) (by grind)
  have := mul_nonneg (a := d - x) (b := e + y) (by grind) (by grind)
  have := mul_nonneg (a := d + x) (b := e - y) (by grind) (by grind)
  have := mul_nonneg (a := d + x) (b := e + y) (by grind) (by grind)
  grind

end Bayesicl
