import Bayesicl.Claims.Facts
import Bayesicl.Claims.Steps.Facts
import Bayesicl.Facts.Programs.Unranking
import Bayesicl.Lemmas.Programs.Times

/-! # `facts/expmech`: sampling a level, from the profile -/

namespace Bayesicl
open Claims.Mechanism Programs

/-- Proof. As in step 4 of `facts/vs`, with coefficient $j$ of the profile as the count. -/
@[step "facts/expmech" 1]
theorem profile_gives_level_sampling : Step1 := isLevelSampler_levelSampler

/-- Proof. Step 1. The form of time absorbs a polynomial overhead, since $\kappa^2 \le r$. -/
@[step "facts/expmech"]
theorem factProfile_gives_factExpMech : Result := by
  intro K _ _ _ profiler T profile
  obtain ⟨d, samples⟩ := profile_gives_level_sampling (K := K) profiler
  exact ⟨_, _, samples T profile.1, profile.2.overhead d⟩

end Bayesicl
