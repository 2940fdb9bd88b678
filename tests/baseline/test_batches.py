"""Batches of any source: their probabilities, their limits and their workers."""

import signal
import subprocess
import sys
from fractions import Fraction

import numpy as np
import psutil
import pytest

import bayesicl
from bayesicl import (
    Episode,
    Family,
    FiniteClass,
    InvalidInput,
    Options,
    Refused,
    Source,
    Task,
    draw_episode,
    draw_episodes,
    estimate_risk,
    predict,
    predictive,
)
from bayesicl.sources.problems import Problem


class Constant(Source):
    """The least that a user must write: the label is one hidden bit, and a call costs `seconds`."""

    name, width = "constant", 1

    def __init__(self, seconds=0):
        self.seconds, self.calls = seconds, 0

    def draw(self, random, length):
        w = random.getrandbits(1)
        return Episode([[1]] * length, [w] * length, w)

    def means(self, X, y, queries, budget):
        budget.charge(self.seconds)
        self.calls += 1
        return [Fraction(int(y[0])) if len(y) else Fraction(1, 2)] * len(queries)


INPUTS = {"a": {"reads": [0, 1], "table": "0111"}, "b": {"reads": [0], "table": "01"}}
SOURCES = [
    Task(bits=2, noise="1/5", inputs=INPUTS),
    Family("parities", 4, "1/3"),
    Family("local-tables", 4),
    FiniteClass(np.eye(4), [[0.5], [2], [300], [-1]], prior=[1, 2, 3, 4]),
    bayesicl.suite("conjunction", 4),
    Constant(),
]


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: type(source).__name__)
def test_every_function_takes_every_source(source):
    X, y, w = draw_episodes(source, 6, 3, 7)
    assert (X.shape[:2], X.ndim, y.shape, len(w)) == ((3, 6), 3, (3, 6), 3)
    single, found = draw_episode(source, 6, seed=7, number=2), predictive(source, X, y)
    assert np.array_equal(single.y, y[2]) and np.array_equal(single.w, w[2])
    assert found.dtype == np.float64
    assert np.array_equal(predictive(source, single.X, single.y), found[2])
    exact = [predict(source, X[2, :t], y[2, :t], X[2, t])[0].p_hat for t in range(6)]
    assert found[2] == pytest.approx(exact, abs=1e-12)
    risk = estimate_risk(source, 5, 3, seed=7).bayes.mean
    assert risk == pytest.approx(np.minimum(found, 1 - found).mean(axis=0))
    assert not bayesicl.score(source, X, y, found).gap.mean.any()
    for length, count in [(0, 2), (2, 0)]:
        assert predictive(source, *draw_episodes(source, length, count)[:2]).shape == (
            count,
            length,
        )


def test_rounding_never_reaches_or_leaves_a_tie_or_a_certainty():
    nearly_fair = Family("dictators", 1, Fraction(1, 2) - Fraction(1, 10**30))
    found = predictive(nearly_fair, np.ones((5, 1)), [1, 0, 0, 1, 1])
    assert np.sign(found - 0.5).tolist() == [0, 1, 0, -1, 0]
    assert (
        0 < predictive(FiniteClass([[0], [1]], [[1]], prior=[10**400, 1]), [[1]], [1])[0] < 1e-300
    )
    assert 1 - 1e-15 < predictive(Family("disjunctions", 99), np.ones((1, 99)), [0])[0] < 1


@pytest.mark.parametrize(
    "source", [Family("dictators", 1), FiniteClass([[0], [1]], [[1]]), Constant()]
)
@pytest.mark.parametrize("position", [1, 3])
def test_an_impossible_episode_is_named_with_its_position(source, position):
    y = np.ones((4, 4))
    y[2, position] = y[3, 1] = 0
    with pytest.raises(bayesicl.Impossible, match=f"episode 2, position {position} "):
        predictive(source, np.ones((4, 4, 1)), y)


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (np.ones((2, 3, 2)), np.ones((3, 2)), r"X: must have shape \(3, 2, 2\)"),
        (np.ones((2, 3, 2)), np.ones((2, 3, 2)), "y: must have shape"),
        (-np.ones((2, 3, 2)), np.ones((2, 3)), "X: holds ±1"),
        (np.ones((2, 3, 2)), np.ones((2, 3)), "episode 0, position 0 .* the input .* exactly 1"),
    ],
)
def test_a_bad_batch_names_its_fault(X, y, message):
    with pytest.raises(InvalidInput, match=message):
        predictive(Family("dictators", 2), X, y)


def test_what_a_source_cannot_do_is_refused_by_name():
    with pytest.raises(Refused, match="risk_bounds: the source constant"):
        bayesicl.risk_bounds(Constant(), 3)


def test_the_time_limit_covers_all_episodes_and_refuses_early():
    limit = Options(seconds=101)
    assert estimate_risk(Constant(1), 0, 100, options=limit).episodes == 100
    for count, calls in [(200, 4), (1000, 0)]:
        source = Constant(1)
        with pytest.raises(Refused, match="--time-limit"):
            estimate_risk(source, 0, count, options=limit)
        assert source.calls <= calls


def test_huge_jobs_are_refused_before_anything_is_drawn(monkeypatch):
    family = Family("majorities", 10_000)
    monkeypatch.setattr(Family, "draw_named", lambda *_: pytest.fail("drew an episode"))
    with pytest.raises(Refused, match="--memory"):
        Problem.drawn(family, 10_000, 0)
    with pytest.raises(Refused, match="--memory"):
        draw_episode(family, 10_000, options=Options(memory=10**8))
    with pytest.raises(Refused, match="--time-limit"):
        estimate_risk(Family("parities", 3), 10_000, 10**7)
    with pytest.raises(Refused, match="--memory"):
        draw_episodes(Constant(), 10_000, 10**5)


@pytest.mark.slow
def test_workers_change_no_value_and_no_error():
    X, y, _ = draw_episodes(SOURCES[2], 12, 30)
    assert np.array_equal(predictive(SOURCES[2], X, y, workers=2), predictive(SOURCES[2], X, y))
    X[7:, -1], y[7:, -1] = X[7:, 0], 1 - y[7:, 0]
    with pytest.raises(InvalidInput, match="episode 7, position 11"):
        predictive(SOURCES[2], X, y, workers=2)


def test_no_worker_starts_without_room_for_it():
    source = Constant()
    estimate_risk(source, 0, 5, workers=2, options=Options(memory=10**8))
    assert source.calls == 5


def test_progress_goes_to_a_function_or_to_standard_error(monkeypatch, capsys):
    monkeypatch.setattr("bayesicl.progress.SECONDS_BETWEEN_LINES", 0)
    batch, reports = (Constant(), np.ones((2, 1, 1)), np.ones((2, 1))), []
    predictive(*batch, options=Options(progress=reports.append))
    predictive(*batch, progress=False)
    assert (reports, capsys.readouterr().err) == ([0.5, 1], "")
    predictive(*batch)
    estimate_risk(Constant(), 0, 1, progress=True)
    assert capsys.readouterr().err.split()[1::3] == ["50%", "100%", "100%"]


@pytest.mark.slow
def test_workers_end_with_a_program_that_is_terminated():
    program = (
        "import bayesicl as b; b.estimate_risk(b.Family('parities', 3), 20, 10**6, workers=2, "
        "progress=lambda done: done == 1e-6 and print(flush=True))"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        children = psutil.Process(process.pid).children()
        process.send_signal(signal.SIGTERM)
        # The pipe closes only when the last process that holds it has ended.
        try:
            process.communicate(timeout=120)
        finally:
            for child in filter(psutil.Process.is_running, children):
                child.kill()
    assert len(children) >= 2
