import Bayesicl.Lemmas.Probability.Rational
import Bayesicl.Spec.Halving
import Bayesicl.Spec.Prior

/-!
# The values computed at `Rat` are the real ones

The oracle runs the specification on fractions, and the theorems speak of it at the reals. Each
definition gives the same value at both: `K` is any ordered field here, `ℝ` among them. Definitions
that mention no field, such as `versionSpace` and `profile`, need no such lemma.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {N : Nat} {X : Type} (h : Class N X)
  (prior : Dist Rat (Description N)) (D : Dist Rat X) (η : Rat) (S : Context X)
  (w : Description N) (x : X) (m : Nat)

theorem half_le_ofRat (p : Rat) : (1 / 2 : K) ≤ ofRat p ↔ 1 / 2 ≤ p := by
  simp only [← ofRat_le (K := K), ofRat_div, ofRat_ofNat]

/-! ## The posterior and the two predictors -/

theorem ofRat_noiseOdds : (ofRat (noiseOdds η) : K) = noiseOdds (ofRat η) := by
  simp only [noiseOdds, ofRat_div, ofRat_sub, ofRat_ofNat]

theorem ofRat_weight : (ofRat (weight h η S w) : K) = weight h (ofRat η) S w := by
  rw [weight, weight, ← ofRat_noiseOdds, ofRat_pow]

theorem ofRat_totalWeight : (ofRat (totalWeight h η S) : K) = totalWeight h (ofRat η) S := by
  simp only [totalWeight, ofRat_sum, ofRat_weight]

theorem ofRat_posterior : (posterior h η S).ofRat = posterior h (ofRat η : K) S := by
  simp only [posterior, ofRat_proportional, ofRat_weight]

theorem ofRat_posteriorMean :
    (ofRat (posteriorMean h η S x) : K) = posteriorMean h (ofRat η) S x := by
  simp only [posteriorMean, ofRat_prob, ofRat_posterior]

theorem ofRat_predictive : (ofRat (predictive h η S x) : K) = predictive h (ofRat η) S x := by
  simp only [predictive, ofRat_add, ofRat_mul, ofRat_sub, ofRat_ofNat, ofRat_posteriorMean]

theorem bayes_ofRat : bayes h (ofRat η : K) S x = bayes h η S x := by
  simp only [bayes, ← ofRat_posteriorMean, half_le_ofRat]

theorem ofRat_gibbs : (gibbs h η S x).ofRat = gibbs h (ofRat η : K) S x := by
  simp only [gibbs, ofRat_bind, ofRat_pure, ofRat_posterior]

/-! ## Episodes and risk -/

theorem ofRat_uniformPrior : (uniformPrior N).ofRat = (uniformPrior N : Dist K _) := ofRat_uniform _

theorem ofRat_drawExample :
    (drawExample h D η w).ofRat = drawExample h D.ofRat (ofRat η : K) w := by
  simp only [drawExample, ofRat_bind, ofRat_pure, ofRat_bernoulli]

theorem ofRat_episode :
    (episode h prior D η m).ofRat = episode h prior.ofRat D.ofRat (ofRat η : K) m := by
  simp only [episode, ofRat_bind, ofRat_pure, ofRat_independent, ofRat_drawExample]

theorem ofRat_play (law : Dist Rat (Episode N X)) (A : Learner Rat X) :
    (play law A).ofRat = play law.ofRat fun S x => (ofRat (A S x) : K) := by
  simp only [play, ofRat_bind, ofRat_pure, ofRat_bernoulli]

theorem ofRat_risk (A : Learner Rat X) :
    (ofRat (risk h prior D η m A) : K) =
      risk h prior.ofRat D.ofRat (ofRat η) m fun S x => ofRat (A S x) := by
  simp only [risk, ofRat_prob, ofRat_play, ofRat_episode]

theorem ofRat_bayesLearner : (ofRat (bayesLearner h η S x) : K) = bayesLearner h (ofRat η) S x := by
  simp only [bayesLearner, ofRat_ite, ofRat_ofNat, bayes_ofRat]

theorem ofRat_gibbsLearner : (ofRat (gibbsLearner h η S x) : K) = gibbsLearner h (ofRat η) S x := by
  simp only [gibbsLearner, ofRat_prob, ofRat_gibbs]

theorem ofRat_bayesRisk : (ofRat (bayesRisk h D η m) : K) = bayesRisk h D.ofRat (ofRat η) m := by
  simp only [bayesRisk, ofRat_risk, ofRat_uniformPrior, ofRat_bayesLearner]

theorem ofRat_gibbsRisk : (ofRat (gibbsRisk h D η m) : K) = gibbsRisk h D.ofRat (ofRat η) m := by
  simp only [gibbsRisk, ofRat_risk, ofRat_uniformPrior, ofRat_gibbsLearner]

/-! ## Round by round -/

theorem ofRat_targetProb [DecidableEq X] (law : Dist Rat (Episode N X)) (t : Nat)
    (e : Episode N X) : (ofRat (targetProb law t e) : K) = targetProb law.ofRat t e := by
  simp only [targetProb, ofRat_prob, ofRat_given]

theorem mistakes_rat (inputs : Nat → X) (T : Nat) :
    mistakes Rat h w inputs T = mistakes K h w inputs T := by
  simp only [mistakes, ← bayes_ofRat (K := K), ofRat_ofNat]

theorem ofRat_labelProb (y : Bool) :
    (ofRat (labelProb h η w x y) : K) = labelProb h (ofRat η) w x y := by
  simp only [labelProb, ofRat_ite, ofRat_sub, ofRat_ofNat]

theorem ofRat_likelihood : (ofRat (likelihood h η S w) : K) = likelihood h (ofRat η) S w := by
  simp only [likelihood, ofRat_product, ofRat_labelProb]

theorem ofRat_mixture : (ofRat (mixture h prior η S) : K) = mixture h prior.ofRat (ofRat η) S := by
  simp only [mixture, ofRat_expect, ofRat_likelihood]

theorem ofRat_likelihoodRatio (e : Episode N X) :
    (ofRat (likelihoodRatio h prior η e) : K) = likelihoodRatio h prior.ofRat (ofRat η) e := by
  simp only [likelihoodRatio, ofRat_div, ofRat_labelProb, ofRat_mixture]

/-! ## Other priors -/

theorem ofRat_priorPosterior :
    (priorPosterior h prior η S).ofRat = priorPosterior h prior.ofRat (ofRat η : K) S := by
  simp only [priorPosterior, ← ofRat_mixture]
  simp only [Dist.ofRat, List.map_map, Function.comp_def, ofRat_div, ofRat_mul, ofRat_likelihood]

theorem ofRat_priorMean :
    (ofRat (priorMean h prior η S x) : K) = priorMean h prior.ofRat (ofRat η) S x := by
  simp only [priorMean, ofRat_prob, ofRat_priorPosterior]

theorem ofRat_priorBayesLearner :
    (ofRat (priorBayesLearner h prior η S x) : K) =
      priorBayesLearner h prior.ofRat (ofRat η) S x := by
  simp only [priorBayesLearner, ofRat_ite, ofRat_ofNat, ← ofRat_priorMean, half_le_ofRat]

theorem ofRat_priorGibbsLearner :
    (ofRat (priorGibbsLearner h prior η S x) : K) =
      priorGibbsLearner h prior.ofRat (ofRat η) S x := by
  simp only [priorGibbsLearner, ofRat_prob, ofRat_bind, ofRat_pure, ofRat_priorPosterior]

theorem ofRat_priorBayesRisk :
    (ofRat (priorBayesRisk h prior D η m) : K) =
      priorBayesRisk h prior.ofRat D.ofRat (ofRat η) m := by
  simp only [priorBayesRisk, ofRat_risk, ofRat_priorBayesLearner]

theorem ofRat_priorGibbsRisk :
    (ofRat (priorGibbsRisk h prior D η m) : K) =
      priorGibbsRisk h prior.ofRat D.ofRat (ofRat η) m := by
  simp only [priorGibbsRisk, ofRat_risk, ofRat_priorGibbsLearner]

end Bayesicl
