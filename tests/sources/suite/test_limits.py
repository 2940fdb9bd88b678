"""What the published tasks refuse, and what they take."""

import json
import re

import numpy as np
import pytest

import bayesicl
from bayesicl import InvalidInput, Options, Refused, draw_episodes, predict, predictive, suite
from tests.sources.suite.definitions import SMALL

HARD = [
    ("conjunction", 0),
    ("disjunction", "1/10"),
    ("majority", 0),
    ("majority", "1/10"),
    ("parity", "1/10"),
    ("threshold", 0),
    ("halfspace", "1/10"),
    ("dnf", 0),
    ("cnf", "1/10"),
]


def advised(call):
    with pytest.raises(Refused, match=r"Use n = \d+ or less.* bayesicl.bracket") as caught:
        call()
    return int(re.search(r"Use n = (\d+)", str(caught.value))[1])


@pytest.mark.slow
@pytest.mark.parametrize(("name", "noise"), HARD)
def test_a_refusal_names_an_n_that_works(name, noise):
    def run(n):
        source = suite(name, n, noise)
        X, y, _ = draw_episodes(source, 60, 2)
        return predictive(source, X, y, options=Options(seconds=0.3))

    n = advised(lambda: run(200 if name != "parity" else 26))
    assert run(n).shape == (2, 60)
    steady = noise or name not in ("conjunction", "dnf")
    assert advised(lambda: run(n + 4 if steady else 3 * n)) == n


@pytest.mark.slow
def test_the_advised_n_has_room_for_the_most_sets_that_an_episode_holds():
    def run(n):
        X, y, _ = draw_episodes(suite("conjunction", n), 70, 20)
        return predictive(suite("conjunction", n), X, y, options=Options(memory=40e6))

    assert run(advised(lambda: run(1000))).shape == (20, 70)


@pytest.mark.parametrize("name", ["threshold", "halfspace", "dnf"])
def test_every_function_refuses_with_an_n(name, tmp_path):
    source = suite(name, 60, "1/10")
    X, y, _ = draw_episodes(source, 70, 2)
    for call in (
        lambda: predict(source, X[0], y[0], X[1, 0]),
        lambda: predictive(source, X, y),
        lambda: bayesicl.score(source, X, y, y),
        lambda: bayesicl.estimate_risk(source, 69, 2),
        lambda: bayesicl.save_episodes(tmp_path / "episodes.npz", source, 70, 2),
    ):
        assert 2 < advised(call) < 28
    assert not list(tmp_path.iterdir())


def test_examples_that_are_harder_than_drawn_ones_are_refused_as_they_arise():
    """Each negative example lacks one literal of a long term, which doubles the signed sets."""
    X = np.vstack([np.ones(40), 1 - np.eye(40)])
    with pytest.raises(Refused, match="harder than most drawn ones.*bracket"):
        predictive(suite("conjunction", 40), X, [1] + [0] * 40, options=Options(seconds=0.05))


def test_a_thousand_noisy_majorities_of_28_variables_are_within_the_default_limits():
    class Started(Exception):
        pass

    def stop(done):
        raise Started

    source = suite("majority", 28, 0.1)
    with pytest.raises(Started):
        predictive(source, np.zeros((1000, 70, 28), bool), np.zeros((1000, 70)), progress=stop)


def test_one_long_episode_shows_its_progress():
    source, seen = suite("majority", 20, "1/10"), []
    predictive(source, *draw_episodes(source, 40, 1)[:2], progress=seen.append)
    assert seen == sorted(seen) and seen[-1] == 1 and len(set(seen)) > 10


@pytest.mark.parametrize("name", SMALL)
def test_every_function_takes_every_task_or_refuses_by_name(name, tmp_path):
    source = suite(name, SMALL[name], 0.1)
    X, y, _ = draw_episodes(source, 5, 4, seed=3)
    p = predictive(source, X, y)
    risk = bayesicl.estimate_risk(source, 4, 4, seed=3).bayes.mean
    assert risk == pytest.approx(np.minimum(p, 1 - p).mean(axis=0))
    assert not bayesicl.score(source, X, y, p).kl.mean.any()
    assert predictive(source, X[:, :0], y[:, :0]).shape == (4, 0)
    bayesicl.save_episodes(tmp_path / "episodes.npz", source, 5, 4, seed=3)
    with np.load(tmp_path / "episodes.npz") as stored:
        assert np.array_equal(stored["bayes"], p)
        told = json.loads(stored["source"].item())
    assert repr(suite(told["name"], told["n"], told["noise"], told["k"])) == repr(source)
    with pytest.raises(Refused, match=f"exact_risk.*{name}.*estimate_risk"):
        bayesicl.exact_risk(source, 3)


@pytest.mark.slow
def test_workers_give_the_same_values():
    source = suite("cnf", 5)
    X, y, _ = draw_episodes(source, 10, 4)
    assert np.array_equal(predictive(source, X, y, workers=2), predictive(source, X, y))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("conjunctions", 5), "name: must be one of conjunction, disjunction"),
        ((None, 5), "name: must be one of"),
        (("dnf", 0), "n: "),
        (("dnf", 2.5), "n: "),
        (("dnf", 5, 0.5), "noise: "),
        (("dnf", 5, 0, 2), "k: only the sparse tasks"),
        (("sparse-parity", 5, 0, 0), "k: "),
        (("sparse-disjunction", 3), "k: must be at most n = 3, but is 4 by default"),
    ],
)
def test_a_bad_argument_is_named(arguments, message):
    with pytest.raises(InvalidInput, match=message):
        suite(*arguments)
