"""Times one solver on one instance, in a process of its own so that its memory is its own."""

import hashlib
import json
import math
import os
import resource
import signal
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

_REPEATS = 15
_ENOUGH_SECONDS = 0.6


class Case(NamedTuple):
    """A job at one size. A window makes it banded."""

    job: str
    bits: int
    length: int
    window: int | None = None

    def __str__(self) -> str:
        return f"{'banded ' if self.window else ''}({self.bits}, {self.length})"


class Measurement(NamedTuple):
    """A solver that was cut off has no answer, and its time is a lower bound."""

    seconds: float
    peak: float
    answer: str | None


def measure(
    case: Case, solver: str, seed: int, limit: float, warm: bool = True, **environment: str
) -> Measurement:
    """Cut the solver off after `limit` seconds. Cold, it is run only once."""
    request = json.dumps([case, solver, seed, limit, warm])
    child = subprocess.run(
        [sys.executable, "-m", "benchmarks.measure", request],
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"} | environment,
    )
    if child.returncode == -signal.SIGALRM:
        return Measurement(limit, math.nan, None)
    child.check_returncode()
    # Ganak prints remarks of its own.
    (line,) = [line for line in child.stdout.splitlines() if line.startswith("[")]
    return Measurement(*json.loads(line))


def _measure_here(case: Case, solver: str, seed: int, limit: float, warm: bool) -> Measurement:
    from benchmarks.solvers import SOLVERS, examples_for, warm_up

    if solver != "two threads" and hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    examples = examples_for(case.job, solver, case.bits, case.length, case.window, seed)

    if warm:
        warm_up(case.job, solver)
    times: list[float] = []
    while not times or (warm and len(times) < _REPEATS and sum(times) < _ENOUGH_SECONDS):
        # The signal's default action ends the process, even inside a peer's native code.
        signal.setitimer(signal.ITIMER_REAL, limit)
        started = time.perf_counter()
        answer = SOLVERS[case.job][solver](case.bits, examples)
        times.append(time.perf_counter() - started)
        signal.setitimer(signal.ITIMER_REAL, 0)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Measurement(
        statistics.median(times),
        peak * (1 if sys.platform == "darwin" else 1024),
        hashlib.sha256(repr(answer).encode()).hexdigest(),
    )


if __name__ == "__main__":
    sys.set_int_max_str_digits(0)
    fields, *rest = json.loads(sys.argv[1])
    print("\n" + json.dumps(_measure_here(Case(*fields), *rest)), flush=True)
