import Bayesicl.Claims.Steps.FromCount
import Bayesicl.Steps.Algorithms.Programs.Reduction

/-!
# `cor:fromcount`: any counter of formulas gives the posterior

No cited time is assumed: the counter may be as slow as it likes.
-/

namespace Bayesicl
open Claims.FromCount Programs Program

/-- Proof. `fact:vscnf`, which we prove: an example forbids each row of its table that has the wrong
label, and one clause forbids one row. -/
@[step "cor:fromcount" 1]
theorem versionSpaces_are_formulas : Step1 := by
  intro c x S hS
  have hlength : S.length ≤ c.m + 1 := by
    rcases List.mem_cons.mp hS with rfl | hS
    · exact Nat.le_succ _
    · exact List.mem_singleton.mp hS ▸ Nat.le_of_eq (c.m_withPositive x)
  have hlocal ex (_ : ex ∈ S) := c.isLocal ex.1
  obtain ⟨-, isCNF, clauses⟩ := versionSpace_is_cnf hlocal
  exact ⟨modelCount_contextFormula hlocal, isCNF,
    Nat.le_trans clauses (Nat.mul_le_mul_right _ hlength),
    (computes_buildFormula { c with S }).mono (Nat.mul_le_mul_right _ (Nat.mul_le_mul_left _
      (Nat.pow_le_pow_left (Nat.add_le_add_right (Nat.add_le_add_left hlength _) _) _)))⟩

/-- Proof. Bring both formulas of step 1 to normal form and count them. By step 2.1 of
`thm:bayesalg`, the quotient is $p_S(x)$. -/
@[step "cor:fromcount" 2]
theorem any_counter_gives_posteriorMean : Step2 := by
  intro K _ c x counter T hcounter hT hZ
  have count S (hS : S ∈ [c.S, withPositive c.S x]) :
      (countVersions counter).Computes (LocalContext.encode { c with S })
        (versionSpace c.h S).length
        (T c.N ((c.m + 1) * 2 ^ c.κ) +
          countVersions_cost.cost.eval (LocalContext.scale { c with S } 0)) := by
    obtain ⟨solutions, -, clauses, -⟩ := versionSpaces_are_formulas c x S hS
    exact solutions ▸ countVersions_cost.holds { c with S } fun n Δ normal hn hΔ =>
      (hcounter n Δ normal).mono (hT _ _ _ _ hn (Nat.le_trans hΔ clauses))
  obtain ⟨hpos, ratio⟩ := posteriorMean_is_ratio_of_versionSpaces c.h c.S x hZ
  have longer := (count (withPositive c.S x) (by simp)).mono
    (Nat.add_le_add_left (c.eval_withPositive 0 x _) _)
  exact ⟨_, _, (countBoth_cost.holds c 0 x longer (count c.S (by simp))).mono
    (c.within 0 (by total)), hpos, ratio.symm⟩

end Bayesicl
