"""One numeric check for each step of the proofs, which gives both sides of its claim.

The two sides are computed apart, so a wrong definition makes a check fail. Nothing is rounded.
"""

# Importing a module registers its checks.
from bayesicl.steps import (  # noqa: F401
    any_distribution,
    bayes_rule,
    bracket,
    cited_facts,
    counting,
    dependent_inputs,
    halving,
    log_loss,
    lower_bound,
    monotone,
    risk_bounds,
    running_times,
    sharper_bounds,
    telescope,
    tightness,
)
from bayesicl.steps.comparison import Comparison
from bayesicl.steps.instance import Instance, worked_instance
from bayesicl.steps.registry import CHECKS, StepResult, checks_in_order, run_check

__all__ = [
    "CHECKS",
    "Comparison",
    "Instance",
    "StepResult",
    "checks_in_order",
    "run_check",
    "worked_instance",
]
