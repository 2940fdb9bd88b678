import Bayesicl.Steps.Algorithms.Noisy

/-!
# The noisy part needs no sampler of descriptions

The Gibbs answer is a coin of bias $p_S(x)$, and one uniform draw below the denominator tosses it.
So `fact:profile` alone gives the noisy part of `thm:bayesalg`, however `fact:expmech` is read.
-/

namespace Bayesicl
open Programs Program

variable {K : Type} [OrderedField K] {α : Ty}

/-- A coin whose bias is the fraction that `mean` gives. -/
def Programs.exactCoin (mean : Program α (.nat ⨯ .nat)) : Program α .bool := program% input =>
  let (numerator, denominator) := mean(input);
  draw(denominator - 1) + 1 ≤ numerator

theorem run_exactCoin {mean : Program α (.nat ⨯ .nat)} {input : α.Value} {top bottom t : Nat}
    (read : α.size input ≤ t) (h : mean.Computes input (top, bottom) t) :
    ∃ cost : Nat → Nat, (exactCoin mean).run input =
        .draw (bottom - 1) (fun r => .done (Nat.ble (r + 1) top, cost r)) ∧
      ∀ r ≤ bottom - 1, cost r ≤ 80 * t := by
  have sizes : Ty.nat.size top + Ty.nat.size bottom ≤ t := h.size_le
  obtain ⟨_, hmeanCost, hmean⟩ := h
  simp only [exactCoin, run, Run.seq, Random.andThen, Ty.write, Var.get, hmean]
  refine ⟨_, rfl, fun r hr => ?_⟩
  have hsize {n} (h : n ≤ bottom + 1) := Ty.size_nat_le (Nat.le_trans h (Ty.lt_two_pow_size bottom))
  have := hsize (n := r) (by omega)
  have := hsize (n := r + 1) (by omega)
  have := hsize (n := bottom - 1) (by omega)
  have : 0 < Ty.nat.size top := Nat.succ_pos _
  have one : Ty.nat.size 1 = 1 := rfl
  have pair (a b : Nat) : (Ty.nat ⨯ .nat).size (no_index (a, b)) =
      Ty.nat.size a + Ty.nat.size b := rfl
  have bit b : Ty.bool.size b = 1 := rfl
  simp only [Prim.work, Prim.apply, pair, one, bit]
  omega

theorem samples_exactCoin {N : Nat} {X : Type} {h : Class N X} {η : K} {S : Context X} {x : X}
    {mean : Program α (.nat ⨯ .nat)} {input : α.Value} {t : Nat} (hη : IsNoiseRate η)
    (hZ : 0 < totalWeight h η S) (read : α.size input ≤ t)
    (hmean : mean.ComputesFraction input (posteriorMean h η S x) t) :
    (exactCoin mean).Samples input (gibbs h η S x) (80 * t) := by
  obtain ⟨top, bottom, hcomputes, hpos, hratio⟩ := hmean
  obtain ⟨cost, run, hcost⟩ := run_exactCoin read hcomputes
  rw [Samples, run]
  refine ⟨hcost, fun f => ?_⟩
  have test r : Nat.ble (r + 1) top = decide (r < top) :=
    Bool.eq_iff_iff.mpr (by rw [Nat.ble_eq, decide_eq_true_eq]; rfl)
  simp only [← uniform_lt_is_gibbs hη hZ hpos hratio.symm f, Random.law, expect_bind, expect_pure,
    Nat.sub_add_cancel hpos, test]

/-- Given `fact:profile` alone, the noisy part of `thm:bayesalg` holds. -/
theorem profile_alone_gives_noisy_part [Logarithm K] [Complete K] {T : Time}
    {profiler : Program .context (.list .nat)} (profile : FactProfile K profiler T) :
    NoisyPart K := by
  obtain ⟨form, predicts⟩ := two_profiles_give_bayes profile
  refine ⟨⟨noisyMean profiler, bayesFrom (noisyMean profiler), exactCoin (noisyMean profiler),
    fairBitGibbs (noisyMean profiler), _, form.const_mul 80, fun c x a b ha hab => ?_⟩,
    fun _ _ => noisy_exponent_is_sublinear⟩
  obtain ⟨fraction, answer⟩ := predicts c x a b ha hab
  have ⟨top, bottom, mean, ratio⟩ := fraction
  exact ⟨⟨top, bottom, mean.mono (by omega), ratio⟩, answer.mono (by omega),
    samples_exactCoin (isNoiseRate_div hab) (totalWeight_pos_of_fraction ha hab)
      (size_noisyQuestion_le_time c x hab) fraction,
    profile.1.tosses c x ha hab⟩

end Bayesicl
