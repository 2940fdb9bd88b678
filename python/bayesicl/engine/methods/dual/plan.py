"""The cost of the smaller jobs. How many bits they have is known once the rank is."""

from functools import partial

from bayesicl import costs
from bayesicl.engine import totals
from bayesicl.engine.examples import FACTOR_BYTES, READ_BYTES
from bayesicl.engine.factors import is_parity
from bayesicl.engine.jobs import Job, JobPlan
from bayesicl.engine.methods import general, ordering
from bayesicl.engine.methods.dual import kernel
from bayesicl.engine.methods.linear import plan as linear
from bayesicl.limits import Budget
from bayesicl.plans import estimate_only, in_turn

_MAX_BITS = 48


def plan(job: Job, budget: Budget, rival: float) -> JobPlan | None:
    """Plan a job of parities alone, if its examples are few more than their rank."""
    # Left to itself, the planner takes this way only if it leads to jobs of fewer bits.
    most = len(job.errors) if budget.method else min(job.bits - 1, _MAX_BITS)
    examples = len(job.errors)
    if examples - job.bits > most or not all(map(is_parity, job.factors)):
        return None
    seconds, memory = linear.cost(job, job.bits + examples)
    length = job.output_bits + examples
    memory = 3 * memory + totals.working_bytes(length)
    if not budget.allows(seconds, memory):
        return estimate_only(seconds, memory)
    # Sparse rows seldom fill in, and then another method is far quicker than this estimate.
    if seconds > 6 * ordering.LONGEST_SEARCH and not (job.wide or budget.method):
        return None
    needed = kernel.sums_needed(job, most, budget.progress)
    if needed is None:
        return None
    relations = max([len(one.relations) for one in needed.values()], default=0)
    libraries = totals.libraries(max(length, examples * (relations + 1)))
    seconds += len(needed) * (
        totals.weighing_seconds(job) / job.outputs + costs.PYTHON_STEP * examples * (relations + 10)
    )
    jobs = (one.job() for one in needed.values())
    held = examples * (FACTOR_BYTES + READ_BYTES * relations / 2)
    sums = in_turn(general.plan, jobs, budget.after(seconds, memory, libraries), held=held)
    found = sums.then(partial(kernel.combine, job, needed), seconds, memory)
    return found._replace(libraries=found.libraries | libraries)
