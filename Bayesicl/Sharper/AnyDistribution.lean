import Bayesicl.Claims.AnyDistribution
import Bayesicl.Lemmas.Episodes.AnyLaw
import Bayesicl.Sharper.Gibbs
import Bayesicl.Steps.Risk.Bounds

/-!
# `beyond/any-distribution`: any law of the inputs

A learner may tell any two inputs apart, so optimality is proved anew (steps 3 and 4). Bayes and
Gibbs see an input only through its $2^N$ labels, so their risks are those of a finitely supported
law (steps 5 and 6). The main result is `any_distribution`.
-/

namespace Bayesicl
open Claims.AnyDistribution

/-- Proof. A weighted sum is linear and monotone, and the iterated expectation sums over the same
draws as the joint law. -/
@[step "beyond/any-distribution" 1]
theorem finite_law_is_an_instance : Step1 := by
  intro K _ N X h D hD
  refine ⟨hD.isExpectation, fun η m A => ?_⟩
  have hexample (w) : expectExample h (expect D) η w = expect (drawExample h D η w) := by
    funext f
    simp only [expectExample, drawExample, expect_bind, expect_pure]
  have hcontext (w) (f) :
      expectContext h (expect D) η w m f = expect (independent (drawExample h D η w) m) f := by
    induction m generalizing f with
    | zero => exact (expect_pure []).symm
    | succ m ih => rw [expectContext, ih, expect_independent_succ, hexample]
  simp only [generalRisk, expectEpisode, hcontext, hexample, risk, play, episode, prob, expect_bind,
    expect_pure]

/-- Proof. The expectation of a function that is bounded by $b$ is bounded by $b$. So each inner
expectation hands a bounded function to the next, and the four laws carry over. -/
@[step "beyond/any-distribution" 2]
theorem episode_has_an_expectation : Step2 := by
  intro K _ N X h D η m hD hη
  exact isProbability_uniformPrior.isExpectation.bind fun w =>
    (isExpectation_context hD hη w m).bind fun _ => (isExpectation_example hD hη w).map _

/-- Proof. For a learner that answers 1 with probability $q$, the weight is the mean likelihood of
$S$ times $\eta + (1-2\eta)(q(1-p) + (1-q)p)$, with $p = p_S(x)$. Bayes's $q$ makes that least. -/
@[step "beyond/any-distribution" 3]
theorem bayes_misses_least_at_fixed_inputs : Step3 := by
  intro K _ N X h η A hη hA S x missed
  have hprior := isProbability_uniformPrior (K := K) (N := N)
  have hmissed (A : Learner K X) : missed A = mixture h (uniformPrior N) η S *
      (η + (1 - 2 * η) *
        (A S x * (1 - posteriorMean h η S x) + (1 - A S x) * posteriorMean h η S x)) := by
    refine (mixture_mul_expect_priorPosterior hprior hη _).symm.trans ?_
    by_cases hpos : 0 < mixture h (uniformPrior N) η S
    · rw [priorPosterior_uniformPrior hη,
        (isProbability_posterior hη (totalWeight_pos_of_mixture hη hpos)).expect_of_bit (h · x)
          fun clean =>
            𝔼[flip ← bernoulli η; Pr[answer ← bernoulli (A S x); answer ≠ (clean ^^ flip)]],
        ← posteriorMean]
      refine congrArg _ ?_
      simp [prob, expect_bernoulli]
      grind
    · rw [Std.le_antisymm (Std.not_lt.mp hpos) (hprior.expect_nonneg (likelihood_nonneg hη)),
        zero_mul, zero_mul]
  rw [hmissed, hmissed]
  clear hmissed
  refine mul_le_mul_left (hprior.expect_nonneg (likelihood_nonneg hη))
    (add_le_add (Std.le_refl η) (mul_le_mul_left (by grind [IsNoiseRate])
      (Std.le_trans (Std.le_of_eq ?_) (min_le_miss (hA S x)))))
  simp only [bayesLearner, bayes, decide_eq_true_eq, min_def]
  generalize posteriorMean h η S x = p
  split <;> simp only [one_mul, zero_mul] <;> grind

/-- Proof. Every task draws its inputs from the same law, so the finite sum over the tasks moves
inside each expectation over an input. What stands there is the weight of step 3, and the
expectations are monotone. -/
@[step "beyond/any-distribution" 4]
theorem bayes_is_optimal_for_any_law : Step4 := by
  intro K _ N X h D η m A hD hη hA
  have hmiss {A : Learner K X} (hA : IsLearner A) : IsBounded fun seen : Context X × X × Bool =>
      Pr[answer ← bernoulli (A seen.1 seen.2.1); answer ≠ seen.2.2] :=
    .of_unit fun _ =>
      have hcoin := isProbability_bernoulli (hA _ _).1 (hA _ _).2
      ⟨hcoin.prob_nonneg _, hcoin.prob_le_one _⟩
  have hbayes := hmiss (isLearner_bayes (h := h) (η := η))
  have hlast (w) (S : Context X) := (isExpectation_example (h := h) hD hη w).map (Prod.mk S)
  exact expectContext_le hD _ hη (fun w => IsExpectation.isBounded (hlast w) hbayes)
    (fun w => IsExpectation.isBounded (hlast w) (hmiss hA)) fun S =>
      expectExample_le hD _ _ (fun _ => hbayes.comp (Prod.mk S))
        (fun _ => (hmiss hA).comp (Prod.mk S)) (bayes_misses_least_at_fixed_inputs hη hA S)

/-- Proof. The $2^N$ labels of an input form one of finitely many patterns. Pick one input for each
pattern that occurs, and give it the probability of its pattern. -/
@[step "beyond/any-distribution" 5]
theorem stand_ins_have_a_finite_law : Step5 := by
  intro K _ N X h D hD
  obtain ⟨l, hl⟩ := exists_finitely_many_patterns (h := h) (descriptions N) fun _ => True
  obtain ⟨r, hr⟩ := Classical.axiomOfChoice fun x => hl x trivial
  obtain ⟨finite, hfinite⟩ := hD.exists_dist ⟨l, fun x => (hr x).1⟩
  exact ⟨r, finite, fun w x => (hr x).2.2 w (mem_descriptions w), hfinite⟩

/-- Proof. Each of the three is the expectation of a function of $p_S(x)$ and the target. Neither
changes when every input is replaced by its stand-in of step 5. -/
@[step "beyond/any-distribution" 6]
theorem risks_are_those_of_a_finite_law : Step6 := by
  intro K _ N X h D hD
  obtain ⟨r, finite, hr, hfinite, hlaw⟩ := stand_ins_have_a_finite_law h hD
  refine ⟨finite, hfinite, fun η m => ?_⟩
  have hsame := expectEpisode_standIns (η := η) (m := m) hr hlaw
  have hrisk (answer : K → K) :
      generalRisk h D η m (fun S x => answer (posteriorMean h η S x)) =
        risk h (uniformPrior N) finite η m fun S x => answer (posteriorMean h η S x) := by
    refine (hsame fun p y => Pr[coin ← bernoulli (answer p); coin ≠ y]).trans ?_
    simp only [risk, play, prob, expect_bind, expect_pure]
  refine ⟨hrisk fun p => if decide (1 / 2 ≤ p) then 1 else 0, ?_,
    hsame fun p _ => min (η + (1 - 2 * η) * p) (1 - (η + (1 - 2 * η) * p))⟩
  rw [generalGibbsRisk, gibbsRisk,
    show gibbsLearner h η = posteriorMean h η from funext fun _ => funext gibbsLearner_eq]
  exact hrisk id

/-- Proof. Optimality is step 4. By step 6 all the rest speaks of a finitely supported law, for
which it is `lem:bayesrule`, `thm:risk`, `beyond/bayes` and `beyond/gibbs`. -/
@[step "beyond/any-distribution"]
theorem any_distribution : Result := by
  intro K _ _ _ N X h D η hD hη m
  obtain ⟨finite, hfinite, hsame⟩ := risks_are_those_of_a_finite_law h hD
  refine ⟨⟨fun _ => bayes_is_optimal_for_any_law hD hη, ?_⟩, ?_⟩
  · exact (hsame η m).1.trans ((bayes_is_optimal hfinite hη).2.trans (hsame η m).2.2.symm)
  simp only [(hsame _ _).1, (hsame _ _).2.1]
  have ⟨hantitone, hbound, hgibbs⟩ := risk_theorem (h := h) hfinite hη
  exact ⟨⟨fun t => hantitone t m, hbound m, hgibbs m⟩,
    ⟨sharper_bayes_bound.1 h hfinite hη m, sharper_bayes_bound.2 h hfinite hη m⟩,
    sharper_gibbs_bound hfinite hη m⟩

end Bayesicl
