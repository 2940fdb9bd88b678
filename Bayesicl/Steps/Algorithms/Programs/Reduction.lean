import Bayesicl.Steps.Algorithms.Programs.Enumeration

/-!
# Counting version spaces with a counter of formulas

The counter is called at most once, and only on a formula in normal form. All else is linear in
$2^\kappa$.
-/

namespace Bayesicl.Programs
open Cost Program Notation

theorem computes_buildFormula (c : LocalContext) :
    buildFormula.Computes c.encode (List.range c.N, contextFormula c.rule c.S)
      (formulaTime c.κ c.N c.m) :=
  value_buildFormula c ▸ ((c.fits 0).computes buildFormula).mono
    (Nat.le_trans (c.within 0 (Nat.le_add_left _ 0)) (Nat.le_of_eq (Nat.zero_add _)))

/-- The cost of enumeration, when only three variables are not paid for by the length of a table. -/
noncomputable def smallCost : Monomial :=
  let μ := enumerateModels_cost.cost
  { coefficient := μ.coefficient * 2 ^ 3, degree := μ.degree, tables := 1 }

/-- A formula that is too small for the counter is cheap to solve directly. -/
private theorem computes_small (c : LocalContext) {n : Nat} {Γ : Formula}
    (hΓ : IsCNF (min c.κ c.N) n Γ) (hn : n ≤ c.N) (hlength : Γ.length ≤ c.m * 2 ^ min c.κ c.N)
    (small : n ≤ 3 ∨ Γ.length ≤ 1 ∧ n ≤ min c.κ c.N) :
    enumerateModels.Computes (List.range n, Γ) (modelCount n Γ) (smallCost.eval (c.scale 0)) := by
  have ⟨k, hk, hsum, hlength⟩ : ∃ k, k ≤ c.N ∧ k + n ≤ min c.κ c.N + 3 ∧
      Γ.length ≤ (c.N + c.m + 2) * 2 ^ k := by
    rcases small with few | few
    · exact ⟨min c.κ c.N, by omega, by omega,
        Nat.le_trans hlength (Nat.mul_le_mul_right _ (by omega))⟩
    · exact ⟨0, by omega⟩
  refine (enumerateModels_cost.holds ⟨c.N + c.m + 2, k, n, by omega⟩ hΓ (by simp only; omega)
    (Nat.le_refl _) hlength).mono ?_
  have once : enumerateModels_cost.cost.tables = 1 ∧ enumerateModels_cost.cost.spaces = 1 := by
    decide +kernel
  rw [smallCost]
  generalize enumerateModels_cost.cost = μ at once
  have := Nat.mul_le_mul_left (μ.coefficient * (c.N + c.m + 2) ^ μ.degree)
    (Nat.pow_le_pow_right Nat.two_pos hsum)
  simp only [Monomial.eval, Scale.unit, LocalContext.scale, once, Nat.pow_add, Nat.pow_one,
    Nat.pow_zero, Nat.mul_one, Nat.add_zero] at this ⊢
  exact Nat.le_trans (Nat.le_of_eq (by ac_rfl)) (Nat.le_trans this (Nat.le_of_eq (by ac_rfl)))

/-- The solutions of $\Gamma_S$ are counted in the time of one call of the counter, on a formula
that has no more variables and no more clauses. -/
noncomputable def countVersions_cost : Certified fun μ => ∀ {counter t} (c : LocalContext),
    (∀ n Δ, IsNormalForm c.κ n Δ → n ≤ c.N → Δ.length ≤ (contextFormula c.rule c.S).length →
      Computes (α := .formula) (β := .nat) counter (List.range n, Δ) (modelCount n Δ) t) →
    (countVersions counter).Computes c.encode (modelCount c.N (contextFormula c.rule c.S))
      (t + μ.eval (c.scale 0)) :=
  ⟨_, @fun counter t c hcounter => by
    have hlocal ex (_ : ex ∈ c.S) := (c.isLocal ex.1).min
    have hΓ := isCNF_contextFormula hlocal
    have hlength := Nat.le_trans (length_reduce_le (N := c.N)) (length_contextFormula_le hlocal)
    have reduced := (c.fits 0).computes reduceContext
    rw [value_reduceContext] at reduced
    rw [modelCount_reduce hΓ]
    have normal := isNormalForm_reduce (isCNF_contextFormula (S := c.S) fun ex _ => c.isLocal ex.1)
    generalize contextFormula c.rule c.S = Γ at *
    have hΔ := isCNF_reduce hΓ
    have few := variables_le_of_few_clauses hΓ
    have hn := length_usedVariables_le (N := c.N) (Γ := Γ)
    have hfewer := length_reduce_le (N := c.N) (Γ := Γ)
    dsimp only at reduced
    generalize (usedVariables c.N Γ).length = n at *
    generalize reduce c.N Γ = Δ at *
    have hbase := c.le_base 0
    have fits := (fits_positions (σ := c.scale 0) (n := n) (by omega)).pair
      (fits_clauses hΔ (by omega) (by omega)
        (Nat.le_trans hlength (Nat.mul_le_mul_right _ (show c.m ≤ _ by omega))))
    have count : (program% ((reduced, _), _) =>
        if isLarge(reduced) then counter(reduced) else enumerateModels(reduced) :
          Program ((.formula ⨯ .nat) ⨯ .context) _).Computes
        (((List.range n, Δ), 2 ^ (c.N - n)), c.encode) (modelCount n Δ) _ :=
      .branch (.call (.var fits.size_le) (fits.computes isLarge))
        (fun large =>
          have large := (value_isLarge n Δ).mp large
          .call (.var fits.size_le) ((hcounter n Δ (normal large.1 large.2) hn hfewer).mono
            (Nat.le_add_right t (smallCost.eval (c.scale 0)))))
        fun small =>
          have small := mt (value_isLarge n Δ).mpr (Bool.eq_false_iff.mp small)
          .call (.var fits.size_le)
            ((computes_small c hΔ hn hlength (by omega)).mono (Nat.le_add_left ..))
    have factors := (c.fits_count 0 (Nat.pow_le_pow_right Nat.two_pos (Nat.sub_le _ n))).pair
      (c.fits_count 0 (Nat.le_trans (modelCount_le Δ) (Nat.pow_le_pow_right Nat.two_pos hn)))
    have product :=
      (Computes.prim (.pair (.var (v := .left (.right .here)) factors.1.size_le) count) .mul).mono
      (Nat.add_le_add_left (Nat.add_le_add (factors.work_le .mul) (factors.apply .mul).size_le) _)
    refine Computes.mono (.bind (.call (.var (c.fits 0).size_le) reduced) product) ?_
    total⟩

end Bayesicl.Programs
