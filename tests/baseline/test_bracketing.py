"""`bracket` against exact answers, and what each of its sides may see."""

from fractions import Fraction

import numpy as np
import pytest

import bayesicl
from bayesicl import InvalidInput, Refused, bracket, draw_episodes, suite
from bayesicl.baseline.sampler import chains
from tests.sources.suite.definitions import SMALL

every_task = pytest.mark.parametrize("name", SMALL)
with_and_without_noise = pytest.mark.parametrize("noise", [0, 0.1])


def z_score(values):
    """How many standard errors the mean over episodes is from 0."""
    means = values.mean(axis=1)
    return abs(means.mean()) / (means.std() / len(means) ** 0.5 + 1e-12)


@pytest.mark.slow
@every_task
@with_and_without_noise
def test_the_informed_side_is_unbiased_however_short_its_chains(name, noise):
    source = suite(name, SMALL[name], noise)
    X, y, w = draw_episodes(source, 6, 500, seed=3)
    exact, space = bayesicl.predictive(source, X, y), source.task_space()
    random = np.random.default_rng(0)
    for rounds in (1, 20):
        means = [
            chains.informed_means(
                space,
                chains.posterior_of(space, source.noise, space.features(x).astype(int), labels),
                task.reshape(space.terms, -1),
                rounds,
                random,
                int,
            )
            for x, labels, task in zip(X, y, w, strict=True)
        ]
        error = noise + (1 - 2 * noise) * abs(space.negated - np.array(means)) - exact
        # An unbiased estimate's error is uncorrelated with whatever the context and query decide.
        for known in (1, exact - 0.5, np.sign(exact - 0.5), X[..., 0] - 0.5):
            assert z_score(error * known) < 4


@every_task
@with_and_without_noise
def test_both_sides_come_close_to_the_exact_values(name, noise):
    source = suite(name, SMALL[name], noise)
    X, y, w = draw_episodes(source, 8, 3)
    found, exact = bracket(source, X, y, w), bayesicl.predictive(source, X, y)
    assert abs(found.informed - exact).mean() < 0.02
    assert abs(found.blind - exact).mean() < 0.02


@pytest.mark.parametrize("effort", [1e-9, 0.2])
@pytest.mark.parametrize(("name", "n", "noise"), [("threshold", 9, 0), ("conjunction", 10, 0.1)])
def test_the_bracket_holds_the_exact_value(name, n, noise, effort):
    source = suite(name, n, noise)
    X, y, w = draw_episodes(source, 16, 100)
    found, p = bracket(source, X, y, w, effort=effort), bayesicl.predictive(source, X, y)
    entropy = -np.log(p**p * (1 - p) ** (1 - p))
    for measure, exact in ("accuracy", np.maximum(p, 1 - p)), ("log_loss", entropy):
        band = found.overall[measure]
        assert band.lower < exact.mean() < band.upper
        assert band.at_least - 0.003 < exact.mean() < band.at_most + 0.003
    width = found.overall["accuracy"].at_most - found.overall["accuracy"].at_least
    assert width < 0.01 if effort > 0.01 else width > 0.03


@pytest.mark.slow
@pytest.mark.parametrize("name", ["halfspace", "threshold", "dnf", "cnf"])
@with_and_without_noise
def test_at_full_size_the_blind_side_scores_on_real_labels_what_its_bound_says(name, noise):
    source = suite(name, 28, noise)
    X, y, w = draw_episodes(source, 70, 40)
    found = bracket(source, X, y, w, effort=0.02)
    says_one = found.blind >= 0.5
    assert z_score((says_one == y) - np.where(says_one, found.informed, 1 - found.informed)) < 4
    assert (says_one == y).mean() > 0.6


@every_task
def test_the_blind_side_ignores_the_hidden_task(name):
    source = suite(name, 8, 0.45)
    X, y, w = draw_episodes(source, 5, 4)
    found = [bracket(source, X, y, tasks, effort=0.01) for tasks in (w, w[::-1], None)]
    assert (found[0].blind == found[1].blind).all() and (found[0].blind == found[2].blind).all()
    assert (found[0].informed != found[1].informed).any() and found[2].informed is None


@pytest.mark.filterwarnings("ignore::bayesicl.SourceMismatch")
@every_task
@pytest.mark.parametrize("t", [0, 17])
def test_neither_side_sees_the_label_or_a_later_example(name, t):
    source = suite(name, 8, 0.3)
    X, y, w = (array[0] for array in draw_episodes(source, 20, 1))
    other_X, other_y = X.copy(), y.copy()
    other_X[t + 1 :] ^= 1
    other_y[t:] ^= 1
    whole = bracket(source, X, y, w, effort=0.01)
    for changed in (other_X, other_y), (X[: t + 1], y[: t + 1]):
        found = bracket(source, *changed, w, effort=0.01)
        assert (found.blind[: t + 1] == whole.blind[: t + 1]).all()
        assert (found.informed[: t + 1] == whole.informed[: t + 1]).all()


@pytest.mark.slow
def test_the_seed_alone_decides_the_numbers():
    source = suite("dnf", 10, 0.1)
    episodes = draw_episodes(source, 8, 6)
    one, two, other = (
        bracket(source, *episodes, seed, effort=0.01, workers=workers)
        for seed, workers in [(0, 1), (0, 2), (-1, 1)]
    )
    assert (one.blind == two.blind).all() and (one.informed == two.informed).all()
    assert (one.blind != other.blind).any() and (one.informed != other.informed).any()


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("halfspace", lambda w: w[::-1], "cannot have given the label at position"),
        ("halfspace", lambda w: w.astype(int) * 256, "not a task that this source can draw"),
        ("halfspace", lambda w: w / 2, "not a task that this source can draw"),
        ("halfspace", lambda w: w[:1], "a task for each of the 4 episodes"),
        ("threshold", lambda w: w[:, :-1], r"must have shape \(7,\)"),
        ("dnf", lambda w: w[:, 0], r"must have shape \(3, 6\)"),
        ("sparse-parity", np.ones_like, "not a task that this source can draw"),
    ],
)
def test_a_task_that_cannot_have_given_the_data_is_an_error(name, change, message):
    X, y, w = draw_episodes(suite(name, 6), 20, 4)
    with pytest.raises(InvalidInput, match=message):
        bracket(suite(name, 6), X, y, change(w))


def test_with_noise_the_tasks_of_other_episodes_get_a_warning():
    source = suite("halfspace", 10, 0.1)
    X, y, w = draw_episodes(source, 30, 4)
    with pytest.warns(bayesicl.SourceMismatch, match="belong to these inputs"):
        found = bracket(source, X, y, w[::-1], effort=0.001)
    assert "bounds do not hold" in repr(found)


@pytest.mark.parametrize("name", ["majority", "sparse-parity", "dnf", "threshold"])
def test_one_variable_is_enough(name):
    source = suite(name, 1, 0.1, k=1 if name == "sparse-parity" else None)
    X, y, w = draw_episodes(source, 4, 2)
    assert abs(bracket(source, X, y, w).informed - bayesicl.predictive(source, X, y)).max() < 0.03


def test_refusals_name_their_cause():
    source = suite("halfspace", 28)
    episodes = draw_episodes(source, 70, 2)
    for effort in (1e6, float("inf")):
        with pytest.raises(Refused, match="lower effort"):
            bracket(source, *episodes, effort=effort)
    with pytest.raises(Refused, match="bracket"):
        bayesicl.predictive(source, *episodes[:2])
    with pytest.raises(Refused, match="task_space"):
        bracket(bayesicl.Family("parities", 2), [[0, 1]], [1])


class Cuts(bayesicl.Source):
    """Label 1 from a cut on, with a prior that is not uniform."""

    name, width, noise = "cuts", 1, Fraction(1, 5)
    masses = [1, 2, 3, 4]

    def read(self, name, value):
        return np.asarray(value)

    def draw(self, random, length):
        [cut] = random.choices(range(4), self.masses)
        X, flips = np.array([[random.randrange(4), random.random() < 0.2] for _ in range(length)]).T
        return bayesicl.Episode(X[:, None], (cut <= X) ^ flips, np.array(cut))

    def means(self, X, y, queries, budget):
        weights = [m * 4 ** int(((X[:, 0] >= c) == y).sum()) for c, m in enumerate(self.masses)]
        return [Fraction(sum(weights[: x + 1]), sum(weights)) for [x] in queries]

    def task_space(self):
        return bayesicl.TaskSpace(
            "sum",
            values=[range(2)] * 4,
            odds=self.masses,
            size=1,
            features=lambda X: np.arange(4) <= X,
            weights=lambda cut: np.arange(4) == cut,
        )


def test_a_users_source_joins_by_one_method():
    X, y, w = draw_episodes(Cuts(), 8, 4)
    found, exact = bracket(Cuts(), X, y, w), bayesicl.predictive(Cuts(), X, y)
    assert abs(found.informed - exact).max() < 0.02 and abs(found.blind - exact).max() < 0.03


@pytest.mark.parametrize(
    ("rule", "fields", "named"),
    [
        ("product", {}, "rule"),
        ("sum", {"values": [range(0, 4, 2)]}, "values"),
        ("parity", {"values": [range(3)]}, "values"),
        ("sum", {"odds": [1, 2, 3]}, "odds"),
        ("sum", {"values": [range(3)], "size": 1}, "size"),
        ("sum", {"size": 3}, "size"),
        ("terms", {"planting": 1}, "planting"),
        ("terms", {"terms": 0}, "terms"),
        ("sum", {"terms": 2}, "terms"),
    ],
)
def test_a_task_space_is_checked(rule, fields, named):
    with pytest.raises(InvalidInput, match=f"^{named}"):
        bayesicl.TaskSpace(rule, **{"values": [range(2)] * 2} | fields)
