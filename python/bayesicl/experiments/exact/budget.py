"""The limits of an exact curve. Costs are estimated from sizes, and never read off a clock."""

from bayesicl.errors import Refused

PLANNING_SECONDS = 2.0
"""The most that may be spent on finding the states, and so on finding that there are too many."""

SECONDS = 60.0
"""The most that the arithmetic on those states may take."""


def out_of_reach(reached: int = -1) -> Refused:
    """The refusal of a curve that can be computed only up to this length."""
    limit = f"past m = {reached} for this task" if reached >= 0 else "for a task of this size"
    return Refused(
        f"exact risks are too costly {limit}; "
        "estimate them with --episodes 1000 (in Python, estimate_risk)"
    )


class Budget:
    """The planning time that is left, and the longest length that is known to be in reach."""

    def __init__(self) -> None:
        self._left = PLANNING_SECONDS
        self.reached = -1

    def spend(self, seconds: float) -> None:
        """Account for work that is about to be done, or raise `Refused`."""
        self._left -= seconds
        if self._left < 0:
            raise out_of_reach(self.reached)
