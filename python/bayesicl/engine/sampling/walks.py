"""Draws without noise by walking down the decision diagram of the version space."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayesicl import costs
from bayesicl.engine.jobs import Job
from bayesicl.engine.means import no_description_fits
from bayesicl.engine.methods import levels
from bayesicl.engine.methods.diagram import plan as diagram
from bayesicl.engine.methods.diagram.kernel import Diagrams
from bayesicl.engine.methods.diagram.order import in_order
from bayesicl.engine.plans import Room
from bayesicl.engine.sampling.uniforms import Uniforms
from bayesicl.plans import Plan
from bayesicl.progress import Progress, silent

if TYPE_CHECKING:
    from oxidd.bcdd import BCDDFunction


class _Node(NamedTuple):
    """`size` counts all the descriptions in the node's set. A terminal has no level."""

    size: int
    level: int | None = None
    low: int = 0
    high: int = 0


def plan(
    job: Job, order: Sequence[int], count: int, uniforms: Callable[[], Uniforms], room: Room
) -> Plan[NDArray[np.bool_]] | None:
    """The plan, once the diagram in this order has been built."""
    # A node of OxiDD's stands for a set and for its complement.
    copy_bytes = 2 * (400 + costs.integer_bytes(job.bits))
    hurried = room._replace(rival=costs.SAMPLING_DIAGRAM)
    built = diagram.grow(in_order(job, order), hurried, _version_space, copy_bytes)
    if built is None or built.refusal:
        return None
    nodes = built.run(silent)
    if nodes[-1].size == 0:
        raise no_description_fits()
    seconds = costs.NUMPY_TABLE * min(len(nodes), count * job.bits)
    walk = built.then(lambda _, progress: _walk(nodes, order, count, uniforms(), progress), seconds)
    return walk.holding(len(nodes) * copy_bytes / 2)


def _version_space(job: Job, sets: Diagrams, progress: Progress) -> list[_Node]:
    return _copy(levels.fitting(job.errors, sets, progress), sets, progress)


def _copy(root: "BCDDFunction", sets: Diagrams, progress: Progress) -> list[_Node]:
    """The nodes, each after its children, with the root last."""
    numbers: dict[BCDDFunction, int] = {}
    nodes: list[_Node] = []
    pending = [root]
    while pending:
        function = pending.pop()
        if function in numbers:
            continue
        children = function.cofactors()
        if children is None:
            node = _Node(sets.size(function))
        elif all(child in numbers for child in children):
            high, low = (numbers[child] for child in children)
            node = _Node((nodes[low].size + nodes[high].size) // 2, function.node_var(), low, high)
        else:
            pending += [function, *children]
            continue
        numbers[function] = len(nodes)
        nodes.append(node)
        progress(0)
    return nodes


def _walk(
    nodes: list[_Node], order: Sequence[int], count: int, uniforms: Uniforms, progress: Progress
) -> NDArray[np.bool_]:
    values = np.empty((len(order), count), bool)
    groups = {len(nodes) - 1: np.arange(count)}
    for level, bit in enumerate(order):
        values[bit] = uniforms.below_half(bit)
        arrivals: dict[int, list[NDArray[np.intp]]] = {}
        for number, draws in groups.items():
            size, tested, low, high = nodes[number]
            if tested != level:
                arrivals.setdefault(number, []).append(draws)
                continue
            chosen = values[bit, draws] = uniforms.below(bit, draws, nodes[high].size, 2 * size)
            for child, moved in ((low, draws[~chosen]), (high, draws[chosen])):
                if len(moved):
                    arrivals.setdefault(child, []).append(moved)
            progress(level / len(order))
        groups = {number: np.concatenate(parts) for number, parts in arrivals.items()}
    return values
