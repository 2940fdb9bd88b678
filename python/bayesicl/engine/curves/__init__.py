"""Exact risk curves, far past the lengths at which episodes can be listed.

Three facts do the work. Contexts that give the same posterior can be merged (`chains`). Inputs that
share no bit teach nothing about each other (`groups`). And the risk of Bayes or Gibbs is η plus
1 − 2η times the chance of missing the clean label, which the posterior alone fixes (`walks`).
"""

from bayesicl.engine.curves.chains import Chain
from bayesicl.engine.curves.groups import InputLaw, SingleBits, UniformParities, WeightedRules
from bayesicl.engine.curves.risks import EXACT_SECONDS, risk_curves

__all__ = [
    "EXACT_SECONDS",
    "Chain",
    "InputLaw",
    "SingleBits",
    "UniformParities",
    "WeightedRules",
    "risk_curves",
]
