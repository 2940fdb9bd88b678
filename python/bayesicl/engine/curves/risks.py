"""Puts the groups of a task together into its two risk curves."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from bayesicl import costs
from bayesicl.engine.curves.groups import InputLaw, groups_of
from bayesicl.engine.curves.walks import ADVICE, Walk, charge_listing
from bayesicl.engine.totals import balanced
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
    step = 1 / (len(walks) + 2)
    misses = {
        walk: list(zip(*walk.misses(part(budget.progress, done * step, step)), strict=True))
        for done, walk in enumerate(walks)
    }

    def risks(predictor: int) -> Iterator[Fraction]:
        parts = [
            (copies, _diluted(misses[walk][predictor], share))
            for walk in walks
            for share, copies in walks[walk].items()
        ]
        for m in range(up_to + 1):
            yield noise + (1 - 2 * noise) * balanced(sum, [n * next(curve) for n, curve in parts])
            budget.progress(1 - step * (2 - predictor - (m + 1) / (up_to + 1)))

    return tuple(risks(0)), tuple(risks(1))


def _list_states(
    law: InputLaw, noise: Fraction, up_to: int, budget: Budget
) -> dict[Walk, dict[Fraction, int]]:
    """Return each group's walk and shares, and charge for the arithmetic that is to follow.

    That cost is known only once the states are listed. So listing gets a small part of the time
    limit, and a curve is refused at the first length that is out of reach.
    """
    limit, seconds, reducing, reached = budget.seconds, 0.0, 0.0, "of this task"
    listing = budget.after()
    listing.seconds = min(limit, budget.spent + max(2, limit / 30))
    try:
        walks = {Walk(chain): shares for chain, shares in groups_of(law, noise, listing)}
        shares = [
            (walk, s.denominator.bit_length()) for walk in walks for s in walks[walk] if s < 1
        ]
        for m in range(1, up_to + 1):
            reached = f"past m = {m - 1}"
            budget.progress(0)
            charge_listing(listing, 50 * costs.PYTHON_STEP * (len(walks) + len(shares)))
            seconds = memory = bits = 0.0
            for walk in walks:
                walk.extend(listing)
                reducing += 2 * costs.fraction_seconds(walk.bits)
                seconds += walk.seconds
                memory += walk.memory + m * (walk.bits + 500)
            # `_diluted` takes m² steps for each share, each a product with the share's terms.
            for walk, share_bits in shares:
                bits += (length := walk.bits + m * share_bits)
                seconds += m * m * costs.sum_seconds(1300 + length * (1 + share_bits / 30))
            seconds += reducing + 2 * m * costs.fraction_seconds(bits)
            budget.require(
                listing.spent - budget.spent + seconds,
                listing.held - budget.held + memory + m * bits,
                what="computing them",
                advice=ADVICE,
            )
    except Refused as refusal:
        raise Refused(f"the exact risks {reached} are out of reach: {refusal}") from None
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
