"""Plans variable elimination by the kernel: which totals and queries share one order."""

from array import array
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from math import ceil, inf

from bayesicl.engine import startup
from bayesicl.engine.jobs import Job
from bayesicl.engine.methods import ordering, passes
from bayesicl.engine.options import Options
from bayesicl.engine.plans import Meter, Plan, estimate_only, in_turn, silent


def plan(job: Job, options: Options, rival_seconds: float) -> Plan[list[int]] | None:
    """The best plan found, unless every order is too wide. A quick rival shortens the search."""
    if len(job.queries) > 1:
        return _plan_queries(job, options, rival_seconds)
    tree = _search(job, rival_seconds)
    if tree is None:
        return None
    if len(job.prefixes) > 1:
        return _plan_prefixes(job, tree, options, rival_seconds)
    return passes.plan(job, tree, options)


def _search(
    job: Job, rival_seconds: float, hint: Sequence[int] | None = None
) -> ordering.Tree | None:
    whole = job._replace(first=max(job.first, len(job.errors) - 2))
    return ordering.search(job.bits, job.factors, passes.row_seconds(whole), rival_seconds, hint)


def _plan_lightly(job: Job, tree: ordering.Tree, options: Options) -> Plan[list[int]]:
    """One plan of many: it holds only the order, and is laid out again when its turn comes."""
    costed, order = passes.plan(job, tree, options), array("i", tree.order)
    working = int(costed.memory) + 1 - startup.memory("eliminate")

    def run(meter: Meter) -> list[int]:
        again = ordering.follow(job.bits, job.factors, order)
        assert again is not None
        limits = replace(options, memory=working + startup.memory("eliminate"))
        return passes.plan(job, again, limits).run(meter)

    held = 1000 + 4 * job.bits + 8 * len(job.errors)
    seconds = costed.seconds + 4 * ordering.pass_seconds(job.bits, len(job.errors))
    return Plan(seconds, costed.memory, run).holding(held)


def _plan_prefixes(
    job: Job, tree: ordering.Tree, options: Options, rival_seconds: float
) -> Plan[list[int]] | None:
    """Shorter contexts have narrower tables, so each run of prefixes gets an order of its own."""
    runs: list[Plan[list[int]]] = []
    last, seconds = len(job.errors), 0.0
    while last >= job.first:
        longest = job.between(last, last)
        if runs:
            tree = _search(longest, rival_seconds, tree.order) or tree
        one_prefix = (tree.rows + 1) * passes.row_seconds(longest)
        length = max(last // 16, ceil(12 * ordering.pass_seconds(job.bits, last) / one_prefix))
        first = max(job.first, last - length + 1)
        runs.append(_plan_lightly(job.between(first, last), tree, options))
        seconds += runs[-1].seconds
        if seconds > options.seconds:
            return estimate_only(seconds, runs[-1].memory)
        if seconds > 2 * rival_seconds:
            return None
        last = first - 1
        (options.progress or silent)(0)
    return in_turn(runs[::-1]).then(lambda answers: list(chain.from_iterable(answers)))


def _plan_queries(job: Job, options: Options, rival_seconds: float) -> Plan[list[int]] | None:
    """One two-way pass answers all the queries that its tables cover.

    Covering more queries can widen the tables, and then smaller batches are quicker.
    """
    tree = _search(job, rival_seconds)
    together = tree and passes.plan(job, tree, options)
    overhead = 8 * ordering.pass_seconds(job.bits, len(job.errors))
    if together and together.seconds < 4 * overhead and together.fits(options):
        return together
    base = _search(job._replace(queries=()), rival_seconds)
    if base is None:
        return together
    covered, others = _split_by_cover(job, base)

    def batch(members: Sequence[int]) -> Plan[list[int]]:
        some = job._replace(queries=[job.queries[i] for i in members])
        (options.progress or silent)(0)
        found = _search(some, min(rival_seconds, 1), base.order)
        return _plan_lightly(some, found, options) if found else estimate_only(inf, inf)

    # The cost of a batch size is judged by its first batch.
    costs: dict[int, float] = {}
    size = len(others)
    while size:
        trial = batch(others[:size])
        fits = trial.memory <= options.memory or size == 1
        costs[size] = (trial.seconds + overhead) * len(others) / size if fits else inf
        size = size // 2 if costs[size] <= 2 * min(costs.values()) else 0
    size = min(costs, key=costs.__getitem__, default=1)
    seconds = costs.get(size, 0)
    if together and together.memory <= options.memory and together.seconds <= seconds:
        return together
    if seconds > min(options.seconds, rival_seconds):
        return estimate_only(seconds, 0) if options.seconds < seconds < inf else None
    groups = [others[i : i + size] for i in range(0, len(others), size)]
    plans = list(map(batch, groups))
    if covered:
        groups.append(covered)
        shared = job._replace(queries=[job.queries[i] for i in covered])
        plans.append(passes.plan(shared, base, options))

    def gather(answers: list[list[int]]) -> list[int]:
        ones = chain.from_iterable(answer[1:] for answer in answers)
        placed = sorted(zip(chain.from_iterable(groups), ones, strict=True))
        return [answers[0][0]] + [value for _, value in placed]

    batched = in_turn(plans).then(gather)
    return min(together or batched, batched, key=lambda plan: plan.rank(options))


def _split_by_cover(job: Job, tree: ordering.Tree) -> tuple[list[int], list[int]]:
    ranks = tree.ranks
    covered, others = [], []
    for i, query in enumerate(job.queries):
        reads = sorted(query.reads, key=ranks.__getitem__)
        if not reads or tree.scopes[ranks[reads[0]]].issuperset(reads[1:]):
            covered.append(i)
        else:
            others.append(i)
    return covered, others
