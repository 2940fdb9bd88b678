"""The client keeps one process, and turns its troubles into errors."""

from fractions import Fraction

import pytest

from bayesicl import spec
from bayesicl.errors import CheckFailed
from bayesicl.lean.oracle import ask, shared_oracle
from bayesicl.steps import worked_instance

TASK = worked_instance().task


def test_a_bad_request_is_named_and_the_process_lives_on():
    oracle = shared_oracle()
    with pytest.raises(CheckFailed, match="no definition is called nonsense"):
        ask("nonsense")
    with pytest.raises(CheckFailed, match="w: 8 is not below 8"):
        ask("errors", task=TASK, w=8)
    assert ask("errors", task=TASK, w=0) == 1
    assert shared_oracle() is oracle


def test_a_stopped_oracle_is_an_error_and_is_replaced():
    oracle = shared_oracle()
    oracle.close()
    with pytest.raises(CheckFailed, match="stopped"):
        oracle.ask("noiseOdds", task=TASK)
    assert ask("noiseOdds", task=TASK) == Fraction(1, 9)


def test_numbers_of_any_length_travel_both_ways():
    noise = Fraction(1, 10**5000)
    assert ask("noiseOdds", task=TASK.replace(noise=noise)) == spec.noise_odds(noise)


def test_an_enclosure_is_narrow_enough_to_tell_values_apart():
    bounds = ask("log2", x=Fraction(3), precision=100)
    assert bounds.lower < spec.log2(3) < bounds.upper < spec.log2(3 + Fraction(1, 2**90))
