"""Arithmetic by FLINT, here or in a process of its own, against Python's."""

import os
import random
from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import comb

import pytest

from bayesicl import engine, interruptible
from bayesicl.engine import parity, totals
from bayesicl.engine.jobs import Odds
from bayesicl.errors import Refused
from bayesicl.exact import format_fraction, ratio
from bayesicl.interruptible import interruptibly


@pytest.mark.parametrize("weights", [(9, 1), (1, 0), (1, 256), (3, -1), (-1, 2), (10**90, 7)])
@pytest.mark.parametrize("length", [1, 2, 33, 3000])
def test_weighing(weights, length):
    right, wrong = weights
    length = min(length, 100) if right > 9 else length
    counts = random.Random(length).choices(range(-2, 3), k=length)
    expected = sum(n * wrong**j * right ** (length - 1 - j) for j, n in enumerate(counts))
    assert totals.weigh(counts, Odds(*weights)) == expected


@pytest.mark.parametrize("longest_wait", [0.7, 0], ids=["here", "in a helper process"])
def test_long_fractions_and_profiles(longest_wait, monkeypatch):
    monkeypatch.setattr(interruptible, "LONGEST_WAIT", longest_wait)
    common = 7**9000
    assert ratio(-6 * common, 4 * 3**9 * common) == Fraction(-1, 2 * 3**8)
    assert format_fraction(common) == str(Decimal(common))
    profiles = [[1, 1]] * 200 + [[1, 0, 0]]
    assert totals.multiply_profiles(profiles, 200) == [comb(200, j) for j in range(203)]


@pytest.mark.parametrize("method", [None, "elimination", "tables"])
def test_a_noise_rate_of_many_digits(method):
    odds, context = 10**1000 - 1, [(parity([0]), True)] * 40
    options = engine.Options(method=method)
    (p,) = engine.posterior_means(1, "1e-1000", context, [parity([0])], options)
    assert (p.numerator, p.denominator) == (odds**40, odds**40 + 1)


def test_a_helper_process_hands_back_its_error_or_its_death():
    with pytest.raises(ZeroDivisionError):
        interruptibly(60, partial(divmod, 1, 0))
    with pytest.raises(Refused, match="the system ended"):
        interruptibly(60, partial(os._exit, 1))
