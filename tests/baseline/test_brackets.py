"""A `Bracket`, and a score against one. The sides here are made from the exact Bayes."""

import numpy as np
import pytest
from matplotlib.figure import Figure

import bayesicl
from bayesicl import InvalidInput, SourceMismatch, plot_risk
from bayesicl.baseline.brackets import Bracket

pytestmark = pytest.mark.filterwarnings("error")

FAMILY = bayesicl.Family("majorities", 3, "1/10")


@pytest.fixture(scope="module")
def batch():
    """The informed side is a mean of four posterior draws, and the blind side a shaken Bayes."""
    X, y, _ = bayesicl.draw_episodes(FAMILY, 8, 600)
    p, random = bayesicl.predictive(FAMILY, X, y), np.random.default_rng(0)
    informed = 0.1 + 0.8 * random.binomial(4, ((p - 0.1) / 0.8).clip(0, 1)) / 4
    return X, y, p, (p + random.normal(0, 0.15, p.shape)).clip(0.1, 0.9), informed


def cross_entropy(b, q):
    return -q * np.log(b) - (1 - q) * np.log(1 - b)


def test_the_bounds_are_their_definitions_and_hold_the_exact_risk(batch):
    _, y, _, b, q = batch
    found = Bracket(blind=b, informed=q, y=y)
    for bounds, overall, ends in [
        (
            found.accuracy,
            found.overall["accuracy"],
            (np.where(b >= 0.5, q, 1 - q), np.fmax(q, 1 - q)),
        ),
        (found.log_loss, found.overall["log_loss"], (cross_entropy(q, q), cross_entropy(b, q))),
    ]:
        assert np.allclose(bounds[:2], np.mean(ends, axis=1))
        assert np.allclose(overall[:2], np.mean(ends, axis=(1, 2)))
        assert overall.lower < overall.at_least < overall.at_most < overall.upper
    truth = 1 - np.array(bayesicl.exact_risk(FAMILY, 3).bayes, float)
    assert all((found.accuracy.lower[:4] < truth) & (truth < found.accuracy.upper[:4]))


def test_the_blind_side_alone_is_scored_on_the_labels(batch):
    X, y, p, b, _ = batch
    found = Bracket(blind=b, informed=None, y=y)
    assert np.allclose(found.accuracy.at_least, ((b >= 0.5) == y).mean(axis=0))
    assert np.allclose(found.log_loss.at_most, cross_entropy(b, y).mean(axis=0))
    assert np.isnan([found.accuracy[1::2], found.log_loss[::2]]).all()
    score = bayesicl.score(FAMILY, X, y, p, bayes=found)
    assert score.overall["gap"].at_least < 0 and np.isnan([score.gap.at_most, score.kl.upper]).all()
    assert "only the blind side" in repr(found) and "only the blind side" in repr(score)
    for show, side in [("accuracy", "lower"), ("risk", "upper"), ("log_loss", "upper")]:
        (line,) = plot_risk(found, show=show).axes[0].lines
        assert line.get_label() == f"bounds on Bayes ({side} bound only)"
        assert np.isfinite(line.get_ydata()).all()


def test_a_certain_informed_side_and_one_episode():
    found = Bracket(blind=[0.5, 0.75], informed=[0, 1], y=[0, 1])
    assert found.accuracy.at_least.tolist() == [0, 1] and not found.log_loss.at_least.any()
    assert np.allclose(found.log_loss.at_most, -np.log([0.5, 0.75]))
    assert np.isfinite(found.log_loss.upper).all()


def test_a_score_against_a_bracket_bounds_the_exact_score(batch):
    X, y, p, b, q = batch
    model = (1 + X.sum(axis=2)) / 6
    exact = bayesicl.score(FAMILY, X, y, model, bayes=p)
    found = bayesicl.score(FAMILY, X, y, model, bayes=Bracket(blind=b, informed=q, y=y))
    assert np.array_equal(found.log_loss, exact.log_loss)
    for name in ("bayes_accuracy", "bayes_log_loss", "gap", "expected_gap", "kl"):
        band = found.overall[name]
        assert not hasattr(band, "mean") and name not in found.table()
        assert band.lower < band.at_least < exact.overall[name].mean < band.at_most < band.upper
    assert np.allclose(found.gap[:2], found.bayes_accuracy[:2] - found.accuracy.mean)
    assert np.allclose(found.kl.at_most, (cross_entropy(model, q) - cross_entropy(q, q)).mean(0))

    axes = Figure().subplots()
    for label in "ab":
        plot_risk(found, ax=axes, show="risk", label=label)
    legend = [text.get_text() for text in axes.get_legend().get_texts()]
    assert legend == ["bounds on Bayes", "a", "noise rate", "b"]
    drawn = [line.get_ydata() for line in axes.lines[:2]]
    assert np.allclose(drawn, 1 - np.array(found.bayes_accuracy[1::-1]))


def test_other_labels_and_a_peeking_model_are_caught(batch):
    X, y, p, b, q = batch
    found, rolled = Bracket(blind=b, informed=q, y=y), np.roll(y, 1, axis=0)
    with pytest.raises(InvalidInput, match="bracket for other episodes"):
        bayesicl.score(FAMILY, X, rolled, p, bayes=found)
    with pytest.warns(SourceMismatch, match="shifted"):
        assert "Warning" in repr(Bracket(blind=b, informed=q, y=rolled))
    with pytest.warns(SourceMismatch, match="beats the upper bound"):
        assert np.isnan(bayesicl.score(FAMILY, X, y, y, bayes=found).expected_gap).all()
