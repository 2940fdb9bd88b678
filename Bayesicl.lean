import Bayesicl.Certificate.Sound
import Bayesicl.Numeric
import Bayesicl.Oracle.TransferDraws
import Bayesicl.Theorems

/-!
# bayesicl

A sceptic reads `Spec` and `Claims`, and nothing else. `docs/architecture.md` says what the other
folders hold.
-/
