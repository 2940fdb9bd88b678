"""Parities without noise: Gaussian elimination over the field of two elements."""
