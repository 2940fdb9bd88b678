import Bayesicl.Lemmas.Programs.Times
import Bayesicl.Steps.Algorithms.Programs.Enumeration

/-!
# Counting version spaces with a counter of formulas

The counter is called at most once, and only on a formula in normal form. All else is linear in
$2^\kappa$.
-/

namespace Bayesicl.Programs
open Cost Program

variable {counter : Program .formula .nat} {t : Nat} (c : LocalContext)

theorem computes_buildFormula :
    buildFormula.Computes c.encode (List.range c.N, contextFormula c.rule c.S)
      (formulaTime c.κ c.N c.m) := by
  have built := (c.fits 0).computes buildFormula 90 3 1 0
  rw [value_buildFormula] at built
  rw [formulaTime, Nat.mul_assoc]
  exact built.mono (Nat.mul_le_mul_left _ (c.unit_le 0 3))

/-- A formula that is too small for the counter is cheap to solve directly. -/
private theorem computes_small {n : Nat} {Γ : Formula} (hΓ : IsCNF (min c.κ c.N) n Γ) (hn : n ≤ c.N)
    (hlength : Γ.length ≤ c.m * 2 ^ min c.κ c.N) (small : n ≤ 3 ∨ Γ.length ≤ 1 ∧ n ≤ min c.κ c.N) :
    enumerateModels.Computes (List.range n, Γ) (modelCount n Γ)
      (960 * (c.scale 0).unit 4 1 0) := by
  have ⟨k, hk, hsum, hlength⟩ : ∃ k, k ≤ c.N ∧ k + n ≤ min c.κ c.N + 3 ∧
      Γ.length ≤ (c.N + c.m + 2) * 2 ^ k := by
    rcases small with few | few
    · exact ⟨min c.κ c.N, by omega, by omega,
        Nat.le_trans hlength (Nat.mul_le_mul_right _ (by omega))⟩
    · exact ⟨0, by omega⟩
  refine (computes_enumerateModels _ k hΓ (by omega) (by omega) hlength).mono ?_
  have := Nat.mul_le_mul_left ((c.N + c.m + 2) ^ 3) (Nat.pow_le_pow_right Nat.two_pos hsum)
  have same : (c.N + c.m + 2) ^ 3 * 2 ^ (min c.κ c.N + 3) = (c.scale 0).unit 3 1 0 * 8 := by
    simp only [Scale.unit, LocalContext.scale, Nat.pow_add, Nat.pow_one, Nat.pow_zero, Nat.mul_one,
      Nat.mul_assoc, Nat.add_zero]
  have := (c.scale 0).unit_mono (show 3 ≤ 4 ∧ 1 ≤ 1 ∧ 0 ≤ 0 by omega)
  omega

/-- The solutions of $\Gamma_S$ are counted in the time of one call of the counter, on a formula
that has no more variables and no more clauses. -/
theorem computes_countVersions
    (hcounter : ∀ n Δ, IsNormalForm c.κ n Δ → n ≤ c.N →
      Δ.length ≤ (contextFormula c.rule c.S).length →
      counter.Computes (List.range n, Δ) (modelCount n Δ) t) :
    (countVersions counter).Computes c.encode (modelCount c.N (contextFormula c.rule c.S))
      (t + 2000 * ((c.N + c.m + 2) ^ 4 * 2 ^ c.κ)) := by
  have hlocal ex (_ : ex ∈ c.S) := (c.isLocal ex.1).min
  have hΓ := isCNF_contextFormula hlocal
  have hlength := Nat.le_trans (length_reduce_le (N := c.N)) (length_contextFormula_le hlocal)
  have reduced := (c.fits 0).computes reduceContext 900 4 1 0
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
    (fits_clauses (length := ⟨1, 1, 1, 0⟩) hΔ (by omega) (by omega) (by
      simpa [Monomial.eval, Scale.unit, LocalContext.scale] using
        Nat.le_trans hlength (Nat.mul_le_mul_right _ (show c.m ≤ c.N + c.m + 2 by omega))))
  have read := fits.size 8 4 1 0
  have count : (program% ((reduced, _), _) =>
      if isLarge(reduced) then counter(reduced) else enumerateModels(reduced) :
        Program ((.formula ⨯ .nat) ⨯ .context) _).Computes
      (((List.range n, Δ), 2 ^ (c.N - n)), c.encode) (modelCount n Δ)
      (8 * (c.scale 0).unit 4 1 0 + 44 * (c.scale 0).unit 4 1 0 +
        (t + 968 * (c.scale 0).unit 4 1 0)) := by
    refine .branch (.call (.var read) (fits.computes isLarge 44 4 1 0))
      (fun large => ?_) fun small => ?_
    · have large := (value_isLarge n Δ).mp large
      exact Computes.mono (.call (.var read) (hcounter n Δ (normal large.1 large.2) hn hfewer))
        (by omega)
    · have small := mt (value_isLarge n Δ).mpr (Bool.eq_false_iff.mp small)
      exact Computes.mono (.call (.var read) (computes_small c hΔ hn hlength (by omega))) (by omega)
  have fitsFactors := (c.fits_count 0 (Nat.pow_le_pow_right Nat.two_pos (Nat.sub_le _ n))).pair
    (c.fits_count 0 (Nat.le_trans (modelCount_le Δ) (Nat.pow_le_pow_right Nat.two_pos hn)))
  have multiply := Nat.add_le_add
    (Monomial.le_of_below (ν := ⟨4, 4, 1, 0⟩) (by decide) (fitsFactors.work_le .mul))
    ((fitsFactors.apply .mul).size 3 4 1 0)
  have readS := (c.fits 0).size 10 4 1 0
  have readFactor := fitsFactors.1.size 2 4 1 0
  have product :=
    (Computes.prim (.pair (.var (v := .left (.right .here)) readFactor) count) .mul).mono
    (Nat.add_le_add_left multiply _)
  refine Computes.mono (.bind (.call (.var readS) reduced) product) ?_
  have := c.unit_le 0 4
  simp only [Monomial.eval, Nat.add_zero] at this ⊢
  omega

/-- A counter of formulas in normal form with the exponent $\kappa^2 g(n)$ gives the counting half
of `fact:vs`. -/
theorem isVersionCounter_of_isModelCounter {K : Type} [OrderedField K] [Logarithm K] [Complete K]
    {time : (κ n : Nat) → Nat} {C : Nat}
    (hcounter : ∀ κ, IsModelCounter counter κ fun n _ => time κ n)
    (htime : ∀ κ n, 1 ≤ κ → 4 ≤ n →
      (time κ n : K) ≤ exp2 ((C * κ ^ 2 : Nat) * noiselessExponent K n)) :
    ∃ T, IsVersionCounter (countVersions counter) T ∧ IsNoiselessTime K T := by
  obtain ⟨T, hT, hform⟩ := isNoiselessTime_of_exponent htime
  refine ⟨_, fun c => ?_, hform.add (isNoiselessTime_poly 2000 4)⟩
  rw [← modelCount_contextFormula (S := c.S) fun ex _ => c.isLocal ex.1, Nat.mul_assoc]
  exact computes_countVersions c fun n Δ hΔ hn _ =>
    (hcounter _ n Δ hΔ).mono (hT _ _ _ hΔ.2.1 hΔ.2.2.1 hn)

end Bayesicl.Programs
