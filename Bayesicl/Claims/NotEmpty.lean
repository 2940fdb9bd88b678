import Bayesicl.Spec.AnyDistribution
import Bayesicl.Spec.Complete
import Bayesicl.Spec.DependentInputs

/-! # The claims are not empty -/

namespace Bayesicl.Claims.NotEmpty

/-- Square roots and powers of 2 exist, so `sqrt` and `exp2` have the properties that define
them. -/
def RootsAndPowersExist : Prop :=
  ∀ {K} [OrderedField K] [Logarithm K] [Complete K] (x : K),
    (0 ≤ x → 0 ≤ sqrt x ∧ sqrt x * sqrt x = x) ∧ 0 < exp2 x ∧ log2 (exp2 x) = x

/-- $H(\eta) < 1$ at every noise rate, so the bounds never divide by zero. -/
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

/-- Inputs that depend on the task can change the best answer. Let the task be one fair bit $w$,
whose only input is $w$ itself, with the label $w$ and no noise. With no examples at all, Bayes
reads the task off the query and never errs. The rule that ignores this evidence errs half of the
time. -/
def QueryIsEvidence : Prop :=
  let h : Class 1 Bool := fun w _ => w[0]
  let prior : Dist Rat (Description 1) := uniformPrior 1
  let D : InputLaws Rat 1 Bool := fun w => pure w[0]
  prior.IsProbability ∧ (∀ w, (D w).IsProbability) ∧ dependentBayesRisk h prior D 0 0 = 0 ∧
  dependentRisk h prior D 0 0 (priorBayesLearner h prior 0) = 1 / 2

/-- Some law of the inputs is not finitely supported: it gives every natural number $k$ the
probability $2^{-(k+1)}$. -/
def GeometricLawExists : Prop :=
  ∀ {K} [OrderedField K] [Complete K], ∃ D : Functional K Nat,
    IsExpectation D ∧ ∀ k, D (fun n => if n = k then 1 else 0) = 1 / 2 ^ (k + 1)

end Bayesicl.Claims.NotEmpty
