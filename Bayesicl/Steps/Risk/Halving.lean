import Bayesicl.Claims.Steps.Risk
import Bayesicl.Ledger.Attribute
import Bayesicl.Lemmas.Episodes.Posterior
import Bayesicl.Spec.Halving

/-!
# `thm:risk`, step 3: the halving bound

There is no noise here, and no distribution: the task and the infinite sequence of inputs are
arbitrary. The main result is `bayes_makes_at_most_N_mistakes`.
-/

namespace Bayesicl
open Claims.Risk

variable {K : Type} [OrderedField K] {N : Nat} {X : Type} {h : Class N X} {S : Context X} {x : X}
  {y : Bool}

theorem noiselessContext_succ (w : Description N) (inputs : Nat → X) (t : Nat) :
    noiselessContext h w inputs (t + 1) =
      noiselessContext h w inputs t ++ [(inputs t, h w (inputs t))] := by
  simp [noiselessContext, List.range_succ]

theorem mistakes_succ (w : Description N) (inputs : Nat → X) (t : Nat) :
    mistakes K h w inputs (t + 1) = mistakes K h w inputs t +
      if bayes h (0 : K) (noiselessContext h w inputs t) (inputs t) = h w (inputs t) then 0
      else 1 := by
  simp [mistakes, List.range_succ, List.countP_cons]

/-- Proof. A new example can only add errors, and it adds none to $w$, which supplied its label. -/
@[step "thm:risk" 3 1]
theorem versionSpace_shrinks_around_task : Step3_1 := by
  intro N X h w inputs
  refine ⟨?_, fun t => ?_, fun t => ?_⟩
  · simp [versionSpace, noiselessContext, errors, length_descriptions,
      ← List.countP_eq_length_filter]
  · simp only [noiselessContext_succ, versionSpace_concat]
    exact List.filter_sublist.subset
  · exact mem_versionSpace.mpr (by simp [noiselessContext])

/-- Proof. Without noise Bayes follows the majority of the version space. When it is wrong, only the
other side survives. -/
@[step "thm:risk" 3 2]
theorem mistake_halves_versionSpace : Step3_2 := by
  intro K _ N X h S x y hwrong
  have hsplit : (versionSpace h S).length = (versionSpace h (S ++ [(x, true)])).length +
      (versionSpace h (S ++ [(x, false)])).length := by
    simpa [versionSpace_concat, ← List.countP_eq_length_filter] using
      (versionSpace h S).length_eq_countP_add_countP fun w => h w x
  have hmajority (hpos : 0 < (versionSpace h S).length) : bayes h (0 : K) S x = true ↔
      (versionSpace h S).length ≤ 2 * (versionSpace h (S ++ [(x, true)])).length := by
    rw [bayes, decide_eq_true_iff, posteriorMean_noiseless, le_div_iff (natCast_pos.mpr hpos),
      ← natCast_le (K := K), Nat.two_mul, natCast_add]
    grind
  cases y <;> grind

/-- Proof. After $r$ mistakes the version space has at most $2^{N-r}$ members, and it still holds
$w$. -/
@[step "thm:risk" 3 3]
theorem halving_stops_after_N_mistakes : Step3_3 := by
  intro K _ N X h w inputs T
  have ⟨hstart, _, hkeeps⟩ := versionSpace_shrinks_around_task (h := h) w inputs
  have hsize (t) : 2 ^ mistakes K h w inputs t *
      (versionSpace h (noiselessContext h w inputs t)).length ≤ 2 ^ N := by
    induction t with
    | zero => simpa [mistakes] using Nat.le_of_eq hstart
    | succ t ih =>
      refine Nat.le_trans ?_ ih
      rw [mistakes_succ, noiselessContext_succ]
      split
      · rw [versionSpace_concat]
        exact Nat.mul_le_mul_left _ (List.length_filter_le _ _)
      · next hwrong =>
        rw [Nat.pow_succ, Nat.mul_assoc]
        exact Nat.mul_le_mul_left _ (mistake_halves_versionSpace hwrong)
  exact (Nat.pow_le_pow_iff_right Nat.one_lt_two).mp <|
    Nat.le_trans (Nat.le_mul_of_pos_right _ (List.length_pos_of_mem (hkeeps T))) (hsize T)

/-- Proof. Each mistake halves the version space, which starts at $2^N$ and never empties. -/
@[step "thm:risk" 3]
theorem bayes_makes_at_most_N_mistakes : Step3 := by
  intro K _ N X h w inputs
  exact halving_stops_after_N_mistakes w inputs

end Bayesicl
