import Bayesicl.Lemmas.Episodes.Posterior
import Bayesicl.Spec.Counting

/-!
# Grouping descriptions by their error count

Level $j$ holds the descriptions with $j$ errors. A sum of weights is a polynomial in $\mu$ whose
coefficients count within the levels.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {N : Nat} {X : Type} {h : Class N X} {η : K} {S : Context X}

/-- The descriptions that make exactly $j$ errors on $S$. -/
def level (h : Class N X) (S : Context X) (j : Nat) : List (Description N) :=
  (descriptions N).filter fun w => errors h S w = j

theorem length_level (j : Nat) : (level h S j).length = profile h S j :=
  List.countP_eq_length_filter.symm

theorem profile_le (j : Nat) : profile h S j ≤ 2 ^ N :=
  length_descriptions ▸ List.countP_le_length

theorem le_length_of_profile_pos {j : Nat} (hpos : 0 < profile h S j) : j ≤ S.length :=
  have ⟨w, _, hw⟩ := List.countP_pos_iff.mp hpos
  of_decide_eq_true hw ▸ errors_le_length w

theorem range_two_pow (N : Nat) : List.range (2 ^ N) = (descriptions N).map BitVec.toNat := by
  apply List.ext_getElem <;> simp +contextual [descriptions, Nat.mod_eq_of_lt]

theorem sum_by_level (f : Nat → Description N → K) :
    ∑ w ∈ descriptions N, f (errors h S w) w =
      ∑ j ∈ List.range (S.length + 1), sum (level h S j) (f j) := by
  simp only [level, sum_filter]
  rw [sum_comm]
  refine sum_congr fun w _ => ?_
  rw [← sum_single (f := (f · w)) List.nodup_range
    (List.mem_range.mpr (Nat.lt_succ_of_le (errors_le_length w)))]
  exact sum_congr (by grind)

theorem sum_weight_mul (f : Description N → K) :
    ∑ w ∈ descriptions N, weight h η S w * f w =
      ∑ j ∈ List.range (S.length + 1), sum (level h S j) f * noiseOdds η ^ j := by
  refine (sum_by_level fun j w => noiseOdds η ^ j * f w).trans (sum_congr fun j _ => ?_)
  rw [sum_mul_left, mul_comm]

theorem totalWeight_eq_sum_profile :
    totalWeight h η S = ∑ j ∈ List.range (S.length + 1), (profile h S j : K) * noiseOdds η ^ j := by
  simpa only [totalWeight, mul_one, sum_const, length_level] using
    sum_weight_mul (h := h) (η := η) (S := S) fun _ => 1

theorem positiveWeight_eq_sum_splitProfile (x : X) :
    ∑ w ∈ descriptions N, weight h η S w * (if h w x = true then 1 else 0) =
      ∑ j ∈ List.range (S.length + 1), (splitProfile h S x true j : K) * noiseOdds η ^ j := by
  simp only [sum_weight_mul, sum_indicator, level, List.countP_filter, splitProfile,
    Bool.decide_and, Bool.and_comm]

end Bayesicl
