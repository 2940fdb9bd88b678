"""Runs native code in other threads, so that the caller's thread can answer Ctrl-C."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, wait
from typing import TypeAlias, TypeVar

from bayesicl.engine.plans import Meter

T = TypeVar("T")

Stop: TypeAlias = bytearray
"""One byte that becomes 1 when the work is to be given up. Kernels read it too."""

_NAME = "bayesicl-engine"
_HEARTBEAT = 0.1
_CHUNK_SECONDS = 0.1
_CHUNKS_PER_WORKER = 8
_WORTH_A_THREAD = 0.004


def in_background(tasks: Sequence[Callable[[Stop], T]], heartbeat: Callable[[], None]) -> list[T]:
    """Run each task in a thread of its own. Any exception, here or there, stops them all."""
    stop = bytearray(1)
    futures: list[Future[T]] = [Future() for _ in tasks]

    def work(task: Callable[[Stop], T], future: Future[T]) -> None:
        try:
            future.set_result(task(stop))
        except BaseException as error:
            future.set_exception(error)

    try:
        for task, future in zip(tasks, futures, strict=True):
            # No daemon: one that returns from OxiDD while Python shuts down crashes the process.
            threading.Thread(target=work, args=(task, future), name=_NAME, daemon=False).start()
        while True:
            finished, running = wait(futures, _HEARTBEAT, FIRST_EXCEPTION)
            for future in finished:
                future.result()
            if not running:
                return [future.result() for future in futures]
            heartbeat()
    finally:
        stop[0] = 1


def winding_down() -> bool:
    """Whether a thread that was told to stop is still in the compiler or in a native call."""
    return any(thread.name == _NAME for thread in threading.enumerate())


def workers_for(seconds: float, units: float, cores: int, room: float, each: float) -> int:
    """How many threads are of use, if each takes `each` of the `room` bytes. At least one."""
    return int(max(1, min(cores, units, seconds / _WORTH_A_THREAD, room / each)))


def share_out(
    start: Callable[[Stop], tuple[Callable[[int, int], None], T]],
    units: int,
    workers: int,
    seconds: float,
    meter: Meter,
    compiled: bool,
) -> list[T]:
    """Do the units of work from 0 to `units` in chunks, and return each worker's tally.

    `start` sets one worker up: it gives the function that does a range of units, and the tally
    that this function adds to.
    """
    if workers == 1 and seconds < _CHUNK_SECONDS and compiled:
        do, tally = start(bytearray(1))
        do(0, units)
        return [tally]
    chunks = max(seconds / _CHUNK_SECONDS, _CHUNKS_PER_WORKER * (workers - 1), 1)
    size = max(1, int(units / chunks))
    firsts = iter(range(0, units, size))
    lock = threading.Lock()
    finished = 0

    def work(stop: Stop) -> T:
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

    return in_background([work] * workers, lambda: meter(finished / units))
