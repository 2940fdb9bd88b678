"""Draws each independent part of the description by the method that suits it."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from bayesicl import costs
from bayesicl.engine.components import Component, components, job_on
from bayesicl.engine.factors import Factor, is_parity
from bayesicl.engine.gf2 import LinearSystem
from bayesicl.engine.jobs import NOISELESS, Job, Odds
from bayesicl.engine.means import no_description_fits
from bayesicl.engine.methods import ordering
from bayesicl.engine.methods.diagram.order import variable_order
from bayesicl.engine.methods.linear import plan as linear
from bayesicl.engine.methods.linear.kernel import form_of
from bayesicl.engine.propagation import Constraints
from bayesicl.engine.sampling import branching, walks
from bayesicl.engine.sampling.uniforms import Uniforms, Values
from bayesicl.limits import Budget
from bayesicl.plans import Plan, estimate_only, execute, in_turn
from bayesicl.progress import Progress

# These help to fix the order of the bits, so a change to one changes what a seed draws.
_ALWAYS_LINEAR = 2000
_NARROW_ENOUGH = 1 << 20


def draw(
    bits: int, errors: Sequence[Factor], odds: Odds, count: int, seed: int, budget: Budget
) -> list[int]:
    """Draw `count` descriptions."""
    constraints = Constraints(errors if odds == NOISELESS else ())
    if constraints.contradictory:
        raise no_description_fits()
    if odds == NOISELESS:
        errors = constraints.remaining
    budget.charge(
        memory=300 * bits + count * (8 * bits + 200) + 3000 * len(errors),
        libraries=["numpy"],
        what="drawing the descriptions",
        advice="Ask for a smaller count, or use a smaller task",
    )
    parts = [part for part in components(errors) if part.bits]

    def plan_part(part: Component, rest: Budget) -> Plan[Values]:
        uniforms = partial(Uniforms, seed, part.bits, count)
        return _plan_part(job_on(part, errors, odds), count, uniforms, rest)

    found = execute(in_turn(plan_part, parts, budget), budget)
    values = np.empty((bits, count), bool)
    for part, rows in zip(parts, found, strict=True):
        values[list(part.bits)] = rows
    for bit, value in constraints.forced.items():
        values[bit] = value
    free = list(set(range(bits)).difference(constraints.forced, *[part.bits for part in parts]))
    values[free] = Uniforms(seed, free, count).below_half()
    packed = np.packbits(values, axis=0, bitorder="little").T
    return [int.from_bytes(column.tobytes(), "little") for column in packed]


def _plan_part(
    job: Job, count: int, uniforms: Callable[[], Uniforms], budget: Budget
) -> Plan[Values]:
    # The order of the bits must depend on the job alone, and never on the options or the count.
    dense_enough = job.wide or job.bits <= _ALWAYS_LINEAR
    if job.noiseless and dense_enough and all(map(is_parity, job.errors)):
        seconds, memory = linear.cost(job, job.bits)
        seconds += costs.SUM_BIT * job.bits**2 * (count + 100)
        return Plan(seconds, memory, partial(_draw_solutions, job, uniforms))
    if (searching := ordering.search_bytes(job)) > budget.memory_left:
        return estimate_only(0, searching)
    found = ordering.search(job, costs.LOGARITHM_ROW, patience=1)
    if found and (found.rows <= _NARROW_ENOUGH or not job.noiseless):
        return branching.plan(job, found.bits[::-1], count, uniforms, budget)
    order = variable_order(job)
    by_diagram = job.noiseless and budget.method in (None, "diagram")
    walk = walks.plan(job, order, uniforms, budget) if by_diagram else None
    return walk or branching.plan(job, order, count, uniforms, budget)


def _draw_solutions(job: Job, uniforms: Callable[[], Uniforms], progress: Progress) -> Values:
    """Draw for noiseless parities: each bit is either free, or a sum of lower ones."""
    system = LinearSystem()
    for factor in job.errors:
        if system.add(form_of(factor)) == 1:
            raise no_description_fits()
        progress(0)
    values = uniforms().below_half()
    for length, row in sorted(system.rows.items()):
        lower = np.frombuffer(f"{row:b}".encode()[-2:0:-1], np.uint8) & 1
        values[length - 2] = np.logical_xor.reduce(values[np.flatnonzero(lower)]) ^ bool(row & 1)
        progress((length - 2) / job.bits)
    return values
