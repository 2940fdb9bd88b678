"""The cost of one pass through the tables for each number in the answer."""

from bayesicl import costs
from bayesicl.engine.jobs import Job, Sums
from bayesicl.engine.methods import ordering
from bayesicl.engine.methods.packed import by_profiles_if_shorter
from bayesicl.engine.plans import Plan, Room
from bayesicl.limits import Meter

NUMPY = frozenset({"numpy"})


@by_profiles_if_shorter
def plan(job: Job, room: Room) -> Sums | None:
    """The plan, unless every order is too wide."""
    length = job.output_bits
    row_seconds = costs.NUMPY_ROW + 2 * costs.SUM_BIT * length + costs.product_seconds(length)
    rival = min(room.rival, room.seconds)
    tree = ordering.search_within(job.bits, job.factors, job.outputs * row_seconds, rival)
    if tree is None:
        return None
    inputs = 2 + len(job.errors) / max(job.bits, 1)
    seconds = tree.rows * inputs * row_seconds + costs.NUMPY_TABLE * (job.bits + len(job.errors))

    def run(meter: Meter) -> list[int]:
        from bayesicl.engine.methods.tables import kernel

        return kernel.solve(job, tree, meter)

    memory = 6 * tree.rows * costs.integer_bytes(length)
    memory += sum([600 + 24 * 2.0 ** len(factor.reads) for factor in job.factors])
    return Plan(job.outputs * seconds, memory, run, NUMPY).holding(1500 * job.bits)
