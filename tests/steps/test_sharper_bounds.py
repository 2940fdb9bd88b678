"""The sharper bounds: their steps hold, and a search finds them attained but never exceeded."""

from fractions import Fraction

import pytest
from hypothesis import Phase, find, given, settings, target
from hypothesis import strategies as st

from bayesicl import spec
from bayesicl.errors import InvalidInput, Refused
from bayesicl.lean.ledger import read_ledger
from bayesicl.steps import CHECKS, run_check, worked_instance

BEYOND = {step: CHECKS[step] for step in CHECKS if step.startswith("beyond/")}
ONE_BIT = spec.dictators(1)
ONE_INPUT = spec.uniform([0])


def test_the_checks_are_those_of_the_ledgers_steps():
    ledger = read_ledger()
    extras = [entry for extra in ledger.extras for entry in (extra, *extra.steps)]
    assert {entry.id for entry in (*ledger.steps, *extras)} == set(CHECKS)


def test_the_worked_instance_shows_both_sides_of_every_step():
    instance = worked_instance()
    results = [run_check(step, instance) for step in BEYOND]
    assert [result.step for result in results if not (result.holds and result.examples())] == []


def laws(outcomes):
    weights = st.lists(st.integers(0, 9), min_size=outcomes, max_size=outcomes).filter(any)
    return weights.map(lambda weights: spec.proportional(range(outcomes), weights.__getitem__))


@st.composite
def problems(draw):
    """Any class on up to 3 bits and 3 inputs, with any prior, input laws and noise rate."""
    bits, inputs = draw(st.integers(1, 3)), draw(st.integers(1, 3))
    tables = [draw(st.integers(0, 2**2**bits - 1)) for _ in range(inputs)]
    h = spec.Class(bits, lambda w, x: tables[x] >> w & 1)
    prior = draw(st.just(spec.uniform_prior(bits)) | laws(2**bits))
    noise = draw(st.fractions(0, Fraction(49, 100), max_denominator=100))
    some_laws = draw(st.lists(laws(inputs), min_size=1, max_size=3))
    return (
        h,
        prior,
        lambda w: some_laws[w % len(some_laws)],
        noise,
        draw(st.integers(0, 4 - inputs)),
    )


def excess_and_bound(risk, problem):
    h, prior, D, noise, m = problem
    excess = spec.sum(range(m + 1), lambda t: risk(h, prior, D, noise, t) - noise)
    return excess, spec.sharper_bound(spec.entropy(prior), noise)


RISKS = pytest.mark.parametrize("risk", [spec.dependent_bayes_risk, spec.dependent_gibbs_risk])


@RISKS
@settings(max_examples=200)
@given(problems())
def test_the_largest_ratio_of_risk_to_bound_is_at_most_1(risk, problem):
    excess, bound = excess_and_bound(risk, problem)
    # The float only steers the search. The claim is decided exactly.
    target(float(excess) / float(bound) if excess else 0.0, label="risk / bound")
    assert excess <= bound


@RISKS
def test_the_same_search_reaches_the_ratio_1(risk):
    def attains(problem):
        excess, bound = excess_and_bound(risk, problem)
        return excess > 0 and excess == bound

    search = settings(max_examples=2000, derandomize=True, phases=[Phase.generate], database=None)
    assert attains(find(problems(), attains, settings=search))


@pytest.mark.parametrize("noise", [Fraction(1, 2), Fraction(3, 4), Fraction(-1, 10)], ids=str)
def test_there_is_no_bound_outside_the_noise_rates(noise):
    with pytest.raises(InvalidInput, match="^noise"):
        spec.sharper_bound(3, noise)


@pytest.mark.parametrize("weights", [(1, 1), (2, -1), (0, 0)], ids=str)
def test_a_prior_must_be_a_probability(weights):
    prior = spec.Dist(enumerate(weights))
    with pytest.raises(InvalidInput, match="^prior"):
        spec.entropy(prior)
    with pytest.raises(InvalidInput, match="^prior"):
        spec.prior_bayes_risk(ONE_BIT, prior, ONE_INPUT, Fraction(0), 0)


@pytest.mark.parametrize("task", [-1, 2])
def test_a_prior_must_be_on_the_descriptions_of_the_class(task):
    with pytest.raises(InvalidInput, match="^prior"):
        spec.prior_mean(ONE_BIT, spec.pure(task), Fraction(0), (), 0)


def test_a_context_that_the_prior_rules_out_has_no_posterior():
    with pytest.raises(InvalidInput, match="^context"):
        spec.prior_posterior(ONE_BIT, spec.pure(0), Fraction(0), ((0, True),))


def test_a_forecast_that_rules_out_what_can_happen_has_no_finite_loss():
    law = spec.episode(ONE_BIT, spec.uniform_prior(1), ONE_INPUT, Fraction(0), 1)
    assert spec.log_loss(law, lambda S, x: S[0][1]) == 0
    with pytest.raises(InvalidInput, match="infinite"):
        spec.log_loss(law, lambda S, x: 1)
    with pytest.raises(InvalidInput, match="from 0 to 1"):
        spec.log_loss(law, lambda S, x: 2)


def test_a_law_that_is_a_function_is_checked_and_limited():
    with pytest.raises(InvalidInput, match="^D"):
        spec.general_bayes_risk(ONE_BIT, lambda f: 2 * f(0), Fraction(0), 0)
    with pytest.raises(Refused, match="too many"):
        spec.general_bayes_risk(ONE_BIT, lambda f: (f(0) + f(1)) / 2, Fraction(0), 50)
