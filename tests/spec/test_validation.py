"""NumPy's numbers and typed decimals give what Python's own give; other values get a message."""

import inspect
import pickle
import re
from fractions import Fraction

import numpy as np
import pytest

from bayesicl import algorithms, spec
from bayesicl.errors import InvalidInput

FIRST, SECOND = (spec.Rule((i,), (False, True)) for i in range(2))
S = ((FIRST, True),)
COIN, TOSS = spec.dictators(1), spec.uniform([0])
COUNT = algorithms.count_versions(spec.model_count)
HALF, BIG = Fraction(1, 2), 2**62


def draw_last(integer):
    return lambda n: integer(min(n - 1, BIG))


# Each passes 2^63 on its way, with the integers that `n` makes.
WRAPPING = {
    "bits": lambda n: algorithms.noiseless_mean(COUNT, n(64), S, SECOND),
    "bits by name": lambda n: COUNT(bits=n(70), S=S),
    "a counter": lambda n: algorithms.count_versions(lambda *_: n(3))(
        70, [(spec.Rule([n(i)], [0, 1]), n(1)) for i in range(4)]
    ),
    "a profiler": lambda n: algorithms.noisy_mean(
        lambda _, S: [n(BIG)] * (len(S) + 1), 64, S, SECOND, Fraction(1, 10)
    ),
    "counts": lambda n: algorithms.level_weights([n(BIG)] * 2, Fraction(1, 10)),
    "weights": lambda n: algorithms.draw_level([n(BIG)] * 3, lambda total: total - 1),
    "a draw": lambda n: algorithms.fair_bit_gibbs(Fraction(1, 5), n(63), draw_last(n)),
    "a mean": lambda n: algorithms.bayes_from(Fraction(n(BIG), n(BIG + 1))),
    "noise": lambda n: spec.posterior_mean(COIN, Fraction(n(1), n(10)), [(n(0), n(1))] * 30, 0),
    "a law": lambda n: spec.independent(spec.Dist([(0, n(10))]), n(30)).outcomes,
    "a sum": lambda n: spec.sum(range(4), lambda _: n(BIG)),
    "a rule": lambda n: spec.Rule([n(80)], [n(0), n(1)]).label(2**80),
    "a formula": lambda n: spec.satisfies(2**80, [[(n(80), n(1))]]),
    "a class": lambda n: spec.seeded_episode(spec.dictators(n(99)), TOSS, 0, n(2), n(-1)),
    "a size": lambda n: spec.size_parameter(n(BIG), n(3)),
    "a logarithm": lambda n: (spec.log2(n(3)) * n(BIG) * n(8) / n(2)).terms,
}


@pytest.mark.parametrize("case", WRAPPING)
def test_numpy_integers_give_the_same_value(case):
    assert repr(WRAPPING[case](np.int64)) == repr(WRAPPING[case](int))


def test_known_values_from_other_kinds_of_number():
    assert algorithms.noiseless_mean(COUNT, np.int64(64), S, SECOND) == HALF
    mean = algorithms.noisy_mean(algorithms.enumerate_profile, 1, S, FIRST, 0.1)
    assert mean == spec.predictive(COIN, 0, [], 0) + Fraction(2, 5)
    assert spec.bayes_risk(COIN, TOSS, np.float32(0.25), np.uint8(3)) == Fraction(21, 64)
    assert spec.Dist([(0, 0.1), (1, "9/10")]).is_probability()
    assert spec.risk(COIN, spec.uniform_prior(1), TOSS, 0, 0, lambda S, x: np.True_) == HALF


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: spec.descriptions(-1), "bits"),
        (lambda: spec.Class(2.5, bool), "bits"),
        (lambda: spec.Rule((0,), "01"), "table"),
        (lambda: spec.bayes_risk(COIN, TOSS, -0.1, 1), "noise"),
        (lambda: spec.bayes_risk(COIN, [0], 0, 1), "D"),
        (lambda: spec.posterior(COIN, 1, []), "noise"),
        (lambda: spec.version_space(COIN, [(0, "1")]), "S"),
        (lambda: spec.version_space(COIN, [0]), "S"),
        (lambda: spec.expect(TOSS, lambda _: 0.1), "the result of f"),
        (lambda: algorithms.noiseless_mean(None, 2, S, FIRST), "counter"),
        (lambda: algorithms.noiseless_mean(lambda *_: 1e30, 2, S, FIRST), "the result of counter"),
        (lambda: algorithms.level_weights([1], 0.5), "noise"),
    ],
)
def test_a_bad_value_is_named(call, name):
    with pytest.raises(InvalidInput, match=f"^{name}: "):
        call()


def test_a_missing_argument_is_a_type_error():
    with pytest.raises(TypeError, match="'m'"):
        spec.bayes_risk(COIN, TOSS, 0)


@pytest.mark.parametrize("package", [spec, algorithms])
def test_no_parameter_leaves_a_number_to_pydantics_own_rules(package):
    """Those would take 0.1 for its binary value, and "3" or -1 for a length."""
    for function in filter(inspect.isfunction, map(vars(package).get, package.__all__)):
        for parameter in inspect.signature(function).parameters.values():
            assert isinstance(parameter.annotation, str), "help() would print the whole alias"
            assert not re.match(r"(Sequence\[)?(int|bool|Fraction)\b", parameter.annotation)


@pytest.mark.parametrize("package", [spec, algorithms])
def test_every_exported_function_is_validated_and_can_go_to_a_worker(package):
    for function in filter(inspect.isfunction, map(vars(package).get, package.__all__)):
        assert function.__wrapped__.validated is function
        assert pickle.loads(pickle.dumps(function)) is function
