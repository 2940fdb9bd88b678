"""Every method, and the planner's own choice, against the plain definitions."""

import random
from fractions import Fraction

import pytest

from bayesicl import engine, spec
from bayesicl.engine import Options, SumRule
from bayesicl.errors import InvalidInput

GENERAL = [None, "bitsets", "tables", "elimination", "enumeration", "diagram"]
NOISES = [Fraction(0), Fraction(1, 10), Fraction(499, 1000), Fraction(10**29 + 3, 10**30 + 57)]


def any_rule(rng, bits):
    width = rng.randint(0, bits if rng.random() < 0.3 else min(bits, 3))
    reads = tuple(rng.sample(range(bits), width))
    weights = tuple(rng.randint(-3, 3) for _ in reads)
    match rng.randrange(6):
        case 0:
            return engine.threshold(reads, weights, rng.randint(-4, 4))
        case 1:
            sums = sum(map(abs, weights)) + 1
            return SumRule(reads, weights, tuple(rng.random() < 0.5 for _ in range(sums)))
        case 2:
            return parity_rule(rng, bits)
    return spec.Rule(reads, tuple(rng.random() < 0.5 for _ in range(2**width)))


def parity_rule(rng, bits):
    reads = tuple(bit for bit in range(bits) if rng.random() < 0.6)
    if rng.random() < 0.5:
        return engine.parity(reads)
    flip = rng.randrange(2)
    return spec.Rule(reads, tuple(row.bit_count() % 2 != flip for row in range(2 ** len(reads))))


def check_case(seed, method, make_rule, noises):
    rng = random.Random(seed)
    bits, noise, options = rng.randint(0, 8), rng.choice(noises), Options(method=method)
    w, flips = rng.getrandbits(bits), rng.choice([0, 0, 0.3])
    rules = [make_rule(rng, bits) for _ in range(rng.randint(0, 11))]
    context = tuple((rule, rule.label(w) != (rng.random() < flips)) for rule in rules)
    queries = [make_rule(rng, bits) for _ in range(rng.choice([0, 1, 2, 9]))]
    h = spec.Class(bits, lambda w, rule: rule.label(w))

    counts = [spec.profile(h, context, j) for j in range(len(context) + 1)]
    assert engine.count(bits, context, options) == counts[0]
    if method != "linear":
        assert engine.profile(bits, context, options) == counts
    total = spec.total_weight(h, noise, context)
    assert engine.total_weight(bits, noise, context, options) == total

    if total:
        posterior = spec.posterior(h, noise, context)
        means = [spec.prob(posterior, query.label) for query in queries]
        assert engine.posterior_means(bits, noise, context, queries, options) == means
    else:
        with pytest.raises(InvalidInput, match="no description fits"):
            engine.posterior_means(bits, noise, context, queries, options)

    if spec.total_weight(h, noise, context[:-1]):
        rounds = [spec.posterior_mean(h, noise, context[:t], x) for t, x in enumerate(rules)]
        assert engine.episode_means(bits, noise, context, options) == rounds
    else:
        with pytest.raises(InvalidInput, match="no description fits"):
            engine.episode_means(bits, noise, context, options)


@pytest.mark.parametrize("method", GENERAL)
def test_any_rules(method):
    for seed in range(120):
        check_case(seed, method, any_rule, NOISES)


@pytest.mark.parametrize("method", [None, "linear"])
def test_noiseless_parities(method):
    for seed in range(80):
        check_case(seed, method, parity_rule, NOISES[:1])


def test_noisy_parities_by_duality():
    for seed in range(100):
        check_case(seed, "dual", parity_rule, NOISES)
