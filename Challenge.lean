import Bayesicl.Claims

/-!
# The challenge

What `comparator` holds the library to: see docs/trust.md. This file is no part of the library, and
nothing imports it. It states the theorem, and leaves the proof to `Bayesicl/Theorems.lean`.
-/

set_option warningAsError false in
/-- Every claim holds. -/
theorem Bayesicl.Theorems.everything : Bayesicl.Claims.Everything := sorry
