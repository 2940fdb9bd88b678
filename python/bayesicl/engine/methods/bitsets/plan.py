"""The cost of going through all the descriptions with no library at all."""

from functools import partial
from math import sqrt

from bayesicl import costs
from bayesicl.engine import totals
from bayesicl.engine.jobs import Job, JobPlan
from bayesicl.engine.methods import levels
from bayesicl.engine.methods.bitsets import kernel
from bayesicl.limits import Budget
from bayesicl.plans import Plan

_MAX_BITS = 31  # One operation on a longer integer would keep Ctrl-C waiting.


def plan(job: Job, budget: Budget, rival: float) -> JobPlan | None:
    """Plan a job of few bits."""
    if job.bits > _MAX_BITS:
        return None
    descriptions, length = 1 << job.bits, len(job.errors)
    operation = costs.INTEGER_OPERATION + costs.LOGICAL_BIT * descriptions
    if 4 * length * operation > rival:
        return None
    most_levels = 1 if job.noiseless else min(descriptions, length + 1)
    usual_levels = min(most_levels, 3 * sqrt(length) + length / 4 + 1)
    programs = [levels.program_size(factor) for factor in job.factors]
    operations = 2 * sum(programs) + usual_levels * (4 * length + 6 * job.outputs) + 4 * job.bits
    widest = max(programs, default=0)
    return Plan(
        operations * operation + (0 if job.noiseless else totals.weighing_seconds(job)),
        (job.bits + 3 * most_levels + widest + 8) * costs.integer_bytes(descriptions)
        + levels.PROGRAM_BYTES * widest,
        partial(kernel.solve, job),
    )
