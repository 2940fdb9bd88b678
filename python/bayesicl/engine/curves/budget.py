"""The limits of an exact curve. Costs are estimated from sizes, and never read off a clock."""

from bayesicl import limits
from bayesicl.errors import Refused
from bayesicl.limits import Options

PLANNING_SECONDS = 2.0
"""The most that may be spent on finding the states, and so on finding that there are too many."""

DEFAULTS = Options(seconds=60.0)
"""Stricter than the engine's: in a longer curve, a Gibbs risk has a great many digits."""


class Budget:
    """What planning has used so far, and the longest length that is known to be in reach."""

    def __init__(self, options: Options) -> None:
        self._options = limits.Budget.of(options, seconds=60.0)
        self._seconds = self._memory = 0.0
        self.reached = -1

    def spend(self, seconds: float, memory: float = 0.0) -> None:
        """Account for planning that is about to be done, or raise `Refused`."""
        self._seconds += seconds
        self._memory += memory
        if self._seconds > PLANNING_SECONDS:
            raise self._refusal("have too many posteriors to list")
        if self._memory > self._options.memory:
            self.require(0, 0)

    def require(self, seconds: float, memory: float) -> None:
        """Raise `Refused` unless the arithmetic may cost this much."""
        if self._memory + memory > self._options.memory:
            raise self._refusal(f"need more than the --memory of {self._options.memory:,} bytes")
        if seconds > self._options.seconds:
            raise self._refusal(f"take longer than the --time-limit of {self._options.seconds:g} s")

    def _refusal(self, problem: str) -> Refused:
        where = f"past m = {self.reached}" if self.reached >= 0 else "of this task"
        return Refused(
            f"the exact risks {where} {problem}; "
            "estimate them with --episodes 1000 (in Python, estimate_risk)"
        )
