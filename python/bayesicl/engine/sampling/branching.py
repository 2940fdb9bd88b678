"""Decides the first bits by exact counts, and the rest from tables of logarithms.

The tables come with a bound on their rounding error. A uniform number that falls within the bound
of a probability is compared with exact counts instead, so rounding never decides a bit.
"""

from collections.abc import Callable, Sequence
from math import inf, log

import numpy as np
from numpy.typing import NDArray

from bayesicl import costs
from bayesicl.engine.counts import plan_total
from bayesicl.engine.factors import restrict
from bayesicl.engine.jobs import Job
from bayesicl.engine.means import no_description_fits
from bayesicl.engine.methods import ordering
from bayesicl.engine.methods.tables import kernel as tables
from bayesicl.engine.plans import Room, best_of, execute, power_of_two
from bayesicl.engine.sampling.uniforms import DIGITS, Draws, Uniforms
from bayesicl.limits import Budget
from bayesicl.plans import Plan
from bayesicl.progress import Progress

ROUNDING = 2.0**-46
"""Allowed for each operation, relative to its operands: 128 times a double's own rounding."""

_ROW_BYTES = 64
_DEEPEST = 64


def plan(
    job: Job, order: Sequence[int], count: int, uniforms: Callable[[], Uniforms], room: Room
) -> Plan[NDArray[np.bool_]]:
    """The plan that decides the bits in this order, with the best number of exact levels."""
    tree = ordering.follow(job.bits, job.errors, order[::-1])
    # Exact counts are charged here once and for all. Each runs on a copy of this half budget.
    half = room.budget.after()
    half.held, half.loaded = half.memory - room.memory / 2, room.loaded
    overhead = 2 * costs.NUMPY_TABLE * (job.bits + len(job.errors))
    plans = []

    def with_depth(depth: int, seconds: float, memory: float) -> Plan[NDArray[np.bool_]]:
        return Plan(
            seconds + 5 * costs.DRAWN_BIT * count * job.bits,
            memory,
            lambda progress: _Descent(job, order, tree, depth, uniforms(), half, progress).run(
                count
            ),
        )

    if tree is not None:
        plans.append(with_depth(0, *_table_cost(job, tree, set())))
        if plans[0].seconds < 30 * overhead and plans[0].fits(room):
            return plans[0]
    whole = plan_total(job.bits, job.errors, job.weights, Room.of(half))
    if whole.refusal:
        whole = whole._replace(seconds=power_of_two(job.bits) * costs.SWEEP_STATE)
    counted = 2 * room.peak(whole)
    counting, shrink = 0.0, 1.0
    for depth in range(1, job.bits + 1):
        counting += min(count, power_of_two(depth - 1)) * (whole.seconds * shrink + overhead)
        if depth == job.bits:
            plans.append(with_depth(depth, counting + whole.seconds, counted))
        elif tree is not None and depth <= _DEEPEST:
            seconds, memory = _table_cost(job, tree, set(order[:depth]))
            shrink = seconds / plans[0].seconds
            seconds = whole.seconds + counting + min(count, power_of_two(depth)) * seconds
            plans.append(with_depth(depth, seconds, max(memory, counted)))
    return best_of(plans, room)


def _table_cost(job: Job, tree: ordering.Tree, decided: set[int]) -> tuple[float, float]:
    """The tables get half of the memory, since an exact count may be needed beside them."""
    rows = sum([2.0 ** len(scope - decided) for scope in tree.scopes])
    inputs = sum([2.0 ** len(set(factor.reads) - decided) for factor in job.errors])
    seconds = costs.LOGARITHM_ROW * (rows + inputs / 3)
    seconds += 2 * costs.NUMPY_TABLE * (job.bits + len(job.errors))
    return seconds, 2 * (_ROW_BYTES * rows + 24 * inputs + 1000 * (job.bits + len(job.errors)))


class _Descent:
    """Walks down the tree of the bits' values, with the draws that share each path together."""

    def __init__(
        self,
        job: Job,
        order: Sequence[int],
        tree: ordering.Tree | None,
        depth: int,
        uniforms: Uniforms,
        budget: Budget,
        progress: Progress,
    ) -> None:
        self.job, self.order, self.tree, self.depth = job, order, tree, depth
        self.uniforms, self.progress = uniforms, progress
        self.values = np.zeros(uniforms.leading.shape, bool)
        self.fraction = 0.0
        self.budget = budget

    def run(self, count: int) -> NDArray[np.bool_]:
        total = self._total({}) if self.depth else 1
        if total == 0:
            raise no_description_fits()
        pending: list[tuple[Draws, dict[int, int], int]] = [(np.arange(count), {}, total)]
        while pending:
            draws, decided, total = pending.pop()
            if len(decided) < self.depth:
                bit = self.order[len(decided)]
                ones = self._total({**decided, bit: 1})
                chosen = self.values[bit, draws] = self.uniforms.below(bit, draws, ones, total)
                branches = ((draws[~chosen], 0, total - ones), (draws[chosen], 1, ones))
                pending += [(d, {**decided, bit: v}, w) for d, v, w in branches if len(d)]
                continue
            if self.depth < self.job.bits:
                self._finish(draws, decided)
            self.fraction = min(1, self.fraction + len(draws) / max(count, 1))
            self.progress(self.fraction)
        return self.values

    def _total(self, decided: dict[int, int]) -> int:
        errors = [restrict(factor, decided) for factor in self.job.errors]
        budget = self.budget.after()
        budget.progress = lambda _: self.progress(self.fraction)
        plan = plan_total(self.job.bits - len(decided), errors, self.job.weights, Room.of(budget))
        return execute(plan, budget)

    def _finish(self, draws: Draws, decided: dict[int, int]) -> None:
        odds, error = self._log_odds(decided)
        # The logistic function's slope is at most 1/4, so this margin has room to spare.
        margin = (2 * error + 8 * ROUNDING) * 2**DIGITS
        for place in range(self.depth, self.job.bits):
            bit = self.order[place]
            scope, rows = odds[bit]
            given = rows[tuple(self.values[other, draws].view(np.uint8) for other in scope)]
            gap = (1 + np.tanh(given / 2)) * 2 ** (DIGITS - 1) - self.uniforms.leading[bit, draws]
            self.values[bit, draws] = gap > 0
            for draw in draws[(gap >= -margin) & (gap <= 1 + margin)]:
                before = {other: int(self.values[other, draw]) for other in self.order[:place]}
                ones, total = self._total({**before, bit: 1}), self._total(before)
                self.values[bit, draw] = self.uniforms.below(bit, np.array([draw]), ones, total)[0]

    def _log_odds(self, decided: dict[int, int]) -> tuple[dict[int, tables.Table], float]:
        """For each bit, its log-odds given the bits before it; and a bound on their error."""
        assert self.tree is not None
        right, wrong = self.job.weights
        ranks = self.tree.ranks
        values = np.array([0, log(wrong) - log(right) if wrong else -inf])
        inputs = [tables.table_of(restrict(f, decided), ranks, values) for f in self.job.errors]
        odds: dict[int, tables.Table] = {}
        sizes = [1 + log(right)]

        def sum_out(table: tables.Table) -> NDArray[np.float64]:
            scope, rows = table
            sizes.append(1 - rows.min(initial=0, where=rows > -inf))
            summed: NDArray[np.float64] = np.logaddexp(rows[:1], rows[1:])
            if (top := summed.max()) == -inf:
                raise no_description_fits()
            odds[scope[0]] = (scope[1:], np.asarray(rows[1] - rows[0]))
            self.progress(self.fraction)
            # No entry is above 0, so no partial sum is larger in size than the whole.
            return np.asarray(summed - top)

        # Where both values of a bit are impossible the odds are not a number, and no draw goes.
        with np.errstate(invalid="ignore"):
            list(tables.eliminate(self.tree, inputs, np.zeros(1), np.add, sum_out))
        return odds, ROUNDING * max(sizes) * (2 * len(inputs) + 4 * self.job.bits)
