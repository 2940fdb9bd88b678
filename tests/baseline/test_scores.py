"""Scores against their definitions, the warning of a mismatch, and plots."""

import math

import numpy as np
import pandas as pd
import pytest
import xarray as xr
from matplotlib.figure import Figure

import bayesicl
from bayesicl import Family, InvalidInput, SourceMismatch, draw_episodes, plot_risk, predictive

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


def test_each_measure_is_its_definition():
    X, y, _ = draw_episodes(FAMILY, 8, 2100)  # This is more than one block.
    p = predictive(FAMILY, X, y)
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


def test_bayes_has_no_gap_and_a_narrow_interval_for_it(batch, score):
    found = score(batch[2])
    assert not (found.gap.mean.any() or found.kl.mean.max() > 1e-15 or found.mismatch)
    assert found.gap.upper.max() < 0.013 < (found.accuracy.upper - found.accuracy.mean).min()


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_a_rounded_float_is_not_a_certainty(dtype):
    source = bayesicl.suite("conjunction", 28)
    X, y, _ = draw_episodes(source, 70, 20)
    p = predictive(source, X, y)
    for given in (p, p.astype(dtype)):
        assert bayesicl.score(source, X, y, p.astype(dtype), bayes=given).kl.mean.max() < 1e-3
    wrong = bayesicl.score(Family("dictators", 1, 0.1), [[1], [1]], [0, 1], dtype([1, 0]))
    inside = np.nextafter(dtype([1, 0]), dtype(0.5)).astype(float)
    assert np.allclose(wrong.log_loss.mean, -np.log([1 - inside[0], inside[1]]))


def test_a_loss_that_has_not_come_yet_is_allowed_for():
    source = bayesicl.suite("parity", 12)
    X, y, _ = draw_episodes(source, 25, 100)
    found = bayesicl.score(
        source, X, y, np.where(predictive(source, X, y) > 0.5, 30, -30), logits=True
    )
    assert (
        found.bayes_log_loss.lower[0] < math.log(2) * (1 - 2**-12) < found.bayes_log_loss.upper[0]
    )
    assert found.bayes_log_loss.mean[24] == 0 and 0.01 < found.bayes_log_loss.upper[24] < 0.05
    # The model has made no error here, but one in 50 would be no surprise.
    assert found.log_loss.mean[24] < 1e-9 and found.log_loss.upper[24] > 30 / 50


def test_logits_and_certain_forecasts(batch, score):
    p = batch[2]
    assert score(np.log(p / (1 - p))[..., None], logits=True).kl.mean.max() < 1e-15
    assert np.isfinite(score(np.where(p >= 0.5, 900, -900), logits=True).log_loss).all()
    for hard in (score(p >= 0.5), score(np.where(p >= 0.5, np.inf, -np.inf), logits=True)):
        assert np.isposinf([hard.kl, hard.log_loss]).all() and not hard.gap.mean.any()
    single = bayesicl.score(Family("dictators", 1), [[1], [1]], [0, 0], [0.5, 0])
    assert np.allclose([single.log_loss.mean, single.kl.mean], [[math.log(2), 0], [0, 0]])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda p: np.where(np.arange(8) == 3, np.nan, p), "nan at episode 0, position 3"),
        (lambda p: np.log(p / (1 - p)), "not a probability.*logits=True"),
        (lambda p: np.where(p >= 0.5, 1, -1), "`forecasts > 0`"),
        (np.log, r"logarithms of probabilities, pass exp\(forecasts\)$"),
        (lambda p: 100 * p, "percentages"),
        (lambda p: [*np.ma.masked_less(p, 0.2)], "masked"),
        (lambda p: xr.DataArray(p, dims=("position", "episode")), "transpose"),
        (lambda p: p.T, r"y's shape \(400, 8\)"),
        (lambda p: np.stack([1 - p, p], axis=2), "class 1"),
        (lambda p: p.astype(str), "must hold numbers"),
    ],
)
def test_bad_forecasts_name_their_fault(batch, score, change, message):
    with pytest.raises(InvalidInput, match=message):
        score(change(batch[2]))


def test_probabilities_and_their_logarithms_are_not_taken_for_logits(batch, score):
    p = batch[2]
    with pytest.raises(InvalidInput, match="far better as probabilities"):
        score(p, logits=True)
    with pytest.raises(InvalidInput, match="far better as logarithms of probabilities"):
        score(np.log(p), logits=True)
    for logits in (np.zeros_like(p), np.log(p / (1 - p)).clip(0, 1)):
        assert score(logits, logits=True).mismatch is None


def test_beating_bayes_beyond_doubt_is_reported(batch, score):
    _, y, p = batch
    with pytest.warns(SourceMismatch, match="accuracy at position 5. So the source does not match"):
        assert score(np.where(np.arange(8) == 5, y, 0.5)).mismatch
    # This model has seen the labels, but that changes none of its answers.
    with pytest.warns(SourceMismatch, match="in log loss"):
        score(np.where((p >= 0.5) == y, y, p))


@pytest.mark.parametrize(
    "fault", ["shifted", "other episodes", "less noise", "more noise", "unplanted"]
)
def test_labels_that_do_not_follow_the_source_are_reported_for_any_model(fault):
    source = bayesicl.suite("conjunction" if fault == "unplanted" else "majority", 8, noise=0.1)
    noise = {"less noise": 0.03, "more noise": 0.2}.get(fault, 0.1)
    X, y, w = draw_episodes(bayesicl.suite(source.name, 8, noise=noise), 20, 200)
    if fault == "unplanted":
        X, y = np.random.default_rng(0).integers(2, size=X.shape), np.zeros_like(y)
        y += (X * w[:, None] - (1 - X) * w[:, None] >= 0).all(axis=2)
        y ^= np.random.default_rng(1).random(y.shape) < 0.1
    y = np.roll(y, (fault == "other episodes", fault == "shifted"), axis=(0, 1))
    with pytest.warns(SourceMismatch, match="do not fit.*noise rate.*planted.*shifted"):
        found = bayesicl.score(source, X, y, np.full(y.shape, 0.5))
    assert np.isnan(found.expected_gap).all() and np.isnan(found.overall["expected_gap"]).all()
    assert found.mismatch in repr(found) and "Warning" in found._repr_html_()
    assert "does not match" in plot_risk(found).axes[0].get_title("left")


def test_luck_at_one_of_many_positions_is_not_reported():
    random = np.random.default_rng(0)
    y, answers = random.integers(2, size=(2, 400, 3000))
    coin = Family("dictators", 1)
    found = bayesicl.score(coin, np.ones((*y.shape, 1)), y, answers, bayes=np.full(y.shape, 0.5))
    assert found.accuracy.mean.max() > 0.5 + 3 * 0.025 and found.mismatch is None


def test_every_result_has_a_short_summary_and_a_table(score, batch):
    name = "<b>$x$"
    source = bayesicl.FiniteClass([[0, 1], [1, 0]], [[0], [1]], name=name)
    results = [
        score(batch[2]),
        bayesicl.exact_risk(Family("dictators", 8, 0.1), 40),
        bayesicl.estimate_risk(source, 40, 3, learners={name: lambda X, y, x: 0}),
        bayesicl.risk_bounds(FAMILY, 1000),
        bayesicl.predict(FAMILY, [[1, 0, 1]] * 200, [1] * 200, [[1, 1, 0]] * 50),
    ]
    for result in results:
        assert len(repr(result).splitlines()) < 13 and len(repr(result)) < 1200
        assert "<table>" in result._repr_html_() and "<b>" not in result._repr_html_()
    assert repr(results[3]).splitlines()[-2].split()[0] == "1000"
    assert repr(bayesicl.predict(FAMILY, queries=[]))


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
    square = xr.DataArray(y[:, :2], dims=("run", "step"))
    with pytest.raises(InvalidInput, match="forecasts: .* transpose"):
        bayesicl.score(family, X[:, :2], square, square.T)
    with pytest.raises(InvalidInput, match="class 1's logit less class 0's"):
        bayesicl.score(family, X, y, np.zeros((2, 3, 2)), logits=True)
