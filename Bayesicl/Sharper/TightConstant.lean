import Bayesicl.Lemmas.Numbers.Complete
import Bayesicl.Sharper.Dictators

/-!
# `beyond/tight-constant`: no smaller constant works

The risks of the noiseless dictators add up to nearly $N/2$. Step 1 is in `Dictators.lean`. The main
result is `half_is_the_best_constant`.
-/

namespace Bayesicl
open Claims

variable {K : Type} [OrderedField K] {N : Nat}

theorem isProbability_uniform_range (hN : 1 ≤ N) :
    (uniform (List.range N) : Dist K _).IsProbability :=
  isProbability_uniform (List.length_range ▸ hN)

theorem expect_uniform_range_congr {f g : Nat → K} (h : ∀ i < N, f i = g i) :
    expect (uniform (List.range N)) f = expect (uniform (List.range N)) g := by
  rw [expect_uniform, expect_uniform, sum_congr fun i hi => h i (List.mem_range.mp hi)]

/-- Proof. Given the query, each of the $m$ independent inputs differs from it with probability
$1 - 1/N$. -/
@[step "beyond/tight-constant" 2]
theorem prob_query_is_new : TightConstant.Step2 := by
  intro K _ N m hN
  have hD := isProbability_uniform_range (K := K) hN
  have input (w : Description N) (f : Nat → K) :
      𝔼[ex ← drawExample (dictators N) (uniform (List.range N)) 0 w; f ex.1] =
        expect (uniform (List.range N)) f := by
    simp only [expect_drawExample, expect_bernoulli]
    exact expect_congr (by grind)
  have hnew (w : Description N) (i : Nat) (hi : i < N) :
      𝔼[S ← independent (drawExample (dictators N) (uniform (List.range N)) (0 : K) w) m;
        if ∀ ex ∈ S, ex.1 ≠ i then 1 else 0] = (1 - 1 / N) ^ m := by
    have hother : 𝔼[j ← uniform (List.range N); 1 - if j = i then 1 else 0] = 1 - 1 / (N : K) := by
      rw [expect_sub, hD.expect_const, expect_uniform, List.length_range,
        sum_single List.nodup_range (List.mem_range.mpr hi)]
    induction m with
    | zero => simp [independent, expect_pure, pow_zero]
    | succ m ih =>
      rw [expect_independent_succ, pow_succ, ← ih, ← expect_mul_right]
      refine expect_congr fun S => ?_
      rw [← hother, ← expect_mul_left, ← input w]
      clear ih hother input hD
      refine expect_congr fun ex => ?_
      simp only [List.forall_mem_append, List.forall_mem_singleton]
      grind
  rw [prob, expect_episode, ← isProbability_uniformPrior.expect_const (α := Description N) (_ ^ m)]
  refine expect_congr fun w => ?_
  refine (expect_congr fun S : Context Nat =>
    input w fun i => if ∀ ex ∈ S, ex.1 ≠ i then 1 else 0).trans ?_
  rw [expect_comm, expect_uniform_range_congr (hnew w), hD.expect_const]

/-- Proof. By step 1, $\min\{p, 1-p\}$ is $1/2$ if the query is new and 0 if not. Take its
expectation, which is the risk by `lem:bayesrule`, with step 2. -/
@[step "beyond/tight-constant" 3]
theorem dictator_bayesRisk : TightConstant.Step3 := by
  intro K _ N hN m
  have hη := isNoiseRate_zero (K := K)
  rw [(bayes_is_optimal (isProbability_uniform_range hN) hη).2, expect_congr_possible
    (g := fun e => 1 / 2 * if ∀ ex ∈ e.context, ex.1 ≠ e.query then 1 else 0), expect_mul_left,
    ← prob, prob_query_is_new hN]
  intro e he
  have hfits : e.task ∈ versionSpace (dictators N) e.context :=
    mem_versionSpace.mpr fun ex hex => by
      have := (he.of_episode hη).2.2 ex (List.mem_append_left _ hex)
      grind [labelProb]
  have hquery : e.query < N := by
    obtain ⟨_, hp, -⟩ := he.query
    simp only [uniform, proportional, List.mem_map, List.mem_range] at hp
    grind
  simp only [predictive, dictator_posteriorMean hfits hquery, min_def]
  grind

/-- Proof. By step 3 this is a geometric series. -/
@[step "beyond/tight-constant" 4]
theorem dictator_risks_sum : TightConstant.Step4 := by
  intro K _ N hN m
  have hpos : (0 : K) < N := natCast_pos.mpr hN
  simp only [dictator_bayesRisk hN]
  generalize m + 1 = n, (N : K) = size at *
  induction n with
  | zero => rw [List.range_zero, sum_nil]; grind
  | succ n ih =>
    rw [sum_range_succ, ih, pow_succ]
    generalize (1 - 1 / size) ^ n = power
    clear ih
    grind

/-- Proof. In step 4, $(1 - 1/N)^{m+1} \le N/(m+1)$, which tends to 0. -/
@[step "beyond/tight-constant" 5]
theorem dictator_risks_exceed : TightConstant.Step5 := by
  intro K _ N _ hN c hc
  have hone : (1 : K) ≤ N := natCast_one (α := K) ▸ natCast_le.mpr hN
  simp only [dictator_risks_sum hN]
  generalize (N : K) = size at hone
  have hpos : 0 < size := by grind
  have hratio : 0 ≤ 1 - 1 / size := sub_nonneg_iff.mpr ((div_le_iff hpos).mpr (by grind))
  have hdecay (n : Nat) : (1 - 1 / size) ^ n * (size + n) ≤ size := by
    induction n with
    | zero => rw [natCast_zero]; grind
    | succ n ih =>
      refine Std.le_trans ?_ ih
      rw [pow_succ, mul_assoc, ← sub_nonneg_iff]
      have := mul_nonneg (pow_nonneg hratio n)
        (div_nonneg (natCast_nonneg (n + 1)) (Std.le_of_lt hpos))
      rw [natCast_succ] at *
      generalize (1 - 1 / size) ^ n = power, (n : K) = count at *
      exact Std.le_trans this (Std.le_of_eq (by clear ih this hratio; grind))
  obtain ⟨m₀, hlarge⟩ := exists_nat_gt (size / (1 - 2 * c))
  refine ⟨m₀, fun m hm => ?_⟩
  have hcount : size / (1 - 2 * c) < size + (m + 1 : Nat) := by
    have := (natCast_le (K := K)).mpr (Nat.le_succ_of_le hm)
    generalize size / (1 - 2 * c) = threshold at *
    clear hdecay hratio
    grind
  have hsmall : (1 - 1 / size) ^ (m + 1) < 1 - 2 * c := Std.not_le.mp fun hbig => by
    rw [div_lt_iff (by grind), mul_comm] at hcount
    exact Std.not_le.mpr hcount (Std.le_trans
      (mul_le_mul_right (by have := natCast_nonneg (K := K) (m + 1); grind) hbig) (hdecay _))
  have := mul_lt_mul_left hpos hsmall
  generalize (1 - 1 / size) ^ (m + 1) = power at *
  clear hdecay hratio hcount hlarge
  grind

/-- Proof. The formula is step 3. At $\eta = 0$ the bound is $cN$, which step 5 exceeds. -/
@[step "beyond/tight-constant"]
theorem half_is_the_best_constant : TightConstant.Result := by
  intro K _ N _ _ hN
  refine ⟨dictator_bayesRisk hN, fun c hc hbound => ?_⟩
  obtain ⟨m, hexceeds⟩ := dictator_risks_exceed hN hc
  have hexceeds := hexceeds m (Nat.le_refl m)
  have := hbound (dictators N) _ 0 m (isProbability_uniform_range hN) isNoiseRate_zero
  rw [sum_sub, sum_zero, binaryEntropy_zero,
    show (1 - 2 * 0) * (N : K) / (1 - 0) = N by grind] at this
  clear hbound
  grind

end Bayesicl
