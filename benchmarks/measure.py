"""Times one solver on one size, in a process of its own so that its memory is its own."""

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
from collections.abc import Iterator
from typing import NamedTuple

_REPEATS = 15
_ENOUGH_SECONDS = 0.3


class Case(NamedTuple):
    """A job at one size. A window makes it banded."""

    job: str
    bits: int
    length: int
    window: int | None = None

    def __str__(self) -> str:
        return f"{'banded ' if self.window else ''}({self.bits}, {self.length})"


class Measurement(NamedTuple):
    """An exact answer is given by its digest, and a probability also by its `value`.

    A solver that was cut off has neither, and its time is a lower bound.
    """

    seconds: float
    peak: float = math.nan
    digest: str | None = None
    value: float | None = None

    @property
    def finished(self) -> bool:
        return not math.isnan(self.peak)


def measure(
    case: Case,
    solver: str,
    seeds: int,
    limit: float = 600,
    warm: bool = True,
    wall: bool = False,
    **environment: str,
) -> list[Measurement]:
    """One for each seed from 1 up, until a call is cut off after `limit` seconds of CPU time.

    Cold, the solver is called only once for each. Times are CPU times unless `wall` is set.
    """
    request = json.dumps([case, solver, seeds, limit, warm, wall])
    child = subprocess.run(
        [sys.executable, "-m", "benchmarks.measure", request],
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"} | environment,
    )
    # Ganak prints remarks of its own.
    lines = [line for line in child.stdout.splitlines() if line.startswith("[")]
    runs = [Measurement(*json.loads(line)) for line in lines]
    if child.returncode == -signal.SIGPROF:
        return [*runs, Measurement(limit)]
    child.check_returncode()
    return runs


def cpu_seconds() -> float:
    """The time of this process, with that of the processes which it has waited for."""
    # While a timer of CPU time is set, Linux's `process_time` moves only in ticks of a few ms.
    uses = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(use.ru_utime + use.ru_stime for use in uses)


def _measure_here(
    case: Case, solver: str, seeds: int, limit: float, warm: bool, wall: bool
) -> Iterator[Measurement]:
    from benchmarks.solvers import SOLVERS, examples_for, warm_up

    clock = time.perf_counter if wall else cpu_seconds
    if warm:
        warm_up(case.job, solver)
    for seed in range(1, seeds + 1):
        examples = examples_for(case.job, solver, case.bits, case.length, case.window, seed)
        times: list[float] = []
        while not times or (warm and len(times) < _REPEATS and sum(times) < _ENOUGH_SECONDS):
            # The signal's default action ends the process, even inside a peer's native code.
            signal.setitimer(signal.ITIMER_PROF, limit)
            started = clock()
            answer = SOLVERS[case.job][solver](case.bits, examples)
            times.append(clock() - started)
            signal.setitimer(signal.ITIMER_PROF, 0)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        yield Measurement(
            statistics.median(times),
            peak * (1 if sys.platform == "darwin" else 1024),
            None
            if isinstance(answer, float)
            else hashlib.sha256(repr(answer).encode()).hexdigest(),
            float(answer) if case.job == "posterior" else None,
        )


if __name__ == "__main__":
    sys.set_int_max_str_digits(0)
    fields, *rest = json.loads(sys.argv[1])
    for measurement in _measure_here(Case(*fields), *rest):
        print("\n" + json.dumps(measurement), flush=True)
