"""Which totals and queries share one order of the bits, and what each order costs."""

from array import array
from collections.abc import Sequence
from functools import partial
from itertools import chain
from math import ceil, inf

from bayesicl import costs
from bayesicl.engine import totals
from bayesicl.engine.jobs import Job, Sums
from bayesicl.engine.methods import ordering
from bayesicl.engine.methods.elimination import residues
from bayesicl.engine.methods.elimination.residues import LANES, ROW_BYTES
from bayesicl.engine.methods.ordering import Tree
from bayesicl.engine.methods.packed import by_profiles_if_shorter
from bayesicl.engine.native.startup import KERNELS
from bayesicl.engine.plans import Room, best_of, estimate_only, in_turn, while_they_fit
from bayesicl.plans import Plan
from bayesicl.progress import Progress

_TWO_WAY = 3
_LIVE_ROWS = 2
_MOST_FIXED = 30
_LEAST_SPACE = 1 << 20
_MOST_SEARCHED_BITS, _MOST_SEARCHED_FACTORS = 62, 500
_SEARCH_SHARE = 0.08


@by_profiles_if_shorter
def plan(job: Job, room: Room) -> Sums | None:
    """The best plan found, unless every order is too wide. A quick rival shortens the search."""
    if len(job.queries) > 1:
        return _plan_queries(job, room)
    tree = _search(job, room)
    if tree is None:
        return None
    return _plan_prefixes(job, tree, room) if len(job.prefixes) > 1 else _plan(job, tree, room)


def _kernel_searches(job: Job) -> bool:
    """Whether the kernel goes on to look for a better order, far more quickly than a plan can."""
    factors = len(job.errors) + len(job.queries)
    return job.bits <= _MOST_SEARCHED_BITS and factors <= _MOST_SEARCHED_FACTORS


def _row_seconds(job: Job) -> float:
    """About what one row of an order's tables costs, over all the passes that the job needs."""
    passes = (len(job.prefixes) * residues.needed(job) + 1) / LANES
    # The more factors a bit has, the sooner their product is as wide as the table that it leaves.
    products = 3 + 2 * max(0, (len(job.errors) + len(job.queries)) / max(job.bits, 1) - 3)
    products *= (_TWO_WAY if len(job.queries) > 1 else 1) * (0.6 if _kernel_searches(job) else 1)
    return costs.RESIDUE_PRODUCT * products * passes


def _search(job: Job, room: Room, hint: Sequence[int] | None = None) -> Tree | None:
    whole = job._replace(first=max(job.first, len(job.errors) - 2))
    rival, patience = min(room.rival, room.seconds), 40 if _kernel_searches(job) and not hint else 3
    return ordering.search_within(job.bits, job.factors, _row_seconds(whole), rival, hint, patience)


def _overhead(job: Job) -> float:
    """The time to lay an order out."""
    return costs.KERNEL_CALL + costs.PROGRAM_FACTOR * (len(job.errors) + len(job.queries))


def _plan(job: Job, tree: Tree, room: Room) -> Sums:
    """The plan for this order, which must cover the queries. It holds nothing but the order."""
    length, leaves = job.output_bits, len(job.errors) + len(job.queries) + 1
    moduli, libraries = residues.needed(job), KERNELS | totals.libraries(length)
    groups = ceil(len(job.prefixes) * moduli / LANES)
    entries = sum([1 << len(factor.reads) for factor in job.factors])
    order, held = array("i", tree.order), 1000 + 4 * job.bits + 8 * leaves
    beside = residues.memory(moduli, job.outputs) + 8 * groups * (2 + len(job.queries)) * ROW_BYTES
    beside += 12_000 * leaves + 200 * job.bits + entries

    # The tables take at most half of the room, so that other plans may hold something too.
    row_seconds = _row_seconds(job)
    live = _LIVE_ROWS * ROW_BYTES
    if len(job.queries) > 1:
        live *= 1 + leaves // max(job.bits, 1)
    least = _LEAST_SPACE + 8 * leaves * ROW_BYTES
    space = max(min(live * tree.rows, room.less(0, held + beside, libraries).memory / 2), 0) + least
    rows = tree.rows if live * tree.rows <= space else _rows_within(tree, space / live)
    trials = 0
    if _kernel_searches(job):
        searching = min(_SEARCH_SHARE * rows * row_seconds, costs.HEARTBEAT)
        trials = 1 + int(searching / (costs.SEARCHED_BIT * (job.bits + leaves / 4)))
    seconds = rows * row_seconds + groups * costs.RESIDUE_PRODUCT * (4 * entries + 40 * leaves)
    seconds += _overhead(job) + residues.seconds(moduli, job.outputs)

    def run(progress: Progress) -> list[int]:
        from bayesicl.engine.methods.elimination import kernel

        return kernel.solve(job, order, trials, space, room.budget, progress)

    return Plan(seconds, beside + space + held, run, libraries, held)


def _rows_within(tree: Tree, room: float) -> float:
    """The rows of all the passes, if bits are held fixed until those of one pass fit the room."""
    scopes = [set(scope) for scope in tree.scopes]
    for fixed in range(_MOST_FIXED):
        if (rows := sum([1 << len(scope) for scope in scopes])) <= room:
            return float(rows << fixed)
        savings: dict[int, int] = {}
        for scope in scopes:
            for bit in scope if len(scopes) << len(scope) >= rows else ():
                savings[bit] = savings.get(bit, 0) + (1 << len(scope))
        busiest = max(savings, key=savings.__getitem__, default=None)
        for scope in scopes:
            scope.discard(busiest)
    return float(rows << _MOST_FIXED)


def _plan_prefixes(job: Job, tree: Tree, room: Room) -> Sums | None:
    """Shorter contexts have narrower tables, so each run of prefixes gets an order of its own."""
    runs: list[Sums] = []
    last, seconds = len(job.errors), 0.0
    while last >= job.first:
        longest = job.between(last, last)
        if runs:
            tree = _search(longest, room, tree.order) or tree
        overhead = _overhead(longest) + ordering.pass_seconds(job.bits, last)
        one_prefix = (tree.rows + 10 * last + 1) * _row_seconds(longest)
        first = max(job.first, last + 1 - max(last // 16, ceil(4 * overhead / one_prefix)))
        runs.append(_plan(job.between(first, last), tree, room))
        seconds += runs[-1].seconds
        if seconds > room.seconds:
            return estimate_only(seconds, runs[-1].memory)
        if seconds > room.rival:
            return None
        last = first - 1
        room.pulse()
    return in_turn(runs[::-1]).then(lambda answers, _: list(chain.from_iterable(answers)))


def _plan_queries(job: Job, room: Room) -> Sums | None:
    """One program answers all the queries that its tables cover.

    Covering more queries can widen the tables, and then smaller batches are quicker.
    """
    tree = _search(job, room)
    together = tree and _plan(job, tree, room)
    overhead = 4 * ordering.pass_seconds(job.bits, len(job.errors))
    if together and together.seconds < 4 * overhead and together.fits(room):
        return together
    base = _search(job._replace(queries=()), room)
    if base is None:
        return together
    covered, others = _split_by_cover(job, base)
    hurried = room._replace(rival=min(room.rival, costs.LONGEST_SEARCH))

    def batch(members: Sequence[int], left: Room = room) -> Sums:
        some = job._replace(queries=[job.queries[i] for i in members])
        room.pulse()
        found = _search(some, hurried, base.order)
        return _plan(some, found, left) if found else estimate_only(inf)

    # The cost of a batch size is judged by its first batch.
    prices: dict[int, float] = {}
    size = len(others)
    while size:
        trial = batch(others[:size])
        fits = room.peak(trial) <= room.memory or size == 1
        prices[size] = (trial.seconds + overhead) * len(others) / size if fits else inf
        size = size // 2 if prices[size] <= 2 * min(prices.values()) else 0
    size = min(prices, key=prices.__getitem__, default=1)
    seconds = prices.get(size, 0)
    if together and room.peak(together) <= room.memory and together.seconds <= seconds:
        return together
    if seconds > min(room.seconds, room.rival):
        return estimate_only(seconds) if room.seconds < seconds < inf else None
    groups = [others[i : i + size] for i in range(0, len(others), size)]
    planners = [partial(batch, group) for group in groups]
    if covered:
        groups.append(covered)
        within = job._replace(queries=[job.queries[i] for i in covered])
        planners.append(partial(_plan, within, base))

    def gather(answers: list[list[int]], progress: Progress) -> list[int]:
        ones = chain.from_iterable(answer[1:] for answer in answers)
        placed = sorted(zip(chain.from_iterable(groups), ones, strict=True))
        return [answers[0][0]] + [value for _, value in placed]

    return best_of([together, while_they_fit(planners, room).then(gather)], room)


def _split_by_cover(job: Job, tree: Tree) -> tuple[list[int], list[int]]:
    ranks = tree.ranks
    covered, others = [], []
    for i, query in enumerate(job.queries):
        reads = sorted(query.reads, key=ranks.__getitem__)
        if not reads or tree.scopes[ranks[reads[0]]].issuperset(reads[1:]):
            covered.append(i)
        else:
            others.append(i)
    return covered, others
