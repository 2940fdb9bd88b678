"""Counters and samplers that try all 2^N descriptions: `Spec/Programs/Enumeration.lean`.

They raise `Refused` past the sizes in `bayesicl.spec.limits`.
"""

from collections import Counter

from bayesicl import spec
from bayesicl.algorithms.interfaces import Draw, Examples, require_local
from bayesicl.errors import InvalidInput
from bayesicl.spec.limits import require_enumerable
from bayesicl.spec.posteriors import errors


def _error_counts(bits: int, S: Examples) -> list[int]:
    require_enumerable(bits, len(S))
    require_local(bits, S)
    h: spec.Class[spec.Rule] = spec.local_class(bits, lambda rule: rule)
    return [errors(h, S, w) for w in spec.descriptions(bits)]


def enumerate_versions(bits: int, S: Examples) -> int:
    """|VS(S)|.

    >>> enumerate_versions(3, ((spec.Rule((0, 1), (False, True, True, True)), True),))
    6
    """
    return _error_counts(bits, S).count(0)


def enumerate_profile(bits: int, S: Examples) -> tuple[int, ...]:
    """The coefficients c_0, …, c_m of E_S.

    >>> enumerate_profile(3, ((spec.Rule((0, 1), (False, True, True, True)), True),))
    (6, 2)
    """
    levels = Counter(_error_counts(bits, S))
    return tuple(levels[j] for j in range(len(S) + 1))


def sample_level(bits: int, S: Examples, j: int, draw: Draw) -> spec.Description:
    """A uniform description with j errors on S. If there is none, this raises `InvalidInput`.

    >>> sample_level(2, ((spec.Rule((0,), (False, True)), True),), 1, lambda n: n - 1)
    2
    """
    level = [w for w, made in enumerate(_error_counts(bits, S)) if made == j]
    if not level:
        raise InvalidInput(f"context: no description makes exactly {j} errors on these examples")
    return level[draw(len(level))]


def sample_version(bits: int, S: Examples, draw: Draw) -> spec.Description:
    """A uniform member of VS(S). If there is none, this raises `InvalidInput`.

    >>> sample_version(2, ((spec.Rule((0,), (False, True)), True),), lambda n: 0)
    1
    """
    return sample_level(bits, S, 0, draw)
