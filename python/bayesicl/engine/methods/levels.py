"""Keeps one set of descriptions for each number of errors. The sets are bitsets or diagrams."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from bayesicl.engine import totals
from bayesicl.engine.factors import NARROW, Factor, index_range
from bayesicl.engine.jobs import Job
from bayesicl.plans import power_of_two
from bayesicl.progress import Progress

if TYPE_CHECKING:
    from oxidd.bcdd import BCDDFunction

PROGRAM_BYTES = 400
"""The memory for each set that `where` makes, beside that of the set."""


S = TypeVar("S", int, "BCDDFunction")


class Algebra(NamedTuple, Generic[S]):
    """Sets of descriptions. `ones[i]` holds those with bit i set, and `choose` is if-then-else.

    `meet` intersects a set with a factor's set, and may raise if that would be too much work.
    """

    nothing: S
    everything: S
    ones: Sequence[S]
    choose: Callable[[S, S, S], S]
    meet: Callable[[S, S], S]
    size: Callable[[S], int]


def solve(job: Job, algebra: Algebra[S], progress: Progress) -> list[int]:
    """Answer the job."""
    nothing, steps = algebra.nothing, len(job.factors)
    # Without noise, only the descriptions with no error are kept.
    start = job.first if job.noiseless else 0
    levels = {0: fitting(job.errors[:start], algebra, progress)}

    def weigh(sets: dict[int, S], length: int) -> int:
        if job.noiseless:
            return algebra.size(sets[0])
        counts = [0] * (length + 1)
        for errors, level in sets.items():
            counts[errors] = algebra.size(level)
        return totals.weigh(counts, job.odds)

    answer = [weigh(levels, start)] if start == job.first else []
    for t, factor in enumerate(job.errors[start:], start + 1):
        before = levels
        if job.noiseless:
            levels = {0: algebra.meet(before[0], where(factor, 0, algebra))}
        else:
            wrong, levels = where(factor, 1, algebra), {}
            for errors, level in before.items():
                moved = algebra.meet(level, wrong)
                if moved != level:
                    stayed = level ^ moved
                    levels[errors] = levels[errors] | stayed if errors in levels else stayed
                if moved != nothing:
                    levels[errors + 1] = moved
        if t >= job.first:
            answer.append(answer[-1] if job.noiseless and levels == before else weigh(levels, t))
        progress(t / steps)
    for t, query in enumerate(job.queries, len(job.errors)):
        ones = where(query, 1, algebra)
        met = {errors: algebra.meet(level, ones) for errors, level in levels.items()}
        answer.append(weigh(met, len(job.errors)))
        progress(t / steps)
    return answer


def fitting(errors: Sequence[Factor], algebra: Algebra[S], progress: Progress) -> S:
    """Return the set of the descriptions that make none of the errors."""
    space = algebra.everything
    for factor in errors:
        space = algebra.meet(space, where(factor, 0, algebra))
        progress(0)
    return space


def where(factor: Factor, value: int, algebra: Algebra[S]) -> S:
    """Return the set of the descriptions at which the factor has this value."""
    reads, steps, offset, table = factor
    if len(reads) <= NARROW:
        nodes, root = _narrow_branching_program(steps, offset, table, value)
    else:
        # Tested in the diagram's own order, each choice makes one node.
        reads, steps = zip(*sorted(zip(reads, steps, strict=True)), strict=True)
        nodes, root = _branching_program(steps, offset, table, value)
    sets = [algebra.nothing, algebra.everything]
    for j, low, high in nodes:
        one = algebra.ones[reads[j]]
        sets.append(one if (low, high) == (0, 1) else algebra.choose(one, sets[high], sets[low]))
    return sets[root]


def program_size(factor: Factor) -> float:
    """Bound the number of sets that `where` makes."""
    width = len(factor.reads)
    if width <= NARROW:
        return 1 << width
    low, high = index_range(factor.steps, factor.offset)
    first, last = _changes(factor.table, low, high)
    # An index is undecided only if some change of the table lies within what is still to be added.
    undecided = min(last - low, high - first) + 1
    return min(power_of_two(width), width * undecided)


def _changes(table: bytes, low: int, high: int) -> tuple[int, int]:
    """Find the first and the last index in a range whose entry differs from the next one."""
    first = table.find(1 - table[low], low, high + 1) - 1
    return first, table.rfind(1 - table[high], low, high + 1)


def _branching_program(
    steps: Sequence[int], offset: int, table: bytes, value: int
) -> tuple[list[tuple[int, int, int]], int]:
    """Return the nodes (read, node if 0, node if 1) and the root. Nodes 0 and 1 are constants."""
    low, high = index_range(steps, offset)
    first, last = _changes(table, low, high)
    # From here on, an index is the least that the bits still to be read can lead to.
    reached, span = [{low}], high - low
    for step in steps:
        span -= abs(step)
        following = reached[-1] | {index + abs(step) for index in reached[-1]}
        reached.append({index for index in following if first - span < index <= last})
    node_at: dict[int, int] = {}
    numbers: dict[tuple[int, int, int], int] = {}
    for j in reversed(range(len(steps))):
        below, node_at = node_at, {}
        for index in reached[j]:
            ends = (index, index + steps[j]) if steps[j] > 0 else (index - steps[j], index)
            zero, one = (below.get(end, int(table[end] == value)) for end in ends)
            same = zero == one
            node_at[index] = zero if same else numbers.setdefault((j, zero, one), len(numbers) + 2)
        reached.pop()
    return list(numbers), node_at.get(low, int(table[low] == value))


_narrow_branching_program = lru_cache(maxsize=1 << 11)(_branching_program)
