"""Posterior means: at many queries after one context, or at every round of an episode."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from bayesicl.engine import integers
from bayesicl.engine.arguments import error_factors, natural, query_factors, weights_of
from bayesicl.engine.components import components, job_on
from bayesicl.engine.factors import Factor, restrict
from bayesicl.engine.jobs import NOISELESS, Job, Weights
from bayesicl.engine.options import Options, left_of
from bayesicl.engine.planner import job_bytes, plan_jobs, plan_quickly, reserve
from bayesicl.engine.plans import Meter, Plan, done, execute, silent, while_they_fit
from bayesicl.engine.propagation import Constraints
from bayesicl.engine.rules import AnyRule, Example
from bayesicl.errors import Impossible, InvalidInput
from bayesicl.limits import Limits

_ZERO, _ONE = Fraction(0), Fraction(1)


def posterior_means(
    bits: int,
    noise: Fraction,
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
    room = left_of(options)
    bits, weights = natural("bits", bits), weights_of(noise)
    errors, asked = error_factors(bits, context), query_factors(bits, queries)
    if weights == NOISELESS:
        constraints = Constraints(errors)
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
    means = dict(zip(answered, execute(_plan_means(jobs, room), room), strict=True))
    return [means[query] for query in asked]


def episode_means(
    bits: int, noise: Fraction, examples: Iterable[Example], options: Limits = None
) -> list[Fraction]:
    """For each t, the exact posterior mean at the input of example t, given the examples before it.

    The last label is not used. Raises `InvalidInput` if the noise is 0 and no description fits
    the other examples.

    >>> from bayesicl.engine import parity
    >>> episode_means(1, Fraction(1, 10), [(parity([0]), True)] * 3)
    [Fraction(1, 2), Fraction(9, 10), Fraction(81, 82)]
    """
    room = left_of(options)
    bits, weights = natural("bits", bits), weights_of(noise)
    examples = list(examples)
    errors = error_factors(bits, examples)
    parts = components(errors)
    jobs = [
        job_on(component.bits, [errors[i] for i in component.members], weights)._replace(first=0)
        for component in parts
    ]
    seconds, memory = _cost_of_fractions(jobs)
    memory += sum(map(job_bytes, jobs))
    left = reserve(room, seconds, memory)
    plan = while_they_fit((_plan_surprises(job, left) for job in jobs), left)
    plan = plan.then(list, seconds, memory)
    surprises = {
        t: surprise
        for component, found in zip(parts, execute(plan, room), strict=True)
        for t, surprise in zip(component.members, found, strict=False)
    }
    means = []
    for t, (_, label) in enumerate(examples):
        if t and weights == NOISELESS and surprises[t - 1] == 1:
            examples_so_far = f"the first {t} examples" if t > 1 else "the first example"
            raise Impossible(t - 1, str(no_description_fits(examples_so_far)))
        surprise = surprises[t]
        means.append((_ONE - surprise if surprise else _ONE) if label else surprise)
    return means


def no_description_fits(examples: str = "these examples") -> InvalidInput:
    """The error for a posterior that does not exist."""
    return InvalidInput(
        f"context: no description fits {examples} and the noise is 0, so the posterior is undefined"
    )


def _cost_of_fractions(jobs: Sequence[Job]) -> tuple[float, float]:
    sizes = [(job.outputs, job.output_bits) for job in jobs]
    return (
        sum([outputs * integers.fraction_seconds(bits) for outputs, bits in sizes]),
        sum([outputs * 6 * integers.integer_bytes(bits) for outputs, bits in sizes]),
    )


def _plan_means(jobs: Sequence[Job], options: Options) -> Plan[list[Fraction]]:
    seconds, memory = _cost_of_fractions(jobs)
    sums = plan_jobs(jobs, reserve(options, seconds, memory))

    def run(meter: Meter) -> list[Fraction]:
        answers = sums.run(meter)
        if any(total == 0 for total, *_ in answers):
            raise no_description_fits()
        return [Fraction(ones, total) for total, *parts in answers for ones in parts]

    return Plan(sums.seconds + seconds, sums.memory + memory, run, sums.held)


def _plan_surprises(job: Job, options: Options) -> Plan[list[Fraction]]:
    """For each round, the posterior probability of an error on its example.

    Without noise, the list may end early, at a round whose probability is 1.
    """
    totals = plan_quickly(job, options)
    if totals is None:
        if job.noiseless and not job.wide and options.method is None:
            return while_they_fit(_rounds(job.errors, options), options).then(
                lambda answers: [Fraction(wrong, total or 1) for total, wrong in answers]
            )
        totals = plan_jobs([job], options).then(lambda answers: answers[0])
    return totals.then(lambda found: _surprises(found, job.weights))


def _surprises(totals: list[int], weights: Weights) -> list[Fraction]:
    right, wrong = weights
    return [
        Fraction(surprise, (right - wrong) * before)
        if (surprise := right * before - after)
        else _ZERO
        for before, after in pairwise(totals)
        if before
    ]


def _rounds(errors: Sequence[Factor], options: Options) -> Iterator[Plan[list[int]]]:
    """Without noise, each round needs only the examples that are open and linked to its input."""
    constraints = Constraints()
    for factor in errors:
        query = restrict(factor, constraints.forced)
        if query.reads:
            bits, linked = constraints.linked_to(query)
            job = job_on(bits, linked, NOISELESS, [query])
            yield plan_jobs([job], options).then(lambda answers: answers[0])
        else:
            yield done([1, query.table[0]])
        constraints.add(factor)
        if constraints.contradictory:
            return
        (options.progress or silent)(0)
