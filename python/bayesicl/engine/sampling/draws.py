"""Draws each independent part of the description by the method that suits it."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bayesicl.engine.components import components, job_on
from bayesicl.engine.factors import Factor
from bayesicl.engine.jobs import NOISELESS, Job, Weights
from bayesicl.engine.means import no_description_fits
from bayesicl.engine.methods import diagram, linear, ordering
from bayesicl.engine.options import Options
from bayesicl.engine.planner import job_bytes, reserve
from bayesicl.engine.plans import Meter, Plan, while_they_fit
from bayesicl.engine.propagation import Constraints
from bayesicl.engine.sampling import branching, walks
from bayesicl.engine.sampling.uniforms import Uniforms

Values: TypeAlias = NDArray[np.bool_]
"""A row for each bit and a column for each draw."""

_ROW_SECONDS = 4e-8
_ALWAYS_LINEAR = 2000
_NARROW_ENOUGH = 1 << 20


def plan_draws(
    bits: int, errors: Sequence[Factor], weights: Weights, count: int, seed: int, options: Options
) -> Plan[list[int]]:
    """The plan for `count` descriptions."""
    forced: dict[int, int] = {}
    if weights == NOISELESS:
        constraints = Constraints(errors)
        if constraints.contradictory:
            raise no_description_fits()
        forced, errors = constraints.forced, constraints.remaining
    seconds, memory = bits * (5e-6 + 2e-8 * count), 300 * bits + count * (8 * bits + 200)
    memory += job_bytes(Job(bits, errors, weights, len(errors))) + 3000 * len(errors)
    left = reserve(options, seconds, memory, "Ask for a smaller count, or use a smaller task")
    parts = [part for part in components(errors) if part.bits]

    def plan_part(own: list[int], members: list[int]) -> Plan[Values]:
        job = job_on(own, [errors[i] for i in members], weights)
        return _plan_part(job, count, lambda: Uniforms(seed, own, count), left)

    def assemble(found: list[Values]) -> list[int]:
        values = np.empty((bits, count), bool)
        for part, rows in zip(parts, found, strict=True):
            values[part.bits] = rows
        for bit in set(range(bits)).difference(*[part.bits for part in parts]):
            values[bit] = (
                forced[bit] if bit in forced else Uniforms(seed, [bit], count).below_half(0)
            )
        packed = np.packbits(values, axis=0, bitorder="little").T
        return [int.from_bytes(column.tobytes(), "little") for column in packed]

    return while_they_fit((plan_part(*part) for part in parts), left).then(
        assemble, seconds, memory
    )


def _plan_part(
    job: Job, count: int, uniforms: Callable[[], Uniforms], options: Options
) -> Plan[Values]:
    # The order of the bits must depend on the job alone, and never on the options or the count.
    dense_enough = job.wide or job.bits <= _ALWAYS_LINEAR
    if job.noiseless and dense_enough and linear.all_parities(job.errors):
        return _plan_linear(job, count, uniforms)
    tree = ordering.search(job.bits, job.errors, _ROW_SECONDS, 10)
    if tree is not None and (tree.rows <= _NARROW_ENOUGH or not job.noiseless):
        return branching.plan(job, tree.order[::-1], count, uniforms, options)
    order = diagram.variable_order(job.bits, job.errors)
    if job.noiseless and (walk := walks.attempt(job, order, count, uniforms, options)):
        return walk
    return branching.plan(job, order, count, uniforms, options)


def _plan_linear(job: Job, count: int, uniforms: Callable[[], Uniforms]) -> Plan[Values]:
    bits = job.bits

    def run(meter: Meter) -> Values:
        system = linear.System(map(linear.form_of, job.errors))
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
            meter(bit / bits)
        return values[1:]

    seconds, memory = linear.cost(job)
    return Plan(seconds + 1e-10 * bits * bits * count, memory, run)
