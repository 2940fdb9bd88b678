"""Each method of the suite, at a size where another can check it."""

from fractions import Fraction

import numpy as np
import pytest

from bayesicl import draw_episodes, predict, predictive, suite
from bayesicl.limits import Budget
from bayesicl.sources.suite.halves import Halves


def methods_of(source):
    return {type(m).__name__: m for m in source.definition.rule.methods(source.model)}


def assert_agree(methods, X, y):
    """The floats are alike, as are their sides of 1/2 and the exact values at two positions."""
    X, y, found = X.astype(np.uint8), y.astype(np.uint8), []
    for method in methods:
        masses = [method.last_masses(X[:t], y[:t], Budget.of(None)) for t in (4, len(y))]
        exact = [Fraction(one, zero + one) for zero, one in masses]
        found.append((method.means(X, y, Budget.of(None)), exact))
    (expected, exact), *others = found
    assert others
    for p, own in others:
        assert abs(p - expected).max() < 1e-13 and own == exact
        assert np.array_equal(np.sign(p - 0.5), np.sign(expected - 0.5))


@pytest.mark.parametrize(
    "source",
    [
        suite(name, n, noise, k)
        for name, n, k in [
            ("majority", 12, None),
            ("threshold", 7, None),
            ("halfspace", 5, None),
            ("sparse-parity", 12, 4),
        ]
        for noise in (0, "1/10")
    ]
    + [suite("conjunction", 8, "1/10"), suite("parity", 9, "1/10"), suite("parity", 9, "3/7")],
    ids=repr,
)
def test_all_methods_of_a_task_agree(source):
    for length in (16, 30):
        (X,), (y,), _ = draw_episodes(source, length, 1)
        assert_agree(methods_of(source).values(), X, y)


@pytest.mark.parametrize("noise", [0, "1/10"])
def test_halves_agree_over_several_blocks_and_interrupted_kernels(noise):
    class Uneven(Halves):
        steps_per_call = 500

        def best_cut(self, length):
            return 14

    source = suite("majority", 17, noise)
    (X,), (y,), _ = draw_episodes(source, 30, 1)
    assert_agree([methods_of(source)["EveryTask"], Uneven(source.model, parity=False)], X, y)


def test_noisy_parities_of_repeated_and_empty_inputs():
    source = suite("parity", 9, "1/10")
    X, y, _ = draw_episodes(source, 14, 2)
    X[0, 2], X[0, 0] = X[0, 1], 0
    X[1, 3:] = X[1, :11] = X[1, np.arange(11) % 3]
    for inputs, labels in zip(X, y, strict=True):
        assert_agree(methods_of(source).values(), inputs, labels)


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
