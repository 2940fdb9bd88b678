"""The cost of counting by sums, which grows as the product of the sizes of the kinds of bits."""

from functools import partial
from math import log2

from bayesicl import costs
from bayesicl.engine import totals
from bayesicl.engine.jobs import Job, JobPlan, plan_in_pieces
from bayesicl.engine.methods.ordering import LONGEST_SEARCH
from bayesicl.engine.methods.packed import by_profiles_if_shorter
from bayesicl.engine.methods.sums import kernel
from bayesicl.interruptible import LONGEST_WAIT, interruptibly
from bayesicl.limits import Budget
from bayesicl.plans import Plan, power_of_two
from bayesicl.progress import Progress

_FEW_EXAMPLES = 64


@by_profiles_if_shorter
def plan(job: Job, budget: Budget, rival: float) -> JobPlan | None:
    """Plan the queries one at a time, since each one splits the kinds of bits further."""
    if len(job.errors) > _FEW_EXAMPLES and not (budget.method or _worth_sorting(job, budget)):
        return None
    return plan_in_pieces(job, _plan_piece, job.split(1) if job.queries else [job], budget)


def _worth_sorting(job: Job, budget: Budget) -> bool:
    """Whether to sort the bits into kinds, which takes a digit for each example and bit."""
    examples, reads = len(job.errors), sum([len(factor.reads) for factor in job.errors])
    first_few = Job(job.bits, job.errors[:_FEW_EXAMPLES], job.odds, _FEW_EXAMPLES)
    return (
        job.bits * examples <= _FEW_EXAMPLES * reads
        and reads * examples * costs.SUM_BIT * log2(job.bits + 2) <= LONGEST_SEARCH
        and _plan_piece(first_few, budget).fits(budget)
    )


def _plan_piece(job: Job, budget: Budget) -> JobPlan:
    kinds = kernel.kinds_of(job)
    state_bits = sum([log2(len(factor.table)) for factor in job.factors])
    states, steps = 1.0, 0.0
    for bits in kinds.shared.values():
        steps += states * (bits + 1)
        states = min(states * (bits + 1), power_of_two(state_bits))
    steps += 3 * states * len(job.factors)
    seconds = steps * (costs.PYTHON_STEP + costs.product_seconds(job.output_bits))
    memory = 2 * states * (180 + costs.integer_bytes(state_bits + job.bits))
    longest = 0
    for factor, private in zip(job.factors, kinds.private, strict=True):
        terms, bits = sum([step * count for step, count in private.items()]) + 1, private.total()
        indices = min(states, len(factor.table) - terms + 1)
        seconds += (indices + 6) * terms * costs.sum_seconds(bits)
        seconds += 4 * (costs.PYTHON_STEP * len(factor.reads) + costs.long_product(terms * bits))
        memory += 3 * (terms + indices) * (60 + costs.integer_bytes(bits))
        longest = max(longest, terms * bits)

    def run(progress: Progress) -> list[int]:
        step = 2 * costs.long_product(longest)
        if step <= LONGEST_WAIT:
            return kernel.solve(job, progress)
        return interruptibly(step, partial(kernel.solve, job), lambda: progress(0))

    return Plan(seconds, memory + totals.working_bytes(longest), run, totals.FLINT)
