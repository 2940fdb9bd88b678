import Bayesicl.Claims.TightConstant
import Bayesicl.Claims.TightHalving
import Bayesicl.Lemmas.Numbers.Complete
import Bayesicl.Sharper.Bayes
import Bayesicl.Steps.Risk.Halving

/-!
# `beyond/tight-constant` and `beyond/tight-halving`: the dictators

Without noise, an example tells a learner one bit of a dictator's description and nothing of the
others. That attains both the constant $1/2$ and the halving bound. The main results are
`half_is_the_best_constant` and `halving_bound_is_attained`.
-/

namespace Bayesicl
open Claims

variable {K : Type} [OrderedField K] {N i m : Nat} {S : Context Nat} {w : Description N}

/-- Flipping a bit permutes the descriptions. -/
theorem sum_descriptions_xor (mask : Description N) (f : Description N → K) :
    ∑ w ∈ descriptions N, f (w ^^^ mask) = sum (descriptions N) f := by
  have single (w : Description N) (g : Description N → K) :=
    sum_single (f := g) nodup_descriptions (mem_descriptions w)
  rw [sum_congr fun w _ => (single (w ^^^ mask) f).symm, sum_comm]
  refine sum_congr fun v _ => (sum_congr fun w _ => ?_).trans (single (v ^^^ mask) fun _ => f v)
  have : v = w ^^^ mask ↔ w = v ^^^ mask := by
    constructor <;> rintro rfl <;> simp [BitVec.xor_assoc]
  simp only [this]

/-- Where the version space agrees on a label, the posterior mean is that label. -/
theorem posteriorMean_of_agreement {X : Type} {h : Class N X} {S : Context X} {x : X}
    (hw : w ∈ versionSpace h S) (hagree : ∀ v ∈ versionSpace h S, h v x = h w x) :
    posteriorMean h (0 : K) S x = if h w x then 1 else 0 := by
  have := (natCast_pos (K := K)).mpr (List.length_pos_of_mem hw)
  rw [posteriorMean, prob, expect_posterior_noiseless, expect_uniform,
    sum_congr fun v hv => by rw [hagree v hv], sum_const]
  grind

/-- Proof. Such an example fixes bit $i$ throughout the version space. Without one, flipping bit $i$
maps the version space to itself and swaps the two labels. -/
@[step "beyond/tight-constant" 1]
theorem dictator_posteriorMean : TightConstant.Step1 := by
  intro K _ N i S w hw hi
  split
  · next hunseen =>
    have flipped (v : Description N) (j : Nat) :
        dictators N (v ^^^ BitVec.twoPow N i) j = (dictators N v j ^^ decide (i = j)) := by
      simp [dictators, BitVec.getLsbD_twoPow, hi]
    have hweight (v : Description N) : weight (dictators N) (0 : K) S (v ^^^ BitVec.twoPow N i) =
        weight (dictators N) 0 S v :=
      congrArg (_ ^ ·) (List.countP_congr fun ex hex => by
        simp [flipped, Ne.symm (hunseen ex hex)])
    have hswap := sum_descriptions_xor (BitVec.twoPow N i) fun v =>
      weight (dictators N) (0 : K) S v * if dictators N v i = true then 1 else 0
    rw [sum_congr (g := fun v => weight (dictators N) 0 S v -
      weight (dictators N) 0 S v * if dictators N v i = true then 1 else 0)
      (fun v _ => by rw [hweight, flipped]; cases dictators N v i <;> simp <;> grind),
      sum_sub, ← totalWeight] at hswap
    have hpos : 0 < totalWeight (dictators N) (0 : K) S := by
      rw [totalWeight_noiseless, natCast_pos]; exact List.length_pos_of_mem hw
    rw [posteriorMean, prob, expect_posterior]
    clear flipped hweight hunseen
    generalize sum (K := K) (descriptions N) _ = ones at *
    grind
  · next hseen =>
    refine posteriorMean_of_agreement hw fun v hv => ?_
    rw [mem_versionSpace] at hw hv
    grind

/-! ## The constant -/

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

/-! ## The halving bound -/

/-- Proof. The input of the round is new, so `beyond/tight-constant/1` gives a tie. Every label is
0. -/
@[step "beyond/tight-halving" 1]
theorem every_new_bit_is_a_mistake : TightHalving.Step1 := by
  intro K _ N t ht
  intro S
  have htie : posteriorMean (dictators N) (0 : K) S t = 1 / 2 := by
    rw [dictator_posteriorMean (w := 0) (mem_versionSpace.mpr (by simp [S, noiselessContext])) ht,
      ite_of_pos (by simp [S, noiselessContext]; omega)]
  exact ⟨htie, by simp [bayes, htie, dictators]⟩

/-- Proof. By step 1 the first $N$ rounds are mistakes, and by `thm:risk/3` there are no more. -/
@[step "beyond/tight-halving"]
theorem halving_bound_is_attained : TightHalving.Result := by
  intro K _ N
  have hlower (T : Nat) : min T N ≤ mistakes K (dictators N) 0 id T := by
    induction T with
    | zero => simp
    | succ t ih =>
      rw [mistakes_succ]
      by_cases ht : t < N
      · rw [id, ite_of_neg (every_new_bit_is_a_mistake ht).2]; omega
      · omega
  intro T hT
  have := hlower T
  have := bayes_makes_at_most_N_mistakes (K := K) (h := dictators N) 0 id T
  omega

end Bayesicl
