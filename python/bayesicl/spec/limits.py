"""The limits on what `spec` enumerates. Past them, a function raises `Refused` at once."""

from bayesicl.errors import Refused

MAX_BITS = 20
"""The largest N for which all 2^N descriptions are listed."""

MAX_LABELS = 2**25
"""The largest 2^N·m for which every description is tried on every example."""

MAX_EPISODES = 2**20
"""The largest number of episodes for which their joint law is listed."""


def _power_exceeds(base: int, exponent: int, limit: int) -> bool:
    # Capping the exponent changes no answer, and saves computing a huge power.
    return bool(base ** min(exponent, limit.bit_length() + 1) > limit)


def require_few_draws(outcomes: int, draws: int) -> None:
    """Refuse to list every sequence of draws, if there are more than `MAX_EPISODES`.

    >>> require_few_draws(2, 20)
    """
    if _power_exceeds(outcomes, draws, MAX_EPISODES):
        raise Refused(
            f"{outcomes}^{draws} sequences are too many to enumerate; the limit is {MAX_EPISODES:,}"
        )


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
    if bits > MAX_BITS or _power_exceeds(2 * inputs, m + 1, limit >> bits):
        raise Refused(
            f"{bits} bits and {inputs:,} inputs give 2^{bits} * {2 * inputs}^{m + 1} episodes of "
            f"length {m}, too many to enumerate; the limit is {limit:,}"
        )
