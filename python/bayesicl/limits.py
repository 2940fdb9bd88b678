"""The limits of a job, and its accounts of time and memory.

A user gives `Options`. The function that they call opens one `Budget`, and hands it to every part
of the job. A part whose work can grow faster than its input charges an estimate before it starts.
Estimates come from sizes and never from a clock, so the same job with the same options is always
accepted or always refused.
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
_TIME_UNITS = {1: "seconds", 60: "minutes", 3600: "hours", 86400: "days", _YEAR: "years"}
_SIZE_UNITS = {1000**power: name for power, name in enumerate(["bytes", "kB", "MB", "GB", "TB"])}
_BEYOND_ANY_MACHINE = 1e15


@dataclass(frozen=True)
class Options:
    """How a job may use the machine. No option changes a result.

    A field that is left as None has the default of the function that is called.

    Parameters
    ----------
    memory : float, optional
        The most bytes that the job may add to the process; usually 2 GB.
    seconds : float, optional
        The longest estimate accepted for the job, on one core; usually an hour.
    threads : int, optional
        The most threads to use; usually one for each core.
    progress : callable, optional
        Called now and then, in the caller's thread, with the fraction done.
    method : str, optional
        The name of a method in `engine.METHODS`, to use in place of the planner's choice.

    Examples
    --------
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
        """Open a new job's budget with these defaults. If `options` is a budget, return it."""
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
        """Whether the job can spend this much more within both limits."""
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
        """Raise `Refused` unless the job can spend this much more. Nothing is charged.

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
        """Give back the memory that is charged within this block, except that of libraries."""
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
    """Add up the memory of some libraries."""
    return sum(map(LIBRARY_BYTES.__getitem__, libraries)) if libraries else 0


def duration(seconds: float, hedge: str = "") -> str:
    """Write a time for people.

    >>> duration(7200), duration(1), duration(1e30)
    ('2 hours', '1 second', 'over 10^18 years')
    """
    return _in_units(seconds, _TIME_UNITS, 2, hedge)


def size(memory: float, hedge: str = "") -> str:
    """Write a number of bytes for people.

    >>> size(2.5e9)
    '2.5 GB'
    """
    return _in_units(memory, _SIZE_UNITS, 1, hedge)


def _in_units(amount: float, units: dict[int, str], fewest: int, hedge: str) -> str:
    """Use the largest unit of which the amount has at least `fewest`."""
    unit = max([unit for unit in units if amount >= fewest * unit], default=1)
    value, name = amount / unit, units[unit]
    if value >= 1e6:
        return f"over 10^18 {name}" if value > 1e18 else f"{hedge}10^{log10(value):.0f} {name}"
    figure = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return f"{hedge}{figure} {name.removesuffix('s') if figure == '1' else name}"
