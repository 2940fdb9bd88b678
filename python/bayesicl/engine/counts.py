"""Counts of descriptions: the version space, the total weight and the profile."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial

from bayesicl.engine import integers
from bayesicl.engine.arguments import error_factors, natural, weights_of
from bayesicl.engine.components import components, job_on
from bayesicl.engine.factors import Factor
from bayesicl.engine.jobs import NOISELESS, Job, Weights
from bayesicl.engine.options import Options, left_of
from bayesicl.engine.planner import plan_jobs, reserve
from bayesicl.engine.plans import Plan, done, execute
from bayesicl.engine.propagation import Constraints
from bayesicl.engine.rules import Example
from bayesicl.limits import Limits


def count(bits: int, context: Iterable[Example], options: Limits = None) -> int:
    """|VS(S)|: exactly how many descriptions make no error on the context.

    >>> from bayesicl.engine import parity
    >>> count(100, [(parity(range(100)), True)]) == 2**99
    True
    """
    room = left_of(options)
    bits = natural("bits", bits)
    return execute(plan_total(bits, error_factors(bits, context), NOISELESS, room), room)


def total_weight(
    bits: int, noise: Fraction, context: Iterable[Example], options: Limits = None
) -> Fraction:
    """Z_S, exactly. It is 0 only if the noise is 0 and no description fits the context.

    >>> from bayesicl.engine import parity
    >>> total_weight(1, Fraction(1, 10), [(parity([0]), True)])
    Fraction(10, 9)
    """
    room = left_of(options)
    bits, weights = natural("bits", bits), weights_of(noise)
    errors = error_factors(bits, context)
    plan = plan_total(bits, errors, weights, room).then(
        lambda total: Fraction(total, weights.right ** len(errors)),
        integers.fraction_seconds(len(errors) * weights.right.bit_length()),
    )
    return execute(plan, room)


def profile(bits: int, context: Iterable[Example], options: Limits = None) -> list[int]:
    """The m + 1 exact counts of the descriptions that make 0, 1, …, m errors on the context.

    >>> from bayesicl.engine import threshold
    >>> profile(3, [(threshold([0, 1], [1, 1], at_least=1), True)])
    [6, 2]
    """
    room = left_of(options)
    bits = natural("bits", bits)
    errors = error_factors(bits, context)
    jobs = [
        job_on(part.bits, [errors[i] for i in part.members], integers.packing(len(part.bits)))
        for part in components(errors)
    ]
    used = sum(job.bits for job in jobs)
    results = (len(errors) + 1) * (integers.integer_bytes(bits) + 8 * integers.integer_bytes(used))
    merging = 3 * integers.product_seconds(used * len(errors)) if len(jobs) > 1 else 0

    def finish(totals: list[list[int]]) -> list[int]:
        profiles = [
            integers.unpack(total, job.bits, len(job.errors) + 1)
            for job, (total,) in zip(jobs, totals, strict=True)
        ]
        return [count << bits - used for count in integers.multiply_profiles(profiles)]

    plan = plan_jobs(jobs, reserve(room, merging, results))
    return execute(plan.then(finish, merging, results), room)


def plan_total(
    bits: int, errors: Sequence[Factor], weights: Weights, options: Options
) -> Plan[int]:
    """The plan for the sum, over the values of `bits` bits, of the product of the weights."""
    if weights.wrong == 0:
        constraints = Constraints(errors)
        if constraints.contradictory:
            return done(0)
        bits, errors = bits - len(constraints.forced), constraints.remaining
    jobs = [
        job_on(part.bits, [errors[i] for i in part.members], weights) for part in components(errors)
    ]
    unused = bits - sum(job.bits for job in jobs)
    length = Job(bits, errors, weights, len(errors)).output_bits
    seconds, memory = integers.product_seconds(length - unused), 4 * integers.integer_bytes(length)
    plan = plan_jobs(jobs, reserve(options, seconds, memory))
    return plan.then(partial(_multiply, unused), seconds, memory)


def _multiply(unused: int, totals: list[list[int]]) -> int:
    return integers.product([total for (total,) in totals]) << unused
