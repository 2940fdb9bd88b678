"""Chooses a method for each job, and spends little on the choice next to the job itself."""

from math import inf

from bayesicl.engine.factors import is_parity
from bayesicl.engine.jobs import Job, JobPlan, Method
from bayesicl.engine.methods import general
from bayesicl.engine.methods.bitsets import plan as bitsets
from bayesicl.engine.methods.diagram import plan as diagram
from bayesicl.engine.methods.dual import plan as dual
from bayesicl.engine.methods.elimination import plan as elimination
from bayesicl.engine.methods.enumeration import plan as enumeration
from bayesicl.engine.methods.linear import plan as linear
from bayesicl.engine.methods.sums import plan as sums
from bayesicl.engine.methods.tables import plan as tables
from bayesicl.errors import Refused
from bayesicl.limits import Budget

BY_NAME: dict[str, Method] = {
    "bitsets": bitsets.plan,
    "tables": tables.plan,
    "elimination": elimination.plan,
    "enumeration": enumeration.plan,
    "diagram": diagram.plan,
    "linear": linear.plan,
    "dual": dual.plan,
    "sums": sums.plan,
}

_WORTH_A_DIAGRAM = 0.2
"""No diagram is tried against a plan of fewer seconds than this."""


def plan_job(job: Job, budget: Budget) -> JobPlan:
    """Return the best plan found, which may be past the limits."""
    return obvious_plan(job, budget) or searched_plan(job, budget)


def obvious_plan(job: Job, budget: Budget) -> JobPlan | None:
    """Return the plan of the method that the options name, or one too quick to look further."""
    if budget.method:
        if plan := BY_NAME[budget.method](job, budget, inf):
            return plan
        raise Refused(f"method: {budget.method} cannot do this job; let the planner choose")
    for method, quick in (bitsets.plan, general.WORTH_PLANNING), (linear.plan, _WORTH_A_DIAGRAM):
        if (plan := method(job, budget, quick)) and plan.seconds < quick and plan.fits(budget):
            return plan
    return diagram.plan_small(job, budget) if job.noiseless else None


def searched_plan(job: Job, budget: Budget) -> JobPlan:
    """Return the best plan of all the methods that suit the job."""
    parities, wide = all(map(is_parity, job.factors)), job.wide
    algebra = (linear if job.noiseless else dual).plan(job, budget, inf) if parities else None
    best = general.plan(job, budget, [algebra, sums.plan(job, budget, inf) if wide else None])
    rival = best.seconds if best.fits(budget) else inf
    if parities or not (job.noiseless or wide) or rival <= _WORTH_A_DIAGRAM:
        return best
    try:
        return diagram.plan(job, budget, rival / 4) or best
    except Refused:
        # A diagram that outgrew a limit explains more than a plan that no limit would allow.
        if best.seconds > 100 * budget.seconds:
            raise
        return best
