"""No good estimate of a diagram's size exists, so it is tried within ever more nodes.

The nodes bound its memory. A trial that succeeds has done the job.
"""

from functools import partial
from math import inf, log2
from typing import TypeVar

from bayesicl import costs
from bayesicl.engine.jobs import Job, JobPlan
from bayesicl.engine.methods import levels
from bayesicl.engine.methods.diagram import kernel
from bayesicl.engine.methods.diagram.kernel import QUICK_NODES, Solver
from bayesicl.engine.methods.diagram.order import guess_of_size, in_order, variable_order
from bayesicl.errors import Refused
from bayesicl.interruptible import LONGEST_WAIT, PROCESS_BYTES, interruptibly
from bayesicl.limits import MEMORY_FLAG, TIME_FLAG, Budget, duration, size
from bayesicl.plans import SMALLER, Plan, done

T = TypeVar("T")

MAX_BITS = 10_000  # OxiDD recurses once for each bit, and crashes if the stack overflows.

_FEWEST_NODES, _MAX_NODES = 1 << 14, 1 << 31
# What a diagram gets if it is unlikely to fit.
_LONG_SHOT_NODES, _LONG_SHOT_SECONDS = 1 << 20, 2.0
_SLACK = 4  # How far the guess of a size can be above the truth, as a logarithm.
_OXIDD = frozenset({"oxidd"})


def plan(job: Job, budget: Budget, rival: float) -> JobPlan | None:
    """Do the job, if the limits and the rival's time are enough. See `grow`."""
    if job.bits > MAX_BITS:
        return None
    return grow(in_order(job, variable_order(job)), budget, rival, levels.solve)


def plan_small(job: Job, budget: Budget) -> JobPlan | None:
    """Do the job, if a few milliseconds are enough."""
    if len(job.errors) > _FEWEST_NODES // 16 or job.bits > 128:
        return None
    # An episode keeps the garbage of every round, and saves a count for each.
    nodes = QUICK_NODES if len(job.prefixes) > 1 else _FEWEST_NODES
    programs = sum(map(levels.program_size, job.factors)) if job.wide else 0
    memory = nodes * _node_bytes(job) + programs * levels.PROGRAM_BYTES
    if programs > nodes or not budget.allows(0, memory, _OXIDD):
        return None
    found, seconds = kernel.trial(in_order(job, variable_order(job)), levels.solve, nodes, inf)
    seconds += costs.KERNEL_CALL + 12 * costs.DIAGRAM_NODE * len(job.errors)
    return done(found, seconds, _OXIDD) if found else None


def grow(
    job: Job, budget: Budget, rival: float, solve: Solver[T], extra_node_bytes: float = 0
) -> Plan[T] | None:
    """Try `solve` in ever larger managers, and return its first result as a finished plan.

    If none is large enough, raise `Refused` where a higher limit might help, or else return None.
    """
    programs = list(map(levels.program_size, job.factors))
    building = costs.KERNEL_CALL + 2 * costs.DIAGRAM_NODE * sum(programs)
    patience = min(budget.seconds_left, rival)
    if job.bits > MAX_BITS or building > patience:
        return None
    each = _node_bytes(job) + extra_node_bytes
    space = budget.after(0, levels.PROGRAM_BYTES * max(programs, default=0), _OXIDD).memory_left
    # A larger manager lives in a helper process, since one operation could keep Ctrl-C waiting.
    most_here = LONGEST_WAIT / costs.DIAGRAM_NODE
    by_memory = max(min(space / each, most_here), (space - PROCESS_BYTES) / each)
    by_time = patience / costs.DIAGRAM_NODE
    most, guess = int(min(by_memory, by_time, _MAX_NODES)), guess_of_size(job) - _SLACK
    given = patience
    if guess > log2(max(most, 1)):
        most, given = min(most, _LONG_SHOT_NODES), min(patience, _LONG_SHOT_SECONDS)
    nodes, spent = QUICK_NODES // 8, 0.0
    while most >= _FEWEST_NODES and (spent := spent + building) <= given:
        nodes = 8 * nodes if 16 * nodes < most else most
        trial = partial(kernel.trial, job, solve, nodes, given - spent)
        if nodes > most_here:
            found, seconds = interruptibly(inf, trial, lambda: budget.progress(0))
        else:
            found, seconds = trial(lambda _: budget.progress(0))
        spent += seconds
        if found is not None:
            return done(found, spent, _OXIDD)
        if nodes == most:
            break
    if guess > log2(_MAX_NODES):
        return None
    limit, flag = f"{size(budget.memory)} of memory", MEMORY_FLAG
    if spent > patience or by_time < by_memory:
        limit, flag = duration(budget.seconds), TIME_FLAG
    raise Refused(
        f"the decision diagram of this context looks too large for the limit of {limit}, "
        f"and no other exact plan comes near. {SMALLER}, or raise {flag}."
    )


def _node_bytes(job: Job) -> float:
    """Bound the memory for each node: itself, the unique table, the cache and its count."""
    return 180 + job.bits / 4
