"""Posterior means: at many queries after one context, or at every round of an episode."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import TypeAlias

from bayesicl import costs
from bayesicl.engine import totals
from bayesicl.engine.components import Component, components, job_on
from bayesicl.engine.examples import factor_bytes, factors_of, natural, odds_of
from bayesicl.engine.factors import restrict
from bayesicl.engine.jobs import NOISELESS, Job, JobPlan
from bayesicl.engine.planner import obvious_plan, plan_job, searched_plan
from bayesicl.engine.propagation import Constraints
from bayesicl.engine.rules import AnyRule, Example
from bayesicl.errors import Impossible, InvalidInput
from bayesicl.exact import ratio
from bayesicl.limits import Budget, Limits
from bayesicl.plans import SMALLER, Plan, done, execute, in_turn
from bayesicl.progress import Progress

Terms: TypeAlias = tuple[int, int]
"""A numerator and a denominator, not yet in lowest terms."""

_CERTAIN = Fraction(0), Fraction(1)
_ROUND_BYTES = 2000


def posterior_means(
    bits: int,
    noise: Fraction | float,
    context: Iterable[Example],
    queries: Iterable[AnyRule],
    options: Limits = None,
) -> list[Fraction]:
    """Compute, for each query, the posterior probability that its label before noise is 1.

    Parameters
    ----------
    bits : int
        N, the length of a description.
    noise : Fraction, float or str
        η, the probability that a label is flipped: at least 0 and below 1/2.
    context : iterable of (rule, label)
        The examples.
    queries : iterable of q rules
        The inputs to predict. The queries of one call share their work.
    options : Options, optional
        Limits on time and memory.

    Returns
    -------
    list of q Fraction
        p_S(x) at each query, exactly.

    Raises
    ------
    InvalidInput
        If the noise is 0 and no description fits the context.

    Examples
    --------
    >>> from bayesicl.spec import Rule
    >>> either, first = Rule((0, 1), (False, True, True, True)), Rule((0,), (False, True))
    >>> posterior_means(3, Fraction(1, 10), [(either, True)], [first, either])
    [Fraction(9, 14), Fraction(27, 28)]
    """
    bits, odds, budget = natural("bits", bits), odds_of(noise), Budget.of(options)
    with budget.scratch():
        errors, _, asked = factors_of(bits, context, queries, budget)
        if odds == NOISELESS:
            constraints = Constraints(errors, asked)
            if constraints.contradictory:
                raise no_description_fits()
            errors = constraints.remaining
            asked = [restrict(query, constraints.forced) for query in asked]
        factors = [*errors, *dict.fromkeys(asked)]
        jobs, answered = [], []
        for part in components(factors):
            own = [factors[i] for i in part.members if i >= len(errors)]
            # A part without a query cancels, unless its weight can be 0.
            if own or odds == NOISELESS:
                jobs.append(job_on(part, factors, odds, len(own)))
                answered += own

        def finish(answers: list[list[int]], progress: Progress) -> list[Fraction]:
            if any(total == 0 for total, *_ in answers):
                raise no_description_fits()
            terms = [(ones, total) for total, *parts in answers for ones in parts]
            return _in_lowest_terms(terms, progress)

        reducing = _reserve_fractions(jobs, budget)
        found = execute(in_turn(plan_job, jobs, budget).then(finish, reducing), budget)
    means = dict(zip(answered, found, strict=True))
    return [means[query] for query in asked]


def episode_means(
    bits: int, noise: Fraction | float, examples: Iterable[Example], options: Limits = None
) -> list[Fraction]:
    """Compute the posterior mean at the input of each example, given the examples before it.

    Parameters
    ----------
    bits : int
        N, the length of a description.
    noise : Fraction, float or str
        η, the probability that a label is flipped: at least 0 and below 1/2.
    examples : iterable of m (rule, label)
        The episode. Its last label is not used.
    options : Options, optional
        Limits on time and memory.

    Returns
    -------
    list of m Fraction
        The exact probability that each label is 1 before noise.

    Raises
    ------
    Impossible
        If the noise is 0 and no description fits the examples before the last.

    Examples
    --------
    >>> from bayesicl.engine import parity
    >>> episode_means(1, Fraction(1, 10), [(parity([0]), True)] * 3)
    [Fraction(1, 2), Fraction(9, 10), Fraction(81, 82)]
    """
    bits, odds, budget = natural("bits", bits), odds_of(noise), Budget.of(options)
    with budget.scratch():
        errors, labels, _ = factors_of(bits, examples, (), budget)
        parts = components(errors)
        jobs = [job_on(part, errors, odds)._replace(first=0) for part in parts]

        def finish(found: list[list[Terms]], progress: Progress) -> list[Fraction]:
            chances: dict[int, Terms] = {}
            for part, some in zip(parts, found, strict=True):
                chances.update(zip(part.members, some, strict=False))
            means = []
            for t, label in enumerate(labels):
                wrong, total = chances[t]
                if odds == NOISELESS and wrong == total and t + 1 < len(labels):
                    first = f"the first {t + 1} examples" if t else "the first example"
                    raise Impossible(t, str(no_description_fits(first)))
                means.append((total - wrong if label else wrong, total))
            return _in_lowest_terms(means, progress)

        reducing = _reserve_fractions(jobs, budget)
        plan = in_turn(partial(_plan_error_chances, budget), jobs, budget)
        return execute(plan.then(finish, reducing), budget)


def no_description_fits(examples: str = "these examples") -> InvalidInput:
    """Return the error for a posterior that does not exist."""
    return InvalidInput(
        f"context: no description fits {examples} and the noise is 0, so the posterior is undefined"
    )


def _reserve_fractions(jobs: Sequence[Job], budget: Budget) -> float:
    """Charge the memory of the jobs' fractions, and return the seconds to reduce them."""
    seconds = memory = longest = 0.0
    for job in jobs:
        length, outputs = job.output_bits, job.outputs
        seconds += (outputs - 1) * costs.long_divisor(length)
        memory += outputs * 6 * costs.integer_bytes(length)
        longest = max(longest, length)
    totals.reserve(budget, memory, longest)
    return seconds


def _in_lowest_terms(fractions: Sequence[Terms], progress: Progress) -> list[Fraction]:
    found = []
    for place, (ones, total) in enumerate(fractions):
        report = partial(progress, place / len(fractions))
        found.append(ratio(ones, total, report) if 0 < ones < total else _CERTAIN[ones > 0])
        report()
    return found


def _plan_error_chances(overall: Budget, job: Job, budget: Budget) -> Plan[list[Terms]]:
    """Plan, for each example, the probability of an error on it given the examples before it.

    Without noise, the list may end early, at an example whose error is certain.
    """
    plan = obvious_plan(job, budget)
    if plan is None and job.noiseless and not job.wide:
        return in_turn(_plan_round, _rounds(job, [overall, budget]), budget).then(
            lambda answers, _: [(wrong, total) for total, wrong in answers]
        )
    right, wrong = job.odds
    # An example multiplies the total by `right`, less (right − wrong) times the chance of an error.
    return (plan or searched_plan(job, budget)).then(
        lambda found, _: [(right * a - b, (right - wrong) * a) for a, b in pairwise(found)]
    )


def _rounds(job: Job, budgets: Sequence[Budget]) -> Iterator[Job]:
    """Yield a job for each noiseless example, on just the earlier ones that still bear on it.

    These jobs all wait until they are run, so their memory is charged to the budgets.
    """
    constraints = Constraints()
    for factor in job.errors:
        query = restrict(factor, constraints.forced)
        bits, factors = constraints.linked_to(query)
        for budget in budgets if bits else ():
            budget.charge(memory=_ROUND_BYTES + sum(map(factor_bytes, factors)), advice=SMALLER)
        yield job_on(Component(bits, range(len(factors))), factors, NOISELESS, 1)
        constraints.add(factor)
        if constraints.contradictory:
            return


def _plan_round(job: Job, budget: Budget) -> JobPlan:
    return plan_job(job, budget) if job.bits else done([1, job.queries[0].table[0]])
