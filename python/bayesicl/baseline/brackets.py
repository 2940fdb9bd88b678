"""Bounds on Bayes's accuracy and log loss from two sampled forecasts, where Bayes is out of reach.

The *blind* forecast is a learner, so it does no better than Bayes. The *informed* one estimates
Bayes's probability without bias, so by Jensen's inequality it promises no less than Bayes achieves.
"""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from bayesicl.baseline import measures
from bayesicl.baseline.forecasts import read_forecasts
from bayesicl.baseline.intervals import Band, Floats, confidence_level
from bayesicl.baseline.measures import Predictor, absent, at, band
from bayesicl.baseline.mismatch import FALSE_ALARMS, WRONG_SOURCE, SourceMismatch
from bayesicl.baseline.summaries import Summarised, Table
from bayesicl.errors import InvalidInput
from bayesicl.sources.arrays import binary
from bayesicl.sources.protocol import Array


class Bracket(Summarised):
    """Bounds on Bayes's accuracy and log loss, which `bayesicl.bracket` gives.

    Attributes
    ----------
    blind, informed : float arrays shaped like `y`
        Sampled probabilities that each noisy label is 1. Neither is Bayes's own. `informed` is None
        if the hidden tasks were not given.
    accuracy, log_loss : Band of arrays of shape (length,)
        Bayes's value at each position lies between the expectations of `at_least` and `at_most`,
        and between `lower` and `upper` with probability `confidence`. Without `informed`, the upper
        end of the accuracy and the lower end of the loss are NaN.
    overall : dict of Band
        The same two for the mean over all positions.
    mismatch : str or None
        The warning that was given if the labels do not fit the informed side.

    Examples
    --------
    >>> found = Bracket(blind=[0.5, 0.6], informed=[0.5, 0.2], y=[1, 0])
    >>> found.accuracy.at_least.tolist(), found.accuracy.at_most.tolist()
    ([0.5, 0.2], [0.5, 0.8])
    """

    def __init__(
        self,
        *,
        blind: ArrayLike,
        informed: ArrayLike | None,
        y: ArrayLike,
        confidence: float = 0.95,
    ) -> None:
        self.y, self.confidence = binary("y", y), confidence_level(confidence)
        if not self.y.size or self.y.ndim not in (1, 2):
            raise InvalidInput("y: must hold the labels of an episode or a batch, at least one")
        self.episodes = len(np.atleast_2d(self.y))
        self.blind = self._read("blind", blind)
        self.informed = None if informed is None else self._read("informed", informed)

        self._sums = measures.tallies(_measures, self.y, self.blind, self.target)
        # Bayes expects to lose at most ln 2 on any query, so queries not yet seen can hide little.
        allowed = np.clip(self._sums["worst"].most.max(), measures.LN_2, measures.USUAL_LOSS)
        self.largest_loss = max(allowed, *self._sums["most loss"].most)
        accuracy, log_loss = self.bands(self.confidence)
        self.accuracy, self.log_loss = at(accuracy, slice(-1)), at(log_loss, slice(-1))
        self.overall = {"accuracy": at(accuracy, -1), "log_loss": at(log_loss, -1)}

        # Half of the false alarms are left for `score`, which tests the model.
        misfit = at(self._sums["misfit"].estimate(1 - FALSE_ALARMS / 2, -1, 1), -1)
        self.mismatch = None
        if not misfit.lower <= 0 <= misfit.upper:
            self.mismatch = f"the labels do not fit the bracket's informed side. {WRONG_SOURCE}"
            warnings.warn(self.mismatch, SourceMismatch, stacklevel=3)

    @property
    def target(self) -> Array:
        """What forecasts are scored against: the informed side, or else the real labels."""
        return self.y if self.informed is None else self.informed

    def bands(self, confidence: float) -> tuple[Band, Band]:
        """The accuracy and the log loss at this confidence: by position, and last overall."""
        sums = self._sums
        least_accuracy = sums["least accuracy"].estimate(confidence, 0, 1)
        most_loss = sums["most loss"].estimate(confidence, 0, self.largest_loss)
        most_accuracy = least_loss = absent(most_loss)
        if self.informed is not None:
            most_accuracy = sums["most accuracy"].estimate(confidence, 0.5, 1)
            least_loss = sums["least loss"].estimate(confidence, 0, measures.LN_2)
        return band(least_accuracy, most_accuracy), band(least_loss, most_loss)

    def _read(self, name: str, value: ArrayLike) -> Floats:
        return np.asarray(read_forecasts(name, value, self.y.shape), float)

    def _summary(self) -> Table:
        title = (
            f"Sampled bounds on Bayes from {self.episodes:,} episodes, "
            f"with {100 * self.confidence:g}% confidence limits"
        )
        notes = self.notes() + [f"Warning: {self.mismatch}."] * bool(self.mismatch)
        return Table(title, measures.overview(self), notes)

    def notes(self) -> list[str]:
        """How to read the bounds in a table."""
        notes = ['"a to b" estimates a lower and an upper bound, since Bayes was not computed.']
        if self.informed is None:
            notes.append(
                "Without the hidden tasks w there is only the blind side, so one end is unknown."
            )
        return notes


def _measures(y: Array, blind: Floats, target: Array) -> dict[str, Floats]:
    q = target.astype(float)
    learner, informed = Predictor.of(blind), Predictor.of(q)
    accuracy = learner.accuracy(q)
    return {
        "least accuracy": accuracy,
        "most accuracy": informed.accuracy(q),
        "least loss": informed.loss(q),
        "most loss": learner.loss(q),
        "worst": learner.worst(),
        "misfit": learner.accuracy(y.astype(float)) - accuracy,
    }
