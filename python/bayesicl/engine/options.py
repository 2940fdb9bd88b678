"""The limits that a job must keep."""

import os
from collections.abc import Callable
from dataclasses import dataclass

from bayesicl.errors import InvalidInput

METHODS = ("bitsets", "tables", "elimination", "enumeration", "diagram", "linear", "dual")


@dataclass(frozen=True)
class Options:
    """How a job may use the machine. No option changes a result.

    `memory` bounds the bytes that the job adds to the process. `seconds` is the longest estimate
    accepted, for one core; a job that has started is not stopped. `threads` defaults to every core.
    `progress` is called in the caller's thread with the fraction done. `method` names one of
    `METHODS`, to be used in place of the planner's choice.

    >>> Options(memory=8 * 10**9, threads=1).cores
    1
    """

    memory: int = 2 * 10**9
    seconds: float = 3600.0
    threads: int | None = None
    progress: Callable[[float], None] | None = None
    method: str | None = None

    def __post_init__(self) -> None:
        for name in ("memory", "seconds", "threads"):
            value = getattr(self, name)
            if value is not None and not value > 0:
                raise InvalidInput(f"{name}: must be positive, but is {value}")
        if self.method is not None and self.method not in METHODS:
            raise InvalidInput(f"method: must be one of {', '.join(METHODS)}")

    @property
    def cores(self) -> int:
        """How many threads to run: those asked for, up to the cores that this process may use."""
        if hasattr(os, "sched_getaffinity"):
            available = len(os.sched_getaffinity(0))
        else:
            available = os.cpu_count() or 1
        return min(self.threads or available, available)


DEFAULTS = Options()
