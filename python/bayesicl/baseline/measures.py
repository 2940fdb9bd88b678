"""What is measured on each label, and the intervals for the means of those measures."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np

from bayesicl.baseline.intervals import Band, Estimate, Floats, Tally
from bayesicl.baseline.summaries import cell
from bayesicl.limits import Budget
from bayesicl.sources.protocol import FEWER, Array

Measured = TypeVar("Measured", bound=Estimate | Band)

LN_2 = math.log(2)
USUAL_LOSS = 10.0
"""The intervals allow any model a loss of this many nats, even if it has never been that sure."""

# So many labels are scored at a time, which keeps the work in the processor's cache.
_BLOCK = 2**14


class Predictor(NamedTuple):
    """A predictor's answers, and the log loss that it would have on either label."""

    answers: Array
    if_zero: Floats
    if_one: Floats

    @classmethod
    def of(cls, p: Floats) -> "Predictor":
        """The predictor that gives the label 1 these probabilities."""
        return cls(p >= 0.5, -np.log1p(-p), -np.log(p))

    @classmethod
    def of_logits(cls, logits: Floats) -> "Predictor":
        """The predictor that gives the label 1 these log-odds."""
        least = np.log1p(np.exp(-abs(logits)))
        return cls(logits >= 0, least + logits.clip(0), least - logits.clip(max=0))

    def accuracy(self, q: Floats) -> Floats:
        """The chance of a right answer, if the label is 1 with probability q."""
        return np.asarray(abs(q - ~self.answers))

    def loss(self, q: Floats) -> Floats:
        """The expected log loss, if the label is 1 with probability q."""
        # An impossible label with an infinite loss gives NaN, which `fmax` makes 0.
        return np.asarray(np.fmax(q * self.if_one, 0) + np.fmax((1 - q) * self.if_zero, 0))

    def worst(self) -> Floats:
        """The log loss on the label that the predictor does not expect."""
        return np.maximum(self.if_zero, self.if_one)


@np.errstate(all="ignore")
def tallies(measures: Callable[..., Mapping[str, Array]], *arrays: Array) -> dict[str, Tally]:
    """Tally the measures of arrays shaped like `y`, a block of episodes at a time.

    Each tally has a column for each position, and a last one for an episode's mean over positions.
    """
    found = defaultdict[str, Tally](Tally)
    batches = [np.atleast_2d(array) for array in arrays]
    count, length = batches[0].shape
    step = max(1, _BLOCK // length)
    # NumPy is quick only along the axis that is contiguous, so that is made the longer one.
    order: Literal["F", "C"] = "F" if step > length else "C"
    for start in range(0, count, step):
        blocks = [np.asarray(batch[start : start + step], order=order) for batch in batches]
        table = np.empty((len(blocks[0]), length + 1), order=order)
        for name, scores in measures(*blocks).items():
            table[:, :-1], table[:, -1] = scores, scores.mean(axis=1)
            found[name].add(table)
    return found


def charge_memory(budget: Budget, y: Array) -> None:
    """Charge for a few flags on each label, for one block, and for the intervals."""
    memory = 4 * y.size + 300 * min(y.size, _BLOCK) + 3000 * y.shape[-1]
    budget.charge(memory=memory, what="scoring", advice=FEWER)


def band(low: Estimate, high: Estimate) -> Band:
    """The band between estimates of a lower and an upper bound."""
    return Band(low.mean, high.mean, low.lower, high.upper)


def absent(like: Measured) -> Measured:
    """Stands for an estimate or a band that cannot be made."""
    return type(like)(*np.full_like(like, np.nan))


def at(measured: Measured, columns: int | slice) -> Measured:
    """An estimate or band at some of its columns."""
    return type(measured)(*(part[columns] for part in measured))


def overview(result: Any) -> list[list[str]]:
    """A row for each measure of a score or bracket, with its overall mean and its last position."""
    last = len(result.accuracy.lower) - 1
    rows = (
        [name, cell(mean), cell(at(getattr(result, name), last))]
        for name, mean in result.overall.items()
    )
    return [["", "All positions", f"Position {last}"], *rows]
