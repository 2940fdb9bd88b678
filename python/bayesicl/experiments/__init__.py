"""Bayes baselines for experiments. The package `bayesicl` itself exports the public names."""
