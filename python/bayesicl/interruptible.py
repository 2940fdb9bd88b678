"""Runs a long native call in a process of its own, which Ctrl-C can end at any moment.

FLINT and OxiDD look at no signal until a call returns, and one call can take minutes.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar, cast

from bayesicl import costs
from bayesicl.errors import Refused

T = TypeVar("T")

PROCESS_BYTES = 40 * 10**6
"""The memory of that process, with its library, before it has any work."""

_START = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from bayesicl.interruptible import _serve; _serve()"
)


def stoppably(seconds: float, work: Callable[[], T], heartbeat: Callable[[], object] = int) -> T:
    """What `work` returns. If it has steps this long it is done aside, and must pickle.

    >>> from functools import partial
    >>> stoppably(60, partial(pow, 2, 10))
    1024
    """
    if seconds <= costs.LONGEST_STEP:
        return work()
    command, pipe = [sys.executable, "-P", "-c", _START], subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as process,
        ThreadPoolExecutor(1) as listener,
    ):
        assert process.stdin and process.stdout
        try:
            pickle.dump(sys.path, process.stdin)
            pickle.dump(work, process.stdin)
            process.stdin.flush()
            reply = listener.submit(pickle.load, process.stdout)
            while wait([reply], costs.HEARTBEAT).not_done:
                heartbeat()
            result, error = reply.result()
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            raise Refused(
                "the system ended a process of this job, most likely for lack of memory"
            ) from None
        finally:
            process.kill()
    if error is not None:
        raise error
    return cast(T, result)


def _serve() -> None:
    work = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_leave_with_the_caller, daemon=True).start()
    try:
        reply = work(), None
    except Exception as error:
        reply = None, error  # type: ignore[assignment]
    pickle.dump(reply, sys.stdout.buffer)
    sys.stdout.buffer.flush()
    os._exit(0)


def _leave_with_the_caller() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)
