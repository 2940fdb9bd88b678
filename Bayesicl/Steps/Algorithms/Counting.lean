import Bayesicl.Ledger.Attribute
import Bayesicl.Lemmas.Counting.Profile

/-!
# `thm:bayesalg`: from counts to the posterior

The steps that turn counts of descriptions into $p_S(x)$: 1, 2.1, 3.1, 3.2 and 3.3. They hold for
every class, local or not, and say nothing of time.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {N : Nat} {X : Type}

/-- Appending the example $(x, 1)$ adds $[h_w(x) \ne 1]$ to the error count of $w$, and so
multiplies its weight by $\mu^{[h_w(x) \ne 1]}$.

Proof. The errors on the old examples stay as they are, and the exponents add. -/
@[step "thm:bayesalg" 1]
theorem positive_example_scales_weight (h : Class N X) (η : K) (S : Context X) (x : X)
    (w : Description N) :
    errors h (withPositive S x) w = errors h S w + (if h w x = true then 0 else 1) ∧
      weight h η (withPositive S x) w =
        weight h η S w * noiseOdds η ^ (if h w x = true then 0 else 1) := by
  have herrors : errors h (withPositive S x) w = _ := errors_concat w x true
  exact ⟨herrors, by rw [weight, herrors, Lean.Grind.Semiring.pow_add, weight]⟩

/-- Without noise, and if $Z_S > 0$, the version space is not empty and
$p_S(x) = |\mathrm{VS}(S^+)| / |\mathrm{VS}(S)|$.

Proof. Every weight is 1 inside $\mathrm{VS}(S)$ and 0 outside, and the new example keeps just the
members that label $x$ with 1. -/
@[step "thm:bayesalg" 2 1]
theorem posteriorMean_is_ratio_of_versionSpaces (h : Class N X) (S : Context X) (x : X)
    (hZ : 0 < totalWeight h (0 : K) S) :
    0 < (versionSpace h S).length ∧
      posteriorMean h (0 : K) S x =
        ((versionSpace h (withPositive S x)).length : K) / (versionSpace h S).length :=
  ⟨natCast_pos.mp (totalWeight_noiseless (K := K) ▸ hZ), posteriorMean_noiseless x⟩

/-- The coefficients of $E_S$ are $c_j = a_j + b_j$, and those of $E_{S^+}$ are
$c^+_j = a_j + b_{j-1}$, where $b_{-1} = 0$. This holds for every $j$, and $a_{m+1} = 0$.

Proof. The new example leaves a description with $h_w(x) = 1$ at its error count, and moves every
other description up by one. -/
@[step "thm:bayesalg" 3 1]
theorem profiles_split_by_label (h : Class N X) (S : Context X) (x : X) (j : Nat) :
    let a := splitProfile h S x true
    let b := splitProfile h S x false
    profile h S j = a j + b j ∧
      profile h (withPositive S x) j = a j + (if j = 0 then 0 else b (j - 1)) ∧
      a (S.length + 1) = 0 := by
  refine ⟨?_, ?_, List.countP_eq_zero.mpr fun w _ => ?_⟩
  · simp only [profile, splitProfile]
    induction descriptions N <;> grind
  · simp only [profile, splitProfile, (positive_example_scales_weight h (0 : Rat) S x _).1]
    induction descriptions N <;> grind
  · have := errors_le_length (h := h) (S := S) w
    grind

/-- The two profiles determine every $a_j$ and $b_j$. As integers, $a_j = c^+_j - b_{j-1}$ and
$b_j = c_j - a_j$, and `recoverSplit`, which applies these in the order $j = 0, 1, \dots$, returns
$(a_j, b_j)$.

Proof. Solve the two equations of the last step for $a_j$ and $b_j$, and use induction on $j$. -/
@[step "thm:bayesalg" 3 2]
theorem profiles_determine_split (h : Class N X) (S : Context X) (x : X) (j : Nat) :
    let a := splitProfile h S x true
    let b := splitProfile h S x false
    let c := profile h S
    let cPlus := profile h (withPositive S x)
    (a j : Int) = cPlus j - (if j = 0 then 0 else b (j - 1) : Nat) ∧ (b j : Int) = c j - a j ∧
      recoverSplit c cPlus j = (a j, b j) := by
  have hsplit := profiles_split_by_label h S x
  refine ⟨by have := hsplit j; omega, by have := hsplit j; omega, ?_⟩
  induction j with
  | zero => simp [recoverSplit, hsplit 0]
  | succ j ih => simp [recoverSplit, ih, hsplit (j + 1)]

/-- With noise, $p_S(x) = \sum_{j \le m} a_j \mu^j / \sum_{j \le m} c_j \mu^j$, and the denominator
is positive.

Proof. Group the descriptions by their error count. The denominator is $Z_S$, a sum of $2^N$
positive weights. -/
@[step "thm:bayesalg" 3 3]
theorem posteriorMean_is_ratio_of_polynomials (h : Class N X) {η : K} (hη : IsNoiseRate η)
    (hnoisy : 0 < η) (S : Context X) (x : X) :
    let levels := List.range (S.length + 1)
    posteriorMean h η S x =
        (∑ j ∈ levels, (splitProfile h S x true j : K) * noiseOdds η ^ j) /
          (∑ j ∈ levels, (profile h S j : K) * noiseOdds η ^ j) ∧
      0 < ∑ j ∈ levels, (profile h S j : K) * noiseOdds η ^ j := by
  intro levels
  rw [← totalWeight_eq_sum_profile, ← positiveWeight_eq_sum_splitProfile]
  exact ⟨by rw [posteriorMean, prob, expect_posterior], totalWeight_pos hη hnoisy⟩

end Bayesicl
