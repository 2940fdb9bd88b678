"""Prints the suite's tables in the docs. The status is 1 if a plain program disagrees."""

import sys
import time
from functools import partial
from statistics import NormalDist

import numpy as np

import bayesicl
from bayesicl.sources.suite import MAX_VARIABLES
from bayesicl.sources.suite.tasks import TASKS
from benchmarks.suite import plain

LENGTH = 70
_FULL_SIZE = [
    (bayesicl.suite("conjunction", 28), plain.conjunction),
    (bayesicl.suite("disjunction", 28), plain.disjunction),
    (bayesicl.suite("majority", 28), plain.majority),
    (bayesicl.suite("sparse-disjunction", 28), partial(plain.sparse_disjunction, k=4)),
    (bayesicl.suite("sparse-parity", 20, k=3), partial(plain.sparse_parity, k=3)),
    (bayesicl.suite("parity", 28), plain.parity),
]
_POSITIONS = (5, 10, 20, 40)


def _line(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def _table(title, *headers):
    print(f"\n### {title}\n")
    _line(*headers)
    _line(*["---"] * len(headers))


def _named(source):
    return f"`{source.name}`", f"{source.width}{f', k = {source.k}' if source.k else ''}"


def _time(seconds):
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def _ours(source, X, y):
    return bayesicl.predictive(source, X, y, progress=False)


def _timed(solve, episodes):
    """The CPU seconds for each episode, with one call for each, and the answers."""
    started = time.process_time()
    answers = [solve(X, y) for X, y in zip(episodes.X, episodes.y, strict=True)]
    return (time.process_time() - started) / len(answers), np.array(answers)


def speed():
    """The mean time for the same episodes, at the best of three rounds."""
    _table("Speed", "Task", "n", "Episodes", "`predictive`", "Plain program", "Ratio")
    for source, peer in _FULL_SIZE:
        episodes = bayesicl.draw_episodes(source, LENGTH, 3 if peer is plain.majority else 300)
        ours, theirs = [], []
        for _ in range(3):
            seconds, found = _timed(partial(_ours, source), episodes)
            ours.append(seconds)
            seconds, expected = _timed(peer, episodes)
            theirs.append(seconds)
            if not np.allclose(found, expected, rtol=0, atol=1e-11):
                sys.exit(f"{source}: the plain program gives other answers")
        times = _time(min(ours)), _time(min(theirs))
        _line(*_named(source), len(found), *times, f"{min(theirs) / min(ours):.1f}×")


def accuracy():
    """Each episode is scored by Bayes's chance of being right, which varies less than a hit."""
    after = [f"After {position}" for position in _POSITIONS]
    _table("Accuracy", "Task", "n", *after, f"After {LENGTH - 1}", f"All {LENGTH}")
    for source, _ in _FULL_SIZE:
        episodes = bayesicl.draw_episodes(source, LENGTH, 2000)
        p = _ours(source, episodes.X, episodes.y)
        right = np.maximum(p, 1 - p)
        scores = np.column_stack([right[:, [*_POSITIONS, -1]], right.mean(axis=1)])
        margins = NormalDist().inv_cdf(0.975) * scores.std(axis=0, ddof=1) / len(scores) ** 0.5
        cells = zip(scores.mean(axis=0), np.ceil(1000 * margins) / 1000, strict=True)
        _line(*_named(source), *(f"{mean:.3f} ± {margin:.3f}" for mean, margin in cells))


def _largest(name, noise, budget):
    """The largest n up to which one episode keeps the limits."""
    for n in range(TASKS[name].k or 1, MAX_VARIABLES + 1):
        if not budget.allows(*bayesicl.suite(name, n, noise).cost(LENGTH, budget)):
            return n - 1
    return MAX_VARIABLES
