"""What some names lead to, directly or not."""

from collections.abc import Callable, Iterable


def reachable(start: Iterable[str], following: Callable[[str], Iterable[str]]) -> set[str]:
    """The names in `start`, those that follow them, those that follow these, and so on.

    >>> sorted(reachable("a", {"a": "b", "b": "ac", "c": "", "d": "a"}.get))
    ['a', 'b', 'c']
    """
    reached: set[str] = set()
    new = set(start)
    while new:
        reached |= new
        new = {other for name in new for other in following(name)} - reached
    return reached
