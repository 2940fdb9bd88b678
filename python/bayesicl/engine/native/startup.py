"""Decides when loading Numba and the kernels has become worth its fixed cost.

Work is done without them until it adds up to the time that loading takes. So one small job never
waits for them, and a loop of small jobs loses at most that time.
"""

import sys

from bayesicl import costs

KERNELS = frozenset({"numba", "numpy"})
"""The libraries of a plan that runs a kernel."""

_plain_seconds = 0.0


def delay() -> float:
    """How much longer work without kernels may take and still be preferred."""
    if "bayesicl.engine.native.compiler" in sys.modules:
        return 0
    return max(0, costs.LOADING_KERNELS - _plain_seconds)


def note_plain_work(seconds: float) -> None:
    """Record work that is about to be done without kernels."""
    global _plain_seconds
    _plain_seconds += seconds
