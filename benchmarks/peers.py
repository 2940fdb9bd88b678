"""The engine's jobs, done by counters that we did not write. Each gets the best encoding found.

A posterior is asked for at the input of the last example, given the others.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import pairwise, product

from bayesicl.spec import Rule
from benchmarks.instances import Examples

_NODES = 1 << 27


@cache
def _cover(table: tuple[bool, ...], label: bool) -> list[tuple[int, int]]:
    """Few and large cubes (mask, value) that together hold the rows whose label is wrong."""
    rows = range(len(table))
    wrong = {row for row in rows if table[row] != label}
    cubes = {
        (mask, value): {row for row in rows if row & mask == value}
        for mask, value in product(sorted(rows, key=int.bit_count), rows)
        if value & mask == value
    }
    cubes = {cube: inside for cube, inside in cubes.items() if inside <= wrong}
    cover = []
    while wrong:
        cover.append(max(cubes, key=lambda cube: len(cubes[cube] & wrong)))
        wrong -= cubes[cover[-1]]
    return cover


def _clauses(rule: Rule, label: bool) -> list[list[int]]:
    return [
        [
            -bit - 1 if value >> j & 1 else bit + 1
            for j, bit in enumerate(rule.reads)
            if mask >> j & 1
        ]
        for mask, value in _cover(rule.table, label)
    ]


def ganak_count(bits: int, soft: Examples, hard: Examples, fresh: int) -> int:
    """The sum, over the descriptions that fit `hard`, of (2^fresh + 1)^(`soft` examples fitted).

    An error forces its example's flag, which forces `fresh` new variables to 0.
    """
    from pyganak import Counter

    clauses = [clause for example in hard for clause in _clauses(*example)]
    variables = bits
    for example in soft:
        flag = variables + 1
        variables += 1 + fresh
        clauses += [[*clause, flag] for clause in _clauses(*example)]
        clauses += [[-flag, -other] for other in range(flag + 1, variables + 1)]
    counter = Counter()
    counter.new_vars(variables)
    counter.add_clauses(clauses)
    return counter.count()


def ganak_posterior(bits: int, examples: Examples) -> Fraction:
    """At η = 1/10, from two counts."""
    *context, (query, _) = examples
    return Fraction(
        ganak_count(bits, context, [(query, True)], 3), ganak_count(bits, context, [], 3)
    )


def ganak_profile(bits: int, examples: Examples) -> list[int]:
    """From one count, whose digits in base 2^bits + 1 are the profile."""
    total, counts = ganak_count(bits, examples, [], bits), []
    for _ in range(len(examples) + 1):
        total, digit = divmod(total, 2**bits + 1)
        counts.append(digit)
    return counts[::-1]


def _means(totals: Sequence[int], examples: Examples, right: int, wrong: int) -> list[Fraction]:
    fits = [
        Fraction(after - wrong * before, (right - wrong) * before)
        for before, after in pairwise(totals)
    ]
    return [fit if label else 1 - fit for fit, (_, label) in zip(fits, examples, strict=True)]


def ganak_episode(bits: int, examples: Examples) -> list[Fraction]:
    """At η = 1/10, from one count a round."""
    totals = [ganak_count(bits, examples[: t + 1], [], 3) for t in range(len(examples))]
    return _means([2**bits, *totals], examples, 9, 1)


def ganak_noiseless_count(bits: int, examples: Examples) -> int:
    """One plain count."""
    return ganak_count(bits, [], examples, 0)


def ganak_noiseless_episode(bits: int, examples: Examples) -> list[Fraction]:
    """One plain count a round."""
    totals = [ganak_count(bits, [], examples[: t + 1], 0) for t in range(len(examples))]
    return _means([2**bits, *totals], examples, 1, 0)


def _fit_sets(bits: int, examples: Examples, cache_entries: int):
    """The set of all descriptions, and for each example those that fit it."""
    from oxidd.bcdd import BCDDManager

    manager = BCDDManager(_NODES, cache_entries, 1)
    ones = [manager.var(bit) for bit in manager.add_vars(bits)]
    zeros = [~one for one in ones]
    fits = []
    for example in examples:
        fit = None
        for first, *rest in _clauses(*example):
            clause = ones[first - 1] if first > 0 else zeros[-first - 1]
            for literal in rest:
                clause |= ones[literal - 1] if literal > 0 else zeros[-literal - 1]
            fit = clause if fit is None else fit & clause
        fits.append(fit)
    return manager.true(), fits


def _bottom_up(examples: Examples) -> Examples:
    return sorted(examples, key=lambda example: -min(example[0].reads))


def oxidd_profile(bits: int, examples: Examples) -> list[int]:
    """One diagram for each number of errors."""
    everything, fits = _fit_sets(bits, _bottom_up(examples), 1 << 18)
    levels, nothing = [everything], ~everything
    for fit in fits:
        levels = [fit.ite(same, fewer) for fewer, same in pairwise([nothing, *levels, nothing])]
    return [level.sat_count(bits) for level in levels]


def oxidd_noiseless_count(bits: int, examples: Examples) -> int:
    """One diagram, built from the bottom up."""
    space, fits = _fit_sets(bits, _bottom_up(examples), 1 << 12)
    for fit in fits:
        space &= fit
    return space.sat_count(bits)


def oxidd_noiseless_episode(bits: int, examples: Examples) -> list[Fraction]:
    """One diagram, counted again whenever an example changes it."""
    space, fits = _fit_sets(bits, examples, 1 << (12 if bits <= 40 else 16))
    totals = [2**bits]
    for fit in fits:
        before, space = space, space & fit
        totals.append(totals[-1] if space == before else space.sat_count(bits))
    return _means(totals, examples, 1, 0)


def _numpy_profile(bits: int, examples: Examples, grow: bool) -> list[int]:
    """The errors of every description, in an array whose last axis spans the lowest 12 bits."""
    import numpy as np

    low = min(bits, 12)
    columns = [np.arange(2**low) >> bit & 1 for bit in range(low)]
    columns += [np.arange(2).reshape((2,) + (1,) * (1 + high)) for high in range(bits - low)]
    errors = np.zeros((2**low,) if grow else (2,) * (bits - low) + (2**low,), np.uint8)
    for rule, label in sorted(examples, key=lambda example: max(example[0].reads)):
        wrong = np.not_equal(rule.table, label).view(np.uint8)
        rows = wrong[sum(columns[bit] << j for j, bit in enumerate(rule.reads))]
        while errors.ndim < rows.ndim:
            errors = np.stack([errors, errors])
        errors += rows
    # Two counts at a time, in pieces that stay in the cache.
    pieces = np.array_split(errors.reshape(-1).view(np.uint16), max(1, errors.size >> 19))
    pairs = sum(np.bincount(piece, minlength=1 << 16) for piece in pieces).reshape(256, 256)
    counts = (pairs.sum(0) + pairs.sum(1)) * (2**bits // errors.size)
    return counts[: len(examples) + 1].tolist()


numpy_profile: Callable[[int, Examples], list[int]] = partial(_numpy_profile, grow=False)
"""Adds each example to an array of all the descriptions."""

growing_numpy_profile: Callable[[int, Examples], list[int]] = partial(_numpy_profile, grow=True)
"""Doubles the array one bit at a time, and adds each example as soon as its bits are there."""


def _merged_weights(context: Examples) -> list[tuple[tuple[int, ...], list[float]]]:
    """At η = 1/10, one table of weights for each set of bits that some example reads."""
    factors: dict[frozenset[int], tuple[tuple[int, ...], list[float]]] = {}
    for rule, label in context:
        weights = [1 if entry == label else 1 / 9 for entry in rule.table]
        reads, earlier = factors.setdefault(frozenset(rule.reads), (rule.reads, weights))
        if earlier is not weights:
            for row in range(len(weights)):
                w = sum((row >> j & 1) << bit for j, bit in enumerate(reads))
                earlier[row] *= weights[rule.row(w)]
    return list(factors.values())


def pyagrum_field_posterior(bits: int, examples: Examples) -> float:
    """In floats, from a Markov random field in which the query's label is a variable."""
    import pyagrum

    pyagrum.setNumberOfThreads(1)
    *context, (query, _) = examples
    field = pyagrum.MarkovRandomField()
    for bit in range(bits + 1):
        field.add(pyagrum.RangeVariable(str(bit), "", 0, 1))
    labelled = [float(entry == y) for y in (False, True) for entry in query.table]
    field.beginTopologyTransformation()
    for reads, weights in [*_merged_weights(context), ((*query.reads, bits), labelled)]:
        field.addFactor([str(bit) for bit in reads]).fillWith(weights)
    field.endTopologyTransformation()
    inference = pyagrum.ShaferShenoyMRFInference(field)
    inference.addTarget(bits)
    inference.makeInference()
    return inference.posterior(bits)[1]


def pyagrum_network_posterior(bits: int, examples: Examples) -> float:
    """In floats, by lazy propagation in a Bayesian network: each table is an observed child."""
    import pyagrum

    pyagrum.setNumberOfThreads(1)
    *context, (query, _) = examples
    children = [(query.reads, list(map(float, query.table))), *_merged_weights(context)]
    network = pyagrum.BayesNet()
    for node in range(bits + len(children)):
        network.add(pyagrum.RangeVariable(str(node), "", 0, 1))
    network.beginTopologyTransformation()
    for child, (reads, _) in enumerate(children, bits):
        for bit in reads:
            network.addArc(bit, child)
    network.endTopologyTransformation()
    for bit in range(bits):
        network.cpt(bit).fillWith(1.0)  # With 1/2, the evidence on 1,000 bits would underflow.
    for child, (_, weights) in enumerate(children, bits):
        network.cpt(child).fillWith([p for one in weights for p in (1 - one, one)])
    inference = pyagrum.LazyPropagation(network)
    for child in range(bits + 1, bits + len(children)):
        inference.addEvidence(child, 1)
    inference.addTarget(bits)
    inference.makeInference()
    return inference.posterior(bits)[1]
