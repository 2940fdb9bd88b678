import Bayesicl.Spec.Programs.Enumeration
import Bayesicl.Spec.Programs.Times

/-! # Counters and samplers exist -/

namespace Bayesicl.Claims.Enumeration
open Programs

/-- The programs that try every description are correct, at an exponential cost. So a counter for
`cor:fromcount` exists, and the cited facts assume only that these jobs can be done faster. -/
def CountersAndSamplersExist : Prop :=
  ∀ {K} [OrderedField K],
    IsVersionCounter enumerateVersions enumerationTime ∧
    IsVersionSampler K sampleVersion enumerationTime ∧
    IsProfiler enumerateProfile enumerationTime ∧ IsLevelSampler K sampleLevel enumerationTime ∧
    ∀ κ, IsModelCounter enumerateModels κ (modelEnumerationTime κ) ∧
      IsNondecreasing (modelEnumerationTime κ)

end Bayesicl.Claims.Enumeration
