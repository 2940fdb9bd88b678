import Bayesicl.Claims.Steps.BayesRule
import Bayesicl.Ledger.Attribute
import Bayesicl.Lemmas.Episodes.BayesTheorem

/-!
# `lem:bayesrule`: no learner beats the Bayes rule

Throughout, `D` is a probability and $0 \le \eta < 1/2$. The main result is `bayes_is_optimal`.
-/

namespace Bayesicl
open Claims.BayesRule

variable {K : Type} [OrderedField K] {N : Nat} {X : Type} {h : Class N X} {D : Dist K X} {η : K}
  {m : Nat} {S : Context X} {x : X}

theorem isProbability_uniformEpisode (hD : D.IsProbability) (hη : IsNoiseRate η) :
    (episode h (uniformPrior N) D η m).IsProbability :=
  isProbability_episode isProbability_uniformPrior hD hη

/-- Proof. The inputs say nothing about the task, and the labels have likelihood
$(1-\eta)^m \omega_S(w)$. Under a uniform prior everything but $\omega_S(w)$ cancels. Averaging the
noisy label of $x$ over this posterior gives $\hat p_S(x)$. -/
@[step "lem:bayesrule" 1]
theorem posterior_is_conditional_law : Step1 := by
  intro K _ N X h D η m S x _ hD hη hseen
  have hprior := isProbability_uniformPrior (K := K) (N := N)
  have hZ := totalWeight_pos_of_mixture hη (mixture_pos_of_prob hprior hD hη hseen)
  refine ⟨hZ, fun w => ?_, ?_⟩
  · rw [prob_task_given_seen hseen, priorPosterior_uniformPrior hη, prob_posterior]
  · rw [prob_target_given_seen hseen, mixture_concat_div, priorPosterior_uniformPrior hη,
      expect_labelProb_true (isProbability_posterior hη hZ), predictive, posteriorMean]

/-- A learner that answers 1 with probability $q$ errs with probability
$q(1-\hat p) + (1-q)\hat p$. -/
theorem expect_missProb_given_seen [DecidableEq X] (hD : D.IsProbability) (hη : IsNoiseRate η)
    (hseen : 0 < Pr[e ← episode h (uniformPrior N) D η m; (e.context, e.query) = (S, x)])
    (A : Learner K X) :
    expect ((episode h (uniformPrior N) D η m).given fun e => (e.context, e.query) = (S, x))
      (missProb A) = A S x * (1 - predictive h η S x) + (1 - A S x) * predictive h η S x := by
  rw [expect_given_congr (g := fun e => if e.target then 1 - A S x else A S x)
      (by grind [missProb]),
    ((isProbability_uniformEpisode hD hη).given hseen).expect_of_bit (·.target)
      (fun y => if y then 1 - A S x else A S x),
    (posterior_is_conditional_law hD hη hseen).2.2, expect_bernoulli]
  grind

/-- Proof. The learner's coins are independent of the target, so its error is a weighted average of
$\hat p$ and $1-\hat p$. Noise below $1/2$ leaves $\hat p$ on the same side of $1/2$ as $p_S(x)$, so
Bayes puts all its weight on the smaller one. -/
@[step "lem:bayesrule" 2]
theorem bayes_minimises_conditional_error : Step2 := by
  intro K _ N X h D η m S x _ hD hη hseen
  intro error least
  have herror (A) : error A = _ :=
    (prob_miss_given _ A _).trans (expect_missProb_given_seen hD hη hseen A)
  refine ⟨fun A hA => ?_, ?_⟩
  · rw [herror]
    exact min_le_miss (hA S x)
  · have := bayes_eq_true_iff (h := h) (S := S) hη x
    rw [herror, bayesLearner]
    grind [min_def]

/-- Proof. Average the conditional errors over the context and the query. -/
@[step "lem:bayesrule" 3]
theorem bayes_is_optimal : Step3 := by
  intro K _ N X h D η m hD hη
  have : DecidableEq X := Classical.typeDecidableEq X
  have hlaw := isProbability_uniformEpisode (h := h) (m := m) hD hη
  have haverage (A : Learner K X) := (risk_eq_expect_missProb A).trans
    (hlaw.tower (fun e => (e.context, e.query)) (missProb A)).symm
  have hconditional (e : Episode N X) (he : (episode h (uniformPrior N) D η m).Possible e) :=
    bayes_minimises_conditional_error (S := e.context) (x := e.query) hD hη (hlaw.prob_pos he rfl)
  have hbayes := (haverage (bayesLearner h η)).trans <| expect_congr_possible fun e he =>
    (prob_miss_given _ _ _).symm.trans (hconditional e he).2
  refine ⟨fun A hA => ?_, hbayes⟩
  rw [bayesRisk, hbayes, haverage]
  refine hlaw.expect_mono fun e he => ?_
  rw [← prob_miss_given]
  exact (hconditional e he).1 A hA

end Bayesicl
