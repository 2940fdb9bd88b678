"""The cost of Gaussian elimination."""

from functools import partial

from bayesicl import costs
from bayesicl.engine.factors import is_parity
from bayesicl.engine.jobs import Job, JobPlan
from bayesicl.engine.methods.linear import kernel
from bayesicl.limits import Budget
from bayesicl.plans import Plan


def plan(job: Job, budget: Budget, rival: float) -> JobPlan | None:
    """Plan a noiseless job whose examples and queries are all parities."""
    if not (job.noiseless and all(map(is_parity, job.factors))):
        return None
    return Plan(*cost(job, job.bits), partial(kernel.solve, job))


def cost(job: Job, digits: int) -> tuple[float, float]:
    """Return the seconds and bytes for forms of this length, if the rows fill in completely."""
    rank = min(job.bits, len(job.errors))
    additions = len(job.factors) * (rank / 2 + 10)
    seconds = additions * (costs.INTEGER_OPERATION + costs.LOGICAL_BIT * digits / 2)
    return seconds, (rank + 4) * (100 + costs.integer_bytes(digits))
