import Bayesicl.Claims.SideConditions
import Bayesicl.Ledger.Attribute
import Bayesicl.Lemmas.Counting.Exponents
import Bayesicl.Lemmas.Episodes.Posterior
import Bayesicl.Lemmas.Probability.FairBits

/-!
# Why the algorithms need their side conditions

For each condition that `thm:bayesalg` and `cor:fromcount` leave unsaid, an instance on which the
step fails without it.
-/

namespace Bayesicl
open Claims.Witnesses

variable {K : Type} [OrderedField K]

@[headline "groundwork/witnesses"]
theorem exponent_bound_fails_at_locality_zero : ExponentBoundFailsAtLocalityZero := by
  intro K _ _ _
  refine ⟨rfl, ?_⟩
  rw [← noisyExponent_eq two_le_sizeParameter, Nat.mul_zero, Nat.zero_mul, natCast_zero,
    div_eq_mul_inv, zero_mul, Std.not_le]
  exact Std.lt_of_lt_of_le (by grind) (one_le_noisyExponent two_le_sizeParameter)

@[headline "groundwork/witnesses"]
theorem contradictory_context_has_no_posterior : ContradictoryContextHasNoPosterior := by
  intro K _ N X h x query S
  have hempty : versionSpace h S = [] :=
    List.eq_nil_iff_forall_not_mem.mpr fun w => by simp [mem_versionSpace, S]
  have hzero : totalWeight h (0 : K) S = 0 := by
    rw [totalWeight_noiseless, hempty]; exact natCast_zero
  refine ⟨hzero, fun hposterior => ?_, hempty,
    by rw [withPositive, versionSpace_concat, hempty]; rfl⟩
  have := hposterior.expect_const 1
  rw [expect_posterior, hzero] at this
  grind

/-- Every probability that $k$ fair bits give is a multiple of $2^{-k}$, and so misses $2/3$ by at
least $2^{-k}/3$. -/
theorem fairBits_miss_two_thirds {d : Dist K Bool} (hd : Pr[y ← d; y = true] = 2 / 3) {k : Nat}
    {answer : Nat → Bool} {ν : K}
    (hclose : WithinDistance (fairBits k >>= fun r => pure (answer r)) d ν) :
    1 ≤ 3 * ν * 2 ^ k := by
  have hpos := pow_pos (a := (2 : K)) (by grind) k
  have ⟨habove, hbelow⟩ := hclose fun y => y
  rw [hd, prob, expect_bind] at habove hbelow
  simp only [expect_pure, expect_fairBits, sum_indicator] at habove hbelow
  generalize (List.range (2 ^ k)).countP _ = ones at habove hbelow
  have hcoprime : 2 ^ k % 3 ≠ 0 := by
    clear hclose hpos habove hbelow
    induction k <;> omega
  have hgap : 3 * ones + 1 ≤ 2 * 2 ^ k ∨ 2 * 2 ^ k + 1 ≤ 3 * ones := by omega
  simp only [← natCast_le (K := K), natCast_succ (_ * _), natCast_mul, natCast_two_pow]
    at hgap
  rw [← ofNat_eq_natCast 2, ← ofNat_eq_natCast 3] at hgap
  have hover := mul_le_mul_right (Std.le_of_lt hpos) habove
  have hunder := mul_le_mul_right (Std.le_of_lt hpos) hbelow
  generalize (2 : K) ^ k = size, (ones : K) = count at hgap hover hunder hpos ⊢
  clear habove hbelow hclose hd
  rw [show (count / size - 2 / 3) * size = count - 2 / 3 * size by grind] at hover
  rw [show (2 / 3 - count / size) * size = 2 / 3 * size - count by grind] at hunder
  rw [mul_assoc]
  generalize ν * size = slack at *
  grind

@[headline "groundwork/witnesses"]
theorem no_bounded_fair_bits_give_gibbs : NoBoundedFairBitsGiveGibbs := by
  intro K _ h S x
  have hmean : posteriorMean h (0 : K) S x = 2 / 3 := by
    have htop : (versionSpace h (S ++ [(x, true)])).length = 2 := by decide
    have hbottom : (versionSpace h S).length = 3 := by decide
    rw [posteriorMean_noiseless, htop, hbottom]
    grind
  refine ⟨hmean, fun k answer hsame => ?_⟩
  have := fairBits_miss_two_thirds (ν := 0) ((gibbsLearner_eq x).trans hmean) (k := k)
    (answer := answer) fun event => by simp only [prob, hsame _]; grind
  rw [mul_zero, zero_mul] at this
  grind

@[headline "groundwork/witnesses"]
theorem approximate_gibbs_needs_log_bits : ApproximateGibbsNeedsLogBits := by
  intro K _ k answer ν hfew hclose
  refine Std.not_le.mpr hfew (fairBits_miss_two_thirds ((gibbsLearner_eq ()).trans ?_) hclose)
  have hodds : noiseOdds (1 / 3 : K) = 1 / 2 := by grind [noiseOdds]
  rw [posteriorMean, prob, expect_posterior, totalWeight, show descriptions 1 = [0#1, 1#1] from rfl]
  simp [weight, errors, hodds]
  grind

end Bayesicl
