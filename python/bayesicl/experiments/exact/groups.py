"""Splits the inputs into groups that share no bit, each with a chain of its own."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from bayesicl.engine.arguments import query_factors
from bayesicl.engine.components import components
from bayesicl.engine.factors import NEGATE, Factor, indices
from bayesicl.experiments.exact.budget import Budget
from bayesicl.experiments.exact.chains import Chain, Inputs, Ranks, chain_of
from bayesicl.experiments.families import Family
from bayesicl.experiments.sources import Source, weighted_rules

_FAR_TOO_MANY_BITS = 64


class Group(NamedTuple):
    """A chain, and for each share of D, how many groups have that chain and that share."""

    chain: Chain
    shares: Mapping[Fraction, int]


def groups_of(source: Source, budget: Budget) -> list[Group]:
    """The groups. An input that every description labels alike is in none: nobody misses it."""
    if isinstance(source, Family):
        if source.name == "dictators":
            one_bit = chain_of({b"\0\1": 1}, source.noise)
            return [Group(one_bit, {Fraction(1, source.bits): source.bits})]
        if source.name == "parities" and source.density == Fraction(1, 2) and not source.noise:
            return [Group(Ranks(source.bits), {Fraction(1): 1})]
        budget.spend(min(source.size, 1 << _FAR_TOO_MANY_BITS) * (4e-5 + 1e-7 * source.width))
    alike: dict[tuple[tuple[bytes, int], ...], Counter[Fraction]] = {}
    for inputs, share in _split(source, budget):
        alike.setdefault(tuple(sorted(inputs.items())), Counter())[share] += 1
    return [Group(chain_of(dict(inputs), source.noise), alike[inputs]) for inputs in alike]


def _split(source: Source, budget: Budget) -> Iterator[tuple[Inputs, Fraction]]:
    rules, chances = zip(*weighted_rules(source), strict=True)
    factors = query_factors(source.bits, rules)
    parts = [part for part in components(factors) if part.bits]
    for bits, members in parts:
        rows = 2 ** min(len(bits), _FAR_TOO_MANY_BITS)
        budget.spend(len(members) * (2e-5 + 2e-7 * rows), (20 * len(members) + 60) * rows)
    for bits, members in parts:
        merged: dict[bytes, Fraction] = {}
        for member in members:
            labels = _labels(factors[member], bits)
            merged[labels] = merged.get(labels, 0) + chances[member]
        share = sum(merged.values(), Fraction(0))
        scale = math.lcm(*((chance / share).denominator for chance in merged.values()))
        yield {labels: int(chance / share * scale) for labels, chance in merged.items()}, share


def _labels(factor: Factor, bits: Sequence[int]) -> bytes:
    """The labels under all values of these bits. An input and its negation teach the same."""
    steps = dict(zip(factor.reads, factor.steps, strict=True))
    rows = indices([steps.get(bit, 0) for bit in bits], factor.offset)
    labels = bytes(map(factor.table.__getitem__, rows))
    return labels.translate(NEGATE) if labels[0] else labels
