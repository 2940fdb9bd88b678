"""The methods that only large jobs choose, run at sizes where another can check them."""

from fractions import Fraction

import numpy as np
import pytest

from bayesicl import draw_episodes, predict, predictive, suite
from bayesicl.sources.suite import halves, parities, source, sums
from bayesicl.sources.suite.work import Plan, quickest


def answers(task, X, y):
    return predictive(task, X, y), [predict(task, X[0, :t], y[0, :t], X[0, t]) for t in (3, -1)]


def assert_same(found, expected):
    assert abs(found[0] - expected[0]).max() < 1e-13 and found[1] == expected[1]


@pytest.mark.slow
@pytest.mark.parametrize("noise", [0, "1/10"])
@pytest.mark.parametrize(
    ("name", "n", "k"),
    [
        ("majority", 15, None),
        ("threshold", 8, None),
        ("halfspace", 5, None),
        ("sparse-parity", 12, 4),
    ],
)
def test_two_halves_count_as_one_list_does(name, n, k, noise, monkeypatch):
    """With a late cut the low half fills several blocks, and a small quota interrupts a kernel."""
    task = suite(name, n, noise, k)
    X, y, _ = draw_episodes(task, 30, 2)
    offsets = source.TASKS[name].rule.offsets
    tasks = sums.Sums(task._model, "parity" in name, offsets)
    monkeypatch.setattr(source, "_plan", lambda _, __, length: sums.plan(tasks, length))
    expected = answers(task, X, y)
    monkeypatch.setattr(halves, "_QUOTA", 500)
    for cut in (n // 2, n - 1, n):
        monkeypatch.setattr(source, "_plan", lambda _, __, m, cut=cut: halves._plan(tasks, cut, m))
        assert_same(answers(task, X, y), expected)


@pytest.mark.slow
@pytest.mark.parametrize("noise", [Fraction(1, 10), Fraction(3, 7)], ids=str)
@pytest.mark.parametrize("counter", [sums.plan, halves.plan], ids=["listed", "halves"])
def test_a_sum_over_relations_is_the_sum_over_noisy_parities(noise, counter, monkeypatch):
    task = suite("parity", 9, noise)
    X, y, _ = draw_episodes(task, 16, 3)
    X[0, 2], X[1, 0] = X[0, 1], 0
    ways = parities._ways
    monkeypatch.setattr(parities, "_ways", lambda *sizes: ways(*sizes)[:1])
    expected = answers(task, X, y)
    index = -1 if counter is halves.plan else 0
    direct = parities._direct
    monkeypatch.setattr(parities, "_direct", lambda *sizes: [direct(*sizes)[index]])
    monkeypatch.setattr(parities, "_ways", lambda *sizes: ways(*sizes)[-1:])
    assert quickest(parities._ways(noise, 9, 7, 16)).run.func is parities._dual
    assert_same(answers(task, X, y), expected)


@pytest.mark.parametrize("length", [5, 9, 30])
def test_both_eliminations_solve_parities_alike(length, monkeypatch):
    task = suite("parity", 9)
    X, y, _ = draw_episodes(task, length, 20)
    found = []
    for method in (parities._swept, parities._solved):
        monkeypatch.setattr(source, "_plan", lambda *_, method=method: Plan(1, 1, method))
        found.append(answers(task, X, y))
    assert_same(*found)


@pytest.mark.parametrize("name", ["conjunction", "disjunction", "dnf", "cnf"])
def test_vanishing_noise_gives_the_noiseless_values(name):
    """The two cases share no way of counting. Past n = 39 a count of terms needs over 64 bits."""
    n, length = (5, 10) if name.endswith("nf") else (45, 10)
    X, y, _ = draw_episodes(suite(name, n), length, 2)
    noisy = predictive(suite(name, n, Fraction(1, 10**200)), X, y)
    assert abs(noisy - predictive(suite(name, n), X, y)).max() < 1e-12


@pytest.mark.parametrize(
    "task",
    [
        suite("conjunction", 70),
        pytest.param(suite("disjunction", 660, "1/10"), marks=pytest.mark.slow),
        suite("sparse-disjunction", 80, k=2),
        suite("parity", 70),
        suite("parity", 70, "1/10"),
        suite("sparse-parity", 70),
        suite("dnf", 12),
        suite("cnf", 110),
    ],
    ids=repr,
)
def test_wide_inputs_give_the_exact_value_in_any_order_of_the_variables(task):
    (X,), (y,), _ = draw_episodes(task, 75 if "parity" in task.name else 3, 1)
    found = predictive(task, X, y)
    shuffled = X[:, np.random.default_rng(0).permutation(task.width)]
    exact = predict(task, shuffled[-2::-1], y[-2::-1], shuffled[-1])[0].p_hat
    assert found[-1] == pytest.approx(float(exact), abs=1e-12)
