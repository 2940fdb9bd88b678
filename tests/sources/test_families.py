"""Each family against its definition in docs/sources.md, and arrays as people pass them."""

import itertools
import pickle
import zlib
from collections import Counter
from fractions import Fraction
from random import Random

import numpy as np
import pandas as pd
import pytest

import bayesicl
from bayesicl import Family, InvalidInput, Refused, draw_episode, load_task, predict
from bayesicl.sources.families import NAMES


def table_entry(w, x):
    bits = w[x[:4] == 1]
    return x[4 + bits[0] + 2 * bits[1]]


DEFINITIONS = [
    (Family("dictators", 4), 4, lambda w, x: w[x.argmax()]),
    (Family("parities", 4), 16, lambda w, x: w @ x % 2),
    (Family("parities", 4, reads=2), 6, lambda w, x: w @ x % 2),
    (Family("conjunctions", 4, density="3/4"), 16, lambda w, x: x[w == 1].all()),
    (Family("disjunctions", 4), 16, lambda w, x: x[w == 1].any()),
    (Family("majorities", 4), 16, lambda w, x: 2 * x[w == 1].sum() >= w.sum()),
    (Family("thresholds", 4), 16, lambda w, x: (w == x).sum() >= 2),
    (Family("thresholds", 4, at_least=3, reads=1), 4, lambda w, x: (w == x).sum() >= 3),
    (Family("local-tables", 4, reads=2), 6 * 14, table_entry),
]


@pytest.mark.parametrize(("family", "size", "h"), DEFINITIONS)
def test_labels_follow_the_definition(family, size, h):
    inputs = dict(family.inputs())
    assert (len(inputs), family.size, sum(inputs.values())) == (size, size, 1)
    for x, w in itertools.product(inputs, range(16)):
        bits = np.array([w >> i & 1 for i in range(4)])
        assert family.label(w, x) == family.rule(x).label(w) == h(bits, np.array([*map(int, x)]))


@pytest.mark.parametrize("family", [family for family, _, _ in DEFINITIONS])
def test_draws_follow_the_input_law(family):
    random, draws, law = Random(0), 8000, dict(family.inputs())
    seen = Counter(family.draw_input(random) for _ in range(draws))
    assert seen.keys() == law.keys()
    for x, chance in law.items():
        assert abs(seen[x] - draws * chance) < 5 * (draws * chance) ** 0.5


@pytest.mark.parametrize("name", NAMES)
def test_a_huge_input_space_is_never_listed(name):
    family = pickle.loads(pickle.dumps(Family(name, 10_000)))
    assert draw_episode(family, 2).X.shape == (2, family.width)


def test_a_longer_episode_extends_a_shorter_one_and_noise_has_its_rate():
    family = Family("parities", 6, "1/4")
    X, y, w = draw_episode(family, 4000, seed=3)
    assert 0.22 < np.mean(X @ w % 2 != y) < 0.28
    assert np.array_equal(draw_episode(family, 9, seed=3).X, X[:9])
    assert not np.array_equal(draw_episode(family, 9, seed=-3).X, X[:9])


def test_parities_of_a_hundred_bits_are_learned():
    family = Family("parities", 100)
    X, y, _ = draw_episode(family, 160, seed=1)
    assert [answer.p for answer in predict(family, X[:150], y[:150], X[150:])] == list(y[150:])
    assert predict(family, X[:50], y[:50], X[150])[0].p == Fraction(1, 2)


def test_a_conjunction_with_no_context_holds_with_probability_one_half_for_each_zero():
    query = [0] * 70 + [1] * 30
    assert predict(Family("conjunctions", 100), [], [], query)[0].p == Fraction(1, 2**70)


@pytest.mark.parametrize("dtype", [bool, np.int8, np.uint64, np.float32, ">i4"])
def test_any_dtype_and_layout_gives_the_same_answer(dtype):
    family = Family("majorities", np.int64(5), np.float32(0.1))
    X, y, _ = draw_episode(family, 7)
    expected = predict(Family("majorities", 5, "1/10"), X.tolist(), y.tolist(), X.tolist())
    assert predict(family, np.asfortranarray(X, dtype), y.astype(dtype), X) == expected


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([[0, 1], [1, 1]], [1, -1], "y: holds ±1.*`y > 0`"),
        ([[-1, 1]], [1], "X: holds ±1"),
        ([[0, 256]], [1], "X: must hold only 0 and 1, not 256"),
        ([[0, 1]], [np.nan], "y: must hold only 0 and 1, not nan"),
        ([[0, 1, 1]], [1], r"X: must have shape \(n, 2\)"),
        ([[[0, 1]]], [1], r"X: must have shape \(n, 2\)"),
        ([[0, 1], [1]], [1, 1], "X: its rows differ"),
        ([[0, 1]], [1, 0], r"y: must have shape \(1,\)"),
        ([[0, 1]], ["1"], "y: must hold the numbers"),
        ([[0, 1]], np.ma.array([1], mask=[True]), "y: has masked"),
        ([[0, 1]], None, "both or neither"),
        ([[0, 1], [0, 1]], [0, 1], "no description fits"),
    ],
)
def test_a_bad_context_names_its_fault(X, y, message):
    with pytest.raises(InvalidInput, match=message):
        predict(Family("parities", 2), X, y, [[1, 1]])


@pytest.mark.parametrize(
    ("name", "fields", "message"),
    [
        ("parity", {}, "family: .* is not one of"),
        ("sparse-parities", {}, 'use "parities" with reads=3.*suite'),
        ("parities", {"bits": 0}, "bits: must be at least 1"),
        ("parities", {"bits": 2.5}, "bits: must be a whole number"),
        ("parities", {"bits": 10**9}, "bits: .* past the limit"),
        ("parities", {"noise": 0.5}, "noise: must be at least 0 and below 1/2"),
        ("parities", {"reads": 5}, "reads: must be at most"),
        ("parities", {"density": 1}, "density: must be above 0"),
        ("parities", {"at_least": 1}, "only to thresholds"),
        ("thresholds", {"at_least": 5}, "at_least: must be at most"),
        ("dictators", {"reads": 2}, "always reads 1"),
        ("local-tables", {"density": 0.5}, "density: does not apply"),
        ("local-tables", {"bits": 40, "reads": 30}, "reads: 30 is past the limit"),
    ],
)
def test_a_bad_family_names_its_fault(name, fields, message):
    with pytest.raises((InvalidInput, Refused), match=message):
        Family(name, **{"bits": 4} | fields)


def test_dataframes_of_any_dtypes_and_column_order_give_the_same_answer():
    family = Family("majorities", 3, "1/10")
    X, y, _ = draw_episode(family, 6)
    expected = predict(family, X, y, X)
    frame = pd.DataFrame(X, columns=["a", "b", "c"]).astype({"a": bool, "b": float})
    for table in (frame, frame.convert_dtypes(), frame.astype(object), frame.astype("category")):
        assert (
            predict(family, table, pd.Series(y, dtype="Int8"), table[["c", "a", "b"]]) == expected
        )
    assert predict(family, frame, y, frame.iloc[2][::-1]) == expected[2:3]
    rows = [frame.iloc[t][:: (-1) ** t] for t in range(6)]
    assert predict(family, rows, y, frame[["c", "a", "b"]]) == expected
    assert predict(family, frame, y, rows[1:]) == expected[1:]
    assert predict(family, frame, y, pd.DataFrame(X)) == expected
    assert predict(family, pd.DataFrame(X), y, pd.DataFrame(X)[[2, 0, 1]]) == expected
    for context, labels, queries, message in [
        (frame, y, frame.rename(columns={"c": "d"}), '"d" is in only one'),
        (frame, pd.Series(y)[::-1], frame, "y: has its labels"),
        (frame.convert_dtypes().shift(), y, frame, "X: must hold the numbers 0 and 1, not <NA>"),
    ]:
        with pytest.raises(InvalidInput, match=message):
            predict(family, context, labels, queries)


def test_a_rule_takes_a_row_in_any_form():
    family = Family("conjunctions", 3)
    rows = ("110", [1, 1, 0], np.array([1, 1, 0]), (True, 1.0, 0))
    assert len({family.rule(row) for row in rows}) == 1
    for row in (None, 6, [1, 2, 0], [[1, 1, 0]], np.ones((3, 3)), [1, 1]):
        with pytest.raises(InvalidInput, match="the input"):
            family.rule(row)


def test_a_seed_gives_the_episodes_that_it_always_gave(request):
    task = load_task(request.config.rootpath / "examples" / "dictators.json")
    sources = [task, *(family for family, _, _ in DEFINITIONS), Family("parities", 70, 0.3)]
    drawn = [[a.tolist() for a in draw_episode(s, 30, seed=-5, number=17)] for s in sources]
    assert zlib.crc32(repr(drawn).encode()) == 4050726415  # from version 0.1.0


def test_an_input_outside_the_family_is_rejected():
    with pytest.raises(InvalidInput, match="exactly 1"):
        predict(Family("dictators", 3), queries=[1, 1, 0])


def test_a_task_takes_names_and_defaults_to_its_own(request):
    task = load_task(request.config.rootpath / "examples" / "or.json")
    assert predict(task)[0].p == Fraction(9, 14)
    assert predict(task, np.array(["a"]), np.array([True]), "b") == predict(task)
    assert predict(task, pd.DataFrame({"b": [0], "a": [1]}), [1], [0, 1]) == predict(task)
    assert predict(task, [], [], ["b"])[0].p == Fraction(1, 2)


def test_every_exported_name_loads():
    assert all(getattr(bayesicl, name).__name__ == name for name in bayesicl.__all__)


def test_each_episode_of_a_batch_must_have_its_labels_in_the_order_of_its_rows():
    family, X, y = Family("parities", 1, 0.25), pd.DataFrame({"a": [1, 0]}), pd.Series([1, 0])
    assert bayesicl.predictive(family, [X, X], [y, y]).tolist() == [[0.5, 0.25]] * 2
    with pytest.raises(InvalidInput, match="^y: has its labels"):
        bayesicl.predictive(family, [X, X], [y, y[::-1]])
