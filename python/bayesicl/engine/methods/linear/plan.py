"""The cost of Gaussian elimination."""

from functools import partial

from bayesicl import costs
from bayesicl.engine.factors import is_parity
from bayesicl.engine.jobs import Job, Sums
from bayesicl.engine.methods.linear import kernel
from bayesicl.engine.plans import Room
from bayesicl.plans import Plan


def plan(job: Job, room: Room) -> Sums | None:
    """The plan for a noiseless job whose examples and queries are all parities."""
    if not (job.noiseless and all(map(is_parity, job.factors))):
        return None
    return Plan(*cost(job, job.bits), partial(kernel.solve, job))


def cost(job: Job, digits: int) -> tuple[float, float]:
    """The seconds and the bytes with equations of this length, if the rows fill in completely."""
    rank = min(job.bits, len(job.errors))
    additions = (len(job.errors) + len(job.queries)) * (rank / 2 + 10)
    seconds = additions * (costs.EQUATION + costs.EQUATION_DIGIT * digits)
    return seconds, (rank + 4) * (100 + costs.integer_bytes(digits))
