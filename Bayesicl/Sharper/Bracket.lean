import Bayesicl.Claims.Bracket
import Bayesicl.Lemmas.Probability.Chains
import Bayesicl.Sharper.DependentInputs

/-!
# `beyond/bracket`: bounds on Bayes from both sides, by sampling

Steps 1 and 2 give the lower bounds from an unbiased estimate, by Jensen's inequality. Steps 3 to 7
build such estimates, because the hidden task is a draw from the posterior. Steps 8 and 9 give the
upper bounds, because Bayes is optimal. The main result is `bayes_is_bracketed`.
-/

namespace Bayesicl
open Claims.Bracket

section
variable {K : Type} [OrderedField K] {N : Nat} {X : Type} [DecidableEq X] {h : Class N X} {η : K}
  {prior : Dist K (Description N)} {D : InputLaws K N X} {m : Nat}

/-- An expectation over an episode and an estimate, taken first given the context and the query. -/
private theorem expect_estimate {law : Dist K (Episode N X)} (hlaw : law.IsProbability)
    (Q : Episode N X → Dist K K) (g : Context X → X → K → K) :
    𝔼[e ← law; expect (Q e) (g e.context e.query)] =
      𝔼[e ← law; expect ((law.given fun o => (o.context, o.query) = (e.context, e.query)) >>= Q)
        (g e.context e.query)] := by
  rw [← hlaw.tower fun e => (e.context, e.query)]
  refine expect_congr fun e => (expect_given_congr fun o ho => ?_).trans (expect_bind _ _).symm
  rw [(Prod.mk.inj ho).1, (Prod.mk.inj ho).2]

private theorem expect_miss_of_rounding (b q : K) : (if 1 / 2 ≤ b then 1 - q else q) =
    𝔼[y ← bernoulli q; let answer : K := if 1 / 2 ≤ b then 1 else 0
      if y then 1 - answer else answer] := by
  rw [expect_bernoulli]
  split <;> simp only [↓reduceIte, Bool.false_eq_true] <;> grind

private theorem crossEntropy_eq_expect [Logarithm K] (b q : K) :
    -(q * log2 b) - (1 - q) * log2 (1 - b) =
      𝔼[y ← bernoulli q; -log2 (if y then b else 1 - b)] := by
  rw [expect_bernoulli]; grind

/-- Jensen's inequality for the entropy. It holds at $p = 0$ and $p = 1$ too, where the estimate is
certain. -/
private theorem IsUnbiased.expect_entropy_le [Logarithm K] {estimate : Dist K K} {p : K}
    (hunbiased : IsUnbiased estimate p) (hp : 0 ≤ p ∧ p ≤ 1) :
    expect estimate binaryEntropy ≤ binaryEntropy p := by
  have ⟨hestimate, _, hmean⟩ := hunbiased
  have : DecidableEq K := Classical.typeDecidableEq K
  have hcovers {q} (hq : estimate.Possible q) : Covers p q := by
    have hrange := hunbiased.range hq
    have hchance := hestimate.prob_pos (event := (· = q)) hq rfl
    have share (f : K → K) (hf : ∀ r, 0 ≤ r ∧ r ≤ 1 → 0 ≤ f r) (hzero : expect estimate f = 0) :
        f q ≤ 0 := by
      refine le_of_mul_le_mul_left hchance ?_
      rw [← expect_single, mul_zero]
      exact Std.le_trans (hestimate.expect_mono fun r hr => by
        have := hf r (hunbiased.range hr); split <;> grind) (Std.le_of_eq hzero)
    have zero := share (fun r => r) (by grind)
    have one := share (fun r => 1 - r) (by grind)
    rw [expect_sub, hestimate.expect_const] at one
    clear share
    grind [Covers]
  calc _ ≤ 𝔼[q ← estimate; 𝔼[y ← bernoulli q; -log2 (if y then p else 1 - p)]] :=
        hestimate.expect_mono fun q hq => by
          have := (hcovers hq).binaryKL_nonneg (hunbiased.range hq)
          rw [(hcovers hq).binaryKL_eq (hunbiased.range hq)] at this
          rwa [← crossEntropy_eq_expect, ← sub_nonneg_iff]
    _ = _ := by rw [hunbiased.expect_coin, ← crossEntropy_eq_expect, binaryEntropy]

/-- The risk of a learner, from its answer and $\hat p$. -/
private theorem risk_eq_expect_predictive (hprior : prior.IsProbability)
    (hD : ∀ w, (D w).IsProbability) (hη : IsNoiseRate η) (A : Learner K X) :
    dependentRisk h prior D η m A = 𝔼[e ← dependentEpisode h prior D η m;
      let p := dependentPredictive h prior D η e.context e.query
      A e.context e.query * (1 - p) + (1 - A e.context e.query) * p] := by
  rw [dependentRisk_eq_expect_missProb]
  exact (expect_of_target hprior hD hη fun S x y => if y then 1 - A S x else A S x).trans
    (expect_congr fun e => by rw [expect_bernoulli]; grind)

/-- No learner errs less often than the rarer label occurs. -/
private theorem expect_min_le_bayesRisk (hprior : prior.IsProbability)
    (hD : ∀ w, (D w).IsProbability) (hη : IsNoiseRate η) :
    𝔼[e ← dependentEpisode h prior D η m;
      let p := dependentPredictive h prior D η e.context e.query
      min p (1 - p)] ≤ dependentBayesRisk h prior D η m := by
  rw [dependentBayesRisk, risk_eq_expect_predictive hprior hD hη]
  exact (isProbability_dependentEpisode hprior hD hη).expect_mono fun _ _ =>
    min_le_miss (isLearner_dependentBayes _ _)

end

/-- Proof. Given $S$ and $x$, the mean score under a coin is linear in its bias. So it is the mean
under a coin of bias $\hat p$, which the target is. -/
@[step "beyond/bracket" 1]
theorem estimate_stands_in_for_target : Step1 := by
  intro K _ N X _ h prior D η m Q hprior hD hη law hunbiased f
  have hlaw : law.IsProbability := isProbability_dependentEpisode hprior hD hη
  rw [expect_estimate hlaw Q fun S x q => expect (bernoulli q) (f S x),
    expect_of_target hprior hD hη f]
  exact expect_congr_possible fun e he => (hunbiased _ _ (hlaw.prob_pos he rfl)).expect_coin _

/-- Proof. Both $\min\{q, 1-q\}$ and $H(q)$ are concave. Given $S$ and $x$, Jensen's inequality
bounds their means by their values at $\hat p$, whose means are $R^*_m$ and $L^*_m$. -/
@[step "beyond/bracket" 2]
theorem unbiased_estimate_bounds_bayes_below : Step2 := by
  intro K _ _ N X _ h prior D η m Q hprior hD hη law hunbiased
  have hlaw : law.IsProbability := isProbability_dependentEpisode hprior hD hη
  have seen {e} (he : law.Possible e) := hunbiased e.context e.query (hlaw.prob_pos he rfl)
  rw [expect_bind, expect_bind, expect_estimate hlaw Q fun _ _ q => min q (1 - q),
    expect_estimate hlaw Q fun _ _ q => binaryEntropy q,
    (bayes_loss_is_expected_entropy hprior hD hη).2.2]
  refine ⟨Std.le_trans (hlaw.expect_mono fun e he => ?_) (expect_min_le_bayesRisk hprior hD hη),
    hlaw.expect_mono fun e he =>
      (seen he).expect_entropy_le (isLearner_dependentPredictive hprior hD hη _ _)⟩
  simpa only [(seen he).2.2] using (seen he).1.expect_min_le fun q => q

/-- Proof. Given $S$ and $x$, the hidden task has the law of the posterior, by
`beyond/dependent-inputs/1`. Then so has every later state and every trial step. Under that law
$P_v(1 \mid x)$ has the mean $\hat p$, and so has an average of a fixed number of such terms. -/
@[step "beyond/bracket" 3]
theorem chain_from_hidden_task_is_unbiased : Step3 := by
  intro K _ N X _ h prior D η m S x stages hprior hD hη law π Q hseen hsome hkeeps
  obtain ⟨hlaw, hπ, htask, -⟩ := dependentPosterior_is_conditional_law hprior hD hη hseen
  have hgiven := hlaw.given hseen
  have ⟨hvalid, hmean⟩ := chainAverage_spec hπ hsome hkeeps (f := (labelProb h η · x true))
    fun w => by clear htask hkeeps; grind [labelProb, IsNoiseRate]
  have start {e} (he : (law.given fun e => (e.context, e.query) = (S, x)).Possible e) :
      (Q e).IsProbability ∧ ∀ q, (Q e).Possible q → 0 ≤ q ∧ q ≤ 1 := by
    obtain ⟨⟩ := he.of_given
    exact hvalid e.task (htask _ ▸ hgiven.prob_pos he rfl)
  have hestimate := hgiven.bind_possible fun _ he => (start he).1
  refine ⟨hestimate, hestimate.prob_eq_zero_iff.mpr fun q hq => ?_, ?_⟩
  · obtain ⟨e, he, hq⟩ := hq.of_bind
    exact not_not_intro ((start he).2 q hq)
  · rw [expect_bind, Dependent.expect_given_seen hseen, dependentPredictive, dependentMean,
      ← expect_labelProb_true hπ, ← hmean]
    refine expect_congr fun v => ?_
    clear start hestimate hvalid hmean htask hkeeps
    simp only [Q, expect_bernoulli]
    grind

/-- Proof. A Metropolis step moves from $w$ to $v \ne w$ with the total probability
$\min\{\pi(w) Q(w, v), \pi(v) Q(v, w)\}$, and as often back. For a Gibbs step this is the tower
property. The others follow by linearity. -/
@[step "beyond/bracket" 4]
theorem usual_steps_keep_the_law : Step4 := by
  intro K _ α β _ _ π hπ
  refine ⟨⟨fun _ _ => isProbability_pure _, fun v => ?_⟩,
    fun _ hpropose => (isReversible_metropolis hπ hpropose).keeps hπ,
    fun block => ⟨fun w hw => ?_, fun v => ?_⟩, fun step hstep =>
      ⟨fun i j => ⟨fun w hw => ?_, fun v => ?_⟩, fun choice hchoice =>
        ⟨fun w hw => hchoice.bind fun i => (hstep i).1 w hw, fun v => ?_⟩⟩⟩
  · simp only [prob, expect_bind, expect_pure]
  · obtain ⟨_, hpossible, rfl⟩ := hπ.exists_possible hw
    exact hπ.given (hπ.prob_pos hpossible rfl)
  · exact (expect_bind _ _).trans (hπ.tower block _)
  · exact ((hstep i).1 w hw).bind_possible fun v hv => (hstep j).1 v ((hstep i).prob_pos hπ hw hv)
  · simp only [prob, expect_bind, (hstep _).expect_eq]
  · simp only [prob, expect_bind]
    rw [expect_comm]
    simp only [(hstep _).expect_eq, hchoice.expect_const]

/-- Proof. The flows of a Metropolis step balance, as in step 4, and balance is linear in the step.
By induction, a path of $k$ steps is as likely as the same path backwards. -/
@[step "beyond/bracket" 5]
theorem usual_steps_are_reversible : Step5 := by
  intro K _ α β _ σ hσ
  refine ⟨fun _ => isReversible_metropolis hσ, fun step hstep =>
    ⟨fun choice hchoice => ⟨fun w hw => hchoice.bind fun i => (hstep i).1 w hw, fun w v => ?_⟩,
      fun i => (hstep i).repeat hσ⟩⟩
  have mixed (a b : α) : Pr[u ← choice >>= (step · a); u = b] =
      𝔼[i ← choice; Pr[u ← step i a; u = b]] := expect_bind _ _
  rw [mixed, mixed, ← expect_mul_left, ← expect_mul_left]
  exact expect_congr fun i => (hstep i).2 w v

/-- Proof. The proposal has $\sigma(w) Q(w, v) = \sigma(v) Q(v, w)$, so the ratio is that of
Metropolis and Hastings. The accepted flows therefore balance under $\pi$. Both are 0 if $\pi$ rules
out $w$ or $v$. -/
@[step "beyond/bracket" 6]
theorem reversible_proposal_keeps_the_law : Step6 := by
  intro K _ α _ π σ propose hπ hσ hsupport hpropose weight
  have hweight (a b) : 0 ≤ weight a b := mul_nonneg (hπ.prob_nonneg _) (hσ.prob_nonneg _)
  refine (isReversible_of_balance (fun w hw => hpropose.1 w (hsupport w hw))
    (fun w v => div_nonneg (hweight v w) (hweight w v)) fun w v => ?_).keeps hπ
  by_cases hv : 0 < Pr[u ← π; u = v]
  · have haccepted := mul_min_one_div (hweight w v) (hweight v w)
    have hbalance := hpropose.2 w v
    have hallowed : Pr[u ← σ; u = v] ≠ 0 := Ne.symm (Std.ne_of_lt (hsupport v hv))
    generalize min 1 (weight v w / weight w v) = there, min 1 (weight w v / weight v w) = back at *
    simp only [weight] at haccepted
    clear hweight hsupport hv
    grind
  · have hzero := Std.le_antisymm (Std.not_lt.mp hv) (hπ.prob_nonneg _)
    have hnever : min (1 : K) 0 = 0 := by clear hweight hsupport hv hzero; grind [min_def]
    simp only [weight, hzero, div_eq_mul_inv, zero_mul, hnever, mul_zero]

/-- Proof. An average of numbers in $[0, 1]$ lies in $[0, 1]$, and the mean is linear. -/
@[step "beyond/bracket" 7]
theorem average_is_unbiased : Step7 := by
  intro K _ Ω joint estimates p hjoint hsome hunbiased
  have hcount : (0 : K) < estimates.length := natCast_pos.mpr (List.length_pos_iff.mpr hsome)
  have hlaw (f : Ω → K) := hjoint.bind fun ω => isProbability_pure (f ω)
  refine ⟨hlaw _, (hlaw _).prob_eq_zero_iff.mpr fun _ haverage => not_not_intro ?_, ?_⟩
  · obtain ⟨ω, hω, haverage⟩ := haverage.of_bind
    have hrange (q) (hq : q ∈ estimates) := (hunbiased q hq).range (hω.bind (possible_pure _))
    have hmost := sum_le_sum fun q hq => (hrange q hq).2
    rw [haverage.of_pure, div_le_iff hcount, one_mul]
    exact ⟨div_nonneg (sum_nonneg fun q hq => (hrange q hq).1) (Std.le_of_lt hcount),
      by simpa only [sum_const, mul_one, one_mul] using hmost⟩
  · have hmean (q) (hq : q ∈ estimates) : 𝔼[ω ← joint; q ω] = p := by
      simpa only [expect_bind, expect_pure] using (hunbiased q hq).2.2
    simp only [expect_bind, expect_pure, expect_div, expect_sum]
    rw [sum_congr hmean, sum_const]
    clear hmean hlaw hunbiased
    grind

/-- Proof. At each seed the forecast is a forecaster, and its rounding a learner. Apply
`beyond/dependent-inputs/2` and `beyond/log-loss/3`, and average over the seed. -/
@[step "beyond/bracket" 8]
theorem blind_forecast_bounds_bayes_above : Step8 := by
  intro K _ _ N X Seed _ h prior D η m seeds F hprior hD hη hseeds law
  have average {c : K} {f : Seed → K} (hf : ∀ s, c ≤ f s) : c ≤ expect seeds f := by
    simpa only [hseeds.expect_const] using hseeds.expect_mono fun s _ => hf s
  exact ⟨average fun s => (dependentBayes_is_optimal hprior hD hη).2.2 _ fun S x => by grind,
    fun hF => average fun s => (excess_loss_is_divergence hprior hD hη (hF s).1 (hF s).2).2⟩

/-- Proof. Rounding $b$ differs from Bayes only where $1/2$ lies between $b$ and $\hat p$. There it
loses $|2\hat p - 1| \le 2 |b - \hat p|$. -/
@[step "beyond/bracket" 9]
theorem close_forecast_loses_little : Step9 := by
  intro K _ N X Seed _ h prior D η ε m seeds F hprior hD hη hseeds hclose
  have hlaw := isProbability_dependentEpisode (h := h) (m := m) hprior hD hη
  refine Std.le_trans ?_ (add_le_add (expect_min_le_bayesRisk hprior hD hη)
    (mul_le_mul_left (by grind) hclose))
  rw [← expect_mul_left, ← hseeds.expect_const (expect (dependentEpisode h prior D η m) _),
    ← expect_add]
  refine hseeds.expect_mono fun s _ => ?_
  rw [risk_eq_expect_predictive hprior hD hη, ← expect_mul_left, ← expect_add]
  refine hlaw.expect_mono fun e _ => ?_
  clear hclose
  simp only [min_def]
  generalize dependentPredictive h prior D η e.context e.query = p, F s e.context e.query = b
  split <;> simp only [one_mul, zero_mul] <;> grind

/-- Proof. Step 2 gives the lower bounds. Step 8 gives the upper ones, and by step 1 a coin of bias
$q$ can stand in for the target there. -/
@[step "beyond/bracket"]
theorem bayes_is_bracketed : Result := by
  intro K _ _ N X Seed _ h prior D η m seeds F Q hprior hD hη hseeds law hunbiased mean R L
  have ⟨hriskBelow, hlossBelow⟩ := unbiased_estimate_bounds_bayes_below hprior hD hη hunbiased
  have ⟨hriskAbove, hlossAbove⟩ :=
    blind_forecast_bounds_bayes_above (h := h) (m := m) (F := F) hprior hD hη hseeds
  have rescore {score : K → K → K} (loss : K → Bool → K)
      (hscore : ∀ b q, score b q = expect (bernoulli q) (loss b)) :
      𝔼[s ← seeds; 𝔼[e ← law; loss (F s e.context e.query) e.target]] ≤ mean score := by
    simp only [mean, hscore]
    exact Std.le_of_eq (expect_congr fun s =>
      (estimate_stands_in_for_target hprior hD hη hunbiased fun S x => loss (F s S x)).symm)
  simp only [dependentRisk_eq_expect_missProb] at hriskAbove
  exact ⟨⟨hriskBelow, Std.le_trans hriskAbove (rescore _ expect_miss_of_rounding)⟩, hlossBelow,
    fun hF => Std.le_trans (hlossAbove hF) (rescore _ crossEntropy_eq_expect)⟩

end Bayesicl
