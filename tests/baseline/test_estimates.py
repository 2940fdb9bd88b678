"""Estimates cover the truth, do not depend on the workers, and tell a learner nothing extra."""

import math
from fractions import Fraction

import joblib
import numpy as np
import pytest

from bayesicl import (
    Coin,
    Family,
    Forecast,
    InvalidInput,
    Options,
    Refused,
    Task,
    draw_episode,
    estimate_risk,
    exact_risk,
    predict,
    spec,
)

FAMILY = Family("majorities", 3, "1/10")
TASK = Task(
    bits=2,
    noise="1/5",
    inputs={
        "a": {"reads": [0, 1], "table": "0111", "weight": 3},
        "b": {"reads": [0], "table": "01"},
    },
)


def covers(found, truth):
    return all(lo <= x <= up for lo, x, up in zip(found.lower, truth, found.upper, strict=True))


def numbers(risk):
    curves = [risk.bayes, risk.gibbs, *risk.learners.values(), *risk.gaps.values()]
    return np.array(curves).tolist()


def run(**settings):
    learners = {"mean": lambda X, y, x: Coin((y.sum() + 1) / (len(y) + 2))}
    return numbers(estimate_risk(FAMILY, 5, 60, learners=learners, **settings))


@pytest.mark.parametrize("source", [FAMILY, TASK, Family("dictators", 3), Family("parities", 20)])
def test_estimates_surround_the_exact_curves(source):
    found, truth = estimate_risk(source, 4, 400), exact_risk(source, 4)
    assert covers(found.gibbs, truth.gibbs)
    assert np.allclose(found.bayes.mean, [*map(float, truth.bayes)], atol=0.03)
    assert covers(found.bayes, truth.bayes)
    assert max(found.bayes.upper - found.bayes.lower) < 0.08


def test_no_mistakes_still_leave_room_for_some():
    found = estimate_risk(Family("parities", 2), 60, 5).bayes
    assert found.lower[60] == found.mean[60] == 0 < found.upper[60]


def test_a_learner_and_its_gap_surround_their_exact_values():
    def hedged(X, y, x):
        return Coin((y[x == X].sum() + 1) / ((x == X).sum() + 3))

    def exactly(S, x):
        labels = [y for seen, y in S if seen == x]
        return Fraction(sum(labels) + 1, len(labels) + 3)

    law = (TASK.h, spec.uniform_prior(2), TASK.distribution, TASK.noise)
    truth = np.array([spec.risk(*law, m, exactly) for m in range(4)])
    found = estimate_risk(TASK, 3, 1500, seed=1, learners={"hedged": hedged})
    assert covers(found.learners["hedged"], truth)
    assert covers(found.gaps["hedged"], truth - exact_risk(TASK, 3).bayes)
    assert min(found.gaps["hedged"].lower) > 0
    assert np.allclose(found.gaps["hedged"].mean, found.learners["hedged"].mean - found.bayes.mean)


@pytest.mark.parametrize("source", [FAMILY, TASK])
def test_bayes_as_a_learner_has_no_gap(source):
    learners = {"same": lambda X, y, x: predict(source, X, y, [x])[0].bayes}
    found = estimate_risk(source, 4, 20, learners=learners)
    assert not found.gaps["same"].mean.any()
    assert np.array_equal(found.learners["same"].mean, found.bayes.mean)


def test_a_learner_gets_private_copies_of_the_past_and_the_query():
    seen = []

    def vandal(X, y, x):
        assert all(a.base is None or a.base.size == a.size for a in (X, y, x))
        seen.append((X.tolist(), y.tolist(), x.tolist()))
        X[:], y[:], x[:] = 7, 7, 7
        return np.array([True])

    estimate_risk(FAMILY, 3, 2, seed=5, learners={"vandal": vandal})
    X, y, _ = (part.tolist() for part in draw_episode(FAMILY, 4, seed=5, number=1))
    assert seen[4:] == [(X[:t], y[:t], X[t]) for t in range(4)]


def test_a_forecast_answers_by_its_side_and_a_coin_is_tossed():
    def belief(X, y, x):
        return predict(FAMILY, X, y, [x])[0].p_hat

    learners = {
        "forecast": lambda *seen: Forecast(belief(*seen)),
        "coin": lambda *seen: Coin(np.float32([belief(*seen)])),
    }
    found = estimate_risk(FAMILY, 4, 20, learners=learners)
    assert not found.gaps["forecast"].mean.any()
    assert all(found.gaps["coin"].mean > found.gibbs_gap.mean)
    assert np.allclose(found.gibbs_gap.mean, found.gibbs.mean - found.bayes.mean)
    with pytest.raises(InvalidInput, match=r"say what that means.*Forecast\(p\).*Coin\(p\)"):
        estimate_risk(FAMILY, 4, 20, learners={"bare": belief})


@pytest.mark.parametrize(
    "answer", [-1, 2, math.nan, None, "1", [0, 1], Coin(1.5), Forecast(math.nan), Forecast(None)]
)
def test_an_answer_that_is_no_probability_is_rejected(answer):
    with pytest.raises(InvalidInput, match='learner "bad" answered .* after 0 examples'):
        estimate_risk(FAMILY, 1, 1, learners={"bad": lambda X, y, x: answer})


@pytest.mark.parametrize(
    "bad",
    [
        {"episodes": 0},
        {"up_to": -1},
        {"confidence": 95},
        {"workers": 0},
        {"learners": [len]},
        {"options": {"memory": 1}},
        {"progress": "yes"},
        {"progress": lambda done, total: None},
    ],
)
def test_a_bad_argument_is_named(bad):
    with pytest.raises(InvalidInput, match=f"^{next(iter(bad))}:"):
        estimate_risk(FAMILY, **{"up_to": 1, "episodes": 1} | bad)


@pytest.mark.slow
def test_the_seed_fixes_the_numbers_for_any_workers():
    assert run(seed=1) == run(seed=1, workers=2) != run(seed=2)


@pytest.mark.slow
def test_a_task_and_a_refusal_travel_to_and_from_workers():
    assert numbers(estimate_risk(TASK, 2, 9, workers=2)) == numbers(estimate_risk(TASK, 2, 9))
    with pytest.raises(Refused):
        estimate_risk(FAMILY, 50, 4, workers=2, options=Options(memory=1))


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_numbers():
    from distributed import Client, LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, **loopback) as cluster, Client(cluster) as client:
        with joblib.parallel_config(backend="dask"):
            found = run(seed=1)
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 0
    assert found == run(seed=1)


def test_progress_counts_the_episodes():
    reports = []
    estimate_risk(FAMILY, 1, 3, progress=reports.append)
    assert reports == sorted(reports) and {1 / 3, 2 / 3, 1} <= set(reports)
