"""The one problem that every method solves: sums of integer weights over all descriptions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import inf, log2
from typing import NamedTuple, TypeAlias, TypeVar

from bayesicl.engine.factors import NARROW, Factor
from bayesicl.limits import Budget
from bayesicl.plans import Plan, in_turn
from bayesicl.progress import Progress

Piece = TypeVar("Piece")


class Odds(NamedTuple):
    """What an example multiplies a description's weight by, if it is right and if it is wrong."""

    right: int
    wrong: int


NOISELESS = Odds(1, 0)


class Job(NamedTuple):
    """A question whose answer is a list of integers.

    A *total* is the sum of the weights of all descriptions. The answer has the total under
    `errors[:t]` for each t from `first` up to all of them. Then, for each query, it has the part of
    the last total where that query is 1. A job with queries asks for one total only. The factors
    read bits below `bits`.
    """

    bits: int
    errors: Sequence[Factor]
    odds: Odds
    first: int
    queries: Sequence[Factor] = ()

    @property
    def noiseless(self) -> bool:
        """Whether one error rules a description out."""
        return self.odds.wrong == 0

    @property
    def most_reads(self) -> int:
        """The most bits that one factor reads."""
        return max([len(factor.reads) for factor in self.factors], default=0)

    @property
    def wide(self) -> bool:
        """Whether some factor reads many bits."""
        return self.most_reads > NARROW

    @property
    def prefixes(self) -> range:
        """The lengths of the contexts whose totals are asked for."""
        return range(self.first, len(self.errors) + 1)

    @property
    def factors(self) -> list[Factor]:
        """The errors, and then the queries."""
        return [*self.errors, *self.queries]

    @property
    def lengths(self) -> list[int]:
        """For each number in the answer, the length of its context."""
        return [*self.prefixes] + [len(self.errors)] * len(self.queries)

    @property
    def outputs(self) -> int:
        """How many numbers the answer has."""
        return len(self.prefixes) + len(self.queries)

    @property
    def output_bits(self) -> int:
        """A bound on the length of each number in the answer."""
        return self.bits + int(len(self.errors) * log2(max(self.odds))) + 2

    def between(self, first: int, last: int) -> "Job":
        """Return the job that asks only for those of its prefixes from `first` to `last`."""
        return Job(self.bits, self.errors[:last], self.odds, max(first, self.first))

    def split(self, size: int) -> Iterator["Job"]:
        """Yield jobs of `size` queries each or, if there are none, of `size` prefixes each."""
        for start in range(0, len(self.queries), size):
            yield self._replace(queries=self.queries[start : start + size])
        for last in () if self.queries else self.prefixes[::-size]:
            yield self.between(last + 1 - size, last)


JobPlan: TypeAlias = Plan[list[int]]
"""A plan for the answer to a job."""

Method: TypeAlias = Callable[[Job, Budget, float], JobPlan | None]
"""Takes a job, the budget and the seconds of the *rival*, which is the best plan so far.

Returns a plan, which may be past the limits; or None, if it cannot do the job or beat the rival.
"""


def plan_in_pieces(
    job: Job,
    planner: Callable[[Piece, Budget], JobPlan],
    pieces: Iterable[Piece],
    budget: Budget,
    rival: float = inf,
) -> JobPlan:
    """Plan a job as pieces: of its queries in their order, or of its prefixes from the longest."""

    def join(answers: list[list[int]], progress: Progress) -> list[int]:
        if job.queries:
            return answers[0][:1] + [ones for answer in answers for ones in answer[1:]]
        return [total for answer in reversed(answers) for total in answer]

    held = 2000 + 8 * (job.bits + len(job.errors))
    return in_turn(planner, pieces, budget, rival, held).then(join)
