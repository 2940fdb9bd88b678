# The public names. Type checkers read this file, and `__init__.py` imports from it on demand.

from .baseline.bounds import risk_bounds as risk_bounds
from .baseline.bracketing import bracket as bracket
from .baseline.curves import exact_risk as exact_risk
from .baseline.episodes import draw_episode as draw_episode
from .baseline.episodes import draw_episodes as draw_episodes
from .baseline.estimates import Coin as Coin
from .baseline.estimates import Forecast as Forecast
from .baseline.estimates import estimate_risk as estimate_risk
from .baseline.mismatch import SourceMismatch as SourceMismatch
from .baseline.plots import plot_risk as plot_risk
from .baseline.plots import plot_trace as plot_trace
from .baseline.predictions import predict as predict
from .baseline.predictions import predictive as predictive
from .baseline.scores import score as score
from .baseline.stored import save_episodes as save_episodes
from .baseline.traces import trace as trace
from .errors import Impossible as Impossible
from .errors import InvalidInput as InvalidInput
from .errors import Refused as Refused
from .limits import Options as Options
from .sources.families import Family as Family
from .sources.finite import FiniteClass as FiniteClass
from .sources.pools import pool as pool
from .sources.protocol import Cost as Cost
from .sources.protocol import Episode as Episode
from .sources.protocol import Source as Source
from .sources.suite import suite as suite
from .sources.task_space import TaskSpace as TaskSpace
from .task import Task as Task
from .task import load_task as load_task

__version__: str
