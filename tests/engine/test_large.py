"""Sizes that `spec` cannot reach: the methods against one another, Ganak and closed forms."""

import random
from fractions import Fraction
from importlib.util import find_spec
from math import comb

import pytest

from bayesicl import engine
from bayesicl.engine import Mask, Options, SumRule, parity, threshold
from bayesicl.engine.examples import factors_of
from bayesicl.engine.jobs import NOISELESS, Job
from bayesicl.engine.methods.diagram.plan import plan_small
from bayesicl.errors import InvalidInput
from bayesicl.limits import LIBRARY_BYTES, Budget
from bayesicl.progress import silent
from bayesicl.spec import Rule
from benchmarks import peers
from benchmarks.instances import planted

TENTH, NONE = Fraction(1, 10), Fraction(0)
LONG_NOISE = Fraction(10**40 + 1, 10**41 + 7)
needs_ganak = pytest.mark.skipif(not find_spec("pyganak"), reason="pyganak is not installed")


def answers(bits, noise, examples, queries, **options):
    options = Options(**options)
    return (
        engine.profile(bits, examples, options),
        engine.posterior_means(bits, noise, examples, queries, options),
        engine.episode_means(bits, noise, examples, options),
    )


def rules(examples):
    return [rule for rule, _ in examples]


@pytest.mark.parametrize(
    ("bits", "length", "reads", "noise", "queries", "methods"),
    [
        (20, 40, 3, TENTH, 1, ["elimination", "enumeration"]),
        (18, 30, 2, LONG_NOISE, 30, ["elimination", "enumeration", "tables"]),
        (13, 500, 3, TENTH, 460, ["bitsets", "enumeration"]),
        (10, 300, 2, Fraction(2, 5), 3, ["bitsets", "elimination"]),
        (15, 12, 11, TENTH, 9, ["bitsets", "enumeration", "elimination", "diagram"]),
        (20, 26, 3, NONE, 12, ["diagram", "enumeration", "elimination"]),
    ],
)
def test_methods_agree(bits, length, reads, noise, queries, methods):
    examples = planted(bits, length, noise, 1, reads=reads)
    asked = rules(planted(bits, queries, noise, 2, reads=reads))
    expected = answers(bits, noise, examples, asked)
    for method in methods:
        assert answers(bits, noise, examples, asked, method=method) == expected, method


@pytest.mark.parametrize(("length", "reads"), [(22, 2), (50, 3), (100, 2), (200, 2)])
def test_closed_bits_of_every_degree(length, reads):
    examples = planted(19, length, TENTH, 3, reads=reads)
    found = engine.profile(19, examples, Options(method="enumeration"))
    assert found == engine.profile(19, examples, Options(method="bitsets"))


@pytest.mark.slow
def test_more_examples_than_sixteen_bit_counters_hold():
    examples = [(Rule((0, 1), (True, True, True, False)), False)] * 33000
    counts = engine.profile(2, examples, Options(method="enumeration"))
    assert counts == [1] + [0] * 32999 + [3]


@pytest.mark.parametrize("method", ["elimination", "enumeration"])
def test_threads_and_little_memory_change_nothing(method):
    examples, asked = planted(24, 70, TENTH, 4), rules(planted(24, 3, TENTH, 5))
    expected = engine.posterior_means(24, TENTH, examples, asked, Options(1 << 31, method=method))
    little = LIBRARY_BYTES["numba"] + LIBRARY_BYTES["numpy"] + 5_000_000
    for options in (Options(threads=1, method=method), Options(little, method=method)):
        assert engine.posterior_means(24, TENTH, examples, asked, options) == expected


@pytest.mark.slow
def test_queries_that_no_single_order_covers():
    examples, asked = planted(70, 70, TENTH, 6), rules(planted(70, 150, TENTH, 7))
    asked += rules(examples[:5])
    together = engine.posterior_means(70, TENTH, examples, asked, Options(method="elimination"))
    for i in range(0, len(asked), 11):
        assert engine.posterior_means(70, TENTH, examples, [asked[i]]) == [together[i]]


@pytest.mark.slow
@needs_ganak
def test_banded_posterior_against_ganak():
    examples = planted(70, 71, TENTH, 8, window=5)
    expected = [peers.ganak_posterior(70, examples)]
    for method in (None, "elimination", "tables"):
        context, query, options = examples[:-1], rules(examples[-1:]), Options(method=method)
        assert engine.posterior_means(70, TENTH, context, query, options) == expected


@pytest.mark.slow
@needs_ganak
def test_profile_and_noisy_episode_against_ganak():
    examples = planted(22, 24, TENTH, 9)
    assert engine.profile(22, examples) == peers.ganak_profile(22, examples)
    assert engine.episode_means(22, TENTH, examples) == peers.ganak_episode(22, examples)


@pytest.mark.parametrize(("bits", "length"), [(100, 30), (80, 90), (150, 70)])
@pytest.mark.slow
@needs_ganak
def test_noiseless_against_ganak(bits, length):
    examples = planted(bits, length, NONE, 10)
    assert engine.count(bits, examples) == peers.ganak_noiseless_count(bits, examples)
    assert engine.episode_means(bits, NONE, examples) == peers.ganak_noiseless_episode(
        bits, examples
    )


def test_a_long_noiseless_episode_stops_where_nothing_fits():
    examples = planted(200, 300, NONE, 11, window=6)
    rule, label = examples[40]
    examples.insert(250, (rule, not label))
    assert engine.episode_means(200, NONE, examples[:251])[-1] == label
    with pytest.raises(InvalidInput, match="fits the first 251 examples"):
        engine.episode_means(200, NONE, examples)


@pytest.mark.parametrize("noise", [TENTH, LONG_NOISE])
def test_a_chain_of_parities(noise):
    """The errors of the links are independent, so the ends agree as a Markov chain says."""
    links = 300
    chain = [(parity([i, i + 1]), False) for i in range(links)]
    options = Options(method="elimination")
    assert engine.profile(links + 5, chain, options) == [32 * comb(links, j) for j in range(301)]
    found = engine.posterior_means(
        links + 5, noise, chain, [parity([0, links]), parity([303])], options
    )
    assert found == [(1 - (1 - 2 * noise) ** links) / 2, Fraction(1, 2)]


def dense_parities(bits, length, seed):
    rng = random.Random(seed)
    inputs = [parity(i for i in range(bits) if rng.random() < 0.5) for _ in range(length)]
    return [(rule, rng.random() < 0.5) for rule in inputs]


def test_noisy_parities_by_duality_and_by_enumeration():
    examples, asked = dense_parities(18, 33, 0), rules(dense_parities(18, 4, 1))
    found = answers(18, TENTH, examples, asked, method="dual")
    assert found == answers(18, TENTH, examples, asked, method="enumeration")


def test_noisy_dense_parities_at_sixty_four_bits():
    examples = dense_parities(64, 82, 2)
    counts = engine.profile(64, examples)
    assert (sum(counts), sum(j * count for j, count in enumerate(counts))) == (2**64, 41 * 2**64)
    means = engine.episode_means(64, TENTH, examples)
    assert means[:50] == [Fraction(1, 2)] * 50
    assert engine.posterior_means(64, TENTH, examples[:81], [examples[81][0]]) == means[81:]


def test_dictators_on_many_bits():
    context = [(parity([bit]), True) for bit in range(2000) for _ in range(bit % 3)]
    means = engine.posterior_means(2000, TENTH, context, [parity([bit]) for bit in range(2000)])
    assert means == [Fraction(9 ** (bit % 3), 9 ** (bit % 3) + 1) for bit in range(2000)]


def test_dense_noiseless_parities_at_a_hundred_bits():
    rng = random.Random(0)
    w = rng.getrandbits(100)
    inputs = [parity([top, *(i for i in range(top) if rng.random() < 0.5)]) for top in range(100)]
    rng.shuffle(inputs)
    inputs += [parity(rng.sample(range(100), 50)) for _ in range(20)]
    examples = [(rule, rule.label(w)) for rule in inputs]
    known = [label for _, label in examples[100:]]
    assert engine.episode_means(100, NONE, examples) == [Fraction(1, 2)] * 100 + known
    assert engine.count(100, examples[:70]) == 2**30


@pytest.mark.parametrize(
    ("bits", "method"), [(1001, None), (101, "diagram"), (21, "enumeration"), (17, "elimination")]
)
def test_a_majority_of_all_the_bits(bits, method):
    majority = threshold(range(bits), [1] * bits, bits // 2 + 1)
    agree = Fraction(1, 2) + Fraction(comb(bits - 1, bits // 2), 2**bits)
    found = engine.posterior_means(
        bits, TENTH, [(majority, True)], [parity([3])], Options(method=method)
    )
    assert found == [agree * (1 - TENTH) + (1 - agree) * TENTH]


@pytest.mark.slow
@needs_ganak
def test_dense_disjunctions_against_ganak():
    from pyganak import Counter

    rng = random.Random(1)
    clauses = [rng.sample(range(100), 50) for _ in range(6)]
    context = [(threshold(reads, [1] * 50, 1), True) for reads in clauses]
    context.append((threshold(range(30), [1] * 30, 1), False))
    counter = Counter()
    counter.new_vars(100)
    counter.add_clauses([[bit + 1 for bit in reads] for reads in clauses])
    counter.add_clauses([[-bit - 1] for bit in range(30)])
    assert engine.count(100, context) == counter.count()


@pytest.mark.parametrize(("bits", "method"), [(700, None), (700, "diagram"), (10_000, None)])
def test_one_threshold_on_very_many_bits(bits, method):
    def count(weights, at_least):
        context = [(threshold(range(bits), weights, at_least), True)]
        return engine.count(bits, context, Options(method=method))

    assert count([1] * bits, 1) == 2**bits - 1
    assert count([-1] * bits, -2) == 1 + bits + comb(bits, 2)
    assert count([2, 1] * (bits // 2), 3) == 2**bits - 1 - bits - comb(bits // 2, 2)


def test_many_thresholds_of_one_sum():
    context = [(threshold(range(700), [1] * 700, k), True) for k in range(1, 80)]
    assert engine.profile(700, context)[1:] == [comb(700, j) for j in reversed(range(79))]
    assert engine.count(700, context) == sum(comb(700, j) for j in range(79, 701))


def test_a_few_disjunctions_on_very_many_bits():
    rng = random.Random(0)
    subsets = [set(rng.sample(range(2500), 1250)) for _ in range(4)]
    context = [(threshold(reads, [1] * 1250, 1), True) for reads in subsets]
    missed = [[reads for j, reads in enumerate(subsets) if some >> j & 1] for some in range(16)]
    expected = sum((-1) ** len(sets) * 2 ** (2500 - len(set().union(*sets))) for sets in missed)
    assert engine.count(2500, context) == expected


def test_noiseless_majorities_are_sieved():
    def episode(bits, method):
        rng = random.Random(bits)
        w = rng.getrandbits(bits)
        inputs = [threshold(range(bits), rng.choices([-1, 1], k=bits), 0) for _ in range(70)]
        budget = Budget.of(Options(method=method))
        return engine.episode_means(bits, NONE, [(x, x.label(w)) for x in inputs], budget), budget

    assert episode(17, "enumeration")[0] == episode(17, "bitsets")[0]
    # A sweep that counts errors is estimated at several seconds.
    assert episode(28, None)[1].spent < 1


@pytest.mark.slow
@pytest.mark.parametrize("noise", [NONE, TENTH])
def test_parities_as_masks_and_as_lists(noise):
    """Masks are kept only where the reads are very many."""
    rng = random.Random(3)
    w, masks = rng.getrandbits(2000), [rng.getrandbits(2000) for _ in range(220)]
    masks += [1 << 4, *(masks[0] ^ masks[j] for j in range(1, 4))]

    def found(inputs):
        examples = [(rule, rule.label(w)) for rule in inputs]
        drawn = engine.sample(2010, NONE, examples, 3, 0)
        return answers(2010, noise, examples, inputs[-5:]), engine.count(2010, examples), drawn

    packed = [parity(Mask(mask)) for mask in masks]
    as_lists = found([SumRule(tuple(x.reads), tuple(x.weights), tuple(x.table)) for x in packed])
    assert found(packed) == as_lists and as_lists[1] == 2 ** (2010 - 221)


def test_an_episode_fits_a_small_diagram_once_its_garbage_is_collected():
    examples, budget = planted(100, 200, NONE, 1), Budget.of(None)
    job = Job(100, factors_of(100, examples, (), budget)[0], NOISELESS, 0)
    totals = plan_small(job, budget).run(silent)
    assert totals[::100] == [engine.count(100, examples[:t]) for t in (0, 100, 200)]
