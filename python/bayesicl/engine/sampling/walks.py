"""Draws without noise by walking down the decision diagram of the version space."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from bayesicl import costs
from bayesicl.engine.jobs import Job
from bayesicl.engine.means import no_description_fits
from bayesicl.engine.methods import levels
from bayesicl.engine.methods.diagram import plan as diagram
from bayesicl.engine.methods.diagram.kernel import Diagrams
from bayesicl.engine.methods.diagram.order import in_order
from bayesicl.engine.sampling.uniforms import Uniforms, Values
from bayesicl.errors import Refused
from bayesicl.limits import Budget
from bayesicl.plans import Plan
from bayesicl.progress import Progress

if TYPE_CHECKING:
    from oxidd.bcdd import BCDDFunction

_LONGEST_TRIAL = 30.0


def plan(
    job: Job, order: Sequence[int], uniforms: Callable[[], Uniforms], budget: Budget
) -> Plan[Values] | None:
    """Make the draws, if the diagram in this order can be built within the limits."""
    # A node of OxiDD's stands for a set and for its complement, and each has a size.
    size_bytes = 2 * (300 + costs.integer_bytes(job.bits))
    walk = partial(_walk, order, uniforms)
    try:
        return diagram.grow(in_order(job, order), budget, _LONGEST_TRIAL, walk, size_bytes)
    except Refused:
        return None


def _walk(
    order: Sequence[int],
    uniforms: Callable[[], Uniforms],
    job: Job,
    sets: Diagrams,
    progress: Progress,
) -> Values:
    root = levels.fitting(job.errors, sets, progress)
    if root == sets.nothing:
        raise no_description_fits()
    sizes, numbers = _sizes(root, sets, progress), uniforms()
    values = numbers.below_half()
    # The draws that have reached each node go on together.
    groups = {root: [np.arange(numbers.count)]}
    for level, bit in enumerate(order):
        reached, groups = groups, defaultdict(list)
        for node, parts in reached.items():
            if node.node_var() != level or not (children := node.cofactors()):
                groups[node] += parts
                continue
            (high, low), draws = children, np.concatenate(parts)
            chosen = values[bit, draws] = numbers.below(bit, draws, sizes[high], 2 * sizes[node])
            for child, moved in ((low, draws[~chosen]), (high, draws[chosen])):
                if len(moved):
                    groups[child].append(moved)
            progress(0)
    return values


def _sizes(root: "BCDDFunction", sets: Diagrams, progress: Progress) -> dict["BCDDFunction", int]:
    """Count the descriptions in the set of each node."""
    sizes = {sets.nothing: 0, sets.everything: sets.size(sets.everything)}
    pending = [root]
    while pending:
        node = pending.pop()
        if node in sizes or not (children := node.cofactors()):
            continue
        if all(child in sizes for child in children):
            sizes[node] = sum([sizes[child] for child in children]) // 2
            progress(0)
        else:
            pending += [node, *children]
    return sizes
