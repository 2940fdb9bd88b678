"""What the Python definitions do where Lean's have no say: refusals, learners and seeds."""

from collections import Counter
from fractions import Fraction

import pytest

from bayesicl import spec
from bayesicl.errors import InvalidInput, Refused

NOISE = Fraction(1, 4)
D = spec.uniform([0])


def dictators(bits):
    return spec.Class(bits, lambda w, i: w >> i & 1)


def untouchable(bits):
    return spec.Class(bits, lambda w, x: pytest.fail("the work began before the refusal"))


@pytest.mark.parametrize(
    "job",
    [
        lambda: spec.posterior(untouchable(21), NOISE, ()),
        lambda: spec.version_space(untouchable(20), ((0, True),) * 33),
        lambda: spec.profile(untouchable(10**6), (), 0),
        lambda: spec.mistakes(untouchable(10), 0, lambda t: 0, 10**9),
        lambda: spec.bayes_risk(untouchable(20), D, NOISE, 0),
        lambda: spec.gibbs_risk(untouchable(1), D, NOISE, 10**18),
        lambda: spec.independent(spec.uniform(range(10)), 10**18),
    ],
)
def test_what_is_too_large_is_refused_before_it_starts(job):
    with pytest.raises(Refused, match="the limit is"):
        job()


@pytest.mark.parametrize("f", [spec.posterior_mean, spec.predictive, spec.bayes, spec.gibbs])
def test_a_context_that_nothing_fits_has_no_posterior_without_noise(f):
    with pytest.raises(InvalidInput, match="^context: no description fits"):
        f(dictators(1), Fraction(0), ((0, True), (0, False)), 0)


def test_an_impossible_event_cannot_be_conditioned_on():
    with pytest.raises(InvalidInput):
        D.given(lambda x: x == 1)


def test_a_learner_is_asked_once_and_only_about_possible_contexts():
    asked = []

    def learner(S, x):
        asked.append(S)
        return S[0][1]

    assert spec.risk(dictators(2), spec.uniform_prior(2), D, Fraction(0), 2, learner) == 0
    assert sorted(asked) == [((0, False),) * 2, ((0, True),) * 2]


@pytest.mark.parametrize("answer", [0.5, 2, Fraction(-1, 2), None])
def test_a_learner_must_give_an_exact_probability(answer):
    with pytest.raises(InvalidInput, match="^(learner|the result of A): "):
        spec.risk(dictators(1), spec.uniform_prior(1), D, NOISE, 0, lambda S, x: answer)


def test_seeded_episodes_follow_the_joint_law():
    h, inputs, draws = dictators(2), spec.proportional([0, 1], lambda i: i + 1), 4000
    seen = Counter(spec.seeded_episode(h, inputs, NOISE, 1, seed) for seed in range(draws))
    law = spec.episode(h, spec.uniform_prior(2), inputs, NOISE, 1).outcomes
    assert set(seen) <= set(law)
    chi_squared = sum((seen[e] - draws * p) ** 2 / (draws * p) for e, p in law.items())
    assert len(law) == 64
    assert chi_squared < 104  # exceeded once in a thousand, with 63 degrees of freedom
