"""Machine-checked proofs and exact Bayes baselines for Bayesian in-context learning.

The names here are described in docs/experiments.md. Each is imported when it is first used, so that
a command loads only what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bayesicl.errors import InvalidInput, Refused
    from bayesicl.experiments.arrays import draw_episode, predict
    from bayesicl.experiments.bounds import risk_bounds
    from bayesicl.experiments.estimates import estimate_risk
    from bayesicl.experiments.exact import exact_risk
    from bayesicl.experiments.families import Family
    from bayesicl.experiments.plots import plot_risk
    from bayesicl.limits import Options
    from bayesicl.task import Task, load_task

_HOMES = {
    "Family": "experiments.families",
    "InvalidInput": "errors",
    "Options": "limits",
    "Refused": "errors",
    "Task": "task",
    "draw_episode": "experiments.arrays",
    "estimate_risk": "experiments.estimates",
    "exact_risk": "experiments.exact",
    "load_task": "task",
    "plot_risk": "experiments.plots",
    "predict": "experiments.arrays",
    "risk_bounds": "experiments.bounds",
}

__all__ = [
    "Family",
    "InvalidInput",
    "Options",
    "Refused",
    "Task",
    "draw_episode",
    "estimate_risk",
    "exact_risk",
    "load_task",
    "plot_risk",
    "predict",
    "risk_bounds",
]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'bayesicl' has no attribute {name!r}")
    return getattr(import_module(f"bayesicl.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
