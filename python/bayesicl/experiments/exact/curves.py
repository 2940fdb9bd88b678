"""Puts the groups of a task together into its two risk curves."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from bayesicl.engine import Options
from bayesicl.engine.integers import fraction_seconds, integer_bytes
from bayesicl.experiments.arguments import MAX_EXAMPLES, whole
from bayesicl.experiments.exact.budget import DEFAULTS, Budget
from bayesicl.experiments.exact.groups import Group, groups_of
from bayesicl.experiments.exact.walks import Walk, add_up
from bayesicl.experiments.sources import Source, require_source


@dataclass(frozen=True)
class ExactRisk:
    """The Bayes and Gibbs risks after m = 0, 1, … examples."""

    source: Source
    bayes: tuple[Fraction, ...]
    gibbs: tuple[Fraction, ...]


def exact_risk(
    source: Source,
    up_to: int,
    *,
    options: Options = DEFAULTS,
    progress: Callable[[float, float], None] | None = None,
) -> ExactRisk:
    """The exact risks at every length from 0 to `up_to`, for inputs drawn from D.

    A curve past the memory or the seconds in `options`, by default 60, raises `Refused` at once
    with the length that is in reach. `progress` is called with the work done and in all.

    >>> from bayesicl import Family
    >>> [str(risk) for risk in exact_risk(Family("parities", bits=3), 3).bayes]
    ['7/16', '49/128', '301/1024', '1477/8192']
    """
    require_source(source)
    lengths = range(whole("up_to", up_to, most=MAX_EXAMPLES) + 1)
    budget = Budget(options)
    plan = [(group, Walk(group.chain)) for group in groups_of(source, budget)]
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
    noise, bayes, gibbs = source.noise, [], []
    for _ in lengths:
        bayes.append(noise + (1 - 2 * noise) * add_up([n * next(c) for n, c, _ in curves]))
        gibbs.append(noise + (1 - 2 * noise) * add_up([n * next(c) for n, _, c in curves]))
        advance()
    return ExactRisk(source, tuple(bayes), tuple(gibbs))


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
