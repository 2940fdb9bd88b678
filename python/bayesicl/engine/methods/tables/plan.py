"""The cost of a pass through the tables for each total, or of one up and back for many queries."""

from math import log2

from bayesicl import costs
from bayesicl.engine.jobs import Job, Sums
from bayesicl.engine.methods import ordering
from bayesicl.engine.methods.packed import by_profiles_if_shorter
from bayesicl.engine.plans import Room, best_of
from bayesicl.plans import Plan
from bayesicl.progress import Progress

NUMPY = frozenset({"numpy"})

_TWO_WAY = 4
"""The cost of the way up and back, in passes."""


@by_profiles_if_shorter
def plan(job: Job, room: Room) -> Sums | None:
    """The plan, unless every order is too wide."""
    length = job.output_bits
    row_seconds = costs.NUMPY_ROW + 2 * costs.SUM_BIT * length + costs.product_seconds(length)
    rival = min(room.rival, room.seconds)
    passes = min(job.outputs, _TWO_WAY) if job.queries else job.outputs
    tree = ordering.search_within(job.bits, job.factors, passes * row_seconds, rival)
    if tree is None:
        return None
    inputs = 2 + len(job.errors) / max(job.bits, 1)
    seconds = tree.rows * inputs * row_seconds + costs.NUMPY_TABLE * (job.bits + len(job.errors))

    def run(progress: Progress) -> list[int]:
        from bayesicl.engine.methods.tables import kernel

        return kernel.solve(job, tree, progress)

    leaves = sum([600 + 24 * 2.0 ** len(factor.reads) for factor in job.factors])
    memory = 6 * tree.rows * costs.integer_bytes(length) + leaves
    plans = [Plan(job.outputs * seconds, memory, run, NUMPY)]
    if passes < job.outputs:
        plans.append(_plan_two_way(job, tree, passes * seconds, leaves))
    return best_of(plans, room).holding(1500 * job.bits)


def _plan_two_way(job: Job, tree: ordering.Tree, seconds: float, memory: float) -> Sums:
    """The plan, given the time of its passes and the memory of the factors' own tables."""
    length, rank = job.output_bits, tree.ranks.__getitem__
    rows = [2 << len(scope) for scope in tree.scopes] + [1]
    asked = sum([rows[min(map(rank, query.reads), default=-1)] for query in job.queries])
    seconds += asked * (costs.SHORT_SUM + costs.SUM_BIT * length)
    seconds += costs.NUMPY_TABLE * len(job.queries)
    # Each bit keeps its examples' product and one sum. The bit at hand has a few products more.
    live = 3 * tree.rows + (4 + log2(job.bits + 1)) * max(rows)
    memory += live * costs.integer_bytes(length) + 1500 * job.bits

    def run(progress: Progress) -> list[int]:
        from bayesicl.engine.methods.tables import queries

        return queries.solve(job, tree, progress)

    return Plan(seconds, memory, run, NUMPY)
