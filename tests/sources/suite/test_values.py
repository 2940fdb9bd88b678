"""Bayes's probabilities for the published tasks, against their definitions."""

from fractions import Fraction

import numpy as np
import pytest

from bayesicl import Impossible, draw_episodes, predict, predictive, spec, suite
from benchmarks.suite import plain
from tests.sources.suite import definitions
from tests.sources.suite.definitions import SMALL

HALF = Fraction(1, 2)
TINY = Fraction(1, 10**30)


def assert_faithful(found, exact):
    """Within 1e-12, and on the same side of 0, 1/2 and 1."""
    assert found.tolist() == pytest.approx([*map(float, exact)], abs=1e-12, rel=0)
    for mark in (0, HALF, 1):
        assert np.sign(found - float(mark)).tolist() == [(p > mark) - (p < mark) for p in exact]


def assert_follows_the_definitions(source, X, y):
    exact = definitions.predictive(source, X, y)
    assert_faithful(predictive(source, X, y), exact)
    for t in (0, len(y) // 3, len(y) - 1):
        assert predict(source, X[:t], y[:t], X[t])[0].p_hat == exact[t]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("conjunction", [0.729888, 0.696140, 0.861163]),
        ("disjunction", [0.270112, 0.311442, 1]),
        ("majority", [48 / 125, 29 / 64, 7 / 10]),
    ],
)
def test_known_values(name, values):
    found = predictive(suite(name, 3), [[1, 0, 1], [1, 1, 0], [0, 0, 1]], [1, 0, 1])
    assert found == pytest.approx(values, abs=5e-7)


def test_a_planted_query_is_evidence():
    # The task is 1, x or not x. On x = 1 these weigh 0.7, 0.15·1.3 and 0.15·0.7.
    (answer,) = predict(suite("conjunction", 1), queries=[[1]])
    assert answer.p == Fraction(895, 1000)


@pytest.mark.parametrize("noise", [0, "1/10"])
@pytest.mark.parametrize("name", SMALL)
def test_drawn_episodes_follow_the_definitions(name, noise):
    for n in (SMALL[name], 1):
        source = suite(name, n, noise, k=min(n, 3) if "sparse" in name else None)
        for X, y, _ in zip(*draw_episodes(source, 12, 3), strict=True):
            assert_follows_the_definitions(source, X, y)


@pytest.mark.slow
@pytest.mark.parametrize("noise", [0, "1/7"])
@pytest.mark.parametrize(("name", "n"), [("dnf", 3), ("conjunction", 5), ("threshold", 4)])
def test_larger_tasks_follow_the_definitions(name, n, noise):
    source = suite(name, n, noise)
    for X, y, _ in zip(*draw_episodes(source, 14, 3, seed=1), strict=True):
        assert_follows_the_definitions(source, X, y)


@pytest.mark.slow
@pytest.mark.parametrize("noise", [0, TINY, HALF - TINY], ids=["clean", "tiny", "nearly-fair"])
@pytest.mark.parametrize("name", SMALL)
def test_long_episodes_and_extreme_noise_lose_nothing(name, noise):
    """Weights fall far below the least float, and 64 bits do not hold the positive examples."""
    n, k = 2 if name in ("dnf", "cnf", "halfspace", "threshold") else 3, 2
    k = k if "sparse" in name else None
    drawn = suite(name, n, "1/4" if noise else 0, k)
    for X, y, _ in zip(*draw_episodes(drawn, 70 if noise else 150, 1 if noise else 3), strict=True):
        assert_follows_the_definitions(suite(name, n, noise, k), X, y)


@pytest.mark.parametrize(
    ("source", "X", "y"),
    [
        (suite("sparse-parity", 4), [[1, 0, 0, 0]], [1]),
        (suite("sparse-parity", 4, "1/3"), [[1, 0, 0, 0]] * 3, [1, 0, 1]),
        (suite("parity", 3, "1/10"), [[1, 1, 0]] * 3, [0, 1, 1]),
        (suite("threshold", 3), [[1, 0, 1]], [0]),
        (suite("threshold", 3, "1/10"), [[1, 0, 1]] * 3, [1, 0, 0]),
    ],
    ids=repr,
)
def test_a_tie_is_exactly_one_half_and_is_answered_with_1(source, X, y):
    assert predictive(source, X, y)[-1] == 0.5
    (answer,) = predict(source, X[:-1], y[:-1], X[-1])
    assert (answer.p, answer.bayes) == (HALF, 1)


@pytest.mark.parametrize("name", SMALL)
def test_an_impossible_episode_is_named_with_its_first_impossible_label(name):
    source, random = suite(name, SMALL[name]), np.random.default_rng(0)
    X, y, _ = draw_episodes(source, 30, 2)
    for start in (0, 0, 4, 8, 16):
        labels = y.copy()
        labels[1, start:] = random.integers(2, size=30 - start)
        exact = definitions.predictive(source, X[1], labels[1])
        t = len(exact) - 1
        assert exact[t] == 1 - labels[1, t]
        with pytest.raises(Impossible, match=f"episode 1, position {t} "):
            predictive(source, X, labels)
        for length in (t + 1, 29):
            with pytest.raises(Impossible) as caught:
                predict(source, X[1, :length], labels[1, :length], X[1, 0])
            assert caught.value.position == t
        assert_faithful(predictive(source, X[1, :t], labels[1, :t]), exact[:t])


def test_two_opposite_positive_inputs_leave_the_empty_term_or_no_task():
    X = np.vstack([np.ones(28), np.zeros((99, 28))])
    assert (predictive(suite("conjunction", 28), X, np.ones(100))[2:] == 1).all()
    with pytest.raises(Impossible, match="position 0"):
        predictive(suite("sparse-disjunction", 28), X, np.zeros(100))


@pytest.mark.parametrize(
    "source",
    [
        suite("conjunction", 28),
        suite("disjunction", 28),
        suite("sparse-disjunction", 28),
        suite("sparse-parity", 20, k=3),
        suite("parity", 28),
        pytest.param(suite("majority", 20), marks=pytest.mark.slow),
    ],
    ids=repr,
)
def test_full_size_episodes_agree_with_the_plain_programs(source):
    X, y, _ = draw_episodes(source, 70, 4 if source.name == "majority" else 40)
    expected = [plain.predictive(source, *episode) for episode in zip(X, y, strict=True)]
    assert abs(predictive(source, X, y) - expected).max() < 1e-12


@pytest.mark.slow
@pytest.mark.parametrize("noise", [0, "1/5"])
@pytest.mark.parametrize("name", SMALL)
def test_each_task_agrees_with_lean(name, noise, lean_predictive):
    source = suite(name, SMALL[name], noise)
    tasks, inputs = definitions.behaviours(name, source.width, source.k), definitions.inputs
    places = {x: place for place, x in enumerate(inputs(source.width))}
    law = (
        lambda w, x: tasks[w][0][x][0],
        spec.Dist((w, chance) for w, (_, chance) in enumerate(tasks)),
        lambda w: spec.Dist((x, chance) for x, (_, chance) in enumerate(tasks[w][0])),
        source.noise,
    )
    for X, y, _ in zip(*draw_episodes(source, 6, 2, seed=2), strict=True):
        S = [(places[tuple(x)], label) for x, label in zip(X.tolist(), y.tolist(), strict=True)]
        lean = [lean_predictive(*law, S[:t], S[t][0]) for t in range(6)]
        assert [predict(source, X[:t], y[:t], X[t])[0].p_hat for t in range(6)] == lean
        assert_faithful(predictive(source, X, y), lean)
