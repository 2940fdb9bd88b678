import Bayesicl.Claims.SharperGibbs
import Bayesicl.Ledger.Attribute
import Bayesicl.Lemmas.Numbers.Calculus
import Bayesicl.Lemmas.Numbers.Concavity
import Bayesicl.Spec.Episode

/-!
# The entropy lies above a parabola

Steps 1 to 3 of `beyond/gibbs`: the inequality between numbers on which the Gibbs bound rests. It
is the one part of the risk bounds whose proof uses completeness.
-/

namespace Bayesicl
open Claims.SharperGibbs

variable {K : Type} [OrderedField K] {u z θ p η : K}

private theorem scaled_range (hu : 0 ≤ u ∧ u ≤ 1) (hz : 0 ≤ z) : 0 ≤ u * z ∧ u * z ≤ z :=
  ⟨mul_nonneg hu.1 hz, by simpa only [one_mul] using mul_le_mul_right hz hu.2⟩

/-- $2 / (1 - z^2)$ increases. -/
private theorem reciprocals_le {x y : K} (hx : 0 ≤ x) (hxy : x ≤ y) (hy : y < 1) :
    1 / (1 - x) + 1 / (1 + x) ≤ 1 / (1 - y) + 1 / (1 + y) := by
  have : 1 - x ≠ 0 ∧ 1 + x ≠ 0 ∧ 1 - y ≠ 0 ∧ 1 + y ≠ 0 := by grind
  rw [← sub_nonneg_iff, show 1 / (1 - y) + 1 / (1 + y) - (1 / (1 - x) + 1 / (1 + x)) =
    (y - x) / (1 - x) / (1 - y) - (y - x) / (1 + x) / (1 + y) by grind, sub_nonneg_iff]
  exact Std.le_trans (div_le_div_left (div_nonneg (by grind) (by grind)) (by grind) (by grind))
    (div_le_div_right (by grind) (div_le_div_left (by grind) (by grind) (by grind)))

variable [Logarithm K]

/-- The rise of the log-odds from `x` to `y`, bounded by the tangents of its two logarithms. -/
private theorem logOdds_sub_le {x y : K} (hx : 0 ≤ x ∧ x < 1) (hy : 0 ≤ y ∧ y < 1) :
    ln ((1 + y) / (1 - y)) - ln ((1 + x) / (1 - x)) ≤ (y - x) * (1 / (1 + x) + 1 / (1 - y)) := by
  have := add_le_add (ln_sub_ln_le (x := 1 + y) (y := 1 + x) (by grind) (by grind))
    (ln_sub_ln_le (x := 1 - x) (y := 1 - y) (by grind) (by grind))
  rw [ln_div (by grind) (by grind), ln_div (x := 1 + x) (by grind) (by grind)]
  exact Std.le_trans (Std.le_of_eq (by grind)) (Std.le_trans this (Std.le_of_eq (by grind)))

/-- The tangent of the entropy, with probabilities written as $(1 + z) / 2$. -/
private theorem entropy_sub_le {x y : K} (hx : 0 ≤ x ∧ x < 1) (hy : 0 ≤ y ∧ y ≤ 1) :
    binaryEntropy ((1 + y) / 2) - binaryEntropy ((1 + x) / 2) ≤
      (x - y) / 2 * log2 ((1 + x) / (1 - x)) := by
  have := binaryEntropy_le_tangent (q := (1 + y) / 2) (p := (1 + x) / 2) (by grind) (by grind)
  rw [show (1 + x) / (1 - x) = (1 + x) / 2 / (1 - (1 + x) / 2) by grind,
    log2_div (x := (1 + x) / 2) (by grind) (by grind)]
  grind

variable [Complete K]

/-- Proof. Both sides vanish at $z = 0$. The derivative of $L$ is a multiple of $1/(1-z^2)$, which
increases, so the right side grows at least as fast as the left. -/
@[step "beyond/gibbs" 1]
theorem logOdds_scaled_le : Step1 := by
  intro K _ u z _ _ hu hz
  have rises := le_of_falls_to_second_order
    (fun z => u * ln ((1 + z) / (1 - z)) - ln ((1 + u * z) / (1 - u * z)))
    (fun z => u * (1 / (1 - u * z) - 1 / (1 + z))) hz.1 fun x y hx hxy hy => by
      have hux := scaled_range hu hx
      have huy := scaled_range (z := y) hu (by grind)
      have hplain := mul_le_mul_left hu.1 (logOdds_sub_le (x := y) (y := x) (by grind) (by grind))
      have hscaled := logOdds_sub_le (x := u * x) (y := u * y) (by grind) (by grind)
      have hslopes := mul_le_mul_left (mul_nonneg (b := y - x) hu.1 (by grind))
        (reciprocals_le hux.1 hux.2 (by grind))
      have := sub_nonneg_iff.mpr
        (add_le_add (add_le_add hplain hscaled) hslopes)
      refine sub_nonneg_iff.mp (Std.le_trans this (Std.le_of_eq ?_))
      clear this hplain hscaled hslopes
      generalize ln ((1 + x) / (1 - x)) = a, ln ((1 + y) / (1 - y)) = b,
        ln ((1 + u * x) / (1 - u * x)) = c, ln ((1 + u * y) / (1 - u * y)) = d
      generalize 1 / (1 - u * x) = e, 1 / (1 + u * x) = f, 1 / (1 - u * y) = g, 1 / (1 + x) = i,
        1 / (1 - x) = j, 1 / (1 + y) = k
      grind
  rw [mul_zero, show (1 + 0) / (1 - 0) = (1 : K) by grind, ln_one,
    show u * 0 - 0 = 0 by grind, sub_nonneg_iff] at rises
  exact Std.le_trans (div_le_div_right (Std.le_of_lt ln_two_pos) rises)
    (Std.le_of_eq (by rw [log2]; grind))

/-- Proof. Both sides vanish at $\theta = 0$. Since $\varphi' = L/2$, the derivative of their
difference in $\theta$ is $\frac{u}{2}(u L(\theta) - L(u\theta))$, which step 1 shows is not
negative. -/
@[step "beyond/gibbs" 2]
theorem entropy_deficit_scaled_le : Step2 := by
  intro K _ u θ _ _ hu hθ
  by_cases hone : u = 1
  · rw [hone, one_mul]; grind
  have rises := le_of_falls_to_second_order
    (fun z => binaryEntropy ((1 + u * z) / 2) - u ^ 2 * binaryEntropy ((1 + z) / 2))
    (fun z => u / 2 * log2 ((1 + u * z) / (1 - u * z))) hθ.1 fun x y hx hxy hy => by
      have hux := scaled_range hu hx
      have huy : 0 ≤ u * y ∧ u * y < 1 := by
        have := mul_lt_mul_right (c := y) (a := u) (b := 1) (by grind) (by grind)
        exact ⟨mul_nonneg hu.1 (by grind), by grind⟩
      have hplain := mul_le_mul_left (pow_nonneg hu.1 2)
        (entropy_sub_le (x := x) (y := y) (by grind) (by grind))
      have hscaled := entropy_sub_le (y := u * x) huy (by grind)
      have hslopes := mul_le_mul_left (mul_nonneg (b := (y - x) / 2) hu.1 (by grind))
        (logOdds_scaled_le (z := x) hu (by grind))
      have := sub_nonneg_iff.mpr
        (add_le_add (add_le_add hplain hscaled) hslopes)
      refine sub_nonneg_iff.mp (Std.le_trans this (Std.le_of_eq ?_))
      clear this hplain hscaled hslopes
      generalize log2 ((1 + x) / (1 - x)) = a, log2 ((1 + u * x) / (1 - u * x)) = b,
        log2 ((1 + u * y) / (1 - u * y)) = c
      grind
  rw [mul_zero, add_zero, binaryEntropy_half] at rises
  grind

/-- Proof. Take $u = |1-2p|$ and $\theta = 1-2\eta$ in step 2. Then $\varphi(\theta) = 1 - H(\eta)$,
$\varphi(u\theta) = 1 - H(\hat p)$ and $1 - u^2 = 4p(1-p)$. -/
@[step "beyond/gibbs" 3]
theorem parabola_le_entropy_gain : Step3 := by
  intro K _ p η _ _ hη hp
  obtain ⟨u, hu, hsquare, hentropy⟩ : ∃ u, (0 ≤ u ∧ u ≤ 1) ∧ 4 * p * (1 - p) = 1 - u ^ 2 ∧
      binaryEntropy (η + (1 - 2 * η) * p) = binaryEntropy ((1 + u * (1 - 2 * η)) / 2) := by
    by_cases hhalf : p ≤ 1 / 2
    · refine ⟨1 - 2 * p, by grind, by grind, ?_⟩
      rw [← binaryEntropy_one_sub]
      exact congrArg _ (by grind)
    · exact ⟨2 * p - 1, by grind, by grind, congrArg _ (by grind)⟩
  have := entropy_deficit_scaled_le (θ := 1 - 2 * η) hu (by grind [IsNoiseRate])
  rw [show (1 + (1 - 2 * η)) / 2 = 1 - η by grind, binaryEntropy_one_sub, ← hentropy] at this
  rw [hsquare]
  clear hsquare hentropy
  grind

end Bayesicl
