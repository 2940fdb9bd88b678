"""Parities without noise: Gaussian elimination over the field of two elements."""

from collections.abc import Iterable, Sequence

from bayesicl.engine import integers
from bayesicl.engine.factors import NEGATE, Factor, index_range
from bayesicl.engine.jobs import Job
from bayesicl.engine.plans import Meter, Plan


class System:
    """Equations in echelon form. In an equation, digit 0 is the constant and digit i + 1 is bit i.

    `rows` maps each determined bit to the equation that gives it from lower bits.
    """

    def __init__(self, equations: Iterable[int] = ()) -> None:
        self.rows: dict[int, int] = {}
        self.solvable = True
        for equation in equations:
            self.add(equation)

    def reduce(self, form: int) -> int:
        """The same function on the solutions: 0 or 1 if it is constant there."""
        while (row := self.rows.get(form.bit_length() - 2)) is not None:
            form ^= row
        return form

    def add(self, equation: int) -> None:
        """Require that the form be 0."""
        rest = self.reduce(equation)
        if rest > 1:
            self.rows[rest.bit_length() - 2] = rest
        self.solvable &= rest != 1

    def solutions(self, bits: int) -> int:
        """How many descriptions satisfy every equation."""
        return self.solvable << bits - len(self.rows)


def forms(factors: Sequence[Factor]) -> list[int] | None:
    """Each factor as a constant plus a parity, if all of them are such."""
    found = []
    for factor in factors:
        if not _is_parity(factor):
            return None
        found.append(sum([2 << bit for bit in factor.reads]) + factor.table[factor.offset])
    return found


def plan(job: Job) -> Plan[list[int]] | None:
    """The plan for a noiseless job whose examples and queries are all parities."""
    found = forms(job.factors) if job.noiseless else None
    if found is None:
        return None
    equations, queries = found[: len(job.errors)], found[len(job.errors) :]

    def run(meter: Meter) -> list[int]:
        system = System()
        totals = [1 << job.bits] if job.first == 0 else []
        for t, equation in enumerate(equations, 1):
            system.add(equation)
            if t >= job.first:
                totals.append(system.solutions(job.bits))
            meter(t / len(found))
        rests = map(system.reduce, queries)
        return totals + [totals[-1] // 2 if rest > 1 else totals[-1] * rest for rest in rests]

    rank = min(job.bits, len(equations))
    return Plan(
        len(found) * (rank + 4) * (6e-8 + 2e-11 * job.bits),
        (len(found) + 2 * rank) * integers.integer_bytes(job.bits),
        run,
    )


def _is_parity(factor: Factor) -> bool:
    reads, steps, offset, table = factor
    if all(step % 2 for step in steps):
        low, high = index_range(steps, offset)
        return table[low:high].translate(NEGATE) == table[low + 1 : high + 1]
    if offset or any(step != 1 << j for j, step in enumerate(steps)):
        return False
    return all(table[:step].translate(NEGATE) == table[step : 2 * step] for step in steps)
