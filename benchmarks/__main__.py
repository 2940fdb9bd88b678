"""Prints the tables of docs/benchmarks.md. The status is 1 if any two answers differ."""

import argparse
import sys
import tempfile
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.util import find_spec
from math import isclose
from statistics import geometric_mean

from benchmarks.markdown import duration, figure, row, table
from benchmarks.measure import Case, Measurement, measure

_LEAST_LIMIT = 0.2
_PACKAGES = {"pyAgrum": "pyagrum", "Ganak": "pyganak"}


def _cases(job: str, *sizes: tuple[int, ...]) -> list[Case]:
    return [Case(job, *size) for size in sizes]


_POSTERIORS = _cases(
    "posterior", (32, 64), (40, 80), (28, 112), (60, 60), (200, 400, 8), (1000, 2000, 8)
)
_NOISELESS = ((24, 48), (40, 80), (60, 60), (60, 120), (100, 100), (100, 200), (100, 400))
_AGAINST_COUNTERS = [
    (_POSTERIORS, ["Ganak"]),
    (_cases("episode", (24, 48), (32, 64)), ["Ganak"]),
    (_cases("profile", (24, 48), (24, 96), (28, 56)), ["growing NumPy", "NumPy", "Ganak", "OxiDD"]),
    (_cases("noiseless count", *_NOISELESS), ["OxiDD", "Ganak"]),
    (_cases("noiseless episode", (24, 48), (40, 80), (60, 120), (100, 200)), ["OxiDD", "Ganak"]),
]


def _at_least(runs: Iterable[Measurement]) -> str:
    return "" if all(run.finished for run in runs) else "> "


def _time(runs: Sequence[Measurement]) -> str:
    return _at_least(runs) + duration(geometric_mean(run.seconds for run in runs))


def _peak(runs: Sequence[Measurement]) -> str:
    peaks = [run.peak for run in runs if run.finished]
    return f"{max(peaks) / 1e6:,.0f} MB" if peaks else "–"


def _ratios(slow: Sequence[Measurement], fast: Sequence[Measurement]) -> list[float]:
    return [a.seconds / b.seconds for a, b in zip(slow, fast, strict=False)]


def _ratio(slow: Sequence[Measurement], fast: Sequence[Measurement]) -> str:
    return f"{_at_least(slow)}{figure(geometric_mean(_ratios(slow, fast)))}×"


@cache
def _installed(peer: str) -> bool:
    if peer in _PACKAGES and not find_spec(_PACKAGES[peer]):
        print(f"{_PACKAGES[peer]} is not installed, so {peer} is left out.", file=sys.stderr)
        return False
    return True


@cache
def _engine(case: Case, seeds: int) -> list[Measurement]:
    return measure(case, "engine", seeds)


def _checked(
    case: Case, solver: str, ours: Sequence[Measurement], theirs: list[Measurement]
) -> list[Measurement]:
    for own, other in zip(ours, theirs, strict=False):
        exact = other.digest in (None, own.digest)
        close = other.value is None or isclose(other.value, own.value or 0, abs_tol=1e-9)
        if not (own.finished and exact and close):
            sys.exit(f"{case.job} {case}: the engine and {solver} give different answers")
    return theirs


def pyagrum_table(seeds: int, limit: float) -> None:
    """Exact posteriors against pyAgrum's floats, from its quicker model for each instance."""
    if not _installed("pyAgrum"):
        return
    headers = "Engine", "Peak", "pyAgrum, field", "pyAgrum, network", "Peak", "Ratio", "Least"
    table("Against pyAgrum", "(N, m)", *headers)
    means = []
    for case in _POSTERIORS:
        ours = _engine(case, seeds)
        field, network = (
            _checked(case, f"pyAgrum's {model}", ours, measure(case, model, seeds, limit))
            for model in ("field", "network")
        )
        best = [
            min(pair, key=lambda run: run.seconds) for pair in zip(field, network, strict=False)
        ]
        ratios = _ratios(best, ours)
        means.append(geometric_mean(ratios))
        cells = _time(ours), _peak(ours), _time(field), _time(network), _peak(best)
        row(case, *cells, _ratio(best, ours), f"{min(ratios):.1f}×")
    row("Geometric mean", *[""] * 5, f"{figure(geometric_mean(means))}×", "")


def counters_table(seeds: int, limit: float) -> None:
    """Every job against the exact counters that can do it."""
    table("Against exact counters", "Job", "(N, m)", "Engine", "Peak", "Peers", "Ratio")
    for cases, peers in _AGAINST_COUNTERS:
        for case in cases:
            ours, theirs, allowed = _engine(case, seeds), {}, limit
            for peer in filter(_installed, peers):
                runs = theirs[peer] = _checked(
                    case, peer, ours, measure(case, peer, seeds, allowed)
                )
                # A later peer is cut off when it has clearly lost.
                allowed = min(allowed, max(_LEAST_LIMIT, 2 * max(run.seconds for run in runs)))
            best = min(theirs.values(), key=lambda r: geometric_mean(_ratios(r, ours)), default=[])
            times = ", ".join(f"{peer} {_time(runs)}" for peer, runs in theirs.items())
            row(case.job, case, _time(ours), _peak(ours), times, best and _ratio(best, ours) or "–")


def threads_table(seeds: int, limit: float) -> None:
    """Large profiles on one thread and on two, for one seed and by the wall clock."""
    table("Threads", "Profile", "One thread", "Two threads", "Peak", "Ratio")
    for case in _cases("profile", (36, 144), (38, 152)):
        one = measure(case, "engine", 1, wall=True)
        two = _checked(case, "two threads", one, measure(case, "two threads", 1, wall=True))
        row(case, _time(one), _time(two), _peak(two), _ratio(one, two))


def growth_table(seeds: int, limit: float) -> None:
    """How the banded posterior grows."""
    table("Growth", "Posterior", "Engine", "Peak")
    for bits in (500, 2000):
        runs = _engine(case := Case("posterior", bits, 2 * bits, 8), seeds)
        row(case, _time(runs), _peak(runs))


def cold_table(seeds: int, limit: float) -> None:
    """The first call in a process: with no kernel, with kernels to compile, and from the cache."""
    table("First call", "Job", "Empty cache", "Peak", "Filled cache", "Peak")
    cases = [*_cases("posterior", (8, 16), (200, 400, 8), (40, 80)), Case("profile", 28, 112)]
    for case in cases:
        with tempfile.TemporaryDirectory() as folder:
            first, second = (
                measure(case, "engine", 1, warm=False, NUMBA_CACHE_DIR=folder) for _ in range(2)
            )
        row(f"{case.job} {case}", _time(first), _peak(first), _time(second), _peak(second))


def main() -> None:
    """Run the parts that the command line names, or all of them."""
    parts = {
        "pyagrum": pyagrum_table,
        "counters": counters_table,
        "threads": threads_table,
        "growth": growth_table,
        "cold": cold_table,
    }
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", choices=parts, action="append", help="run just this part")
    parser.add_argument("--seeds", type=int, default=3, help="instances of each size (3)")
    parser.add_argument("--limit", type=float, default=8, help="seconds that a peer gets (8)")
    arguments = parser.parse_args()
    if arguments.seeds < 1 or not 0 < arguments.limit < 1e6:
        parser.error("--seeds and --limit must be positive, and the limit under a million")
    # This fills the kernels' cache, so that no measured process holds the compiler's memory.
    measure(Case("profile", 8, 8), "engine", 1)
    for name in arguments.only or parts:
        parts[name](arguments.seeds, arguments.limit)
    print("\nEvery peer that finished gave the engine's answer.")


if __name__ == "__main__":
    main()
