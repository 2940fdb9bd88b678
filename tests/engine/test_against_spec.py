"""Every method, and the planner's own choice, against the plain definitions."""

import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayesicl import engine, spec
from bayesicl.engine import Options, SumRule
from bayesicl.errors import InvalidInput

GENERAL = [None, *(name for name in engine.METHODS if name not in ("linear", "dual"))]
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


def by_definition(bits, noise, context, queries):
    """Each function's name, its arguments and its value, which is None if it has none."""
    h = spec.Class(bits, lambda w, rule: rule.label(w))
    counts = [spec.profile(h, context, j) for j in range(len(context) + 1)]
    total = spec.total_weight(h, noise, context)
    means = rounds = None
    if total:
        posterior = spec.posterior(h, noise, context)
        means = [spec.prob(posterior, query.label) for query in queries]
    if spec.total_weight(h, noise, context[:-1]):
        rounds = [spec.posterior_mean(h, noise, context[:t], x) for t, (x, _) in enumerate(context)]
    return [
        ("count", (bits, context), counts[0]),
        ("profile", (bits, context), counts),
        ("total_weight", (bits, noise, context), total),
        ("posterior_means", (bits, noise, context, queries), means),
        ("episode_means", (bits, noise, context), rounds),
    ]


def check(bits, noise, context, queries, methods):
    for name, arguments, value in by_definition(bits, noise, tuple(context), queries):
        for method in methods:
            if method == "linear" and name != "count" and (noise or name == "profile"):
                continue
            function, options = getattr(engine, name), Options(seconds=5, method=method)
            if value is None:
                with pytest.raises(InvalidInput, match="no description fits"):
                    function(*arguments, options)
            else:
                assert function(*arguments, options) == value, (name, method)


@pytest.mark.parametrize(
    ("make_rule", "methods", "cases"),
    [(any_rule, GENERAL, 120), (parity_rule, [None, "linear", "dual"], 100)],
    ids=["any rules", "parities"],
)
def test_random_contexts(make_rule, methods, cases):
    for seed in range(cases):
        rng = random.Random(seed)
        bits, noise = rng.randint(0, 8), rng.choice([NOISES[0], *NOISES])
        w, flips = rng.getrandbits(bits), rng.choice([0, 0, 0.3])
        rules = [make_rule(rng, bits) for _ in range(rng.randint(0, 11))]
        context = [(rule, rule.label(w) != (rng.random() < flips)) for rule in rules]
        queries = [make_rule(rng, bits) for _ in range(rng.choice([0, 1, 2, 9]))]
        check(bits, noise, context, queries, methods)


@pytest.mark.parametrize("length", [33, 65])
def test_one_constant_example_many_times(length):
    check(1, NOISES[1], [(engine.parity([]), False)] * length, [], engine.METHODS)


@settings(max_examples=25, derandomize=True)
@given(st.data())
def test_every_method_on_degenerate_contexts(data):
    """Few bits, and constant, repeated and contradictory examples, in long runs."""
    bits = data.draw(st.integers(0, 3))
    reads = st.lists(st.sampled_from(range(bits)), unique=True) if bits else st.just([])
    rules = data.draw(st.lists(reads.map(engine.parity), min_size=1, max_size=3))
    kinds = data.draw(st.lists(st.tuples(st.sampled_from(rules), st.booleans()), min_size=1))
    length = data.draw(st.integers(33, 70))
    context = [kinds[t * len(kinds) // length] for t in range(length)]
    check(bits, data.draw(st.sampled_from(NOISES)), context, rules, [None, *engine.METHODS])


@pytest.mark.slow
@settings(max_examples=12, derandomize=True)
@given(st.data())
def test_general_methods_on_degenerate_rules(data):
    """Rules that ignore what they read, in more examples than a machine word has digits."""
    bits = data.draw(st.integers(1, 7))
    reads = tuple(data.draw(st.lists(st.sampled_from(range(bits)), unique=True)))
    width = len(reads)
    rules = [
        spec.Rule(reads, (True,) * 2**width),
        spec.Rule(reads, tuple(row % 2 == 1 for row in range(2**width))),
        engine.threshold(reads, [0] * width, 0),
        engine.threshold(reads, [-1] * width, 1),
        engine.threshold(reads, [1] * width, width),
    ]
    kinds = data.draw(st.lists(st.tuples(st.sampled_from(rules), st.booleans()), min_size=1))
    length = data.draw(st.sampled_from([33, 63, 64, 65]))
    context = [kinds[t % len(kinds)] for t in range(length)]
    check(bits, data.draw(st.sampled_from(NOISES[:3])), context, rules, GENERAL)
