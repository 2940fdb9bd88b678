"""Plans: work whose cost has been estimated, and which has not yet been done."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from bayesicl.limits import NO_LIBRARIES
from bayesicl.progress import Progress, part

T = TypeVar("T")
U = TypeVar("U")


class Plan(NamedTuple, Generic[T]):
    """A function `run`, with an estimate of its seconds on one core and a bound on its bytes.

    The memory of the `libraries` that it loads comes on top. `held` is the part of `memory` that
    the plan takes up even while another plan runs. All depend on the job and its options alone.
    The engine calls `run` with a `Progress`; other users of this class pass what they like.
    """

    seconds: float
    memory: float
    run: Callable[..., T]
    libraries: frozenset[str] = NO_LIBRARIES
    held: float = 0
    refusal: str = ""

    def fits(self, budget: Any) -> bool:
        """Whether the budget has enough time and memory left for this plan."""
        return bool(budget.allows(self.seconds, self.memory, self.libraries))

    def then(
        self,
        finish: Callable[[T, Progress], U],
        seconds: float = 0,
        memory: float = 0,
        libraries: frozenset[str] = NO_LIBRARIES,
    ) -> "Plan[U]":
        """Return this plan followed by a last step, which has the given cost."""
        total = self.seconds + seconds

        def run(progress: Progress) -> U:
            share = self.seconds / total if total else 1
            return finish(self.run(part(progress, 0, share)), part(progress, share, 1 - share))

        needed = self.libraries | libraries
        return Plan(total, self.memory + memory, run, needed, self.held, self.refusal)

    def holding(self, memory: float) -> "Plan[T]":
        """Return this plan with more memory, which it takes up from now on."""
        return self._replace(memory=self.memory + memory, held=self.held + memory)
