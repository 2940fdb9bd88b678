"""What a job may use, how it accounts for that, and how it shows its progress.

A user gives `Options`. The function that they call opens one `Budget`, and hands it to every part
of the job. Each part charges an estimate, made from sizes alone, before it does its work. Nothing
here reads a clock, so the same job with the same options is always accepted or always refused.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import log10
from typing import Self, TypeAlias

from bayesicl.arguments import positive, quote, takes_one_number, whole_number
from bayesicl.errors import InvalidInput, Refused, TooSlow
from bayesicl.progress import Progress, part, silent

DEFAULT_MEMORY = 2 * 10**9
DEFAULT_SECONDS = 3600.0
METHODS = ("bitsets", "tables", "elimination", "enumeration", "diagram", "linear", "dual", "sums")
LIBRARY_BYTES = {
    "flint": 15 * 10**6,
    "joblib": 8 * 10**6,
    "matplotlib": 50 * 10**6,
    "mpmath": 6 * 10**6,
    "numba": 215 * 10**6,
    "numpy": 20 * 10**6,
    "oxidd": 8 * 10**6,
}
"""The memory of each library that only some jobs load. Numba's allows for compiling."""
NO_LIBRARIES: frozenset[str] = frozenset()
MEMORY_FLAG = "--memory (in Python, Options.memory)"
TIME_FLAG = "--time-limit (in Python, Options.seconds)"

_YEAR = 365 * 86400
_TIME_UNITS = ((_YEAR, "years"), (86400, "days"), (3600, "hours"), (60, "minutes"))
_SIZE_UNITS = ((10**12, "TB"), (10**9, "GB"), (10**6, "MB"), (10**3, "kB"))
_BEYOND_MEASURE = 1e18
_BEYOND_ANY_MACHINE = 1e15


@dataclass(frozen=True)
class Options:
    """How a job may use the machine. No option changes a result.

    `memory` bounds the bytes that the whole job adds to the process. `seconds` is the longest
    estimate accepted for it, on one core. `threads` is the most threads to use. One that is left
    unset has the default of the function that is called. `progress` is called in the caller's
    thread with the fraction done. `method` names one of `METHODS`, in place of the engine's choice.

    >>> Options(memory=8e9).memory, Options().memory
    (8000000000, None)
    """

    memory: float | None = None
    seconds: float | None = None
    threads: int | None = None
    progress: Progress | None = None
    method: str | None = None

    def __post_init__(self) -> None:
        if self.memory is not None:
            vars(self)["memory"] = max(1, int(min(positive("memory", self.memory), 2**63)))
        if self.seconds is not None:
            vars(self)["seconds"] = positive("seconds", self.seconds)
        if self.threads is not None:
            vars(self)["threads"] = whole_number("threads", self.threads, least=1)
        if self.progress is not None and not takes_one_number(self.progress):
            raise InvalidInput(
                "progress: must be a function of one number, the fraction done, "
                f"not {quote(self.progress)}"
            )
        if self.method is not None and str(self.method) not in METHODS:
            raise InvalidInput(f"method: must be one of {', '.join(METHODS)}")


class Budget:
    """One job's limits, and what it has charged so far. Time adds up; memory can be given back.

    >>> budget = Budget.of(Options(memory=10**6), seconds=60)
    >>> budget.charge(seconds=50, memory=1000)
    >>> budget.charge(seconds=50, what="drawing", advice="Use fewer examples")
    ... # doctest: +ELLIPSIS
    Traceback (most recent call last):
    bayesicl.errors.TooSlow: drawing would take about 100 seconds on one core, and the limit is ...
    """

    def __init__(self, options: Options, seconds: float, memory: float) -> None:
        self.seconds = options.seconds or seconds
        self.memory = options.memory or memory
        self.threads = options.threads
        self.method = options.method
        self.progress = options.progress or silent
        self.spent = self.held = 0.0
        self.loaded = NO_LIBRARIES

    @classmethod
    def of(
        cls, options: "Limits", *, seconds: float = DEFAULT_SECONDS, memory: float = DEFAULT_MEMORY
    ) -> "Budget":
        """A new job's budget, with these defaults; or the caller's, if this is part of its job."""
        if isinstance(options, Budget):
            return options
        if options is not None and not isinstance(options, Options):
            raise InvalidInput(f"options: must be bayesicl.Options(...), not {quote(options)}")
        return cls(options or _UNSET, seconds, memory)

    @property
    def seconds_left(self) -> float:
        """The time that may still be charged."""
        return self.seconds - self.spent

    @property
    def memory_left(self) -> float:
        """The bytes that may still be held."""
        return self.memory - self.held

    @property
    def cores(self) -> int:
        """How many threads to run. This may change a job's speed, and never its estimate."""
        if hasattr(os, "sched_getaffinity"):
            available = len(os.sched_getaffinity(0))
        else:
            available = os.cpu_count() or 1
        return min(self.threads or available, available)

    def allows(
        self, seconds: float = 0, memory: float = 0, libraries: frozenset[str] = NO_LIBRARIES
    ) -> bool:
        """Whether this much more keeps both limits."""
        memory += loading_bytes(libraries - self.loaded)
        return self.spent + seconds <= self.seconds and self.held + memory <= self.memory

    def after(
        self, seconds: float = 0, memory: float = 0, libraries: frozenset[str] = NO_LIBRARIES
    ) -> Self:
        """Return a copy from which this much is gone, even if that is past a limit.

        This budget does not change, whatever is later charged to the copy.
        """
        rest = object.__new__(type(self))  # Several times quicker than `copy.copy`.
        rest.__dict__ = vars(self).copy()
        rest.spent += seconds
        rest.held += memory + loading_bytes(libraries - self.loaded)
        rest.loaded |= libraries
        return rest

    def require(
        self, seconds: float = 0, memory: float = 0, *, what: str = "this job", advice: str = ""
    ) -> None:
        """Raise `Refused` unless this much more keeps both limits. Nothing is charged.

        The message gives the whole job's figure, each limit that it is past, and the advice.
        """
        if self.allows(seconds, memory):
            return
        seconds, memory = self.spent + min(seconds, 1e300), self.held + min(memory, 1e300)
        problems, flags = [], []
        if memory > self.memory:
            needed = size(memory, "over " if size(memory) == size(self.memory) else "up to ")
            problems.append(f"needs {needed} of memory, and the limit is {size(self.memory)}")
            flags.append(MEMORY_FLAG)
        if seconds > self.seconds:
            hedge = "over " if duration(seconds) == duration(self.seconds) else "about "
            problems.append(
                f"would take {duration(seconds, hedge)} on one core, "
                f"and the limit is {duration(self.seconds)}"
            )
            flags.append(TIME_FLAG)
        limits = " and ".join(flags)
        if seconds > max(_YEAR, self.seconds) or memory > max(_BEYOND_ANY_MACHINE, self.memory):
            remedy = f"{advice or 'Ask for less'}: that is too far past {limits}"
        else:
            remedy = f"{advice}, or raise {limits}" if advice else f"Raise {limits}"
        kind = TooSlow if seconds > self.seconds else Refused
        raise kind(f"{what} {'; it '.join(problems)}. {remedy}.")

    def charge(
        self,
        seconds: float = 0,
        memory: float = 0,
        *,
        libraries: Iterable[str] = (),
        what: str = "this job",
        advice: str = "",
    ) -> None:
        """Account for work that is about to be done and memory that it keeps, or refuse it.

        A job pays once for each library that it uses, whether or not the process has loaded it.
        """
        loaded = self.loaded.union(libraries)
        memory += loading_bytes(loaded - self.loaded)
        self.require(seconds, memory, what=what, advice=advice)
        self.spent, self.held, self.loaded = self.spent + seconds, self.held + memory, loaded

    @contextmanager
    def scratch(self) -> Iterator[None]:
        """The memory that is charged within this block is given back, but for libraries."""
        held, loaded = self.held, self.loaded
        try:
            yield
        finally:
            self.held = held + loading_bytes(self.loaded - loaded)

    @contextmanager
    def part(self, before: float, share: float) -> Iterator[None]:
        """Within this block, `progress` reports a part of the job that starts at `before`."""
        outer, self.progress = self.progress, part(self.progress, before, share)
        try:
            yield
        finally:
            self.progress = outer


Limits: TypeAlias = Options | Budget | None
"""What a public function takes as `options`: a user's, or the budget of the job that calls it."""

_UNSET = Options()


def loading_bytes(libraries: frozenset[str]) -> int:
    """The memory of some of `LIBRARY_BYTES`."""
    return sum(map(LIBRARY_BYTES.__getitem__, libraries)) if libraries else 0


def duration(seconds: float, hedge: str = "") -> str:
    """A time for people.

    >>> duration(7200), duration(1e30)
    ('2 hours', 'over 10^18 years')
    """
    for unit, name in _TIME_UNITS:
        if seconds >= 2 * unit:
            return f"{_amount(seconds / unit, hedge)} {name}"
    return f"{_amount(seconds, hedge)} second{'s' * (_amount(seconds, '') != '1')}"


def size(memory: float, hedge: str = "") -> str:
    """A number of bytes for people.

    >>> size(2.5e9)
    '2.5 GB'
    """
    for unit, name in _SIZE_UNITS:
        if memory >= unit:
            return f"{_amount(memory / unit, hedge)} {name}"
    return f"{_amount(memory, hedge)} bytes"


def _amount(value: float, hedge: str) -> str:
    if value > _BEYOND_MEASURE:
        return f"over 10^{log10(_BEYOND_MEASURE):.0f}"
    if value >= 1e6:
        return f"{hedge}10^{log10(value):.0f}"
    return f"{hedge}{value:,.0f}" if value >= 100 else f"{hedge}{value:.3g}"
