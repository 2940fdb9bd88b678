"""Counts of descriptions: the version space, the total weight and the profile."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from bayesicl import costs
from bayesicl.engine import totals
from bayesicl.engine.components import components, job_on
from bayesicl.engine.examples import factors_of, natural, odds_of
from bayesicl.engine.factors import Factor
from bayesicl.engine.jobs import NOISELESS, Job, Odds
from bayesicl.engine.planner import plan_job
from bayesicl.engine.propagation import Constraints
from bayesicl.engine.rules import Example
from bayesicl.exact import ratio
from bayesicl.limits import Budget, Limits
from bayesicl.plans import Plan, done, execute, in_turn
from bayesicl.progress import Progress


def count(bits: int, context: Iterable[Example], options: Limits = None) -> int:
    """Count the descriptions that make no error on the context.

    Parameters
    ----------
    bits : int
        N, the length of a description.
    context : iterable of (rule, label)
        The examples.
    options : Options, optional
        Limits on time and memory.

    Returns
    -------
    int
        |VS(S)|, the exact size of the version space.

    Examples
    --------
    >>> from bayesicl.engine import parity
    >>> count(100, [(parity(range(100)), True)]) == 2**99
    True
    """
    bits, budget = natural("bits", bits), Budget.of(options)
    with budget.scratch():
        errors, _, _ = factors_of(bits, context, (), budget)
        return execute(plan_total(bits, errors, NOISELESS, budget), budget)


def total_weight(
    bits: int, noise: Fraction | float, context: Iterable[Example], options: Limits = None
) -> Fraction:
    """Sum (η / (1 − η))^errors over all descriptions.

    Parameters
    ----------
    bits : int
        N, the length of a description.
    noise : Fraction, float or str
        η, the probability that a label is flipped: at least 0 and below 1/2.
    context : iterable of (rule, label)
        The examples.
    options : Options, optional
        Limits on time and memory.

    Returns
    -------
    Fraction
        Z_S, exactly. It is 0 only if the noise is 0 and no description fits the context.

    Examples
    --------
    >>> from bayesicl.engine import parity
    >>> total_weight(1, Fraction(1, 10), [(parity([0]), True)])
    Fraction(10, 9)
    """
    bits, odds, budget = natural("bits", bits), odds_of(noise), Budget.of(options)
    with budget.scratch():
        errors, _, _ = factors_of(bits, context, (), budget)
        length = 0 if odds == NOISELESS else Job(bits, errors, odds, 0).output_bits
        totals.reserve(budget, 0, length)

        def finish(total: int, progress: Progress) -> Fraction:
            return ratio(total, totals.product([(odds.right, len(errors))]), lambda: progress(0))

        plan = plan_total(bits, errors, odds, budget)
        return execute(plan.then(finish, costs.long_divisor(length)), budget)


def profile(bits: int, context: Iterable[Example], options: Limits = None) -> list[int]:
    """Count the descriptions that make 0, 1, …, m errors on a context of m examples.

    Parameters
    ----------
    bits : int
        N, the length of a description.
    context : iterable of (rule, label)
        The m examples.
    options : Options, optional
        Limits on time and memory.

    Returns
    -------
    list of m + 1 int
        The exact counts, which add up to 2^N.

    Examples
    --------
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
        totals.reserve(budget, 3 * (len(errors) + 1) * costs.integer_bytes(bits), length)
        jobs = [job_on(part, errors, totals.packing(len(part.bits))) for part in parts]

        def finish(answers: list[list[int]], progress: Progress) -> list[int]:
            profiles = [
                totals.unpack(total, job.bits, len(job.errors) + 1)
                for job, (total,) in zip(jobs, answers, strict=True)
            ]
            return [count << bits - used for count in totals.multiply_profiles(profiles, used)]

        plan = in_turn(plan_job, jobs, budget)
        return execute(plan.then(finish, 3 * costs.long_product(length)), budget)


def plan_total(bits: int, errors: Sequence[Factor], odds: Odds, budget: Budget) -> Plan[int]:
    """Plan the sum of the weights of all descriptions, and charge the memory of that number."""
    if odds == NOISELESS:
        constraints = Constraints(errors)
        if constraints.contradictory:
            return done(0)
        bits, errors = bits - len(constraints.forced), constraints.remaining
    jobs = [job_on(part, errors, odds) for part in components(errors)]
    unused = bits - sum([job.bits for job in jobs])
    length = sum([job.output_bits for job in jobs])
    totals.reserve(budget, 2 * costs.integer_bytes(length + unused), length)
    return in_turn(plan_job, jobs, budget).then(
        lambda answers, _: totals.product([(total, 1) for (total,) in answers]) << unused,
        2 * costs.long_product(length),
    )
