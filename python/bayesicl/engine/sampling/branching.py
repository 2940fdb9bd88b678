"""Decides the first bits by exact counts, and the rest from tables of logarithms.

The tables come with a bound on their rounding error. A uniform number that falls within the bound
of a probability is compared with exact counts instead, so rounding never decides a bit.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from math import inf, log

import numpy as np
from numpy.typing import NDArray

from bayesicl import costs
from bayesicl.engine.counts import plan_total
from bayesicl.engine.factors import is_parity, restrict
from bayesicl.engine.jobs import Job
from bayesicl.engine.means import no_description_fits
from bayesicl.engine.methods import ordering
from bayesicl.engine.methods.tables import kernel as tables
from bayesicl.engine.sampling.uniforms import DIGITS, Draws, Uniforms, Values
from bayesicl.errors import Refused
from bayesicl.limits import Budget
from bayesicl.plans import HOPELESS, Plan, best_of, execute, power_of_two
from bayesicl.progress import Progress

ROUNDING = 2.0**-46
"""Allowed for each operation, relative to its operands: 128 times a double's own rounding."""

_MOST_EXACT_BITS_BEFORE_TABLES = 64
_FAR_PAST_THE_LIMIT = 10_000


def plan(
    job: Job, order: Sequence[int], count: int, uniforms: Callable[[], Uniforms], budget: Budget
) -> Plan[Values]:
    """Plan to decide the bits in this order, with the best number of them by exact counts."""
    widths = ordering.follow(job, order[::-1])
    overhead = 2 * costs.NUMPY_TABLE * (job.bits + len(job.errors))
    # An exact count may be needed beside the tables, so each of the two gets half of the memory.
    half = budget.after(memory=budget.memory_left / 2)
    descend = partial(_descend, job, order, uniforms, half)

    def by_tables(depth: int) -> Plan[Values]:
        """The cost of the tables for one value of the first `depth` bits."""
        if widths is None:
            return HOPELESS
        decided = set(order[:depth])
        rows = sum([2.0 ** len(scope - decided) for scope in widths.scopes])
        rows += sum([2.0 ** len(set(factor.reads) - decided) for factor in job.errors]) / 3
        memory = 2 * (72 * rows + 1000 * (job.bits + len(job.errors)))
        return Plan(costs.LOGARITHM_ROW * rows + overhead, memory, partial(descend, depth))

    plans = [by_tables(0)]
    if plans[0].seconds < 30 * overhead and plans[0].fits(budget):
        return plans[0]

    def count_cost(depth: int) -> tuple[float, float]:
        """The seconds and the bytes of one exact count, once the first `depth` bits are 0."""
        total, rest = HOPELESS, half.after()
        with suppress(Refused):
            total = _plan_count(job, dict.fromkeys(order[:depth], 0), rest)
        return total.seconds, 2 * (rest.after(0, total.memory, total.libraries).held - half.held)

    first, count_bytes = count_cost(0)
    counting, shrink, later, planned = first, 1.0, 0.0, 0
    # Most counts get cheaper as bits are fixed, but those of noisy parities can get far dearer.
    can_grow = not job.noiseless and all(map(is_parity, job.errors))
    for depth in range(1, job.bits + 1):
        if can_grow and depth > planned:
            planned = depth + (job.bits - depth) // 16
            later, memory = count_cost(planned)
            count_bytes = max(count_bytes, memory)
        counting += min(count, power_of_two(depth - 1)) * (max(first * shrink, later) + overhead)
        if counting > _FAR_PAST_THE_LIMIT * budget.seconds:
            break
        if widths and depth <= _MOST_EXACT_BITS_BEFORE_TABLES:
            seconds, memory, run, _ = by_tables(depth)
            shrink = seconds / plans[0].seconds
            seconds = counting + min(count, power_of_two(depth)) * seconds
            plans.append(Plan(seconds, max(memory, count_bytes), run))
            if (best := best_of(plans, budget)).seconds < counting and best.fits(budget):
                return best
    return best_of([*plans, Plan(counting, count_bytes, partial(descend, job.bits))], budget)


def _plan_count(job: Job, decided: dict[int, int], budget: Budget) -> Plan[int]:
    errors = [restrict(factor, decided) for factor in job.errors]
    return plan_total(job.bits - len(decided), errors, job.odds, budget)


def _descend(
    job: Job,
    order: Sequence[int],
    uniforms: Callable[[], Uniforms],
    budget: Budget,
    depth: int,
    progress: Progress,
) -> Values:
    """Walk down the tree of the bits' values, with the draws that share each path together."""
    numbers, finished = uniforms(), 0
    values = np.zeros(numbers.leading.shape, bool)

    def report(_: float = 0) -> None:
        progress(finished / max(numbers.count, 1))

    # Each count is charged as it is made, in case the plan's estimate of them was too low.
    budget = budget.after()
    budget.progress = report

    def total_given(decided: dict[int, int]) -> int:
        with budget.scratch():
            return execute(_plan_count(job, decided, budget), budget)

    def finish_by_tables(draws: Draws, decided: dict[int, int]) -> None:
        log_odds, error = _log_odds(job, order[::-1], decided, report)
        # The logistic function's slope is at most 1/4, so this margin is more than enough.
        margin = (2 * error + 8 * ROUNDING) * 2**DIGITS
        for place in range(depth, job.bits):
            bit = order[place]
            scope, rows = log_odds[bit]
            given = rows[tuple(values[other, draws].view(np.uint8) for other in scope)]
            gap = (1 + np.tanh(given / 2)) * 2 ** (DIGITS - 1) - numbers.leading[bit, draws]
            values[bit, draws] = gap > 0
            for draw in draws[(gap >= -margin) & (gap <= 1 + margin)]:
                before = {other: int(values[other, draw]) for other in order[:place]}
                ones, total = total_given({**before, bit: 1}), total_given(before)
                values[bit, draw] = numbers.below(bit, np.array([draw]), ones, total)[0]

    total = total_given({}) if depth else 1
    if total == 0:
        raise no_description_fits()
    pending: list[tuple[Draws, dict[int, int], int]] = [(np.arange(numbers.count), {}, total)]
    while pending:
        draws, decided, total = pending.pop()
        if len(decided) < depth:
            bit = order[len(decided)]
            ones = total_given({**decided, bit: 1})
            chosen = values[bit, draws] = numbers.below(bit, draws, ones, total)
            branches = ((draws[~chosen], 0, total - ones), (draws[chosen], 1, ones))
            pending += [(d, {**decided, bit: v}, w) for d, v, w in branches if len(d)]
            continue
        if depth < job.bits:
            finish_by_tables(draws, decided)
        finished += len(draws)
        report()
    return values


def _log_odds(
    job: Job, order: Sequence[int], decided: dict[int, int], report: Callable[[], None]
) -> tuple[dict[int, tables.Table], float]:
    """Return each bit's log-odds given the bits later in the order, and a bound on their error."""
    (right, wrong), ranks = job.odds, ordering.ranks_in(order)
    values = np.array([0, log(wrong) - log(right) if wrong else -inf])
    inputs = [tables.table_of(restrict(factor, decided), ranks, values) for factor in job.errors]
    log_odds: dict[int, tables.Table] = {}
    sizes = [1 + log(right)]

    def sum_out(table: tables.Table) -> NDArray[np.float64]:
        scope, rows = table
        sizes.append(1 - rows.min(initial=0, where=rows > -inf))
        summed: NDArray[np.float64] = np.logaddexp(rows[:1], rows[1:])
        if (top := summed.max()) == -inf:
            raise no_description_fits()
        log_odds[scope[0]] = (scope[1:], np.asarray(rows[1] - rows[0]))
        report()
        # No entry is above 0, so no partial sum is larger in size than the full sum.
        return np.asarray(summed - top)

    # Where both values of a bit are impossible the odds are not a number, and no draw goes there.
    with np.errstate(invalid="ignore"):
        tables.eliminate(order, inputs, np.zeros(2), np.add, sum_out)
    return log_odds, ROUNDING * max(sizes) * (2 * len(inputs) + 4 * job.bits)
