"""Draws without noise by walking down the decision diagram of the version space."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayesicl.engine import integers
from bayesicl.engine.jobs import Job
from bayesicl.engine.means import no_description_fits
from bayesicl.engine.methods import diagram, levels
from bayesicl.engine.options import Options
from bayesicl.engine.plans import Meter, Plan, done
from bayesicl.engine.sampling.uniforms import Uniforms

if TYPE_CHECKING:
    from oxidd.bcdd import BCDDFunction

_PATIENCE = 30.0


class _Node(NamedTuple):
    """`size` counts all the descriptions in the node's set. A terminal has no level."""

    size: int
    level: int | None = None
    low: int = 0
    high: int = 0


def attempt(
    job: Job, order: Sequence[int], count: int, uniforms: Callable[[], Uniforms], options: Options
) -> Plan[NDArray[np.bool_]] | None:
    """The finished plan, if the diagram in this order fits."""
    ordered = diagram.in_order(job, order)

    def draw(sets: diagram.Diagrams, meter: Meter) -> NDArray[np.bool_]:
        nodes = _copy(levels.fitting(ordered.errors, sets, meter), sets, meter)
        if nodes[-1].size == 0:
            raise no_description_fits()
        return _walk(nodes, order, count, uniforms(), meter)

    # A node of OxiDD's stands for a set and for its complement.
    copy_bytes = 2 * (400 + integers.integer_bytes(job.bits))
    values = diagram.grow(ordered, options, min(_PATIENCE, options.seconds), copy_bytes, draw)
    return None if values is None else done(values)


def _copy(root: "BCDDFunction", sets: diagram.Diagrams, meter: Meter) -> list[_Node]:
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
        meter(0)
    return nodes


def _walk(
    nodes: list[_Node], order: Sequence[int], count: int, uniforms: Uniforms, meter: Meter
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
            meter(level / len(order))
        groups = {number: np.concatenate(parts) for number, parts in arrivals.items()}
    return values
