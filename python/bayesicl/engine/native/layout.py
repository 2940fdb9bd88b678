"""Factors as flat arrays, which is how the kernels take them."""

from collections.abc import Sequence
from itertools import accumulate, chain
from operator import add, itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayesicl.engine.factors import Factor


class Factors(NamedTuple):
    """Factor f has the reads and steps from `starts[f]` to `starts[f + 1]`.

    Its offset points into `tables`.
    """

    starts: NDArray[np.int64]
    reads: NDArray[np.int64]
    steps: NDArray[np.int64]
    offsets: NDArray[np.int64]
    tables: NDArray[np.uint8]


def lay_out(factors: Sequence[Factor]) -> Factors:
    """Return the arrays for these factors. Equal tables are stored once."""
    reads, steps, offsets, tables = (list(map(itemgetter(j), factors)) for j in range(4))
    distinct = dict.fromkeys(tables)
    places = dict(zip(distinct, accumulate(map(len, distinct), initial=0), strict=False))
    starts = np.fromiter(accumulate(map(len, reads), initial=0), np.int64, len(reads) + 1)
    return Factors(
        starts,
        np.fromiter(chain.from_iterable(reads), np.int64, starts[-1]),
        np.fromiter(chain.from_iterable(steps), np.int64, starts[-1]),
        np.fromiter(map(add, map(places.__getitem__, tables), offsets), np.int64, len(reads)),
        np.frombuffer(b"".join(distinct), np.uint8),
    )
