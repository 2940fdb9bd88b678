"""Posterior means: at many queries after one context, or at every round of an episode."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import TypeAlias

from bayesicl import costs
from bayesicl.engine import totals
from bayesicl.engine.components import components, job_on
from bayesicl.engine.door import factor_bytes, factors_of, natural, weights_of
from bayesicl.engine.factors import Factor, restrict
from bayesicl.engine.jobs import NOISELESS, Job, Weights
from bayesicl.engine.planner import plan_job, plan_jobs, plan_quickly
from bayesicl.engine.plans import Room, done, execute, while_they_fit
from bayesicl.engine.propagation import Constraints
from bayesicl.engine.rules import AnyRule, Example
from bayesicl.errors import Impossible, InvalidInput
from bayesicl.exact import ratio
from bayesicl.limits import Budget, Limits
from bayesicl.plans import Plan
from bayesicl.progress import Progress

Terms: TypeAlias = tuple[int, int]
"""A numerator and a denominator, not yet in lowest terms."""

_ZERO, _ONE = Fraction(0), Fraction(1)
_ROUND_BYTES = 2000


def posterior_means(
    bits: int,
    noise: Fraction | float,
    context: Iterable[Example],
    queries: Iterable[AnyRule],
    options: Limits = None,
) -> list[Fraction]:
    """p_S(x) at each query, exactly. The queries of one call share their work.

    Raises `InvalidInput` if the noise is 0 and no description fits the context.

    >>> from bayesicl.spec import Rule
    >>> either, first = Rule((0, 1), (False, True, True, True)), Rule((0,), (False, True))
    >>> posterior_means(3, Fraction(1, 10), [(either, True)], [first, either])
    [Fraction(9, 14), Fraction(27, 28)]
    """
    bits, weights, budget = natural("bits", bits), weights_of(noise), Budget.of(options)
    with budget.scratch():
        errors, _, asked = factors_of(bits, context, queries, budget)
        if weights == NOISELESS:
            constraints = Constraints(errors, asked)
            if constraints.contradictory:
                raise no_description_fits()
            errors = constraints.remaining
            asked = [restrict(query, constraints.forced) for query in asked]
        distinct = list(dict.fromkeys(asked))
        jobs, answered = [], []
        for component in components([*errors, *distinct]):
            own = [distinct[i - len(errors)] for i in component.members if i >= len(errors)]
            # A part without a query cancels, unless its weight can be 0.
            if own or weights == NOISELESS:
                evidence = [errors[i] for i in component.members if i < len(errors)]
                jobs.append(job_on(component.bits, evidence, weights, own))
                answered += own

        def finish(answers: list[list[int]], progress: Progress) -> list[Fraction]:
            if any(total == 0 for total, *_ in answers):
                raise no_description_fits()
            return _reduced(
                [(ones, total) for total, *parts in answers for ones in parts], progress
            )

        cost = _cost_of_fractions(jobs)
        plan = plan_jobs(jobs, Room.of(budget).less(*cost)).then(finish, *cost)
        means = dict(zip(answered, execute(plan, budget), strict=True))
    return [means[query] for query in asked]


def episode_means(
    bits: int, noise: Fraction | float, examples: Iterable[Example], options: Limits = None
) -> list[Fraction]:
    """For each t, the exact posterior mean at the input of example t, given the examples before it.

    The last label is not used. Raises `InvalidInput` if the noise is 0 and no description fits
    the other examples.

    >>> from bayesicl.engine import parity
    >>> episode_means(1, Fraction(1, 10), [(parity([0]), True)] * 3)
    [Fraction(1, 2), Fraction(9, 10), Fraction(81, 82)]
    """
    bits, weights, budget = natural("bits", bits), weights_of(noise), Budget.of(options)
    with budget.scratch():
        errors, labels, _ = factors_of(bits, examples, (), budget)
        parts = components(errors)
        jobs = [
            job_on(part.bits, [errors[i] for i in part.members], weights)._replace(first=0)
            for part in parts
        ]

        def finish(found: list[list[Terms]], progress: Progress) -> list[Fraction]:
            surprises = [(0, 0)] * len(labels)
            for part, some in zip(parts, found, strict=True):
                for t, terms in zip(part.members, some, strict=False):
                    surprises[t] = terms
            return _reduced(list(_means(surprises, labels, weights == NOISELESS)), progress)

        cost = _cost_of_fractions(jobs)
        planners = (partial(_plan_surprises, job) for job in jobs)
        plan = while_they_fit(planners, Room.of(budget).less(*cost))
        return execute(plan.then(finish, *cost), budget)


def no_description_fits(examples: str = "these examples") -> InvalidInput:
    """The error for a posterior that does not exist."""
    return InvalidInput(
        f"context: no description fits {examples} and the noise is 0, so the posterior is undefined"
    )


def _cost_of_fractions(jobs: Sequence[Job]) -> tuple[float, float, frozenset[str]]:
    seconds = memory = longest = 0.0
    for job in jobs:
        length = job.output_bits
        seconds += (job.outputs - 1) * costs.long_divisor(length)
        memory += job.outputs * 6 * costs.integer_bytes(length)
        longest = max(longest, length)
    return seconds, memory + totals.working_bytes(longest), totals.libraries(longest)


def _reduced(fractions: Sequence[Terms], progress: Progress) -> list[Fraction]:
    found: list[Fraction] = []

    def report() -> None:
        progress(len(found) / len(fractions))

    for ones, total in fractions:
        if 0 < ones < total:
            found.append(ratio(ones, total, report))
            report()
        else:
            found.append(_ONE if ones else _ZERO)
    return found


def _means(surprises: Sequence[Terms], labels: Sequence[bool], noiseless: bool) -> Iterator[Terms]:
    for t, ((wrong, total), label) in enumerate(zip(surprises, labels, strict=True), 1):
        if noiseless and wrong == total and t < len(labels):
            examples = f"the first {t} examples" if t > 1 else "the first example"
            raise Impossible(t - 1, str(no_description_fits(examples)))
        yield total - wrong if label else wrong, total


def _plan_surprises(job: Job, room: Room) -> Plan[list[Terms]]:
    """For each round, the posterior probability of an error on its example.

    Without noise, the list may end early, at a round whose probability is 1.
    """
    quick = plan_quickly(job, room)
    if quick is None and job.noiseless and not job.wide and room.method is None:
        return while_they_fit(_rounds(job.errors), room).then(
            lambda answers, _: [(wrong, total) for total, wrong in answers]
        )
    plan = quick or plan_job(job, room, quick_first=False)
    return plan.then(lambda found, _: _surprises(found, job.weights))


def _surprises(found: list[int], weights: Weights) -> list[Terms]:
    right, wrong = weights
    return [(right * before - after, (right - wrong) * before) for before, after in pairwise(found)]


def _rounds(errors: Sequence[Factor]) -> Iterator[Callable[[Room], Plan[list[int]]]]:
    """Without noise, each round needs only the examples that are open and linked to its input."""
    constraints = Constraints()
    for factor in errors:
        yield partial(_plan_round, constraints, restrict(factor, constraints.forced))
        constraints.add(factor)
        if constraints.contradictory:
            return


def _plan_round(constraints: Constraints, query: Factor, room: Room) -> Plan[list[int]]:
    if not query.reads:
        return done([1, query.table[0]])
    room.pulse()
    job = job_on(*constraints.linked_to(query), NOISELESS, [query])
    held = _ROUND_BYTES + factor_bytes(job.factors)
    return plan_job(job, room.less(0, held)).holding(held)
