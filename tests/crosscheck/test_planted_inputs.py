"""Planted inputs are evidence, in Lean and in Python, with values that were worked out apart."""

from fractions import Fraction
from itertools import product

import pytest

from bayesicl import spec
from bayesicl.errors import InvalidInput

N = 3
CHANCES = {0: Fraction(70, 100), 1: Fraction(15, 100), 2: Fraction(15, 100)}


def literals(w):
    """The variables that a conjunction needs to be 1, and those that it needs to be 0."""
    return w % 2**N, w >> N


def satisfies(w, x):
    ones, zeros = literals(w)
    return x & ones == ones and not x & zeros


def planted(w):
    ones, zeros = literals(w)
    return spec.uniform(range(2**N)).bind(
        lambda x: spec.bernoulli(Fraction(3, 10)).map(lambda hit: (x | ones) & ~zeros if hit else x)
    )


CONJUNCTIONS = spec.Class(2 * N, satisfies)
PRIOR = spec.Dist(
    (
        sum(1 << (i + N * (sign - 1)) for i, sign in enumerate(signs) if sign),
        spec.product(signs, CHANCES.get),
    )
    for signs in product(CHANCES, repeat=N)
)
SETTING = CONJUNCTIONS, PRIOR, planted, Fraction(0)


def test_planted_conjunctions(lean_predictive):
    examples = ((0b101, True), (0b011, False), (0b100, True))
    for t, known in enumerate([0.729888, 0.696140, 0.861163]):
        question = examples[:t], examples[t][0]
        value = spec.dependent_predictive(*SETTING, *question)
        assert value == lean_predictive(*SETTING, *question)
        assert round(float(value), 6) == known


def test_what_no_task_shows_has_no_posterior():
    with pytest.raises(InvalidInput, match="no task shows"):
        spec.dependent_predictive(*SETTING, (), 2**N)


def test_the_law_of_an_input_must_be_a_probability():
    with pytest.raises(InvalidInput, match=r"D\(0\): its weights must add up to 1"):
        spec.dependent_mean(CONJUNCTIONS, PRIOR, lambda w: spec.Dist([(0, 2)]), Fraction(0), (), 0)
