"""Parities without noise: Gaussian elimination over the field of two elements."""

from collections.abc import Iterable, Sequence

from bayesicl.engine import integers
from bayesicl.engine.factors import NEGATE, Factor, index_range
from bayesicl.engine.jobs import Job
from bayesicl.engine.plans import Meter, Plan


class System:
    """Equations in echelon form. In an equation, digit 0 is the constant and digit i + 1 is bit i.

    `rows` maps each determined bit to the equation that gives it from lower bits. With
    `bookkeeping`, that many more digits lie below all of these, and are only carried along.
    """

    def __init__(self, equations: Iterable[int] = (), bookkeeping: int = 0) -> None:
        self.rows: dict[int, int] = {}
        self.solvable = True
        self._below = bookkeeping + 2
        for equation in equations:
            self.add(equation)

    def reduce(self, form: int) -> int:
        """The same function on the solutions: 0 or 1 if it is constant there."""
        while (row := self.rows.get(form.bit_length() - self._below)) is not None:
            form ^= row
        return form

    def add(self, equation: int) -> None:
        """Require that the form be 0."""
        rest = self.reduce(equation)
        if rest.bit_length() >= self._below:
            self.rows[rest.bit_length() - self._below] = rest
        self.solvable &= rest != 1

    def solutions(self, bits: int) -> int:
        """How many descriptions satisfy every equation."""
        return self.solvable << bits - len(self.rows)


def all_parities(factors: Sequence[Factor]) -> bool:
    """Whether each factor is a parity of its reads, or the negation of one."""
    return all(map(_is_parity, factors))


def form_of(factor: Factor) -> int:
    """The digits of a factor that is a parity."""
    return sum([2 << bit for bit in factor.reads]) + factor.table[factor.offset]


def cost(job: Job) -> tuple[float, float]:
    """The seconds and the bytes, if the rows fill in completely."""
    rank = min(job.bits, len(job.errors))
    seconds = (len(job.errors) + len(job.queries)) * (rank + job.bits) * (4e-8 + 2e-11 * job.bits)
    return seconds, (rank + 4) * (100 + integers.integer_bytes(job.bits))


def plan(job: Job) -> Plan[list[int]] | None:
    """The plan for a noiseless job whose examples and queries are all parities."""
    if not (job.noiseless and all_parities(job.factors)):
        return None

    def run(meter: Meter) -> list[int]:
        system = System()
        answer = [1 << job.bits] if job.first == 0 else []
        steps = len(job.factors)
        for t, factor in enumerate(job.errors, 1):
            system.add(form_of(factor))
            if t >= job.first:
                answer.append(system.solutions(job.bits))
            meter(t / steps)
        total = answer[-1]
        for t, query in enumerate(job.queries, len(job.errors) + 1):
            rest = system.reduce(form_of(query))
            answer.append(total // 2 if rest > 1 else total * rest)
            meter(t / steps)
        return answer

    return Plan(*cost(job), run)


def _is_parity(factor: Factor) -> bool:
    reads, steps, offset, table = factor
    if all(step % 2 for step in steps):
        low, high = index_range(steps, offset)
        return table[low:high].translate(NEGATE) == table[low + 1 : high + 1]
    if offset or any(step != 1 << j for j, step in enumerate(steps)):
        return False
    return all(table[:step].translate(NEGATE) == table[step : 2 * step] for step in steps)
