"""Chooses among the methods that take any rules, and whose cost is known beforehand."""

from collections.abc import Sequence
from math import inf

from bayesicl import costs
from bayesicl.engine.jobs import Job, Sums
from bayesicl.engine.methods import ordering
from bayesicl.engine.methods.bitsets import plan as bitsets
from bayesicl.engine.methods.elimination import plan as elimination
from bayesicl.engine.methods.enumeration import plan as enumeration
from bayesicl.engine.methods.tables import plan as tables
from bayesicl.engine.native import startup
from bayesicl.engine.plans import Room, best_of, estimate_only
from bayesicl.progress import Progress

_FEW_BITS = 64


def plan(job: Job, room: Room, others: Sequence[Sums | None] = ()) -> Sums:
    """The best of these methods' plans and the others."""
    if job.bits > _FEW_BITS:
        searching = ordering.search_bytes(job.bits, job.factors)
        if searching > room.memory:
            return best_of([*others, estimate_only(0, searching)], room)
    plans = list(others)
    rival = min([plan.seconds for plan in plans if plan and plan.fits(room)], default=inf)
    too_wide = False
    for method in (bitsets.plan, elimination.plan, enumeration.plan):
        if rival < costs.WORTH_PLANNING:
            break
        plans.append(found := method(job, room._replace(rival=rival)))
        if method is elimination.plan and len(job.queries) <= 1:
            too_wide = found is None and rival == inf
        if found and found.fits(room):
            rival = min(rival, found.seconds)
    best = best_of(plans, room)
    if not best.fits(room) or "numba" not in best.libraries:
        # Tables are far slower than elimination, but need no room for Numba.
        lacked_room = any(plan and plan.seconds < rival and not plan.fits(room) for plan in plans)
        if lacked_room and not too_wide and rival > costs.WORTH_PLANNING:
            best = best_of([best, tables.plan(job, room._replace(rival=rival))], room)
        return best
    return _sparing_numba(job, best, plans, room)


def _sparing_numba(job: Job, best: Sums, plans: Sequence[Sums | None], room: Room) -> Sums:
    """The same plan, run in a plainer way while that is quicker than loading the kernels.

    What this process has loaded decides only that way, and never the cost that is charged.
    """

    def run(progress: Progress) -> list[int]:
        if best.seconds < (delay := startup.delay()):
            spared = room._replace(loaded=frozenset()).peak(best)
            instead = Room(room.budget, delay, spared, frozenset(), None, delay)
            # A plan that is past the job's limits may be an estimate, or cover part of the job.
            whole = [plan for plan in plans if plan and plan.fits(room)]
            plain = [plan for plan in whole if "numba" not in plan.libraries]
            chosen = best_of([*plain, tables.plan(job, instead)], instead)
            if chosen.fits(instead):
                startup.note_plain_work(chosen.seconds)
                return chosen.run(progress)
        return best.run(progress)

    return best._replace(run=run)
