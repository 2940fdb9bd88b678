"""The `progress` argument of the public functions."""

import sys
import time

from bayesicl.arguments import quote, takes_one_number
from bayesicl.errors import InvalidInput
from bayesicl.limits import Budget, Meter, meter_for, silent

_SECONDS_BETWEEN_LINES = 5


def meter_of(progress: object, budget: Budget) -> Meter:
    """The function given, or else that of the options, or else a line now and then."""
    if progress is False:
        return silent
    if progress is None or progress is True:
        return _lines() if budget.meter is silent else budget.meter
    if not takes_one_number(progress):
        raise InvalidInput(
            "progress: must be True, False or a function of one number, the fraction done, "
            f"not {quote(progress)}"
        )
    return meter_for(progress)  # type: ignore[arg-type]


def _lines() -> Meter:
    last = time.monotonic()

    def report(fraction: float) -> None:
        nonlocal last
        if sys.stderr and time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            print(f"bayesicl: {fraction:.0%} done", file=sys.stderr, flush=True)

    return report
