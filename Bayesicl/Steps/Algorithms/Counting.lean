import Bayesicl.Claims.Steps.Algorithms
import Bayesicl.Ledger.Attribute
import Bayesicl.Lemmas.Counting.Profile

/-!
# `thm:bayesalg`: from counts to the posterior

The steps that turn counts of descriptions into $p_S(x)$: 1, 2.1, 3.1, 3.2 and 3.3. They hold for
every class, local or not, and say nothing of time.
-/

namespace Bayesicl
open Claims.Algorithms

variable {K : Type} [OrderedField K] {N : Nat} {X : Type}

/-- Proof. The errors on the old examples stay as they are, and the exponents add. -/
@[step "thm:bayesalg" 1]
theorem positive_example_scales_weight : Step1 := by
  intro K _ N X h η S x w
  have herrors : errors h (withPositive S x) w = _ := errors_concat w x true
  exact ⟨herrors, by rw [weight, herrors, pow_add, weight]⟩

/-- Proof. Every weight is 1 inside $\mathrm{VS}(S)$ and 0 outside, and the new example keeps just
the members that label $x$ with 1. -/
@[step "thm:bayesalg" 2 1]
theorem posteriorMean_is_ratio_of_versionSpaces : Step2_1 := by
  intro K _ N X h S x hZ
  exact ⟨natCast_pos.mp (totalWeight_noiseless (K := K) ▸ hZ), posteriorMean_noiseless x⟩

/-- Proof. The new example leaves a description with $h_w(x) = 1$ at its error count, and moves
every other description up by one. -/
@[step "thm:bayesalg" 3 1]
theorem profiles_split_by_label : Step3_1 := by
  intro N X h S x j
  refine ⟨?_, ?_, List.countP_eq_zero.mpr fun w _ => ?_⟩
  · simp only [profile, splitProfile]
    induction descriptions N <;> grind
  · simp only [profile, splitProfile, (positive_example_scales_weight h (0 : Rat) S x _).1]
    induction descriptions N <;> grind
  · have := errors_le_length (h := h) (S := S) w
    grind

/-- Proof. Solve the two equations of the last step for $a_j$ and $b_j$, and use induction on
$j$. -/
@[step "thm:bayesalg" 3 2]
theorem profiles_determine_split : Step3_2 := by
  intro N X h S x j
  have hsplit := profiles_split_by_label h S x
  refine ⟨by have := hsplit j; omega, by have := hsplit j; omega, ?_⟩
  induction j with
  | zero => simp [recoverSplit, hsplit 0]
  | succ j ih => simp [recoverSplit, ih, hsplit (j + 1)]

/-- Proof. Group the descriptions by their error count. The denominator is $Z_S$, a sum of $2^N$
positive weights. -/
@[step "thm:bayesalg" 3 3]
theorem posteriorMean_is_ratio_of_polynomials : Step3_3 := by
  intro K _ N X h η hη hnoisy S x
  intro levels
  rw [← totalWeight_eq_sum_profile, ← positiveWeight_eq_sum_splitProfile]
  exact ⟨by rw [posteriorMean, prob, expect_posterior], totalWeight_pos hη hnoisy⟩

end Bayesicl
