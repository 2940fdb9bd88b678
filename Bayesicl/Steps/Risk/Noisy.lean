import Bayesicl.Claims.Steps.Risk
import Bayesicl.Lemmas.Episodes.Telescope
import Bayesicl.Lemmas.Numbers.Entropy
import Bayesicl.Steps.Risk.Monotone

/-!
# `thm:risk`, step 4: the telescoping bound

Here $0 < \eta < 1/2$. Rounds count from 0 in Lean, so `e.round t` for `t` in `List.range (m + 1)`
are the appendix's rounds 1 to $m + 1$. The main result is `noisy_cumulative_risk_bound`.
-/

namespace Bayesicl
open Claims.Risk

variable {K : Type} [OrderedField K] {N : Nat} {X : Type} {h : Class N X} {D : Dist K X} {η : K}
  {m t : Nat}

/-- Proof. In an episode that can show these inputs, the factor is the probability of the target $y$
given $S$ and $x$, which the lemma on the Bayes rule has computed. -/
@[step "thm:risk" 4 1]
theorem mixture_quotient_is_predictive : Step4_1 := by
  intro K _ N X h η hη hnoisy S x y
  have : DecidableEq X := Classical.typeDecidableEq X
  have hprior := isProbability_uniformPrior (K := K) (N := N)
  let e : Episode N X := ⟨0, S, x, y⟩
  have hD : (uniform (e.examples.map (·.1)) : Dist K X).IsProbability :=
    isProbability_uniform (by simp [Episode.examples])
  have hlaw := isProbability_uniformEpisode (h := h) (m := S.length) hD hη
  have hseen := hlaw.prob_pos (event := fun e => (e.context, e.query) = (S, x))
    (possible_episode (e := e) hη hnoisy (possible_uniform (mem_descriptions 0))
      fun _ hex => possible_uniform (List.mem_map_of_mem hex)) rfl
  refine ⟨expect_uniformPrior _, mixture_pos_of_prob hprior hD hη hseen, ?_⟩
  rw [← prob_target_given_seen hseen, prob,
    (hlaw.given hseen).expect_of_bit (·.target) fun target => if target = y then 1 else 0,
    (posterior_is_conditional_law hD hη hseen).2.2, expect_bernoulli]
  grind

variable [Logarithm K]

/-- Proof. Neighbouring terms cancel and leave $\log(P_w/Q)$ of the whole label sequence. The
average $Q$ is at least its one term $2^{-N} P_w$. -/
@[step "thm:risk" 4 2]
theorem log_ratios_sum_to_at_most_N : Step4_2 := by
  intro K _ N X h η _ hη hnoisy e
  show ∑ t ∈ List.range (e.context.length + 1),
    log2 (likelihoodRatio h (uniformPrior N) η (e.round t)) ≤ N
  calc _ ≤ -log2 Pr[v ← uniformPrior N; v = e.task] :=
      sum_log_likelihoodRatio_le isProbability_uniformPrior hη
        (possible_uniform (mem_descriptions _)) fun _ _ => labelProb_pos hη hnoisy _ _ _
    _ = -log2 (1 / 2 ^ N : K) := by rw [prob_uniformPrior]
    _ = (N : K) := by
      rw [log2_div (by grind) (pow_pos (by grind) N), log2_one, log2_two_pow]; grind

/-- Proof. Averaged over the label $y_t$ alone, the $t$-th term of the telescoping sum is
$\mathrm{KL}_t$. -/
@[step "thm:risk" 4 3]
theorem expected_divergences_sum_to_at_most_N : Step4_3 := by
  intro K _ N X h D η m _ hD hη hnoisy
  have hterm (t) (ht : t ∈ List.range (m + 1)) :
      𝔼[e ← episode h (uniformPrior N) D η m; divergence h η (e.round t)] =
      𝔼[e ← episode h (uniformPrior N) D η m;
        log2 (likelihoodRatio h (uniformPrior N) η (e.round t))] := by
    have ht : t ≤ m := by grind
    rw [expect_round hD hη ht, expect_round hD hη ht fun e => log2 (likelihoodRatio _ _ _ e),
      expect_redraw_target fun e => log2 _]
    refine expect_congr fun e => ?_
    have hquotient (y) :=
      (mixture_quotient_is_predictive (h := h) hη hnoisy e.context e.query y).2.2
    simp [expect_bernoulli, likelihoodRatio, hquotient, divergence, binaryKL, labelProb_false]
  let law := episode h (uniformPrior N) D η m
  show ∑ t ∈ List.range (m + 1), 𝔼[e ← law; divergence h η (e.round t)] ≤ N
  calc ∑ t ∈ List.range (m + 1), 𝔼[e ← law; divergence h η (e.round t)]
    _ = 𝔼[e ← law;
        ∑ t ∈ List.range (m + 1), log2 (likelihoodRatio h (uniformPrior N) η (e.round t))] := by
      rw [sum_congr hterm, ← expect_sum]
    _ ≤ N := (isProbability_uniformEpisode hD hη).expect_le fun e he =>
      (he.of_episode hη).1 ▸ log_ratios_sum_to_at_most_N hη hnoisy e

/-- Proof. Then $1/2$ separates the true probability of the label 1 from the predicted one. Moving
the prediction to $1/2$ lowers the divergence, to exactly $1 - H(\eta)$. -/
@[step "thm:risk" 4 4]
theorem mistake_costs_divergence : Step4_4 := by
  intro K _ N X h η _ hη hnoisy e hwrong
  have hrange := predictive_range (h := h) (S := e.context) hη e.query
  have hside := bayes_eq_true_iff (h := h) (S := e.context) hη e.query
  have hentropy : binaryEntropy (labelProb h η e.task e.query true) = binaryEntropy η := by
    rw [labelProb]; split <;> simp only [binaryEntropy_one_sub]
  have hq : 0 ≤ labelProb h η e.task e.query true ∧ labelProb h η e.task e.query true ≤ 1 := by
    grind [labelProb, IsNoiseRate]
  show 1 - binaryEntropy η ≤ divergence h η e
  calc 1 - binaryEntropy η
    _ = binaryKL (labelProb h η e.task e.query true) (1 / 2) := by rw [binaryKL_half hq, hentropy]
    _ ≤ binaryKL (labelProb h η e.task e.query true) (predictive h η e.context e.query) :=
      binaryKL_le_of_between hq (by grind) (by grind) (by grind [labelProb, IsNoiseRate])

/-- Proof. The label is flipped independently of the prediction. A flip spoils a right prediction
and rescues a wrong one. -/
@[step "thm:risk" 4 5]
theorem noisy_error_from_clean_error : Step4_5 := by
  intro K _ N X h D η m t hD hη ht
  have := prob_miss_target (h := h) (m := t) isProbability_uniformPrior hD hη (bayes h η)
  rwa [prob, prob, ← expect_round hD hη ht, ← expect_round hD hη ht] at this

/-- Proof. A round's excess risk is $1-2\eta$ times the chance of missing the clean label. Each such
miss costs $1-H(\eta)$ of divergence, and the expected total is at most $N$. -/
@[step "thm:risk" 4 6]
theorem divergence_pays_for_excess_risk : Step4_6 := by
  intro K _ N X h D η m _ hD hη hnoisy
  have hcapacity : 0 < 1 - binaryEntropy η := by
    have := binaryEntropy_lt_one hη.1 hη.2; grind
  have hmargin : 0 ≤ 1 - 2 * η := by grind [IsNoiseRate]
  have hpay (e : Episode N X) : (if bayes h η e.context e.query ≠ h e.task e.query then 1 else 0) *
      (1 - binaryEntropy η) ≤ divergence h η e := by
    have := mistake_costs_divergence (h := h) hη hnoisy e
    have := predictive_range (h := h) (S := e.context) hη e.query
    have : 0 ≤ divergence h η e := binaryKL_nonneg (by grind [labelProb, IsNoiseRate]) (by grind)
    split <;> grind
  let law := episode h (uniformPrior N) D η m
  let miss (t : Nat) : K := Pr[e ← law;
    bayes h η (e.round t).context (e.round t).query ≠ h (e.round t).task (e.round t).query]
  let KL (t : Nat) : K := 𝔼[e ← law; divergence h η (e.round t)]
  have hexcess (t) (ht : t ≤ m) : bayesRisk h D η t - η = (1 - 2 * η) * miss t := by
    rw [(bayesRisk_is_error_in_long_episode hD hη ht).1, noisy_error_from_clean_error hD hη ht]
    exact (show ∀ a : K, η + a - η = a by grind only) _
  have hmiss (t) : miss t ≤ KL t / (1 - binaryEntropy η) := by
    simp only [le_div_iff hcapacity, miss, prob, ← expect_mul_right]
    exact (isProbability_uniformEpisode hD hη).expect_mono fun e _ => hpay (e.round t)
  show ∑ t ∈ List.range (m + 1), (bayesRisk h D η t - η) ≤ (1 - 2 * η) * N / (1 - binaryEntropy η)
  calc ∑ t ∈ List.range (m + 1), (bayesRisk h D η t - η)
    _ = ∑ t ∈ List.range (m + 1), (1 - 2 * η) * miss t :=
      sum_congr fun t ht => hexcess t (Nat.le_of_lt_succ (List.mem_range.mp ht))
    _ ≤ ∑ t ∈ List.range (m + 1), (1 - 2 * η) * (KL t / (1 - binaryEntropy η)) :=
      sum_le_sum fun t _ => mul_le_mul_left hmargin (hmiss t)
    _ = (1 - 2 * η) * (∑ t ∈ List.range (m + 1), KL t) / (1 - binaryEntropy η) := by
      simp only [sum_mul_left, div_eq_mul_inv, sum_mul_right, mul_assoc]
    _ ≤ (1 - 2 * η) * N / (1 - binaryEntropy η) :=
      div_le_div_right (Std.le_of_lt hcapacity)
        (mul_le_mul_left hmargin (expected_divergences_sum_to_at_most_N hD hη hnoisy))

/-- Proof. The mixture predicts the labels with at most $N$ bits more than the true task does, and
each miss of the clean label uses up $1-H(\eta)$ of them in expectation. -/
@[step "thm:risk" 4]
theorem noisy_cumulative_risk_bound : Step4 := by
  intro K _ N X h D η m _ hD hη hnoisy
  exact divergence_pays_for_excess_risk hD hη hnoisy

end Bayesicl
