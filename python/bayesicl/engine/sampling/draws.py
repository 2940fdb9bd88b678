"""Draws each independent part of the description by the method that suits it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bayesicl import costs
from bayesicl.engine.components import components, job_on
from bayesicl.engine.factors import Factor, is_parity
from bayesicl.engine.jobs import NOISELESS, Job, Weights
from bayesicl.engine.means import no_description_fits
from bayesicl.engine.methods import ordering
from bayesicl.engine.methods.diagram.order import variable_order
from bayesicl.engine.methods.linear import plan as linear
from bayesicl.engine.methods.linear.kernel import System, form_of
from bayesicl.engine.plans import Room, estimate_only, execute, while_they_fit
from bayesicl.engine.propagation import Constraints
from bayesicl.engine.sampling import branching, walks
from bayesicl.engine.sampling.uniforms import Uniforms
from bayesicl.limits import Budget
from bayesicl.plans import Plan
from bayesicl.progress import Progress

Values: TypeAlias = NDArray[np.bool_]
"""A row for each bit and a column for each draw."""

# These fix the order of the bits, so a change to one changes what a seed draws.
_ROW_STEPS, _SEARCH_STEPS = 4e-3, 1e5
_ALWAYS_LINEAR = 2000
_NARROW_ENOUGH = 1 << 20


def draw(
    bits: int, errors: Sequence[Factor], weights: Weights, count: int, seed: int, budget: Budget
) -> list[int]:
    """`count` descriptions."""
    forced: dict[int, int] = {}
    if weights == NOISELESS:
        constraints = Constraints(errors)
        if constraints.contradictory:
            raise no_description_fits()
        forced, errors = constraints.forced, constraints.remaining
    budget.charge(
        bits * (costs.DRAWN_ROW + costs.DRAWN_BIT * count),
        300 * bits + count * (8 * bits + 200) + 3000 * len(errors),
        libraries=["numpy"],
        what="drawing the descriptions",
        advice="Ask for a smaller count, or use a smaller task",
    )
    parts = [part for part in components(errors) if part.bits]

    def plan_part(own: Sequence[int], members: list[int], room: Room) -> Plan[Values]:
        job = job_on(own, [errors[i] for i in members], weights)
        return _plan_part(job, count, partial(Uniforms, seed, own, count), room)

    def assemble(found: list[Values], progress: Progress) -> list[int]:
        values = np.empty((bits, count), bool)
        for part, rows in zip(parts, found, strict=True):
            values[list(part.bits)] = rows
        for bit in set(range(bits)).difference(*[part.bits for part in parts]):
            values[bit] = (
                forced[bit] if bit in forced else Uniforms(seed, [bit], count).below_half(0)
            )
        packed = np.packbits(values, axis=0, bitorder="little").T
        return [int.from_bytes(column.tobytes(), "little") for column in packed]

    plan = while_they_fit((partial(plan_part, *part) for part in parts), Room.of(budget))
    return execute(plan.then(assemble), budget)


def _plan_part(job: Job, count: int, uniforms: Callable[[], Uniforms], room: Room) -> Plan[Values]:
    # The order of the bits must depend on the job alone, and never on the options or the count.
    dense_enough = job.wide or job.bits <= _ALWAYS_LINEAR
    if job.noiseless and dense_enough and all(map(is_parity, job.errors)):
        return _plan_linear(job, count, uniforms)
    if (searching := ordering.search_bytes(job.bits, job.errors)) > room.memory:
        return estimate_only(0, searching)
    tree = ordering.search(job.bits, job.errors, _ROW_STEPS, _SEARCH_STEPS)
    if tree is not None and (tree.rows <= _NARROW_ENOUGH or not job.noiseless):
        return branching.plan(job, tree.order[::-1], count, uniforms, room)
    order = variable_order(job.bits, job.errors)
    walk = walks.plan(job, order, count, uniforms, room) if job.noiseless else None
    return walk if walk and walk.fits(room) else branching.plan(job, order, count, uniforms, room)


def _plan_linear(job: Job, count: int, uniforms: Callable[[], Uniforms]) -> Plan[Values]:
    bits = job.bits

    def run(progress: Progress) -> Values:
        system = System()
        for factor in job.errors:
            system.add(form_of(factor))
            progress(0)
        if not system.solvable:
            raise no_description_fits()
        numbers = uniforms()
        # Row 0 stands for an equation's constant.
        values = np.ones((bits + 1, count), bool)
        for bit in range(bits):
            if bit in system.rows:
                digits = np.frombuffer(f"{system.rows[bit]:b}".encode()[:0:-1], np.uint8)
                values[bit + 1] = np.logical_xor.reduce(values[np.flatnonzero(digits & 1)])
            else:
                values[bit + 1] = numbers.below_half(bit)
            progress(bit / bits)
        return values[1:]

    seconds, memory = linear.cost(job, bits)
    return Plan(seconds + costs.SUM_BIT * bits * bits * (count + 100), memory, run)
