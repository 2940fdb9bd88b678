"""Samples have the posterior's law, and depend on nothing but the question and the seed."""

import random
from collections import Counter
from fractions import Fraction
from math import sqrt

import numpy as np
import pytest

from bayesicl import engine, spec
from bayesicl.engine import Mask, Options, parity, threshold
from bayesicl.engine.sampling import branching
from bayesicl.engine.sampling.uniforms import Uniforms
from bayesicl.errors import InvalidInput, Refused, TooSlow
from bayesicl.plans import execute
from benchmarks.instances import planted

FIFTH, NONE = Fraction(1, 5), Fraction(0)
PARITIES = [(parity([0, 1, 2]), True), (parity([1, 3, 4]), False), (parity([0, 2, 3, 4]), True)]


def assert_follows_posterior(bits, noise, context):
    h = spec.Class(bits, lambda w, rule: rule.label(w))
    law = spec.posterior(h, noise, tuple(context)).outcomes
    seen = Counter(engine.sample(bits, noise, context, 40_000, seed=1))
    assert set(seen) <= set(law)
    for w, p in law.items():
        assert abs(seen[w] - 40_000 * p) <= 5 * sqrt(40_000 * p) + 1


@pytest.mark.parametrize("noise", [NONE, FIFTH, Fraction(1, 10**400)])
@pytest.mark.parametrize("seed", range(4))
def test_law(noise, seed):
    assert_follows_posterior(7, noise, planted(6, 5, noise, seed))


@pytest.mark.parametrize("noise", [NONE, FIFTH])
def test_law_of_parities(noise):
    assert_follows_posterior(6, noise, PARITIES)


def test_law_of_a_walk_down_the_diagram_which_exact_counts_repeat():
    """A rule on 22 bits is too wide for tables."""
    wide = threshold(range(22), [1, 2, -1, 1, 1, -2, 1, 1, -1, 3, 1] * 2, 9)
    context = [*planted(22, 6, NONE, 0), (wide, True)]
    walked = engine.sample(22, NONE, context, 2000, 3)
    asked = [parity([i, j]) for i in range(22) for j in range(i)] + [wide]
    for rule, p in zip(asked, engine.posterior_means(22, NONE, context, asked), strict=True):
        seen = sum(map(rule.label, walked))
        assert abs(seen - 2000 * p) <= 5 * sqrt(2000 * p * (1 - p))
    assert engine.sample(22, NONE, context, 5, 3, Options(method="bitsets")) == walked[:5]


@pytest.mark.parametrize("noise", [NONE, FIFTH])
def test_exact_comparisons_decide_every_bit_as_the_tables_do(noise, monkeypatch):
    context = planted(12, 9, noise, 5)
    expected = engine.sample(12, noise, context, 30, 2)
    monkeypatch.setattr(branching, "ROUNDING", 1.0)
    assert engine.sample(12, noise, context, 30, 2) == expected


def test_options_and_count_change_nothing():
    context = planted(24, 70, FIFTH, 6)
    expected = engine.sample(24, FIFTH, context, 300, 7)
    assert engine.sample(24, FIFTH, context, 2, 7) == expected[:2]
    for options in (Options(method="enumeration", threads=1), Options(method="elimination")):
        assert engine.sample(24, FIFTH, context, 12, 7, options) == expected[:12]
    assert engine.sample(24, FIFTH, context, 40, 7, Options(memory=40_000_000)) == expected[:40]


def test_seeds_differ():
    assert len({tuple(engine.sample(64, FIFTH, [], 2, seed)) for seed in (-1, 0, 1, 2**70)}) == 4


def test_a_tie_in_the_leading_digits_is_broken_fairly():
    uniforms = Uniforms(0, [0], 3000)
    uniforms.leading[:] = 2**32 // 3
    # What is left of 1/3 after 32 digits is again 1/3.
    assert 900 < uniforms.below(0, np.arange(3000), 1, 3).sum() < 1100


def test_large_contexts():
    banded = planted(300, 600, FIFTH, 8, window=6)
    asked = [parity([bit]) for bit in range(300)]
    found = engine.sample(300, FIFTH, banded, 2000, 0)
    for bit, p in enumerate(engine.posterior_means(300, FIFTH, banded, asked)):
        assert abs(sum(w >> bit & 1 for w in found) - 2000 * p) <= 5 * sqrt(2000 * p * (1 - p)) + 2


@pytest.mark.parametrize("kind", ["parity", "disjunction"])
def test_dense_noiseless_rules_at_a_hundred_bits(kind):
    rng = random.Random(0)
    subsets = [rng.sample(range(100), 50) for _ in range(60 if kind == "parity" else 8)]
    inputs = [parity(s) if kind == "parity" else threshold(s, [1] * 50, 1) for s in subsets]
    w = rng.getrandbits(100)
    found = engine.sample(100, NONE, [(rule, rule.label(w)) for rule in inputs], 50, 0)
    assert len(set(found)) == 50
    assert all(rule.label(v) == rule.label(w) for v in found for rule in inputs)


@pytest.mark.parametrize("count", [0, 5])
@pytest.mark.parametrize("rule", [parity([0]), parity([0, 1]), threshold(range(3), [1] * 3, 2)])
def test_a_contradictory_context_has_no_draws(rule, count):
    with pytest.raises(InvalidInput, match="no description fits"):
        engine.sample(3, NONE, [(rule, True), (rule, False)], count, 0)


def dense_parities(bits, length):
    rng = random.Random(0)
    return [(parity(Mask(rng.getrandbits(bits))), rng.random() < 0.5) for _ in range(length)]


@pytest.mark.parametrize("noise", [Fraction(1, 10), Fraction(1, 2**125)])
@pytest.mark.parametrize(
    ("bits", "length", "seconds"), [(60, 70, 10), (100, 110, None), (200, 100, None)]
)
def test_parities_whose_counts_get_dearer_are_refused_before_any_count(
    bits, length, seconds, noise, monkeypatch
):
    """The first count is quick, and those with half as many bits as examples are not."""
    monkeypatch.setattr(branching, "execute", lambda *_: pytest.fail("a count was started"))
    with pytest.raises(TooSlow, match="fewer bits or examples"):
        engine.sample(bits, noise, dense_parities(bits, length), 1, 0, Options(seconds=seconds))


def test_counts_that_cost_more_than_was_planned_stop_at_the_limit(monkeypatch):
    def dear(plan, budget):
        return execute(plan._replace(seconds=1), budget)

    context, options = dense_parities(60, 8), Options(seconds=10)
    assert len(engine.sample(60, FIFTH, context, 1, 0, options)) == 1
    monkeypatch.setattr(branching, "execute", dear)
    with pytest.raises(TooSlow):
        engine.sample(60, FIFTH, context, 1, 0, options)


def test_edges():
    assert engine.sample(0, FIFTH, [(parity([]), True)], 2, 0) == [0, 0]
    assert engine.sample(6, FIFTH, PARITIES, 0, 0) == []
    for count in (10**10, 10**400):
        with pytest.raises(Refused, match="count"):
            engine.sample(6, FIFTH, PARITIES, count, 0)
