"""The cost of counting by sums, which grows as the product of the sizes of the kinds of bits."""

from functools import partial
from itertools import chain
from math import log2

from bayesicl import costs
from bayesicl.engine import totals
from bayesicl.engine.jobs import Job, Sums
from bayesicl.engine.methods.packed import by_profiles_if_shorter
from bayesicl.engine.methods.sums import kernel
from bayesicl.engine.plans import Room, power_of_two, while_they_fit
from bayesicl.interruptible import interruptibly
from bayesicl.plans import Plan
from bayesicl.progress import Progress

_FEW_EXAMPLES = 64
_FLINT = frozenset({"flint"})


@by_profiles_if_shorter
def plan(job: Job, room: Room) -> Sums | None:
    """The plan that takes the queries one at a time, since each one splits the kinds of bits."""
    if len(job.errors) > _FEW_EXAMPLES and room.method is None and not _promising(job, room):
        return None
    if len(job.queries) <= 1:
        return _plan_alone(job, room)
    planners = (partial(_plan_alone, job._replace(queries=[query])) for query in job.queries)
    return while_they_fit(planners, room).then(
        lambda answers, _: [answers[0][0], *chain.from_iterable(a[1:] for a in answers)]
    )


def _promising(job: Job, room: Room) -> bool:
    """Whether to sort the bits by many examples, which takes a digit for each example and bit."""
    reads = sum([len(factor.reads) for factor in job.errors])
    if job.bits * len(job.errors) > _FEW_EXAMPLES * reads:
        return False
    if reads * len(job.errors) * costs.SUM_BIT * log2(job.bits + 2) > costs.LONGEST_SEARCH:
        return False
    return _plan_alone(job.between(_FEW_EXAMPLES, _FEW_EXAMPLES), room).fits(room)


def _plan_alone(job: Job, room: Room) -> Sums:
    kinds, length = kernel.kinds_of(job), job.output_bits
    state_bits = sum([log2(len(factor.table)) for factor in job.factors])
    states, steps = 1.0, 0.0
    for bits in kinds.shared.values():
        steps += states * (bits + 1)
        states = min(states * (bits + 1), power_of_two(state_bits))
    steps += 3 * states * len(job.factors)
    seconds = steps * (costs.SUM_STATE + costs.product_seconds(length))
    memory = 2 * states * (120 + costs.integer_bytes(state_bits) + costs.integer_bytes(job.bits))
    longest = 0
    for factor, private in zip(job.factors, kinds.private, strict=True):
        terms, bits = sum([step * count for step, count in private.items()]) + 1, private.total()
        indices = min(states, len(factor.table) - terms + 1)
        seconds += indices * terms * (costs.SHORT_SUM + costs.SUM_BIT * bits)
        seconds += (terms + 2 * len(factor.reads)) * 2 * costs.SUM_STATE
        seconds += 4 * costs.long_product(terms * bits)
        memory += (3 * terms + indices) * (60 + costs.integer_bytes(bits))
        longest = max(longest, terms * bits)

    def run(progress: Progress) -> list[int]:
        step = 2 * costs.long_product(longest)
        work = partial(kernel.solve, job, kernel.kinds_of(job))
        return (
            interruptibly(step, work, lambda: progress(0))
            if step > costs.LONGEST_STEP
            else work(progress)
        )

    return Plan(seconds, memory + totals.working_bytes(longest), run, _FLINT)
