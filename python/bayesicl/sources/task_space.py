"""How a source describes its tasks to the sampler of `bracket`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf
from typing import Literal

import numpy as np

from bayesicl.arguments import invalid, whole_number
from bayesicl.sources.protocol import Array

MAX_MARGIN = 30_000
"""The most that the sizes of a task's weights may add up to."""

_ALLOWED = {"sum": range(-MAX_MARGIN, MAX_MARGIN), "parity": range(2), "terms": range(-1, 2)}


@dataclass(frozen=True)
class TaskSpace:
    """The tasks of a source as integer weights on features that are 0 or 1, and their prior.

    Parameters
    ----------
    rule : {"sum", "parity", "terms"}
        When the label of the features f is 1. "sum": when Σ w·(2f − 1) > 0. "parity": when Σ w·f
        is odd. "terms": when some row of weights is a true term, that is, has f = 1 at each of its
        weights 1 and f = 0 at each of its weights −1.
    values : sequence of range
        The values that each weight can take.
    odds : float or sequence of float
        For each weight, the prior odds of any one other value against 0. Weights are independent.
    size : int, optional
        Keep only the tasks with so many weights that are not 0. The sampler then only swaps.
    terms : int
        How many rows of weights a task has, under the rule "terms". They have the same prior.
    planting : float
        Under the rule "terms", the chance that the first term is made true in features that are
        otherwise uniform. If it is 0, the inputs may have any law that is the same for all tasks.
    negated : bool
        Whether the source's labels are the opposite of the rule's.
    features : callable
        Turns the inputs of an episode into features, of shape (length, len(values)).
    weights : callable
        Turns the hidden task of an episode into `terms` rows of len(values) weights.
    rounds : int
        How long a chain runs at `effort=1`. A round tries about one move for each weight.

    Examples
    --------
    Majority votes of any of five inputs:

    >>> TaskSpace("sum", values=[range(2)] * 5).terms
    1
    """

    rule: Literal["sum", "parity", "terms"]
    values: Sequence[range]
    odds: float | Sequence[float] = 1.0
    size: int | None = None
    terms: int = 1
    planting: float = 0.0
    negated: bool = False
    features: Callable[[Array], Array] = np.asarray
    weights: Callable[[Array], Array] = np.asarray
    rounds: int = 10_000

    def __post_init__(self) -> None:
        if self.rule not in _ALLOWED:
            raise invalid("rule", f"must be one of {', '.join(_ALLOWED)}")
        allowed = _ALLOWED[self.rule]
        if not self.values or not all(
            isinstance(each, range) and each and each.step == 1 for each in self.values
        ):
            raise invalid("values", "must hold a range of consecutive numbers for each weight")
        if not all(each[0] in allowed and each[-1] in allowed for each in self.values):
            raise invalid("values", f"must lie within {allowed} for the rule {self.rule}")
        whole_number("the largest sum of the weights", self.reach, most=MAX_MARGIN)
        odds = np.asarray(self.odds, float)
        if odds.shape not in ((), (len(self.values),)) or not np.all((odds > 0) & (odds < inf)):
            raise invalid("odds", "must be one positive number, or one for each weight")
        if self.size is not None and set(self.values) != {range(2)}:
            raise invalid("size", "needs weights that are all 0 or 1")
        if self.size not in (None, *range(len(self.values) + 1)):
            raise invalid("size", "must be a whole number, at most the number of weights")
        whole_number("terms", self.terms, least=1)
        whole_number("rounds", self.rounds, least=1)
        if not 0 <= self.planting < 1:
            raise invalid("planting", "must be at least 0 and below 1")
        if self.rule != "terms" and (self.planting or self.terms != 1):
            raise invalid("terms and planting", 'need the rule "terms"')

    @property
    def reach(self) -> int:
        """A bound on the number of weights in a row, and on the sum of their sizes."""
        return sum(max(-each[0], each[-1], 1) for each in self.values)
