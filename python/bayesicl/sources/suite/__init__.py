"""The Boolean tasks of Bhattamishra, Patel, Blunsom and Kanade (ICLR 2024), with exact Bayes.

docs/suite.md defines them, and explains the methods.

| Module | Holds |
|---|---|
| `tasks`, `priors` | The definitions |
| `source` | The source: drawing, the choice of a method, and rounding |
| `work`, `weights` | What the methods share: accounts, and the weighing of counted tasks |
| `conjunctions`, `extents` | One term, and the grouping of terms |
| `dnfs`, `covers`, `unions` | Three terms, without noise and with it |
| `sums`, `halves`, `kernels` | Majorities, thresholds and halfspaces |
| `parities` | Parities |
"""

from bayesicl.arguments import invalid, noise_rate, quote, whole_number
from bayesicl.sources.suite.source import SuiteTask
from bayesicl.sources.suite.tasks import TASKS

MAX_VARIABLES = 1000


def suite(name: str, n: int, noise: object = 0, k: int | None = None) -> SuiteTask:
    """The source for a published task on inputs of n entries, with labels flipped at `noise`.

    `k` is how many variables `sparse-disjunction` (4 by default) or `sparse-parity` (2) reads.
    Predictions are exact for the task's own prior and planted inputs, or else are refused.

    >>> from bayesicl import predictive
    >>> predictive(suite("conjunction", 3), [[1, 0, 1], [1, 1, 0], [0, 0, 1]], [1, 0, 1]).round(6)
    array([0.729888, 0.69614 , 0.861163])
    """
    if not isinstance(name, str) or name not in TASKS:
        raise invalid("name", f"must be one of {', '.join(TASKS)}, not {quote(name)}")
    n, default = whole_number("n", n, least=1, most=MAX_VARIABLES), TASKS[name].k
    if default is None:
        if k is not None:
            raise invalid("k", f"only the sparse tasks have one, and {name} does not")
    else:
        given, k = k is not None, default if k is None else whole_number("k", k, least=1)
        if k > n:
            raise invalid(
                "k", f"must be at most n = {n}, but is {k}{'' if given else ' by default'}"
            )
    return SuiteTask(name, n, noise_rate("noise", noise), k)
