"""No good estimate of a diagram's size exists, so it is tried within ever more nodes.

The nodes bound its memory. A trial that succeeds has done the job.
"""

from collections.abc import Iterator
from functools import partial
from math import inf, log2
from typing import TypeVar

from bayesicl import costs
from bayesicl.engine.jobs import Job, Sums
from bayesicl.engine.methods import levels
from bayesicl.engine.methods.diagram import kernel
from bayesicl.engine.methods.diagram.kernel import QUICK_NODES, Lack, Use
from bayesicl.engine.methods.diagram.order import guess_of_size, in_order, variable_order
from bayesicl.engine.plans import SMALLER, Room, done, estimate_only
from bayesicl.interruptible import PROCESS_BYTES, interruptibly
from bayesicl.limits import duration, size
from bayesicl.plans import Plan

T = TypeVar("T")

MAX_BITS = 10_000  # OxiDD recurses once for each bit, and crashes if the stack overflows
_SMALL = 1 << 14
_ALWAYS_WORTH_TRYING = 1 << 20
_MAX_NODES = 1 << 31
_SLACK = 4  # How far the guess of a size can be above the truth, as a logarithm
_OXIDD = frozenset({"oxidd"})


def plan(job: Job, room: Room) -> Sums | None:
    """The finished plan, if the room and the rival's time are enough."""
    if job.bits > MAX_BITS:
        return None
    return grow(in_order(job, variable_order(job.bits, job.factors)), room, levels.solve)


def plan_small(job: Job, room: Room) -> Sums | None:
    """The finished plan, if a few milliseconds are enough."""
    if len(job.errors) > _SMALL // 16 or job.bits > 128:
        return None
    # An episode keeps the garbage of every round, and saves a count for each.
    nodes = QUICK_NODES if len(job.prefixes) > 1 else _SMALL
    if job.wide and sum(map(levels.program_size, job.factors)) > nodes:
        return None
    if nodes * (node_bytes(job.bits) + job.wide * levels.PROGRAM_BYTES) > _space(room):
        return None
    ordered = in_order(job, variable_order(job.bits, job.factors))
    found, seconds = kernel.trial(ordered, levels.solve, nodes, room.seconds)
    if isinstance(found, Lack):
        return None
    return done(
        found, seconds + costs.KERNEL_CALL + 8 * costs.DIAGRAM_OPERATION * len(job.errors), _OXIDD
    )


def grow(job: Job, room: Room, use: Use[T], extra_node_bytes: float = 0) -> Plan[T] | None:
    """What `use` gives in the first of ever larger managers that is large enough.

    If none is, and a higher limit might help, the plan is a refusal that names that limit.
    """
    programs = list(map(levels.program_size, job.factors))
    seconds = costs.KERNEL_CALL + costs.DIAGRAM_OPERATION * sum(programs)
    patience = min(room.seconds, room.rival)
    if job.bits > MAX_BITS or seconds > patience:
        return None
    space = _space(room) - levels.PROGRAM_BYTES * max(programs, default=0)
    each = node_bytes(job.bits) + extra_node_bytes
    if _is_aside(space / each):
        space = max(space - PROCESS_BYTES, each * costs.LONGEST_STEP / costs.DIAGRAM_NODE)
    most = int(min(space / each, patience / costs.DIAGRAM_NODE, _MAX_NODES))
    lack = Lack.NODES if space / each < patience / costs.DIAGRAM_NODE else Lack.TIME
    guess = guess_of_size(job) - _SLACK
    long_shot = guess > log2(max(most, 1))
    if long_shot:
        most, patience = min(most, _ALWAYS_WORTH_TRYING), min(patience, costs.LONG_SHOT)
    building, spent = seconds, 0.0
    for nodes in _capacities(most) if building <= patience else ():
        work = partial(kernel.trial, job, use, nodes, patience - spent - building)
        if _is_aside(nodes):
            found, seconds = interruptibly(inf, work, room.pulse)
        else:
            found, seconds = work(lambda _: room.pulse())
        spent += building + seconds
        if not isinstance(found, Lack):
            return done(found, spent, _OXIDD)
        if found is Lack.TIME:
            lack = lack if long_shot else Lack.TIME
            break
    return None if guess > log2(_MAX_NODES) else estimate_only(inf, 0, _refusal(lack, room))


def node_bytes(bits: int) -> float:
    """A bound on the memory for each node: itself, the unique table, the cache and its count."""
    return 180 + bits / 4


def _space(room: Room) -> float:
    return room.less(0, 0, _OXIDD).memory


def _is_aside(nodes: float) -> bool:
    """Whether one operation might keep Ctrl-C waiting."""
    return nodes * costs.DIAGRAM_NODE > costs.LONGEST_STEP


def _capacities(most: int) -> Iterator[int]:
    nodes = QUICK_NODES
    while 2 * nodes < most:
        yield nodes
        nodes *= 8
    if most >= _SMALL:
        yield most


def _refusal(lack: Lack, room: Room) -> str:
    limit, flag = f"{size(room.budget.memory)} of memory", "--memory (in Python, Options.memory)"
    if lack is Lack.TIME:
        limit, flag = duration(room.budget.seconds), "--time-limit (in Python, Options.seconds)"
    return (
        f"the decision diagram of this context looks too large for the limit of {limit}, "
        f"and no other exact plan comes near. {SMALLER}, or raise {flag}."
    )
