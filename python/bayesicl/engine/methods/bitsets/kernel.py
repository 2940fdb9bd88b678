"""The sets of descriptions as Python integers."""

from bayesicl.engine.jobs import Job
from bayesicl.engine.methods import levels
from bayesicl.progress import Progress


def solve(job: Job, progress: Progress) -> list[int]:
    """Answer the job."""
    ones: list[int] = []
    everything = 1
    for bit in range(job.bits):
        shift = 1 << bit
        ones = [one | one << shift for one in ones] + [everything << shift]
        everything |= ones[-1]
    sets = levels.Algebra(0, everything, ones, _choose, int.__and__, int.bit_count)
    return levels.solve(job, sets, progress)


def _choose(test: int, high: int, low: int) -> int:
    return low ^ test & (high ^ low)
