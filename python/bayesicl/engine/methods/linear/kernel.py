"""Systems of equations, each a Python integer."""

from bayesicl.engine.factors import Factor, Mask
from bayesicl.engine.jobs import Job
from bayesicl.progress import Progress


class System:
    """Equations in echelon form. In an equation, digit 0 is the constant and digit i + 1 is bit i.

    `rows` maps each determined bit to the equation that gives it from lower bits. With
    `bookkeeping`, that many more digits lie below all of these, and are only carried along.
    """

    def __init__(self, bookkeeping: int = 0) -> None:
        self.rows: dict[int, int] = {}
        self.solvable = True
        self._below = bookkeeping + 2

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


def form_of(factor: Factor) -> int:
    """The digits of a factor that is a parity."""
    reads = factor.reads
    digits = reads.digits if isinstance(reads, Mask) else sum([1 << bit for bit in reads])
    return 2 * digits + factor.table[factor.offset]


def solve(job: Job, progress: Progress) -> list[int]:
    """The answer to the job."""
    system = System()
    answer = [1 << job.bits] if job.first == 0 else []
    steps = len(job.factors)
    for t, factor in enumerate(job.errors, 1):
        system.add(form_of(factor))
        if t >= job.first:
            answer.append(system.solutions(job.bits))
        progress(t / steps)
    total = answer[-1]
    for t, query in enumerate(job.queries, len(job.errors) + 1):
        rest = system.reduce(form_of(query))
        answer.append(total // 2 if rest > 1 else total * rest)
        progress(t / steps)
    return answer
