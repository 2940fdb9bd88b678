"""Factors as flat arrays, which is how the kernels take them."""

from collections.abc import Sequence
from itertools import accumulate, chain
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
    """The arrays for these factors. Equal tables are stored once."""
    tables = dict.fromkeys([factor.table for factor in factors])
    places = dict(zip(tables, accumulate(map(len, tables), initial=0), strict=False))
    return Factors(
        np.fromiter(accumulate([len(factor.reads) for factor in factors], initial=0), np.int64),
        np.fromiter(chain.from_iterable([factor.reads for factor in factors]), np.int64),
        np.fromiter(chain.from_iterable([factor.steps for factor in factors]), np.int64),
        np.array([places[factor.table] + factor.offset for factor in factors], np.int64),
        np.frombuffer(b"".join(tables), np.uint8),
    )
