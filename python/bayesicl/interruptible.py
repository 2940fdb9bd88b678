"""Runs a long native call in a helper process, so that Ctrl-C can end it.

FLINT and OxiDD look at no signal until a call returns, and one call can take minutes.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar, cast

from bayesicl.errors import Refused

T = TypeVar("T")

HEARTBEAT = 0.1
"""The seconds between two looks at work that goes on in another thread or process."""

LONGEST_WAIT = 0.7
"""The seconds of the longest call that Ctrl-C may have to wait for."""

PROCESS_BYTES = 40 * 10**6
"""The memory of a helper process, with its library, before it has any work."""

_START = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from bayesicl.interruptible import _serve; _serve(int(sys.argv[1]))"
)


def interruptibly(
    seconds: float, function: Callable[[], T], heartbeat: Callable[[], object] = int
) -> T:
    """Return `function()`, whose longest native call is estimated to take `seconds`.

    If Ctrl-C should not wait that long, the function is pickled and run in a helper process.
    `heartbeat` is then called now and again.

    >>> from functools import partial
    >>> interruptibly(60, partial(pow, 2, 10))
    1024
    """
    if seconds <= LONGEST_WAIT:
        return function()
    command, pipe = [sys.executable, "-P", "-c", _START, str(os.getpid())], subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as process,
        ThreadPoolExecutor(1) as listener,
    ):
        assert process.stdin and process.stdout
        try:
            pickle.dump(sys.path, process.stdin)
            pickle.dump(function, process.stdin)
            process.stdin.close()
            reply = listener.submit(pickle.load, process.stdout)
            while wait([reply], HEARTBEAT).not_done:
                heartbeat()
            result = reply.result()
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            raise Refused(
                "the system ended a process of this job, most likely for lack of memory"
            ) from None
        finally:
            process.kill()
    if isinstance(result, Exception):
        raise result
    return cast(T, result)


def _serve(parent: int) -> None:
    end_with_parent(parent)
    try:
        result = pickle.load(sys.stdin.buffer)()
    except Exception as error:
        result = error
    pickle.dump(result, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def end_with_parent(parent: int, whole_group: bool = False) -> None:
    """End this process, or its process group, once its parent has died, however that happened."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(HEARTBEAT)
        if whole_group:
            os.killpg(0, signal.SIGKILL)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
