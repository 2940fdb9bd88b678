"""Runs native code in other threads, so that the caller's thread can answer Ctrl-C."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeAlias, TypeVar

from bayesicl import costs
from bayesicl.interruptible import HEARTBEAT
from bayesicl.limits import Budget
from bayesicl.progress import Progress

T = TypeVar("T")

Stop: TypeAlias = bytearray
"""One byte that becomes 1 when the work is to be given up. Kernels read it too."""

Chunks: TypeAlias = Iterable[tuple[int, int]]
"""Ranges of units of work, each as its first unit and the one after its last."""

_CHUNKS_PER_THREAD = 8
_own = threading.local()


def in_background(task: Callable[[Stop], T], threads: int, beat: Callable[[], object]) -> list[T]:
    """Run a task in each of some threads, and call `beat` meanwhile. Ctrl-C stops them all."""
    stop = bytearray(1)
    pool = ThreadPoolExecutor(threads, initializer=setattr, initargs=(_own, "stop", stop))
    try:
        results = []
        for future in [pool.submit(task, stop) for _ in range(threads)]:
            while wait([future], HEARTBEAT).not_done:
                beat()
            results.append(future.result())
        return results
    finally:
        stop[0] = 1
        pool.shutdown(wait=False)


def told_to_stop() -> bool:
    """Whether this is a thread of `in_background` whose work is to be given up."""
    return bool(getattr(_own, "stop", b"\0")[0])


def threads_for(seconds: float, each: float, budget: Budget) -> int:
    """Return how many threads are worth starting for this much work, if each takes `each` bytes.

    A plan is charged for one thread. Others run only in memory that the job has to spare.
    """
    useful = int(min(seconds / (20 * costs.KERNEL_CALL), budget.memory_left / each))
    return min(useful, budget.cores) if useful > 1 else 1


def share_out(
    work: Callable[[Chunks, Stop], T],
    units: int,
    threads: int,
    seconds: float,
    progress: Progress,
    compiled: bool,
) -> list[T]:
    """Share the units from 0 to `units` among threads, and return what `work` gives in each.

    A short job runs in the caller's thread, unless its kernel is yet to be `compiled`.
    """
    if threads == 1 and seconds < HEARTBEAT and compiled:
        return [work([(0, units)], bytearray(1))]
    size = max(1, int(units / max(seconds / HEARTBEAT, _CHUNKS_PER_THREAD * (threads - 1), 1)))
    firsts, lock, begun = iter(range(0, units, size)), threading.Lock(), 0

    def chunks(stop: Stop) -> Chunks:
        nonlocal begun
        while not stop[0]:
            with lock:
                first = begun = next(firsts, units)
            if first == units:
                return
            yield first, min(first + size, units)

    return in_background(
        lambda stop: work(chunks(stop), stop), min(threads, units), lambda: progress(begun / units)
    )
