"""Counters and samplers that try all 2^N descriptions: `Spec/Programs/Enumeration.lean`.

They raise `Refused` past the sizes in `bayesicl.spec.limits`.
"""

from __future__ import annotations

from collections import Counter, defaultdict

from bayesicl import spec
from bayesicl.algorithms.interfaces import Draw, Examples, require_local
from bayesicl.errors import InvalidInput, Refused
from bayesicl.spec.limits import require_enumerable
from bayesicl.spec.posteriors import errors
from bayesicl.spec.validation import (
    Natural,
)

_MAX_FITTING = 2**16


def _error_counts(bits: int, S: Examples) -> list[int]:
    require_enumerable(bits, len(S))
    require_local(bits, S)
    h: spec.Class[spec.Rule] = spec.local_class(bits, lambda rule: rule)
    return [errors(h, S, w) for w in spec.descriptions(bits)]


def enumerate_versions(bits: Natural, S: Examples) -> int:
    """Count the descriptions that make no error on S, by trying them all.

    Parameters
    ----------
    bits : int
        The number N of bits in a description.
    S : sequence of m pairs (spec.Rule, label)
        The context.

    Returns
    -------
    int
        |VS(S)|.

    Examples
    --------
    >>> enumerate_versions(3, ((spec.Rule((0, 1), (False, True, True, True)), True),))
    6
    """
    return _error_counts(bits, S).count(0)


def search_versions(bits: Natural, S: Examples) -> int:
    """Count VS(S) by choosing one bit at a time, which is quick if low bits force high ones.

    >>> search_versions(40, tuple((spec.Rule((i,), (False, True)), True) for i in range(38)))
    4
    """
    require_local(bits, S)
    ending_at = defaultdict(list)
    for rule, y in S:
        ending_at[max(rule.reads, default=-1)].append((rule, y))
    fitting = [0] if all(rule.label(0) == y for rule, y in ending_at[-1]) else []
    for i in range(bits):
        if len(fitting) > _MAX_FITTING:
            raise Refused(f"context: {len(fitting):,} descriptions are too many to search")
        longer = fitting + [w | 1 << i for w in fitting]
        fitting = [w for w in longer if all(rule.label(w) == y for rule, y in ending_at[i])]
    return len(fitting)


def enumerate_profile(bits: Natural, S: Examples) -> tuple[int, ...]:
    """Count the descriptions by their number of errors on S, by trying them all.

    Parameters
    ----------
    bits : int
        The number N of bits in a description.
    S : sequence of m pairs (spec.Rule, label)
        The context.

    Returns
    -------
    tuple of m + 1 ints
        The profile c_0, …, c_m.

    Examples
    --------
    >>> enumerate_profile(3, ((spec.Rule((0, 1), (False, True, True, True)), True),))
    (6, 2)
    """
    levels = Counter(_error_counts(bits, S))
    return tuple(levels[j] for j in range(len(S) + 1))


def sample_level(bits: Natural, S: Examples, j: Natural, draw: Draw) -> spec.Description:
    """Draw a uniform description with j errors on S, or raise `InvalidInput` if there is none.

    Parameters
    ----------
    bits : int
        The number N of bits in a description.
    S : sequence of m pairs (spec.Rule, label)
        The context.
    j : int
        The number of errors.
    draw : callable
        `draw(n)` is a uniform number below n.

    Returns
    -------
    int
        The description. Its bit i is `w >> i & 1`.

    Examples
    --------
    >>> sample_level(2, ((spec.Rule((0,), (False, True)), True),), 1, lambda n: n - 1)
    2
    """
    level = [w for w, made in enumerate(_error_counts(bits, S)) if made == j]
    if not level:
        raise InvalidInput(f"context: no description makes exactly {j} errors on these examples")
    return level[draw(len(level))]


def sample_version(bits: Natural, S: Examples, draw: Draw) -> spec.Description:
    """Draw a uniform description with no error on S, or raise `InvalidInput` if there is none.

    Parameters
    ----------
    bits : int
        The number N of bits in a description.
    S : sequence of m pairs (spec.Rule, label)
        The context.
    draw : callable
        `draw(n)` is a uniform number below n.

    Returns
    -------
    int
        The description. Its bit i is `w >> i & 1`.

    Examples
    --------
    >>> sample_version(2, ((spec.Rule((0,), (False, True)), True),), lambda n: 0)
    1
    """
    return sample_level(bits, S, 0, draw)
