"""Chooses among the methods that take any rules, and whose cost is known beforehand."""

import sys
from collections.abc import Sequence
from math import inf

from bayesicl import costs
from bayesicl.engine.jobs import Job, JobPlan
from bayesicl.engine.methods import ordering
from bayesicl.engine.methods.bitsets import plan as bitsets
from bayesicl.engine.methods.elimination import plan as elimination
from bayesicl.engine.methods.enumeration import plan as enumeration
from bayesicl.engine.methods.tables import plan as tables
from bayesicl.limits import Budget, Options, loading_bytes
from bayesicl.plans import best_of, estimate_only
from bayesicl.progress import Progress

WORTH_PLANNING = 2 * costs.KERNEL_CALL
"""A plan of fewer seconds than this is taken without a look at others."""

_FEW_BITS = 64

_seconds_without_kernels = 0.0
"""What this process has spent so far in order not to load the kernels."""


def plan(job: Job, budget: Budget, others: Sequence[JobPlan | None] = ()) -> JobPlan:
    """Return the best of these methods' plans and the others."""
    plans = list(filter(None, others))
    if job.bits > _FEW_BITS and (searching := ordering.search_bytes(job)) > budget.memory_left:
        return best_of([*plans, estimate_only(0, searching)], budget)
    for method in (bitsets.plan, elimination.plan, enumeration.plan, tables.plan):
        rival = min([plan.seconds for plan in plans if plan.fits(budget)], default=inf)
        # Tables are far slower than the kernels, and of use only where those lack memory.
        if rival < WORTH_PLANNING or (
            method is tables.plan
            and all(p.seconds > rival or budget.allows(0, p.memory, p.libraries) for p in plans)
        ):
            break
        plans += filter(None, [method(job, budget, rival)])
    best = best_of(plans, budget)
    if "numba" not in best.libraries:
        return best
    # A plan that is past the limits may be a mere estimate.
    plain = [plan for plan in plans if "numba" not in plan.libraries and plan.fits(budget)]
    return best._replace(run=lambda progress: _run_sparing_numba(job, best, plain, progress))


def _run_sparing_numba(
    job: Job, best: JobPlan, plain: Sequence[JobPlan], progress: Progress
) -> list[int]:
    """Run the best plan, or a plainer one if that is quicker than loading the kernels.

    Work is done without the kernels until it adds up to the time that loading them takes. So one
    small job never waits for them, and a loop of small jobs loses at most that time. The plainer
    plan keeps within the best one's memory, and what is charged stays the same.
    """
    global _seconds_without_kernels
    seconds = costs.LOADING_KERNELS - _seconds_without_kernels
    if best.seconds < seconds and "bayesicl.engine.native.compiler" not in sys.modules:
        spared = Budget(Options(), seconds, best.memory + loading_bytes(best.libraries))
        chosen = best_of([*plain, tables.plan(job, spared, seconds)], spared)
        if chosen.fits(spared):
            _seconds_without_kernels += chosen.seconds
            best = chosen
    return best.run(progress)
