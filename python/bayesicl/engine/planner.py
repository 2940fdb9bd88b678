"""Chooses a method for each job, and spends little on the choice next to the job itself."""

from collections.abc import Sequence
from functools import partial

from bayesicl import costs
from bayesicl.engine.factors import is_parity
from bayesicl.engine.jobs import Job, Method, Sums
from bayesicl.engine.methods import general
from bayesicl.engine.methods.bitsets import plan as bitsets
from bayesicl.engine.methods.diagram import plan as diagram
from bayesicl.engine.methods.dual import plan as dual
from bayesicl.engine.methods.elimination import plan as elimination
from bayesicl.engine.methods.enumeration import plan as enumeration
from bayesicl.engine.methods.linear import plan as linear
from bayesicl.engine.methods.sums import plan as sums
from bayesicl.engine.methods.tables import plan as tables
from bayesicl.engine.plans import Room, while_they_fit
from bayesicl.errors import Refused
from bayesicl.plans import Plan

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


def plan_jobs(jobs: Sequence[Job], room: Room) -> Plan[list[list[int]]]:
    """The plan for the answers to all of the jobs."""
    return while_they_fit((partial(plan_job, job) for job in jobs), room)


def plan_job(job: Job, room: Room, quick_first: bool = True) -> Sums:
    """The best plan found, which may be past the limits."""
    if room.method is not None:
        if plan := BY_NAME[room.method](job, room):
            return plan
        raise Refused(f"method: {room.method} cannot do this job; let the planner choose")
    if quick_first and (plan := plan_quickly(job, room)):
        return plan
    parities, wide = all(map(is_parity, job.factors)), job.wide
    algebra = (linear if job.noiseless else dual).plan(job, room) if parities else None
    best = general.plan(job, room, [algebra, sums.plan(job, room) if wide else None])
    suits_a_diagram = not parities and (job.noiseless or wide)
    if not suits_a_diagram or (best.fits(room) and best.seconds <= costs.WORTH_A_DIAGRAM):
        return best
    if best.fits(room):
        trial = diagram.plan(job, room._replace(rival=best.seconds / 4))
        return trial if trial and trial.fits(room) else best
    trial = diagram.plan(job, room)
    # A diagram that outgrew a limit explains more than a plan that no limit would allow.
    if trial and (trial.fits(room) or best.seconds > 100 * room.budget.seconds):
        return trial
    return best


def plan_quickly(job: Job, room: Room) -> Sums | None:
    """A plan that is too good to look for a better one, if there is such a plan."""
    if room.method is not None:
        return None
    plain = bitsets.plan(job, room._replace(rival=costs.WORTH_PLANNING))
    if plain and plain.seconds < costs.WORTH_PLANNING and plain.fits(room):
        return plain
    if not job.noiseless:
        return None
    algebra = linear.plan(job, room)
    if algebra and algebra.seconds < costs.WORTH_A_DIAGRAM and algebra.fits(room):
        return algebra
    return diagram.plan_small(job, room)
