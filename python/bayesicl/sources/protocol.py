"""The one protocol that every source meets. docs/sources.md shows how to add a source."""

import bisect
import math
from abc import ABC, abstractmethod
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from bayesicl.arguments import items, number, quote
from bayesicl.errors import Impossible, InvalidInput, Refused
from bayesicl.exact import format_fraction
from bayesicl.limits import Budget
from bayesicl.sources import costs

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from bayesicl.sources.task_space import TaskSpace

    Array: TypeAlias = NDArray[Any]
else:
    Array = Any

MAX_EXAMPLES = 10_000
"""The longest context that is drawn at random, or that a risk curve reaches."""

FEWER = "Use fewer or shorter episodes"


class Episode(NamedTuple):
    """Inputs, their noisy labels, and the hidden task that labelled them.

    `X` has the shape (length, width), `y` (length,), and `w` one that depends on the source. In a
    batch of episodes each array has one more axis, in front.
    """

    X: Array
    y: Array
    w: Array


class Cost(NamedTuple):
    """An estimate of seconds on one core, and a bound on bytes."""

    seconds: float
    memory: float

    def plus(self, other: "Cost") -> "Cost":
        """Return the cost of this work and some other, both held in memory at once."""
        return Cost(self.seconds + other.seconds, self.memory + other.memory)


class Source(ABC):
    """A law of episodes: a task is drawn from a prior, then examples independently given the task.

    An example is an input, whose law may depend on the task, and the task's label for it, flipped
    with probability `noise`. A subclass sets `name`, `width` (the length of an input) and `noise`,
    and defines `draw` and `means`. The other methods have defaults. It must be picklable to run in
    workers.

    Methods get arrays that `read` has checked: `X` and `queries` have a row for each input, and `y`
    a 0 or 1 for each row of `X`. Whole numbers are int64. They may charge `budget`, or pass it on
    as `options`. If no task can give the examples up to position t, they raise `Impossible(t)`.
    """

    name: str
    width: int
    noise: Fraction = Fraction(0)
    columns: list[object] | None = None
    """The names of an input's entries, if it has any. A DataFrame is then matched by them."""
    built_in = False
    """Our own sources take 0s and 1s as uint8, and may give NaN from an impossible example on."""

    @abstractmethod
    def draw(self, random: Random, length: int) -> Episode:
        """Draw an episode, noise included, with no other randomness than `random`.

        A greater length must give the same first examples. `w` has one shape in all episodes.
        """

    @abstractmethod
    def means(self, X: Array, y: Array, queries: Array, budget: Budget) -> list[Fraction]:
        """Return for each query the exact probability that its label before noise is 1.

        That is given the examples and the query, which is evidence too if its law depends on the
        task.
        """

    def episode_means(self, X: Array, y: Array, budget: Budget) -> Array:
        """Return `means` at each input of an episode given the examples before it, as floats.

        Each must be within 9e-13 and on the right side of 1/2, and be 0, 1/2 or 1 only if the exact
        value is. The caller raises `Impossible` at a label of probability 0. The default calls
        `means` for each position, so override it if the positions can share work.
        """
        import numpy as np

        found = np.empty(len(y))
        for t in range(len(y)):
            (p,) = exact_means(self, X[:t], y[:t], X[t : t + 1], budget)
            if not self.noise and p == int(not y[t]):
                raise Impossible(t)
            found[t] = rounded(*p.as_integer_ratio())
        return found

    def cost(self, length: int, budget: Budget) -> Cost:
        """Estimate from sizes alone what `episode_means` takes on a typical episode."""
        return Cost(costs.EXAMPLE * length, 64 * length * self.width)

    def advice(self, length: int, count: int, budget: Budget) -> str:
        """Say what to change when `count` episodes of this length are past a limit."""
        return FEWER

    def entropy(self) -> Fraction | float:
        """Return the prior's entropy in bits, or a bound on it. `risk_bounds` needs this."""
        raise Refused(f"risk_bounds: the source {self.name} does not give its prior's entropy")

    def task_space(self) -> "TaskSpace":
        """Describe the tasks and their prior to the sampler. `bracket` needs this."""
        raise Refused(
            f"bracket: the source {self.name} does not define task_space, so it cannot be sampled. "
            "Use predictive, which is exact"
        )

    def describe(self) -> dict[str, object]:
        """Return the JSON that is stored with its episodes: its kind, and its arguments."""
        kind = type(self).__name__
        return {"kind": kind, "name": self.name, "noise": format_fraction(self.noise)}

    @property
    def title(self) -> str:
        """The source's name in the title of a plot."""
        return f"{self.name}, n = {self.width}"

    @property
    def input_shape(self) -> tuple[int, ...]:
        """The shape of one input in the arrays that the methods above take."""
        return (self.width,)

    def read(self, name: str, value: object) -> Array:
        """Check and convert a user's inputs, in any number of axes. By default they are bits."""
        from bayesicl.sources.arrays import binary, in_order

        return binary(name, in_order(name, value, self.columns))

    def features(self, X: Array) -> Array:
        """Return the inputs as rows of `width` numbers, if they are not that already."""
        return X


def exact_means(
    source: Source, X: Array, y: Array, queries: Array, budget: Budget
) -> list[Fraction]:
    """Call `source.means`. A user's source gets int64, and its answers are checked."""
    if source.built_in:
        return source.means(X, y, queries, budget)
    from bayesicl.sources.arrays import widened

    name = f"the means of the source {source.name}"
    given = source.means(widened(X), widened(y), widened(queries), budget)
    means = [number(name, p) for p in items(name, given)]
    if len(means) != len(queries):
        raise InvalidInput(f"{name}: there are {len(means)}, for {len(queries)} queries")
    for p in means:
        if not 0 <= p <= 1:
            raise InvalidInput(f"{name}: {quote(p)} is not a probability")
    return means


def episode_random(seed: int, number: int) -> Random:
    """Return the randomness of one episode, which depends on the seed and its number only."""
    return Random(f"{seed:x}/{number:x}")


def toss(chance: Fraction, random: Random) -> bool:
    """Return `True` with exactly this probability."""
    return random.randrange(chance.denominator) < chance.numerator


def pick(ends: list[int], random: Random) -> int:
    """Draw an index with exactly its weight. `ends` has the running totals of the weights."""
    return bisect.bisect_right(ends, random.randrange(ends[-1]))


def rounded(ones: int, total: int) -> float:
    """Return ones/total as a float that is 0, 1/2 or 1 only if the ratio is.

    >>> rounded(1, 2), rounded(2**99 - 1, 2**100), rounded(2**99 - 1, 2**99)
    (0.5, 0.49999999999999994, 0.9999999999999999)
    """
    nearest = ones / total
    if nearest in (0, 0.5, 1) and (excess := 2 * ones - int(2 * nearest) * total):
        return math.nextafter(nearest, 1 if excess > 0 else 0)
    return nearest
