"""For each constant of `bayesicl.sources.costs`, a job whose estimate it makes up much of.

`python -m benchmarks.costs` runs them.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from bayesicl import Family, FiniteClass, Options, bracket, draw_episodes, suite
from bayesicl.baseline.bracketing import plan_chains
from bayesicl.limits import Budget
from bayesicl.sources import costs
from bayesicl.sources.suite.methods import Method

Timed = Callable[[], object]
_LENGTH = 70


class _Unrecorded(Budget):
    """Takes no note of the work that a method charges as it goes."""

    def charge(self, *arguments: object, **named: object) -> None:
        pass


def _estimated(work: Timed, estimate: Callable[[], float]) -> Timed:
    """Return the job that charges this estimate and then does the work, once warmed up."""
    work()
    return lambda: (Budget.of(None).charge(estimate()), work())


def _method(method: str, count: int, *arguments: object, charged: bool = False) -> Timed:
    """Run one method of a suite task on drawn episodes, against its estimate or what it charges."""
    source = suite(*arguments)
    methods: list[Method] = source.definition.rule.methods(source.model)
    (chosen,) = (found for found in methods if type(found).__name__ == method)
    X, y = (part.astype(np.uint8) for part in draw_episodes(source, _LENGTH, count)[:2])

    def work() -> None:
        for episode in zip(X, y, strict=True):
            chosen.means(*episode, (Budget if charged else _Unrecorded)(Options(), 1e9, 1e12))

    return work if charged else _estimated(work, lambda: count * chosen.cost(_LENGTH).seconds)


def _rules(count: int) -> Timed:
    family = Family("majorities", 20)
    names = family.names(draw_episodes(family, count, 1).X[0].astype(np.uint8))
    return _estimated(
        partial(family.rules_of, names, Budget.of(None)), lambda: count * costs.EXAMPLE
    )


def _user_calls(count: int) -> Timed:
    source = FiniteClass(lambda w, x: x @ w % 2, 30, tasks=np.ones((count, 30), int))
    return _estimated(partial(source.labels.of, [0], slice(count)), lambda: count * costs.USER_CALL)


def _sampler() -> Timed:
    source = suite("halfspace", 28)
    episodes, space = draw_episodes(source, _LENGTH, 1), source.task_space()
    return _estimated(
        partial(bracket, source, *episodes, progress=False),
        lambda: plan_chains(space, _LENGTH, 1, 1, Budget.of(None))[1].seconds,
    )


JOBS: dict[str, Callable[[], Timed]] = {
    "EXAMPLE": lambda: _rules(5000),
    "USER_CALL": lambda: _user_calls(20_000),
    "NUMPY_CALLS": lambda: _method("EveryTask", 300, "majority", 4, 0.1),
    "ARRAY_ENTRY": lambda: _method("CoveringTerms", 1, "dnf", 14, charged=True),
    "MERGED_COLUMN": lambda: _method("GroupedTerms", 1, "conjunction", 22, 0.1),
    "FILTER_STEP": lambda: _method("EveryTask", 10, "halfspace", 6, 0.1),
    "WEIGHT_ENTRY": lambda: _method("EveryTask", 3, "sparse-parity", 300, 0.1),
    "SAMPLED_EXAMPLE": _sampler,
    "HALVES_STEP": lambda: _method("Halves", 2, "halfspace", 12),
    "HALVES_NOISY_STEP": lambda: _method("Halves", 1, "majority", 26, 0.1),
    "HALVES_TABLE_ENTRY": lambda: _method("Halves", 3, "majority", 28),
    "COVER_GROUP": lambda: _method("CoveringTerms", 2, "dnf", 14),
}
