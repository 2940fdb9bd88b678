import Bayesicl
import Bayesicl.Ledger.Export
import Bayesicl.Oracle.Main

/-!
# The last module of the build

It imports everything, so Lake runs the audit again whenever anything has changed.
-/

open Bayesicl in
run_meta
  Ledger.audit Claims.catalogue
  Lean.logInfo (← Ledger.summary Claims.catalogue)
