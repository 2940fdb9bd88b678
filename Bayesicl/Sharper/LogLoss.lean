import Bayesicl.Claims.LogLoss
import Bayesicl.Ledger.Attribute
import Bayesicl.Lemmas.Episodes.Prediction
import Bayesicl.Lemmas.Episodes.Telescope
import Bayesicl.Lemmas.Numbers.Entropy

/-!
# `beyond/log-loss`: Bayes forecasts best

Steps 1 to 3 compare a forecaster with Bayes. The appendix's mixture is one such forecaster, which
takes no evidence from the inputs, so its telescoping sum bounds Bayes's loss too (steps 5 and 6).
Every sharper bound on a risk rests on that. The main result is `bayes_forecasts_best`.
-/

namespace Bayesicl
open Claims.LogLoss

section
variable {K : Type} [OrderedField K] {N : Nat} {X : Type} {h : Class N X} {η : K}
  {prior : Dist K (Description N)} {D : InputLaws K N X} {m : Nat}

/-- The last of some losses that do not increase is at most their mean. -/
theorem last_excess_le_mean {loss : Nat → K} {least bound : K}
    (hantitone : ∀ t ≤ m, loss m ≤ loss t)
    (hsum : ∑ t ∈ List.range (m + 1), (loss t - least) ≤ bound) :
    loss m - least ≤ bound / (m + 1) :=
  last_le_mean (f := fun t => loss t - least) (fun t ht => by have := hantitone t ht; grind) hsum

/-- An expected loss is an expected cross-entropy from $\hat p$. -/
theorem logLoss_eq_crossEntropy [Logarithm K] [DecidableEq X] (hprior : prior.IsProbability)
    (hD : ∀ w, (D w).IsProbability) (hη : IsNoiseRate η) (F : Learner K X) :
    logLoss (dependentEpisode h prior D η m) F = 𝔼[e ← dependentEpisode h prior D η m;
      let p := dependentPredictive h prior D η e.context e.query
      let q := F e.context e.query
      (-(p * log2 q) - (1 - p) * log2 (1 - q))] :=
  (expect_of_target hprior hD hη fun S x y => -log2 (if y then F S x else 1 - F S x)).trans
    (expect_congr fun e => by rw [expect_bernoulli]; grind)

end

/-- Proof. Given $S$ and $x$, the target is 1 with probability $\hat p$. So a forecast of 0 rules it
out with probability $\hat p$, one of 1 with probability $1 - \hat p$, and any other never. -/
@[step "beyond/log-loss" 1]
theorem finite_loss_iff_certain_only_with_bayes : Step1 := by
  intro K _ N X _ h prior D η m F hprior hD hη hF law
  have hlaw : law.IsProbability := isProbability_dependentEpisode hprior hD hη
  let ruledOut (S : Context X) (x : X) : K :=
    𝔼[y ← bernoulli (dependentPredictive h prior D η S x);
      if (if y then F S x else 1 - F S x) ≤ 0 then 1 else 0]
  have hchance : Pr[e ← law; targetForecast F e ≤ 0] = 𝔼[e ← law; ruledOut e.context e.query] :=
    expect_of_target hprior hD hη fun S x y => if (if y then F S x else 1 - F S x) ≤ 0 then 1 else 0
  have hruledOut (S x) : 0 ≤ ruledOut S x ∧ (ruledOut S x = 0 ↔
      (F S x = 0 → dependentPredictive h prior D η S x = 0) ∧
      (F S x = 1 → dependentPredictive h prior D η S x = 1)) := by
    have hp := isLearner_dependentPredictive (h := h) hprior hD hη S x
    have hq := hF S x
    simp only [ruledOut, expect_bernoulli, Bool.false_eq_true, ↓reduceIte]
    generalize dependentPredictive h prior D η S x = p, F S x = q at hp hq
    clear hchance
    split <;> split <;> simp only [mul_one, mul_zero] <;>
      grind
  simp only [HasFiniteLoss, hchance, ← (hruledOut _ _).2]
  refine ⟨fun hzero S x hseen => ?_, fun hnever => ?_⟩
  · obtain ⟨e, he, ⟨⟩⟩ := hlaw.exists_possible hseen
    refine Std.le_antisymm (Std.not_lt.mp fun hpos => ?_) (hruledOut _ _).1
    exact Std.lt_irrefl (hzero ▸ hlaw.expect_pos (fun _ => (hruledOut _ _).1) he hpos)
  · exact (expect_congr_possible fun e he => hnever _ _ (hlaw.prob_pos he rfl)).trans expect_zero

/-- Proof. The forecast $\hat p$ meets the condition of step 1. Given $S$ and $x$ the target is a
coin of that bias, so the loss has the mean $H(\hat p)$. -/
@[step "beyond/log-loss" 2]
theorem bayes_loss_is_expected_entropy : Step2 := by
  intro K _ _ N X _ h prior D η m hprior hD hη
  have hbayes := isLearner_dependentPredictive (h := h) hprior hD hη
  exact ⟨hbayes,
    (finite_loss_iff_certain_only_with_bayes hprior hD hη hbayes).mpr fun _ _ _ => ⟨id, id⟩,
    logLoss_eq_crossEntropy hprior hD hη _⟩

/-- Proof. Given $S$ and $x$, the mean loss is the cross-entropy from $\hat p$ to the forecast. By
step 1 that is $H(\hat p)$ plus a finite divergence, which is not negative. Apply step 2. -/
@[step "beyond/log-loss" 3]
theorem excess_loss_is_divergence : Step3 := by
  intro K _ _ N X _ h prior D η m F hprior hD hη hF law hfinite
  have hlaw : law.IsProbability := isProbability_dependentEpisode hprior hD hη
  have ⟨hbayes, _, hentropy⟩ := bayes_loss_is_expected_entropy (h := h) (m := m) hprior hD hη
  have hcovers (e) (he : law.Possible e) :
      Covers (F e.context e.query) (dependentPredictive h prior D η e.context e.query) :=
    ⟨hF _ _, (finite_loss_iff_certain_only_with_bayes hprior hD hη hF).mp hfinite _ _
      (hlaw.prob_pos he rfl)⟩
  have hnonneg := hlaw.expect_mono fun e he => (hcovers e he).binaryKL_nonneg (hbayes _ _)
  have hsplit := expect_congr_possible fun e he => (hcovers e he).binaryKL_eq (hbayes _ _)
  rw [expect_sub, ← hentropy, ← logLoss_eq_crossEntropy hprior hD hη F] at hsplit
  rw [expect_zero] at hnonneg
  clear hcovers hentropy
  grind

/-- Proof. The forecast $\hat p$ from the first $t$ examples alone has the finite loss $L^*_t$.
Apply step 3. -/
@[step "beyond/log-loss" 4]
theorem bayesLogLoss_antitone : Step4 := by
  intro K _ _ N X _ h prior D η t m hprior hD hη ht
  have ⟨hbayes, hfinite, _⟩ := bayes_loss_is_expected_entropy (h := h) (m := t) hprior hD hη
  have early (f : K → K) := Dependent.expect_truncate (h := h) (prior := prior) hD hη ht
    fun e => f (targetForecast (dependentPredictive h prior D η) e)
  exact Std.le_trans (excess_loss_is_divergence
      (F := fun S => dependentPredictive h prior D η (S.take t)) hprior hD hη (fun _ => hbayes _)
      ((early fun p => if p ≤ 0 then 1 else 0).trans hfinite)).2
    (Std.le_of_eq (early fun p => -log2 p))

/-- Proof. As a forecaster, $Q$ never rules out a target that the true task can give, so by step 3
its loss is at least $L^*_t$. The term is its loss less that of $P_w$, whose mean is $H(\eta)$. -/
@[step "beyond/log-loss" 5]
theorem excess_loss_le_expected_log_ratio : Step5 := by
  intro K _ _ N X _ h prior D η t hprior hD hη
  have hlaw := isProbability_dependentEpisode (h := h) (m := t) hprior hD hη
  let Q := mixture h prior η
  let F : Learner K X := fun S x => Q (S ++ [(x, true)]) / Q S
  have hnonneg (S) : 0 ≤ Q S := hprior.expect_nonneg (likelihood_nonneg hη)
  have hsplit (S x) : Q (S ++ [(x, false)]) = Q S - Q (S ++ [(x, true)]) := by
    simp only [Q, mixture, ← expect_sub, likelihood_concat, labelProb_false]
    exact expect_congr (by grind)
  have hF : IsLearner F := fun S x => by
    refine ⟨div_nonneg (hnonneg _) (hnonneg _), ?_⟩
    refine Std.le_trans (div_le_div_right (hnonneg S) (b := Q S) ?_) ?_
    · have := hnonneg (S ++ [(x, false)]); have := hsplit S x; clear hsplit; grind
    · by_cases hzero : Q S = 0
      · rw [hzero, show (0 : K) / 0 = 0 by grind]; grind
      · exact Std.le_of_eq (by grind)
  have hterm (e) (he : (dependentEpisode h prior D η t).Possible e) : 0 < targetForecast F e ∧
      log2 (likelihoodRatio h prior η e) =
        log2 (labelProb h η e.task e.query e.target) + -log2 (targetForecast F e) := by
    have ⟨_, htask, hlabels⟩ := he.of_dependentEpisode hη
    have hbefore : 0 < Q e.context :=
      mixture_pos hprior hη htask fun ex hex => hlabels ex (List.mem_append_left _ hex)
    have hpos : 0 < Q e.examples / Q e.context :=
      div_pos (mixture_pos hprior hη htask hlabels) hbefore
    rw [show targetForecast F e = Q e.examples / Q e.context by
      simp only [targetForecast, Episode.examples, F]
      cases e.target
      · rw [hsplit]; clear hsplit hpos hlabels hF; grind
      · rfl, ← sub_eq_add_neg]
    exact ⟨hpos, log2_div (hlabels (e.query, e.target) (by simp [Episode.examples])) hpos⟩
  have hnoise : 𝔼[e ← dependentEpisode h prior D η t;
      log2 (labelProb h η e.task e.query e.target)] = -binaryEntropy η := by
    rw [Dependent.expect_redraw_target, ← hlaw.expect_const (-binaryEntropy η)]
    refine expect_congr fun e => ?_
    clear hterm hsplit hF hnonneg
    simp only [expect_bernoulli, labelProb, binaryEntropy]
    cases h e.task e.query <;> simp <;> grind
  have hloss := (excess_loss_is_divergence hprior hD hη hF
    (hlaw.prob_eq_zero_iff.mpr fun e he => Std.not_le.mpr (hterm e he).1)).2
  rw [expect_congr_possible fun e he => (hterm e he).2, expect_add, hnoise, ← logLoss]
  clear hterm hsplit hnoise
  grind

/-- Proof. In every possible episode the terms of step 5 telescope to $\log (P_w / Q)$, which is at
most $-\log \Pr[w]$ because $Q \ge \Pr[w]\, P_w$. Take expectations. -/
@[step "beyond/log-loss" 6]
theorem excess_losses_sum_to_at_most_entropy : Step6 := by
  intro K _ _ N X _ h prior D η m hprior hD hη
  refine Std.le_trans (sum_le_sum fun t _ => excess_loss_le_expected_log_ratio hprior hD hη) ?_
  rw [sum_congr fun t ht => (Dependent.expect_round (m := m) hD hη (by grind) _).symm, ← expect_sum,
    entropy, ← Dependent.expect_task (h := h) (m := m) hD hη]
  refine (isProbability_dependentEpisode hprior hD hη).expect_mono fun e he => ?_
  obtain ⟨rfl, htask, hlabels⟩ := he.of_dependentEpisode hη
  exact sum_log_likelihoodRatio_le hprior hη htask hlabels

/-- Proof. These are steps 2, 3 and 6. By step 4, the last term of the sum is its smallest. -/
@[step "beyond/log-loss"]
theorem bayes_forecasts_best : Result := by
  intro K _ _ N X _ h prior D η hprior hD hη m
  have ⟨hbayes, hfinite, _⟩ := bayes_loss_is_expected_entropy (h := h) (m := m) hprior hD hη
  have hsum := excess_losses_sum_to_at_most_entropy (h := h) (m := m) hprior hD hη
  exact ⟨⟨hbayes, hfinite⟩, fun _ => excess_loss_is_divergence hprior hD hη, hsum,
    last_excess_le_mean (fun _ => bayesLogLoss_antitone hprior hD hη) hsum⟩

end Bayesicl
