"""Exact posteriors, profiles and samples far past the sizes that `bayesicl.spec` can enumerate.

An input is given by its rule, and an example is a pair of a rule and a label. Every function
plans before it computes, and raises `Refused` if the plan is past the limits in its `Options`.
Importing this package loads neither NumPy nor Numba.
"""

from bayesicl.engine.counts import count, profile, total_weight
from bayesicl.engine.factors import Mask
from bayesicl.engine.means import episode_means, posterior_means
from bayesicl.engine.rules import AnyRule, Example, SumRule, parity, threshold
from bayesicl.engine.sampling import sample
from bayesicl.limits import METHODS, Options

__all__ = [
    "METHODS",
    "AnyRule",
    "Example",
    "Mask",
    "Options",
    "SumRule",
    "count",
    "episode_means",
    "parity",
    "posterior_means",
    "profile",
    "sample",
    "threshold",
    "total_weight",
]
