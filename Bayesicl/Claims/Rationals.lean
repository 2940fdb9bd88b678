import Bayesicl.Spec.DependentInputs
import Bayesicl.Spec.Rational

/-! # Computing with fractions gives the values over the real numbers -/

namespace Bayesicl.Claims.Rationals

/-- At a rational noise rate, $p_S(x)$, $\hat p_S(x)$ and the Bayes answer are the same over the
rationals as over any ordered field, such as the reals. -/
def ComputedPredictionsAreReal : Prop :=
  ∀ {K} [OrderedField K] {N X} (h : Class N X) (η : Rat) (S : Context X) (x : X),
    ofRat (posteriorMean h η S x) = posteriorMean h (ofRat η : K) S x ∧
    ofRat (predictive h η S x) = predictive h (ofRat η : K) S x ∧
    bayes h η S x = bayes h (ofRat η : K) S x

/-- With a rational noise rate and rational weights of the inputs, the Bayes and Gibbs risks are the
same over the rationals as over any ordered field. -/
def ComputedRisksAreReal : Prop :=
  ∀ {K} [OrderedField K] {N X} (h : Class N X) (D : Dist Rat X) (η : Rat) (m : Nat),
    ofRat (bayesRisk h D η m) = bayesRisk h D.ofRat (ofRat η : K) m ∧
    ofRat (gibbsRisk h D η m) = gibbsRisk h D.ofRat (ofRat η : K) m

/-- For any rational prior, with inputs that depend on the task, the forecasts and the risks are the
same over the rationals as over any ordered field. -/
def ComputedForecastsAreReal : Prop :=
  ∀ {K} [OrderedField K] {N X} [DecidableEq X] (h : Class N X) (prior : Dist Rat (Description N))
      (D : InputLaws Rat N X) (η : Rat) (S : Context X) (x : X) (m : Nat),
    let laws : InputLaws K N X := fun w => (D w).ofRat
    ofRat (dependentPredictive h prior D η S x) =
      dependentPredictive h prior.ofRat laws (ofRat η) S x ∧
    ofRat (dependentBayesRisk h prior D η m) = dependentBayesRisk h prior.ofRat laws (ofRat η) m ∧
    ofRat (dependentGibbsRisk h prior D η m) = dependentGibbsRisk h prior.ofRat laws (ofRat η) m

end Bayesicl.Claims.Rationals
