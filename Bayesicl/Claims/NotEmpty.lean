import Bayesicl.Spec.Complete
import Bayesicl.Spec.Episode

/-! # The claims are not empty -/

namespace Bayesicl.Claims.NotEmpty

/-- Square roots and powers of 2 exist, so `sqrt` and `exp2` have the properties that define
them. -/
def RootsAndPowersExist : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] (x : K),
    (0 ≤ x → 0 ≤ sqrt x ∧ sqrt x * sqrt x = x) ∧ 0 < exp2 x ∧ log2 (exp2 x) = x

/-- The bounds never divide by zero. -/
def EntropyBelowOne : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] {η : K},
    IsNoiseRate η → binaryEntropy η < 1

/-- The law of an episode is a probability distribution. -/
def EpisodeIsProbability : Prop :=
  ∀ {K} [OrderedField K] {N X} (h : Class N X) {D : Dist K X} {η : K},
    D.IsProbability → IsNoiseRate η → ∀ (m : Nat),
    (episode h (uniformPrior N) D η m).IsProbability

/-- The hypotheses hold together, and the risks are then what a calculation by hand gives. The class
has one bit, which is the label of its one input, and $\eta = 1/4$. -/
def HypothesesAreSatisfiable : Prop :=
  ∀ {K} [OrderedField K],
    let oneBit : Class 1 Unit := fun w _ => w[0]
    (pure () : Dist K Unit).IsProbability ∧ IsNoiseRate (1 / 4 : K) ∧
    IsLearner (gibbsLearner oneBit (1 / 4 : K)) ∧
    bayesRisk oneBit (pure ()) (1 / 4 : K) 1 = 3 / 8 ∧
    gibbsRisk oneBit (pure ()) (1 / 4 : K) 1 = 7 / 16

end Bayesicl.Claims.NotEmpty
