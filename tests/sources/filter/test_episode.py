"""The filter's promises at any weights and length, and NaN for impossible episodes."""

import math
from fractions import Fraction

import numpy as np
import pytest
from flint import arb, ctx

from bayesicl import (
    Family,
    FiniteClass,
    InvalidInput,
    Options,
    Refused,
    draw_episode,
    draw_episodes,
    predict,
    predictive,
    suite,
)
from bayesicl.sources.families import NAMES


def assert_faithful(source, X, y, positions):
    found = predictive(source, X, y)
    for t in positions:
        exact = predict(source, X[:t], y[:t], X[t])[0].p_hat
        assert abs(found[t] - exact) < 1e-13
        for mark in (0, 0.5, 1):
            assert np.sign(found[t] - mark) == (exact > mark) - (exact < mark)


@pytest.mark.parametrize("noise", [0, 0.1])
@pytest.mark.parametrize("name", NAMES)
def test_small_families_agree_with_the_engine(name, noise):
    for family in (Family(name, 7, noise), Family(name, 4, noise, reads=1)):
        for X, y, _ in zip(*draw_episodes(family, 14, 2), strict=True):
            assert_faithful(family, X, y, range(14))


def test_a_family_is_left_to_the_engine_where_the_filter_has_no_memory():
    family = Family("majorities", 4, 0.1)
    X, y, _ = draw_episode(family, 9)
    found = predictive(family, X, y, options=Options(memory=10**8))
    assert abs(found - predictive(family, X, y)).max() < 1e-14


def test_rounding_errors_do_not_add_up_over_a_very_long_episode():
    """Two tasks stay close throughout, and each example multiplies them by inexact factors."""
    law, length = [[10**6, 2 * 10**6], [10**6 + 1, 2 * 10**6 - 1]], 300_001
    source = FiniteClass([[0, 0], [1, 1]], 1, law=law, noise="3/10")
    found = predictive(source, np.zeros((length, 1)), np.arange(length) % 2)
    with ctx.workprec(200):
        odds = (arb(10**6 + 1) / 10**6) ** length
        assert abs(found[-1] - float(0.3 + 0.4 * odds / (1 + odds))) < 1e-14


def test_tiny_weights_are_no_cliff():
    source = FiniteClass(
        lambda cut, x: x[0] >= cut,
        np.arange(100)[:, None],
        tasks=range(100),
        law=lambda cut, x: math.exp(-((x[0] - cut + 0.5) ** 2) / 32),
        noise=0.1,
    )
    X, y, _ = draw_episodes(source, 70, 4)
    assert not np.isnan(predictive(source, X, y, options=Options(seconds=2))).any()
    assert_faithful(source, X[0], y[0], [0, 1, 5])


@pytest.mark.parametrize("noise", [0, 0.1, "1e-400"])
def test_tasks_in_many_blocks_and_of_any_scale_are_added_up(noise):
    random, count, length = np.random.default_rng(0), 3000, 6000
    prior = [10 ** int(power) for power in random.choice([0, 1, 400, 401, 900], count)]
    source = FiniteClass(random.integers(2, size=(count, 4)), 2, prior=prior, noise=noise)
    X, y, _ = draw_episode(source, length)
    assert_faithful(source, X, y, [0, 1, 2, 3, 130])


def test_a_near_tie_is_on_the_side_of_a_negligible_task():
    for last, side in ((0, -1), (1, 1)):
        source = FiniteClass([[0], [1], [last]], [[1]], prior=[10**500, 10**500, 1])
        assert np.sign(predictive(source, [[1]], [1])[0] - 0.5) == side


def test_a_tie_between_unlike_tasks_is_found():
    source = FiniteClass([[1, 0], [0, 1]], 1, prior=[1, 9], noise=0.1)
    assert predictive(source, [[0], [1]], [1, 1])[1] == 0.5


def test_exact_predictions_under_many_laws_run_or_name_predictive():
    random = np.random.default_rng(0)
    law = random.dirichlet(np.ones(32), 200)
    source = FiniteClass(random.integers(2, size=(200, 32)), 5, law=law, noise=0.1)
    X, y, _ = draw_episode(source, 30)
    assert_faithful(source, X, y, [29])
    with pytest.raises(Refused, match="use predictive"):
        predict(source, X, y, X, options=Options(seconds=0.1))


@pytest.mark.parametrize(
    "source",
    [
        Family("parities", 3),
        Family("parities", 40, reads=1),
        FiniteClass(np.eye(4), 2),
        suite("conjunction", 12),
        suite("disjunction", 12),
        suite("parity", 5),
        suite("sparse-parity", 6),
        suite("majority", 6),
        suite("cnf", 3),
    ],
    ids=repr,
)
def test_an_impossible_episode_gives_nan_from_there_on_when_asked(source):
    X, y, _ = draw_episodes(source, 70, 3)
    X[1, 40] = X[1, 3]
    expected = predictive(source, X[:, :40], y[:, :40])
    y[1, 40] = 1 - y[1, 3]
    found = predictive(source, X, y, impossible="nan")
    assert np.argwhere(np.isnan(found)).tolist() == [[1, t] for t in range(40, 70)]
    assert abs(found[:, :40] - expected).max() < 1e-13
    with pytest.raises(InvalidInput, match="episode 1, position 40"):
        predictive(source, X, y)


def test_nan_begins_at_the_first_impossible_input_or_label():
    source = FiniteClass([[0, 1, 1], [0, 0, 1]], [[0], [1], [2]], law=[1, 1, 0])
    X = np.array([[7, 1, 1], [1, 2, 1], [1, 0, 7], [1, 1, 1]])[..., None]
    found = predictive(source, X, np.ones((4, 3)), impossible="nan")
    assert np.isnan(found).sum(axis=1).tolist() == [3, 2, 2, 0]
    with pytest.raises(InvalidInput, match='impossible: must be "raise" or "nan"'):
        predictive(source, X, np.ones((4, 3)), impossible=Fraction(1))
