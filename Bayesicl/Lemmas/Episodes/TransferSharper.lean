import Bayesicl.Lemmas.Episodes.Transfer
import Bayesicl.Spec.AnyDistribution
import Bayesicl.Spec.LogLoss

/-!
# The values computed at `Rat` for other laws of the inputs are the real ones

`Transfer.lean` again, for inputs that depend on the task, for forecasts, and for iterated
expectations.
-/

namespace Bayesicl

variable {K : Type} [OrderedField K] {N : Nat} {X : Type} (h : Class N X)
  (prior : Dist Rat (Description N)) (η : Rat) (S : Context X) (x : X) (m : Nat)

section Dependent
variable (D : InputLaws Rat N X)

theorem ofRat_dependentEpisode : (dependentEpisode h prior D η m).ofRat =
    dependentEpisode h prior.ofRat (fun w => (D w).ofRat) (ofRat η : K) m := by
  simp only [dependentEpisode, ofRat_bind, ofRat_pure, ofRat_independent, ofRat_drawExample]

theorem ofRat_dependentRisk (A : Learner Rat X) : (ofRat (dependentRisk h prior D η m A) : K) =
    dependentRisk h prior.ofRat (fun w => (D w).ofRat) (ofRat η) m fun S x => ofRat (A S x) := by
  simp only [dependentRisk, ofRat_prob, ofRat_play, ofRat_dependentEpisode]

variable [DecidableEq X]

theorem ofRat_evidence (w : Description N) :
    (ofRat (evidence h D η S x w) : K) = evidence h (fun w => (D w).ofRat) (ofRat η) S x w := by
  simp only [evidence, ofRat_mul, ofRat_product, ofRat_prob, ofRat_likelihood]

theorem ofRat_dependentPosterior : (dependentPosterior h prior D η S x).ofRat =
    dependentPosterior h prior.ofRat (fun w => (D w).ofRat) (ofRat η : K) S x := by
  simp only [dependentPosterior, ← ofRat_evidence, ← ofRat_expect]
  simp only [Dist.ofRat, List.map_map, Function.comp_def, ofRat_div, ofRat_mul]

theorem ofRat_dependentMean : (ofRat (dependentMean h prior D η S x) : K) =
    dependentMean h prior.ofRat (fun w => (D w).ofRat) (ofRat η) S x := by
  simp only [dependentMean, ofRat_prob, ofRat_dependentPosterior]

theorem ofRat_dependentPredictive : (ofRat (dependentPredictive h prior D η S x) : K) =
    dependentPredictive h prior.ofRat (fun w => (D w).ofRat) (ofRat η) S x := by
  simp only [dependentPredictive, ofRat_add, ofRat_mul, ofRat_sub, ofRat_ofNat, ofRat_dependentMean]

theorem ofRat_dependentBayesLearner : (ofRat (dependentBayesLearner h prior D η S x) : K) =
    dependentBayesLearner h prior.ofRat (fun w => (D w).ofRat) (ofRat η) S x := by
  simp only [dependentBayesLearner, ofRat_ite, ofRat_ofNat, ← ofRat_dependentMean, half_le_ofRat]

theorem ofRat_dependentGibbsLearner : (ofRat (dependentGibbsLearner h prior D η S x) : K) =
    dependentGibbsLearner h prior.ofRat (fun w => (D w).ofRat) (ofRat η) S x := by
  simp only [dependentGibbsLearner, ofRat_prob, ofRat_bind, ofRat_pure, ofRat_dependentPosterior]

theorem ofRat_dependentBayesRisk : (ofRat (dependentBayesRisk h prior D η m) : K) =
    dependentBayesRisk h prior.ofRat (fun w => (D w).ofRat) (ofRat η) m := by
  simp only [dependentBayesRisk, ofRat_dependentRisk, ofRat_dependentBayesLearner]

theorem ofRat_dependentGibbsRisk : (ofRat (dependentGibbsRisk h prior D η m) : K) =
    dependentGibbsRisk h prior.ofRat (fun w => (D w).ofRat) (ofRat η) m := by
  simp only [dependentGibbsRisk, ofRat_dependentRisk, ofRat_dependentGibbsLearner]

end Dependent

/-! ## Forecasts -/

theorem ofRat_targetForecast (F : Learner Rat X) (e : Episode N X) :
    (ofRat (targetForecast F e) : K) = targetForecast (fun S x => ofRat (F S x)) e := by
  simp only [targetForecast, ofRat_ite, ofRat_sub, ofRat_ofNat]

theorem hasFiniteLoss_ofRat {law : Dist Rat (Episode N X)} {F : Learner Rat X} :
    HasFiniteLoss law.ofRat (fun S x => (ofRat (F S x) : K)) ↔ HasFiniteLoss law F := by
  have hle (q : Rat) : (ofRat q : K) ≤ 0 ↔ q ≤ 0 := by rw [← ofRat_le (K := K), ofRat_ofNat]
  simp only [HasFiniteLoss, ← ofRat_targetForecast, hle, ← ofRat_prob]
  generalize Pr[e ← law; targetForecast F e ≤ 0] = chance
  have := hle chance
  have := ofRat_nonneg (K := K) (q := chance)
  grind

/-! ## Iterated expectations -/

variable (D : Dist Rat X)

theorem ofRat_generalRisk (A : Learner Rat X) : (ofRat (generalRisk h (expect D) η m A) : K) =
    generalRisk h (expect D.ofRat) (ofRat η) m fun S x => ofRat (A S x) := by
  have hexample (w f) : (ofRat (expectExample h (expect D) η w f) : K) =
      expectExample h (expect D.ofRat) (ofRat η) w fun ex => ofRat (f ex) := by
    simp only [expectExample, ofRat_expect, ofRat_bernoulli]
  have hcontext (w f) : (ofRat (expectContext h (expect D) η w m f) : K) =
      expectContext h (expect D.ofRat) (ofRat η) w m fun S => ofRat (f S) := by
    induction m generalizing f <;> simp only [expectContext, *]
  simp only [generalRisk, expectEpisode, ofRat_expect, ofRat_uniformPrior, hcontext, hexample,
    ofRat_prob, ofRat_bernoulli]

theorem ofRat_generalBayesRisk : (ofRat (generalBayesRisk h (expect D) η m) : K) =
    generalBayesRisk h (expect D.ofRat) (ofRat η) m := by
  simp only [generalBayesRisk, ofRat_generalRisk, ofRat_bayesLearner]

theorem ofRat_generalGibbsRisk : (ofRat (generalGibbsRisk h (expect D) η m) : K) =
    generalGibbsRisk h (expect D.ofRat) (ofRat η) m := by
  simp only [generalGibbsRisk, ofRat_generalRisk, ofRat_gibbsLearner]

end Bayesicl
