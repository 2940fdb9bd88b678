"""A source that a user wrote: what its methods get, and what is said of its faults."""

import json
from fractions import Fraction

import numpy as np
import pytest

from bayesicl import (
    Episode,
    InvalidInput,
    Source,
    draw_episode,
    draw_episodes,
    predict,
    predictive,
    save_episodes,
)


def source_with(tasks=(0,), entries=(0, 1), **changes):
    def draw(self, random, length):
        w = random.choice(tasks)
        return Episode([[random.choice(entries)] for _ in range(length)], [1] * length, w)

    fields = {"name": "own", "width": 1, "draw": draw, "means": lambda *_: [Fraction(1, 2)]}
    return type("Own", (Source,), {k: v for k, v in (fields | changes).items() if v is not None})()


def test_arithmetic_on_the_examples_does_not_wrap():
    def means(self, X, y, queries, budget):
        return [Fraction(sum(y) + 1, len(y) + 2) if 2 * x[0] - 1 < 0 else 1 for x in queries]

    source, X, y = source_with(means=means), np.zeros((300, 1)), np.ones(300)
    assert predictive(source, X, y)[-1] == 300 / 301
    (answer,) = predict(source, X, y, [[0]])
    assert answer.p == Fraction(301, 302) and type(answer.p.numerator) is int
    shared = source_with(episode_means=lambda self, X, y, budget: (X[:, 0] - y < 0) / 4)
    assert predictive(shared, X, y)[0] == 0.25


@pytest.mark.parametrize("tasks", [("or", "parity"), (0, 0.5), (1, 2**64 - 1), (1, 2**70)])
@pytest.mark.parametrize("order", [1, -1])
def test_a_batch_keeps_each_task_whatever_the_first_one_was(tasks, order):
    source = source_with(tasks[::order])
    singly = [draw_episode(source, 1, number=number).w.item() for number in range(8)]
    assert set(singly) == set(tasks)
    assert draw_episodes(source, 1, 8).w.tolist() == singly


@pytest.mark.parametrize("entries", [(1, 200), (200, 1)])
def test_a_file_keeps_each_input_and_names_the_source(entries, tmp_path):
    source = source_with(
        entries=entries,
        read=lambda self, name, value: np.asarray(value, np.uint8),
        describe=lambda self: {"depth": 3},
    )
    save_episodes(tmp_path / "own.npz", source, 3, 4)
    with np.load(tmp_path / "own.npz") as file:
        assert set(file["X"].flat) == {1, 200}
        described = json.loads(str(file["source"]))
    assert described == {"kind": "Own", "name": "own", "noise": "0", "depth": 3}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"width": None}, "Own must set its width"),
        ({"name": None}, "Own must set its name"),
        ({"noise": Fraction(7, 10)}, "its noise: must be at least 0 and below 1/2"),
        ({"entries": [0.5]}, "its method `read` refuses"),
        ({"tasks": [[1], [1, 2]]}, "pad them to one shape"),
        ({"tasks": [Fraction(1, 3)]}, "its w holds Python objects"),
        ({"describe": lambda self: {"rate": Fraction(1, 3)}}, "must give JSON"),
        ({"means": lambda *_: Fraction(1, 2)}, "means of the source own: must be a list"),
        ({"means": lambda *_: []}, "there are 0, for 1"),
        ({"means": lambda *_: [Fraction(3, 2)]}, "3/2 is not a probability"),
        ({"episode_means": lambda *_: [0.5, np.nan]}, "a probability for each position"),
    ],
)
def test_a_fault_is_named_and_no_file_is_written(changes, message, tmp_path):
    with pytest.raises(InvalidInput, match=message):
        save_episodes(tmp_path / "own.npz", source_with(**changes), 2, 8)
    assert not list(tmp_path.iterdir())
