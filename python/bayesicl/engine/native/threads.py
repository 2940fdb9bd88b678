"""Runs native code in other threads, so that the caller's thread can answer Ctrl-C."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, wait
from typing import TypeAlias, TypeVar

from bayesicl import costs
from bayesicl.interruptible import HEARTBEAT
from bayesicl.progress import Progress

T = TypeVar("T")

Stop: TypeAlias = bytearray
"""One byte that becomes 1 when the work is to be given up. Kernels read it too."""

_CHUNKS_PER_THREAD = 8
_own = threading.local()


def in_background(tasks: Sequence[Callable[[Stop], T]], heartbeat: Callable[[], object]) -> list[T]:
    """Run each task in a thread of its own. Any exception, here or there, stops them all."""
    stop = bytearray(1)
    futures: list[Future[T]] = [Future() for _ in tasks]

    def run(task: Callable[[Stop], T], future: Future[T]) -> None:
        _own.stop = stop
        try:
            future.set_result(task(stop))
        except BaseException as error:
            future.set_exception(error)

    try:
        for task, future in zip(tasks, futures, strict=True):
            # No daemon: one that returns from a kernel while Python shuts down crashes the process.
            threading.Thread(target=run, args=(task, future), daemon=False).start()
        while True:
            finished, running = wait(futures, HEARTBEAT, FIRST_EXCEPTION)
            for future in finished:
                future.result()
            if not running:
                return [future.result() for future in futures]
            heartbeat()
    finally:
        stop[0] = 1


def told_to_stop() -> bool:
    """Whether this is a thread of `in_background` whose work is to be given up."""
    return bool(getattr(_own, "stop", b"\0")[0])


def threads_for(seconds: float, most: float) -> int:
    """Return how many threads are worth starting for this much work, within what is affordable.

    A plan is charged for one thread. Others run only in memory that the job has to spare.
    """
    return int(max(1, min(most, seconds / (20 * costs.KERNEL_CALL))))


def share_out(
    start: Callable[[Stop], tuple[Callable[[int, int], None], T]],
    units: int,
    threads: int,
    seconds: float,
    progress: Progress,
    compiled: bool,
) -> list[T]:
    """Do the units of work from 0 to `units` in chunks, and return each thread's tally.

    `start` sets one thread up: it gives the function that does a range of units, and the tally
    that this function adds to. Short work runs in the caller's thread if its kernel is `compiled`.
    """
    if threads == 1 and seconds < HEARTBEAT and compiled:
        do, tally = start(bytearray(1))
        do(0, units)
        return [tally]
    chunks = max(seconds / HEARTBEAT, _CHUNKS_PER_THREAD * (threads - 1), 1)
    size = max(1, int(units / chunks))
    firsts = iter(range(0, units, size))
    lock = threading.Lock()
    finished = 0

    def take_chunks(stop: Stop) -> T:
        nonlocal finished
        do, tally = start(stop)
        length = 0
        while not stop[0]:
            with lock:
                finished += length
                first = next(firsts, None)
            if first is None:
                break
            length = min(size, units - first)
            do(first, first + length)
        return tally

    return in_background([take_chunks] * min(threads, units), lambda: progress(finished / units))
