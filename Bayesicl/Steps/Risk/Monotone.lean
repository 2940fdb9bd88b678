import Bayesicl.Claims.Steps.Risk
import Bayesicl.Steps.BayesRule

/-!
# `thm:risk`, steps 1 and 2: more examples never hurt

The appendix's infinite episode appears as an episode of any length `T`: each claim about it
concerns finitely many of its examples, and is proved for every `T` that holds them. The episode's
own query and target are the extra example $(x, y)$. The main result is `bayesRisk_antitone`.
-/

namespace Bayesicl
open Claims.Risk

variable {K : Type} [OrderedField K] {N : Nat} {X : Type} {h : Class N X} {D : Dist K X} {η : K}
  {t T : Nat}

/-- Proof. Sum out the examples that play no part. Either way, what remains is an episode of length
$t$. -/
@[step "thm:risk" 1]
theorem bayesRisk_is_error_in_long_episode : Step1 := by
  intro K _ N X h D η t T hD hη ht
  have hrisk : bayesRisk h D η t = _ := risk_deterministic (bayes h η)
  exact ⟨hrisk.trans (expect_round hD hη ht _).symm, hrisk.trans (expect_truncate hD hη ht _).symm⟩

section Conditional
variable [DecidableEq X]

/-- Proof. The first $t$ examples and $(x, y)$ form an episode of length $t$, to which the lemma on
the Bayes rule applies. -/
@[step "thm:risk" 2 1]
theorem targetProb_is_predictive : Step2_1 := by
  intro K _ N X h D η t T _ hD hη ht
  intro law
  have hpredictive (e : Episode N X) (hseen : 0 < Pr[other ← law; other.view t = e.view t]) :
      targetProb law t e = predictive h η (e.context.take t) e.query := by
    have hmass : Pr[other ← law; other.view t = e.view t] = _ := expect_truncate hD hη ht
      fun other => if (other.context, other.query) = (e.context.take t, e.query) then 1 else 0
    rw [← (posterior_is_conditional_law hD hη (hmass ▸ hseen)).2.2, targetProb, prob, prob,
      expect_given, expect_given, hmass]
    congr 1
    exact expect_truncate hD hη ht fun other =>
      if (other.context, other.query) = (e.context.take t, e.query) then
        if other.target = true then 1 else 0
      else 0
  have hlaw : law.IsProbability := isProbability_uniformEpisode hD hη
  refine ⟨hpredictive, ?_⟩
  rw [(bayesRisk_is_error_in_long_episode hD hη ht).2, prob, ← hlaw.tower (·.view t)]
  refine expect_congr_possible fun e he => ?_
  have hseen : 0 < Pr[other ← law; other.view t = e.view t] := hlaw.prob_pos he rfl
  have hside := bayes_eq_true_iff (h := h) (S := e.context.take t) hη e.query
  let miss (y : Bool) : K := if bayes h η (e.context.take t) e.query ≠ y then 1 else 0
  rw [expect_given_congr (g := fun other => miss other.target) (by grind [Episode.view]),
    (hlaw.given hseen).expect_of_bit, ← targetProb, hpredictive e hseen, expect_bernoulli]
  grind [min_def]

/-- Proof. The pair $(S_{t+1}, x)$ determines $(S_t, x)$, so conditioning on one and then on the
other is conditioning on $(S_t, x)$. The step is the case $t < T$; from $T$ on, $q_t$ is
constant. -/
@[step "thm:risk" 2 2]
theorem targetProb_is_martingale : Step2_2 := by
  intro K _ N X h D η t T _ hD hη e hseen
  have hcoarser (other : Episode N X) :
      ((other.view (t + 1)).1.take t, (other.view (t + 1)).2) = other.view t := by
    simp [Episode.view, List.take_take]
  have := (isProbability_uniformEpisode (h := h) (m := T) hD hη).tower_given (·.view (t + 1))
    (fun view => (view.1.take t, view.2) = e.view t) (fun e => if e.target = true then 1 else 0)
  simp only [hcoarser] at this
  exact ⟨(isProbability_uniformEpisode hD hη).given hseen, this⟩

/-- Proof. The mean of a minimum is at most the minimum of the means, and these are $q_t$ and
$1-q_t$. -/
@[step "thm:risk" 2 3]
theorem conditional_error_does_not_grow : Step2_3 := by
  intro K _ N X h D η t T _ hD hη e hseen
  intro law
  have ⟨hprobability, hmean⟩ := targetProb_is_martingale hD hη e hseen
  rw [← hmean]
  exact hprobability.expect_min_le _

end Conditional

/-- Proof. Average the conditional inequality over $S_t$ and $x$. Its two sides become the two
risks. -/
@[step "thm:risk" 2 4]
theorem bayesRisk_succ_le : Step2_4 := by
  intro K _ N X h D η hD hη t
  have : DecidableEq X := Classical.typeDecidableEq X
  have hlaw := isProbability_uniformEpisode (h := h) (m := t + 1) hD hη
  rw [(targetProb_is_predictive hD hη (Nat.le_refl (t + 1))).2,
    (targetProb_is_predictive hD hη (Nat.le_succ t)).2, ← hlaw.tower (·.view t)]
  exact hlaw.expect_mono fun e he => conditional_error_does_not_grow hD hη e (hlaw.prob_pos he rfl)

/-- Proof. The predictive probability is a martingale, and the error is a concave function of it. -/
@[step "thm:risk" 2]
theorem bayesRisk_antitone : Step2 := by
  intro K _ N X h D η hD hη t m ht
  induction ht with
  | refl => exact Std.le_refl _
  | step _ ih => exact Std.le_trans (bayesRisk_succ_le hD hη _) ih

end Bayesicl
