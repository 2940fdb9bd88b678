"""Values are checked once, and nothing but Python's own numbers gets past that."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from bayesicl import engine
from bayesicl.engine import Mask, Options, SumRule, parity, threshold
from bayesicl.errors import InvalidInput
from bayesicl.spec import Rule

TENTH = Fraction(1, 10)


@pytest.mark.parametrize(
    ("field", "call"),
    [
        ("bits", lambda: engine.count(-1, [])),
        ("bits", lambda: engine.count(2.5, [])),
        ("bits", lambda: engine.profile("2", [])),
        ("reads", lambda: engine.count(2, [(parity([2]), True)])),
        ("reads", lambda: engine.count(2, [(parity([-1]), True)])),
        ("reads", lambda: engine.count(2, [(parity([1, 1]), True)])),
        ("reads", lambda: engine.count(2, [(Rule((1, 1), (0, 1, 1, 0)), True)])),
        ("reads", lambda: engine.count(2, [(Rule((2,), (0, 1)), True)])),
        ("reads", lambda: engine.count(99, [(parity(range(100)), True)])),
        ("reads", lambda: engine.count(100, [(parity([*range(100), 7]), True)])),
        ("reads", lambda: parity([0.5])),
        ("reads", lambda: parity(3)),
        ("digits", lambda: Mask(-1)),
        ("table", lambda: engine.count(2, [(Rule((0, 1), (True, False)), True)])),
        ("table", lambda: engine.count(2, [(Rule((0,), "01"), True)])),
        ("table", lambda: engine.count(2, [(Rule((0,), (0, 2)), True)])),
        ("table", lambda: SumRule((0,), (2,), (False, True))),
        ("weights", lambda: SumRule((0,), (), (False,))),
        ("weights", lambda: SumRule((0,), {1: 5}, (False, True))),
        ("weights", lambda: threshold([0, 1], {0: 5, 1: 7}, 1)),
        ("table", lambda: Rule((0,), {0: True, 1: False})),
        ("weights", lambda: threshold([0], [0.5], 1)),
        ("at_least", lambda: threshold([0], [1], None)),
        ("context", lambda: engine.count(2, [(parity([0]), -1)])),
        ("context", lambda: engine.count(2, [parity([0])])),
        ("context", lambda: engine.count(2, [("a", True)])),
        ("context", lambda: engine.count(2, None)),
        ("queries", lambda: engine.posterior_means(2, 0, [], parity([0]))),
        ("noise", lambda: engine.total_weight(2, 0.5, [])),
        ("noise", lambda: engine.total_weight(2, float("nan"), [])),
        ("count", lambda: engine.sample(2, TENTH, [], -1, 0)),
        ("seed", lambda: engine.sample(2, TENTH, [], 1, None)),
        ("options", lambda: engine.count(2, [], {"memory": 1})),
        ("memory", lambda: Options(memory=0)),
        ("memory", lambda: Options(memory="1GB")),
        ("seconds", lambda: Options(seconds=float("nan"))),
        ("threads", lambda: Options(threads=1.5)),
        ("progress", lambda: Options(progress=True)),
        ("method", lambda: Options(method="guess")),
    ],
)
def test_bad_input_is_named(field, call):
    with pytest.raises(InvalidInput, match=f"^{field}: "):
        call()


@pytest.mark.parametrize(
    "noise",
    [0.1, np.float32(0.1), "1/10", Decimal("0.1"), Fraction(np.int64(1), np.int64(10))],
    ids=repr,
)
def test_a_noise_rate_is_the_number_that_was_written(noise):
    context = [(parity([0]), True)] * 40
    assert engine.posterior_means(1, noise, context, [parity([0])]) == [Fraction(9**40, 9**40 + 1)]


def test_numpy_numbers_do_not_overflow():
    rule = Rule(np.array([70, 99]), np.array([0, 1, 1, 1]))
    assert engine.profile(np.int64(100), [(rule, np.True_)]) == [3 * 2**98, 2**98]
    weights = np.array([100, 100], np.int8)
    both = SumRule(np.array([70, 99]), weights, np.arange(201) == 200)
    assert (
        both == threshold([70, 99], weights, np.uint8(200)) == threshold([70, 99], weights, 199.5)
    )
    assert both.label(1 << 70 | 1 << 99) and not both.label(np.int64(-1 % 2**63))
    assert engine.count(np.uint8(100), [(both, np.int8(1))]) == 2**98


def test_rules_that_are_made_and_dropped_are_not_mistaken_for_one_another():
    fresh = ((threshold(range(80), [1] * 80, k), k == 80) for k in (80, 81, 80, 0))
    assert engine.profile(80, fresh) == [0, 1, 0, 2**80 - 1, 0]
