"""Solves the examples as equations. In one, digit 0 is the constant and digit i + 1 is bit i."""

from bayesicl.engine.factors import Factor, Mask
from bayesicl.engine.gf2 import LinearSystem
from bayesicl.engine.jobs import Job
from bayesicl.progress import Progress


def form_of(factor: Factor) -> int:
    """Return a factor that is a parity as a linear form."""
    reads = factor.reads
    digits = reads.digits if isinstance(reads, Mask) else sum([1 << bit for bit in reads])
    return 2 * digits + factor.table[factor.offset]


def solve(job: Job, progress: Progress) -> list[int]:
    """Answer the job."""
    system, total, steps = LinearSystem(), 1 << job.bits, len(job.factors)
    answer = [total] if job.first == 0 else []
    for t, factor in enumerate(job.factors, 1):
        is_query = t > len(job.errors)
        rest = (system.reduce if is_query else system.add)(form_of(factor))
        # What is left of a form is 0 or 1 if it is constant on the solutions so far.
        ones = total >> 1 if rest > 1 else total * rest
        if is_query:
            answer.append(ones)
        else:
            total -= ones
            answer += [total] * (t >= job.first)
        progress(t / steps)
    return answer
