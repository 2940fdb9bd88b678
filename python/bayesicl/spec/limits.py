"""How much the plain definitions agree to enumerate. Past these limits they refuse at once."""

from bayesicl.errors import Refused

MAX_BITS = 20
"""The largest N for which all 2^N descriptions are listed."""

MAX_LABELS = 2**25
"""The largest 2^N·m for which every description is tried on every example."""

MAX_EPISODES = 2**20
"""The largest number of episodes for which their joint law is listed."""


def require_enumerable(bits: int, examples: int = 0) -> None:
    """Refuse to try every description on this many examples, if that is past a limit.

    >>> require_enumerable(21)
    Traceback (most recent call last):
    bayesicl.errors.Refused: bits: 21 is too many to enumerate; the limit is 20
    """
    if bits > MAX_BITS:
        raise Refused(f"bits: {bits} is too many to enumerate; the limit is {MAX_BITS}")
    if examples << bits > MAX_LABELS:
        raise Refused(
            f"context: {examples:,} examples are too many to enumerate; "
            f"with {bits} bits the limit is {MAX_LABELS >> bits:,}"
        )


def require_listable(bits: int, inputs: int, m: int, limit: int = MAX_EPISODES) -> None:
    """Refuse to list the 2^N·(2·inputs)^(m+1) episodes of length m, if they exceed the limit.

    >>> require_listable(3, 8, 3)
    """
    # The first test keeps the second from computing a huge power.
    if bits + m >= limit.bit_length() or (2 * inputs) ** (m + 1) << bits > limit:
        raise Refused(
            f"{bits} bits and {inputs:,} inputs give 2^{bits} * {2 * inputs}^{m + 1} episodes of "
            f"length {m}, too many to enumerate; the limit is {limit:,}"
        )
