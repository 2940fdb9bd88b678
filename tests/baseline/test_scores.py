"""Scores against their definitions, the warning of a mismatch, and plots."""

import math

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import bayesicl
from bayesicl import Family, InvalidInput, SourceMismatch, draw_episodes, plot_risk, predictive
from bayesicl.baseline import intervals
from bayesicl.baseline.mismatch import mismatch

pytestmark = pytest.mark.filterwarnings("error")

FAMILY = Family("majorities", 3, "1/10")


@pytest.fixture(scope="module")
def batch():
    X, y, _ = draw_episodes(FAMILY, 8, 400)
    return X, y, predictive(FAMILY, X, y)


@pytest.fixture(scope="module")
def score(batch):
    X, y, bayes = batch
    return lambda forecasts, **more: bayesicl.score(FAMILY, X, y, forecasts, bayes=bayes, **more)


def test_each_measure_is_its_definition(batch, monkeypatch):
    monkeypatch.setattr("bayesicl.baseline.scores._BLOCK", 100)
    X, y, p = batch
    q = (1 + X.sum(axis=2)) / 6
    found = bayesicl.score(FAMILY, X, y, q)
    right, best = (q >= 0.5) == y, (p >= 0.5) == y
    expected = {
        "accuracy": right,
        "bayes_accuracy": best,
        "gap": 1.0 * best - right,
        "expected_gap": np.maximum(p, 1 - p) - np.where(q >= 0.5, p, 1 - p),
        "log_loss": -np.log(np.where(y, q, 1 - q)),
        "bayes_log_loss": -np.log(np.where(y, p, 1 - p)),
        "kl": p * np.log(p / q) + (1 - p) * np.log((1 - p) / (1 - q)),
    }
    table = pd.DataFrame(found.table())
    assert table.shape == (8, 22) and found.methods.keys() == expected.keys()
    for name, values in expected.items():
        assert np.allclose(table[name], values.mean(axis=0))
        assert found.overall[name].mean == pytest.approx(values.mean())
        assert all(table[name].between(table[f"{name}_lower"], table[f"{name}_upper"]))
    error = expected["kl"].std(axis=0, ddof=1) / 20
    assert np.allclose(found.kl.upper - found.kl.mean, 1.965927 * error)


def test_bayes_has_no_gap_and_a_narrow_interval_for_it(batch, score):
    found = score(batch[2])
    assert not (found.gap.mean.any() or found.kl.upper.any() or found.mismatch)
    assert found.gap.upper.max() < 0.011 < (found.accuracy.upper - found.accuracy.mean).min()


@pytest.mark.parametrize("episodes", [1, 4, 25])
def test_the_paired_interval_keeps_its_confidence(episodes):
    pairs = np.array([(a, b) for a in range(episodes + 1) for b in range(episodes + 1 - a)])
    found = intervals.difference(*pairs.T / episodes, episodes, 0.95)
    for p, q in [(0.01, 0), (0.1, 0.1), (0.5, 0.45), (0.05, 0.8)]:
        covering = pairs[(found.lower <= p - q) & (p - q <= found.upper)].tolist()
        ways = [math.comb(episodes, a) * math.comb(episodes - a, b) for a, b in covering]
        chances = [p**a * q**b * (1 - p - q) ** (episodes - a - b) for a, b in covering]
        assert np.dot(ways, chances) > 0.95


def test_logits_and_certain_forecasts(batch, score):
    p = batch[2]
    assert score(np.log(p / (1 - p))[..., None], logits=True).kl.mean.max() < 1e-15
    assert np.isfinite(score(np.where(p >= 0.5, 900, -900), logits=True).log_loss).all()
    for hard in (score(p >= 0.5), score(np.where(p >= 0.5, np.inf, -np.inf), logits=True)):
        assert np.isposinf([hard.kl, hard.log_loss]).all() and not hard.gap.mean.any()
    single = bayesicl.score(Family("dictators", 1), [[1], [1]], [0, 0], [0.5, 0])
    assert single.log_loss.mean.tolist() == [math.log(2), 0] and not single.kl.mean.any()
    assert np.isposinf(single.kl.upper).all()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda p: np.where(np.arange(8) == 3, np.nan, p), "nan at episode 0, position 3"),
        (lambda p: np.log(p / (1 - p)), "not a probability.*logits=True"),
        (lambda p: np.where(p >= 0.5, 1, -1), "`forecasts > 0`"),
        (lambda p: p.T, r"y's shape \(400, 8\)"),
        (lambda p: np.stack([1 - p, p], axis=2), "class 1"),
        (lambda p: p.astype(str), "must hold numbers"),
    ],
)
def test_bad_forecasts_name_their_fault(batch, score, change, message):
    with pytest.raises(InvalidInput, match=message):
        score(change(batch[2]))


def test_beating_bayes_beyond_doubt_is_reported(batch, score):
    X, y, p = batch
    with pytest.warns(SourceMismatch, match="accuracy at position 5. So the source does not match"):
        assert score(np.where(np.arange(8) == 5, y, 0.5)).mismatch
    # The wrong noise rate changes few answers, but it shows in the loss.
    with pytest.warns(SourceMismatch, match="log loss"):
        bayesicl.score(Family("majorities", 3, "1/5"), X, y, p)


def test_luck_at_one_of_many_positions_is_not_reported():
    wins = np.random.default_rng(0).binomial(400, 0.5, 5000).astype(float)
    assert wins.max() > 200 + 3 * 10
    assert mismatch(wins, 400 - wins, np.zeros(5000)) is None
    assert "positions" in mismatch(wins + 2, 398 - wins, np.zeros(5000))


def lines(axes):
    return {line.get_label(): list(line.get_ydata()) for line in axes.lines}


def test_a_plot_shows_the_curves_the_bounds_and_names_as_written(tmp_path):
    name = r"_cost $\broken$"
    risk = bayesicl.estimate_risk(Family("parities", 3), 2, 5, learners={name: lambda X, y, x: 1})
    figure = plot_risk(risk, tmp_path / "risk.png")
    drawn = lines(figure.axes[1])
    assert drawn[name] == list(risk.learners[name].mean)
    assert drawn["the appendix's bound, on Bayes"] == [3, 1.5, 1]
    assert drawn["the sharper bound, on Bayes and Gibbs"] == [1.5, 0.75, 0.5]
    assert name in [text.get_text() for text in figure.legends[0].get_texts()]
    (axes,) = plot_risk(risk, gibbs=False, bounds=False).axes
    assert lines(axes).keys() == {"Bayes", name}
    (axes,) = plot_risk(risk, show="gap", gibbs=False).axes
    assert lines(axes) == {name: list(risk.gaps[name].mean)}
    drawn = lines(plot_risk(risk, show="accuracy", bounds=True).axes[1])
    assert drawn["Bayes"] == list(1 - risk.bayes.mean)
    assert drawn["the appendix's bound, on Bayes"] == [-2, -0.5, 0]


def test_several_models_share_one_axes_and_one_bayes(batch, score):
    figure = Figure()
    axes, constant = figure.subplots(), score(np.full((400, 8), 0.6))
    assert plot_risk(constant, ax=axes, show="accuracy", label="constant") is figure
    plot_risk(score(1 - batch[2]), ax=axes, show="accuracy", label="contrary")
    legend = [text.get_text() for text in axes.get_legend().get_texts()]
    assert legend == ["Bayes", "constant", "1 − noise rate", "contrary"]
    assert lines(axes)["constant"] == list(constant.accuracy.mean)
    assert len({line.get_color() for line in axes.lines}) == 4
    assert lines(plot_risk(constant, show="kl").axes[0]) == {"model": list(constant.kl.mean)}


@pytest.mark.parametrize(
    "bad",
    [{"risk": []}, {"show": "kl"}, {"ax": 1}, {"path": 1}, {"bounds": True, "show": "gap"}],
)
def test_a_bad_plot_names_its_fault(bad):
    with pytest.raises(InvalidInput, match=f"^{next(iter(bad))}:"):
        plot_risk(**{"risk": bayesicl.exact_risk(FAMILY, 1)} | bad)


def test_forecasts_whose_labels_are_in_another_order_are_refused():
    family = Family("parities", 2, 0.1)
    X, y, _ = draw_episodes(family, 3, 2)
    frame = pd.DataFrame(predictive(family, X, y))
    for name, given in [("forecasts", frame[[2, 1, 0]]), ("bayes", frame[::-1])]:
        with pytest.raises(InvalidInput, match=f"{name}: .* another order"):
            bayesicl.score(family, X, pd.DataFrame(y), **{"forecasts": frame, name: given})
    with pytest.raises(InvalidInput, match="forecasts: .* another order"):
        bayesicl.score(family, pd.DataFrame(X[0]), y[0], frame.loc[0][::-1])
    with pytest.raises(InvalidInput, match="class 1's logit less class 0's"):
        bayesicl.score(family, X, y, np.zeros((2, 3, 2)), logits=True)
