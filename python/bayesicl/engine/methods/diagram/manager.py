"""Lends one of OxiDD's managers, within the addresses that the system allows (`ulimit -v`)."""

import mmap
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from bayesicl.errors import Refused
from bayesicl.limits import size

if TYPE_CHECKING:
    from oxidd.bcdd import BCDDManager

T = TypeVar("T")

_STACK_BYTES = 16 << 20
_THREAD_ADDRESSES = 1 << 28
_LONGEST_WAIT = 5.0  # A thread that the caller's program starts meanwhile may never end.


def with_manager(nodes: int, cache_entries: int, use: Callable[["BCDDManager"], T]) -> T:
    """Call `use` with a new manager. Its result must not refer to the manager."""
    from oxidd.bcdd import BCDDManager

    # A manager's thread reserves a stack of 1 GiB otherwise.
    os.environ.setdefault("OXIDD_STACK_SIZE", str(_STACK_BYTES))
    _ask_for(64 * (nodes + cache_entries) + _THREAD_ADDRESSES)
    if not _addresses_are_limited():
        return use(BCDDManager(nodes, cache_entries, 1))
    # A manager's threads end some time after it. On a busy machine those of many managers overlap,
    # and glibc keeps 64 MiB of addresses for each. The load would then decide what is refused.
    others = _threads()
    manager = BCDDManager(nodes, cache_entries, 1)
    its_threads = _threads() - others
    found = use(manager)
    del manager
    deadline = time.monotonic() + _LONGEST_WAIT
    while its_threads & _threads() and time.monotonic() < deadline:
        time.sleep(1e-4)
    return found


def _ask_for(addresses: int) -> None:
    """Refuse if the system would deny these, since OxiDD would abort the process."""
    try:
        mmap.mmap(-1, addresses, access=mmap.ACCESS_READ).close()
    except OSError:
        raise Refused(
            f"the system denies this process {size(addresses)} of addresses for a decision "
            "diagram. Raise its limit (ulimit -v), or lower --memory (in Python, Options.memory)."
        ) from None


def _addresses_are_limited() -> bool:
    if sys.platform != "linux":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


def _threads() -> set[Path]:
    return set(Path("/proc/self/task").iterdir())
