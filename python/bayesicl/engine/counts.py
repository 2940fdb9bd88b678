"""Counts of descriptions: the version space, the total weight and the profile."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from bayesicl import costs
from bayesicl.engine import totals
from bayesicl.engine.components import components, job_on
from bayesicl.engine.door import factors_of, natural, weights_of
from bayesicl.engine.factors import Factor
from bayesicl.engine.jobs import NOISELESS, Job, Weights
from bayesicl.engine.planner import plan_jobs
from bayesicl.engine.plans import Room, done, execute
from bayesicl.engine.propagation import Constraints
from bayesicl.engine.rules import Example
from bayesicl.exact import ratio
from bayesicl.limits import Budget, Limits
from bayesicl.plans import Plan
from bayesicl.progress import Progress


def count(bits: int, context: Iterable[Example], options: Limits = None) -> int:
    """|VS(S)|: exactly how many descriptions make no error on the context.

    >>> from bayesicl.engine import parity
    >>> count(100, [(parity(range(100)), True)]) == 2**99
    True
    """
    bits, budget = natural("bits", bits), Budget.of(options)
    with budget.scratch():
        errors, _, _ = factors_of(bits, context, (), budget)
        return execute(plan_total(bits, errors, NOISELESS, Room.of(budget)), budget)


def total_weight(
    bits: int, noise: Fraction | float, context: Iterable[Example], options: Limits = None
) -> Fraction:
    """Z_S, exactly. It is 0 only if the noise is 0 and no description fits the context.

    >>> from bayesicl.engine import parity
    >>> total_weight(1, Fraction(1, 10), [(parity([0]), True)])
    Fraction(10, 9)
    """
    bits, weights, budget = natural("bits", bits), weights_of(noise), Budget.of(options)
    with budget.scratch():
        errors, _, _ = factors_of(bits, context, (), budget)
        length = 0 if weights == NOISELESS else Job(bits, errors, weights, 0).output_bits
        cost = costs.long_divisor(length), totals.working_bytes(length), totals.libraries(length)

        def finish(total: int, progress: Progress) -> Fraction:
            return ratio(total, totals.product([(weights.right, len(errors))]), lambda: progress(0))

        plan = plan_total(bits, errors, weights, Room.of(budget).less(*cost))
        return execute(plan.then(finish, *cost), budget)


def profile(bits: int, context: Iterable[Example], options: Limits = None) -> list[int]:
    """The m + 1 exact counts of the descriptions that make 0, 1, …, m errors on the context.

    >>> from bayesicl.engine import threshold
    >>> profile(3, [(threshold([0, 1], [1, 1], at_least=1), True)])
    [6, 2]
    """
    bits, budget = natural("bits", bits), Budget.of(options)
    with budget.scratch():
        errors, _, _ = factors_of(bits, context, (), budget)
        parts = components(errors)
        used = sum([len(part.bits) for part in parts])
        length = (len(errors) + 1) * (used + 1)
        cost = (
            3 * costs.long_product(length),
            (len(errors) + 1) * 3 * costs.integer_bytes(bits) + totals.working_bytes(length),
            totals.libraries(length),
        )
        budget.require(*cost[:2], what="a profile this long", advice="Use fewer bits or examples")
        jobs = [
            job_on(part.bits, [errors[i] for i in part.members], totals.packing(len(part.bits)))
            for part in parts
        ]

        def finish(answers: list[list[int]], progress: Progress) -> list[int]:
            profiles = [
                totals.unpack(total, job.bits, len(job.errors) + 1)
                for job, (total,) in zip(jobs, answers, strict=True)
            ]
            return [count << bits - used for count in totals.multiply_profiles(profiles, used)]

        return execute(plan_jobs(jobs, Room.of(budget).less(*cost)).then(finish, *cost), budget)


def plan_total(bits: int, errors: Sequence[Factor], weights: Weights, room: Room) -> Plan[int]:
    """The plan for the sum, over the values of `bits` bits, of the product of the weights."""
    if weights == NOISELESS:
        constraints = Constraints(errors)
        if constraints.contradictory:
            return done(0)
        bits, errors = bits - len(constraints.forced), constraints.remaining
    jobs = [
        job_on(part.bits, [errors[i] for i in part.members], weights) for part in components(errors)
    ]
    unused = bits - sum([job.bits for job in jobs])
    length = sum([job.output_bits for job in jobs])
    memory = totals.working_bytes(length) + 2 * costs.integer_bytes(length + unused)
    cost = 2 * costs.long_product(length), memory, totals.libraries(length)
    return plan_jobs(jobs, room.less(*cost)).then(
        lambda answers, _: totals.product([(total, 1) for (total,) in answers]) << unused, *cost
    )
