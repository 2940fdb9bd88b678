"""Puts the groups of a task together into its two risk curves."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from bayesicl import costs
from bayesicl.engine.curves.groups import InputLaw, groups_of
from bayesicl.engine.curves.walks import LISTING, Walk, add_up
from bayesicl.errors import Refused
from bayesicl.limits import Budget, Limits
from bayesicl.progress import part

EXACT_SECONDS = 60.0
"""The default time limit. It is strict because a longer curve has a great many digits."""


def risk_curves(
    law: InputLaw, noise: Fraction, up_to: int, options: Limits = None
) -> tuple[tuple[Fraction, ...], tuple[Fraction, ...]]:
    """Compute the Bayes and the Gibbs risks at every length from 0 to `up_to`."""
    budget = Budget.of(options, seconds=EXACT_SECONDS)
    walks = _list_states(law, noise, up_to, budget)
    curves: list[tuple[int, Iterator[Fraction], Iterator[Fraction]]] = []
    step = 1 / (len(walks) + 1)
    for done, (walk, shares) in enumerate(walks.items()):
        misses = zip(*walk.misses(part(budget.progress, done * step, step)), strict=True)
        bayes_misses, gibbs_misses = misses
        for share, copies in shares.items():
            curves.append((copies, _diluted(bayes_misses, share), _diluted(gibbs_misses, share)))
    bayes, gibbs = [], []
    for m in range(up_to + 1):
        bayes.append(noise + (1 - 2 * noise) * add_up([n * next(c) for n, c, _ in curves]))
        gibbs.append(noise + (1 - 2 * noise) * add_up([n * next(c) for n, _, c in curves]))
        budget.progress(1 - step * (up_to - m) / (up_to + 1))
    return tuple(bayes), tuple(gibbs)


def _list_states(
    law: InputLaw, noise: Fraction, up_to: int, budget: Budget
) -> dict[Walk, dict[Fraction, int]]:
    """Return each group's walk and shares, and charge for the arithmetic that is to follow.

    That cost is known only once the states are listed. So listing gets a small part of the time
    limit, and a curve is refused at the first length that is out of reach.
    """
    listing, reached = budget.after(), "of this task"
    listing.seconds = min(budget.seconds, budget.spent + max(2, budget.seconds / 30))
    seconds = reducing = 0.0
    try:
        walks = {Walk(chain): shares for chain, shares in groups_of(law, noise, listing)}
        shares = [(walk, share) for walk in walks for share in walks[walk] if share < 1]
        for m in range(1, up_to + 1):
            reached = f"past m = {m - 1}"
            budget.progress(0)
            listing.charge(50 * costs.PYTHON_STEP * (len(walks) + len(shares)), what=LISTING)
            for walk in walks:
                walk.extend(listing)
                reducing += 2 * costs.fraction_seconds(walk.bits)
            # `_diluted` takes m² steps for each share, each a product with the share's terms.
            diluting = bits = 0.0
            for walk, share in shares:
                share_bits = share.denominator.bit_length()
                bits += (length := walk.bits + m * share_bits)
                diluting += m * m * costs.sum_seconds(1300 + length * (1 + share_bits / 30))
            diluting += 2 * (m + 1) * costs.fraction_seconds(bits)
            seconds = sum(walk.seconds for walk in walks) + reducing + diluting
            memory = sum(walk.memory + (m + 1) * walk.bits for walk in walks) + (m + 1) * bits
            used = listing.spent - budget.spent, listing.held - budget.held
            budget.after(*used).require(seconds, memory + 500 * m, what="computing them")
    except Refused as refusal:
        raise Refused(
            f"the exact risks {reached} are out of reach: {refusal} "
            "Or estimate them with --episodes 1000 (in Python, estimate_risk)."
        ) from None
    budget.spent = listing.spent + seconds
    return walks


def _diluted(misses: Sequence[Fraction], share: Fraction) -> Iterator[Fraction]:
    """Yield a group's part of the task's misses, when an input is in it with probability `share`.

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
