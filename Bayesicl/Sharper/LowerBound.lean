import Bayesicl.Claims.LowerBound
import Bayesicl.Lemmas.Numbers.Calculus
import Bayesicl.Sharper.Bayes
import Bayesicl.Sharper.Dictators

/-!
# `beyond/lower-bound`: the rate is the best at every length

A dictator's bit that is shown rarely enough stays in doubt, and each such bit adds to the risk
(steps 1 to 3). Pinsker's inequality brings the bound of `beyond/bayes` into the same form (steps 4
and 5). The main result is `rate_is_the_best`.
-/

namespace Bayesicl
open Claims.LowerBound Lean.Grind

section
variable {K : Type} [OrderedField K] {α : Type} {a b η : K}

/-- Independent draws, split after the first. -/
private theorem expect_independent_cons (d : Dist K α) (n : Nat) (f : List α → K) :
    expect (independent d (n + 1)) f = 𝔼[a ← d; 𝔼[l ← independent d n; f (a :: l)]] := by
  induction n generalizing f with
  | zero => simp only [independent, expect_bind, expect_pure, List.nil_append]
  | succ n ih =>
    rw [expect_independent_succ, ih]
    simp only [expect_independent_succ, List.cons_append]

/-- The doubt between two hypotheses of weights `a` and `b`. It is 0 if both are. -/
private def doubt (a b : K) : K := a * b / (a + b)

/-- No guess between the two hypotheses has a smaller weight of error than their doubt. -/
private theorem doubt_le_error {q : K} (ha : 0 ≤ a) (hb : 0 ≤ b) (hq : 0 ≤ q ∧ q ≤ 1) :
    doubt a b ≤ a * q + b * (1 - q) := by
  by_cases hzero : a + b = 0
  · obtain ⟨rfl, rfl⟩ : a = 0 ∧ b = 0 := by grind
    exact Std.le_of_eq (by grind [doubt])
  have := mul_nonneg (mul_self_nonneg a) hq.1
  have := mul_nonneg (mul_self_nonneg b) (show 0 ≤ 1 - q by grind)
  rw [doubt, div_le_iff (by grind)]
  grind

/-- An observation that is equally likely under both hypotheses scales their doubt. -/
private theorem doubt_mul (c : K) : doubt (a * c) (b * c) = c * doubt a b := by
  by_cases c = 0 <;> by_cases a + b = 0 <;> grind [doubt]

/-- A noisy label on which the hypotheses differ leaves at least $4\eta(1-\eta)$ of their doubt. -/
private theorem doubt_after_label (ha : 0 ≤ a) (hb : 0 ≤ b) (hη : IsNoiseRate η) :
    (1 - (1 - 2 * η) ^ 2) * doubt a b ≤
      doubt (a * (1 - η)) (b * η) + doubt (a * η) (b * (1 - η)) := by
  by_cases hzero : a = 0 ∨ b = 0 ∨ η = 0
  · exact Std.le_of_eq (by rcases hzero with rfl | rfl | rfl <;> grind [doubt])
  have ⟨ha, hb, hflip, hclean⟩ : 0 < a ∧ 0 < b ∧ 0 < η ∧ 0 < 1 - η := by grind [IsNoiseRate]
  have hs := OrderedAdd.add_lt_add (mul_pos ha hclean) (mul_pos hb hflip)
  have ht := OrderedAdd.add_lt_add (mul_pos ha hflip) (mul_pos hb hclean)
  have hproduct := Std.le_of_lt (mul_pos (mul_pos ha hb) (mul_pos hflip hclean))
  have harmonic {c s t : K} (hc : 0 ≤ c) (hs : 0 < s) (ht : 0 < t) :
      4 * c / (s + t) ≤ c / s + c / t := by
    have hne : s ≠ 0 ∧ t ≠ 0 ∧ s + t ≠ 0 := by grind
    rw [← sub_nonneg_iff,
      show c / s + c / t - 4 * c / (s + t) = c * ((s - t) * (s - t)) / s / t / (s + t) by grind]
    exact div_nonneg (div_nonneg (div_nonneg (mul_nonneg hc (mul_self_nonneg _)) (by grind))
      (by grind)) (by grind)
  rw [add_zero] at hs ht
  have := harmonic hproduct hs ht
  rw [show a * (1 - η) + b * η + (a * η + b * (1 - η)) = a + b by grind] at this
  simp only [doubt, div_eq_mul_inv] at this ⊢
  clear harmonic
  grind

private theorem decay_nonneg {D : Dist K Nat} (hD : D.IsProbability) (hη : IsNoiseRate η)
    (i : Nat) : 0 ≤ 1 - Pr[x ← D; x = i] * (1 - 2 * η) ^ 2 := by
  have hmargin : 0 ≤ 1 - 2 * η ∧ 1 - 2 * η ≤ 1 := by grind [IsNoiseRate]
  have := mul_le_mul (hD.prob_le_one (· = i)) (mul_le_mul hmargin.2 hmargin.2 hmargin.1 hmargin.1)
    (hD.prob_nonneg _) (mul_self_nonneg _)
  grind

/-- Two tasks that differ at the input `i` alone, with weights `a` and `b`, are hard to tell
apart. -/
private theorem doubt_le_test_error {N i : Nat} {h : Class N Nat} {D : Dist K Nat}
    {w v : Description N} (hD : D.IsProbability) (hη : IsNoiseRate η)
    (hdiffer : ∀ x, h v x = (h w x ^^ decide (i = x))) (m : Nat) {A : Context Nat → K}
    (hA : ∀ S, 0 ≤ A S ∧ A S ≤ 1) (ha : 0 ≤ a) (hb : 0 ≤ b) :
    (1 - Pr[x ← D; x = i] * (1 - 2 * η) ^ 2) ^ m * doubt a b ≤
      a * 𝔼[S ← independent (drawExample h D η w) m; A S] +
        b * 𝔼[S ← independent (drawExample h D η v) m; 1 - A S] := by
  induction m generalizing A a b with
  | zero =>
    simpa only [independent, expect_pure, pow_zero, one_mul] using
      doubt_le_error ha hb (hA [])
  | succ m ih =>
    have hdecay := pow_nonneg (decay_nonneg hD hη i) m
    rw [pow_succ]
    generalize (1 - Pr[x ← D; x = i] * (1 - 2 * η) ^ 2) ^ m = decay at ih hdecay
    let after (x y) := doubt (a * labelProb h η w x y) (b * labelProb h η v x y)
    have hinput (x) : (1 - (if x = i then 1 else 0) * (1 - 2 * η) ^ 2) * doubt a b ≤
        after x true + after x false := by
      have := doubt_after_label ha hb hη
      clear ih
      by_cases hx : i = x <;> cases hw : h w x <;>
        simp [after, labelProb, hdiffer, hw, hx, eq_comm (a := x), doubt_mul] <;> grind
    calc _ = 𝔼[x ← D; decay * ((1 - (if x = i then 1 else 0) * (1 - 2 * η) ^ 2) * doubt a b)] := by
          rw [expect_mul_left, expect_mul_right, expect_sub, hD.expect_const, expect_mul_right,
            mul_assoc, prob]
      _ ≤ _ := by
          simp only [expect_independent_cons, expect_drawExample]
          rw [← expect_mul_left a, ← expect_mul_left b, ← expect_add]
          refine hD.expect_mono fun x _ => Std.le_trans (mul_le_mul_left hdecay (hinput x)) ?_
          have next (y) := ih (A := fun S => A ((x, y) :: S)) (fun _ => hA _)
            (mul_nonneg ha (labelProb_nonneg (h := h) hη w x y))
            (mul_nonneg hb (labelProb_nonneg (h := h) hη v x y))
          rw [left_distrib]
          refine Std.le_trans (add_le_add (next true) (next false)) (Std.le_of_eq ?_)
          clear ih next hinput
          simp only [expect_bernoulli, labelProb_false]
          grind

private theorem dictators_flip {N i : Nat} (hi : i < N) (w : Description N) (x : Nat) :
    dictators N (w ^^^ BitVec.twoPow N i) x = (dictators N w x ^^ decide (i = x)) := by
  simp [dictators, BitVec.getLsbD_twoPow, hi]

/-- $(1 - \frac{1}{m+1})^m \ge 4/11$, since $(1 + 1/m)^{tm} \le 1 + t + t^2/2 + t^3/4$ for
$t \le 1$. -/
private theorem four_elevenths_le (m : Nat) : 4 / 11 ≤ (1 - 1 / (m + 1 : K)) ^ m := by
  obtain rfl | hm := Nat.eq_zero_or_pos m
  · rw [pow_zero]; grind
  have hm : (0 : K) < m := natCast_pos.mpr hm
  let cubic (t : K) := 1 + t + t * t / 2 + t * t * t / 4
  have grows {t s : K} (ht : 0 ≤ t ∧ t ≤ 1) (hs : 0 ≤ s) : (1 + s) * cubic t ≤ cubic (t + s) := by
    have := mul_nonneg (mul_nonneg hs (mul_self_nonneg t)) (show 0 ≤ 1 - t by grind)
    have := mul_nonneg (mul_self_nonneg s) (show 0 ≤ 2 + 3 * t + s by grind)
    grind
  have hratio : 0 ≤ 1 - 1 / (m + 1 : K) :=
    sub_nonneg_iff.mpr ((div_le_iff (by grind)).mpr (by grind))
  have bound (k : Nat) (hk : k ≤ m) : 1 ≤ (1 - 1 / (m + 1 : K)) ^ k * cubic (k / m) := by
    induction k with
    | zero => rw [pow_zero, natCast_zero, show (0 : K) / m = 0 by grind]; grind
    | succ k ih =>
      have hle : (k : K) ≤ m := natCast_le.mpr (by omega)
      have := mul_le_mul_left (pow_nonneg hratio (k + 1)) (grows (t := k / m) (s := 1 / m)
        ⟨div_nonneg (natCast_nonneg k) (Std.le_of_lt hm),
          (div_le_iff hm).mpr (by rwa [one_mul])⟩
        (div_nonneg (by grind) (Std.le_of_lt hm)))
      have hcancel : (1 - 1 / (m + 1 : K)) * (1 + 1 / m) = 1 := by
        have : (m : K) ≠ 0 ∧ (m + 1 : K) ≠ 0 := by grind
        grind
      rw [natCast_succ, show (k + 1 : K) / m = k / m + 1 / m by grind]
      refine Std.le_trans (ih (by omega)) (Std.le_trans (Std.le_of_eq ?_) this)
      rw [pow_succ, mul_assoc, ← mul_assoc (1 - _), hcancel,
        one_mul]
  have := bound m (Nat.le_refl m)
  rw [show (m : K) / m = 1 by grind, show cubic 1 = 11 / 4 by grind] at this
  generalize (1 - 1 / (m + 1 : K)) ^ m = power at this
  grind

/-- $\ln 2 \le 8/11$, since $2 \le (12/11)^8$. -/
private theorem ln_two_le [Logarithm K] : ln (2 : K) ≤ 8 / 11 := by
  have hpos : (0 : K) < 12 / 11 := by grind
  have htangent := ln_le hpos
  have := ln_le_ln (x := (2 : K)) (y := (12 / 11) ^ 8) (by grind) (by grind)
  rw [ln_pow hpos, ← ofNat_eq_natCast] at this
  grind

end

/-- Proof. Give the two dictators weights $a$ and $b$, and call $ab/(a+b)$ their doubt. A test errs
with at least that weight. An example of the input $i$ leaves at least $1 - (1-2\eta)^2$ of the
doubt on average, and any other leaves all. Start from $a = b = 1$. -/
@[step "beyond/lower-bound" 1]
theorem neighbours_are_hard_to_tell_apart : Step1 := by
  intro K _ N i m D η w A hD hη hi hA
  have := doubt_le_test_error (a := 1) (b := 1) hD hη (dictators_flip hi w) m hA (by grind)
    (by grind)
  rw [one_mul, one_mul, show doubt (1 : K) 1 = 1 / 2 by grind [doubt]] at this
  exact Std.le_trans (Std.le_of_eq (by grind)) this

/-- Proof. The excess risk is $1 - 2\eta$ times the chance of missing the clean label. At the query
$i$, pair each dictator with the one that differs in bit $i$. Bayes's answer is a test between the
two, so step 1 applies. -/
@[step "beyond/lower-bound" 2]
theorem each_bit_adds_to_the_risk : Step2 := by
  intro K _ N m D η hD hη
  have hprior := isProbability_uniformPrior (K := K) (N := N)
  let wrong (x : Nat) (w : Description N) (S : Context Nat) : K :=
    if bayes (dictators N) η S x ≠ dictators N w x then 1 else 0
  let miss (x : Nat) (w : Description N) :=
    expect (independent (drawExample (dictators N) D η w) m) (wrong x w)
  have hrisk : bayesRisk (dictators N) D η m - η =
      (1 - 2 * η) * 𝔼[x ← D; expect (uniformPrior N) (miss x)] := by
    have hclean : Pr[e ← episode (dictators N) (uniformPrior N) D η m;
        bayes (dictators N) η e.context e.query ≠ dictators N e.task e.query] =
        𝔼[x ← D; expect (uniformPrior N) (miss x)] := by
      rw [prob, expect_episode, expect_comm (d := D)]
      refine expect_congr fun w => ?_
      rw [expect_comm (d := D)]
      refine expect_congr fun S => ?_
      rw [expect_drawExample]
      exact expect_congr fun x => by rw [expect_bernoulli]; grind
    rw [← hclean, show bayesRisk (dictators N) D η m = _ from risk_deterministic _,
      prob_miss_target hprior hD hη]
    grind
  have hbit (i : Nat) (hi : i < N) :
      (1 - Pr[x ← D; x = i] * (1 - 2 * η) ^ 2) ^ m / 4 ≤ expect (uniformPrior N) (miss i) := by
    have hpair := hprior.expect_mono (g := fun w => miss i w + miss i (w ^^^ BitVec.twoPow N i))
      fun w _ => Std.le_trans
        (neighbours_are_hard_to_tell_apart (m := m) (w := w) (A := wrong i w) hD hη hi (by grind))
        (Std.le_of_eq (congrArg _ (expect_congr fun S => by
          simp only [wrong, dictators_flip hi]; clear hrisk; grind)))
    rw [hprior.expect_const, expect_add, expect_uniformPrior fun w => miss i (w ^^^ _),
      sum_descriptions_xor, ← expect_uniformPrior] at hpair
    generalize (1 - Pr[x ← D; x = i] * (1 - 2 * η) ^ 2) ^ m = decay at hpair
    clear hrisk
    grind
  rw [hrisk, div_eq_mul_inv, mul_assoc, ← sum_mul_left]
  clear hrisk
  refine mul_le_mul_left (by grind [IsNoiseRate]) ?_
  calc _ ≤ ∑ i ∈ List.range N, Pr[x ← D; x = i] * expect (uniformPrior N) (miss i) :=
        sum_le_sum fun i hi => Std.le_trans (Std.le_of_eq (by grind))
          (mul_le_mul_left (hD.prob_nonneg _) (hbit i (List.mem_range.mp hi)))
    _ = 𝔼[x ← D; ∑ i ∈ List.range N, if i = x then expect (uniformPrior N) (miss i) else 0] := by
        rw [expect_sum]
        exact sum_congr fun i _ => (expect_single D i fun _ => expect _ (miss i)).symm.trans
          (expect_congr fun x => by simp only [eq_comm (a := x)])
    _ ≤ _ := hD.expect_mono fun x _ => by
        by_cases hx : x ∈ List.range N
        · exact Std.le_of_eq (sum_single List.nodup_range hx)
        · rw [sum_congr (g := fun _ => 0) (by grind), sum_zero]
          exact hprior.expect_nonneg fun w =>
            ((isProbability_drawExample hD hη w).independent m).prob_nonneg _

/-- Proof. The condition on $m$ says that $Np \le 1$. Each term of step 2 is
$p (1 - \frac{1}{m+1})^m$, and that power is at least $1/e > 4/11$. -/
@[step "beyond/lower-bound" 3]
theorem rare_inputs_keep_the_risk_high : Step3 := by
  intro K _ N m η hη hlong p D
  have hmargin : 0 < 1 - 2 * η := by grind [IsNoiseRate]
  have hrounds : (0 : K) < m + 1 := by have := natCast_nonneg (K := K) m; grind
  have hscale := mul_pos (pow_pos hmargin 2) hrounds
  have hp : 0 ≤ p := div_nonneg (by grind) (Std.le_of_lt hscale)
  have hrest : N * p ≤ 1 := by
    rw [div_le_iff (pow_pos hmargin 2)] at hlong
    rw [show N * p = N / ((1 - 2 * η) ^ 2 * (m + 1)) by grind, div_le_iff hscale]
    exact Std.le_trans hlong (Std.le_of_eq (by grind))
  have hD : D.IsProbability := by
    refine ⟨List.forall_mem_cons.mpr ⟨sub_nonneg_iff.mpr hrest,
      List.forall_mem_map.mpr fun _ _ => hp⟩, ?_⟩
    simp only [D, sum_cons, sum_map, sum_const, List.length_range]
    grind
  have hchance (i) (hi : i ∈ List.range N) : Pr[x ← D; x = i] = p := by
    simp only [D, prob, expect, sum_cons, sum_map, sum_mul_left, sum_single List.nodup_range hi]
    grind
  refine ⟨hD, Std.le_trans ?_ (each_bit_adds_to_the_risk hD hη)⟩
  rw [sum_congr fun i hi => by rw [hchance i hi], sum_const, List.length_range]
  have hbound := mul_le_mul_left (c := (1 - 2 * η) / 4) (by grind)
    (mul_le_mul_left (natCast_nonneg N) (mul_le_mul_left hp (four_elevenths_le m)))
  clear hchance hD hrest hlong hp hscale
  obtain ⟨hbase, hvalue⟩ : p * (1 - 2 * η) ^ 2 = 1 / (m + 1) ∧
      N / (11 * (1 - 2 * η) * (m + 1)) = (1 - 2 * η) / 4 * (N * (p * (4 / 11))) := by
    clear hbound
    simp only [p]
    generalize 1 - 2 * η = d, (m + 1 : K) = rounds at hmargin hrounds
    have : d ≠ 0 ∧ rounds ≠ 0 := by grind
    grind
  rwa [hbase, hvalue]

/-- Proof. The divergence of a coin of bias $x$ from one of bias $\eta$ has the slope
$\frac{x - \eta}{x(1-x) \ln 2} \ge \frac{4(x-\eta)}{\ln 2}$. It is 0 at $x = \eta$, and
$1 - H(\eta)$ at $x = 1/2$. -/
@[step "beyond/lower-bound" 4]
theorem pinsker_for_a_coin : Step4 := by
  intro K _ _ _ η hη
  have hln := ln_two_pos (K := K)
  rw [div_le_iff (by grind)]
  by_cases hzero : η = 0
  · have := ln_sub_ln_le (x := (1 : K)) (y := 2) (by grind) (by grind)
    rw [ln_one] at this
    rw [hzero, binaryEntropy_zero]
    grind
  have hinside : 0 < η ∧ η < 1 / 2 := by grind [IsNoiseRate]
  have rises := le_of_falls_to_second_order (fun x => ln 2 * binaryKL η x - 2 * (x - η) ^ 2)
    (fun x => 2 * x) (Std.le_of_lt hinside.2) fun x y hx hxy hy => by
      have htangent := (div_le_iff hln).mp
        (binaryKL_tangent (q := η) (p := x) (p' := y) (by grind) (by grind) (by grind))
      have hquarter : x * (1 - x) ≤ 1 / 4 := by have := mul_self_nonneg (1 - 2 * x); grind
      have := Std.le_trans (div_le_div_left (mul_nonneg (by grind) (by grind))
        (mul_pos (by grind) (by grind)) hquarter) htangent
      clear htangent hquarter
      rw [show (y - x) * (x - η) / (1 / 4) = 4 * ((y - x) * (x - η)) by grind] at this
      grind
  rw [binaryKL_half (by grind), binaryKL_eq (by grind) (by grind), ← binaryEntropy] at rises
  grind

/-- Proof. Put step 4 into the bound of `beyond/bayes`. -/
@[step "beyond/lower-bound" 5]
theorem excess_risk_le_ln_two : Step5 := by
  intro K _ _ _ N X h D η m hD hη
  have hmargin : 0 < 1 - 2 * η := by grind [IsNoiseRate]
  have hrounds : (0 : K) < m + 1 := by have := natCast_nonneg (K := K) m; grind
  have hln := ln_two_pos (K := K)
  calc _ ≤ sharperBound (N : K) η / (m + 1) := sharper_bayes_bound.2 h hD hη m
    _ ≤ (1 - 2 * η) * N / (2 * ((1 - 2 * η) ^ 2 / (2 * ln 2))) / (m + 1) :=
      div_le_div_right (Std.le_of_lt hrounds) (div_le_div_left
        (mul_nonneg (Std.le_of_lt hmargin) (natCast_nonneg N))
        (mul_pos (by grind) (div_pos (pow_pos hmargin 2) (by grind)))
        (mul_le_mul_left (by grind) (pinsker_for_a_coin hη)))
    _ = _ := by
      generalize 1 - 2 * η = d, (m + 1 : K) = rounds at hmargin hrounds
      have : d ≠ 0 ∧ rounds ≠ 0 ∧ ln (2 : K) ≠ 0 := by grind
      grind

/-- Proof. These are steps 3 and 5, and $11 \ln 2 \le 8$. -/
@[step "beyond/lower-bound"]
theorem rate_is_the_best : Result := by
  intro K _ _ _ N m η hη hlong
  refine ⟨⟨_, _, rare_inputs_keep_the_risk_high hη hlong⟩,
    fun _ _ _ hD => excess_risk_le_ln_two hD hη, ?_⟩
  have hmargin : 0 < 1 - 2 * η := by grind [IsNoiseRate]
  have hrounds : (0 : K) < m + 1 := by have := natCast_nonneg (K := K) m; grind
  refine Std.le_trans (div_le_div_right (Std.le_of_lt (mul_pos hmargin hrounds))
    (mul_le_mul_right (natCast_nonneg N) ln_two_le)) (Std.le_of_eq ?_)
  clear hlong
  grind

end Bayesicl
