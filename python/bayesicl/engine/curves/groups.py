"""Splits the inputs into groups that share no bit, each with a chain of its own."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from bayesicl.engine.arguments import query_factors
from bayesicl.engine.components import components
from bayesicl.engine.curves.budget import Budget
from bayesicl.engine.curves.chains import Chain, Inputs, Ranks, chain_of
from bayesicl.engine.factors import NEGATE, Factor, indices
from bayesicl.engine.rules import AnyRule

_FAR_TOO_MANY_BITS = 64


class WeightedRules(NamedTuple):
    """Any D, as the rule of each input with its probability.

    `size` inputs read at most `width` bits each. `rules` is not read if that is too many.
    """

    bits: int
    rules: Iterable[tuple[AnyRule, Fraction]]
    size: int
    width: int


class SingleBits(NamedTuple):
    """An input is a uniform position, and its label is that bit of the description."""

    bits: int


class UniformParities(NamedTuple):
    """An input is a uniform set of positions, and its label is their parity. Only without noise."""

    bits: int


InputLaw: TypeAlias = WeightedRules | SingleBits | UniformParities


class Group(NamedTuple):
    """A chain, and for each share of D, how many groups have that chain and that share."""

    chain: Chain
    shares: Mapping[Fraction, int]


def groups_of(law: InputLaw, noise: Fraction, budget: Budget) -> list[Group]:
    """The groups. An input that every description labels alike is in none: nobody misses it."""
    if isinstance(law, SingleBits):
        return [Group(chain_of({b"\0\1": 1}, noise), {Fraction(1, law.bits): law.bits})]
    if isinstance(law, UniformParities):
        if noise:
            raise ValueError("with noise, list the parities as WeightedRules")
        return [Group(Ranks(law.bits), {Fraction(1): 1})]
    budget.spend(min(law.size, 1 << _FAR_TOO_MANY_BITS) * (4e-5 + 1e-7 * law.width))
    alike: dict[tuple[tuple[bytes, int], ...], Counter[Fraction]] = {}
    for inputs, share in _split(law, budget):
        alike.setdefault(tuple(sorted(inputs.items())), Counter())[share] += 1
    return [Group(chain_of(dict(inputs), noise), alike[inputs]) for inputs in alike]


def _split(law: WeightedRules, budget: Budget) -> Iterator[tuple[Inputs, Fraction]]:
    rules, chances = zip(*law.rules, strict=True)
    factors = query_factors(law.bits, rules)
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
