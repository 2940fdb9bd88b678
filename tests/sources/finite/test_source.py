"""`FiniteClass` against Bayes's theorem written out, in each form that a user may give it."""

import itertools
import math
from collections import Counter
from fractions import Fraction
from random import Random

import numpy as np
import pandas as pd
import pytest

from bayesicl import (
    Family,
    FiniteClass,
    InvalidInput,
    Options,
    Refused,
    draw_episode,
    draw_episodes,
    estimate_risk,
    exact_risk,
    predict,
    predictive,
    risk_bounds,
)

ROWS = [[0, 0], [0, 1], [1, 0], [1, 1]]


def posterior_mean(matrix, prior, law, noise, context, query):
    masses = []
    for labels, mass, weights in zip(matrix, prior, law, strict=True):
        for x, y in context:
            mass *= Fraction(weights[x]) / sum(weights) * (1 - noise if labels[x] == y else noise)
        masses.append(mass * Fraction(weights[query]) / sum(weights))
    return sum(m for m, labels in zip(masses, matrix, strict=True) if labels[query]) / sum(masses)


@pytest.mark.parametrize("seed", range(40))
def test_predictions_follow_from_the_joint_law(seed):
    random = Random(seed)
    count = random.randint(1, 6)
    matrix = [random.choices([0, 1], k=4) for _ in range(count)]
    sizes = [0, 1, 1, 2, Fraction(1, 3)] + [Fraction(1, 10**400), 10**30] * (seed % 5 == 0)
    prior = [1, *random.choices(sizes, k=count - 1)]
    law = [[1, *random.choices(sizes, k=3)] for _ in range(count)]
    given = random.choice([law, law, law[0], None])
    law = law if given is law else [given or [1] * 4] * count
    noise = random.choice([0, 0, Fraction(1, 10), Fraction(1, 10**120), Fraction(49, 100)])
    source = FiniteClass(matrix, 2, prior=prior, law=given, noise=noise)
    X, y, _ = draw_episode(source, 12, seed=seed)
    places, floats = X @ [2, 1], predictive(source, X, y)
    for t in range(12):
        p = posterior_mean(
            matrix, prior, law, noise, [*zip(places, y[:t], strict=False)], places[t]
        )
        answer = predict(source, X[:t], y[:t], [X[t], X[t]])[1]
        assert answer.p == p
        assert abs(floats[t] - answer.p_hat) < 1e-14
        for mark in (0, 0.5, 1):
            assert np.sign(floats[t] - mark) == np.sign(answer.p_hat - Fraction(mark))


def test_a_matrix_a_function_and_a_list_of_functions_are_the_family_that_they_spell():
    tasks = [*itertools.product([0, 1], repeat=3)]
    family = Family("parities", 3, 0.1)
    X, y, _ = draw_episodes(family, 15, 4)
    expected = predictive(family, X, y)
    assert (expected == 0.5).sum() > 4
    for source in [
        FiniteClass(np.array(tasks) @ np.array(tasks).T % 2, 3, noise=0.1),
        FiniteClass(lambda w, x: x @ w % 2, tasks[::-1], tasks=iter(tasks), noise=0.1),
        FiniteClass(
            [lambda x, w=w: x @ w % 2 == 1 for w in tasks], 3, law=lambda h, x: 1, noise=0.1
        ),
    ]:
        found = predictive(source, X, y)
        assert abs(found - expected).max() < 1e-14
        assert np.array_equal(found == 0.5, expected == 0.5)


def test_a_long_episode_revives_a_hypothesis_that_floats_would_have_lost():
    source = FiniteClass([[0], [1]], [[1]], noise=0.1)
    y = [1] * 500 + [0] * 501
    assert predictive(source, np.ones((1001, 1)), y)[-3:].tolist() == pytest.approx(
        [0.1 + 0.8 * 81 / 82, 0.82, 0.5], abs=1e-13
    )


def test_draws_follow_the_prior_the_law_and_the_noise():
    matrix, prior, law = [[0, 1, 1, 0], [1, 1, 0, 0]], [1, 3], [[1, 0, 2, 1], [0.1, 0.1, 0.1, 0.7]]
    X, y, w = draw_episodes(FiniteClass(matrix, 2, prior=prior, law=law, noise=0.2), 1, 4000)
    seen = Counter(zip(w, X[:, 0] @ [2, 1], y[:, 0], strict=True))
    for h, x, label in itertools.product(range(2), range(4), range(2)):
        mean = 1000 * prior[h] * law[h][x] / sum(law[h]) * (0.8 if matrix[h][x] == label else 0.2)
        assert abs(seen[h, x, label] - mean) <= 4.5 * mean**0.5


def test_learners_get_features_and_named_columns_are_matched():
    inputs = pd.DataFrame({"height": [0.5, 1.5, 2.5], "wide": [True, False, True]})
    source = FiniteClass(lambda cut, x: x[0] > cut, inputs, tasks=[0, 1, 2])
    seen = set()
    estimate_risk(source, 9, 3, learners={"spy": lambda X, y, x: seen.add(tuple(x)) or 0})
    assert seen == {(0.5, 1), (1.5, 0), (2.5, 1)}
    (answer,) = predict(source, queries=inputs[["wide", "height"]][1:2])
    assert (answer.query, answer.p) == ("1.5,0.0", Fraction(2, 3))
    with pytest.raises(InvalidInput, match="episode 0, position 1.*not one of the class's inputs"):
        predictive(source, [[0.5, 1], [0.6, 1]], [0, 0])


@pytest.mark.parametrize(("own", "given"), [("f8", "f4"), ("f8", "f2"), ("f4", "f8"), ("f4", "f2")])
def test_features_are_known_in_a_shorter_float(own, given):
    source = FiniteClass([[0, 1], [1, 1], [0, 1]], np.array([[0.1], [0.2]], own))
    assert predictive(source, np.array([[0.2], [0.1]], given), [1, 1]).tolist() == [1, 1 / 3]
    assert predict(source, np.array([[0.2]], given), [1], [[0.1]])[0].p == Fraction(1, 3)
    with pytest.raises(InvalidInput, match="not one of"):
        predictive(source, np.array([[0.101]], given), [1])


def test_close_inputs_are_never_taken_for_each_other():
    with pytest.raises(InvalidInput, match="not one of"):
        predictive(FiniteClass([[0, 1]], [[0.1], [0.1 + 1e-12]]), np.float32([[0.1]]), [1])
    source = FiniteClass([[0, 1, 1]], [[2**60], [2**60 + 1], [2]])
    assert [a.p for a in predict(source, queries=[[2**60], [2**60 + 1]])] == [0, 1]
    for stranger in (2**60 + 2, 2.5, math.nan):
        with pytest.raises(InvalidInput, match="not one of"):
            predictive(source, [[stranger]], [1])


@pytest.mark.parametrize("prior", [[2**63 + 1, 2**63, 0], [10**17 + 1, 10**17, 0.0]])
def test_long_whole_weights_stay_exact(prior):
    (answer,) = predict(FiniteClass([[0], [1], [1]], [[1]], prior=prior), queries=[[1]])
    assert (answer.p, answer.bayes) == (Fraction(prior[1], prior[0] + prior[1]), 0)


def test_tables_whose_labels_are_in_another_order_are_refused():
    matrix = pd.DataFrame([[0, 1], [1, 1]], ["f", "g"], ["a", "b"])
    inputs, prior = pd.DataFrame([[2], [3]], ["a", "b"]), pd.Series([1, 3], ["f", "g"])
    tables = {"hypotheses": matrix, "inputs": inputs, "prior": prior, "law": matrix + 1}
    assert predict(FiniteClass(**tables), queries=[[2]])[0].p == Fraction(9, 11)
    for name, table in [
        ("hypotheses", matrix[["b", "a"]]),
        ("prior", prior[::-1]),
        ("law", matrix[::-1]),
        ("law", matrix[["b", "a"]]),
        ("law", pd.Series([1, 2], ["b", "a"])),
    ]:
        with pytest.raises(InvalidInput, match=f"{name}: .* another order"):
            FiniteClass(**tables | {name: table})


def test_inputs_are_never_listed_without_a_law():
    source = FiniteClass(lambda i, x: x[i], 500, tasks=range(500))
    X, y, w = draw_episode(source, 40)
    assert np.array_equal(X[:, w], y)
    assert predictive(source, X, y)[-1] == y[-1]
    with pytest.raises(Refused, match="listing the law"):
        FiniteClass(lambda i, x: x[i], 500, tasks=range(500), law=lambda i, x: 1)


def test_the_bounds_use_the_prior_s_entropy():
    source = FiniteClass(np.eye(4), 2, prior=[2, 1, 1, 0])
    assert 0.75 <= risk_bounds(source, 0).sharper[0] < 0.75 + 1e-11
    skewed = FiniteClass(np.eye(2), 1, prior=[1, 10**30])
    assert skewed.entropy() == pytest.approx(1e-30 * math.log2(1e30 * math.e), rel=1e-13, abs=0)


@pytest.mark.parametrize(
    "inputs",
    [
        np.array([[1, 0], [0, 1], [1, 1]], dtype)
        for dtype in (bool, np.uint8, np.int16, np.uint64, np.float16, np.float32, float)
    ]
    + [np.float32([[0.1, 2], [3, 4]]), np.array([[Fraction(1, 3), 2**70], [1, 2]])],
    ids=lambda inputs: str(inputs.dtype),
)
def test_a_function_gets_the_values_and_dtype_that_were_given(inputs):
    seen = []
    source = FiniteClass(
        lambda _, x: seen.append(x) or 1, inputs, tasks=[0, 1], law=lambda _, x: seen.append(x) or 1
    )
    predictive(source, inputs, [1] * len(inputs))
    draw_episode(source, 5)
    assert {x.dtype for x in seen} == {inputs.dtype}
    assert {tuple(x) for x in seen} == set(map(tuple, inputs))


def test_boolean_inputs_serve_as_masks():
    inputs = np.array([[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 0]], bool)
    source = FiniteClass(lambda w, x: w[x].sum() > 0, inputs, tasks=np.eye(3, dtype=int))
    assert predict(source, inputs[3:], [1], inputs[0])[0].p == Fraction(1, 2)


def cuts(tasks=(1, 2, 3), **tables):
    return FiniteClass(lambda t, x: x[0] >= float(t), [[1], [2], [3]], tasks=tasks, **tables)


@pytest.mark.parametrize(
    "tables",
    [
        {"prior": pd.Series([3] * 7 + [1] * 2 + [2]).value_counts()},
        {"prior": pd.Series([7, 2, 1], ["3", "1", "2"])},
        {"prior": pd.Series([7, 2, 1], [3, 1, 4])},
        {"prior": pd.Series([7, 2, 1], ["a", "b", "c"])},
        {"prior": pd.Series([7, 2, 1], [2, 0, 1])},
        {"prior": pd.Series([7, 2, 1]), "tasks": [2, 0, 1]},
        {"prior": pd.Series([7, 2, 1], [3, 1, 2]), "tasks": pd.Series([1.0, 2.0, 3.0])},
        {"law": pd.Series([7, 2, 1], [3, 1, 2])},
        {"law": pd.Series([7, 2, 1], pd.MultiIndex.from_tuples([(3,), (1,), (2,)]))},
        {"law": pd.DataFrame(np.eye(3) + 1, index=[3, 1, 2])},
        {"law": pd.DataFrame(np.eye(3) + 1, columns=[3.0, 1.0, 2.0])},
    ],
)
def test_labels_that_are_not_the_tasks_or_the_inputs_in_order_are_refused(tables):
    with pytest.raises(InvalidInput, match=f"^{next(iter(tables))}: its labels"):
        cuts(**tables)


@pytest.mark.parametrize("index", [None, [1, 2, 3], ["1", "2", "3"], [1.0, 2.0, 3.0]])
def test_labels_that_agree_are_taken(index):
    source = cuts(
        prior=pd.Series([2, 1, 7], index), law=pd.DataFrame(np.ones((3, 3)), index, index)
    )
    assert predict(source, queries=[[1]])[0].p == Fraction(1, 5)
    frame = pd.DataFrame({"cut": [1, 2, 3], "p": [2, 1, 7]}, index=[9, 4, 6])
    assert predict(cuts(frame["cut"], prior=frame["p"]), queries=[[1]])[0].p == Fraction(1, 5)


def test_rows_without_names_may_be_numbered_from_1_but_not_shuffled():
    matrix = [[1], [0], [0]]
    source = FiniteClass(matrix, [[1]], prior=pd.Series([2, 1, 7], [1, 2, 3]))
    assert predict(source, queries=[[1]])[0].p == Fraction(1, 5)
    with pytest.raises(InvalidInput, match="prior: its labels .* another order"):
        FiniteClass(matrix, [[1]], prior=pd.Series([7, 2, 1], [3, 1, 2]))


def test_rows_given_as_series_are_matched_with_each_other():
    rows = [pd.Series({"a": 0, "b": 1}), pd.Series({"b": 1, "a": 0})]
    assert predict(FiniteClass(rows, [[5], [6]]), queries=[[6]])[0].p == 1


def test_named_axes_that_are_swapped_are_refused():
    xarray = pytest.importorskip("xarray")
    matrix = xarray.DataArray(np.eye(2), dims=("task", "input"))
    with pytest.raises(InvalidInput, match="law: has its axes"):
        FiniteClass(matrix, 1, law=(matrix + 1).T)
    with pytest.raises(InvalidInput, match="hypotheses: has its axes"):
        FiniteClass(matrix.T, 1, prior=xarray.DataArray([1, 2], dims="task"))


def test_rows_of_bits_may_be_named_as_strings_or_tuples():
    for names in (["00", "10", "01", "11"], [(0, 0), (1, 0), (0, 1), (1, 1)]):
        with pytest.raises(InvalidInput, match="hypotheses: its labels .* another order"):
            FiniteClass(pd.DataFrame([[0, 1, 0, 1]], columns=names), 2)


def listed_risks(matrix, prior, law, noise, length):
    """The risks of Bayes and Gibbs, from every context and query."""
    bayes = gibbs = 0
    examples = list(itertools.product(range(len(law[0])), (0, 1)))
    for context in itertools.product(examples, repeat=length):
        for query in range(len(law[0])):
            masses = [0, 0]
            for labels, mass, weights in zip(matrix, prior, law, strict=True):
                mass = Fraction(mass * weights[query], sum(prior) * sum(weights))
                for x, y in context:
                    mass *= Fraction(weights[x], sum(weights)) * abs((labels[x] == y) - noise)
                masses[labels[query]] += mass
            bayes += min(masses)
            gibbs += 2 * math.prod(masses) / (sum(masses) or 1)
    return tuple(noise + (1 - 2 * noise) * miss for miss in (bayes, gibbs))


@pytest.mark.parametrize("seed", range(24))
def test_exact_risks_are_those_of_every_context_listed(seed):
    random = Random(seed)
    count, noise = random.randint(1, 4), Fraction(seed % 2, 7)
    matrix = [random.choices([0, 1], k=3) for _ in range(count)]
    prior = [2, *random.choices([0, 2] if seed % 4 < 2 else [0, 1, 5], k=count - 1)]
    law = [[1, *random.choices([0, 1, 3], k=2)] for _ in range(count)]
    given = [law, law[0], None][seed % 3]
    law = law if given is law else [given or [1] * 3] * count
    risk = exact_risk(FiniteClass(matrix, [[0], [1], [2]], prior=prior, law=given, noise=noise), 3)
    for m in range(4):
        assert (risk.bayes[m], risk.gibbs[m]) == listed_risks(matrix, prior, law, noise, m)


def test_exact_risks_of_too_many_inputs_or_posteriors_are_refused():
    with pytest.raises(Refused, match="listing every input"):
        exact_risk(FiniteClass(lambda i, x: x[i], 100, tasks=range(100)), 1)
    source = FiniteClass(np.tri(8), 3, prior=range(1, 9), noise=0.1)
    with pytest.raises(Refused, match=r"past m = \d"):
        exact_risk(source, 50, options=Options(seconds=0.2))


def test_an_input_that_no_task_gives_is_impossible():
    source = FiniteClass([[0, 1], [1, 1]], 1, law=[[1, 0], [0, 1]], noise=0.1)
    with pytest.raises(InvalidInput, match="episode 0, position 1"):
        predictive(source, [[0], [1]], [0, 1])
    with pytest.raises(InvalidInput, match="query 1"):
        predict(source, [[0]], [0], [[0], [1]])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"hypotheses": [[0, 1, 1]]}, "a column for each of the 4 inputs"),
        ({"hypotheses": [[-1, 1, 1, 1]]}, "hypotheses: holds ±1"),
        ({"hypotheses": max}, "tasks: a function"),
        ({"hypotheses": lambda t, x: 0.5, "tasks": [0]}, "label of a hypothesis.*0.5"),
        ({"hypotheses": lambda t, x: x, "tasks": [0]}, "a single 0 or 1"),
        ({"hypotheses": max, "tasks": []}, "at least one"),
        ({"tasks": [0, 1]}, "tasks: applies only"),
        ({"inputs": [0, 1, 2, 3]}, "inputs: must be"),
        ({"inputs": [*ROWS[:3], [0, 1]]}, "row 1 comes again"),
        ({"prior": [1]}, r"prior: must have shape \(2,\)"),
        ({"prior": {0: 1, 1: 2}}, "prior: must be a list"),
        ({"hypotheses": lambda t, x: -1, "tasks": [0]}, r"pass `h\(x\) > 0`"),
        ({"hypotheses": lambda t, x: 1, "tasks": {"a", "b"}, "prior": [1, 2]}, "a set has no"),
        ({"prior": [1, -1]}, "0 or more"),
        ({"prior": [1, math.nan]}, "prior: must be a number"),
        ({"prior": [1, None]}, "prior: must be a number"),
        ({"law": [[1] * 4, [0] * 4]}, "every weight of row 1 is 0"),
        ({"noise": 0.5}, "noise"),
    ],
)
def test_a_bad_class_names_its_fault(changes, message):
    with pytest.raises(InvalidInput, match=message):
        FiniteClass(**{"hypotheses": [[0, 1, 1, 0], [1, 1, 1, 1]], "inputs": ROWS} | changes)
