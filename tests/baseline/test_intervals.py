"""The intervals keep their confidence exactly, and adapt to the variance."""

import math

import numpy as np
import pytest

from bayesicl.baseline.intervals import Tally


def estimate(scores, low=0, high=1, **more):
    tally = Tally()
    tally.add(np.asarray(scores, float))
    return tally.estimate(0.95, low, high, **more)


@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize("episodes", [1, 2, 5, 30, 200])
def test_every_coin_is_covered(episodes, binary):
    counts = np.arange(episodes + 1)
    found = estimate(counts[:-1, None] < counts, binary=binary)
    for p in [0, 1e-9, 1e-3, *np.linspace(0.01, 0.99, 50), 1]:
        covering = counts[(found.lower <= p) & (p <= found.upper)].tolist()
        chances = (math.comb(episodes, k) * p**k * (1 - p) ** (episodes - k) for k in covering)
        assert sum(chances) > 0.95


@pytest.mark.parametrize("values", [(-1, 0, 1), (-1, 0.02, 0.03), (-0.1, 0, 1)])
@pytest.mark.parametrize("episodes", [1, 4, 25, 100])
def test_every_law_on_three_values_is_covered(episodes, values):
    n = episodes
    counts = np.array([(a, b, n - a - b) for a in range(n + 1) for b in range(n + 1 - a)])
    found = estimate(np.transpose([np.repeat(values, row) for row in counts]), -1, 1)
    ways = np.array([float(math.comb(n, a) * math.comb(n - a, b)) for a, b, _ in counts.tolist()])
    for law in [(0.01, 0.99, 0), (0.03, 0.5, 0.47), (0.1, 0.8, 0.1), (0.5, 0.05, 0.45)]:
        truth = np.dot(law, values)
        covered = (found.lower <= truth) & (truth <= found.upper)
        assert (ways * np.power(law, counts).prod(axis=1))[covered].sum() > 0.95


def test_the_width_follows_the_variance_in_any_order_of_episodes():
    deviations = np.array([0.054, 0.1, 0.2, 0.5])
    scores = 0.02 + deviations * np.random.default_rng(0).uniform(-1, 1, (1000, 4)) * 3**0.5
    found = estimate(scores, -1, 1)
    assert all(found.upper - found.lower < 2 * (2 * 1.96 * deviations / 1000**0.5))
    assert np.allclose(found, estimate(np.sort(scores, axis=0), -1, 1), atol=1e-5)


def test_an_unbounded_score_gets_no_finite_upper_end():
    found = estimate([[0, 1, np.inf]] + [[0, 1, 1]] * 99, 0, np.inf)
    assert np.isposinf(found.upper).all()
    assert found.lower[0] == 0 and 0.9 < found.lower[1] < 1 and found.lower[2] == np.inf
