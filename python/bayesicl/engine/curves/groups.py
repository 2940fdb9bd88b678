"""Splits the inputs into groups that share no bit, each with a chain of its own."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from bayesicl import costs
from bayesicl.engine.components import components
from bayesicl.engine.curves.chains import Chain, Inputs, Ranks, chain_of
from bayesicl.engine.curves.walks import charge_listing
from bayesicl.engine.examples import factors_of
from bayesicl.engine.factors import NEGATE, Factor, indices
from bayesicl.engine.rules import AnyRule
from bayesicl.limits import Budget
from bayesicl.plans import power_of_two
from bayesicl.weights import whole_weights


class WeightedRules(NamedTuple):
    """Any law D: the rule of each input, with a weight in proportion to its probability.

    There are `size` inputs, of at most `width` reads. If that is too many, `rules` is not read.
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


InputLaw: TypeAlias = WeightedRules | SingleBits | UniformParities | Chain
"""The inputs and their law. A ready `Chain` is taken as one group."""

Group: TypeAlias = tuple[Chain, dict[Fraction, int]]
"""A chain and, for each share of D, how many groups have that chain and that share."""


def groups_of(law: InputLaw, noise: Fraction, budget: Budget) -> list[Group]:
    """List the groups. An input whose label is constant is in none, since nobody misses it."""
    if isinstance(law, SingleBits):
        return [(chain_of({b"\0\1": 1}, noise), {Fraction(1, law.bits): law.bits})]
    if not isinstance(law, WeightedRules):
        return [(law if isinstance(law, Chain) else Ranks(law.bits), {Fraction(1): 1})]
    alike: defaultdict[tuple[tuple[bytes, int], ...], Counter[Fraction]] = defaultdict(Counter)
    for inputs, share in _split(law, budget):
        alike[tuple(sorted(inputs.items()))][share] += 1
    return [(chain_of(dict(inputs), noise), shares) for inputs, shares in alike.items()]


def _split(law: WeightedRules, budget: Budget) -> Iterator[tuple[Inputs, Fraction]]:
    """Yield the inputs of each group, and the group's share of D."""
    size = min(law.size, 2**400)
    charge_listing(budget, size * costs.PYTHON_STEP * (300 + law.width), size * 800)
    rules, weights = zip(*(pair for pair in law.rules if pair[1]), strict=True)
    _, _, factors = factors_of(law.bits, (), rules, budget)
    parts = [part for part in components(factors) if part.bits]
    rows = sum((len(part.members) + 3) * power_of_two(len(part.bits)) for part in parts)
    charge_listing(budget, costs.PYTHON_STEP * rows, 20 * rows)
    scaled = whole_weights(weights, budget)
    total = sum(scaled)
    charge_listing(budget, 2 * len(parts) * costs.fraction_seconds(total.bit_length()))
    for bits, members in parts:
        merged: Counter[bytes] = Counter()
        for member in members:
            merged[_labels(factors[member], bits)] += scaled[member]
        # Among themselves, a group's weights may need far fewer digits.
        shared = math.gcd(*merged.values())
        yield {x: weight // shared for x, weight in merged.items()}, Fraction(merged.total(), total)


def _labels(factor: Factor, bits: Sequence[int]) -> bytes:
    """List the labels under all values of these bits. An input and its negation count as one."""
    steps = dict(zip(factor.reads, factor.steps, strict=True))
    rows = indices([steps.get(bit, 0) for bit in bits], factor.offset)
    labels = bytes(map(factor.table.__getitem__, rows))
    return labels.translate(NEGATE) if labels[0] else labels
