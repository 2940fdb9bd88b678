"""Lean's compiled enclosures against mpmath, at the extremes of size and precision."""

from fractions import Fraction

import pytest

from bayesicl import spec
from bayesicl.errors import CheckFailed
from bayesicl.lean.oracle import ask
from bayesicl.task import Task

PRECISIONS = pytest.mark.parametrize("precision", [0, 1, 64, 2000])
PROBABILITIES = {
    "a half": Fraction(1, 2),
    "tiny": Fraction(1, 10**900),
    "nearly 1": 1 - Fraction(1, 10**900),
    "long": Fraction(3**1000, 3**1000 + 7**564),
}


def assert_encloses(name, value, precision, **arguments):
    bounds = ask(name, precision=precision, **arguments)
    assert bounds.upper - bounds.lower == Fraction(2, 2**precision)
    assert bounds.lower <= value <= bounds.upper


@PRECISIONS
@pytest.mark.parametrize("p", PROBABILITIES.values(), ids=PROBABILITIES)
def test_logarithms(p, precision):
    for x in (p, 1 / p, Fraction(1)):
        assert_encloses("log2", spec.log2(x), precision, x=x)
        natural = spec.Enclosure.of(spec.ln(x, precision + 100))
        for end in (natural.lower, natural.upper):
            assert_encloses("ln", end, precision, x=x)


@PRECISIONS
@pytest.mark.parametrize("p", PROBABILITIES.values(), ids=PROBABILITIES)
def test_entropy_and_divergence(p, precision):
    for q in (Fraction(0), Fraction(1), 1 - p):
        assert_encloses("binaryEntropy", spec.binary_entropy(q), precision, p=q)
        assert_encloses("binaryKL", spec.binary_kl(q, p), precision, q=q, p=p)


def test_the_bound_is_refused_where_its_divisor_could_be_0():
    task = Task(bits=1, noise="0.499", inputs={"x": {"reads": [0], "table": "01"}})
    with pytest.raises(CheckFailed, match="precision: too low"):
        ask("sharperBound", task=task, information=Fraction(1), precision=10)
