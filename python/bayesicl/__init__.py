"""Machine-checked proofs and exact Bayes baselines for Bayesian in-context learning.

The names here are described in docs/experiments.md. Each is imported when it is first used, so that
a command loads only what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bayesicl.baseline.bounds import risk_bounds as risk_bounds
    from bayesicl.baseline.bracketing import bracket as bracket
    from bayesicl.baseline.curves import exact_risk as exact_risk
    from bayesicl.baseline.episodes import draw_episode as draw_episode
    from bayesicl.baseline.episodes import draw_episodes as draw_episodes
    from bayesicl.baseline.estimates import Coin as Coin
    from bayesicl.baseline.estimates import Forecast as Forecast
    from bayesicl.baseline.estimates import estimate_risk as estimate_risk
    from bayesicl.baseline.mismatch import SourceMismatch as SourceMismatch
    from bayesicl.baseline.plots import plot_risk as plot_risk
    from bayesicl.baseline.plots import plot_trace as plot_trace
    from bayesicl.baseline.predictions import predict as predict
    from bayesicl.baseline.predictions import predictive as predictive
    from bayesicl.baseline.scores import score as score
    from bayesicl.baseline.stored import save_episodes as save_episodes
    from bayesicl.baseline.traces import trace as trace
    from bayesicl.errors import Impossible as Impossible
    from bayesicl.errors import InvalidInput as InvalidInput
    from bayesicl.errors import Refused as Refused
    from bayesicl.limits import Options as Options
    from bayesicl.sources.families import Family as Family
    from bayesicl.sources.finite import FiniteClass as FiniteClass
    from bayesicl.sources.pools import pool as pool
    from bayesicl.sources.protocol import Cost as Cost
    from bayesicl.sources.protocol import Episode as Episode
    from bayesicl.sources.protocol import Source as Source
    from bayesicl.sources.suite import suite as suite
    from bayesicl.sources.task_space import TaskSpace as TaskSpace
    from bayesicl.task import Task as Task
    from bayesicl.task import load_task as load_task

__version__ = "0.3.0"

_HOMES = {
    "Coin": "baseline.estimates",
    "Cost": "sources.protocol",
    "Episode": "sources.protocol",
    "Family": "sources.families",
    "FiniteClass": "sources.finite",
    "Forecast": "baseline.estimates",
    "Impossible": "errors",
    "InvalidInput": "errors",
    "Options": "limits",
    "Refused": "errors",
    "Source": "sources.protocol",
    "SourceMismatch": "baseline.mismatch",
    "Task": "task",
    "TaskSpace": "sources.task_space",
    "bracket": "baseline.bracketing",
    "draw_episode": "baseline.episodes",
    "draw_episodes": "baseline.episodes",
    "estimate_risk": "baseline.estimates",
    "exact_risk": "baseline.curves",
    "load_task": "task",
    "plot_risk": "baseline.plots",
    "plot_trace": "baseline.plots",
    "pool": "sources.pools",
    "predict": "baseline.predictions",
    "predictive": "baseline.predictions",
    "risk_bounds": "baseline.bounds",
    "save_episodes": "baseline.stored",
    "score": "baseline.scores",
    "suite": "sources.suite",
    "trace": "baseline.traces",
}

__all__ = [*_HOMES]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'bayesicl' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"bayesicl.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
