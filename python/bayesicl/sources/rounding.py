"""Keeps the promise that a float is 0, 1/2 or 1 only if the exact probability is."""

import math

import numpy as np

from bayesicl.errors import Impossible
from bayesicl.sources.protocol import Array, Source

NEAR_A_TIE = 1e-12
"""A probability in floats that is this close to 1/2 does not show which label is likelier."""

# A probability lies in one of five *zones*: 0, below 1/2, 1/2, above 1/2, and 1. These are the
# least and the greatest float of each.
_LEAST = np.nextafter([0, 0, 0.5, 0.5, 1], [0, 1, 0.5, 1, 1])
_GREATEST = np.nextafter([0, 0.5, 0.5, 1, 1], [0, 0, 0.5, 0, 1])


def zone_of(p: Array) -> Array:
    """Return the number of each probability's zone, from 0 to 4.

    >>> zone_of(np.array([0, 1e-300, 0.5, 0.9, 1])).tolist()
    [0, 1, 2, 3, 4]
    """
    return _GREATEST[:4].searchsorted(p)


def kept_in(zones: Array, p: Array) -> Array:
    """Return the probabilities, moved back into these zones if rounding has carried them out."""
    return np.minimum(np.maximum(p, _LEAST[zones]), _GREATEST[zones])


def require_possible(source: Source, p: Array, y: Array) -> None:
    """Raise `Impossible` at the first position whose example contradicts `p`.

    That is a label of probability 0, or an input that no task gives, whose `p` is NaN.
    """
    stray = np.isnan(p) if source.noise else p == 1 - y
    if np.count_nonzero(stray) or math.isnan(p[-1]):
        raise Impossible(int((stray | np.isnan(p)).argmax()))
