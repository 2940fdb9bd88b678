import Bayesicl.Steps.BayesRule

/-!
# `thm:risk`, steps 1 and 2: more examples never hurt

The appendix's infinite episode appears as an episode of any length `T`: each claim about it
concerns finitely many of its examples, and is proved for every `T` that holds them. The episode's
own query and target are the extra example $(x, y)$. The main result is `bayesRisk_antitone`.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {N : Nat} {X : Type} {h : Class N X} {D : Dist K X} {η : K}
  {t T : Nat}

/-- In a long episode, let Bayes see the first $t$ examples. It errs with probability $R^*_t$ on the
next example, and with the same probability on one further example $(x, y)$ of the same task.

Proof. Sum out the examples that play no part. Either way, what remains is an episode of
length $t$. -/
@[step "thm:risk" 1]
theorem bayesRisk_is_error_in_long_episode (hD : D.IsProbability) (hη : IsNoiseRate η)
    (ht : t ≤ T) :
    let law := episode h (uniformPrior N) D η T
    bayesRisk h D η t =
      Pr[e ← law; bayes h η (e.round t).context (e.round t).query ≠ (e.round t).target] ∧
    bayesRisk h D η t = Pr[e ← law; bayes h η (e.context.take t) e.query ≠ e.target] :=
  have hrisk : bayesRisk h D η t = _ := risk_deterministic (bayes h η)
  ⟨hrisk.trans (expect_round hD hη ht _).symm, hrisk.trans (expect_truncate hD hη ht _).symm⟩

side_condition "thm:risk/1" "The infinite episode is read through its finite beginnings. Each \
  claim about it is proved for every length $T$ that holds the examples which it mentions."

section Conditional
variable [DecidableEq X]

/-- Let $q_t$ be the probability of $y = 1$ given $S_t$ and $x$. It equals $\hat p_{S_t}(x)$, and
$R^*_t = \mathbb{E}\min\{q_t, 1-q_t\}$.

Proof. The first $t$ examples and $(x, y)$ form an episode of length $t$, to which the lemma on the
Bayes rule applies. -/
@[step "thm:risk" 2 1]
theorem targetProb_is_predictive (hD : D.IsProbability) (hη : IsNoiseRate η) (ht : t ≤ T) :
    let law := episode h (uniformPrior N) D η T
    (∀ e : Episode N X, 0 < Pr[other ← law; other.view t = e.view t] →
      targetProb law t e = predictive h η (e.context.take t) e.query) ∧
    bayesRisk h D η t = 𝔼[e ← law; min (targetProb law t e) (1 - targetProb law t e)] := by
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

/-- The $q_t$ form a martingale: given $S_t$ and $x$, the expectation of $q_{t+1}$ is $q_t$.

Proof. The pair $(S_{t+1}, x)$ determines $(S_t, x)$, so conditioning on one and then on the other
is conditioning on $(S_t, x)$. The step is the case $t < T$; from $T$ on, $q_t$ is constant. -/
@[step "thm:risk" 2 2]
theorem targetProb_is_martingale (hD : D.IsProbability) (hη : IsNoiseRate η) (e : Episode N X)
    (hseen : 0 < Pr[other ← episode h (uniformPrior N) D η T; other.view t = e.view t]) :
    let law := episode h (uniformPrior N) D η T
    let seen := law.given (·.view t = e.view t)
    seen.IsProbability ∧ 𝔼[other ← seen; targetProb law (t + 1) other] = targetProb law t e := by
  have hcoarser (other : Episode N X) :
      ((other.view (t + 1)).1.take t, (other.view (t + 1)).2) = other.view t := by
    simp [Episode.view, List.take_take]
  have := (isProbability_uniformEpisode (h := h) (m := T) hD hη).tower_given (·.view (t + 1))
    (fun view => (view.1.take t, view.2) = e.view t) (fun e => if e.target = true then 1 else 0)
  simp only [hcoarser] at this
  exact ⟨(isProbability_uniformEpisode hD hη).given hseen, this⟩

side_condition "thm:risk/2.2" "The pair $(S_t, x)$ must have positive probability."

/-- Given $S_t$ and $x$, the expectation of $\min\{q_{t+1}, 1-q_{t+1}\}$ is at most
$\min\{q_t, 1-q_t\}$.

Proof. The mean of a minimum is at most the minimum of the means, and these are $q_t$ and
$1-q_t$. -/
@[step "thm:risk" 2 3]
theorem conditional_error_does_not_grow (hD : D.IsProbability) (hη : IsNoiseRate η)
    (e : Episode N X)
    (hseen : 0 < Pr[other ← episode h (uniformPrior N) D η T; other.view t = e.view t]) :
    let law := episode h (uniformPrior N) D η T
    𝔼[other ← law.given (·.view t = e.view t);
        min (targetProb law (t + 1) other) (1 - targetProb law (t + 1) other)] ≤
      min (targetProb law t e) (1 - targetProb law t e) := by
  intro law
  have ⟨hprobability, hmean⟩ := targetProb_is_martingale hD hη e hseen
  rw [← hmean]
  exact hprobability.expect_min_le _

side_condition "thm:risk/2.3" "The pair $(S_t, x)$ must have positive probability."

end Conditional

/-- One more example does not raise the Bayes risk: $R^*_{t+1} \le R^*_t$.

Proof. Average the conditional inequality over $S_t$ and $x$. Its two sides become the two risks. -/
@[step "thm:risk" 2 4]
theorem bayesRisk_succ_le (hD : D.IsProbability) (hη : IsNoiseRate η) (t : Nat) :
    bayesRisk h D η (t + 1) ≤ bayesRisk h D η t := by
  have : DecidableEq X := Classical.typeDecidableEq X
  have hlaw := isProbability_uniformEpisode (h := h) (m := t + 1) hD hη
  rw [(targetProb_is_predictive hD hη (Nat.le_refl (t + 1))).2,
    (targetProb_is_predictive hD hη (Nat.le_succ t)).2, ← hlaw.tower (·.view t)]
  exact hlaw.expect_mono fun e he => conditional_error_does_not_grow hD hη e (hlaw.prob_pos he rfl)

/-- The Bayes risk $R^*_m$ does not increase with $m$.

Proof. The predictive probability is a martingale, and the error is a concave function of it. -/
@[step "thm:risk" 2]
theorem bayesRisk_antitone (hD : D.IsProbability) (hη : IsNoiseRate η) {t m : Nat} (ht : t ≤ m) :
    bayesRisk h D η m ≤ bayesRisk h D η t := by
  induction ht with
  | refl => exact Std.le_refl _
  | step _ ih => exact Std.le_trans (bayesRisk_succ_le hD hη _) ih

end Bayesicl
