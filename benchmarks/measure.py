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

_REPEATS = 9
_ENOUGH_SECONDS = 0.5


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

    cpu: float
    wall: float
    peak: float
    answer: str | None


def measure(
    case: Case, solver: str, seed: int, limit: float, warm: bool = True, **environment: str
) -> Measurement:
    """Cut the solver off after `limit` seconds of processor time. Cold, it is run only once."""
    request = json.dumps([case, solver, seed, limit, warm])
    child = subprocess.run(
        [sys.executable, "-m", "benchmarks.measure", request],
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"} | environment,
    )
    if child.returncode == -signal.SIGPROF:
        return Measurement(limit, limit, math.nan, None)
    child.check_returncode()
    # Ganak prints remarks of its own.
    (line,) = [line for line in child.stdout.splitlines() if line.startswith("[")]
    return Measurement(*json.loads(line))


def _measure_here(case: Case, solver: str, seed: int, limit: float, warm: bool) -> Measurement:
    from benchmarks.solvers import SOLVERS, examples_for, warm_up

    examples = examples_for(case.job, solver, case.bits, case.length, case.window, seed)
    if warm:
        warm_up(case.job, solver)
    cpu: list[float] = []
    wall: list[float] = []
    while len(cpu) < (_REPEATS if warm else 1) and sum(cpu) < _ENOUGH_SECONDS:
        # The signal's default action ends the process, even inside a peer's native code.
        signal.setitimer(signal.ITIMER_PROF, limit)
        started = time.process_time(), time.perf_counter()
        answer = SOLVERS[case.job][solver](case.bits, examples)
        cpu.append(time.process_time() - started[0])
        wall.append(time.perf_counter() - started[1])
        signal.setitimer(signal.ITIMER_PROF, 0)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Measurement(
        statistics.median(cpu),
        statistics.median(wall),
        peak * (1 if sys.platform == "darwin" else 1024),
        hashlib.sha256(repr(answer).encode()).hexdigest(),
    )


if __name__ == "__main__":
    sys.set_int_max_str_digits(0)
    fields, *rest = json.loads(sys.argv[1])
    print("\n" + json.dumps(_measure_here(Case(*fields), *rest)), flush=True)
