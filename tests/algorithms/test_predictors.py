"""The algorithms return what the specification defines."""

from fractions import Fraction
from functools import partial

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bayesicl import algorithms, spec
from bayesicl.algorithms import enumerate_profile, enumerate_versions, sample_level, sample_version
from bayesicl.errors import InvalidInput, Refused

FIRST = spec.Rule((0,), (False, True))
EITHER = spec.Rule((0, 1), (False, True, True, True))
CONTRADICTION = ((FIRST, False), (FIRST, True))
TENTH = Fraction(1, 10)
SMALL_NOISES = st.sampled_from([Fraction(0), Fraction(1, 3), Fraction(2, 5)])


def questions(task):
    """Each query, with the algorithms' arguments for it, if the posterior is defined."""
    if spec.total_weight(task.h, task.noise, task.context):
        for x in task.queries:
            yield x, (task.bits, task.examples, task.rules[x])


@given(data=st.data())
def test_two_counts_give_the_noiseless_mean(tasks, data):
    task = data.draw(tasks(noises=st.just(0)))
    for x, question in questions(task):
        for counter in (enumerate_versions, algorithms.count_versions(spec.model_count)):
            p = algorithms.noiseless_mean(counter, *question)
            assert p == spec.posterior_mean(task.h, task.noise, task.context, x)


@given(data=st.data())
def test_two_profiles_give_the_mean_and_bayes(tasks, data):
    task = data.draw(tasks())
    for x, question in questions(task):
        p = algorithms.noisy_mean(enumerate_profile, *question, task.noise)
        assert p == spec.posterior_mean(task.h, task.noise, task.context, x)
        assert algorithms.bayes_from(p) == spec.bayes(task.h, task.noise, task.context, x)


@settings(max_examples=50)
@given(data=st.data())
def test_a_level_and_then_a_member_is_the_posterior(tasks, law_of, data):
    task = data.draw(tasks(max_bits=3, max_examples=3, noises=SMALL_NOISES))
    assume(spec.total_weight(task.h, task.noise, task.context))
    arguments = (enumerate_profile, sample_level, task.bits, task.examples)
    drawn = law_of(partial(algorithms.draw_posterior, *arguments, task.noise))
    answer = law_of(partial(algorithms.noisy_gibbs, *arguments, task.rules["a"], task.noise))
    assert drawn == spec.posterior(task.h, task.noise, task.context)
    assert answer == spec.gibbs(task.h, task.noise, task.context, "a")


def test_an_exact_draw_gives_two_thirds_and_fair_bits_only_come_close(law_of):
    gibbs, S = spec.bernoulli(Fraction(2, 3)), ((EITHER, True),)
    assert law_of(partial(algorithms.noiseless_gibbs, sample_version, 2, S, FIRST)) == gibbs
    for k in range(9):
        close = law_of(partial(algorithms.fair_bit_gibbs, Fraction(2, 3), k))
        assert Fraction(1, 3 * 2**k) <= spec.statistical_distance(close, gibbs) < Fraction(1, 2**k)


@pytest.mark.parametrize("p", [0, Fraction(1, 4), 1])
def test_fair_bits_are_exact_where_they_can_be(law_of, p):
    assert law_of(partial(algorithms.fair_bit_gibbs, Fraction(p), 2)) == spec.bernoulli(p)


@given(data=st.data())
def test_a_counter_is_given_only_normal_forms(tasks, data):
    task = data.draw(tasks(max_bits=8))

    def counter(bits, formula):
        assert spec.is_normal_form(task.locality, bits, formula)
        return spec.model_count(bits, formula)

    count = algorithms.count_versions(counter)(task.bits, task.examples)
    assert count == len(spec.version_space(task.h, task.context))


def never_called(bits, formula):
    raise AssertionError(f"the counter was given {formula}")


WIDE_OR = spec.Rule((9, 7, 5, 3, 1), (False,) + (True,) * 31)


@pytest.mark.parametrize(
    ("S", "share"),
    [
        ((), 1),
        (((spec.Rule((), (True,)), True),), 1),
        (((spec.Rule((), (True,)), False),) * 2, 0),
        (((WIDE_OR, True), (spec.Rule(WIDE_OR.reads[::-1], WIDE_OR.table), True)), "31/32"),
        (tuple((spec.Rule((i,), (False, True)), True) for i in (4, 50, 99)), "1/8"),
    ],
    ids=["no example", "no clause", "an empty clause", "one clause twice", "three variables"],
)
def test_small_formulas_are_solved_without_the_counter(S, share):
    assert algorithms.count_versions(never_called)(100, S) == Fraction(share) * 2**100


@pytest.mark.parametrize(
    "call",
    [
        lambda: algorithms.noiseless_mean(enumerate_versions, 1, CONTRADICTION, FIRST),
        lambda: algorithms.noisy_mean(enumerate_profile, 1, CONTRADICTION, FIRST, Fraction(0)),
        lambda: algorithms.noiseless_gibbs(sample_version, 1, CONTRADICTION, FIRST, int),
        lambda: algorithms.draw_posterior(
            enumerate_profile, sample_level, 1, CONTRADICTION, Fraction(0), int
        ),
    ],
)
def test_a_contradiction_has_no_posterior_without_noise(call):
    with pytest.raises(InvalidInput, match="^context: no description"):
        call()


@pytest.mark.parametrize("noise", ["a tenth", Fraction(1, 2), -TENTH])
def test_the_noise_rate_is_below_one_half(noise):
    with pytest.raises(InvalidInput, match="^noise: "):
        algorithms.noisy_mean(enumerate_profile, 1, (), FIRST, noise)


@pytest.mark.parametrize(
    ("rule", "field"),
    [
        (spec.Rule((2,), FIRST.table), "reads"),
        (spec.Rule((-1,), FIRST.table), "reads"),
        (spec.Rule((0, 0), EITHER.table), "reads"),
        (spec.Rule((0, 1), FIRST.table), "table"),
    ],
)
def test_a_malformed_rule_is_not_counted(rule, field):
    with pytest.raises(InvalidInput, match=f"^{field}: "):
        algorithms.noiseless_mean(never_called, 2, (), rule)
    with pytest.raises(InvalidInput, match=f"^{field}: "):
        algorithms.count_versions(never_called)(2, ((rule, True),))


def test_a_profile_without_its_zeros_is_rejected():
    with pytest.raises(InvalidInput, match=r"m \+ 1 coefficients"):
        algorithms.noisy_mean(lambda bits, S: [2], 1, (), spec.Rule((), (True,)), TENTH)


def test_enumeration_refuses_a_large_task():
    with pytest.raises(Refused, match="the limit is 20"):
        enumerate_profile(21, ())
