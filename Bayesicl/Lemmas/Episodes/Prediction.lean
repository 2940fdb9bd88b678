import Bayesicl.Lemmas.Episodes.BayesTheorem

/-!
# Risks in terms of the posterior mean

For any prior and any laws of the inputs: given the context and the query, the clean label is a coin
of bias `dependentMean`. That gives the risk of every learner, and shows that one more example
cannot hurt. The last section passes to one law for all tasks, and to the uniform prior.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {N : Nat} {X : Type} {h : Class N X} {η : K}
  {prior : Dist K (Description N)} {m t : Nat}

section Dependent
variable [DecidableEq X] {D : InputLaws K N X} {S : Context X} {x : X}

theorem dependentGibbsLearner_eq :
    dependentGibbsLearner h prior D η = dependentMean h prior D η := by
  funext S x
  simp only [dependentGibbsLearner, dependentMean, prob, expect_bind, expect_pure]

theorem isLearner_dependentBayes : IsLearner (dependentBayesLearner h prior D η) := by
  grind [IsLearner, dependentBayesLearner]

variable (hprior : prior.IsProbability) (hD : ∀ w, (D w).IsProbability) (hη : IsNoiseRate η)
include hD hη

theorem evidence_nonneg (w : Description N) : 0 ≤ evidence h D η S x w :=
  mul_nonneg (mul_nonneg (product_nonneg fun _ => (hD w).prob_nonneg _) ((hD w).prob_nonneg _))
    (likelihood_nonneg hη w)

include hprior

theorem isProbability_dependentPosterior (hpos : 0 < expect prior (evidence h D η S x)) :
    (dependentPosterior h prior D η S x).IsProbability := by
  refine .of_expect_one (fun a ha => ?_) ?_
  · obtain ⟨b, hb, rfl⟩ := List.mem_map.mp ha
    exact div_nonneg (mul_nonneg (hprior.nonneg b hb) (evidence_nonneg hD hη _)) (Std.le_of_lt hpos)
  · simp only [expect_dependentPosterior, mul_one]
    show expect prior (evidence h D η S x) / _ = 1
    grind

theorem dependentMean_range (S : Context X) (x : X) :
    0 ≤ dependentMean h prior D η S x ∧ dependentMean h prior D η S x ≤ 1 := by
  by_cases hpos : 0 < expect prior (evidence h D η S x)
  · have hposterior := isProbability_dependentPosterior hprior hD hη hpos
    exact ⟨hposterior.prob_nonneg _, hposterior.prob_le_one _⟩
  · have := hprior.expect_nonneg (evidence_nonneg (h := h) (S := S) (x := x) hD hη)
    rw [dependentMean, prob, expect_dependentPosterior,
      show expect prior (evidence h D η S x) = 0 by grind]
    grind

theorem isLearner_dependentPredictive : IsLearner (dependentPredictive h prior D η) := fun S x => by
  have hmargin : 0 ≤ 1 - 2 * η := by grind [IsNoiseRate]
  have ⟨h0, h1⟩ := dependentMean_range (h := h) hprior hD hη S x
  have := mul_nonneg hmargin h0
  have := mul_le_mul_left hmargin h1
  have := hη.1
  rw [dependentPredictive]; grind

/-- Given the context and the query, the clean label is a coin of bias $p_S(x)$. -/
theorem expect_of_clean_label (f : Context X → X → Bool → K) :
    𝔼[e ← dependentEpisode h prior D η m; f e.context e.query (h e.task e.query)] =
      𝔼[e ← dependentEpisode h prior D η m;
        expect (bernoulli (dependentMean h prior D η e.context e.query))
          (f e.context e.query)] := by
  have hlaw := isProbability_dependentEpisode (h := h) (m := m) hprior hD hη
  rw [← hlaw.tower fun e => (e.context, e.query)]
  refine expect_congr_possible fun e he => ?_
  have hseen := hlaw.prob_pos (event := fun o => (o.context, o.query) = (e.context, e.query)) he rfl
  rw [Dependent.expect_given_seen hseen, dependentMean,
    ← (isProbability_dependentPosterior hprior hD hη (evidence_pos_of_seen hseen).2).expect_of_bit]
  exact expect_congr fun v => by rw [expect_bernoulli]; grind

/-- Given the context and the query, the target is a coin of bias $\hat p_S(x)$. -/
theorem expect_of_target (f : Context X → X → Bool → K) :
    𝔼[e ← dependentEpisode h prior D η m; f e.context e.query e.target] =
      𝔼[e ← dependentEpisode h prior D η m;
        expect (bernoulli (dependentPredictive h prior D η e.context e.query))
          (f e.context e.query)] := by
  refine (Dependent.expect_redraw_target _).trans ((expect_of_clean_label hprior hD hη
    fun S x clean => expect (bernoulli (if clean = true then 1 - η else η)) (f S x)).trans
    (expect_congr fun e => ?_))
  simp only [expect_bernoulli, dependentPredictive]
  grind

/-- The excess risk of a learner is $1 - 2\eta$ times its chance of missing the clean label. -/
theorem risk_sub_noise (A : Learner K X) :
    dependentRisk h prior D η m A - η = (1 - 2 * η) * 𝔼[e ← dependentEpisode h prior D η m;
      let p := dependentMean h prior D η e.context e.query
      A e.context e.query * (1 - p) + (1 - A e.context e.query) * p] := by
  rw [dependentRisk_eq_expect_missProb, show expect _ (missProb A) = _ from
    expect_of_target hprior hD hη fun S x y => if y then 1 - A S x else A S x, ← expect_mul_left]
  refine ((congrArg _ ((isProbability_dependentEpisode hprior hD hη).expect_const η).symm).trans
    expect_sub.symm).trans (expect_congr fun e => ?_)
  rw [expect_bernoulli, dependentPredictive]
  grind

/-- One more example does not raise the expectation of a concave function of $p_S(x)$. Concavity is
given as a line at each `q` that touches the function there and lies above it. The line at the
earlier $p_S(x)$ has the same expectation whichever context predicts the clean label. -/
theorem expect_concave_antitone (ψ : K → K) (line : K → Bool → K)
    (htouches : ∀ q, ψ q = expect (bernoulli q) (line q))
    (habove : ∀ p q, ψ p ≤ expect (bernoulli p) (line q)) (ht : t ≤ m) :
    𝔼[e ← dependentEpisode h prior D η m; ψ (dependentMean h prior D η e.context e.query)] ≤
      𝔼[e ← dependentEpisode h prior D η t; ψ (dependentMean h prior D η e.context e.query)] := by
  rw [expect_congr (d := dependentEpisode h prior D η t) fun e => htouches _,
    ← expect_of_clean_label hprior hD hη fun S x => line (dependentMean h prior D η S x),
    ← Dependent.expect_truncate hD hη ht,
    expect_of_clean_label hprior hD hη fun S x => line (dependentMean h prior D η (S.take t) x)]
  exact (isProbability_dependentEpisode hprior hD hη).expect_mono fun _ _ => habove _ _

end Dependent

/-! ## One law of the inputs for all tasks, and the uniform prior -/

variable {D : Dist K X}

theorem priorGibbsLearner_eq : priorGibbsLearner h prior η = priorMean h prior η := by
  funext S x
  simp only [priorGibbsLearner, priorMean, prob, expect_bind, expect_pure]

/-- A learner that reads the posterior mean has the same risk with either definition of it. -/
theorem dependentRisk_const [DecidableEq X] (hprior : prior.IsProbability) (hD : D.IsProbability)
    (hη : IsNoiseRate η) (answer : K → K) :
    dependentRisk h prior (fun _ => D) η m
        (fun S x => answer (dependentMean h prior (fun _ => D) η S x)) =
      risk h prior D η m fun S x => answer (priorMean h prior η S x) := by
  rw [dependentRisk_eq_expect_missProb, risk_eq_expect_missProb, ← episode_eq_dependent]
  refine expect_congr_possible fun e he => ?_
  simp only [missProb, dependentMean, priorMean, dependentPosterior_const (S := e.context)
    (x := e.query) ((isProbability_episode hprior hD hη).prob_pos he rfl)]

theorem dependentBayesRisk_const [DecidableEq X] (hprior : prior.IsProbability)
    (hD : D.IsProbability) (hη : IsNoiseRate η) :
    dependentBayesRisk h prior (fun _ => D) η m = priorBayesRisk h prior D η m :=
  dependentRisk_const hprior hD hη fun p => if 1 / 2 ≤ p then 1 else 0

theorem dependentGibbsRisk_const [DecidableEq X] (hprior : prior.IsProbability)
    (hD : D.IsProbability) (hη : IsNoiseRate η) :
    dependentGibbsRisk h prior (fun _ => D) η m = priorGibbsRisk h prior D η m := by
  rw [dependentGibbsRisk, priorGibbsRisk, dependentGibbsLearner_eq, priorGibbsLearner_eq]
  exact dependentRisk_const hprior hD hη id

theorem priorBayesRisk_uniformPrior (hη : IsNoiseRate η) :
    priorBayesRisk h (uniformPrior N) D η m = bayesRisk h D η m := by
  refine congrArg (risk h _ D η m) (funext fun S => funext fun x => ?_)
  simp only [priorBayesLearner, priorMean_uniformPrior hη, bayesLearner, bayes, decide_eq_true_eq]

theorem priorGibbsRisk_uniformPrior (hη : IsNoiseRate η) :
    priorGibbsRisk h (uniformPrior N) D η m = gibbsRisk h D η m := by
  refine congrArg (risk h _ D η m) (funext fun S => funext fun x => ?_)
  rw [priorGibbsLearner_eq, priorMean_uniformPrior hη, gibbsLearner_eq]

end Bayesicl
