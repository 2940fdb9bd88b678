"""What a curve costs is known only once its states are listed, so that has a limit of its own."""

from collections.abc import Sequence
from fractions import Fraction

from bayesicl import costs
from bayesicl.errors import Refused
from bayesicl.limits import Budget, duration

_PART_FOR_LISTING = 30
_LEAST_FOR_LISTING = 2.0
_ADVICE = "Estimate them with --episodes 1000 (in Python, estimate_risk)"


class Planning:
    """Charges a job's budget, and knows the longest length that is in reach so far.

    Listing gets a small part of the time limit, so that a curve out of reach is refused soon.
    """

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.allowance = max(_LEAST_FOR_LISTING, budget.seconds / _PART_FOR_LISTING)
        self.spent = 0.0
        self.reach(-1)

    def reach(self, m: int) -> None:
        """Record that the risks up to length m are within the limits."""
        self._what = f"the exact risks past m = {m}" if m >= 0 else "the exact risks of this task"
        self._job = f"computing {self._what}"

    def spend(self, seconds: float, memory: float = 0.0) -> None:
        """Account for listing that is about to be done, or raise `Refused`."""
        self.spent += seconds
        if self.spent > self.allowance:
            raise Refused(
                f"{self._what} have too many posteriors to list in {duration(self.allowance)}, "
                "which is the part of --time-limit (in Python, Options.seconds) that listing "
                f"them may take. {_ADVICE}."
            )
        self.budget.charge(seconds, memory, what=self._job, advice=_ADVICE)

    def require(self, seconds: float, memory: float) -> None:
        """Raise `Refused` unless the arithmetic may cost this much."""
        self.budget.require(seconds, memory, what=self._job, advice=_ADVICE)


def fraction_seconds(bits: float) -> float:
    """The time for Python to put a fraction with terms of this length in lowest terms."""
    return costs.FRACTION + costs.LONG_BIT_PAIR * bits**2


def add_up(fractions: Sequence[Fraction]) -> Fraction:
    """The sum, taken in a balanced tree so that long denominators meet only a few times."""
    if len(fractions) <= 2:
        return sum(fractions, Fraction(0))
    half = len(fractions) // 2
    return add_up(fractions[:half]) + add_up(fractions[half:])
