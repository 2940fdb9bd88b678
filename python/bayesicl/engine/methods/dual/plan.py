"""The cost of the smaller jobs. How many bits they have is known once the rank is."""

from functools import partial
from math import inf

from bayesicl import costs
from bayesicl.engine import totals
from bayesicl.engine.door import factor_bytes
from bayesicl.engine.factors import is_parity
from bayesicl.engine.jobs import Job, Sums
from bayesicl.engine.methods import general
from bayesicl.engine.methods.dual import kernel
from bayesicl.engine.methods.linear import plan as linear
from bayesicl.engine.plans import Room, estimate_only, while_they_fit

_MAX_BITS, _MAX_BITS_IF_FORCED = 48, 200
_SLOWEST_RANK = 30


def plan(job: Job, room: Room) -> Sums | None:
    """The plan, if everything is a parity and the examples are few more than their rank."""
    # Left to itself, the planner takes this way only to a job of fewer bits.
    most = _MAX_BITS_IF_FORCED if room.method else min(job.bits - 1, _MAX_BITS)
    if len(job.errors) - job.bits > most or not all(map(is_parity, job.factors)):
        return None
    seconds, memory = linear.cost(job, job.bits + len(job.errors))
    memory *= 3
    if seconds > room.seconds or memory > room.memory:
        return estimate_only(seconds, memory)
    # Sparse rows seldom fill in, and then another method is far quicker than this estimate.
    if seconds > _SLOWEST_RANK * costs.WORTH_A_DIAGRAM and not (job.wide or room.method):
        return None
    tied = kernel.sums_needed(job, most, room.pulse)
    if tied is None:
        return None
    length = job.output_bits + len(job.errors)
    seconds += len(tied) * totals.weighing_seconds(len(job.errors), length)
    cost = seconds, memory + totals.working_bytes(length), totals.libraries(length)
    planners = (partial(_plan_sum, one) for one in tied.values())
    sums = while_they_fit(planners, room.less(*cost)._replace(method=None, rival=inf))
    return sums.then(partial(kernel.combine, job, tied), *cost)


def _plan_sum(one: kernel.Sum, room: Room) -> Sums:
    room.pulse()
    job = one.job()
    held = factor_bytes(job.factors)
    cost = costs.FACTOR_BYTE * held, 0, totals.libraries(job.output_bits)
    found = general.plan(job, room.less(*cost).less(0, held))
    return found.then(lambda answer, _: answer, *cost).holding(held)
