"""Decides when loading Numba and the kernels has become worth its fixed cost.

Work is done without them until it adds up to the time that loading takes. So one small job never
waits for them, and a loop of small jobs loses at most that time.
"""

import sys

_LOAD_SECONDS = 1.0
_LOAD_BYTES = 300 * 10**6  # measured with an empty cache, where the kernels must be compiled

_plain_seconds = 0.0


def _loaded() -> bool:
    return "bayesicl.engine.kernels.compiler" in sys.modules


def delay() -> float:
    """How much longer a plan without kernels may take and still be preferred."""
    return 0 if _loaded() else max(0, _LOAD_SECONDS - _plain_seconds)


def memory() -> int:
    """The bytes that a first use of the kernels adds to the process."""
    return 0 if _loaded() else _LOAD_BYTES


def note_plain_work(seconds: float) -> None:
    """Record work that is about to be done without kernels."""
    global _plain_seconds
    _plain_seconds += seconds
