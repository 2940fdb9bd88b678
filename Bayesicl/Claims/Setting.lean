import Bayesicl.Spec.AnyDistribution
import Bayesicl.Spec.Chains
import Bayesicl.Spec.LogLoss
import Bayesicl.Spec.Machine
import Bayesicl.Spec.Programs.Facts

/-!
# The conditions of the setting can hold

The catalogue may list a condition as part of the setting only if a claim gives an instance of it,
with nothing but `∃` and `∧` around the condition. So no listed condition is empty. That does not
keep a cited fact out, since each part of a fact may have an instance while nobody can prove the
parts together. The guard against that is `factsSpeltOut` in `Ledger/Assumptions.lean`: a claim
whose hypotheses name two parts of one cited fact counts as assuming it.
-/

namespace Bayesicl.Claims.NotEmpty

/-- On the real numbers, each condition on distributions, noise rates and learners is met by
something. -/
def ConditionsOnLearningCanHold : Prop :=
  ∃ (K : Type) (_ : OrderedField K) (_ : Logarithm K), Complete K ∧
    (∃ D : Dist K Unit, D.IsProbability) ∧ (∃ η : K, IsNoiseRate η) ∧
    (∃ D : Functional K Nat, IsExpectation D) ∧ (∃ f : Nat → K, IsBounded f) ∧
    (∃ A : Learner K Unit, IsLearner A) ∧
    ∃ (law : Dist K (Episode 1 Unit)) (F : Learner K Unit),
      law.IsProbability ∧ IsLearner F ∧ HasFiniteLoss law F

/-- Turning a fair coin over keeps its law and is reversible. A fair choice of 0 or 1 is unbiased
for $1/2$. -/
def ConditionsOnChainsCanHold : Prop :=
  Keeps (bernoulli (1 / 2 : Rat)) (fun heads => pure !heads) ∧
    IsReversible (bernoulli (1 / 2 : Rat)) (fun heads => pure !heads) ∧
    IsUnbiased (uniform [0, 1]) (1 / 2 : Rat)

/-- On the real numbers, each condition on contexts, counters, samplers, machines and times is met
by something. The counters and samplers enumerate, and are not claimed to be fast. -/
def ConditionsOnAlgorithmsCanHold : Prop :=
  ∃ (K : Type) (_ : OrderedField K) (_ : Logarithm K), Complete K ∧
    (∃ r : Rule 1, r.IsLocal 1) ∧ (∃ c : LocalContext, c.m = 1) ∧
    (∃ κ : Nat → Nat, (∀ N, 1 ≤ κ N) ∧ GrowsSlowly K κ) ∧
    (∃ counter T, IsModelCounter counter 3 T ∧ IsNondecreasing T) ∧
    (∃ counter T, IsVersionCounter counter T) ∧ (∃ sampler T, IsVersionSampler K sampler T) ∧
    (∃ profiler T, IsProfiler profiler T) ∧ (∃ sampler T, IsLevelSampler K sampler T) ∧
    (∃ Γ, IsNormalForm 2 4 Γ) ∧ (∃ M : Machine, M.Outputs [true] [true] 1) ∧
    ∃ T, IsNoiselessTime K T

end Bayesicl.Claims.NotEmpty
