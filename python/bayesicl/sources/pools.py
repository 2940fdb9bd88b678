"""A finite pool of tasks, drawn once from a larger source."""

from math import log2
from random import Random

import numpy as np

from bayesicl.arguments import whole_number
from bayesicl.errors import InvalidInput
from bayesicl.limits import Budget
from bayesicl.sources.families import Family
from bayesicl.sources.filter.episode import Filter
from bayesicl.sources.filter.lists import ListedSource, linear_cost
from bayesicl.sources.protocol import Array, Cost, Episode
from bayesicl.sources.suite.source import SuiteTask

MAX_TASKS = 2**21
MAX_WEIGHTS = 2**27
"""The limit on the size of a pool times the length of an input."""


class Pool(ListedSource):
    """The source that `pool` returns. `tasks[i]` is its task number i, in the form of a `w`."""

    def __init__(self, source: SuiteTask | Family, size: int, seed: int) -> None:
        self.source, self.size, self.seed = source, size, seed
        self.name = f"pool of {size:,} from {source.name}"
        self.width, self.noise = source.width, source.noise
        # No episode has this stream, so no seed of `draw_episodes` repeats the pool's tasks.
        random = Random(f"pool/{seed:x}")
        self.tasks = np.array([source.draw_task(random) for _ in range(size)], np.int8)
        self.tasks.flags.writeable = False
        self._list = source.task_list(self.tasks)

    def __repr__(self) -> str:
        return f"pool({self.source!r}, {self.size}, seed={self.seed})"

    def draw(self, random: Random, length: int) -> Episode:
        return self.source.draw_given(self.tasks[random.randrange(self.size)], random, length)

    def filter(self, inputs: list[Array], y: Array, budget: Budget) -> Filter:
        return self._list.filter(np.concatenate(inputs), y, budget)

    def cost(self, length: int, budget: Budget) -> Cost:
        return linear_cost(self.size, length, self.tasks[0].size)

    def entropy(self) -> float:
        return log2(self.size)

    def describe(self) -> dict[str, object]:
        own = {"kind": "pool", "size": self.size, "seed": self.seed}
        return super().describe() | own | {"source": self.source.describe()}


def pool(source: SuiteTask | Family, size: int, seed: int = 0) -> Pool:
    """Draw a finite pool of tasks, and return the source whose prior is uniform on them.

    Its Bayes predictor is the usual model of a network that has memorised its training tasks.
    Given the task, inputs, planting and noise are those of `source`. Tasks are drawn independently,
    so one that is drawn twice is twice as likely.

    Parameters
    ----------
    source : what `suite` returns, or a `Family`
        It may be of any size, also one at which its own Bayes predictor is out of reach.
    size : int
        The number of tasks: at most 2^21, and at most 2^27 over the length of an input.
    seed : int
        With the same seed, a larger pool begins with the tasks of a smaller one.

    Returns
    -------
    Pool
        A source. Its array `tasks` has `size` entries, each shaped like an episode's `w`.

    Examples
    --------
    >>> from bayesicl import draw_episodes, predictive, suite
    >>> memorised = pool(suite("halfspace", 28), 256)
    >>> X, y, w = draw_episodes(memorised, length=40, count=5)
    >>> memorised.tasks.shape, bool((predictive(memorised, X, y)[:, -1] == y[:, -1]).all())
    ((256, 28), True)
    """
    if not isinstance(source, SuiteTask | Family):
        raise InvalidInput(
            f"source: a pool is drawn from suite(...) or a Family, not a {type(source).__name__}"
        )
    size = whole_number("size", size, 1, min(MAX_TASKS, MAX_WEIGHTS // source.width))
    return Pool(source, size, whole_number("seed", seed, least=None))
