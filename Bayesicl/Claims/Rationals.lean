import Bayesicl.Spec.Episode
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

end Bayesicl.Claims.Rationals
