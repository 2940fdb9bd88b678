"""The checks of `beyond/bracket` and `beyond/lower-bound` can fail, and the chains are exact."""

from fractions import Fraction

import pytest

from bayesicl import spec
from bayesicl.errors import InvalidInput
from bayesicl.steps import bracket, run_check, worked_instance

LAW = spec.proportional([1, 2, 3], lambda n: n)


def failing(result, steps):
    instance = worked_instance()
    return {n for n in steps if not run_check(f"beyond/{result}/{n}", instance).holds}


def test_every_step_holds_on_the_worked_instance():
    assert failing("bracket", range(1, 10)) == failing("lower-bound", range(1, 6)) == set()


def test_a_step_that_ignores_the_odds_of_its_proposal_is_caught(monkeypatch):
    def symmetric_rule(law, propose, w):
        def accept(v):
            return spec.bernoulli(min(1, law.outcomes.get(v, 0) / law.outcomes[w]))

        return propose(w).bind(lambda v: accept(v).map(lambda yes: v if yes else w))

    monkeypatch.setattr(spec, "metropolis", symmetric_rule)
    assert failing("bracket", range(3, 8)) == {3, 4, 5, 6, 7}


def test_a_proposal_that_keeps_the_softened_law_but_is_not_reversible_is_caught(monkeypatch):
    usual_steps = bracket.usual_steps

    def in_turn(law):
        propose, metropolis, gibbs = usual_steps(law)
        return propose, lambda w: metropolis(w).bind(gibbs), gibbs

    monkeypatch.setattr(bracket, "usual_steps", in_turn)
    assert failing("bracket", [4, 5, 6]) == {5, 6}


def test_a_rotation_keeps_the_uniform_law_but_is_not_reversible():
    law, rotate = spec.uniform(range(3)), lambda w: spec.pure((w + 1) % 3)
    assert spec.keeps(law, rotate)
    assert not spec.is_reversible(law, rotate)


def test_a_chain_that_starts_elsewhere_is_caught(monkeypatch):
    average = spec.chain_average

    def from_the_least_neighbour(stages, f, start):
        return average(stages, f, min(stages[0][0](start).outcomes))

    monkeypatch.setattr(spec, "chain_average", from_the_least_neighbour)
    assert failing("bracket", [1, 3]) == {1, 3}


def test_a_predictor_that_knows_the_task_breaks_the_lower_bound(monkeypatch):
    monkeypatch.setattr(spec, "bayes_risk", lambda h, D, noise, m: noise)
    assert failing("lower-bound", [2, 3]) == {2, 3}


def test_metropolis_never_moves_where_it_cannot_return_or_the_law_has_no_weight():
    assert spec.metropolis(LAW, lambda w: spec.pure(3), 1) == spec.pure(1)
    assert spec.metropolis(LAW, lambda w: spec.uniform([0, 1]), 1) == spec.pure(1)


def test_a_look_is_recorded_but_not_taken():
    stages = [(spec.pure, lambda n: spec.pure(n + 10)), (lambda n: spec.pure(n + 1), spec.pure)]
    assert spec.chain_average(stages, Fraction, 0) == spec.pure(Fraction(10 + 1, 2))


def test_an_estimate_with_the_right_mean_must_stay_in_range():
    assert not spec.is_unbiased(spec.uniform([Fraction(-1), Fraction(2)]), Fraction(1, 2))


def test_what_would_divide_by_zero_is_an_error():
    with pytest.raises(InvalidInput, match="needs a stage"):
        spec.chain_average([], Fraction, 0)
    with pytest.raises(InvalidInput, match="no weight"):
        spec.metropolis(LAW, spec.pure, 0)
