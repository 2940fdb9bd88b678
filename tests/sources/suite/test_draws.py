"""Drawn episodes: their law, and how Bayes fares on them."""

from collections import Counter
from math import log2

import numpy as np
import pytest

import bayesicl
from bayesicl import SourceMismatch, draw_episodes, predictive, score, suite
from tests.sources.suite import definitions
from tests.sources.suite.definitions import SMALL


def task_of(name, w):
    """A row of `w`, as the definitions write it. That is the form that docs/suite.md gives."""
    if name == "threshold":
        return (*w[:-1], 0.5 - w[-1])
    return tuple(map(tuple, w)) if name in ("dnf", "cnf") else tuple(w)


def assert_fits(counts, expected):
    """Pearson's statistic is within five standard deviations. Rare outcomes count as one."""
    assert counts.keys() <= {outcome for outcome, mean in expected.items() if mean}
    cells = [(counts[outcome], float(mean)) for outcome, mean in expected.items()]
    rare = [cell for cell in cells if 0 < cell[1] < 5]
    cells = [cell for cell in cells if cell[1] >= 5] + [np.sum(rare, axis=0)] * bool(rare)
    statistic = sum((count - mean) ** 2 / mean for count, mean in cells)
    assert statistic < len(cells) + 5 * (2 * len(cells)) ** 0.5


@pytest.mark.parametrize("name", SMALL)
def test_tasks_follow_the_prior_whose_entropy_the_bounds_use(name):
    source = suite(name, 5 if "sparse" in name else 2)
    prior = dict(definitions.prior(name, source.width, source.k))
    counts = Counter(task_of(name, w) for w in draw_episodes(source, 0, 2000).w.tolist())
    assert_fits(counts, {w: 2000 * chance for w, chance in prior.items()})
    assert source.entropy() == pytest.approx(-sum(p * log2(p) for p in prior.values()))


@pytest.mark.parametrize("name", SMALL)
def test_inputs_are_planted_and_then_labels_are_flipped(name):
    source = suite(name, 3, "1/5", k=2 if "sparse" in name else None)
    episodes, counts, expected = draw_episodes(source, 4000, 8), Counter(), {}
    for number, (X, y, w) in enumerate(zip(*(part.tolist() for part in episodes), strict=True)):
        counts.update((number, tuple(x), label) for x, label in zip(X, y, strict=True))
        for x in definitions.inputs(3):
            clean = int(definitions.label(name, task_of(name, w), x))
            chance = definitions.chance_of_input(name, task_of(name, w), x)
            expected |= {(number, x, clean): 3200 * chance, (number, x, 1 - clean): 800 * chance}
    assert_fits(counts, expected)


@pytest.mark.parametrize("name", SMALL)
def test_a_longer_episode_extends_a_shorter_one(name):
    short, long = (draw_episodes(suite(name, 70, "1/3"), length, 2, 5) for length in (3, 9))
    assert all(map(np.array_equal, short, (long.X[:, :3], long.y[:, :3], long.w)))


@pytest.mark.slow
@pytest.mark.parametrize("noise", [0, "1/10"])
@pytest.mark.parametrize("name", SMALL)
def test_probabilities_are_calibrated(name, noise):
    """Within a band of probabilities, the sum of y − p over an episode is a martingale."""
    source = suite(name, SMALL[name], noise)
    X, y, _ = draw_episodes(source, 6, 100 if name.endswith("nf") else 300)
    p = predictive(source, X, y)
    for band in range(5):
        within = np.minimum(p // 0.2, 4) == band
        assert abs((y - p)[within].sum()) <= 4 * (p * (1 - p))[within].sum() ** 0.5


def eliminate(X, y):
    """Answer by the conjunction of all the literals that no positive example has made false."""
    false = np.concatenate([X == 0, X == 1], axis=2)
    dropped = (false & (y == 1)[..., None]).cumsum(axis=1) > (false & (y == 1)[..., None])
    return (dropped | ~false).all(axis=2)


@pytest.mark.parametrize("name", ["conjunction", "disjunction"])
def test_textbook_elimination_does_not_beat_bayes(name):
    source = suite(name, 28)
    X, y, _ = draw_episodes(source, 30, 300)
    answers = eliminate(X, y) if name == "conjunction" else ~eliminate(1 - X, 1 - y)
    found = score(source, X, y, answers)
    assert found.accuracy.mean[-1] > 0.8 and found.mismatch is None
    assert found.overall["gap"].mean > 0.03 and (found.gap.upper > 0).all()


def test_the_true_bayes_exposes_a_source_that_leaves_out_the_planting():
    source = suite("sparse-disjunction", 6, k=3)
    X, y, _ = draw_episodes(source, 5, 1000)
    tasks = [w for w, _ in definitions.prior(source.name, 6, 3)]
    unplanted = bayesicl.FiniteClass(lambda w, x: np.dot(w, x) > 0, 6, tasks=tasks)
    with pytest.warns(SourceMismatch, match="source does not match the data"):
        score(unplanted, X, y, predictive(source, X, y))
