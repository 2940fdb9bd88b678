import Bayesicl.Spec.Programs.Enumeration
import Bayesicl.Spec.Programs.Times

/-! # Counters and samplers exist -/

namespace Bayesicl.Claims.Enumeration
open Programs

/-- The programs that try every description are correct, at an exponential cost. So `cor:fromcount`
has an instance, and of the cited facts only the times are assumed. -/
def CountersAndSamplersExist : Prop :=
  ∀ {K} [OrderedField K],
    IsVersionCounter enumerateVersions enumerationTime ∧
    IsVersionSampler K sampleVersion enumerationTime ∧
    IsProfiler enumerateProfile enumerationTime ∧ IsLevelSampler K sampleLevel enumerationTime ∧
    ∀ κ, IsModelCounter enumerateModels κ (modelEnumerationTime κ) ∧
      IsNondecreasing (modelEnumerationTime κ)

end Bayesicl.Claims.Enumeration
