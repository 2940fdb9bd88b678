import Bayesicl.Lemmas.Episodes.BayesTheorem

/-!
# Risks in terms of the posterior mean

For any prior: given the context and the query, the clean label is a coin of bias `priorMean`. That
gives the risk of every learner, and shows that one more example cannot hurt.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {N : Nat} {X : Type} {h : Class N X} {η : K}
  {prior : Dist K (Description N)} {D : Dist K X} {m t : Nat}

theorem priorMean_range (hprior : prior.IsProbability) (hη : IsNoiseRate η) (S : Context X)
    (x : X) : 0 ≤ priorMean h prior η S x ∧ priorMean h prior η S x ≤ 1 := by
  by_cases hpos : 0 < mixture h prior η S
  · have hposterior := isProbability_priorPosterior hprior hη hpos
    exact ⟨hposterior.prob_nonneg _, hposterior.prob_le_one _⟩
  · have : 0 ≤ mixture h prior η S := hprior.expect_nonneg (likelihood_nonneg hη)
    rw [priorMean, prob, expect_priorPosterior, show mixture h prior η S = 0 by grind]
    grind

theorem priorGibbsLearner_eq : priorGibbsLearner h prior η = priorMean h prior η := by
  funext S x
  simp only [priorGibbsLearner, priorMean, prob, expect_bind, expect_pure]

theorem priorBayesRisk_uniformPrior (hη : IsNoiseRate η) :
    priorBayesRisk h (uniformPrior N) D η m = bayesRisk h D η m := by
  refine congrArg (risk h _ D η m) (funext fun S => funext fun x => ?_)
  simp only [priorBayesLearner, priorMean_uniformPrior hη, bayesLearner, bayes, decide_eq_true_eq]

theorem priorGibbsRisk_uniformPrior (hη : IsNoiseRate η) :
    priorGibbsRisk h (uniformPrior N) D η m = gibbsRisk h D η m := by
  refine congrArg (risk h _ D η m) (funext fun S => funext fun x => ?_)
  rw [priorGibbsLearner_eq, priorMean_uniformPrior hη, gibbsLearner_eq]

/-- Given the context and the query, the clean label is a coin of bias $p_S(x)$. -/
theorem expect_of_clean_label (hprior : prior.IsProbability) (hη : IsNoiseRate η)
    (f : Context X → X → Bool → K) :
    𝔼[e ← episode h prior D η m; f e.context e.query (h e.task e.query)] =
      𝔼[e ← episode h prior D η m;
        expect (bernoulli (priorMean h prior η e.context e.query)) (f e.context e.query)] := by
  rw [expect_redraw_task hprior hη fun w S x => f S x (h w x)]
  exact expect_congr_possible fun e he =>
    (isProbability_priorPosterior hprior hη (he.mixture_pos hprior hη)).expect_of_bit _ _

/-- Given the context and the query, the target is a coin of bias $\hat p_S(x)$. -/
theorem expect_of_target (hprior : prior.IsProbability) (hη : IsNoiseRate η)
    (f : Context X → X → Bool → K) :
    𝔼[e ← episode h prior D η m; f e.context e.query e.target] =
      𝔼[e ← episode h prior D η m;
        expect (bernoulli (η + (1 - 2 * η) * priorMean h prior η e.context e.query))
          (f e.context e.query)] := by
  refine (expect_redraw_target _).trans ((expect_of_clean_label hprior hη fun S x clean =>
    expect (bernoulli (if clean = true then 1 - η else η)) (f S x)).trans
    (expect_congr fun e => ?_))
  simp only [expect_bernoulli]
  grind

/-- The excess risk of a learner is $1 - 2\eta$ times its chance of missing the clean label. -/
theorem risk_sub_noise (hprior : prior.IsProbability) (hD : D.IsProbability) (hη : IsNoiseRate η)
    (A : Learner K X) :
    risk h prior D η m A - η = (1 - 2 * η) * 𝔼[e ← episode h prior D η m;
      let p := priorMean h prior η e.context e.query
      A e.context e.query * (1 - p) + (1 - A e.context e.query) * p] := by
  rw [risk_eq_expect_missProb, show expect _ (missProb A) = _ from
    expect_of_target hprior hη fun S x y => if y then 1 - A S x else A S x, ← expect_mul_left]
  refine ((congrArg _ ((isProbability_episode hprior hD hη).expect_const η).symm).trans
    expect_sub.symm).trans (expect_congr fun e => ?_)
  rw [expect_bernoulli]
  grind

/-- One more example does not raise the expectation of a concave function of $p_S(x)$. Concavity is
given as a line at each `q` that touches the function there and lies above it. The line at the
earlier $p_S(x)$ has the same expectation whichever context predicts the clean label. -/
theorem expect_concave_antitone (hprior : prior.IsProbability) (hD : D.IsProbability)
    (hη : IsNoiseRate η) (ψ : K → K) (line : K → Bool → K)
    (htouches : ∀ q, ψ q = expect (bernoulli q) (line q))
    (habove : ∀ p q, ψ p ≤ expect (bernoulli p) (line q)) (ht : t ≤ m) :
    𝔼[e ← episode h prior D η m; ψ (priorMean h prior η e.context e.query)] ≤
      𝔼[e ← episode h prior D η t; ψ (priorMean h prior η e.context e.query)] := by
  rw [expect_congr (d := episode h prior D η t) fun e => htouches _,
    ← expect_of_clean_label hprior hη fun S x => line (priorMean h prior η S x),
    ← expect_truncate hD hη ht,
    expect_of_clean_label hprior hη fun S x => line (priorMean h prior η (S.take t) x)]
  exact (isProbability_episode hprior hD hη).expect_mono fun _ _ => habove _ _

end Bayesicl
