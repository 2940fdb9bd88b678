"""The cross-check: each step's claim in numbers, and each Python definition against Lean's."""

# Importing a module registers its mirrors.
from bayesicl.crosscheck import (  # noqa: F401
    chains,
    cited_facts,
    dependent_inputs,
    episodes,
    exponents,
    posteriors,
    priors,
    programs,
)
from bayesicl.crosscheck.cases import fixed_cases, instance_of, random_instance, standard_cases
from bayesicl.crosscheck.mirrors import MIRRORS
from bayesicl.crosscheck.run import Tally, tally

__all__ = [
    "MIRRORS",
    "Tally",
    "fixed_cases",
    "instance_of",
    "random_instance",
    "standard_cases",
    "tally",
]
