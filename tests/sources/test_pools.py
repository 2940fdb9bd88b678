"""Pools against a `FiniteClass` of the same tasks, written out from the definitions."""

import json
import pickle

import numpy as np
import pytest

import bayesicl
from bayesicl import Family, FiniteClass, InvalidInput, Refused, draw_episodes, pool, suite
from tests.sources.suite import definitions
from tests.sources.suite.test_draws import task_of
from tests.sources.test_families import DEFINITIONS


def assert_alike(source, listed):
    X, y, _ = draw_episodes(source, 10, 4)
    found, expected = bayesicl.predictive(source, X, y), bayesicl.predictive(listed, X, y)
    assert abs(found - expected).max() < 1e-14
    assert np.array_equal(np.sign(found - 0.5), np.sign(expected - 0.5))
    context = X[0, :2], y[0, :2], X[1]
    assert bayesicl.predict(source, *context) == bayesicl.predict(listed, *context)


@pytest.mark.parametrize("noise", [0, "1/10"])
@pytest.mark.parametrize("name", definitions.SMALL)
def test_a_pool_of_the_suite_keeps_its_labels_and_planting(name, noise):
    source = pool(suite(name, 5, noise), 12, seed=1)
    listed = FiniteClass(
        lambda w, x: definitions.label(name, w, x.tolist()),
        5,
        tasks=[task_of(name, w) for w in source.tasks.tolist()],
        law=lambda w, x: definitions.chance_of_input(name, w, x.tolist()),
        noise=noise,
    )
    assert_alike(source, listed)


@pytest.mark.parametrize(("family", "size", "h"), DEFINITIONS)
def test_a_pool_of_a_family_keeps_its_labels(family, size, h):
    source, inputs = pool(family, 9), [[*map(int, x)] for x, _ in family.inputs()]
    assert_alike(source, FiniteClass(h, inputs, tasks=source.tasks))


@pytest.mark.parametrize(
    "source",
    [suite("halfspace", 1000), suite("cnf", 28), Family("thresholds", 10_000)],
    ids=repr,
)
def test_a_pool_of_wide_tasks_finds_the_task(source):
    memorised = pickle.loads(pickle.dumps(pool(source, 40)))
    X, y, _ = draw_episodes(memorised, 200, 2)
    assert abs(bayesicl.predictive(memorised, X, y) - y)[:, -5:].max() < 1e-3


def test_episodes_draw_the_pool_s_tasks_uniformly_and_plant_as_the_source_does():
    source = pool(suite("sparse-disjunction", 28), 4)
    X, y, w = draw_episodes(source, 5, 1000)
    shares = (w[:, None] == source.tasks).all(axis=2).mean(axis=0)
    assert shares.sum() == pytest.approx(1) and abs(shares - 1 / 4).max() < 0.06
    assert 1 - y.mean() == pytest.approx(0.3 + 0.7 / 16, abs=0.03)


def test_a_seed_fixes_the_pool_and_fresh_episodes_do_not_repeat_it():
    source = suite("halfspace", 28)
    tasks = pool(source, 20).tasks
    assert np.array_equal(pool(source, 5).tasks, tasks[:5])
    assert not np.array_equal(pool(source, 20, seed=1).tasks, tasks)
    X, y, w = draw_episodes(source, 40, 20)
    assert not (w[:, None] == tasks).all(axis=2).any()
    assert np.isnan(bayesicl.predictive(pool(source, 20), X, y, impossible="nan")[:, -1]).all()


def test_a_pool_is_stored_scored_and_bounded(tmp_path):
    source = pool(suite("conjunction", 28, 0.1), 256, seed=3)
    bayesicl.save_episodes(tmp_path / "pool.npz", source, 6, 5)
    with np.load(tmp_path / "pool.npz") as file:
        told = json.loads(file["source"].item())
        assert not bayesicl.score(source, file["X"], file["y"], file["bayes"]).gap.mean.any()
    assert (told["size"], told["seed"], told["source"]["name"]) == (256, 3, "conjunction")
    assert source.entropy() == 8


def test_a_bad_pool_names_its_fault():
    with pytest.raises(InvalidInput, match="source: a pool is drawn from"):
        pool("conjunction", 4)
    with pytest.raises(InvalidInput, match="size: must be at least 1"):
        pool(Family("parities", 3), 0)
    with pytest.raises(Refused, match="size: .* past the limit"):
        pool(Family("parities", 10_000), 10**5)
