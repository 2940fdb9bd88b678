"""Decides when loading Numba and the kernels has become worth its fixed cost.

Work is done without them until it adds up to the time that loading takes. So one small job never
waits for them, and a loop of small jobs loses at most that time.
"""

import sys

_LOAD_SECONDS = 1.0
# Both allow for an empty cache, where the kernel must be compiled.
_NUMBA_BYTES = 200 * 10**6
_KERNEL_BYTES = 100 * 10**6

_plain_seconds = 0.0


def _loaded(module: str) -> bool:
    return f"bayesicl.engine.kernels.{module}" in sys.modules


def delay() -> float:
    """How much longer a plan without kernels may take and still be preferred."""
    return 0 if _loaded("compiler") else max(0, _LOAD_SECONDS - _plain_seconds)


def memory(kernel: str) -> int:
    """The bytes that using this module of `kernels` would add to the process."""
    return (0 if _loaded("compiler") else _NUMBA_BYTES) + (0 if _loaded(kernel) else _KERNEL_BYTES)


def note_plain_work(seconds: float) -> None:
    """Record work that is about to be done without kernels."""
    global _plain_seconds
    _plain_seconds += seconds
