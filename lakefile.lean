import Lake
open Lake DSL

package bayesicl where
  leanOptions := #[⟨`autoImplicit, false⟩, ⟨`linter.missingDocs, true⟩, ⟨`warningAsError, true⟩]
  -- `verify` reads the compiled files, which a shared cache would otherwise keep elsewhere.
  restoreAllArtifacts := true

@[default_target]
lean_lib Bayesicl where
  globs := #[.one `Bayesicl, .one `Bayesicl.Ledger.Check]

/-- Evaluates the definitions at the rationals. The cross-check builds it when it needs it. -/
lean_exe oracle where
  root := `Bayesicl.Oracle.Main

/-- The statement of all claims with no proof, for `comparator`. -/
lean_lib Challenge
