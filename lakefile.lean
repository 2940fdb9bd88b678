import Lake
open Lake DSL

package bayesicl where
  leanOptions := #[⟨`autoImplicit, false⟩, ⟨`linter.missingDocs, true⟩]

@[default_target]
lean_lib Bayesicl
