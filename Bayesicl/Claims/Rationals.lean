import Bayesicl.Spec.DependentInputs
import Bayesicl.Spec.Rational

/-! # What runs is what is proved -/

namespace Bayesicl.Claims.Rationals

/-- The predictions computed with fractions are the real ones. -/
def ComputedPredictionsAreReal : Prop :=
  ∀ {K} [OrderedField K] {N X} (h : Class N X) (η : Rat) (S : Context X) (x : X),
    ofRat (posteriorMean h η S x) = posteriorMean h (ofRat η : K) S x ∧
    ofRat (predictive h η S x) = predictive h (ofRat η : K) S x ∧
    bayes h η S x = bayes h (ofRat η : K) S x

/-- The risks computed with fractions are the real ones. -/
def ComputedRisksAreReal : Prop :=
  ∀ {K} [OrderedField K] {N X} (h : Class N X) (D : Dist Rat X) (η : Rat) (m : Nat),
    ofRat (bayesRisk h D η m) = bayesRisk h D.ofRat (ofRat η : K) m ∧
    ofRat (gibbsRisk h D η m) = gibbsRisk h D.ofRat (ofRat η : K) m

/-- So are the forecasts and the risks for any prior, with inputs that depend on the task. -/
def ComputedForecastsAreReal : Prop :=
  ∀ {K} [OrderedField K] {N X} [DecidableEq X] (h : Class N X) (prior : Dist Rat (Description N))
      (D : InputLaws Rat N X) (η : Rat) (S : Context X) (x : X) (m : Nat),
    let laws : InputLaws K N X := fun w => (D w).ofRat
    ofRat (dependentPredictive h prior D η S x) =
      dependentPredictive h prior.ofRat laws (ofRat η) S x ∧
    ofRat (dependentBayesRisk h prior D η m) = dependentBayesRisk h prior.ofRat laws (ofRat η) m ∧
    ofRat (dependentGibbsRisk h prior D η m) = dependentGibbsRisk h prior.ofRat laws (ofRat η) m

end Bayesicl.Claims.Rationals
