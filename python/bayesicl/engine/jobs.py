"""The one problem that every method solves: sums of integer weights over all descriptions."""

from collections.abc import Callable, Sequence
from math import log2
from typing import NamedTuple, TypeAlias

from bayesicl.engine.factors import NARROW, Factor
from bayesicl.engine.plans import Room
from bayesicl.plans import Plan


class Weights(NamedTuple):
    """What an example multiplies a description's weight by, if it is right and if it is wrong."""

    right: int
    wrong: int


NOISELESS = Weights(1, 0)


class Job(NamedTuple):
    """Asks for the total weight under `errors[:t]`, for each t from `first` to all of them, and
    then for the part of the last total that lies where each query is 1.

    A job with queries asks for one total. The factors read bits below `bits`.
    """

    bits: int
    errors: Sequence[Factor]
    weights: Weights
    first: int
    queries: Sequence[Factor] = ()

    @property
    def noiseless(self) -> bool:
        """Whether one error rules a description out."""
        return self.weights.wrong == 0

    @property
    def wide(self) -> bool:
        """Whether some factor reads many bits."""
        return max([len(factor.reads) for factor in self.factors], default=0) > NARROW

    @property
    def prefixes(self) -> range:
        """The lengths of the contexts whose totals are asked for."""
        return range(self.first, len(self.errors) + 1)

    @property
    def factors(self) -> list[Factor]:
        """The errors, and then the queries."""
        return [*self.errors, *self.queries]

    @property
    def outputs(self) -> int:
        """How many numbers the answer has."""
        return len(self.prefixes) + len(self.queries)

    @property
    def output_bits(self) -> int:
        """A bound on the length of each number in the answer."""
        return self.bits + int(len(self.errors) * log2(max(self.weights))) + 2

    def between(self, first: int, last: int) -> "Job":
        """The job that asks only for the totals of the prefixes from `first` to `last`."""
        return Job(self.bits, self.errors[:last], self.weights, first)


Sums: TypeAlias = Plan[list[int]]
"""A plan for the answer to a job."""

Method: TypeAlias = Callable[[Job, Room], Sums | None]
"""Gives its plan for a job, which may be past the limits; or none, if it cannot do the job or
cannot beat the room's rival."""
