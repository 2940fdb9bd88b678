"""Everything that runs Lean: the toolchain, the library's build, its ledger and the oracle."""
