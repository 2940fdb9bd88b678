"""Line charts, as the pixel positions that a template turns into SVG."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.ticker import MaxNLocator

_MOST_TICKS = 7


@dataclass(frozen=True)
class Series:
    """Points with their name in the legend, and the CSS class that says how they are drawn."""

    label: str
    style: str
    points: Sequence[tuple[float, float]]


@dataclass(frozen=True)
class Chart:
    """Series on axes that start at 0. What lies above `top` is cut off."""

    x_label: str
    y_label: str
    series: Sequence[Series]
    top: float
    # Whether y is the base-2 logarithm of what the axis shows.
    doubling: bool = False

    width, height = 400, 270
    left, right, upper, lower = 52, 388, 10, 226

    @property
    def _last(self) -> float:
        return max(x for series in self.series for x, _ in series.points) or 1

    @property
    def _bottom(self) -> float:
        return min(0, *(y for series in self.series for _, y in series.points))

    def x(self, value: float) -> float:
        """The horizontal position of a value."""
        return round(self.left + (self.right - self.left) * value / self._last, 1)

    def y(self, value: float) -> float:
        """The vertical position of a value."""
        share = (value - self._bottom) / (self.top - self._bottom)
        return round(self.lower - (self.lower - self.upper) * share, 1)

    def values(self) -> list[list[str]]:
        """A row for each x, with the value of each series there, rounded."""
        columns = [dict(series.points) for series in self.series]
        return [
            [f"{x:g}", *(self._shown(column[x]) if x in column else "" for column in columns)]
            for x in sorted({x for column in columns for x in column})
        ]

    def _shown(self, y: float) -> str:
        return f"{2**y if self.doubling else y:z.4g}"

    def x_ticks(self) -> list[tuple[float, str]]:
        """Positions and labels along the horizontal axis."""
        return [(self.x(value), f"{value:g}") for value in ticks(0, self._last, whole=True)]

    def y_ticks(self) -> list[tuple[float, str]]:
        """Positions and labels along the vertical axis."""
        return [(self.y(v), self._shown(v)) for v in ticks(self._bottom, self.top, self.doubling)]


def ticks(low: float, high: float, whole: bool = False) -> list[float]:
    """Choose a few round values from `low` to `high`, and only whole numbers if `whole`.

    >>> ticks(0, 24), ticks(-1.2, 4)
    ([0.0, 5.0, 10.0, 15.0, 20.0], [-1.0, 0.0, 1.0, 2.0, 3.0, 4.0])
    """
    locator = MaxNLocator(_MOST_TICKS, steps=[1, 2, 5, 10], integer=whole)
    values = np.round(locator.tick_values(low, high), 9).tolist()
    return [value for value in values if low <= value <= high]
