"""How a long job reports its progress."""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from bayesicl.arguments import quote, takes_one_number
from bayesicl.errors import InvalidInput

Progress: TypeAlias = Callable[[float], object]
"""A function that some work calls, now and then, with the fraction of itself that is done."""

SECONDS_BETWEEN_LINES = 5


def silent(fraction: float) -> None:
    """Show nothing."""


class Log:
    """Shows progress as a line on standard error every few seconds."""

    def __init__(self, description: str = "bayesicl") -> None:
        self.description = description
        self._last_line = time.monotonic()

    def __call__(self, fraction: float, stage: str = "") -> None:
        if sys.stderr and time.monotonic() - self._last_line >= SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            print(f"{stage or self.description}: {fraction:.0%} done", file=sys.stderr, flush=True)


def part(progress: Progress, before: float, share: float) -> Progress:
    """Return the progress of a part of the work that starts at `before` and makes up `share` of it.

    >>> part(print, 0.5, 0.5)(0.5)
    0.75
    """
    if progress is silent:
        return silent
    return lambda fraction: progress(min(before + share * fraction, 1))


def named_stage(progress: Progress | None, name: str) -> Progress:
    """Return the progress of a stage that goes from 0 to 1 by itself. A `Log` shows its name."""
    return partial(progress, stage=name) if isinstance(progress, Log) else progress or silent


def chosen_progress(given: Progress | bool | None, default: Progress) -> Progress:
    """Interpret the `progress` argument of a public function.

    False shows nothing. True and None mean the default or, if that is silent, a `Log`.
    """
    if given is None or given is True:
        return Log() if default is silent else default
    if given is False:
        return silent
    if not takes_one_number(given):
        raise InvalidInput(
            "progress: must be True, False or a function of one number, the fraction done, "
            f"not {quote(given)}"
        )
    return given
