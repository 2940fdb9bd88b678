"""Values fixed by the definitions, where no step's claim would notice a slip in `spec`."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from bayesicl import spec
from bayesicl.errors import InvalidInput

HALF = Fraction(1, 2)
COIN = spec.dictators(1)


def test_a_distance_counts_outcomes_that_only_one_law_has():
    d, other = spec.Dist([("a", HALF), ("b", HALF)]), spec.Dist([("b", "1/4"), ("c", "3/4")])
    assert spec.statistical_distance(d, other) == Fraction(3, 4)
    assert spec.within_distance(d, other, Fraction(3, 4))
    # Where the total weights differ, so do the largest excess and the largest shortfall.
    light = spec.Dist([("b", "1/4")])
    assert spec.statistical_distance(d, light) == Fraction(3, 4)
    assert spec.statistical_distance(light, d) == Fraction(3, 4)


def test_what_is_a_probability_and_a_learner():
    assert spec.pure(0) != spec.pure(1) and spec.pure(0) != 0
    assert not spec.Dist([(0, 2), (1, -1)]).is_probability()
    assert not spec.Dist([(0, HALF)]).is_probability()
    # The steps from 1 and 2 are no probabilities, though the weights that arrive are right.
    steps = [spec.pure(0), spec.Dist([(1, 2), (2, -1)]), spec.Dist([(1, -1), (2, 2)])]
    assert not spec.keeps(spec.uniform(range(3)), steps.__getitem__)
    values = {0: 0, 1: 1, 2: 2, 3: -1, 4: 0.5}
    legal = [spec.is_learner(lambda S, x: values[x], [((), 0), ((), x)]) for x in values]
    assert legal == [True, True, False, False, False]


def test_each_condition_on_a_cnf_counts():
    x, y, z, u = ((i, True) for i in range(4))
    assert [w for w in range(8) if spec.satisfies(w, [[x, y], [z]])] == [5, 6, 7]
    assert spec.is_cnf(2, 3, [[x, y], [z]])
    assert not spec.is_cnf(1, 3, [[x, y], [z]])
    assert not spec.is_cnf(2, 2, [[x, z], [y]])
    assert spec.is_normal_form(1, 4, [[x], [y], [z], [u]])


def test_each_condition_on_a_local_rule_counts():
    assert spec.Rule((0, 1, 2), (0,) * 8).is_local(3)
    assert not spec.Rule((0, 1, 2), (0,) * 8).is_local(2)
    assert not spec.Rule((0, 0), (0,) * 4).is_local(2)
    assert not spec.Rule((0, 1), (0,) * 3).is_local(2)
    assert spec.Rule((0,), (1,)).label(1) is False
    assert spec.Rule((0,), (0, 1)).table[1] is True
    assert spec.Rule((0,), [False, True]).table == (False, True)


def test_logarithms_are_ordered_at_equality_too():
    three = spec.log2(8)
    for other, wanted in {2: (0, 0, 1, 1), 3: (0, 1, 1, 0), 4: (1, 1, 0, 0)}.items():
        assert (three < other, three <= other, three >= other, three > other) == wanted
    assert [(spec.log2(3) - n).sign() for n in (1, 2)] == [1, -1]
    assert spec.log2(15) == spec.log2(3) + spec.log2(5)
    assert spec.log2(3) < spec.log2(3 + Fraction(1, 10**500))


def test_arithmetic_on_logarithms_and_their_quotients():
    third = 1 / spec.log2(8)
    assert spec.log2(8) / 2 == Fraction(3, 2)
    assert (third + 2, third * 2, third / 2) == (Fraction(7, 3), Fraction(2, 3), Fraction(1, 6))
    assert 1 / (2 * spec.log2(3)) == 3 / (6 * spec.log2(3)) < 2 / (3 * spec.log2(3))
    assert (float(spec.log2(8)), float(third), float(spec.log2(1))) == (3, 1 / 3, 0)
    assert float(2 / spec.log2(2)) == 2
    assert spec.log2(1).enclosure() == spec.Enclosure(0, 0)
    assert spec.log2(2).enclosure().lower > HALF


def test_an_enclosure_is_as_narrow_as_asked_however_much_cancels():
    for digits in (60, 70, 500):
        bounds = (spec.log2(3 + Fraction(1, 10**digits)) - spec.log2(3)).enclosure(128)
        assert 0 < (bounds.upper - bounds.lower) * 2**128 <= bounds.lower


def test_a_draw_gives_each_outcome_its_share_of_the_range():
    class Fixed(Random):
        def randrange(self, n):
            assert n == 6
            return self.value

    d, random, drawn = spec.Dist([("a", "1/6"), ("b", "1/3"), ("c", "1/2")]), Fixed(), ""
    for random.value in range(6):
        drawn += spec.draw(d, random)
    assert drawn == "abbccc"


def test_a_word_with_no_variable_has_one_bit_for_each_literal():
    assert spec.formula_word(1, 0, [[]]) == (True, False, False, False)


def test_what_has_no_value_is_refused():
    stop = spec.Machine(1, 2, 1, 1, (spec.Block("halt"),), 0, 0, 0, 0, (0, 1), (False, True))
    branch = spec.Block("branch", 0, ((2,),), (spec.Block("halt"),) * 2)
    impossible = spec.Outcome(0, (), 0, True)
    for call in [
        lambda: spec.log2(0),
        lambda: spec.ln(0),
        lambda: spec.noise_odds(1),
        lambda: spec.likelihood_ratio(COIN, spec.pure(0), 0, impossible),
        lambda: spec.prior_mean(COIN, spec.uniform([0, 2]), HALF, (), 0),
        lambda: spec.general_bayes_risk(COIN, lambda f: 2 * f(0), 0, 0),
        lambda: spec.risk(COIN, spec.pure(0), spec.pure(0), 0, 0, lambda S, x: 2),
        lambda: replace(stop, write=(0, 2)),
        lambda: replace(stop, write=(0,)),
        lambda: replace(stop, read=(0, 2)),
        lambda: replace(stop, block=(branch,)),
    ]:
        with pytest.raises(InvalidInput):
            call()
    with pytest.raises(InvalidInput, match="no description fits"):
        spec.posterior(COIN, 0, [(0, 0), (0, 1)])
