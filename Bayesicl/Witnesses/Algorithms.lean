import Bayesicl.Lemmas.Counting.Exponents
import Bayesicl.Lemmas.Episodes.Posterior
import Bayesicl.Lemmas.Probability.FairBits
import Bayesicl.Spec.Locality

/-!
# Why the algorithms need their side conditions

For each condition that `thm:bayesalg` and `cor:fromcount` leave unsaid, an instance on which the
step fails without it.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K]

/-- At $\kappa = 0$ and $m = 2$ we have $m \ge \max\{\kappa, 2\}$ and $s = 4$, and the bound of
step 3.6 would say $4 / \sqrt 2 \le 0$. -/
theorem exponent_bound_fails_at_locality_zero [Logarithm K] [Complete K] :
    let s : K := sizeParameter 0 2
    sizeParameter 0 2 = 4 ∧
      ¬ s / sqrt (log2 s) ≤ (8 * 0 * 2 : Nat) / sqrt (log2 ((2 : Nat) : K)) := by
  refine ⟨rfl, ?_⟩
  rw [← noisyExponent_eq two_le_sizeParameter, Nat.mul_zero, Nat.zero_mul, natCast_zero,
    div_eq_mul_inv, zero_mul, Std.not_le]
  exact Std.lt_of_lt_of_le (by grind) (one_le_noisyExponent two_le_sizeParameter)

/-- Without noise, no description fits both labels of one input. Then $Z_S = 0$, there is no
posterior, and the quotient of the two counts is $0/0$. -/
theorem contradictory_context_has_no_posterior {N : Nat} {X : Type} (h : Class N X) (x query : X) :
    let S := [(x, false), (x, true)]
    totalWeight h (0 : K) S = 0 ∧ ¬ (posterior h (0 : K) S).IsProbability ∧
      versionSpace h S = [] ∧ versionSpace h (withPositive S query) = [] := by
  intro S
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

/-- Without noise, let the one example say $w_0 \lor w_1$ and let the query read $w_0$. Then
$p_S(x) = 2/3$, and no function of any fixed number of fair bits has the law of the Gibbs answer. -/
theorem no_bounded_fair_bits_give_gibbs :
    let h : Class 2 (Rule 2) := localClass id
    let S : Context (Rule 2) := [(⟨[0, 1], [false, true, true, true]⟩, true)]
    let x : Rule 2 := ⟨[0], [false, true]⟩
    posteriorMean h (0 : K) S x = 2 / 3 ∧ ∀ (k : Nat) (answer : Nat → Bool),
      ¬ SameLaw (fairBits k >>= fun r => pure (answer r)) (gibbs h (0 : K) S x) := by
  intro h S x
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

/-- At $\eta = 1/3$, let $h_w = w$ on one bit, and let the one example have the label 1. To come
within $\nu$ of the Gibbs answer takes $k$ fair bits with $2^k \ge 1/(3\nu)$. -/
theorem approximate_gibbs_needs_log_bits {k : Nat} {answer : Nat → Bool} {ν : K}
    (hclose : WithinDistance (fairBits k >>= fun r => pure (answer r))
      (gibbs (N := 1) (fun w (_ : Unit) => w[0]) (1 / 3 : K) [((), true)] ()) ν) :
    1 ≤ 3 * ν * 2 ^ k := by
  refine fairBits_miss_two_thirds ((gibbsLearner_eq ()).trans ?_) hclose
  have hodds : noiseOdds (1 / 3 : K) = 1 / 2 := by grind [noiseOdds]
  rw [posteriorMean, prob, expect_posterior, totalWeight, show descriptions 1 = [0#1, 1#1] from rfl]
  simp [weight, errors, hodds]
  grind

end Bayesicl
