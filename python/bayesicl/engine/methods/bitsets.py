"""Few bits: a set of descriptions is one Python integer, with a binary digit for each of them."""

from math import sqrt

from bayesicl.engine import integers
from bayesicl.engine.jobs import Job
from bayesicl.engine.methods import levels
from bayesicl.engine.plans import Plan, power_of_two


def plan(job: Job) -> Plan[list[int]]:
    """The plan that needs no library at all."""
    descriptions, length = power_of_two(job.bits), len(job.errors)
    most_levels = 1 if job.noiseless else min(descriptions, length + 1)
    usual_levels = min(most_levels, 3 * sqrt(length) + length / 4 + 1)
    programs = [levels.program_size(factor) for factor in job.factors]
    operations = 2 * sum(programs) + usual_levels * (4 * length + 6 * job.outputs) + 4 * job.bits
    weighing = 0 if job.noiseless else 1e-7 * length + integers.product_seconds(job.output_bits)
    widest = max(programs, default=0)
    return Plan(
        operations * (7e-8 + 4e-11 * descriptions) + job.outputs * weighing,
        (job.bits + 2 * most_levels + widest + 8) * integers.integer_bytes(descriptions)
        + 400 * widest,
        lambda meter: levels.solve(job, _algebra(job.bits), meter),
    )


def _algebra(bits: int) -> levels.Algebra[int]:
    ones: list[int] = []
    everything = 1
    for bit in range(bits):
        shift = 1 << bit
        ones = [one | one << shift for one in ones] + [everything << shift]
        everything |= ones[-1]
    return levels.Algebra(0, everything, ones, _choose, int.__and__, int.bit_count)


def _choose(test: int, high: int, low: int) -> int:
    return low ^ test & (high ^ low)
