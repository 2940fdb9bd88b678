"""The Boolean tasks of Bhattamishra, Patel, Blunsom and Kanade (ICLR 2024), with exact Bayes.

docs/suite.md defines them, and explains the methods.

| Module | Holds |
|---|---|
| `tasks`, `priors` | The definitions |
| `source` | The source: drawing, and the choice of a method |
| `methods` | What a method is, and the one that lists every task for the filter |
| `terms` | The grouping of terms by the inputs on which they are true |
| `conjunctions` | The methods for one term |
| `dnfs`, `triples` | The methods for three terms |
| `halves`, `kernels` | The method for large majorities, thresholds, halfspaces and parities |
| `parities` | The methods for parities that rest on linear algebra |
"""

from fractions import Fraction

from bayesicl.arguments import invalid, noise_rate, quote, whole_number
from bayesicl.sources.suite.source import SuiteTask
from bayesicl.sources.suite.tasks import TASKS

MAX_VARIABLES = 1000


def suite(name: str, n: int, noise: Fraction | float | str = 0, k: int | None = None) -> SuiteTask:
    """Return the source for a task of the Boolean suite.

    Its predictions are exact for the task's own prior and planted inputs, or else are refused.

    Parameters
    ----------
    name : str
        One of "conjunction", "disjunction", "sparse-disjunction", "majority", "parity",
        "sparse-parity", "threshold", "halfspace", "dnf" and "cnf". docs/suite.md defines them.
    n : int
        The length of an input, at most 1,000.
    noise : number or str
        The probability that a label is flipped, below 1/2. It is exact: 0.1 is one tenth.
    k : int, optional
        How many variables "sparse-disjunction" (4 by default) or "sparse-parity" (2) reads.

    Returns
    -------
    SuiteTask
        A source whose inputs are rows of 0s and 1s, of shape (n,).

    Examples
    --------
    >>> from bayesicl import predictive
    >>> predictive(suite("conjunction", 3), [[1, 0, 1], [1, 1, 0], [0, 0, 1]], [1, 0, 1]).round(6)
    array([0.729888, 0.69614 , 0.861163])
    """
    if not isinstance(name, str) or name not in TASKS:
        raise invalid("name", f"must be one of {', '.join(TASKS)}, not {quote(name)}")
    n = whole_number("n", n, least=1, most=MAX_VARIABLES)
    default = TASKS[name].k
    if k is not None and default is None:
        raise invalid("k", f"only the sparse tasks have one, and {name} does not")
    reads = default if k is None else whole_number("k", k, least=1)
    if reads and reads > n:
        raise invalid("k", f"must be at most n = {n}, but is {reads}{' by default' * (k is None)}")
    return SuiteTask(name, n, noise_rate("noise", noise), reads)
