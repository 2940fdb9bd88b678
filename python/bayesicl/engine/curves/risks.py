"""Puts the groups of a task together into its two risk curves."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from bayesicl import costs
from bayesicl.costs import integer_bytes
from bayesicl.engine.curves.groups import Group, InputLaw, groups_of
from bayesicl.engine.curves.planning import Planning, add_up, fraction_seconds
from bayesicl.engine.curves.walks import Walk
from bayesicl.limits import Budget, Limits
from bayesicl.progress import part

EXACT_SECONDS = 60.0
"""The default time limit. It is strict because a longer curve has a great many digits."""


def risk_curves(
    law: InputLaw, noise: Fraction, up_to: int, options: Limits = None
) -> tuple[tuple[Fraction, ...], tuple[Fraction, ...]]:
    """The Bayes and the Gibbs risks at every length from 0 to `up_to`."""
    budget, lengths = Budget.of(options, seconds=EXACT_SECONDS), range(up_to + 1)
    with budget.scratch():
        planning = Planning(budget)
        plan = [(group, Walk(group.chain)) for group in groups_of(law, noise, planning)]
        budget.charge(_explore(plan, lengths, planning))

    curves: list[tuple[int, Iterator[Fraction], Iterator[Fraction]]] = []
    step = 1 / (len(plan) + 1)
    for done, (group, walk) in enumerate(plan):
        misses = zip(*walk.misses(part(budget.progress, done * step, step)), strict=True)
        bayes_misses, gibbs_misses = misses
        for share, copies in group.shares.items():
            curves.append((copies, _diluted(bayes_misses, share), _diluted(gibbs_misses, share)))
    bayes, gibbs = [], []
    for m in lengths:
        bayes.append(noise + (1 - 2 * noise) * add_up([n * next(c) for n, c, _ in curves]))
        gibbs.append(noise + (1 - 2 * noise) * add_up([n * next(c) for n, _, c in curves]))
        budget.progress(1 - step * (up_to - m) / len(lengths))
    return tuple(bayes), tuple(gibbs)


def _explore(plan: Sequence[tuple[Group, Walk]], lengths: range, planning: Planning) -> float:
    """Extend every walk through all lengths, or refuse at the first that costs too much.

    Gives the seconds that the arithmetic will take.
    """
    shares = [(share, walk) for group, walk in plan for share in group.shares]
    diluted = [(share.denominator.bit_length(), walk) for share, walk in shares if share < 1]
    reducing = seconds = 0.0
    for m in lengths:
        planning.budget.progress(0)
        planning.spend(costs.CURVE_INPUT / 4 * len(shares))
        for _, walk in plan:
            walk.extend(planning)
        reducing += 2 * sum(fraction_seconds(walk.bits) for _, walk in plan)
        sizes = [(walk.bits + m * bits, bits) for bits, walk in diluted]
        diluting = 2 * (m + 1) * fraction_seconds(sum(size for size, _ in sizes))
        diluting += (
            m
            * m
            * sum(costs.CURVE_STEP + costs.SUM_BIT * size * (1 + bits / 30) for size, bits in sizes)
        )
        curves = sum(walk.bits for _, walk in plan) + sum(size for size, _ in sizes)
        seconds = sum(walk.seconds for _, walk in plan) + reducing + diluting
        planning.require(
            seconds,
            sum(walk.memory for _, walk in plan) + 8 * (m + 1) * integer_bytes(curves),
        )
        planning.reach(m)
    return seconds


def _diluted(misses: Sequence[Fraction], share: Fraction) -> Iterator[Fraction]:
    """A group's part of the whole, when each input falls in it with probability `share`.

    At length m that is share · Σ_k C(m, k) share^k (1 − share)^(m − k) misses[k].
    """
    if share == 1:
        yield from misses
        return
    inside, outside = share.numerator, share.denominator - share.numerator
    denominator = math.lcm(*(miss.denominator for miss in misses))
    row = [miss.numerator * (denominator // miss.denominator) for miss in misses]
    while row:
        yield share * Fraction(row[0], denominator)
        row = [outside * same + inside * more for same, more in pairwise(row)]
        denominator *= share.denominator
