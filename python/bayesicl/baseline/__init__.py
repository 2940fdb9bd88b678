"""The Bayes baseline of any source. The package `bayesicl` itself exports the public names."""
