"""The cost of a pass through the tables for each total, and of one more for the queries."""

from bayesicl import costs
from bayesicl.engine.jobs import Job, JobPlan
from bayesicl.engine.methods import ordering
from bayesicl.engine.methods.packed import by_profiles_if_shorter
from bayesicl.limits import Budget
from bayesicl.plans import Plan
from bayesicl.progress import Progress


@by_profiles_if_shorter
def plan(job: Job, budget: Budget, rival: float) -> JobPlan | None:
    """Plan the job, unless every order is too wide."""
    length, factors = job.output_bits, job.factors
    passes = len(job.prefixes) + bool(job.queries)
    row = costs.PYTHON_STEP + 2 * costs.SUM_BIT * length + costs.product_seconds(length)
    order = ordering.search(job, passes * row, min(rival, budget.seconds_left))
    if order is None:
        return None
    bits = order.bits

    def run(progress: Progress) -> list[int]:
        from bayesicl.engine.methods.tables import kernel

        return kernel.solve(job, bits, progress)

    products = order.rows * (2 + len(factors) / max(job.bits, 1))
    seconds = passes * (products * row + costs.NUMPY_TABLE * (job.bits + len(factors)))
    leaves = sum([600 + 24 * 2.0 ** len(factor.reads) for factor in factors])
    memory = 7 * order.rows * costs.integer_bytes(length) + leaves + 1500 * job.bits
    return Plan(seconds, memory, run, frozenset({"numpy"}))
