"""Sampling by counting: `Spec/Programs/Unranking.lean`."""

from __future__ import annotations

from collections.abc import Callable

from bayesicl import spec
from bayesicl.algorithms.interfaces import (
    Draw,
    Examples,
    LevelSampler,
    Profiler,
    VersionCounter,
    VersionSampler,
    require_local,
)
from bayesicl.errors import InvalidInput
from bayesicl.spec.validation import (
    Natural,
    validated,
)


def _fix_high_bits(S: Examples, p: int, high: int) -> Examples:
    """Rewrite the context's tables so that the bits from position p on are fixed to `high`."""

    def fixed(rule: spec.Rule) -> spec.Rule:
        free = sum(1 << k for k, i in enumerate(rule.reads) if i < p)
        rows = (row & free | rule.row(high << p) for row in range(len(rule.table)))
        return spec.Rule(rule.reads, tuple(rule.table[row] for row in rows))

    return tuple((fixed(rule), y) for rule, y in S)


def _draw_by_rank(count: Callable[[Examples], int], bits: int, S: Examples, draw: Draw) -> int:
    require_local(bits, S)
    total = count(S)
    if not total:
        raise InvalidInput("context: no description makes that many errors on these examples")
    high, rank = 0, draw(total)
    for p in reversed(range(bits)):
        # Each fixed bit doubles the count, so the rank is doubled too.
        high, rank = 2 * high, 2 * rank
        with_zero = count(_fix_high_bits(S, p, high))
        if with_zero <= rank:
            high, rank = high + 1, rank - with_zero
    return high


def version_sampler(counter: VersionCounter) -> VersionSampler:
    """Make a sampler of version spaces, which calls the counter N + 1 times and draws once.

    >>> from bayesicl.algorithms import enumerate_versions
    >>> S = ((spec.Rule((0,), (False, True)), True),)
    >>> [version_sampler(enumerate_versions)(3, S, lambda n: rank) for rank in range(4)]
    [1, 3, 5, 7]
    """

    @validated
    def sample(bits: Natural, S: Examples, draw: Draw) -> spec.Description:
        return _draw_by_rank(lambda fixed: counter(bits, fixed), bits, S, draw)

    return sample


def level_sampler(profiler: Profiler) -> LevelSampler:
    """Make a sampler of the descriptions with j errors, which calls the profiler N + 1 times.

    >>> from bayesicl.algorithms import enumerate_profile
    >>> S = ((spec.Rule((0,), (False, True)), True),)
    >>> level_sampler(enumerate_profile)(3, S, 1, lambda n: 3)
    6
    """

    @validated
    def sample(bits: Natural, S: Examples, j: Natural, draw: Draw) -> spec.Description:
        return _draw_by_rank(lambda fixed: sum(profiler(bits, fixed)[j : j + 1]), bits, S, draw)

    return sample
