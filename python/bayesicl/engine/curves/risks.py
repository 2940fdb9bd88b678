"""Puts the groups of a task together into its two risk curves."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from bayesicl.engine.curves.budget import Budget
from bayesicl.engine.curves.groups import Group, InputLaw, groups_of
from bayesicl.engine.curves.walks import Walk, add_up
from bayesicl.engine.integers import fraction_seconds, integer_bytes
from bayesicl.limits import Options


def risk_curves(
    law: InputLaw,
    noise: Fraction,
    up_to: int,
    options: Options,
    progress: Callable[[float, float], None] | None = None,
) -> tuple[tuple[Fraction, ...], tuple[Fraction, ...]]:
    """The Bayes and the Gibbs risks at every length from 0 to `up_to`."""
    lengths = range(up_to + 1)
    budget = Budget(options)
    plan = [(group, Walk(group.chain)) for group in groups_of(law, noise, budget)]
    _explore(plan, lengths, budget)

    curves: list[tuple[int, Iterator[Fraction], Iterator[Fraction]]] = []
    done, work = 0, (len(plan) + 1) * len(lengths)

    def advance() -> None:
        nonlocal done
        done += 1
        if progress:
            progress(done, work)

    for group, walk in plan:
        bayes, gibbs = [], []
        for bayes_miss, gibbs_miss in walk.misses():
            bayes.append(bayes_miss)
            gibbs.append(gibbs_miss)
            advance()
        for share, copies in group.shares.items():
            curves.append((copies, _diluted(bayes, share), _diluted(gibbs, share)))
    bayes, gibbs = [], []
    for _ in lengths:
        bayes.append(noise + (1 - 2 * noise) * add_up([n * next(c) for n, c, _ in curves]))
        gibbs.append(noise + (1 - 2 * noise) * add_up([n * next(c) for n, _, c in curves]))
        advance()
    return tuple(bayes), tuple(gibbs)


def _explore(plan: Sequence[tuple[Group, Walk]], lengths: range, budget: Budget) -> None:
    """Extend every walk through all lengths, or refuse at the first that costs too much."""
    shares = [(share, walk) for group, walk in plan for share in group.shares]
    diluted = [(share.denominator.bit_length(), walk) for share, walk in shares if share < 1]
    reducing = 0.0
    for m in lengths:
        budget.spend(1e-5 * len(shares))
        for _, walk in plan:
            walk.extend(budget)
        reducing += 2 * sum(fraction_seconds(walk.bits) for _, walk in plan)
        sizes = [(walk.bits + m * bits, bits) for bits, walk in diluted]
        diluting = 2 * (m + 1) * fraction_seconds(sum(size for size, _ in sizes))
        diluting += m * m * sum(2e-7 + 1e-10 * size * (1 + bits / 30) for size, bits in sizes)
        curves = sum(walk.bits for _, walk in plan) + sum(size for size, _ in sizes)
        budget.require(
            sum(walk.seconds for _, walk in plan) + reducing + diluting,
            sum(walk.memory for _, walk in plan) + 8 * (m + 1) * integer_bytes(curves),
        )
        budget.reached = m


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
