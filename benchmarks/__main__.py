"""Prints the tables of docs/benchmarks.md. The status is 1 if any two answers differ."""

import argparse
import sys
import tempfile
from collections.abc import Iterable, Sequence
from statistics import geometric_mean
from typing import NamedTuple

from benchmarks.measure import Case, Measurement, measure

_OUR_LIMIT = 600
_LEAST_LIMIT = 0.2


class Row(NamedTuple):
    """The target is for the ratio of the fastest peer's time to the engine's."""

    title: str
    cases: Sequence[Case]
    peers: Sequence[str]
    target: float | None


def _cases(job: str, *sizes: tuple[int, ...]) -> list[Case]:
    return [Case(job, *size) for size in sizes]


_PROFILES = _cases("profile", (24, 48), (24, 96), (28, 56))
_NOISELESS = ((24, 48), (40, 80), (60, 60), (60, 120), (100, 100), (100, 200), (100, 400))
ROWS = [
    Row("posterior", _cases("posterior", (32, 64), (40, 80), (28, 112), (60, 60)), ["Ganak"], 50),
    Row("banded posterior", _cases("posterior", (200, 400, 8), (1000, 2000, 8)), ["Ganak"], 150),
    Row("profile", _PROFILES, ["NumPy", "Ganak", "OxiDD"], 150),
    Row("profile, tuned peer", _PROFILES, ["growing NumPy"], None),
    Row("noisy episode", _cases("episode", (24, 48), (32, 64)), ["Ganak"], 50),
    Row("noiseless count", _cases("noiseless count", *_NOISELESS), ["Ganak", "OxiDD"], 1 / 1.5),
    Row(
        "noiseless episode",
        _cases("noiseless episode", (24, 48), (40, 80), (60, 120), (100, 200)),
        ["Ganak", "OxiDD"],
        1 / 1.5,
    ),
]


def _line(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def _table(title: str, *headers: str) -> None:
    print(f"\n### {title}\n")
    _line(*headers)
    _line(*["---"] * len(headers))


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _at_least(runs: Iterable[Measurement]) -> str:
    return "> " if any(run.answer is None for run in runs) else ""


def _time(runs: Sequence[Measurement]) -> str:
    seconds = geometric_mean(run.seconds for run in runs)
    amount = f"{_figure(seconds)} s" if seconds >= 1 else f"{_figure(1000 * seconds)} ms"
    return _at_least(runs) + amount


def _peak(runs: Sequence[Measurement]) -> str:
    peaks = [run.peak for run in runs if run.answer is not None]
    return f"{max(peaks) / 1e6:,.0f} MB" if peaks else "–"


def _ratio(slow: Sequence[Measurement], fast: Sequence[Measurement]) -> float:
    pairs = zip(slow, fast, strict=True)
    return geometric_mean(a.seconds / b.seconds for a, b in pairs)


def _agree(case: Case, ours: Measurement, other: Measurement, solver: str) -> None:
    if ours.answer is None or other.answer not in (None, ours.answer):
        sys.exit(f"{case.job} {case}: the engine and {solver} give different answers")


def _race(case: Case, peers: Sequence[str], seed: int, limit: float) -> dict[str, Measurement]:
    """A later peer is cut off at twice the time of the best so far, when it has clearly lost."""
    runs = {"engine": measure(case, "engine", seed, _OUR_LIMIT)}
    for peer in peers:
        runs[peer] = measure(case, peer, seed, limit)
        _agree(case, runs["engine"], runs[peer], peer)
        limit = min(limit, max(_LEAST_LIMIT, 2 * runs[peer].seconds))
    return runs


def peers_tables(seeds: range, limit: float) -> None:
    """Each size against its peers, and then each row against its target."""
    _table("By size", "Job", "(N, m)", "Engine", "Peak", "Peers", "Best peer's peak", "Ratio")
    summary = []
    for row in ROWS:
        all_ours, all_best = [], []
        for case in row.cases:
            races = [_race(case, row.peers, seed, limit) for seed in seeds]
            ours = [race["engine"] for race in races]
            best = [
                min((race[peer] for peer in row.peers), key=lambda r: r.seconds) for race in races
            ]
            others = ", ".join(f"{peer} {_time([r[peer] for r in races])}" for peer in row.peers)
            ratio = f"{_at_least(best)}{_figure(_ratio(best, ours))}×"
            _line(row.title, case, _time(ours), _peak(ours), others, _peak(best), ratio)
            all_ours += ours
            all_best += best
        summary.append((row, _at_least(all_best), _ratio(all_best, all_ours)))
    _table("By job", "Job", "Ratio", "Target", "Met")
    for row, hedge, ratio in summary:
        verdict = (
            (f"{row.target:.3g}×", "yes" if ratio >= row.target else "no") if row.target else ()
        )
        _line(row.title, f"{hedge}{_figure(ratio)}×", *(verdict or ("–", "–")))


def threads_table(seeds: range, limit: float) -> None:
    """Large profiles on one thread and on two."""
    _table("Threads", "Profile", "One thread", "Two threads", "Peak", "Ratio (target 1.7×)")
    for case in _cases("profile", (36, 144), (40, 160)):
        one, two = [], []
        for seed in seeds:
            one.append(measure(case, "engine", seed, _OUR_LIMIT))
            two.append(measure(case, "two threads", seed, _OUR_LIMIT))
            _agree(case, one[-1], two[-1], "two threads")
        ratio = _ratio(one, two)
        _line(case, _time(one), _time(two), _peak(two), f"{ratio:.2f}×")


def growth_table(seeds: range, limit: float) -> None:
    """How the banded posterior grows."""
    _table("Growth", "Posterior", "Engine", "Peak")
    for bits in (200, 500, 1000, 2000):
        case = Case("posterior", bits, 2 * bits, 8)
        runs = [measure(case, "engine", seed, _OUR_LIMIT) for seed in seeds]
        _line(case, _time(runs), _peak(runs))


def cold_table(seeds: range, limit: float) -> None:
    """The first call in a process: with no kernel, with kernels to compile, and from the cache."""
    _table("Cold start", "First call", "Kernel cache", "Engine", "Peak")
    cases = [("posterior", 8, 16), ("posterior", 200, 400, 8), ("posterior", 40, 80)]
    with tempfile.TemporaryDirectory() as cache:
        for case in [*(Case(*fields) for fields in cases), Case("profile", 28, 112)]:
            for state in ("empty", "filled"):
                run = measure(case, "engine", seeds[0], _OUR_LIMIT, False, NUMBA_CACHE_DIR=cache)
                _line(f"{case.job} {case}", state, _time([run]), _peak([run]))


def main() -> None:
    """Run the parts that the command line names, or all of them."""
    parts = {
        "peers": peers_tables,
        "threads": threads_table,
        "growth": growth_table,
        "cold": cold_table,
    }
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", choices=parts, action="append", help="run just this part")
    parser.add_argument("--seeds", type=int, default=3, help="instances of each size (3)")
    parser.add_argument("--limit", type=float, default=30, help="seconds that a peer gets (30)")
    arguments = parser.parse_args()
    # This fills the kernels' cache, so that no measured process holds the compiler's memory.
    measure(_PROFILES[0], "engine", 0, _OUR_LIMIT)
    for name in arguments.only or parts:
        parts[name](range(1, arguments.seeds + 1), arguments.limit)
    print("\nEvery peer that finished gave the engine's answer.")


if __name__ == "__main__":
    main()
