"""Chooses a method for each job, and spends little on the choice next to the job itself."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import TypeAlias

from bayesicl.engine import integers, startup
from bayesicl.engine.jobs import Job
from bayesicl.engine.methods import bitsets, diagram, dual, linear
from bayesicl.engine.options import Options
from bayesicl.engine.plans import SMALLER, Plan, estimate_only, require, while_they_fit
from bayesicl.errors import Refused

Sums: TypeAlias = Plan[list[int]]

_TOO_QUICK_TO_PLAN = 4e-4
_QUICKER_THAN_ORDERING = 3e-3
_WORTH_A_DIAGRAM = 0.2
_MOST_DUAL_BITS = 48


def reserve(options: Options, seconds: float, memory: float, smaller: str = SMALLER) -> Options:
    """The limits that are left for the methods once the results have been paid for."""
    require(seconds, memory + 1, options, smaller)
    return replace(options, memory=options.memory - int(memory))


def plan_jobs(jobs: Sequence[Job], options: Options) -> Plan[list[list[int]]]:
    """The plan for the answers to all of the jobs."""
    held = sum(map(job_bytes, jobs))
    if held >= options.memory:
        return estimate_only(0, held + 1)
    left = reserve(options, 0, held)
    plans = (plan_quickly(job, left) or _plan_with_care(job, left) for job in jobs)
    return while_they_fit(plans, left).holding(held)


def job_bytes(job: Job) -> int:
    """A bound on the memory of a job's factors, in the few copies that exist at once."""
    return 2000 + sum([600 + 80 * len(factor.reads) for factor in job.factors])


def plan_quickly(job: Job, options: Options) -> Sums | None:
    """A plan that is too good to look for a better one, if there is such a plan."""
    if options.method is not None:
        return None
    plain = bitsets.plan(job)
    if plain.seconds < _TOO_QUICK_TO_PLAN and plain.fits(options):
        return plain
    if not job.noiseless:
        return None
    algebra = linear.plan(job)
    if algebra and algebra.seconds < _WORTH_A_DIAGRAM and algebra.fits(options):
        return algebra
    return diagram.attempt_small(job, options)


def _plan_with_care(job: Job, options: Options) -> Sums:
    if options.method is not None:
        return _plan_as_told(job, options)
    plain = min(_without_kernels(job, options), key=lambda plan: plan.rank(options))
    best = plain
    if not (plain.fits(options) and plain.seconds < max(startup.delay(), _TOO_QUICK_TO_PLAN)):
        best = min(plain, _with_kernels(job, options, plain), key=lambda plan: plan.rank(options))
    slow = best.seconds > _WORTH_A_DIAGRAM or not best.fits(options)
    if slow and (job.noiseless or (job.wide and not linear.all_parities(job.factors))):
        patience = best.seconds / 4 if best.fits(options) else options.seconds
        if found := diagram.attempt(job, options, patience):
            return found
    if best is plain and plain.fits(options):
        startup.note_plain_work(plain.seconds)
    return best


def _without_kernels(job: Job, options: Options) -> Iterator[Sums]:
    from bayesicl.engine.methods import tables

    yield bitsets.plan(job)
    if algebra := linear.plan(job) if job.noiseless else _by_duality(job, options):
        yield algebra
    if startup.delay() or startup.memory("eliminate") > options.memory:
        yield tables.plan(job) or estimate_only(inf, inf)


def _by_duality(job: Job, options: Options) -> Sums | None:
    unforced = replace(options, method=None)
    # Left to itself, the planner takes this way only to a job of fewer bits.
    most = _MOST_DUAL_BITS if options.method else min(job.bits - 1, _MOST_DUAL_BITS)
    return dual.plan(job, most, lambda smaller: plan_jobs(smaller, unforced))


def _with_kernels(job: Job, options: Options, rival: Sums) -> Sums:
    from bayesicl.engine.methods import enumeration

    sweeping, plan_sweep = enumeration.outline(job)
    best = None
    if sweeping > _QUICKER_THAN_ORDERING:
        to_beat = min(sweeping, rival.seconds if rival.memory <= options.memory else inf)
        best = _by_elimination(job, options, to_beat)
    if best and best.fits(options) and best.seconds < sweeping:
        return best
    sweep = plan_sweep(options)
    return min(sweep, best or sweep, key=lambda plan: plan.rank(options))


def _by_elimination(job: Job, options: Options, rival_seconds: float) -> Sums | None:
    from bayesicl.engine.methods import elimination

    packing = integers.packing(job.bits)
    if job.weights.right <= 2 * packing.wrong:
        return elimination.plan(job, options, rival_seconds)
    # The profile is shorter than the totals, and gives them all.
    lengths = [t + 1 for t in job.prefixes] + [len(job.errors) + 1] * len(job.queries)
    plan = elimination.plan(job._replace(weights=packing), options, rival_seconds)
    return plan and plan.then(
        lambda totals: [
            integers.weigh(integers.unpack(total, job.bits, length), job.weights)
            for total, length in zip(totals, lengths, strict=True)
        ],
        job.outputs * 4 * integers.product_seconds(job.output_bits),
    )


def _plan_as_told(job: Job, options: Options) -> Sums:
    from bayesicl.engine.methods import enumeration, tables

    methods: dict[str | None, Callable[[], Sums | None]] = {
        "bitsets": lambda: bitsets.plan(job),
        "tables": lambda: tables.plan(job),
        "elimination": lambda: _by_elimination(job, options, inf),
        "enumeration": lambda: enumeration.outline(job)[1](options),
        "diagram": lambda: diagram.attempt(job, options, options.seconds),
        "linear": lambda: linear.plan(job),
        "dual": lambda: _by_duality(job, options),
    }
    plan = methods[options.method]()
    if plan is None:
        raise Refused(f"method: {options.method} cannot do this job; let the planner choose")
    return plan
