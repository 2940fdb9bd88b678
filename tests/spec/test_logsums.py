"""Sums of logarithms compare as the products that they are the logarithms of."""

import math
from fractions import Fraction

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayesicl import spec
from bayesicl.errors import InvalidInput

TERMS = st.lists(st.tuples(st.integers(1, 36), st.integers(-3, 3)), max_size=6)
POSITIVE = st.fractions(Fraction(1, 1000), 1000)


@given(TERMS, st.integers(1, 9))
def test_the_sign_is_that_of_the_cleared_product(terms, denominator):
    product = math.prod(Fraction(n) ** c for n, c in terms)
    assert (spec.LogSum(terms) / denominator).sign() == (product > 1) - (product < 1)


@given(POSITIVE, POSITIVE)
def test_the_product_law_holds_exactly(x, y):
    assert spec.log2(x * y) == spec.log2(x) + spec.log2(y)


def test_numbers_closer_than_the_first_intervals_are_told_apart():
    assert spec.log2(3) < spec.log2(3 + Fraction(1, 10**500))


def test_a_float_survives_cancellation():
    gap = Fraction(1, 10**60)
    capacity = 1 - spec.binary_entropy(Fraction(1, 2) - gap)
    assert f"{float(capacity):.5e}" == "2.88539e-120"  # 2·gap²/ln 2
    assert f"{float(1 / capacity):.5e}" == "3.46574e+119"


def test_quotients_compare_exactly():
    assert spec.LogQuotient(spec.log2(9), spec.log2(3)) == 2
    assert 1 / -spec.log2(3) < 0
    assert 1 / spec.log2(3) > 1 / (2 * spec.log2(3))
    with pytest.raises(TypeError):
        assert 1 / spec.log2(3) > 1 / spec.log2(5)
    with pytest.raises(ZeroDivisionError):
        1 / (spec.log2(4) - 2)


def test_what_is_infinite_is_refused():
    with pytest.raises(InvalidInput, match="logarithm of 0"):
        spec.binary_kl(Fraction(1, 2), Fraction(0))


def test_the_precision_of_mpmath_is_left_alone():
    before = mpmath.iv.prec
    spec.ln(3, precision=999)
    assert mpmath.iv.prec == before
