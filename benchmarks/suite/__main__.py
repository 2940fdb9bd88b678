"""Prints the tables of docs/suite.md and docs/sources.md.

The status is 1 if a plain program gives other answers.
"""

import argparse
import sys
import time
from functools import partial
from statistics import geometric_mean

import numpy as np

import bayesicl
from bayesicl.limits import Budget, duration
from bayesicl.sources.suite import MAX_VARIABLES
from bayesicl.sources.suite.tasks import TASKS
from benchmarks.markdown import row, table
from benchmarks.suite import listed, plain

LENGTH = 70
_PUBLISHED_N = 28
_FULL_SIZE = [
    bayesicl.suite("conjunction", _PUBLISHED_N),
    bayesicl.suite("disjunction", _PUBLISHED_N),
    bayesicl.suite("majority", _PUBLISHED_N),
    bayesicl.suite("sparse-disjunction", _PUBLISHED_N),
    bayesicl.suite("sparse-parity", 20, k=3),
    bayesicl.suite("parity", _PUBLISHED_N),
]
_LONGEST_TIMED = 20
_COMPARED = ("Plain program", "One call each", "Ratio", "One batch", "Ratio")

_ours = partial(bayesicl.predictive, progress=False)


def _named(source):
    return f"`{source.name}`", f"{source.width}{f', k = {source.k}' if source.k else ''}"


def _time(seconds):
    return f"{seconds:.2g} s" if seconds >= 0.1 else f"{1000 * seconds:.2g} ms"


def _timed(solve, source, calls):
    """The CPU seconds of all the calls, and their answers."""
    started = time.process_time()
    answers = [solve(source, X, y) for X, y in calls]
    return time.process_time() - started, np.vstack(answers)


def _load_kernels():
    for noise in (0, "1/10"):
        source = bayesicl.suite("majority", 20, noise)
        _ours(source, *bayesicl.draw_episodes(source, LENGTH, 1)[:2])


def _compare(program, source, count, rounds):
    """Return the cells of a row and its two ratios, from the best of some rounds."""
    X, y, _ = bayesicl.draw_episodes(source, LENGTH, count)
    each = list(zip(X, y, strict=True))
    ways = [(program, each), (_ours, each), (_ours, [(X, y)])]
    runs = [[_timed(solve, source, calls) for solve, calls in ways] for _ in range(rounds)]
    if not all(abs(answers - runs[0][0][1]).max() < 1e-12 for _, answers in runs[0]):
        sys.exit(f"{source}: the plain program gives other answers")
    theirs, *ours = np.min([[seconds for seconds, _ in run] for run in runs], axis=0) / count
    cells = [cell for own in ours for cell in (_time(own), f"{theirs / own:.1f}×")]
    return [_time(theirs), *cells], theirs / np.array(ours)


def speed():
    """Time the suite without noise, at full size."""
    _load_kernels()
    table("Speed", "Task", "n", *_COMPARED)
    for source in _FULL_SIZE:
        count, rounds = (4, 1) if source.name == "majority" else (300, 5)
        row(*_named(source), *_compare(plain.predictive, source, count, rounds)[0])


def lists():
    """Time the classes that can be listed, with noise."""
    for title, cases in (
        ("Listed classes", listed.usual_cases),
        ("Other sizes", listed.other_cases),
    ):
        table(title, "Source", *_COMPARED)
        ratios = []
        for name, source, program in cases():
            count = int(np.clip(0.02 / source.cost(LENGTH, Budget.of(None)).seconds, 2, 50))
            cells, both = _compare(lambda _, X, y, run=program: run(X, y), source, count, 5)
            row(name, *cells)
            ratios.append(both)
        each, batch = (f"{geometric_mean(column):.1f}×" for column in np.transpose(ratios))
        row("Geometric mean", "", "", each, "", batch)


def _largest(name, noise, seconds=None, most=MAX_VARIABLES):
    """The largest n up to which one episode keeps the limits."""
    budget = Budget.of(bayesicl.Options(seconds=seconds))
    for n in range(TASKS[name].k or 1, most + 1):
        if not budget.allows(*bayesicl.suite(name, n, noise).cost(LENGTH, budget)):
            return n - 1
    return most


def reach():
    """The published n is timed if that is quick enough. A dual task takes what its twin does."""
    _load_kernels()
    table("Reach", "Task", "Noise", "Timed n", "Time", "Estimate", "Largest n", "Estimate")
    for name in [name for name in TASKS if name not in ("disjunction", "cnf")]:
        for noise in (0, 0.1):
            if (n := _largest(name, noise, _LONGEST_TIMED, _PUBLISHED_N)) < _PUBLISHED_N:
                n = _largest(name, noise, _LONGEST_TIMED / 4)
            source, last = (bayesicl.suite(name, n, noise) for n in (n, _largest(name, noise)))
            near, far = (task.cost(LENGTH, Budget.of(None)).seconds for task in (source, last))
            count = 3 if near > 0.01 else 100
            seconds, _ = _timed(_ours, source, [bayesicl.draw_episodes(source, LENGTH, count)[:2]])
            far = duration(far) if far >= 100 else _time(far)
            row(f"`{name}`", noise, n, _time(seconds / count), _time(near), last.width, far)


def main():
    """Print the tables that the command line asks for."""
    tables = {function.__name__: function for function in (speed, lists, reach)}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.suite", description=__doc__)
    parser.add_argument("table", nargs="?", choices=tables, help="by default, speed and lists")
    chosen = parser.parse_args().table
    for name in [chosen] if chosen else ["speed", "lists"]:
        tables[name]()


if __name__ == "__main__":
    main()
