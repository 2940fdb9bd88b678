"""Machine-checked proofs and exact Bayes baselines for Bayesian in-context learning."""
