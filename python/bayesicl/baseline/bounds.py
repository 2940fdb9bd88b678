"""The two proved upper bounds on a risk curve."""

from __future__ import annotations

import math
import sys
from fractions import Fraction
from typing import NamedTuple

from bayesicl import spec
from bayesicl.arguments import whole_number
from bayesicl.baseline.summaries import Summarised, Table, spaced_rows
from bayesicl.sources.protocol import MAX_EXAMPLES, Source
from bayesicl.sources.rules import as_source
from bayesicl.task import Task

_ROUNDING = 1 + 1e-12
_FINER_THAN_FLOATS = 2**2400


class _Curves(NamedTuple):
    appendix: tuple[float, ...]
    sharper: tuple[float, ...]


class Bounds(Summarised, _Curves):
    """At each length, the appendix's bound on the Bayes risk, and ours on Bayes and Gibbs alike."""

    def _summary(self) -> Table:
        columns = {"m": range(len(self.sharper)), **self._asdict()}
        return spaced_rows("Proved upper bounds on the risk", columns)


def risk_bounds(source: Source | Task, up_to: int) -> Bounds:
    """Compute the two proved upper bounds on the risk, after 0 to `up_to` examples.

    Parameters
    ----------
    source : Source or Task
        The bounds depend on its noise rate and on its prior's entropy, which is N for a uniform
        description of N bits.
    up_to : int
        The longest context, at most 10,000.

    Returns
    -------
    Bounds
        `appendix` bounds the Bayes risk, and `sharper` the Gibbs risk too. Each is a tuple of
        `up_to` + 1 floats, rounded up. A bound above 1/2 says nothing.

    Examples
    --------
    >>> from bayesicl import Family
    >>> risk_bounds(Family("parities", bits=3), 2)
    Proved upper bounds on the risk
    m   appendix   sharper
    0   3          1.5
    1   1.5        0.75
    2   1          0.5
    """
    source = as_source(source)
    lengths = range(whole_number("up_to", up_to, most=MAX_EXAMPLES) + 1)
    entropy = source.entropy()
    # An entropy in floats may have been rounded down.
    bits = Fraction(entropy * _ROUNDING if isinstance(entropy, float) else entropy)
    noise = _shortened(source.noise)
    total = spec.sharper_bound(bits, noise)
    sharper = total.enclosure().upper
    # Without noise the bound is a multiple of 1/2, which needs no rounding.
    if total == (halves := sharper.limit_denominator(2)):
        sharper = halves
    uppers = (2 * sharper, sharper)
    return Bounds(*(tuple(rounded_up(noise + u / (m + 1)) for m in lengths) for u in uppers))


def _shortened(noise: Fraction) -> Fraction:
    """Round a noise rate of very many digits, whose logarithm would take seconds.

    The bounds grow with the rate, so it is rounded up, and so finely that their floats stay the
    same. It stays below 1/2, where the bounds are already past every float.
    """
    grid = _FINER_THAN_FLOATS
    if noise.denominator <= grid:
        return noise
    return Fraction(min(math.ceil(noise * grid), grid // 2 - 1), grid)


def rounded_up(value: Fraction) -> float:
    """The least float that is not below the value, or else the largest finite one."""
    if value > sys.float_info.max:
        return sys.float_info.max
    nearest = float(value)
    return nearest if nearest >= value else math.nextafter(nearest, math.inf)
