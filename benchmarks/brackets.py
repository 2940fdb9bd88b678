"""Prints the width of `bracket` on the published tasks, and Bayes's accuracy on all ten."""

import argparse
import math
import time
from functools import cache
from statistics import NormalDist

import numpy as np

import bayesicl
from bayesicl.sources.suite.tasks import TASKS
from benchmarks.markdown import duration, row, table

N, LENGTH, NOISE = 28, 70, 0.1
POSITIONS = (5, 20, LENGTH - 1)
BRACKETED = {
    **{
        (name, noise): 1
        for name in ("halfspace", "threshold", "dnf", "cnf")
        for noise in (0, NOISE)
    },
    **{(name, NOISE): 4 for name in ("conjunction", "disjunction", "majority")},
}
"""The tasks that are sampled, each with its multiple of the number of episodes."""
EXACT_EPISODES = {("majority", 0): 1000, ("parity", NOISE): 30}
"""Where 4,000 episodes would take minutes."""


@cache
def sampled(name, noise, episodes):
    """Each episode's two bounds on the accuracy at each position, and its CPU time."""
    source = bayesicl.suite(name, N, noise)
    X, y, w = bayesicl.draw_episodes(source, LENGTH, episodes * BRACKETED[name, noise], seed=2)
    bayesicl.bracket(source, X[0], y[0], w[0], effort=1e-9)  # Loads the kernel.
    started = time.process_time()
    found = bayesicl.bracket(source, X, y, w, progress=False)
    seconds, q = (time.process_time() - started) / len(y), found.informed
    return np.where(found.blind >= 0.5, q, 1 - q), np.maximum(q, 1 - q), found, seconds


def margin(scores):
    """Half of a 95% normal interval for the mean."""
    return NormalDist().inv_cdf(0.975) * scores.std(ddof=1) / len(scores) ** 0.5


def widths(episodes):
    table("Width", "Task", "Noise", "Episodes", "Accuracy", "Log loss", "CPU time an episode")
    for name, noise in BRACKETED:
        least, most, found, seconds = sampled(name, noise, episodes)
        width, loss = (most - least).mean(axis=1), found.overall["log_loss"]
        cells = f"{width.mean():.4f} ± {margin(width):.4f}", f"{loss.at_most - loss.at_least:.3f}"
        row(f"`{name}`", noise, len(width), *cells, duration(float(f"{seconds:.2g}")))


def accuracy(episodes):
    """Each episode is scored by the chance of being right, which varies less than a hit."""
    after = [f"After {t}" for t in POSITIONS]
    table("Accuracy", "Task", "Noise", "Method", *after, f"All {LENGTH}")
    for name in TASKS:
        for noise in (0, NOISE):
            if (name, noise) in BRACKETED:
                method, ends = "bracketed", sampled(name, noise, episodes)[:2]
            else:
                source, count = bayesicl.suite(name, N, noise), EXACT_EPISODES.get((name, noise))
                X, y, _ = bayesicl.draw_episodes(source, LENGTH, count or 4000, seed=2)
                p = bayesicl.predictive(source, X, y, progress=False)
                method, ends = "exact", [np.maximum(p, 1 - p)]
            columns = [[*end[:, POSITIONS].T, end.mean(axis=1)] for end in ends]
            row(f"`{name}`", noise, method, *map(cell, zip(*columns, strict=True)))


def cell(ends):
    # Even a margin of 0 is rounded up, since a rare hard episode may not have been drawn.
    error = math.floor(1000 * max(map(margin, ends)) + 1) / 1000
    return "–".join(f"{end.mean():.3f}" for end in ends) + f" ± {error:.3f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.brackets", description=__doc__)
    parser.add_argument("--episodes", type=int, default=100, help="for each of the slower tasks")
    chosen = parser.parse_args().episodes
    widths(chosen)
    accuracy(chosen)
