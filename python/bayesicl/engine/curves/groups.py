"""Splits the inputs into groups that share no bit, each with a chain of its own."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from bayesicl import costs
from bayesicl.engine.components import components
from bayesicl.engine.curves.chains import Chain, Inputs, Ranks, chain_of
from bayesicl.engine.curves.planning import Planning, fraction_seconds
from bayesicl.engine.door import query_factors
from bayesicl.engine.factors import NEGATE, Factor, indices
from bayesicl.engine.rules import AnyRule
from bayesicl.exact import LONG
from bayesicl.weights import whole_weights

_FAR_TOO_MANY_BITS = 64


class WeightedRules(NamedTuple):
    """Any D, as the rule of each input with a weight in proportion to its probability.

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


def groups_of(law: InputLaw, noise: Fraction, planning: Planning) -> list[Group]:
    """The groups. An input that every description labels alike is in none: nobody misses it."""
    if isinstance(law, SingleBits):
        return [Group(chain_of({b"\0\1": 1}, noise), {Fraction(1, law.bits): law.bits})]
    if isinstance(law, UniformParities):
        if noise:
            raise ValueError("with noise, list the parities as WeightedRules")
        return [Group(Ranks(law.bits), {Fraction(1): 1})]
    size = min(law.size, 1 << _FAR_TOO_MANY_BITS)
    planning.spend(
        size * (costs.CURVE_INPUT + costs.CURVE_STEP * law.width), size * (800 + 60 * law.width)
    )
    alike: dict[tuple[tuple[bytes, int], ...], Counter[Fraction]] = {}
    for inputs, share in _split(law, planning):
        alike.setdefault(tuple(sorted(inputs.items())), Counter())[share] += 1
    return [Group(chain_of(dict(inputs), noise), alike[inputs]) for inputs in alike]


def _split(law: WeightedRules, planning: Planning) -> Iterator[tuple[Inputs, Fraction]]:
    rules, weights = zip(*(pair for pair in law.rules if pair[1]), strict=True)
    factors = query_factors(law.bits, rules, planning.budget)
    parts = [part for part in components(factors) if part.bits]
    for bits, members in parts:
        rows = 2 ** min(len(bits), _FAR_TOO_MANY_BITS)
        planning.spend(
            len(members) * (costs.CURVE_INPUT / 2 + costs.CURVE_STEP * rows),
            (20 * len(members) + 60) * rows,
        )
    whole = whole_weights(weights, planning.budget)
    total = sum(whole)
    reducing = len(parts) * fraction_seconds(total.bit_length())
    planning.require(reducing, 0)
    planning.budget.charge(reducing)
    for bits, members in parts:
        # Among themselves, a group's weights may have far fewer digits.
        own = whole_weights([weights[member] for member in members], planning.budget)
        merged: Counter[bytes] = Counter()
        for member, weight in zip(members, own, strict=True):
            merged[_labels(factors[member], bits)] += weight
        # Inputs that teach the same have become one, which can leave a common factor.
        shared = math.gcd(*merged.values()) if max(own).bit_length() < LONG else 1
        share = Fraction(sum(whole[member] for member in members), total)
        yield {labels: weight // shared for labels, weight in merged.items()}, share


def _labels(factor: Factor, bits: Sequence[int]) -> bytes:
    """The labels under all values of these bits. An input and its negation teach the same."""
    steps = dict(zip(factor.reads, factor.steps, strict=True))
    rows = indices([steps.get(bit, 0) for bit in bits], factor.offset)
    labels = bytes(map(factor.table.__getitem__, rows))
    return labels.translate(NEGATE) if labels[0] else labels
