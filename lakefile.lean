import Lake
open Lake DSL

package bayesicl where
  leanOptions := #[⟨`autoImplicit, false⟩, ⟨`linter.missingDocs, true⟩]
  -- `verify` reads the compiled files, which a shared cache would otherwise keep elsewhere.
  restoreAllArtifacts := true

/-- Warnings fail our own build, in which Lake numbers this package 0. They do not fail a project
that requires it, which may use a later Lean. -/
def strict : Array String :=
  if __name__ == .num `bayesicl 0 then #["-DwarningAsError=true"] else #[]

@[default_target]
lean_lib Bayesicl where
  weakLeanArgs := strict
  globs := #[.one `Bayesicl, .one `Bayesicl.Ledger.Check]

/-- Evaluates the definitions at the rationals. The cross-check builds it when it needs it. -/
lean_exe oracle where
  root := `Bayesicl.Oracle.Main
  weakLeanArgs := strict

/-- The statement of all claims with no proof, for `comparator`. -/
lean_lib Challenge
