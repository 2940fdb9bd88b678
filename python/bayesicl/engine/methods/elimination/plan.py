"""Decides which totals and queries share one order of the bits, and what each order costs."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from typing import TypeAlias

from bayesicl import costs
from bayesicl.engine import totals
from bayesicl.engine.jobs import Job, JobPlan, plan_in_pieces
from bayesicl.engine.methods import ordering
from bayesicl.engine.methods.elimination import residues
from bayesicl.engine.methods.elimination.residues import LANES, ROW_BYTES
from bayesicl.engine.methods.ordering import Order
from bayesicl.engine.methods.packed import by_profiles_if_shorter
from bayesicl.engine.native import KERNELS
from bayesicl.interruptible import HEARTBEAT
from bayesicl.limits import Budget
from bayesicl.plans import HOPELESS, Plan, best_of
from bayesicl.progress import Progress

Piece: TypeAlias = tuple[Job, Order | None]
"""A job, with an order whose tables cover its queries, if there is one."""

_MOST_FIXED = 30
_LEAF_BYTES = 12_000
_SEARCH_SHARE = 0.08


@by_profiles_if_shorter
def plan(job: Job, budget: Budget, rival: float) -> JobPlan | None:
    """Return the best plan found, unless every order is too wide."""
    limit = min(rival, budget.seconds_left)
    order = _search(job, limit)
    if len(job.queries) <= 1:
        if not order or len(job.prefixes) == 1:
            return order and _plan_piece((job, order), budget)
        return plan_in_pieces(job, _plan_piece, _runs(job, order, limit), budget, rival)
    # Covering more queries can widen the tables, and then smaller batches are quicker.
    together = _plan_piece((job, order), budget)
    if together.fits(budget):
        rival = min(rival, together.seconds)
    if rival < 16 * ordering.pass_seconds(job):
        return together
    context = job._replace(queries=())
    if not (base := _search(context, limit)):
        return together
    most_rows = 4 * (base.rows + _overhead(context) / _row_seconds(job))
    most_queries = budget.after(libraries=KERNELS).memory_left / (4 * _LEAF_BYTES)
    batches = _batches(job, base.bits, most_rows, most_queries, limit)
    return best_of([together, plan_in_pieces(job, _plan_piece, batches, budget, rival)], budget)


def _runs(job: Job, order: Order, limit: float) -> Iterator[Piece]:
    """Split the prefixes into runs, each with its own order: short contexts have narrow tables."""
    last = len(job.errors)
    while last >= job.first:
        longest = job.between(last, last)
        if last < len(job.errors):
            order = _search(longest, limit, order.bits) or order
        one_prefix = (order.rows + 10 * last + 1) * _row_seconds(longest)
        length = max(last // 16, ceil(4 * _overhead(longest) / one_prefix))
        yield job.between(last + 1 - length, last), order
        last -= length


def _batches(
    job: Job, bits: Sequence[int], most_rows: float, most_queries: float, limit: float
) -> Iterator[Piece]:
    """Halve the queries until each batch adds few rows to the tables of the context's order."""
    order, queries = ordering.follow(job, bits), len(job.queries)
    if queries == 1 or (order and order.rows <= most_rows and queries <= most_queries):
        yield job, _search(job, limit, bits)
    else:
        for half in job.split(ceil(queries / 2)):
            yield from _batches(half, bits, most_rows, most_queries, limit)


def _search(job: Job, limit: float, hint: Sequence[int] | None = None) -> Order | None:
    # Only the last few prefixes will keep this order.
    row_seconds = _row_seconds(job._replace(first=max(job.first, len(job.errors) - 2)))
    patience = 40 if _kernel_searches(job) and not hint else 3
    return ordering.search(job, row_seconds, limit, hint, patience)


def _kernel_searches(job: Job) -> bool:
    """Whether the kernel goes on to look for a better order, far more quickly than a plan can."""
    return job.bits <= 62 and len(job.errors) + len(job.queries) <= 500


def _row_seconds(job: Job) -> float:
    """Estimate what one row of an order's tables costs, over all the passes that the job needs."""
    passes = (len(job.prefixes) * residues.needed(job) + 1) / LANES
    # The more factors a bit has, the sooner their product is as wide as the table that it leaves.
    products = 3 + 2 * max(0, (len(job.errors) + len(job.queries)) / max(job.bits, 1) - 3)
    # Several queries need the way back down the tables too.
    products *= (3 if len(job.queries) > 1 else 1) * (0.6 if _kernel_searches(job) else 1)
    return costs.RESIDUE_PRODUCT * products * passes


def _overhead(job: Job) -> float:
    """Estimate the time to find one more order and to lay it out."""
    return costs.KERNEL_CALL + costs.KERNEL_FACTOR * len(job.errors) + ordering.pass_seconds(job)


def _plan_piece(piece: Piece, budget: Budget) -> JobPlan:
    job, order = piece
    if order is None:
        return HOPELESS
    leaves, moduli = len(job.factors) + 1, residues.needed(job)
    libraries = KERNELS | totals.libraries(job.output_bits)
    passes = ceil(len(job.prefixes) * moduli / LANES)
    entries = sum([1 << len(factor.reads) for factor in job.factors])
    memory = residues.memory(moduli, job.outputs) + 8 * passes * (2 + len(job.queries)) * ROW_BYTES
    memory += _LEAF_BYTES * leaves + 200 * job.bits + entries

    # The tables take at most half of the memory that is left, so that a second thread may run.
    row_bytes = 2 * ROW_BYTES * (1 + leaves // max(job.bits, 1) if len(job.queries) > 1 else 1)
    rest = budget.after(0, memory, libraries)
    space = (
        max(min(row_bytes * order.rows, rest.memory_left / 2), 0)
        + (1 << 20)
        + 8 * leaves * ROW_BYTES
    )
    seconds = _rows_within(order, space / row_bytes) * _row_seconds(job)
    trial = costs.SEARCHED_BIT * (job.bits + leaves / 4)
    trials = _kernel_searches(job) * (1 + int(min(_SEARCH_SHARE * seconds, HEARTBEAT) / trial))
    seconds += passes * costs.RESIDUE_PRODUCT * (4 * entries + 40 * leaves)
    seconds += costs.KERNEL_CALL + costs.KERNEL_FACTOR * leaves
    bits = array("i", order.bits)

    def run(progress: Progress) -> list[int]:
        from bayesicl.engine.methods.elimination import kernel

        return kernel.solve(job, bits, trials, space, rest, progress)

    return Plan(seconds + residues.seconds(moduli, job.outputs), memory + space, run, libraries)


def _rows_within(order: Order, most: float) -> int:
    """Count the rows of all passes, if bits are held fixed until one pass has at most `most`."""
    scopes, rows, fixed = order.scopes, order.rows, 0
    while rows > most and fixed < _MOST_FIXED:
        savings: Counter[int] = Counter()
        for scope in scopes:
            if len(scopes) << len(scope) >= rows:
                savings.update(dict.fromkeys(scope, 1 << len(scope)))
        busiest = {bit for bit, _ in savings.most_common(1)}
        scopes = [scope - busiest for scope in scopes]
        rows, fixed = Order([], scopes).rows, fixed + 1
    return rows << fixed
